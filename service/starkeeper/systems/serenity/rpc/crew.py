from typing import TypeVar

from starkeeper.core.errors import not_allowed, within
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import crew_service_pb as pb
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.serenity.rules.characters import ready, ready_ship, require_active
from starkeeper.systems.serenity.rules.crew import FLYING, REPAIRING, Hand, Task, check_roles, roll_support
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.people import Person, require_different, sentence
from starkeeper.systems.serenity.rules.pools import check_stakes, terms
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES

_Request = pb.ResolveManoeuvreRequest | pb.RepairShipRequest
R = TypeVar("R", pb.ResolveManoeuvreResponse, pb.RepairShipResponse)


def _hands(request: _Request, task: Task, leader: Character | None) -> list[Hand]:
    """Check everyone who rolls, and return them with the leader first."""
    house = House(request.options)
    character = ready(leader, house, task.leader)
    require_active(character, task.leader)
    check_stakes(character, request.stakes)
    hands = [Hand(Person(character, task.leader), task.deputy, request.stakes)]
    for place, supporter in enumerate(request.supporters):
        with within(field := f"supporters[{place}]"):
            character = ready(supporter.character, house, "character")
            require_active(character, "character")
            check_stakes(character, supporter.stakes)
        hands.append(Hand(Person(character, field), supporter.role, supporter.stakes))
    with refusals_about():
        require_different({hand.person.id: hand.person.sheet for hand in hands})
        check_roles(task, hands[1:])
    return hands


def _resolve(
    request: _Request, task: Task, ship: Ship, hands: list[Hand], difficulty: int, reply: type[R], roll: Narrator
) -> R:
    pool, supports = roll_support(task, ship, hands[0], hands[1:], House(request.options), roll)
    pool.skill_steps += terms(request.modifiers)
    purpose = "the manoeuvre" if task is FLYING else "the repair"
    attempt = sentence("{0} tries {purpose}", pool.by, purpose=purpose)
    rolled = check(pool, difficulty, purpose, roll, against=ship, attempt=attempt)
    return reply(
        success=rolled.success,
        total=rolled.total,
        margin=rolled.margin,
        botch=rolled.botch,
        extraordinary=rolled.extraordinary,
        chance=Chances(pool).of_success(difficulty),
        support_steps=sum(support.steps for support in supports),
        supports=supports,
        ship=ship,
        characters=[hand.person.sheet for hand in hands],
    )


def resolve_manoeuvre(request: pb.ResolveManoeuvreRequest, roll: Narrator) -> pb.ResolveManoeuvreResponse:
    ship = ready_ship(request.ship)
    difficulty = DIFFICULTIES.get(request.difficulty_name, request.difficulty)
    hands = _hands(request, FLYING, request.pilot)
    return _resolve(request, FLYING, ship, hands, difficulty, pb.ResolveManoeuvreResponse, roll)


def repair_ship(request: pb.RepairShipRequest, roll: Narrator) -> pb.RepairShipResponse:
    ship = ready_ship(request.ship)
    hands = _hands(request, REPAIRING, request.engineer)
    if not ship.stun and hands[0].person.knows(subject_of(ship)):
        raise addressed(not_allowed("SHIP_UNDAMAGED", "The ship has no stun to repair.", "ship.stun"), about=[ship])
    reply = _resolve(request, REPAIRING, ship, hands, ship.stun, pb.RepairShipResponse, roll)
    if reply.success:
        roll.say(f"The repair clears the ship's {ship.stun} stun.", about=[ship])
        roll.cite("repairs")
        ship.stun = 0
    return reply
