"""The parts that the challenges' boards are built from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section, Space, Tone, Track
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.view_pb import Condition, Piece
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.views.wording import Wording

PLAYERS = "players"
OPPOSITION = "opposition"
PLAIN = Tone.UNSPECIFIED
LONGEST_COURSE = 30
"""A longer course shows only the spaces that someone is on."""


class Party(NamedTuple):
    """The players' pieces that the viewer sees. Each challenge's board gives them their places and conditions."""

    lead: Piece | None
    members: Mapping[str, Piece]
    """The lead and the allies, by id."""
    vehicle: Piece | None
    round: int
    options: Options


@dataclass
class Picture:
    goal: str
    help: str
    board: Board
    foes: list[Piece] = field(default_factory=list)
    die: Mapping[str, str] = field(default_factory=dict)
    """Descriptions of some results of the challenge die.

    They replace the guide's, whose figures a set-up can change.
    """


class ChallengeView(NamedTuple):
    picture: Callable[[Any, Party], Picture]
    """Draws the board from the viewer's copy of the state. It reads no secret field, even for a Gamekeeper."""
    wording: Callable[[Any, Offer], Wording]
    """Describes an offer. It gets the whole game, so it must show no figure from any sheet except the actor's."""
    moment: Callable[[Any], object]
    """Returns the parts of the state that change when the turn passes within a round."""


def goal(key: str, label: str, value: int, most: int | None, detail: str) -> Track:
    return _track(Tone.GOAL, key, label, value, most, detail)


def danger(key: str, label: str, value: int, most: int | None, detail: str) -> Track:
    return _track(Tone.BAD, key, label, value, most, detail)


def stock(key: str, label: str, value: int, detail: str, most: int | None = None) -> Track:
    return _track(Tone.GOOD, key, label, value, most, detail)


def lifeline(piece: Piece | None, key: str, label: str) -> list[Track]:
    """Return a track for a bar that loses the challenge when it is empty, if the viewer knows that bar."""
    bars = [bar for bar in piece.bars if bar.key == key] if piece else []
    return [stock(key, label, bar.value, "With none, you lose.", bar.max) for bar in bars]


def _track(tone: Tone, key: str, label: str, value: int, most: int | None, detail: str) -> Track:
    value = value if most is None else min(value, most)
    return Track(key=key, label=label, value=value, max=most, tone=tone, detail=detail)


def tracks(*counters: Track, facts: Iterable[Section] = ()) -> Board:
    return Board(shape=BoardShape.TRACKS, tracks=list(counters), facts=list(facts))


def card(id: str, label: str, detail: str = "", tone: Tone = PLAIN) -> Space:
    return Space(id=id, label=label, detail=detail, tone=tone)


def grid(cards: Iterable[Space], columns: int, *counters: Track, facts: Iterable[Section] = ()) -> Board:
    spaces = list(cards)
    for place, space in enumerate(spaces):
        space.place = Place(x=place % columns, y=place // columns)
    return Board(shape=BoardShape.GRID, step=1, spaces=spaces, tracks=list(counters), facts=list(facts))


def course(finish: Space, length: int, runners: Iterable[tuple[Piece | None, int]]) -> Board:
    """Lay out a path that winds from space 0 to the finish, and put each piece on its space."""
    placed = [(piece, min(position, length)) for piece, position in runners]
    taken = {0, *(position for _, position in placed)}
    shown = range(length) if length <= LONGEST_COURSE else sorted(taken - {length})
    path = {number: card(f"space-{number}", str(number)) for number in shown} | {length: finish}
    columns = 5 if len(path) <= 20 else 7
    for step, space in enumerate(path.values()):
        row, along = divmod(step, columns)
        space.place = Place(x=columns - 1 - along if row % 2 else along, y=row)
    for space, onward in pairwise(path.values()):
        space.neighbours.append(onward.id)
        onward.neighbours.append(space.id)
    for piece, position in placed:
        if piece is not None:
            piece.place = path[position].place
    return Board(shape=BoardShape.GRID, step=1, spaces=list(path.values()))


def foe(id: str, name: str, subtitle: str = "") -> Piece:
    return Piece(id=id, name=name, subtitle=subtitle, side=OPPOSITION)


def mark(piece: Piece | None, key: str, label: str, help: str) -> None:
    """Give a piece a condition, if the viewer sees it."""
    if piece is not None:
        piece.conditions.append(Condition(key=key, label=label, help=help))
