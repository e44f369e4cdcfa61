from typing import TypeVar

from starkeeper.core.errors import not_allowed, within
from starkeeper.engine.ids import require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import crew_service_pb as pb
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.rules.characters import ready, ready_ship, require_active
from starkeeper.systems.serenity.rules.crew import FLYING, REPAIRING, Hand, Task, muster
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.pools import check_stakes, terms
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES

R = TypeVar("R", pb.ResolveManoeuvreResponse, pb.RepairShipResponse)


def _resolve(
    request: pb.ResolveManoeuvreRequest | pb.RepairShipRequest,
    task: Task,
    ship: Ship,
    leader: Character | None,
    difficulty: int,
    reply: type[R],
    roll: Narrator,
) -> R:
    house = House(request.options)
    hands = [Hand(ready(leader, house, task.leader), task.deputy, request.stakes, task.leader)]
    require_active(hands[0].character, task.leader)
    check_stakes(hands[0].character, request.stakes)
    for place, supporter in enumerate(request.supporters):
        with within(field := f"supporters[{place}]"):
            character = ready(supporter.character, house, "character")
            require_active(character, "character")
            check_stakes(character, supporter.stakes)
        hands.append(Hand(character, supporter.role, supporter.stakes, field))
    require_distinct({hand.field: hand.character for hand in hands})
    pool, supports = muster(task, ship, hands[0], hands[1:], house, roll)
    pool.skill_steps += terms(request.modifiers)
    rolled = check(pool, difficulty, "the manoeuvre" if task is FLYING else "the repair", roll)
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
        characters=[hand.character for hand in hands],
    )


def resolve_manoeuvre(request: pb.ResolveManoeuvreRequest, roll: Narrator) -> pb.ResolveManoeuvreResponse:
    ship, difficulty = ready_ship(request.ship), DIFFICULTIES.get(request.difficulty_name, request.difficulty)
    return _resolve(request, FLYING, ship, request.pilot, difficulty, pb.ResolveManoeuvreResponse, roll)


def repair_ship(request: pb.RepairShipRequest, roll: Narrator) -> pb.RepairShipResponse:
    ship = ready_ship(request.ship)
    if not ship.stun and ship.secrecy is None:
        raise not_allowed("SHIP_UNDAMAGED", "The ship has no stun to repair.", "ship.stun")
    with roll.secretly(ship.secrecy is not None):
        reply = _resolve(request, REPAIRING, ship, request.engineer, ship.stun, pb.RepairShipResponse, roll)
        if reply.success:
            roll.say(f"The repair clears the ship's {ship.stun} stun.")
            roll.cite("repairs")
            ship.stun = 0
    return reply
