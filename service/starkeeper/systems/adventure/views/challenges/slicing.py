"""Shows a break-in to a computer as its counters and the letters of any password."""

from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import bar, section
from starkeeper.gen.adventure.v1.slicing_pb import SlicingState
from starkeeper.gen.v1.board_pb import Space, Tone
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.slicing import GUESSES, HIDDEN, Slicing
from starkeeper.systems.adventure.challenge.terms import Result
from starkeeper.systems.adventure.views.boards import (
    ChallengeView,
    Party,
    Picture,
    card,
    danger,
    foe,
    goal,
    grid,
    mark,
    stock,
    tracks,
)
from starkeeper.systems.adventure.views.wording import Wording, dice, passes, stress_cost

_HELP = (
    "Each round, probe the system with the challenge die, and then take one action. "
    "A Firewall blocks you until you guess its eight-letter word or force it, and an ECM program until you beat it. "
    "Links keep you connected, and Traces lead security to you."
)


def picture(state: SlicingState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    data = "Each shows a letter of every later password."
    if setup.data_target:
        data += " When it is full, you win."
    counters = [
        goal(
            "compute", "Compute", state.compute, setup.compute_target, "When it is full, with the way clear, you win."
        ),
        stock("links", "Links", state.links, "With none, you are locked out and lose."),
        danger(
            "traces",
            "Traces",
            state.traces,
            state.alarm_threshold,
            "When it is full, security finds you, but you can slice on.",
        ),
        goal("data", "Data", state.data, setup.data_target or None, data),
    ]
    if state.alarm:
        mark(party.lead, "located", "Located", "The alarm has sounded, and security knows where they are.")
    foes = []
    board = tracks(*counters)
    if state.firewall is not None:
        foes.append(foe("firewall", "Firewall", f"Password: {_spelled(state.firewall.known)}"))
        letters = (_letter(place, letter) for place, letter in enumerate(state.firewall.known, 1))
        wall = section("In the way", ("Firewall", "Work on its password to see letters, and then guess the word."))
        board = grid(letters, len(state.firewall.known), *counters, facts=[wall])
    if state.ecm_hit_points:
        foes.append(foe("ecm", "ECM", f"Attacks your Stun Points each round with {dice(setup.ecm_attack)}"))
        most = max(setup.ecm_hit_points, state.ecm_hit_points)
        foes[-1].bars.append(bar("hit_points", "Hit Points", state.ecm_hit_points, most))
    other_way = f", or take {setup.data_target} Data" if setup.data_target else ""
    to_win = (
        f"Reach {setup.compute_target} Compute with nothing in your way{other_way}. Keep a Link, and stay conscious."
    )
    return Picture(
        to_win, _HELP, board, foes, {Result.ECM: "A defence program blocks the way, and may strike at once."}
    )


def _spelled(known: str) -> str:
    return " ".join(known.replace(HIDDEN, "?"))


def _letter(place: int, letter: str) -> Space:
    if letter == HIDDEN:
        return card(f"letter-{place}", "?", tone=Tone.UNKNOWN)
    return card(f"letter-{place}", letter, tone=Tone.GOOD)


def wording(game: Slicing, offer: Offer) -> Wording:
    state = game.state
    computers = game.pool("Computers")
    is_attacked = state.ecm_hit_points > 0
    match offer.field:
        case "probe":
            return Wording("Start the round: roll the challenge die, to gain Compute or meet a defence.", tokens=True)
        case "overclock":
            return Wording(
                "Gain 1 Compute. Stress past your limit costs Hit Points.",
                label=f"Overclock, for {stress_cost(game, 1)}",
            )
        case "attack":
            help = f"Roll Computers: {dice(computers)}. Each Hit does 1 damage, and the chance is of destroying it."
            return Wording(help, chance=passes(computers, state.ecm_hit_points, green=game.setup.ecm_defence))
        case "guess":
            help = f"Roll Computers: {dice(computers)}. Each Hit shows a letter. You may then try {GUESSES} words."
            return Wording(help, label="Work on the password", chance=passes(computers, 1))
        case "password":
            return _password(game)
        case "brute_force":
            return Wording("The Firewall opens, with no roll and no guessing.")
        case "reroute_trace":
            return Wording(f"Lose 1 Trace, for 1 Compute and {stress_cost(game, 1)}.", tokens=is_attacked)
        case "reroute_link":
            return Wording(f"Gain 1 Link, for 1 Compute and {stress_cost(game, 1)}.", tokens=is_attacked)
        case "disconnect":
            confirm = "This takes your last Link, and loses the challenge. Disconnect?" if state.links <= 2 else ""
            return Wording("Lose every Trace, and shake off any ECM.", confirm=confirm)
        case _:
            strike = " The ECM strikes." if is_attacked else ""
            return Wording(f"End the round, at no cost in Links.{strike}", tokens=is_attacked)


def _password(game: Slicing) -> Wording:
    wall = game.state.firewall
    assert wall is not None
    tries = counted(wall.guesses_left, "try", "tries")
    wrong = counted(GUESSES - wall.wrong_guesses, "more wrong word")
    return Wording(
        f"You have {tries} left this round, and lose a Link after {wrong}.",
        question=f"Which word fits {_spelled(wall.known)}",
        option=None if HIDDEN in wall.known else Option(wall.known, wall.known),
        rank=-1,
    )


VIEW = ChallengeView(picture, wording, lambda state: (state.rolled, state.firewall and state.firewall.guesses_left))
