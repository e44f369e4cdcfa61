"""Shows a conversation as a card for each of the alien's expressions."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.ids import slug
from starkeeper.gen.adventure.v1.comms_pb import CommsState
from starkeeper.gen.v1.board_pb import Space, Tone
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.comms import BLANK_FACE, FACES, OFFENDED, Comms
from starkeeper.systems.adventure.rules.odds import chance_of
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, danger, grid, stock
from starkeeper.systems.adventure.views.wording import HIDDEN_D4, Wording, dice, hits, passes, skill_check

_HELP = (
    "Speak to earn points, each of which makes the final roll 1 easier. "
    "When the alien pulls a face instead, it may be Angry or Sad, and you are not told. "
    "That is an offence. "
    "Each offence makes the final roll 1 harder, unless you mend it before you go on."
)


def picture(state: CommsState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    board = grid(
        (_face(state, face) for face in (*FACES, BLANK_FACE)),
        3,
        stock("points", "Points", state.points, "Each takes 1 Hit off what the final roll needs."),
        danger("needed", "Hits needed, at least", _least_hits(state), None, "Each offence adds 1, unseen."),
        danger("exchanges", "Exchanges", state.exchanges, setup.exchanges, "After the last, make the final roll."),
    )
    to_win = (
        f"Pass a final Languages roll, which needs {hits(setup.difficulty)} before points and offences. "
        f"The alien breaks off at {counted(setup.patience, 'offence')}."
    )
    return Picture(to_win, _HELP, board)


def _least_hits(state: CommsState) -> int:
    """Return the Hits that the final roll needs if there is no offence. The number of offences is secret."""
    assert state.setup is not None
    return max(state.setup.difficulty - state.points, 0)


def _face(state: CommsState, face: str) -> Space:
    label = f"Now: {face}" if face == state.expression else face
    reading = next((one for one in state.readings if one.expression == face), None)
    if reading is None or (face == BLANK_FACE and not (state.read and face == state.expression)):
        unread = "It hides a new mood each time." if face == BLANK_FACE else "You have not read it."
        return card(slug(face), label, unread, Tone.UNKNOWN)
    mood = enum_words(reading.mood)
    detail = f"It means {mood}." if reading.certain else f"It seems {mood}. You may be wrong."
    return card(slug(face), label, detail, Tone.BAD if reading.mood in OFFENDED else Tone.GOOD)


def wording(game: Comms, offer: Offer) -> Wording:
    state = game.state
    setup = game.setup
    unmended = " If this face is an offence, it stands." if state.expression else ""
    match offer.field:
        case "speak":
            return Wording(f"Roll the challenge die, to earn points or draw an expression.{unmended}")
        case "respond":
            result = "A success shows the true mood and mends any offence. A failure is an offence in itself."
            return skill_check(game, "Etiquette", setup.etiquette_difficulty, result)
        case "interpret":
            help = "It costs nothing. You are told a mood, and the chance is that it is the true one."
            known = game.reading()
            is_certain = known is not None and known.certain
            return Wording(help, chance=passes(game.pool("Languages"), *HIDDEN_D4), is_pointless=is_certain)
        case "insight":
            help = "It costs nothing. You are told a mood, and the chance is that it is the true one."
            return Wording(help, chance=passes(game.pool("Insight"), setup.etiquette_difficulty), tokens=False)
        case "smooth_over":
            return Wording("It mends the offence with no roll. If there was none, the point is wasted.")
        case "conclude":
            red = game.pool("Languages")
            least = _least_hits(state)
            best = chance_of(red, least)
            help = (
                f"Roll Languages: {dice(red)}. With no offence it needs {hits(least)}, and the chance is {best:.0%}. "
                f"Each offence makes it 1 harder.{unmended}"
            )
            return Wording(help, tokens=True, confirm="This wins or loses the challenge. Roll now?")
        case _:
            return Wording("Note what the alien tries next. Players do not read it.", question=offer.prompt, rank=1)


VIEW = ChallengeView(picture, wording, lambda state: (state.exchanges, state.expression, state.read))
