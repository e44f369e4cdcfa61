"""Prints a view. It is used for records whose game has no print of its own for them."""

from collections.abc import Iterable, Iterator

from starkeeper.club.kinds import kinds
from starkeeper.core.printing import document, page_setup
from starkeeper.gen.v1 import board_pb
from starkeeper.gen.v1.documents_pb import Document, Page
from starkeeper.gen.v1.view_pb import Piece, Scene, View
from starkeeper_pdf.blocks import (
    Art,
    Block,
    Column,
    Columns,
    Figure,
    Figures,
    Heading,
    KeyValues,
    Paragraph,
    Table,
    WriteIn,
)
from starkeeper_pdf.report import Report, Section, render_report
from starkeeper_pdf.ship_plans import plan_in


def view_report(view: View, page: Page | None, portrait: bytes = b"") -> Document:
    if view.scene:
        section = Section(view.scene.title or "Scene", list(_scene(view.scene)), view.scene.goal)
    else:
        piece = view.piece or Piece()
        section = Section(piece.name or "Sheet", list(_sheet(piece, _art(view.kind, piece, portrait))), piece.subtitle)
    return document(render_report(Report(section.title, [section]), page_setup(page)), section.title)


def _pairs(title: str, pairs: list[tuple[str, str]]) -> list[Block]:
    return [Heading(title), KeyValues(pairs)] if pairs else []


def _facts(sections: Iterable[board_pb.Section]) -> Iterator[Block]:
    for section in sections:
        yield from _pairs(section.title, [(fact.label, fact.text) for fact in section.facts])


def _art(kind: str, piece: Piece, portrait: bytes) -> Art | None:
    """Return the picture for a sheet, or None for a kind that can have no portrait, such as a map."""
    return Art(portrait, plan_in(piece.silhouette), 13) if hasattr(kinds()[kind](), "portrait") else None


def _sheet(piece: Piece, art: Art | None) -> Iterator[Block]:
    bars = [Figures([Figure(bar.label, str(bar.value), f"of {bar.max}") for bar in piece.bars])] if piece.bars else []
    if art is None:
        yield from bars
    else:
        yield Columns([[*bars, WriteIn(3 if bars else 7)], [art]], (3, 2) if art.plan else (4, 1))
    yield from _pairs("Conditions", [(condition.label, condition.help) for condition in piece.conditions])
    yield from _facts(piece.facts)


def _row(piece: Piece) -> list[str]:
    bars = [f"{bar.label} {bar.value}/{bar.max}" for bar in piece.bars]
    conditions = [condition.label for condition in piece.conditions]
    if piece.down and "Down" not in conditions:
        conditions.insert(0, "Down")
    return [piece.name, piece.side, ", ".join(bars), ", ".join(conditions)]


def _track(track: board_pb.Track) -> Figure:
    return Figure(track.label, str(track.value), f"of {track.max}" if track.has_field("max") else "")


def _scene(scene: Scene) -> Iterator[Block]:
    board = scene.board or board_pb.Board()
    if scene.turn:
        yield Paragraph(scene.turn.summary, "bold")
    if board.tracks:
        yield Figures([_track(track) for track in board.tracks])
    yield Heading("Who is here")
    columns = [Column("Name", bold=True), Column("Side"), Column("What is left"), Column("Conditions")]
    yield Table(columns, [_row(piece) for piece in scene.pieces])
    yield from _pairs("The board", [(space.label, space.detail) for space in board.spaces if space.detail])
    yield from _facts(board.facts)
