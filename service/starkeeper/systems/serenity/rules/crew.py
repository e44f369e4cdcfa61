"""The pilot's and the engineer's rolls, and the roles that support them (Crew Rules)."""

from dataclasses import dataclass, replace

from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Stakes
from starkeeper.gen.serenity.v1.crew_service_pb import Role, Support
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, called
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.pools import Pool, pool_of, ship_pool, skill_part, stake
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import HARD


@dataclass(frozen=True)
class Hand:
    character: Character
    role: Role
    stakes: Stakes | None
    field: str


@dataclass(frozen=True)
class Task:
    leader: str
    skill: str
    deputy: Role
    """The supporter who makes the same roll as the leader, and leads if they are better at it."""
    roles: tuple[Role, ...]


FLYING = Task("pilot", "Pilot", Role.CO_PILOT, (Role.CAPTAIN, Role.CO_PILOT, Role.NAVIGATOR, Role.SENSORS))
REPAIRING = Task(
    "engineer",
    "Mechanical Engineering",
    Role.MECHANIC,
    (Role.CAPTAIN, Role.MECHANIC, Role.HELPING_HANDS, Role.DAMAGE_CONTROL),
)


def muster(
    task: Task, ship: Ship, leader: Hand, supporters: list[Hand], house: House, roll: Narrator
) -> tuple[Pool, list[Support]]:
    """Roll the supporters, and return the main roll with their steps on it."""
    _check_roles(task, supporters)
    roll.cite("crew")
    supports = []
    for place, hand in enumerate(supporters):
        skills = [skill_part(one.character, task.skill).step for one in (hand, leader)]
        if hand.role == task.deputy and skills[0] > skills[1]:
            line = f"{called(hand.character)} is the better {task.leader} and takes the lead."
            roll.say(line, about=[hand.character, leader.character])
            leader, supporters[place] = hand, replace(leader, role=hand.role)
    for hand in supporters:
        rolled = check(_pool(hand, ship, house, roll), HARD, f"support as {enum_words(hand.role).lower()}", roll)
        steps = -1 if rolled.botch else rolled.success + rolled.extraordinary
        name, external_id = hand.character.name, hand.character.external_id
        supports.append(Support(role=hand.role, name=name, external_id=external_id, total=rolled.total, steps=steps))
    pool = _pool(replace(leader, role=task.deputy), ship, house, roll)
    pool.skill_steps += [(enum_words(support.role).lower(), support.steps) for support in supports]
    return pool, supports


def _check_roles(task: Task, supporters: list[Hand]) -> None:
    taken = set()
    for hand in supporters:
        role = enum_words(hand.role)
        if hand.role not in task.roles:
            raise invalid("INVALID_FIELD", f"{role} does not support the {task.leader}.", f"{hand.field}.role")
        if hand.role in taken and hand.role != Role.HELPING_HANDS:
            raise invalid("INVALID_FIELD", f"Only one person can be {role}.", f"{hand.field}.role")
        taken.add(hand.role)


def _pool(hand: Hand, ship: Ship, house: House, roll: Narrator) -> Pool:
    who, by = hand.character, hand.field
    match hand.role:
        case Role.CAPTAIN:
            pool = pool_of(who, Attribute.WILLPOWER, "Influence", house, by)
        case Role.CO_PILOT:
            pool = ship_pool(ship, Attribute.AGILITY, who, FLYING.skill, house, by)
        case Role.NAVIGATOR:
            pool = ship_pool(ship, Attribute.ALERTNESS, who, FLYING.skill, house, by)
        case Role.SENSORS:
            pool = ship_pool(ship, Attribute.ALERTNESS, who, "Technical Engineering", house, by)
        case Role.MECHANIC:
            pool = pool_of(who, Attribute.INTELLIGENCE, REPAIRING.skill, house, by)
        case Role.HELPING_HANDS:
            attribute = Attribute(roll.die(len(ATTRIBUTES), "the attribute that the job calls for", by=NOBODY))
            pool = pool_of(who, attribute, "Discipline", house, by)
        case _:
            pool = pool_of(who, Attribute.AGILITY, Attribute.ALERTNESS, house, by)
    return stake(pool, hand.stakes)
