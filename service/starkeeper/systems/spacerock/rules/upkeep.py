"""Between battles: repairs, rest, and the price of too small a crew (Crew Requirements, Repairing Damage)."""

from collections.abc import Sequence

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import Module, ModuleCondition, Score, Ship
from starkeeper.systems.spacerock.rules.damage import critical_damage
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import SCORE_NAMES, full_score, refitting, score_of, set_score


def repair(
    scene: Scene, warship: Warship, scores: Sequence[Score], names: Sequence[str], replace: bool
) -> tuple[int, int]:
    """Mend the named scores and modules, or everything if none is named. Return the hours and the cost."""
    ship = warship.ship
    if not ship.hull or not ship.engines:
        message = f"{warship.name} is {'junked' if ship.hull else 'destroyed'}, and past repair. Build another ship."
        raise not_allowed("BEYOND_REPAIR", message, "ship")
    modules = [
        module
        for place, name in enumerate(names)
        for module in find_parts(ship.modules, name, "module", f"modules[{place}]")
    ]
    lost = [module.name for module in modules if module.condition == ModuleCondition.DESTROYED]
    if not replace and (lost or (Score.SYSTEMS in scores and not ship.systems)):
        message = f"{warship.name}'s {lost[0] if lost else 'systems'} cannot be repaired. Set replace to pay for new."
        raise not_allowed("BEYOND_REPAIR", message, "replace")
    if not scores and not names:
        scores = list(SCORE_NAMES)
        modules = ship.modules
    scene.roll.cite("dock-repairs")
    jobs = [_mend_module(scene, warship, module, replace) for module in modules]
    jobs += [_mend_score(scene, warship, score, replace) for score in sorted(set(scores), reverse=True)]
    hours = sum(job[0] for job in jobs)
    cost = sum(job[1] for job in jobs)
    price = f"{cost:,}" if cost else "nothing"
    line = f"The work on {warship.name} takes {counted(hours, 'hour')} and costs {price}."
    scene.say(line, warship, warship.sentence("puts in for repairs"))
    return hours, cost


def _mend_module(scene: Scene, warship: Warship, module: Module, replace: bool) -> tuple[int, int]:
    destroyed = module.condition == ModuleCondition.DESTROYED
    if module.condition == ModuleCondition.WORKING or (destroyed and not replace):
        return 0, 0
    hours = scene.die(6, f"the hours to mend {warship.name}'s {module.name}", warship)
    with refitting(warship.ship):
        module.condition = ModuleCondition.WORKING
    line = f"The {module.name} is {f'replaced for {module.cost:,}' if destroyed else 'mended'}"
    scene.record(EventKind.REPAIRED, f"{line} in {counted(hours, 'hour')}.", warship, module=module.id)
    return hours, module.cost if destroyed else 0


def _mend_score(scene: Scene, warship: Warship, score: Score, replace: bool) -> tuple[int, int]:
    ship = warship.ship
    name = enum_words(score)
    fried = not score_of(ship, score)
    points = full_score(ship, score) - score_of(ship, score)
    restart = score == Score.ENGINES and ship.engines_failed
    if not (points or restart) or (fried and not replace):
        return 0, 0
    faces = [scene.die(6, f"the hours to mend a point of {warship.name}'s {name}", warship) for _ in range(points or 1)]
    set_score(ship, score, full_score(ship, score))
    if restart:
        ship.engines_failed = False
    cost = price_of_systems(ship) if fried else 0
    verb = "is" if score == Score.HULL else "are"
    line = f"{name} {verb} back at {score_of(ship, score)} after {counted(sum(faces), 'hour')} ({len(faces)}d6)"
    line += f", for half the ship's cost: {cost:,}." if fried else "."
    scene.record(EventKind.REPAIRED, line, warship, score=score, amount=points)
    return sum(faces), cost


def price_of_systems(ship: Ship) -> int:
    return ship.cost // 2


def pass_days(scene: Scene, warship: Warship, days: int) -> None:
    ship = warship.ship
    plain = warship.sentence(f"rests for {counted(days, 'day')}")
    if not ship.hull:
        scene.say(f"{warship.name} is destroyed, and time does nothing for it.", warship, plain)
        return
    if len(ship.crew) < ship.min_crew:
        scene.roll.cite("forced-critical")
        scene.say(f"{warship.name} has {len(ship.crew)} of the {ship.min_crew} crew that it needs.", warship)
        for _ in range(days):
            if all(module.condition == ModuleCondition.DESTROYED for module in ship.modules):
                break
            with scene.roll.if_known(warship):  # It would show that the ship is short-handed.
                critical_damage(scene, warship)
    ship.shields = ship.max_shields
    ship.energy = ship.max_energy
    for member in ship.crew:
        member.fatigue = 0
    scene.roll.cite("rest")
    rested = f"After {counted(days, 'day')}, {warship.name}'s crew are rested"
    scene.say(f"{rested}, and it has Shields {ship.shields} and Energy {ship.energy}.", warship, plain)
