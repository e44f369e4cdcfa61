"""The Gamekeeper's overrides, which set any figure in a fight with no turn and no roll."""

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.names import one_named
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import Burning
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightOverride
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import aid, arrivals, crews, harm, places, seats
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.skills import own_skills, proper_name

_FIGURES: dict[type, tuple[str, ...]] = {
    Character: ("health", "max_health", "defence", "move", "strong", "clever", "quick", "psi", "stunt_points"),
    Mooks: ("count", "combat", "everything_else", "defence", "move", "range"),
    Vehicle: ("health", "max_health", "defence", "move", "strong", "quick"),
}
_OTHERS: dict[type, tuple[str, ...]] = {
    Character: ("condition", "skills", "armed_with", "disarmed_of", "task"),
    Mooks: ("task",),
    Vehicle: ("armed_with", "disarmed_of"),
}
_STANCE = ("initiative", "cover", "advantage", "exposed", "surprised", "acted", "stunned_rounds", "exit", "huge")
_ANYONES = (*_STANCE, "dies_after_round", "side", "position", "place", "burning", "hidden", "gravity")
_LABELS = {
    **{name: name.capitalize() for name in ("health", "defence", "move", "strong", "clever", "quick", "psi", "combat")},
    "max_health": "full Health",
    "stunt_points": "Stunt Points",
    "everything_else": "Everything Else",
    "armed_with": "new weapons",
    "disarmed_of": "lost weapons",
    "stunned_rounds": "rounds of stun",
    "dies_after_round": "the last round of life",
    "burning": "fire damage",
    "exposed": "off guard",
}
_FATES = {
    Condition.UNCONSCIOUS: FightEventKind.UNCONSCIOUS,
    Condition.DYING: FightEventKind.DYING,
    Condition.DEAD: FightEventKind.DIED,
}


def override(scene: Scene, action: FightAction) -> None:
    change = action.override
    assert change is not None
    given = {field.name: field.json_name for field in change}
    if not given:
        raise invalid("INVALID_FIELD", "Give the override a figure to change.", "override")
    target = None
    was_up = was_hidden = False
    if given.keys() != {"gravity"}:
        target = scene.field.find(action.target, "target")
        kind = type(target.body)
        was_up = target.up
        for name, json_name in given.items():
            if name not in (*_FIGURES[kind], *_OTHERS[kind], *_ANYONES):
                raise not_allowed("INVALID_TARGET", f"{target.does('has')} no {json_name}.", f"override.{json_name}")
        was_hidden = target.is_hidden()
        if change.hidden and not was_hidden:
            scene.tell(target, "drops out of sight")
        with within("override"):
            _change_body(scene, target, change)
            _change_state(scene, target, change)
    if "gravity" in given:
        scene.gravity = change.gravity
        for fighter in scene.field.order:
            fighter.arms = None
    values = [f"{_LABELS.get(name, name)}{_shown(getattr(change, name))}" for name in given]
    line = f"The Gamekeeper sets {listing(values)}{f' for {target.name}' if target else ''}."

    def plain(reader: Reader) -> str:
        if given.keys() == {"hidden"}:
            return ""
        if given.keys() == {"place"}:
            return f"The Gamekeeper moves {reader.name(target)}."
        return line if target is None or reader.knows(target) else f"The Gamekeeper adjusts {reader.name(target)}."

    scene.roll.say(line, about=[target], plain=plain)
    scene.note(FightEventKind.OVERRIDE, None, target, name=", ".join(given.values()))
    if target is not None and was_hidden and not target.is_hidden():
        scene.tell(target, "comes into view")
    if target is not None and was_up and not target.up and not target.state.exit:
        scene.roll.tell(lambda reader: f"{target.plight(reader)}.")
        fate = _FATES[target.character.condition] if target.character else FightEventKind.TAKEN_OUT
        scene.note(fate, None, target)
    if target is not None and target.character and target.character.condition == Condition.DEAD:
        crews.count_dead(scene, target, 1)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return " on" if value else " off"
    if isinstance(value, Place):
        return f" to {places.in_words((value.x, value.y))}"
    return f" to {str(getattr(value, 'name', value)).lower()}" if isinstance(value, int | str) else ""


def _copy_figures(change: FightOverride, onto: object, names: tuple[str, ...]) -> None:
    for field in change:
        if field.name in names:
            setattr(onto, field.name, change[field])


def _change_body(scene: Scene, target: Fighter, change: FightOverride) -> None:
    body = target.body
    _copy_figures(change, body, _FIGURES[type(body)])
    if not isinstance(body, Mooks):
        if not change.has_field("health"):
            body.health = min(body.health, body.max_health)
        for place, name in enumerate(change.disarmed_of):
            if (lost := one_named(name, body.weapons, f"disarmedOf[{place}]")) is None:
                raise not_allowed("NOT_CARRIED", f"{target.does('has')} no {quoted(name)}.", f"disarmedOf[{place}]")
            body.weapons = [weapon for weapon in body.weapons if weapon.name != lost.name]
        arrivals.hand_over(body, change.armed_with, scene.options)
    if isinstance(body, Character):
        _change_character(body, change, scene.options)
    if change.has_field("hidden"):
        revealed = body.secrecy.revealed_fields if body.secrecy else []
        body.secrecy = Secrecy(hidden=change.hidden, revealed_fields=revealed) if change.hidden or revealed else None
    arrivals.ready_body(target.state, scene.options)
    target.review()
    for rider in scene.field.riders(target):
        rider.arms = None


def _change_character(character: Character, change: FightOverride, options: Options) -> None:
    character.max_stunt_points = max(character.max_stunt_points, character.stunt_points)
    own = own_skills(options, character.skill_abilities)
    for name, rank in sorted(change.skills.items()):
        character.skills[proper_name(name, own)] = rank
    if len(character.skills) > 200:
        raise invalid("INVALID_FIELD", "A character has at most 200 skills.", "skills")
    if not change.condition:
        return
    character.condition = change.condition
    if change.condition == Condition.ACTIVE:
        character.health = max(character.health, 1)
    elif change.condition != Condition.UNCONSCIOUS or character.injuries:
        # Someone who is hurt but has Health left would come round at the next call.
        character.health = 0


def _change_state(scene: Scene, target: Fighter, change: FightOverride) -> None:
    state = target.state
    _copy_figures(change, state, (*_STANCE, "dies_after_round"))
    if change.side:
        present = (other.state for other in scene.field.order)
        state.side = arrivals.Roster(present, [], scene.options, scene.roll).side(change.side)
    if change.has_field("burning"):
        state.burning = Burning(damage=change.burning, round=scene.round) if change.burning else None
    if change.task is not None:
        aid.check_task(scene, target, change.task)
        state.task = change.task
    if (spot := places.goal_of(change, "")) and spot != target.spot:
        seats.get_out(target)
        scene.field.end_chase(target)
        scene.field.place(target, spot)
    if target.vehicle and state.exit:
        for rider in scene.field.riders(target):
            rider.state.exit = rider.state.exit or state.exit
            harm.drop_out(scene, rider)
    elif (ride := scene.field.ride_of(target)) and ride.state.exit and not state.exit:
        seats.get_out(target)
    if not target.up:
        harm.drop_out(scene, target)
    harm.start_clock(scene, target)
    scene.field.refresh(target)
