"""Reactions: the moments at which someone may act out of turn, and each answer's effect (pp.25, 37, 107, 111).

`Scene.pending` is a stack of steps that have begun and not finished, with the next one last. `run` plays them until the
stack is empty, or until someone must be asked for an answer.
"""

from contextlib import suppress
from typing import NamedTuple

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import counted, listing
from starkeeper.gen.onedice.v1.combatant_pb import StandingChoice
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, FightPending, FightStage, Reaction, Stunt
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import attacks, effects, harm, hazards, movement, places, psi_costs
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.prospects import must_guess
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts

PAID = {
    Reaction.AVOID_HIT: "turn the hit into a miss",
    Reaction.AVOID_DEATH: "avoid death",
    Reaction.CANCEL: "cancel it",
    Reaction.PREVENT_BACKLASH: "prevent the backlash",
    Reaction.AVOID_HAZARD: "avoid it with no roll",
}
FREE = {
    Reaction.SHIELD: "roll Shielding",
    Reaction.FREE_ATTACK: "make a free attack",
    Reaction.CHASE: "give chase",
    Reaction.DECLINE: "let it happen",
}
_PURCHASES = {
    FightStage.STUNT: Reaction.CANCEL,
    FightStage.HIT: Reaction.AVOID_HIT,
    FightStage.AVOIDED: Reaction.CANCEL,
    FightStage.FALL: Reaction.AVOID_DEATH,
    FightStage.BACKLASH: Reaction.PREVENT_BACKLASH,
    FightStage.HAZARD: Reaction.AVOID_HAZARD,
}
GAMEKEEPERS_MOVE = "Waiting for the Gamekeeper."


class Offer(NamedTuple):
    reactor: Fighter
    choices: list[Reaction]
    """The reactions that are open to the reactor, who may also always decline."""
    step: FightPending


def offer_at(scene: Scene, step: FightPending) -> Offer:
    target = scene.field.by_id[step.target]
    reactor = _canceller(scene, step) if _PURCHASES.get(step.stage) == Reaction.CANCEL else target
    choices = []
    if step.stage == FightStage.BREAKING_AWAY:
        choices = _ways_to_stop(scene, scene.field.by_id[step.source], reactor)
    elif step.stage == FightStage.HIT and effects.can_shield(scene, reactor) and step.has_field("total"):
        choices.append(Reaction.SHIELD)
    if reactor.stunt_points and step.stage in _PURCHASES:
        # Someone whose Shielding fumbled may be felled by the hit, and can still pay to prevent the backlash.
        able = reactor.dying if step.stage == FightStage.FALL else reactor.up or step.stage == FightStage.BACKLASH
        if able:
            choices.append(_PURCHASES[step.stage])
    return Offer(reactor, choices, step)


def _canceller(scene: Scene, step: FightPending) -> Fighter:
    """Return who is asked whether to cancel a stunt.

    Its targets come first. If an Adventurer paid for it, any foe in view who has a Stunt Point may cancel it too
    (p.37).
    """
    field = scene.field
    spender = field.by_id[step.source]
    other = field.by_id[step.target]
    if step.stage == FightStage.AVOIDED:
        spender, other = other, spender
    further = step.action.attack.further_targets if step.action and step.action.attack else []
    candidates = [other, *(field.by_id[id_] for id_ in further if id_ in field.by_id)]
    if spender.adventurer:
        candidates += [boss for boss in field.bosses if boss.state.side != spender.state.side and spender.sees(boss)]
    able = (fighter for fighter in candidates if fighter.stunt_points and fighter.up)
    # Anyone who would decline unasked is passed over, so that their points make no difference to who is asked.
    offers = (Offer(fighter, [Reaction.CANCEL], step) for fighter in able)
    return next((offer.reactor for offer in offers if _standing_answer(scene, offer) != Reaction.DECLINE), other)


def _departure(scene: Scene, runner: Fighter) -> FightPending | None:
    steps = (step for step in reversed(scene.pending) if step.stage == FightStage.GETTING_AWAY)
    return next((step for step in steps if step.target == runner.id), None)


def _ways_to_stop(scene: Scene, runner: Fighter, foe: Fighter) -> list[Reaction]:
    if not (runner.up and foe.alert):
        return []
    departure = _departure(scene, runner)
    free = departure is not None and not departure.source and scene.field.quarry_of(foe) is None
    return [Reaction.FREE_ATTACK, *([Reaction.CHASE] if free and foe.move(scene.gravity) else [])]


def by_policy(scene: Scene, offer: Offer, choice: Reaction) -> bool:
    """Whether automatic play takes this reaction.

    It takes free attacks, and shields when that could work. It spends Stunt Points to avoid death, a backlash or a hit
    that would fell it, and to cancel a foe's dodge of a hit that would fell the foe.
    """
    step = offer.step
    if choice == Reaction.AVOID_HIT:
        return step.damage >= offer.reactor.health
    if choice == Reaction.CANCEL:
        target = scene.field.by_id[step.target]
        fells = must_guess(offer.reactor, target) or step.damage >= target.health
        return step.stage == FightStage.AVOIDED and fells
    if choice == Reaction.SHIELD:
        best = 6 + psi_costs.psi_attempt(scene, offer.reactor, "Shielding").bonus
        return best > step.total or must_guess(offer.reactor, scene.field.by_id[step.source])
    return choice in (Reaction.AVOID_DEATH, Reaction.PREVENT_BACKLASH, Reaction.FREE_ATTACK)


def policy_answer(scene: Scene, offer: Offer) -> Reaction:
    allowed = (choice for choice in offer.choices if offer.reactor.standing_choice(choice) != StandingChoice.NEVER)
    return next((choice for choice in allowed if by_policy(scene, offer, choice)), Reaction.DECLINE)


def _standing_answer(scene: Scene, offer: Offer) -> Reaction | None:
    ask = False
    for choice in offer.choices:
        setting = offer.reactor.standing_choice(choice)
        if setting == StandingChoice.ALWAYS or (
            setting == StandingChoice.BY_POLICY and by_policy(scene, offer, choice)
        ):
            return choice
        ask = ask or not setting
    return None if ask else Reaction.DECLINE


def run(scene: Scene) -> Offer | None:
    """Play on until nothing is pending, or return the offer that someone must answer."""
    while scene.pending:
        step = scene.pending[-1]
        if step.stage == FightStage.FALL and not (victim := scene.field.by_id[step.target]).stunt_points:
            scene.pending.pop()  # This is the commonest step, and there is nobody to ask about it.
            _fall(scene, victim, saved=False)
            continue
        offer = offer_at(scene, step)
        if (choice := _standing_answer(scene, offer)) is None:
            return offer
        if choice != Reaction.DECLINE and offer.reactor.rolls_in_secret:
            scene.roll.cite("concealed-reactions")
        _resolve(scene, offer, choice)
    return None


def plan_answer(scene: Scene, offer: Offer, choice: Reaction, field: str) -> Play:
    reactor = offer.reactor
    if choice != Reaction.DECLINE and choice not in offer.choices:
        if choice == _PURCHASES.get(offer.step.stage):
            stunts.require_points(reactor.character, 1, field)
        names = listing((f"REACTION_{open_.name}" for open_ in [*offer.choices, Reaction.DECLINE]), "or")
        raise not_allowed("ILLEGAL_ACTION", f"That is not on offer. {reactor.name} can answer {names}.", field)

    def play() -> None:
        if choice == Reaction.DECLINE:
            scene.tell_figures(reactor, "lets it happen")
            scene.note(FightEventKind.REACTION, reactor, noticed=None, reaction=choice, amount=0)
        _resolve(scene, offer, choice)

    return play


def _resolve(scene: Scene, offer: Offer, choice: Reaction) -> None:
    step = scene.pending.pop()
    reactor = offer.reactor
    source = scene.field.by_id.get(step.source)
    target = scene.field.by_id[step.target]
    taken = choice != Reaction.DECLINE
    if choice in PAID:
        stunts.spend(reactor.character, 1, PAID[choice], scene.roll, by=reactor)
    if taken:
        scene.note(FightEventKind.REACTION, reactor, noticed=["reaction"], reaction=choice, amount=int(choice in PAID))
    if step.stage == FightStage.FALL:
        _fall(scene, target, taken)
    elif step.stage == FightStage.BACKLASH and taken:
        scene.roll.cite("backlash-stunt")
    elif step.stage == FightStage.BACKLASH:
        psi_costs.backlash(scene, target)
    elif step.stage == FightStage.HAZARD:
        assert step.action is not None
        assert step.action.hazard is not None
        hazards.face(scene, target, step.action.hazard, avoided=taken)
    elif step.stage == FightStage.GETTING_AWAY:
        movement.get_away(scene, target, source, destination_of(step))
    else:
        assert source is not None
        _resolve_between(scene, step, source, target, choice)


def destination_of(step: FightPending) -> places.Spot:
    return (step.to, 0) if step.place is None else places.checked(step.place, "place")


def _resolve_between(scene: Scene, step: FightPending, source: Fighter, target: Fighter, choice: Reaction) -> None:
    """Finish a step that has both a source and a target, such as a stunt, a hit or a break from hand to hand."""
    if choice == Reaction.CANCEL:
        scene.roll.cite("stunt-cancel")
        spender = target if step.stage == FightStage.AVOIDED else source
        scene.roll.tell(lambda reader: f"{reader.whose(spender)} stunt is cancelled.")
    if step.stage == FightStage.STUNT:
        assert step.action is not None
        _go_ahead(scene, source, step.action, cancelled=choice == Reaction.CANCEL)
    elif step.stage == FightStage.ATTACK:
        assert step.action is not None
        attacks.attack_again(scene, source, step.action)
    elif step.stage == FightStage.BREAKING_AWAY:
        _stop_runner(scene, source, target, choice)
    elif choice == Reaction.SHIELD:
        if not effects.shield(scene, target, step):
            step.clear_field("total")
            scene.pending.append(step)
    elif choice == Reaction.AVOID_HIT:
        step.stage = FightStage.AVOIDED
        scene.pending.append(step)
    elif step.stage == FightStage.HIT or choice == Reaction.CANCEL:
        attacks.land(scene, step, source, target)


def _go_ahead(scene: Scene, actor: Fighter, action: FightAction, *, cancelled: bool) -> None:
    if cancelled:
        action.stunt = Stunt.UNSPECIFIED
        if action.attack:
            action.attack.stunt_skill = ""
            action.attack.further_targets = []
    play = None
    if actor.up or actor.state.last_blow:
        with suppress(CallError):  # The Gamekeeper may have changed anything while play was waiting.
            play = (attacks.plan_attack if action.attack else effects.plan_power)(scene, actor, action)
    if play is None:
        scene.tell(actor, "can no longer go through with it")
    else:
        play()


def free_attack(runner: Fighter) -> FightAction:
    return FightAction(target=runner.id, attack=Attack(), distance=0)


def _stop_runner(scene: Scene, runner: Fighter, foe: Fighter, choice: Reaction) -> None:
    if choice == Reaction.FREE_ATTACK:
        scene.tell(foe, "gets a free attack")
        scene.push(FightStage.ATTACK, foe, runner, action=free_attack(runner))
    elif choice == Reaction.CHASE and (departure := _departure(scene, runner)):
        scene.tell(foe, "gives chase")
        departure.source = foe.id


def _fall(scene: Scene, victim: Fighter, saved: bool) -> None:
    if victim.character is None or not victim.dying:
        return
    if saved:
        stunts.cheat_death(victim.character)
        scene.tell(victim, "is unconscious, but in no danger")
        scene.note(FightEventKind.UNCONSCIOUS, None, victim)
        scene.field.refresh(victim)
    else:
        harm.succumb(scene, victim)


def words_for(choice: Reaction) -> str:
    return f"spend a Stunt Point to {PAID[choice]}" if choice in PAID else FREE[choice]


def describe(scene: Scene, offer: Offer, reader: Reader) -> str:
    """Say who may react, to what, and how. A reader who does not know the reactor's figures is told only to wait."""
    step = offer.step
    name = offer.reactor.name
    if not reader.knows(offer.reactor):
        return GAMEKEEPERS_MOVE
    target = scene.field.by_id[step.target]
    source = scene.field.by_id.get(step.source, target)
    hurt = f"a stun of {counted(step.stunned_rounds, 'round')}" if step.stunned_rounds else f"{step.damage} damage"
    bought = stunts.STUNTS[step.action.stunt][1] if step.action and step.action.stunt else ""
    situation = {
        FightStage.STUNT: f"{reader.does(source, 'has')} paid to {bought} against {reader.name(target)}",
        FightStage.HIT: f"{reader.does(source, 'has')} hit {name} for {hurt}",
        FightStage.AVOIDED: f"{reader.name(target)} has paid to avoid {reader.whose(source)} hit",
        FightStage.FALL: f"{name} is at 0 Health",
        FightStage.BACKLASH: f"{name} rolled a 1 for psi",
        FightStage.HAZARD: f"{name} faces a hazard",
        FightStage.BREAKING_AWAY: f"{reader.does(source, 'is')} breaking away from {name}",
    }[step.stage]
    choices = listing(map(words_for, [*offer.choices, Reaction.DECLINE]), "or")
    return f"{reader.read(lambda _: situation)}. {name} may {choices}."
