"""Empires' printed table pieces: chits, a tracker, name tents, cribs and a range mat."""

from collections.abc import Sequence
from typing import Any

from starkeeper.engine.prints import GamePieces
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import BANDS, Chart, Range, shared_chart
from starkeeper.systems.empires.prints.crib import empire_crib, empire_figures, ship_crib
from starkeeper.systems.empires.rules.empires import check_empire
from starkeeper.systems.empires.rules.gunnery import EXPOSURE, LONG_REACH_LEVEL, table_number
from starkeeper.systems.empires.rules.ships import Vessel
from starkeeper_pdf.chits import Chits
from starkeeper_pdf.mats import Band, RangeMat
from starkeeper_pdf.tents import Tent
from starkeeper_pdf.tracker import Tracker

_MOST_WEAPONS_ON_A_MAT = 6
_MARKERS = {
    "Shield up": f"Hit at +{EXPOSURE}, but not by lasers",
    "No EM shield": f"Hit at +{EXPOSURE}, but not by lasers",
    "On fire": "A critical hit each round, for d6 rounds",
    "Guns out": "Cannot fire for d6 rounds",
    "Drive hit": "Speed 0, and no axial fire",
    "No scanners": "Its electronics do not aid its fire",
    "No ECM": "Its electronics do not hinder fire",
    "No crew": "Cannot act, and may be captured",
    "In tow": "Leaves with its fleet",
}
_STEPS = [
    ("Manoeuvre", "The fleet whose slowest ship is faster may move the range a step."),
    ("Orders", "Each ship gets one, and raises or lowers its shield."),
    ("Surrenders", "Ships that give up do so now."),
    ("Fire", "Both sides shoot at once."),
    ("Fires aboard", "Each ship on fire takes a critical hit."),
    ("Rams", "At Point Blank."),
    ("Boardings", "At Point Blank, of ships with no crew."),
    ("Tows", "Each tractor beam may take one ship."),
    ("Demands", "A beaten ship surrenders on 5-6."),
]


def _complete(thing: Empire | Ship, options: Options | None) -> None:
    if isinstance(thing, Empire):
        check_empire(thing, shared_chart(options))
    else:
        Vessel(thing, shared_chart(options))


def _chits(_things: Sequence[Any], _: Options | None) -> list[Chits]:
    return [Chits(label, 9 if label == "Shield up" else 4, effect) for label, effect in _MARKERS.items()]


def _band(at: Range, chart: Chart) -> Band:
    numbers = []
    for weapon in list(chart.weapons)[:_MOST_WEAPONS_ON_A_MAT]:
        if number := table_number(weapon, LONG_REACH_LEVEL, at):
            star = "" if table_number(weapon, 1, at) else "*"
            numbers.append(f"{weapon.name} {number}{star}".replace(" ", "\xa0"))
    return Band(at.name, [", ".join(numbers)])


def _mat(options: Options | None) -> RangeMat:
    return RangeMat(
        f"A shot hits on 2d6 at or under its number. One with a star needs level {LONG_REACH_LEVEL}. Each round, the "
        "faster fleet may move the range one band.",
        Band("One fleet", ["The other starts at Extreme."]),
        [_band(at, shared_chart(options)) for at in BANDS],
        "Past Extreme, the battle ends",
    )


PIECES = GamePieces(
    _complete,
    _chits,
    lambda _: Tracker("Nobody rolls for initiative: both fleets take each step together.", _STEPS),
    cribs={Ship: ship_crib, Empire: empire_crib},
    tents={Empire: lambda empire, _: [Tent(empire.name, empire.government, empire_figures(empire))]},
    mat=_mat,
)
