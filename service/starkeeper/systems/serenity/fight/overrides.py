"""The Gamekeeper's changes to a fight."""

from starkeeper.gen.serenity.v1.fight_action_pb import Override
from starkeeper.gen.serenity.v1.fight_pb import Combatant, EventKind, Phase
from starkeeper.systems.serenity.fight.scene import Scene, sheet
from starkeeper.systems.serenity.rules.characters import injuries_of, settle_condition
from starkeeper.systems.serenity.rules.harm import report_condition


def override(scene: Scene, combatant: Combatant, change: Override) -> None:
    character = sheet(combatant)
    before = sheet(combatant).condition
    given = change.has_field
    for figure in ("stun", "wounds", "shock", "plot_points", "condition"):
        if given(figure):
            setattr(character, figure, getattr(change, figure))
    for state in ("position", "cover", "cover_nearby", "prone", "blind", "sneaking", "in_crowd", "withdrawn"):
        if given(state):
            setattr(combatant, state, getattr(change, state))
    if given("bleeding"):
        injuries_of(character).bleeding = change.bleeding
        injuries_of(character).pressure = False
    if given("darkness"):
        scene.fight.darkness = change.darkness
    if change.release:
        for other in scene.fight.combatants:
            if other is combatant or combatant.id in (other.grappling, other.pinned_by):
                other.grappling = other.pinned_by = ""
    settle_condition(character, scene.house)
    scene.note(EventKind.OVERRIDE, combatant, line="The Gamekeeper makes a ruling about {0}.")
    if character.condition != before:
        report_condition(scene.person(combatant), before, scene.roll)
        scene.note_condition(combatant, before)
    if change.end:
        scene.fight.phase = Phase.OVER
        scene.tell("The Gamekeeper ends the fight.")
