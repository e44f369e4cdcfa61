"""Shows a taming or a lesson as the animal's Love and a card for each need."""

from starkeeper.core.wording import listing
from starkeeper.gen.adventure.v1.animal_handling_pb import AnimalHandlingState
from starkeeper.gen.v1.board_pb import Space, Tone
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.animal_handling import CARE, NEEDS, TAME, AnimalHandling
from starkeeper.systems.adventure.challenge.terms import Step
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, danger, foe, goal, grid, mark
from starkeeper.systems.adventure.views.wording import Wording, skill_check

_HELP = (
    "Each round, see how the animal is, and then give it one kind of care. "
    "Care that meets a need clears it, and earns 1 Love. "
    "Its needs add up to its Unhappiness. While that is above its Love, it may attack you, and a wild one may run away."
)
_MOODS: dict[str, str] = {
    Step.BOLTING: "It escapes for good unless you keep it in sight.",
    Step.ATTACKING: "It attacks each round until it is calmed.",
    Step.HIDING: "It gets no care unless you find it.",
}


def picture(state: AnimalHandlingState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    animal = foe("animal", "The animal", f"Tame, level {state.level}" if setup.tame else "Wild")
    if state.seen is None and state.frightened:
        mark(animal, "frightened", "Frightened", "Calming it may earn Love.")
    elif state.seen is not None and state.seen.fear:
        mark(animal, "frightened", "Frightened", "Calming it will earn Love.")
    if state.pending in _MOODS:
        mark(animal, state.pending.lower(), state.pending, _MOODS[state.pending])
    counters = [goal("love", "Love", state.love, TAME, "When it is full, you win.")]
    if state.seen is not None:
        needs = sum(getattr(state.seen, need) for need in NEEDS.values())
        counters.append(danger("unhappiness", "Unhappiness", needs, None, "Keep it no higher than its Love."))
    lesson = "an ability" if setup.teach_ability else "an attribute point"
    to_win = (
        f"Earn {TAME} Love, to teach the animal {lesson}." if setup.tame else f"Earn {TAME} Love, to tame the animal."
    )
    return Picture(to_win, _HELP, grid((_need(state, need) for need in NEEDS.values()), 2, *counters), [animal])


def _need(state: AnimalHandlingState, need: str) -> Space:
    if state.seen is None:
        return card(need, need.title(), "The Gamekeeper keeps this out of sight.", Tone.UNKNOWN)
    level = getattr(state.seen, need)
    care = next(label for label, needs in CARE.values() if need in needs)
    if not level:
        return card(need, f"{need.title()} 0", "It needs nothing here.", Tone.SPENT)
    return card(need, f"{need.title()} {level}", f"{care}.", Tone.BAD)


def wording(game: AnimalHandling, offer: Offer) -> Wording:
    setup = game.setup
    seen = game.state.seen
    match offer.field:
        case "watch":
            return Wording("Start the round: the challenge die raises a need, or tests its temper.", tokens=True)
        case "spot" if game.state.pending == Step.BOLTING:
            return skill_check(game, "Alertness", setup.stealth, "On a failure it runs away, and you lose.")
        case "spot":
            return skill_check(game, "Alertness", setup.stealth, "On a failure it gets no care this round.")
        case "soothe":
            return skill_check(game, "Animal Handling", setup.disposition, "On a failure it attacks again.")
        case _:
            needs = CARE[offer.field][1]
            names = listing(need.title() for need in needs)
            if seen is None:
                return Wording(f"It clears {names}, and earns 1 Love if there was any.")
            if any(getattr(seen, need) for need in needs):
                return Wording(f"It clears {names}, and earns 1 Love.")
            return Wording("It does not need this now, so it earns no Love.", rank=1)


VIEW = ChallengeView(picture, wording, lambda state: state.pending)
