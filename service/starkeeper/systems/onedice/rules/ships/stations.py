"""A ship's rolls, which add the skill of the officer at a station to the ship's own figures (pp.31-33)."""

from starkeeper.core.wording import Term, sum_of
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipSize, ShipStation
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships.figures import crew_penalty, penalties
from starkeeper.systems.onedice.rules.skills import rank_in

STATION_SKILLS = {
    ShipStation.COMMAND: "Command",
    ShipStation.HELM: "Pilot",
    ShipStation.TORPEDOES: "Artillery",
    ShipStation.GUNS: "Shooting",
    ShipStation.SENSORS: "Sensors",
    ShipStation.NAVIGATION: "Navigate",
    ShipStation.COMMUNICATIONS: "Communications",
    ShipStation.ENGINEERING: "Engineering",
    ShipStation.SICKBAY: "Medicine",
}
_ATTACK_STATIONS = (ShipStation.GUNS, ShipStation.TORPEDOES)
_PILOTS_STATIONS = (ShipStation.HELM, *_ATTACK_STATIONS)
CLEVER_STATIONS = (ShipStation.SENSORS, ShipStation.NAVIGATION, ShipStation.COMMUNICATIONS, ShipStation.SICKBAY)


def _on_duty(ship: Ship) -> list[tuple[Character, list[ShipStation]]]:
    posts = [(officer.character, officer.stations) for officer in ship.officers if officer.character]
    return [post for post in posts if post[0].condition == Condition.ACTIVE]


def worth_at(character: Character, station: ShipStation) -> int:
    skill = STATION_SKILLS[station]
    gear = sum_of(equipment.skill_terms(character, skill))
    return rank_in(character, skill) + gear + (character.clever if station in CLEVER_STATIONS else 0)


def officer_at(ship: Ship, station: ShipStation) -> Character | None:
    """Return the officer who works a station: its holder if they are fit, or else the best officer with no station."""
    if not ship.officers:
        return None
    posts = _on_duty(ship)
    if holder := next((character for character, stations in posts if station in stations), None):
        return holder
    free = [character for character, stations in posts if not stations]
    if station == ShipStation.SICKBAY:
        free = [character for character in free if rank_in(character, "Medicine")]
    return max(free, key=lambda character: worth_at(character, station), default=None)


def members_aboard(ship: Ship) -> frozenset[str]:
    """Return the ids of the table's members who control one of its officers."""
    characters = (officer.character for officer in ship.officers)
    return frozenset(member for one in characters if one for member in controllers_of(one))


def is_manned(ship: Ship) -> bool:
    """Whether anyone, or a computer, is left to run the ship."""
    return not ship.crew or bool(ship.crew.health or ship.clever or _on_duty(ship))


def _roll(ship: Ship, what: str, figures: list[Term], station: ShipStation | None, losses: list[Term]) -> Attempt:
    officer = officer_at(ship, station) if station else None
    if station and officer and (rank := rank_in(officer, STATION_SKILLS[station])):
        figures.append((f"{called(officer)}'s {STATION_SKILLS[station]}", rank))
    if ship.skill and station and not officer and station in (_ATTACK_STATIONS if ship.creature else _PILOTS_STATIONS):
        figures.append(("skill" if ship.creature else f"pilot's {STATION_SKILLS[station]}", ship.skill))
    if station and officer:
        figures += equipment.skill_terms(officer, STATION_SKILLS[station]) + afflictions.penalties(officer)
    rulings = ["ship-penalties"] if losses else []
    return Attempt(ship.name, what, figures + losses, npc=ship.npc, character=officer, rulings=rulings)


def steady_bonus(attempt: Attempt) -> int:
    """Return what a roll adds before the penalties for losses, which change in play."""
    return sum(value for label, value in attempt.terms if not label.startswith("half "))


def initiative(ship: Ship) -> Attempt:
    station = ShipStation.HELM if ship.size == ShipSize.SMALL else ShipStation.COMMAND
    return _roll(ship, "initiative", [("Quick", ship.quick)], station, penalties(ship))


def piloting(ship: Ship, what: str) -> Attempt:
    return _roll(ship, what, [("Quick", ship.quick)], ShipStation.HELM, penalties(ship))


def strength(ship: Ship, what: str, station: ShipStation | None = None) -> Attempt:
    return _roll(ship, what, [("Strong", ship.strong)], station, penalties(ship))


def crew_roll(ship: Ship, what: str, figure: Term, station: ShipStation) -> Attempt:
    """Return a roll by the crew. It has the penalty for lost crew, but not the one for a damaged hull."""
    return _roll(ship, what, [figure], station, crew_penalty(ship))


def cleverness(ship: Ship, what: str, station: ShipStation) -> Attempt:
    """Return a Clever roll at a station (p.31).

    It uses the officer's Clever and skill, unless the computer is better. With no officer, it uses the better of the
    computer's Clever and the crew's.
    """
    officer = officer_at(ship, station)
    skill = worth_at(officer, station) if officer else -1
    if officer and skill >= ship.clever:
        return _roll(ship, what, [(f"{called(officer)}'s Clever", officer.clever)], station, penalties(ship))
    hand = ship.crew.clever if ship.crew and ship.crew.health and not officer else 0
    figure = ("crew's Clever", hand) if hand > ship.clever else ("computer's Clever", ship.clever)
    return _roll(ship, what, [figure], None, penalties(ship))
