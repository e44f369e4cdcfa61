"""Turning sheets and scenes into lines of Markdown."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from starkeeper.bot.text import aside, bold, joined, plain
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section, Space, Tone, Track
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.view_pb import Piece, Scene, View

_GAUGE_BLOCKS = 8
_WIDEST_SKETCH = 56
"""The most letters that an embed shows on one line."""
_DIRECTIONS = ("right", "down and right", "down", "down and left", "left", "up and left", "up", "up and right")
_TONES = {Tone.GOOD: "🟢", Tone.BAD: "🔴", Tone.GOAL: "⭐", Tone.UNKNOWN: "❔", Tone.SPENT: "✖️"}


def name_of(view: View) -> str:
    name = view.scene.title if view.scene else (view.piece or Piece()).name
    return name.strip() or "Unnamed"


def is_in_play(view: View) -> bool:
    """Whether it is a scene that has not ended. A scene with a notice has been deleted or set aside."""
    if view.scene is None or view.scene.turn is None:
        return False
    return not (view.scene.turn.over or view.notice)


def point(x: float, y: float) -> str:
    return f"{round(x, 1):.10g}, {round(y, 1):.10g}"


def _gauge(value: int, most: int) -> str:
    """Draw a bar out of blocks. Any value above 0 fills at least one block."""
    filled = 0
    if value > 0 and most > 0:
        filled = min(max(_GAUGE_BLOCKS * value // most, 1), _GAUGE_BLOCKS)
    return "▰" * filled + "▱" * (_GAUGE_BLOCKS - filled)


def _heading(title: str) -> list[str]:
    return ["", f"__{bold(title)}__"] if title.strip() else [""]


def _bars(piece: Piece) -> str:
    figures = joined(*(f"{plain(bar.label)} {bar.value}/{bar.max}" for bar in piece.bars))
    return f"{_gauge(piece.bars[0].value, piece.bars[0].max)} {figures}" if piece.bars else ""


def section_lines(sections: Iterable[Section]) -> Iterator[str]:
    for section in sections:
        yield from _heading(section.title)
        for fact in section.facts:
            first, *rest = fact.text.splitlines() or [""]
            yield joined(bold(fact.label), plain(first), by=": ")
            yield from map(plain, rest)


def sheet_lines(piece: Piece) -> Iterator[str]:
    yield from filter(None, [plain(piece.subtitle), _bars(piece)])
    for condition in piece.conditions:
        yield joined(bold(condition.label), plain(condition.help), by=": ")
    yield from section_lines(piece.facts)


def _is_on(piece: Piece, space: Space, board: Board) -> bool:
    if piece.place is None or space.place is None:
        return False
    return piece.place.x == space.place.x and (board.shape == BoardShape.BANDS or piece.place.y == space.place.y)


def piece_lines(piece: Piece, scene: Scene) -> Iterator[str]:
    """Yield a line with a piece's name and place, and another with its bars and conditions if it has any."""
    names = {other.id: other.name for other in scene.pieces}
    is_awaited = scene.turn is not None and piece.id in scene.turn.actors
    name = f"~~{plain(piece.name)}~~" if piece.down else bold(piece.name)
    says_down = any(condition.key == "down" for condition in piece.conditions)
    notes = [piece.side, "down" if piece.down and not says_down else "", "hidden from players" if piece.hidden else ""]
    if scene.board and scene.board.shape == BoardShape.PLANE and piece.place:
        notes.append(f"at {point(piece.place.x, piece.place.y)}")
    if piece.has_field("facing"):
        notes.append(f"facing {_DIRECTIONS[round(piece.facing / 45) % len(_DIRECTIONS)]}")
    notes += [f"{link.label} {names[link.piece]}" for link in piece.links if link.piece in names]
    yield joined(f"▸ {name}" if is_awaited else name, *map(plain, notes))
    if state := joined(_bars(piece), *(plain(condition.label) for condition in piece.conditions)):
        yield aside(state)


def _track_lines(track: Track) -> Iterator[str]:
    if track.has_field("max"):
        gauge = _gauge(track.value - track.min, track.max - track.min)
        yield f"{gauge} {bold(track.label)} {track.value}/{track.max}"
    else:
        yield f"{bold(track.label)} {track.value}"
    if track.detail:
        yield aside(plain(track.detail))


def _space_line(space: Space, scene: Scene, board: Board) -> str:
    labels = {other.id: other.label for other in (*board.spaces, *board.columns)}
    near = ", ".join(labels[other] for other in space.neighbours if other in labels)
    label = joined(_TONES.get(space.tone, ""), plain(space.label), by=" ")
    line = joined(label, plain(space.detail), by=": ")
    if board.shape == BoardShape.SPACES and near:
        line += f" (next to {plain(near)})"
    elif board.shape == BoardShape.TABLE and near not in space.detail:
        line += f" ({plain(near)})"
    here = ", ".join(bold(piece.name) for piece in scene.pieces if _is_on(piece, space, board))
    return joined(line, here, by=" ◂ ")


def _band_lines(scene: Scene, board: Board) -> Iterator[str]:
    """Yield a line for each space, but only one line for three or more empty spaces in a row."""
    lines = [(space, _space_line(space, scene, board)) for space in board.spaces]
    for is_empty, group in groupby(lines, lambda pair: pair[1] == plain(pair[0].label)):
        run = [line for _, line in group]
        if is_empty and len(run) > 2:
            yield f"*{run[0]} to {run[-1]}: empty*"
        else:
            yield from run


def _row_and_column(space: Space) -> tuple[float, float]:
    place = space.place or Place()
    return place.y, place.x


def _sketch(spaces: list[Space]) -> str:
    """Draw a grid that has holes, such as a ring, because a list would lose its shape.

    Return an empty string if the grid has no holes or is too wide.
    """
    labels = {_row_and_column(space): " ".join(space.label.replace("`", "'").split()) for space in spaces}
    rows = sorted({row for row, _ in labels})
    columns = sorted({column for _, column in labels})
    cells = [(row, column) for row in rows for column in columns]
    if all(cell in labels for cell in cells[: len(labels)]):
        return ""
    widths = {column: max(len(labels.get((row, column), "")) for row in rows) for column in columns}
    lines = ["  ".join(labels.get((row, one), "·").ljust(widths[one]) for one in columns).rstrip() for row in rows]
    return "\n".join(["```", *lines, "```"]) if max(map(len, lines)) <= _WIDEST_SKETCH else ""


def _grid_lines(scene: Scene, board: Board) -> Iterator[str]:
    if sketch := _sketch(board.spaces):
        yield sketch
        yield from (_space_line(space, scene, board) for space in board.spaces)
        return
    cards = sorted(board.spaces, key=_row_and_column)
    rows = [list(row) for _, row in groupby(cards, lambda space: _row_and_column(space)[0])]
    for number, row in enumerate(rows, 1):
        if len(rows) > 1:
            yield f"*Row {number}*"
        yield from (_space_line(space, scene, board) for space in row)


def _is_course(scene: Scene, board: Board) -> bool:
    """Whether the grid is really one line of spaces for pieces to move along, folded to fit a screen."""
    steps = pairwise(map(_row_and_column, board.spaces))
    is_line = board.shape == BoardShape.GRID and all(math.dist(*step) == 1 for step in steps)
    return is_line and any(piece.place for piece in scene.pieces)


def _space_lines(scene: Scene, board: Board) -> Iterator[str]:
    if board.shape == BoardShape.BANDS or _is_course(scene, board):
        yield from _band_lines(scene, board)
    elif board.shape == BoardShape.GRID:
        yield from _grid_lines(scene, board)
    else:
        yield from (_space_line(space, scene, board) for space in board.spaces)
    if board.columns:
        yield ""
        yield from (_space_line(column, scene, board) for column in board.columns)


def layout_lines(scene: Scene) -> Iterator[str]:
    """Yield the lines for the board's tracks and spaces."""
    board = scene.board or Board()
    if board.tracks:
        yield ""
    for track in board.tracks:
        yield from _track_lines(track)
    if board.spaces:
        yield from _heading("The board, from left to right" if board.shape == BoardShape.BANDS else "The board")
        yield from _space_lines(scene, board)


def board_lines(scene: Scene) -> Iterator[str]:
    """Yield the lines for everything that changes in play: the tracks, spaces, facts and pieces."""
    board = scene.board or Board()
    yield from layout_lines(scene)
    yield from section_lines(section for section in board.facts if not section.reference)
    if scene.pieces:
        has_places = board.shape == BoardShape.PLANE and board.unit
        yield from _heading(f"Who is here (places in {board.unit})" if has_places else "Who is here")
    for piece in scene.pieces:
        yield from piece_lines(piece, scene)


def help_lines(scene: Scene) -> Iterator[str]:
    yield from filter(None, [bold(scene.goal), plain(scene.help)])
    yield from section_lines(section for section in (scene.board or Board()).facts if section.reference)
