"""The commands that answer a reaction, now or for the rest of the fight."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Answers, Offer, Option, choice
from starkeeper.gen.onedice.v1.combatant_pb import StandingChoice, StandingChoices
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightReaction, FightStage, Reaction
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import attacks, effects, hazards, movement, reactions
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.harm import ROUNDS_TO_LIVE
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts

_ANSWERS = {
    Reaction.AVOID_HIT: ("Dodge the hit", "The attack misses, unless a foe pays to cancel your dodge."),
    Reaction.AVOID_DEATH: ("Cheat death", "You are unconscious, but in no danger."),
    Reaction.CANCEL: ("Cancel the stunt", "What they paid is wasted."),
    Reaction.SHIELD: ("Raise a psionic shield", "Beat the attack's roll, and it does nothing. A 1 risks a backlash."),
    Reaction.PREVENT_BACKLASH: ("Prevent the backlash", "The power still fails, but it does you no harm."),
    Reaction.AVOID_HAZARD: ("Avoid the hazard", "You need no roll, and take no damage."),
    Reaction.FREE_ATTACK: ("Attack as they go", "The attack is free, and you keep your turn."),
    Reaction.CHASE: ("Give chase", "You both roll Quick. If you win, you are beside them again."),
}
_DECLINES = {
    FightStage.STUNT: ("Let the stunt go ahead", "You keep your Stunt Points."),
    FightStage.HIT: ("Take the hit", "It costs nothing more."),
    FightStage.AVOIDED: ("Let them dodge", "The attack misses, and you keep your Stunt Points."),
    FightStage.FALL: ("Fall dying", f"An Adventurer lasts {ROUNDS_TO_LIVE} rounds without help. Anyone else dies now."),
    FightStage.BACKLASH: ("Risk the backlash", "On 3 or more, one die stuns or hurts you, and may stop your powers."),
    FightStage.HAZARD: ("Roll to avoid the hazard", "If you fail, you take its damage."),
    FightStage.BREAKING_AWAY: ("Let them go", "They move off unharmed."),
}
_STANDING = (
    Option("decide", "Decide for me", StandingChoice.BY_POLICY, "Points go only on what would fell you or a foe."),
    Option("never", "Never do it", StandingChoice.NEVER),
    Option("always", "Always do it", StandingChoice.ALWAYS),
)
_ASK = Option("ask", "Ask me each time", StandingChoice.UNSPECIFIED)
_USUAL = Option("ask", "Go back to the usual", StandingChoice.UNSPECIFIED)
_WHY_IN_ADVANCE = (
    "Play stops to ask you about each reaction. Give one answer for the rest of the fight, and it need not."
)
_WHY_IF_CONCEALED = (
    "A pause would give away their Stunt Points or Shielding, so these are usually decided for you. "
    "While hidden, they let runners go."
)


def offers(scene: Scene, offer: reactions.Offer) -> Iterator[Offer]:
    """Yield the answers to a reaction. The policy's answer is first, so one tap spends a point only when it matters."""
    best = reactions.policy_answer(scene, offer)
    answers = sorted([*offer.choices, Reaction.DECLINE], key=lambda one: (one != best, one in reactions.PAID))
    for answer in answers:
        yield _answer(scene, offer, answer)
    yield from standing(scene, offer.reactor, offer.choices)


def _label(answer: Reaction) -> str:
    return _ANSWERS[answer][0] + (f" ({stunts.points(1)})" if answer in reactions.PAID else "")


def _answer(scene: Scene, offer: reactions.Offer, answer: Reaction) -> Offer:
    step = offer.step
    label, effect = _DECLINES[step.stage] if answer == Reaction.DECLINE else (_label(answer), _ANSWERS[answer][1])
    source = scene.field.by_id.get(step.source)

    def words(reader: Reader) -> str:
        if answer == Reaction.FREE_ATTACK and len(name := reader.name(source)) <= 50:
            return f"Attack {name} as they go"
        return label

    return Offer(
        answer.name.lower().replace("_", "-"),
        words,
        lambda _: FightAction(react=FightReaction(choice=answer)),
        help=f"{_situation(offer)} {effect}",
        group="React",
        actor=offer.reactor,
        chance=lambda _: _chance(scene, offer, answer),
        chance_about=[source] if source else [],
    )


def _situation(offer: reactions.Offer) -> str:
    """Say what the reactor faces, with no names. The turn's summary gives the names that each reader may know."""
    step = offer.step
    if step.stage == FightStage.HIT and step.stunned_rounds:
        return f"You are hit, and would be stunned for {counted(step.stunned_rounds, 'round')}."
    if step.stage == FightStage.HIT:
        return f"You are hit for {step.damage} damage, and have {offer.reactor.health} Health."
    if step.stage == FightStage.STUNT and step.action:
        return f"A foe has paid to {stunts.STUNTS[step.action.stunt][1]}."
    if step.stage == FightStage.HAZARD and step.action and step.action.hazard:
        return f"You face a {step.action.hazard.level.name.lower()} hazard."
    return {
        FightStage.AVOIDED: "A foe has paid to dodge a hit.",
        FightStage.FALL: "You are at 0 Health.",
        FightStage.BACKLASH: "You rolled a 1 for a power.",
        FightStage.BREAKING_AWAY: "A foe is moving away from you.",
    }[step.stage]


def _chance(scene: Scene, offer: reactions.Offer, answer: Reaction) -> float | None:
    step = offer.step
    reactor = offer.reactor
    if answer == Reaction.SHIELD:
        return effects.chance_to_shield(scene, reactor, step)
    if answer == Reaction.CHASE:
        return movement.chance_to_catch(scene, scene.field.by_id[step.source], reactor)
    if answer == Reaction.FREE_ATTACK:
        with suppress(CallError):  # They may have nothing that can be used on the runner.
            return attacks.chance_to_hit(scene, reactor, reactions.free_attack(scene.field.by_id[step.source]))
    if answer == Reaction.DECLINE and step.action and step.action.hazard:
        return hazards.chance_to_avoid(scene, reactor, step.action.hazard)
    return None


def standing(scene: Scene, actor: Fighter, first: list[Reaction]) -> Iterator[Offer]:
    """Offer to set a standing answer for any reaction that the actor could have. Those in `first` are listed first."""
    possible = [*first, *(reactions.PAID if actor.stunt_points else ()), Reaction.FREE_ATTACK, Reaction.CHASE]
    if effects.can_shield(scene, actor):
        possible.append(Reaction.SHIELD)
    options = [Option(one.name.lower().replace("_", "-"), _label(one), one) for one in dict.fromkeys(possible)]
    options.insert(1 if first else 0, Option("all", "All of them", None))
    yield Offer(
        "standing",
        "Answer reactions in advance",
        partial(_standing_action, actor),
        help=_WHY_IF_CONCEALED if actor.rolls_in_secret else _WHY_IN_ADVANCE,
        group="Other",
        actor=actor,
        questions=[
            choice("reaction", "Reaction", options, checked=False),
            choice("answer", "Answer", [*_STANDING, _USUAL if actor.rolls_in_secret else _ASK], checked=False),
        ],
    )


def _standing_action(actor: Fighter, answers: Answers) -> FightAction:
    choices = copy_of(actor.state.standing or StandingChoices())
    for reaction in [answers["reaction"]] if answers["reaction"] else _ANSWERS:
        setattr(choices, reaction.name.lower(), answers["answer"])
    return FightAction(standing=choices)
