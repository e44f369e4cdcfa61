"""OneDice Space's pieces for the table: chits, tents, vehicle cards, the tracker and the range mat."""

from collections.abc import Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.prints import GamePieces
from starkeeper.gen.onedice.v1.battle_pb import BattleRange
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipTechLevel
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.onedice.battle.sensors import SENSOR_BONUSES
from starkeeper.systems.onedice.prints.crib import crib, figures
from starkeeper.systems.onedice.prints.station_cards import initiative_bonus, station_cards
from starkeeper.systems.onedice.prints.wording import to_hit
from starkeeper.systems.onedice.rules.characters import ready, usual_stunt_points
from starkeeper.systems.onedice.rules.mooks import ready_mooks
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.vehicles import collision_damage, ready_vehicle
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.chits import Chits
from starkeeper_pdf.mats import Band, RangeMat
from starkeeper_pdf.tents import Tent
from starkeeper_pdf.tracker import Tracker

_USUAL_PLAYERS = 6
_FIGHT_MARKERS = [
    Chits("Cover", 6, "+2 Defence"),
    Chits("Off guard", 6, "-2 Defence, for acting in place of an attack"),
    Chits("Surprised", 4, "No attack in the first round"),
    Chits("Stunned", 2, "Loses its turn"),
    Chits("Dying", 3, "Dead in 3 rounds, unless treated"),
]
_BATTLE_MARKERS = [
    Chits("Crippled", 4, "At half Health: -2 to its rolls"),
    Chits("Half crew", 2, "-2 to its rolls"),
    Chits("Barrage", 2, "Up for d6 rounds"),
    Chits("Locked on", 2, "No manoeuvres. Crews may board"),
    Chits("Unseen", 2, "Until it is found, or fires"),
]
_IN_REACH = {
    BattleRange.DOCKING: "Lasers, tractor beams, ramming, locking on and boarding",
    BattleRange.CLOSE: "Torpedoes, lasers and tractor beams",
    BattleRange.LONG: "Torpedoes",
    BattleRange.EXTREME: "No attacks",
}
_WEAPON_COLUMNS = [
    b.Column("Weapon", bold=True, weight=2.6),
    b.Column("Skill", weight=2),
    b.Column("Dmg", "centre", weight=1.2),
    b.Column("Range", "centre", weight=1.7),
]


def _complete(thing: Character | Mooks | Ship | Vehicle, options: Options | None) -> None:
    if isinstance(thing, Character):
        ready(thing, "", options)
    elif isinstance(thing, Mooks):
        ready_mooks(thing)
    elif isinstance(thing, Vehicle):
        ready_vehicle(thing, options)
    else:
        strangers = [officer for officer in thing.officers if is_known_in_part(officer.character)]
        thing.officers = [officer for officer in thing.officers if not is_known_in_part(officer.character)]
        ready_ship(thing, options)
        thing.officers += strangers


def _chits(things: Sequence[Any], options: Options | None) -> list[Chits]:
    characters = [thing for thing in things if isinstance(thing, Character)]
    points = sum(character.max_stunt_points for character in characters)
    if not characters:
        points = _USUAL_PLAYERS * usual_stunt_points(Character(), options)
    has_ships = not things or any(isinstance(thing, Ship) for thing in things)
    return [Chits("Stunt Point", points), *_FIGHT_MARKERS, *(_BATTLE_MARKERS if has_ships else ())]


def _tracker(_: Options | None) -> Tracker:
    return Tracker("Roll once: d6 + Quick, and for a ship Command too, or Pilot if it is small. Adventurers win ties.")


def _ships_initiative(ship: Ship, _: Options | None) -> str:
    """Return a ship's initiative roll. It is blank if a partly known officer is aboard, as they may roll it."""
    is_known = not any(is_known_in_part(officer.character) for officer in ship.officers)
    return f"d6{initiative_bonus(ship):+}" if is_known else ""


def _tents(character: Character, _: Options | None) -> list[Tent]:
    species = "" if character.species == "Human" else character.species
    return [Tent(character.name, " ".join(filter(None, (species, character.job))), figures(character))]


def _vehicle_card(vehicle: Vehicle, options: Options | None) -> Card:
    options = options or Options()
    numbers = {"Strong": vehicle.strong, "Quick": vehicle.quick, "Defence": vehicle.defence, "Move": vehicle.move}
    left = vehicle.health if vehicle.health < vehicle.max_health else None
    blocks: list[b.Block] = [
        b.Figures([b.Figure(name, f"{value:,}") for name, value in numbers.items()]),
        b.Track("Health", vehicle.max_health, left, [b.Mark(0, "wrecked")]),
    ]
    rows = [[one.name, one.skill, str(one.damage), f"{one.range:,} m" if one.range else ""] for one in vehicle.weapons]
    if rows:
        blocks.append(b.Table(_WEAPON_COLUMNS, rows))
    hit = f"{to_hit(options)} Defence, for the margin + {collision_damage(vehicle)}."
    lines = {
        "Initiative": f"d6{vehicle.quick:+} for all aboard.",
        "Ram": f"d6{vehicle.quick:+} and Pilot or Drive. {hit} A vehicle deals back a third of its Strong.",
    }
    if vehicle.enclosed:
        lines["Enclosed"] = "No shot passes in or out but its own."
    if options.fights and options.fights.vehicles_need_heavy_weapons:
        lines["Armoured"] = "Only vehicles, artillery and huge creatures can attack it."
    blocks += b.entries(lines)
    blocks.append(b.WriteIn(0, fill=True))
    facts = [f"Crew {vehicle.crew:,}", counted(vehicle.passengers, "passenger") if vehicle.passengers else ""]
    facts.append("on water" if vehicle.ocean_going else "")
    return Card(vehicle.name or "Vehicle", blocks, " · ".join(filter(None, facts)))


def _band(step: BattleRange) -> Band:
    basic, advanced = (SENSOR_BONUSES[level].get(step) for level in (ShipTechLevel.BASIC, ShipTechLevel.ADVANCED))
    sensors = f"Sensors: basic {'blind' if basic is None else f'{basic:+}'}, advanced {advanced:+}"
    return Band(enum_words(step), [_IN_REACH[step], sensors])


def _mat(options: Options | None) -> RangeMat:
    has_extreme = not (options and options.ships and options.ships.no_extreme_range)
    return RangeMat(
        "In a chase, each pilot rolls d6 + the ship's Quick + Pilot. The winner moves the range one band, and a draw "
        "leaves it as it is.",
        Band("Your ship", ["Put each other ship at its range from yours."]),
        [_band(step) for step in _IN_REACH if has_extreme or step != BattleRange.EXTREME],
        "Out of range: escaped",
    )


PIECES = GamePieces(
    _complete,
    _chits,
    _tracker,
    cribs={Character: crib},
    tents={Character: _tents},
    stations={Ship: station_cards},
    vehicles={Vehicle: _vehicle_card},
    initiative={
        Character: lambda character, _: f"d6{character.quick:+}",
        Mooks: lambda mooks, _: f"d6{mooks.everything_else:+}",
        Ship: _ships_initiative,
    },
    mat=_mat,
)
