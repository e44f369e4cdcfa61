"""The Gamekeeper's overrides, which change a battle with no turn and no roll."""

from starkeeper.core.errors import invalid
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleRange, BattleStatus
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction, BattleOverride
from starkeeper.systems.onedice.battle import fates, sensors, sight
from starkeeper.systems.onedice.battle.actions import find
from starkeeper.systems.onedice.battle.scene import Scene, Warship
from starkeeper.systems.onedice.rules.ships.catalog import is_set
from starkeeper.systems.onedice.rules.ships.figures import refresh
from starkeeper.systems.onedice.rules.ships.small_crews import officers_up
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import naming


def override(scene: Scene, action: BattleAction, change: BattleOverride, roll: Narrator) -> None:
    changed = [field.name for field in change.desc().fields if is_set(change, field.name) and field.name != "end"]
    if changed:
        _apply(scene, find(scene, action.actor, "actor"), action, change, changed, roll)
    elif not change.end:
        raise invalid("INVALID_FIELD", "An override must change something, or end the battle.", "override")
    scene.needs_settling = True
    if change.end:
        fates.finish(scene, roll)


def _apply(
    scene: Scene, who: Warship, action: BattleAction, change: BattleOverride, changed: list[str], roll: Narrator
) -> None:
    target = find(scene, action.target, "target") if action.target else None
    if target and target.side == who.side:
        raise invalid("INVALID_TARGET", "Ships on one side have no range or detection between them.", "target")
    _set_figures(who, change)
    for name in ("course", "evading", "unwary", "acted"):
        if name in changed:
            setattr(who.state, name, getattr(change, name))
    if change.course:
        who.state.clear_field("withdrawing")
    for foe in [target] if target else scene.opposed(who):
        if change.range:
            scene.contacts.set_range(who.id, foe.id, change.range)
            if who.state.locked_to == foe.id and change.range != BattleRange.DOCKING:
                fates.unlock(scene, who)
        if "detects" in changed:
            sight.set_detects(scene, who, foe, change.detects)
    if "acted" in changed:
        who.state.has_surprise = who.state.manoeuvred = False
    what = listing(name.replace("_", " ").replace("detects", "detection").replace("acted", "turn") for name in changed)
    with roll.if_seen(who, target):
        noticed = naming("The Gamekeeper rules on {}.", who)
        roll.say(f"The Gamekeeper rules on {who.name}: {what}.", about=[who], plain=noticed)
        scene.note(Kind.OVERRIDE, roll, who, target)
    sensors.report_contacts(scene, roll)
    if change.status == BattleStatus.ACTIVE:
        who.state.status = change.status
        who.state.clear_field("air_rounds")
    elif change.status:
        fates.leave(scene, who, change.status, roll)
    if change.damage:
        fates.hit(scene, who, change.damage, roll)
    fates.review(scene, who, roll)


def _set_figures(who: Warship, change: BattleOverride) -> None:
    ship = who.ship
    limits = [
        ("health", change.health, ship.max_health),
        ("shields", change.shields, fittings_of(ship).max_shields),
        ("crewHealth", change.crew_health, ship.crew.max_health if ship.crew else 0),
    ]
    for field, value, most in limits:
        if value > most:
            raise invalid("INVALID_FIELD", f"{ship.name} can have {field} {most} at most.", f"override.{field}")
    if change.has_field("health"):
        ship.health = change.health
    if change.has_field("shields"):
        ship.shields = change.shields
    if change.has_field("crew_health") and (crew := ship.crew):
        fit = min(max(change.crew_health, officers_up(crew)), crew.max_health - crew.officers_down)
        crew.casualties = max(0, crew.casualties + crew.health - fit)
        crew.health = fit
    refresh(ship)
    who.figures = None
