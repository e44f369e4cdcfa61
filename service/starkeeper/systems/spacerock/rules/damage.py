"""Lost scores and what follows from them (Critical Damage, Starship Score Loss)."""

from contextlib import nullcontext

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import clause
from starkeeper.engine.news import News, Weight
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, Module, ModuleCondition, Score
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.spacerock.rules.crew import abandon_ship
from starkeeper.systems.spacerock.rules.scene import Scene, Warship
from starkeeper.systems.spacerock.rules.ships import SCORE_NAMES, gives_a_bonus, refitting, score_of, set_score

_AT_ZERO = {
    Score.ENGINES: (EventKind.JUNKED, "is junked: its engines are gone"),
    Score.SYSTEMS: (EventKind.FRIED, "is fried: none of its modules works"),
}


def lose(scene: Scene, warship: Warship, score: Score, amount: int, *, survivable: bool = True) -> int:
    """Take points off a score, and return how many were lost.

    Unless `survivable`, destroying the ship kills its crew.
    """
    before = score_of(warship.ship, score)
    if not (lost := min(amount, before)):
        return 0
    set_score(warship.ship, score, before - lost)
    line = f"{warship.name} loses {lost} {SCORE_NAMES[score]}: {before} - {lost} = {before - lost}."
    gist = f"{warship.name} loses {lost} {enum_words(score)}, and has {before - lost or 'none'} left."
    scene.record_harm(EventKind.SCORE_LOST, line, gist, warship, score=score, amount=lost)
    if lost == before and score == Score.HULL:
        scene.tell(EventKind.DESTROYED, warship.sentence("is destroyed", Weight.FALL), warship)
        if survivable:
            abandon_ship(scene, warship)
        else:
            for member in warship.ship.crew:
                member.fate = CrewFate.DEAD
    elif lost == before:
        kind, fate = _AT_ZERO[score]
        with scene.roll.if_known(warship):
            scene.tell(kind, warship.sentence(fate, Weight.FALL), warship)
    return lost


def withstands(scene: Scene, warship: Warship, score: Score) -> bool:
    """Roll the save against critical damage, and return whether it passes. A score at 0 needs no save."""
    if not (left := score_of(warship.ship, score)):
        return True
    scene.roll.cite("save-score")
    return scene.save(warship, None, left, f"{warship.name}'s {SCORE_NAMES[score]} save", score=score)


def damage_hull(scene: Scene, warship: Warship, amount: int) -> None:
    if lose(scene, warship, Score.HULL, amount) and not withstands(scene, warship, Score.HULL):
        critical_damage(scene, warship)


def critical_damage(scene: Scene, warship: Warship, aimed: Module | None = None) -> None:
    """Damage the module that was aimed at, or a random one. One that was already damaged is destroyed."""
    left = [module for module in warship.ship.modules if module.condition != ModuleCondition.DESTROYED]
    if aimed is not None and aimed.condition != ModuleCondition.DESTROYED:
        left = [aimed]
    plain = warship.sentence("takes critical damage", Weight.HARM)
    if not left:
        scene.roll.cite("forced-critical")
        scene.say(f"{warship.name} has no module left to take critical damage.", warship, plain)
        return
    module = left[0]
    if len(left) > 1:
        purpose = f"which of {warship.name}'s modules is hit"
        module = left[scene.roll.die(len(left), purpose, by=NOBODY, about=[warship]) - 1]
    again = module.condition == ModuleCondition.DAMAGED
    with refitting(warship.ship) if gives_a_bonus(module) else nullcontext():
        module.condition = ModuleCondition.DESTROYED if again else ModuleCondition.DAMAGED
    is_plural = module.name.endswith("s") and not module.name.endswith(("is", "us", "ss"))
    broken = clause(module.name, "is", plural=is_plural)
    line = f"Critical damage: {warship.name}'s {broken} {'destroyed' if again else 'damaged'}."
    news = News(Weight.HARM, lambda reader: line if reader.knows(warship) else plain(reader))
    scene.record(
        EventKind.MODULE_DESTROYED if again else EventKind.MODULE_DAMAGED, line, warship, news, module=module.id
    )
    if not again and (module.hull or module.engines or module.systems or module.shields or module.energy):
        ship = warship.ship
        scene.roll.cite("resources")
        figures = f"HUL {ship.hull}, ENG {ship.engines}, SYS {ship.systems}, SHI {ship.shields}, energy {ship.energy}"
        scene.say(f"Without it, {warship.name} has {figures}.", warship)
