"""Shows a watch as the time that has passed and the Clues found."""

from dataclasses import replace

from starkeeper.core.wording import counted
from starkeeper.engine.views.pieces import section
from starkeeper.gen.adventure.v1.guard_pb import GuardState
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.guard import CLUES_FOUND, STRESS, Guard, end_of_watch
from starkeeper.systems.adventure.challenge.terms import Stance
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, goal, mark, tracks
from starkeeper.systems.adventure.views.wording import Wording, skill_check, stress_cost

_HELP = (
    "Each round, choose how hard to keep watch, and the challenge die is rolled. "
    "Harder watching costs Stress, but finds more Clues when you Notice something. "
    "An Encounter loses the challenge, though your Initiative Tokens help in the fight that follows."
)
_IF_ATTACKED: dict[str, str] = {
    Stance.OBSERVE: "+1 Initiative",
    Stance.PATROL: "a free move",
    Stance.SEARCH: "an extra free action",
}


def picture(state: GuardState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    for id, tokens in state.initiative_tokens.items():
        if tokens:
            help = "Each is an extra die for initiative, if an Encounter comes."
            mark(party.members.get(id), "initiative", counted(tokens, "Initiative Token"), help)
    if state.pending:
        mark(party.lead, state.pending.lower(), state.pending, "It must be dealt with before the watch goes on.")
    clues = section("Clues found", *((f"Clue {place}", clue) for place, clue in enumerate(state.clues, 1)))
    start = section(
        "As the Encounter begins",
        ("Initiative bonus", state.initiative_bonus or None),
        ("Free moves", state.free_moves or None),
        ("Free actions", state.free_actions or None),
    )
    watch_over = end_of_watch(setup)
    board = tracks(
        goal("time", "Time", state.time, watch_over, "When it is full, the watch ends quietly and you win."),
        goal("clues", "Clues", len(state.clues), setup.clue_threshold, "When it is full, you see it coming and win."),
        facts=[start, clues],
    )
    enough = counted(setup.clue_threshold, "Clue")
    to_win = f"Last until Time reaches {watch_over}, or find {enough}, before an Encounter comes."
    return Picture(to_win, _HELP, board)


def wording(game: Guard, offer: Offer) -> Wording:
    match offer.field:
        case "rest":
            return Wording("Lose 1 Stress, and roll the challenge die. A Notice finds no Clue.")
        case "observe" | "patrol" | "search":
            stance = offer.field.title()
            clues = counted(CLUES_FOUND[stance], "Clue")
            return Wording(
                f"Roll the challenge die. A Notice finds {clues}, and an Encounter gives you {_IF_ATTACKED[stance]}.",
                label=f"{stance}, for {stress_cost(game, STRESS[stance])}" if STRESS[stance] else stance,
            )
        case "give_token":
            return Wording("An ally gains the extra die for initiative in your place. It takes no time.")
        case "give_in":
            return Wording("Lose all your Stress, and 1 Initiative Token if you have one.")
        case "resist":
            check = skill_check(game, "Resistance", game.setup.sleep_difficulty, "A failure costs 2 Initiative Tokens.")
            return replace(check, label=f"Fight off sleep, for {stress_cost(game, 1)}")
        case "investigate" if not game.tokens:
            return Wording("You hold no Initiative Token to lose, so this cannot fail.")
        case "investigate":
            cost = f"A failure costs {stress_cost(game, 2)} and every Initiative Token."
            return skill_check(game, "Alertness", game.tokens, cost)
        case "concentrate":
            label = f"Concentrate, for {stress_cost(game, 1)}"
            return Wording("Keep your Initiative Tokens, with no roll.", label=label, is_pointless=not game.tokens)
        case _:
            help = "For an Encounter that another challenge has rolled. The Guard loses."
            return Wording(help, confirm="End the watch with an Encounter?")


VIEW = ChallengeView(picture, wording, lambda state: state.pending)
