"""Shows a scan as a ring of face-down tokens."""

from collections.abc import Sequence

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views import offers
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import section
from starkeeper.gen.adventure.v1.scanner_pb import ScannerState, ScanToken
from starkeeper.gen.v1.board_pb import Board, BoardShape, Space, Tone
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.gen.v1.view_pb import Scene
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.scanner import Scanner
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.terms import Step
from starkeeper.systems.adventure.challenge.turns import ChallengeRules
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, goal, stock
from starkeeper.systems.adventure.views.wording import Wording

_HELP = (
    "Memorise the tokens, for you cannot look again once you have begun. "
    "Each check of the sensors then names a reading, and you must flip its token from memory. "
    "The right token clears a Ghost, and a wrong one is a miss."
)
_LOOK = "look"


def picture(state: ScannerState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    ghosts = max(setup.ghosts, state.ghosts_left)
    counters = [goal("ghosts", "Ghosts cleared", ghosts - state.ghosts_left, ghosts, "When it is full, you win.")]
    if state.has_field("misses_left"):
        counters.append(stock("misses", "Misses to spare", state.misses_left, "With none, the next miss loses."))
    sensors = section(
        "The sensors",
        ("Locked on to", listing(state.locks) if state.locks else None),
        ("Decoys", f"Static is on {counted(setup.extra_tokens, 'token')}." if setup.extra_tokens else None),
        ("The ring", "It turns once, as the tokens go face down. The log says how far." if setup.rotate else None),
    )
    spaces = _cards(state.tokens)
    if state.seeking:
        spaces.append(Space(id="sought", label=f"Find {state.seeking}", tone=Tone.GOAL, place=Place(x=1, y=1)))
    board = Board(shape=BoardShape.GRID, step=1, spaces=spaces, tracks=counters, facts=[sensors])
    return Picture(f"Clear {counted(ghosts, 'Sensor Ghost')} before you miss once too often.", _HELP, board)


def _ring(count: int) -> list[Place]:
    """Return the edge of the smallest grid that has room for the tokens, clockwise from its top left."""
    right = 2 if count <= 8 else 3
    bottom = 2 if count <= 10 else 3
    return [
        *(Place(x=x, y=0) for x in range(right)),
        *(Place(x=right, y=y) for y in range(bottom)),
        *(Place(x=x, y=bottom) for x in range(right, 0, -1)),
        *(Place(x=0, y=y) for y in range(bottom, 0, -1)),
    ]


def _cards(tokens: Sequence[ScanToken]) -> list[Space]:
    cards = []
    for token, place in zip(tokens, _ring(len(tokens)), strict=False):
        name = piece_name(token.id)
        if token.shown:
            space = card(token.id, token.shown, name, Tone.GOOD)
        else:
            space = card(token.id, name, "Face down", Tone.UNKNOWN)
        space.place = place
        cards.append(space)
    return cards


def turn_up(rules: ChallengeRules, scene: Scene) -> None:
    """Show the tokens face up, to a viewer who is offered a look at them."""
    if scene.board is not None and any(command.id.startswith(f"{_LOOK}:") for command in scene.commands):
        scene.board.spaces = _cards(rules.game.glimpse())


def look(operator: Member) -> offers.Offer:
    """Offer a look at the tokens.

    It is an advance that plays nothing, so no log keeps the faces that its trace lists.
    """
    return offers.Offer(
        _LOOK,
        "List the tokens",
        lambda _: AutoPlay.UNSPECIFIED,
        help="You are told what each one shows. Look as often as you like, until they are turned face down.",
        group="Sensor Operator",
        actor=operator,
    )


def wording(game: Scanner, offer: Offer) -> Wording:
    def aim(id: str) -> Option:
        return Option(id, piece_name(id), help=next(token.shown for token in game.state.tokens if token.id == id))

    match offer.field:
        case "ready":
            return Wording("Begin the scan. You cannot look at them again.", confirm="Have you memorised the tokens?")
        case "resume":
            return Wording("The Sensor Operator has had time to forget. Let the scan begin.")
        case "check":
            return Wording("Roll the challenge die for a reading. Flip its token to clear a Ghost.")
        case "target_lock":
            help = "Name a reading, and then flip its token to gain a Target Lock. It clears no Ghost, and can miss."
            option = Option(str(offer.value), str(offer.value))
            return Wording(help, label="Try for a Target Lock", question="On", option=option)
        case "flip":
            prize = "gains a Target Lock" if game.state.pending == Step.LOCK else "clears a Ghost"
            return Wording(f"The right one {prize}, and any other is a miss. It then goes face down again.", aim=aim)
        case _:
            label = "Keep a token face up"
            return Wording("It costs one of your misses to spare.", label=label, aim=aim)


VIEW = ChallengeView(picture, wording, lambda state: (state.pending, state.seeking))
