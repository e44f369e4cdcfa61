"""Lists the candidates for `legalActions`. The engine keeps those that pass `check`."""

from collections.abc import Iterator

from starkeeper.core.messages import copy_of
from starkeeper.core.wording import capitalised
from starkeeper.engine.rules import Candidate
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.character_pb import BodyPart, Condition
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.medicine_pb import Treatment
from starkeeper.systems.serenity.fight.actions import is_hostile
from starkeeper.systems.serenity.fight.order import may_interrupt, must_proceed
from starkeeper.systems.serenity.fight.scene import Scene, adjacent, distance, sheet, standing
from starkeeper.systems.serenity.fight.wording import describe
from starkeeper.systems.serenity.rules.gear import UNARMED

DEFENCES = {do.Defence.DODGE: "Dodge", do.Defence.BLOCK: "Block", do.Defence.STRIKE_BACK: "Strike back"}


def candidates(scene: Scene, actor: Combatant) -> Iterator[Candidate]:
    person = scene.person(actor)
    if not must_proceed(scene.fight, actor):
        enemies, friends = targets_of(scene, actor)
        for action in _actions(actor):
            targets = enemies if action.aim or is_hostile(action) else None
            if action.move or action.first_aid:
                targets = enemies + friends if action.move else friends + enemies
            label = describe(actor, action)
            yield Candidate(person, capitalised(label), action, targets)
        return
    assert actor.declared is not None
    yield Candidate(person, f"Proceed: {describe(actor, actor.declared)}", do.Action(proceed=do.Proceed()))
    for other in scene.fight.combatants:
        if standing(other) and other is not actor:
            # Offering a response would give a hidden attacker away.
            about = [] if scene.sees(other, actor) else [person]
            for label, action in _responses(scene, other, actor):
                targets = [actor.id] if action.attack or action.move else None
                yield Candidate(scene.person(other), label, action, targets, about)


def targets_of(scene: Scene, actor: Combatant) -> tuple[list[str], list[str]]:
    """Return the ids of enemies and of friends: those still standing first, and then by distance.

    A concealed enemy who is down is left out, since an offer must not tell whether they live.
    """
    enemies = []
    friends = []
    for one in sorted(scene.fight.combatants, key=lambda one: (not standing(one), distance(actor, one))):
        if one.side == actor.side:
            friends.append(one.id)
        elif sheet(one).condition == Condition.ACTIVE or scene.knows(actor, one):
            enemies.append(one.id)
    return enemies, friends


def _responses(scene: Scene, other: Combatant, actor: Combatant) -> Iterator[tuple[str, do.Action]]:
    """Yield the label and the action of each way in which `other` can respond to what `actor` is about to do."""
    deed = actor.declared
    assert deed is not None
    if may_interrupt(scene.fight, other, actor):
        strike = do.Action(attack=do.Attack())
        yield f"Interrupt: {describe(other, strike)}", strike
    if deed.target != other.id or not is_hostile(deed):
        return
    if adjacent(actor, other) or (deed.attack is not None and deed.attack.charge):
        for defence, label in DEFENCES.items():
            reaction = copy_of(other.reaction or do.Reaction())
            if defence != (reaction.defence or do.Defence.DODGE):
                reaction.defence = defence
                yield f"{label} when attacked", do.Action(react=reaction)
    for escape in (
        do.Action(abort=True, defend=do.Defend()),
        do.Action(abort=True, drop_prone=do.DropProne()),
        do.Action(abort=True, take_cover=do.TakeCover()),
        do.Action(abort=True, move=do.Move(away=True)),
        do.Action(abort=True, attack=do.Attack()),
    ):
        yield f"Abort to {describe(other, escape)}", escape


def _actions(actor: Combatant) -> Iterator[do.Action]:
    character = sheet(actor)
    others = [weapon.name for weapon in character.weapons if weapon.name != actor.wielding]
    attacks = [
        do.Attack(),
        do.Attack(all_out=True),
        do.Attack(charge=True),
        do.Attack(snapshot=True),
        do.Attack(times=2),
        do.Attack(times=3),
    ]
    attacks += [do.Attack(weapon=weapon) for weapon in [*others, UNARMED] if weapon != actor.wielding]
    attacks += [do.Attack(weapon="" if style.armed else UNARMED, style=style.name) for style in character.styles]
    attacks += [do.Attack(called_shot=part) for part in (BodyPart.LEG, BodyPart.ARM, BodyPart.HEAD)]
    yield from (do.Action(attack=attack) for attack in attacks)
    yield from (do.Action(wrestle=do.Wrestle(escape=escape)) for escape in (False, True))
    yield do.Action(aim=do.Aim())
    yield from (do.Action(move=do.Move(run=run, away=away)) for away in (False, True) for run in (False, True))
    yield do.Action(grapple=do.Grapple())
    yield do.Action(push=do.Push())
    yield do.Action(disarm=do.Disarm())
    yield do.Action(disarm=do.Disarm(weapon=UNARMED, keep=True))
    yield from (do.Action(feint=do.Feint(without_attack=alone)) for alone in (False, True))
    yield do.Action(defend=do.Defend(total=True))
    yield do.Action(drop_prone=do.DropProne())
    yield do.Action(stand_up=do.StandUp())
    yield do.Action(take_cover=do.TakeCover())
    yield from (do.Action(draw=do.Draw(weapon=weapon)) for weapon in others)
    yield do.Action(reload=do.Reload())
    yield from (do.Action(first_aid=do.FirstAid(treatment=kind)) for kind in (Treatment.FIRST_AID, Treatment.PRESSURE))
    yield do.Action(second_wind=do.SecondWind())
    yield do.Action(hold=do.Hold())
    yield do.Action(other=do.Other())
    yield do.Action(withdraw=do.Withdraw())
