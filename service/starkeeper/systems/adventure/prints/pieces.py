"""The Adventure System's printed table pieces: chits, name tents, cards and the initiative tracker."""

from collections.abc import Sequence
from typing import Any

from starkeeper.engine.prints import GamePieces
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.prints.roles import crib, figures, red_dice, roles_of, station_cards
from starkeeper.systems.adventure.rules.characters import MOTIVATION, passive_defence, ready, ready_vehicle
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.chits import Chits
from starkeeper_pdf.tents import Tent
from starkeeper_pdf.tracker import Tracker

_USUAL_PLAYERS = 6
_MARKERS = [
    Chits("Initiative", 6, "One more die for initiative"),
    Chits("Impaired", 2, "Movement and Defence are halved"),
    Chits("Rival", 4, "In a race or a chase"),
]


def _complete(thing: Character | Vehicle, options: Options | None) -> None:
    if isinstance(thing, Character):
        ready(thing, skills_for(options), "")
    else:
        ready_vehicle(thing, "")


def _chits(things: Sequence[Any], options: Options | None) -> list[Chits]:
    things = things or [ready(None, skills_for(options), "")] * _USUAL_PLAYERS
    characters = [thing for thing in things if isinstance(thing, Character)]
    return [
        Chits("Motivation", sum(max(MOTIVATION, character.motivation) for character in characters)),
        Chits("Focus", 2 * len(characters)),
        Chits("Stress", sum(thing.stress_limit for thing in things)),
        Chits("Target Lock", len(characters)),
        *_MARKERS,
    ]


def _tracker(_: Options | None) -> Tracker:
    return Tracker("Roll Alertness, with one more die for each Initiative Token. The most Hits go first.")


def _tents(character: Character, options: Options | None) -> list[Tent]:
    roles = roles_of(character)
    return [Tent(character.name, roles[0].name if roles else "", figures(character, options))]


def _vehicle_card(vehicle: Vehicle, _: Options | None) -> Card:
    defence = passive_defence(vehicle)
    numbers = {"Top speed": vehicle.max_speed, "Defence": defence, "Weapon": vehicle.weapon, "Turret": vehicle.turret}
    is_damaged = vehicle.critical_damage or vehicle.system_damage
    damage = f"{vehicle.critical_damage} Critical, and {vehicle.system_damage} to systems."
    lines = {
        "Defence": f"{defence} green. A Dodge adds Piloting.",
        "Piloting": f"Difficulties are {-vehicle.manoeuvrability:+}." if vehicle.manoeuvrability else "",
        "Stress": "Each point past the last box costs a Hull Point.",
        "Damage": damage if is_damaged else "",
    }
    blocks: list[b.Block] = [
        b.Figures([b.Figure(name, str(value)) for name, value in numbers.items()]),
        b.Track("Hull Points", vehicle.max_hull, vehicle.hull if vehicle.hull < vehicle.max_hull else None),
        b.Track("Stress", vehicle.stress_limit, vehicle.stress or None, counts_up=True),
        *b.entries(lines),
        b.WriteIn(0, fill=True),
    ]
    return Card(
        vehicle.name or "Vehicle", blocks, f"Armour {vehicle.armour} · Manoeuvrability {vehicle.manoeuvrability}"
    )


PIECES = GamePieces(
    _complete,
    _chits,
    _tracker,
    cribs={Character: crib},
    tents={Character: _tents},
    stations={Character: station_cards},
    vehicles={Vehicle: _vehicle_card},
    initiative={Character: lambda character, options: f"{red_dice(character, 'Alertness', options)} red"},
)
