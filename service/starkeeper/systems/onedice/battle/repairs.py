"""Repairs during a battle (p.36)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import sum_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.systems.onedice.battle import fates
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.ships import locations, upkeep
from starkeeper.systems.onedice.rules.ships.figures import crew_strong


def spare_strong(who: Warship) -> int:
    """Return the crew's Strong, less those who are fighting a fire or making repairs."""
    strong = crew_strong(who.ship)
    return max(0, strong - (strong // 4 if who.state.fire_rounds else 0) - who.state.repair_strong)


def repair_strong(act: Act) -> int:
    repair = act.action.repair
    return repair.crew_strong if repair and repair.has_field("crew_strong") else spare_strong(act.me)


def repair_refusal(act: Act) -> CallError | None:
    if act.me.state.has_field("repair_strong"):
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has tried a repair this round.")
    return upkeep.repair_refusal(act.ship, repair_strong(act), spare_strong(act.me))


def repair_increase(scene: Scene, who: Warship) -> int:
    """Return what a black hole adds to a repair's target number."""
    return sum_of(locations.gravity(scene.where, who.state.black_hole_pull))


def repair_takes_turn(act: Act) -> bool:
    return repair_strong(act) == spare_strong(act.me)


def repair(act: Act, roll: Narrator) -> None:
    assert act.action.repair is not None
    scene = act.scene
    me = act.me
    me.state.repair_strong = repair_strong(act)
    effort = act.own(upkeep.repair_attempt(act.ship, me.state.repair_strong))
    increases = locations.gravity(scene.where, me.state.black_hole_pull)
    mending = act.action.repair.mending
    result, mended = upkeep.repair(me, effort, mending, increases, scene.options, roll)
    me.figures = None
    act.note(Kind.REPAIR, roll, result, amount=mended)
    scene.needs_settling = True
    fates.review(scene, me, roll)
