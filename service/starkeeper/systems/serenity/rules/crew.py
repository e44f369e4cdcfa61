"""The pilot's and the engineer's rolls, and the roles that support them (Crew Rules)."""

from dataclasses import dataclass, replace

from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, Stakes
from starkeeper.gen.serenity.v1.crew_service_pb import Role, Support
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, name_for_those_who_know, sentence
from starkeeper.systems.serenity.rules.pools import Pool, pool_of, ship_pool, skill_part, stake
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import HARD

TECHNICAL_ENGINEERING = "Technical Engineering"


@dataclass(frozen=True)
class Hand:
    person: Person
    role: Role
    stakes: Stakes | None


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


def roll_support(
    task: Task, ship: Ship, leader: Hand, supporters: list[Hand], house: House, roll: Narrator
) -> tuple[Pool, list[Support]]:
    """Roll the supporters, and return the main roll with their steps on it."""
    roll.cite("crew")
    supports = []
    for place, hand in enumerate(supporters):
        is_better = skill_part(hand.person.sheet, task.skill).step > skill_part(leader.person.sheet, task.skill).step
        if hand.role == task.deputy and is_better:
            line = f"{hand.person.name} is the better {task.leader} and takes the lead."
            roll.say(line, about=[hand.person, leader.person], plain=sentence("{0} takes the lead.", hand.person))
            supporters[place] = replace(leader, role=hand.role)
            leader = hand
    for hand in supporters:
        purpose = f"support as {role_name(hand.role).lower()}"
        attempt = sentence("{0} tries to {purpose}", hand.person, purpose=purpose)
        rolled = check(_pool(hand, ship, house, roll), HARD, purpose, roll, attempt=attempt)
        steps = -1 if rolled.botch else rolled.success + rolled.extraordinary
        support = Support(role=hand.role, external_id=hand.person.sheet.external_id, total=rolled.total, steps=steps)
        name_for_those_who_know(support, hand.person, roll)
        supports.append(support)
    pool = _pool(replace(leader, role=task.deputy), ship, house, roll)
    pool.skill_steps += [(role_name(support.role).lower(), support.steps) for support in supports]
    return pool, supports


def role_name(role: Role) -> str:
    return "Co-pilot" if role == Role.CO_PILOT else enum_words(role).capitalize()


def leading_pool(task: Task, ship: Ship, leader: Person, house: House) -> Pool:
    if task is FLYING:
        return ship_pool(ship, Attribute.AGILITY, leader, task.skill, house)
    return pool_of(leader, Attribute.INTELLIGENCE, task.skill, house)


def radio_pool(ship: Ship, operator: Person, house: House) -> Pool:
    return ship_pool(ship, Attribute.ALERTNESS, operator, TECHNICAL_ENGINEERING, house)


def check_roles(task: Task, supporters: list[Hand]) -> None:
    taken = set()
    for hand in supporters:
        role = role_name(hand.role)
        if hand.role not in task.roles:
            raise invalid("INVALID_FIELD", f"{role} does not support the {task.leader}.", f"{hand.person.id}.role")
        if hand.role in taken and hand.role != Role.HELPING_HANDS:
            raise invalid("INVALID_FIELD", f"Only one person can be {role}.", f"{hand.person.id}.role")
        taken.add(hand.role)


def _pool(hand: Hand, ship: Ship, house: House, roll: Narrator) -> Pool:
    who = hand.person
    match hand.role:
        case Role.CAPTAIN:
            pool = pool_of(who, Attribute.WILLPOWER, "Influence", house)
        case Role.CO_PILOT:
            pool = leading_pool(FLYING, ship, who, house)
        case Role.NAVIGATOR:
            pool = ship_pool(ship, Attribute.ALERTNESS, who, FLYING.skill, house)
        case Role.SENSORS:
            pool = ship_pool(ship, Attribute.ALERTNESS, who, TECHNICAL_ENGINEERING, house)
        case Role.MECHANIC:
            pool = leading_pool(REPAIRING, ship, who, house)
        case Role.HELPING_HANDS:
            attribute = Attribute(roll.die(len(ATTRIBUTES), "the attribute that the job calls for", by=NOBODY))
            pool = pool_of(who, attribute, "Discipline", house)
        case _:
            pool = pool_of(who, Attribute.AGILITY, Attribute.ALERTNESS, house)
    return stake(pool, hand.stakes)
