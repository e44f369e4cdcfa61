"""Where a fight stands, and the actions to offer."""

from collections.abc import Iterable, Iterator

from starkeeper.core.messages import copy_of
from starkeeper.engine.old_play import gamekeepers_alone
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.character_pb import BodyPart
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Phase
from starkeeper.gen.serenity.v1.fight_service_pb import LegalAction
from starkeeper.gen.serenity.v1.medicine_pb import Treatment
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.systems.serenity.fight.actions import is_complex, obstacle
from starkeeper.systems.serenity.fight.deeds import describe
from starkeeper.systems.serenity.fight.scene import adjacent, distance, hidden, name, sheet, standing
from starkeeper.systems.serenity.fight.turns import Gunfight, action_of
from starkeeper.systems.serenity.rules.gear import UNARMED

_DEFENCES = {do.Defence.DODGE: "Dodge", do.Defence.BLOCK: "Block", do.Defence.STRIKE_BACK: "Strike back"}


def turn_of(play: Gunfight) -> Turn:
    state, actor = play.state, play.awaited()
    if actor is None:
        sides = play.sides_standing()
        winners = sides if len(sides) == 1 and not state.stalemate else []
        ending = (
            f"is won by {winners[0]}" if winners else "is a stalemate" if state.stalemate else "ends with no winner"
        )
        summary = f"The fight {ending}."
        return Turn(round=state.round, over=True, stalemate=state.stalemate, winners=winners, summary=summary)
    if actor.extra_actions:
        task = "to take an extra action"
    else:
        task = "to declare" if state.phase == Phase.DECLARING else "to act"
    who = "the Gamekeeper" if sheet(actor).secrecy is not None else name(actor)
    return Turn(round=state.round, actors=[actor.id], summary=f"Round {state.round}: {who} {task}.")


def legal_actions(play: Gunfight) -> list[LegalAction]:
    if (actor := play.awaited()) is None:
        return []
    if not play.must_proceed(actor):
        return list(_offers(play, actor, _deeds(play, actor), simple=actor.extra_actions > 0))
    assert actor.declared is not None
    proceed = do.Action(actor=actor.id, proceed=do.Proceed())
    offers = [_offer(actor, f"Proceed: {describe(actor, actor.declared)}", proceed)]
    for other in play.state.combatants:
        if standing(other) and other is not actor:
            answers = list(_answers(play, other, actor))
            for answer in answers:
                answer.secret = answer.secret or hidden(actor)
            offers += answers
    return offers


def _offer(actor: Combatant, label: str, action: do.Action, targets: Iterable[str] = ()) -> LegalAction:
    secret = gamekeepers_alone(sheet(actor))
    label = label[:1].upper() + label[1:]
    return LegalAction(actor=actor.id, label=label, targets=list(targets), action=action, secret=secret)


def _answers(play: Gunfight, other: Combatant, actor: Combatant) -> Iterator[LegalAction]:
    """What someone can do about the action that is about to happen."""
    deed = actor.declared
    assert deed is not None
    if play.may_interrupt(other, actor):
        strike = do.Deed(attack=do.Attack(), target=actor.id)
        if not obstacle(play.scene, other, strike):
            yield _offer(other, f"Interrupt: {describe(other, strike)}", action_of(other, strike), [actor.id])
    hostile = deed.attack or deed.grapple or deed.push or deed.disarm or deed.feint
    if deed.target != other.id or hostile is None:
        return
    if adjacent(actor, other) or (deed.attack is not None and deed.attack.charge):
        for defence, label in _DEFENCES.items():
            reaction = copy_of(other.reaction or do.Reaction())
            if defence != (reaction.defence or do.Defence.DODGE):
                reaction.defence = defence
                yield _offer(other, f"{label} when attacked", do.Action(actor=other.id, react=reaction))
    if play.may_abort(other):
        for escape in (
            do.Deed(defend=do.Defend()),
            do.Deed(drop_prone=do.DropProne()),
            do.Deed(take_cover=do.TakeCover()),
            do.Deed(move=do.Move(away=True), target=actor.id),
            do.Deed(attack=do.Attack(), target=actor.id),
        ):
            if not obstacle(play.scene, other, escape):
                action = action_of(other, escape, abort=True)
                yield _offer(other, f"Abort to {describe(other, escape)}", action, [actor.id] if escape.target else [])


def _offers(play: Gunfight, actor: Combatant, deeds: Iterable[do.Deed], *, simple: bool) -> Iterator[LegalAction]:
    seen = [one for one in play.state.combatants if not hidden(one) or sheet(actor).secrecy is not None]
    seen.sort(key=lambda one: (not standing(one), distance(actor, one)))
    for deed in deeds:
        if simple and is_complex(actor, deed):
            continue
        targets = []
        if (
            deed.attack
            or deed.aim
            or deed.move
            or deed.grapple
            or deed.push
            or deed.disarm
            or deed.feint
            or deed.first_aid
        ):
            for other in seen:
                deed.target = other.id
                if (other.side != actor.side or deed.move or deed.first_aid) and not obstacle(play.scene, actor, deed):
                    targets.append(other)
            if not targets:
                continue
            deed.target = next((other for other in targets if other.side != actor.side), targets[0]).id
        elif obstacle(play.scene, actor, deed):
            continue
        yield _offer(actor, describe(actor, deed), action_of(actor, deed), (other.id for other in targets))


def _deeds(play: Gunfight, actor: Combatant) -> Iterator[do.Deed]:
    character = sheet(actor)
    others = [weapon.name for weapon in character.weapons if weapon.name != actor.wielding]
    attacks = [
        do.Attack(),
        do.Attack(all_out=True),
        do.Attack(charge=True),
        do.Attack(snapshot=True),
        do.Attack(times=2),
    ]
    attacks += [do.Attack(weapon=weapon) for weapon in [*others, UNARMED] if weapon != actor.wielding]
    attacks += [do.Attack(weapon="" if style.armed else UNARMED, style=style.name) for style in character.styles]
    attacks += [do.Attack(called_shot=part) for part in (BodyPart.LEG, BodyPart.ARM, BodyPart.HEAD)]
    yield from (do.Deed(attack=attack) for attack in attacks)
    yield from (do.Deed(wrestle=do.Wrestle(escape=escape)) for escape in (False, True))
    yield do.Deed(aim=do.Aim())
    yield from (do.Deed(move=do.Move(run=run, away=away)) for away in (False, True) for run in (False, True))
    yield do.Deed(grapple=do.Grapple())
    yield do.Deed(push=do.Push())
    yield do.Deed(disarm=do.Disarm())
    yield do.Deed(disarm=do.Disarm(weapon=UNARMED, keep=True))
    yield from (do.Deed(feint=do.Feint(without_attack=alone)) for alone in (False, True))
    yield do.Deed(defend=do.Defend(total=True))
    yield do.Deed(drop_prone=do.DropProne())
    yield do.Deed(stand_up=do.StandUp())
    yield do.Deed(take_cover=do.TakeCover())
    yield from (do.Deed(draw=do.Draw(weapon=weapon)) for weapon in others)
    yield do.Deed(reload=do.Reload())
    yield from (do.Deed(first_aid=do.FirstAid(treatment=kind)) for kind in (Treatment.FIRST_AID, Treatment.PRESSURE))
    yield do.Deed(second_wind=do.SecondWind())
    if play.state.phase == Phase.DECLARING and not actor.extra_actions:
        yield do.Deed(hold=do.Hold())
    yield do.Deed(other=do.Other())
    yield do.Deed(withdraw=do.Withdraw())
