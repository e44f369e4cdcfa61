"""Hiring, seating and assigning a crew, and who outlives their ship (Crew Mates, Starship Score Loss)."""

from collections.abc import Sequence

from starkeeper.core.errors import invalid
from starkeeper.core.wording import counted, listing
from starkeeper.engine.ids import unused
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, CrewMember, Department, Ship
from starkeeper.systems.spacerock.rules.figures import fill_crew
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import department_name, guns

_TITLES = {
    Department.PILOTING: "Pilot",
    Department.WEAPONS: "Gunner",
    Department.ENGINEERING: "Engineer",
    Department.SYSTEMS: "Operator",
    Department.COMMAND: "Captain",
}
"""In the order in which the departments are filled."""


def staff(ship: Ship, hires: int) -> None:
    """Hire this many crew mates, and give a vacant department to each crew member who has none."""
    mates = [CrewMember(hired=True) for _ in range(hires)]
    ship.crew += mates
    empty = [*_TITLES, *[Department.WEAPONS] * (len(guns(ship)) - 1)]
    for member in ship.crew:
        if member.department in empty:
            empty.remove(member.department)
    for member in ship.crew:
        if not member.department and empty:
            member.department = empty.pop(0)
    names = {member.name for member in ship.crew}
    for mate in mates:
        mate.name = unused(_TITLES.get(mate.department, "Hand"), names, " ")
        names.add(mate.name)
    if mates:
        fill_crew(ship)
    seat_gunners(ship)


def seat_gunners(ship: Ship) -> None:
    """Give each gunner who has no weapon the free gun with the largest die."""
    taken = {member.weapon for member in ship.crew}
    free = [gun.id for gun in guns(ship) if gun.id not in taken]
    for member in ship.crew:
        if member.department == Department.WEAPONS and not member.weapon and free:
            member.weapon = free.pop(0)


def assign(scene: Scene, warship: Warship, department: Department, wanted: str, member_ids: Sequence[str]) -> None:
    """Let these members of a table play the crew member `wanted`, or else everyone in the department."""
    if wanted:
        given = find_parts(warship.ship.crew, wanted, "crew member", "crew")[:1]
    else:
        given = [member for member in warship.ship.crew if member.department == department]
    if not given:
        message = f"Nobody aboard {warship.name} is in {department_name(department)}. Put someone there, or give crew."
        raise invalid("INVALID_FIELD", message, "department")
    players = sorted(set(member_ids))
    for member in given:
        member.controllers = list(players)
    names = listing(f"{member.name} ({department_name(member.department)})" for member in given)
    whom = counted(len(players), "player") if players else "whoever controls the ship"
    scene.say(f"Aboard {warship.name}, orders for {names} will come from {whom}.", warship)


def abandon_ship(scene: Scene, warship: Warship) -> None:
    """Decide who survives a destroyed ship. Pod seats and then vac-suits go to the crew in order, hired hands last."""
    ship = warship.ship
    for place, member in enumerate(sorted(ship.crew, key=lambda member: member.hired)):
        if place < ship.pod_seats:
            _survive(scene, warship, member, CrewFate.IN_POD, "gets away in an escape pod")
        elif place < ship.pod_seats + ship.vac_suits and _suits_up(scene, warship, member):
            _survive(scene, warship, member, CrewFate.IN_SUIT, "is adrift in a vac-suit")
        else:
            member.fate = CrewFate.DEAD
    if ship.crew:
        scene.roll.cite("survivors")
    if dead := [member.name for member in ship.crew if member.fate == CrewFate.DEAD]:
        scene.say(f"Lost with {warship.name}: {listing(dead)}.", warship)


def _suits_up(scene: Scene, warship: Warship, member: CrewMember) -> bool:
    return scene.save(warship, member, member.dexterity, f"{warship.who(member)}'s DEX save to reach a vac-suit")


def _survive(scene: Scene, warship: Warship, member: CrewMember, fate: CrewFate, deed: str) -> None:
    member.fate = fate
    scene.tell_crew(EventKind.SURVIVED, f"{warship.who(member)} {deed}.", warship, crew=member.id)
