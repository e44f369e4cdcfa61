"""Where a ship is, on its sheet."""

from collections.abc import Iterator
from fractions import Fraction

from starkeeper.core.errors import CallError
from starkeeper.engine.views.pieces import KeyedLine, section
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.rules.campaign import port_work
from starkeeper.systems.onedice.rules.campaign.briefings import PORT, briefing_for, topics
from starkeeper.systems.onedice.rules.campaign.passing import require_nobody_dying
from starkeeper.systems.onedice.rules.campaign.whereabouts import place_name
from starkeeper.systems.onedice.rules.sectors.explain import as_sentence
from starkeeper.systems.onedice.rules.sectors.grid import position
from starkeeper.systems.onedice.rules.ships import voyages
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.views.known_officers import is_withheld, without

_STOPS_SHOWN = 6
_UNKNOWN_TO_PLAYERS = "They are not shown where it is. Once they should be, put it there again."


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    if (place := ship.position) is None:
        return
    stops = [
        f"{stop.name or position(stop.cluster, stop.cell)}{f' (day {stop.day:,})' if stop.day else ''}"
        for stop in place.trail[-_STOPS_SHOWN:]
    ]
    briefing = topics(briefing_for(ship), ship)
    yield section(
        "Where it is",
        ("At", as_sentence(place_name(place))),
        ("Cannot leave", _what_holds_it(ship, options)),
        *(KeyedLine(topic, says, "port") if topic == PORT else (topic, says) for topic, says in briefing),
        ("Latest stops", " → ".join(stops) if len(stops) > 1 else None),
        ("Players", _UNKNOWN_TO_PLAYERS if place.secrecy is not None else None),
        key="whereabouts",
    )


def _what_holds_it(ship: Ship, options: Options | None) -> str | None:
    """Say why the ship cannot fly to another star, if it cannot.

    Concealed officers are ignored, to keep them secret.
    """
    if withheld_fields(ship):
        return None
    ship = without(ship, is_withheld)
    try:
        require_nobody_dying([ship])
        voyages.require_manned(ship)
        voyages.require_move(ship)
        if ship.jump:
            voyages.require_jump_drive(ship)
    except CallError as error:
        return error.message
    return None if fittings_of(ship).warp_reactor else _want_of_fuel(ship, options)


def _want_of_fuel(ship: Ship, options: Options | None) -> str | None:
    shortest_jump = voyages.reserve_days(ship) + voyages.jump_fuel(ship, 1) if ship.jump else 0
    if ship.fuel_days and voyages.has_fuel_for(ship, Fraction(shortest_jump)):
        return None
    work = port_work.fuel(ship, options)
    if not port_work.can_do(ship, work):
        return None if ship.fuel_days else "Its tank is empty, and no fuel is sold here."
    if ship.has_field("credits") and ship.credits < (work.price or 0):
        return f"It must fill its tank for {work.price:,} credits, and its purse has {ship.credits:,}."
    return None
