"""The order of play: initiative, whose turn it is, who may interrupt or abort, and the end of a round."""

from starkeeper.gen.serenity.v1.character_pb import Attribute, Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Fight, Phase
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.serenity.fight import hits
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, present, sheet, standing
from starkeeper.systems.serenity.rules import harm
from starkeeper.systems.serenity.rules.rolls import throw
from starkeeper.systems.serenity.rules.steps import step_of

TURNS_UNDER_PRESSURE = 10 * harm.TURNS_PER_MINUTE


def roll_initiative(scene: Scene, *, again: bool = False) -> None:
    scene.roll.cite("initiative")
    for combatant in scene.fight.combatants:
        if again or not combatant.has_field("initiative"):
            able = sheet(combatant).condition == Condition.ACTIVE and not combatant.withdrawn
            pool = scene.pool(combatant, Attribute.AGILITY, Attribute.ALERTNESS)
            combatant.initiative = throw(pool, "initiative", scene.roll).total if able else 0
    scene.fight.combatants.sort(key=lambda one: (-one.initiative, -step_of(sheet(one).agility), sheet(one).npc))

    def words(reader: Reader) -> str:
        seen = filter(reader.sees, map(scene.person, scene.fight.combatants))
        return f"The order is {', '.join(map(reader.name, seen))}."

    scene.roll.tell(words)


def announce_round(scene: Scene) -> None:
    scene.note(EventKind.ROUND, None, line="Round {number}.", number=scene.fight.round)


def _holding(combatant: Combatant) -> bool:
    return not combatant.acted and (combatant.declared is None or combatant.declared.hold is not None)


def _yet_to_act(combatant: Combatant) -> bool:
    return not combatant.acted and not combatant.surprised and standing(combatant)


def awaited(fight: Fight) -> Combatant | None:
    if fight.phase == Phase.OVER:
        return None
    for one in fight.combatants:
        if one.extra_actions and standing(one):
            return one
    if fight.phase == Phase.DECLARING:
        for one in reversed(fight.combatants):
            if one.declared is None and _yet_to_act(one):
                return one
        return None
    for one in fight.combatants:
        if not one.acted and not _holding(one) and _yet_to_act(one):
            return one
    return next(filter(_yet_to_act, fight.combatants), None)


def must_proceed(fight: Fight, combatant: Combatant) -> bool:
    return fight.phase == Phase.ACTING and not combatant.extra_actions and not _holding(combatant)


def may_interrupt(fight: Fight, combatant: Combatant, other: Combatant) -> bool:
    """Return whether the combatant is holding their action, and comes before `other` in the order."""
    if fight.phase != Phase.ACTING or not _holding(combatant) or combatant.surprised or other.extra_actions:
        return False
    return next(one for one in fight.combatants if one is combatant or one is other) is not other


def may_abort(fight: Fight, combatant: Combatant) -> bool:
    rested = not combatant.aborted_round or fight.round > combatant.aborted_round + 1
    return rested and standing(combatant) and not combatant.surprised and not combatant.grappling


def contested(scene: Scene) -> bool:
    """Whether two sides or more have someone standing."""
    first = None
    for one in scene.fight.combatants:
        if one.side != first and standing(one):
            if first is not None:
                return True
            first = one.side
    return False


def loosen_holds(scene: Scene) -> None:
    by_id = scene.by_id
    for one in scene.fight.combatants:
        if one.pinned_by and not (standing(by_id[one.pinned_by]) and adjacent(one, by_id[one.pinned_by])):
            one.pinned_by = ""
    for one in scene.fight.combatants:
        if one.grappling:
            other = by_id[one.grappling]
            if not (standing(one) and standing(other) and adjacent(one, other)):
                one.grappling = other.grappling = ""
        if one.extra_actions and (one.grappling or not standing(one)):
            one.extra_actions = 0


def end_round(scene: Scene) -> None:
    for one in scene.fight.combatants:
        if present(one):
            _bear_wounds(scene, one)
    loosen_holds(scene)
    if not contested(scene):
        return
    for one in scene.fight.combatants:
        one.acted = one.next_action_lost
        one.next_action_lost = False
        one.cannot_dodge = one.cannot_dodge and one.acted
        one.declared = None
        one.exposed = False
        one.surprised = False
        one.defences = 0
        one.extras_earned = 0
        if one.opening is not None and one.opening.round < scene.fight.round:
            one.opening = None
    scene.fight.round += 1
    scene.fight.phase = Phase.DECLARING
    announce_round(scene)
    if scene.house.initiative_each_round:
        roll_initiative(scene, again=True)


def _bear_wounds(scene: Scene, one: Combatant) -> None:
    """Those still fighting bleed every turn. Those who are down bleed, and roll to live, each minute."""
    character = sheet(one)
    before = character.condition
    fighting = before == Condition.ACTIVE
    one.rounds_down = 0 if fighting else (one.rounds_down + 1) % harm.TURNS_PER_MINUTE
    if (hurt := character.injuries) is not None and hurt.bleeding:
        slowly = scene.fight.round % TURNS_UNDER_PRESSURE if hurt.pressure else one.rounds_down
        if fighting or not slowly:
            hits.bleed(scene, one)
    if before == character.condition == Condition.DYING and not one.rounds_down:
        harm.cling_to_life(scene.person(one), scene.house, scene.roll)
    hits.check_consciousness(scene, one, before)
