"""Shows a debate or a deal as the two sides of the Scales."""

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import section
from starkeeper.gen.adventure.v1.negotiation_pb import Judgement, NegotiationState
from starkeeper.systems.adventure.catalog import GUIDES
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.negotiation import Negotiation, worth
from starkeeper.systems.adventure.challenge.terms import PROGRESS
from starkeeper.systems.adventure.rules.odds import pool_odds
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, danger, foe, goal, tracks
from starkeeper.systems.adventure.views.wording import Attempt, Wording, dice, skill_option

_HELP = (
    "Take the floor to roll for a subject, choose a skill, and make your case aloud. "
    "The Gamekeeper judges it, and a very good argument scores more. "
)
_DEBATE = "Then the Rival speaks, and may raise a subject that you must answer."
_DEAL = "When the other side raises a subject, you may give way on it for sure points."
_SUBJECTS = {result.key: result.effect for result in GUIDES.find("negotiation").die}


def picture(state: NegotiationState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    counters = [goal("progress", "Your Progress", state.progress, setup.threshold, "When it is full, you win.")]
    rounds = counted(setup.round_limit, "round")
    if setup.deal:
        to_win = f"Reach {setup.threshold} Progress within {rounds}."
    else:
        to_win = f"Reach {setup.threshold} Progress before the Rival does, or be ahead after {rounds}."
        counters.append(
            danger("rival", "The Rival's Progress", state.rival_progress, setup.threshold, "When it is full, you lose.")
        )
    counters.append(danger("round", "Round", party.round, setup.round_limit, "The last one settles it."))
    floor = section(
        "On the table",
        (state.pending, _SUBJECTS.get(state.pending)),
        ("Raised by", "The Rival" if state.rivals_turn else None),
        ("Refuting by" if state.refuting else "Arguing by", state.argument),
        ("Conceded so far", listing(state.concessions) if state.concessions else None),
    )
    other = foe("other-side", "The other side" if setup.deal else "The Rival", f"Argues with {dice(setup.rival_pool)}")
    return Picture(to_win, _HELP + (_DEAL if setup.deal else _DEBATE), tracks(*counters, facts=[floor]), [other])


def wording(game: Negotiation, offer: Offer) -> Wording:
    match offer.field:
        case "speak":
            return Wording("Roll the challenge die for what you must speak to.")
        case "argue" | "refute":
            return _argument(game, str(offer.value), refuting=offer.field == "refute")
        case "duck":
            return Wording("Say nothing on this subject, and lose 1 Progress.")
        case "concede":
            return Wording(f"Gain {game.setup.subtopic_points} Progress with no roll, but be held to what they ask.")
        case _:
            return _judgement(game, offer)


def _argument(game: Negotiation, skill: str, *, refuting: bool) -> Wording:
    setup = game.setup
    pool = game.pool(skill)
    label = "Refute the Rival" if refuting else "Make an argument"
    effect = "takes its worth from the Rival's Progress" if refuting else "adds its worth to your Progress"
    help = f"Say it aloud, for the Gamekeeper to judge. A sound one {effect}."
    if game.state.pending in PROGRESS:
        option = Option(skill, f"{skill}: worth {worth(pool, game.state.pending)}")
        return Wording(help, label=label, question="By", option=option)

    def chance(_: Attempt) -> float:
        """Return the chance with no token. The roll comes with the Gamekeeper's judgement, which decides on tokens."""
        return pool_odds(pool).chance_against(pool_odds(setup.rival_pool), lambda ours, theirs: ours > theirs)

    loss = "you lose 1" if setup.deal else "the Rival gains as much"
    help += f" It is worth {setup.subtopic_points} if you outroll their {dice(setup.rival_pool)}. If they win, {loss}."
    return Wording(help, label=label, question="By", option=skill_option(game, skill), chance=chance, tokens=False)


def _judgement(game: Negotiation, offer: Offer) -> Wording:
    setup = game.setup
    is_rolled = game.state.pending not in PROGRESS
    effects = {
        Judgement.SOUND: "It counts as usual.",
        Judgement.VERY_GOOD: f"It gains {dice(setup.bonus_dice)}." if is_rolled else "It scores double.",
        Judgement.OFF_TOPIC: "The players lose 1 Progress.",
        Judgement.FORBIDDEN: f"The players lose {setup.forbidden_cost} Progress.",
    }
    judgement = Judgement(int(offer.value))
    forbidden = f" Forbidden topics: {listing(setup.forbidden_topics)}." if setup.forbidden_topics else ""
    return Wording(
        f"Hear the argument, which is by {game.state.argument}, and say what you make of it.{forbidden}",
        label="Judge the argument",
        question="Your judgement",
        option=Option(judgement.name.lower().replace("_", "-"), offer.label, help=effects[judgement]),
        tokens=is_rolled,
    )


VIEW = ChallengeView(picture, wording, lambda state: (state.pending, state.rivals_turn, state.argument))
