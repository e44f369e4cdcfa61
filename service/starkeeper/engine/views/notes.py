"""The view of a note. A table adds what the note is about, and its commands."""

from collections.abc import Iterator
from typing import Any

from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.engine.views.sheets import SheetView
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.view_pb import Piece


def title_of(note: Note) -> str:
    return note.title or "Untitled note"


def _piece(note: Note) -> Piece:
    piece = piece_of(note)
    piece.name = title_of(note)
    piece.subtitle = f"Note by {note.author}" if note.author else "Note"
    return piece


def _facts(note: Note, _options: Any) -> Iterator[Section]:
    yield section("Note", ("Text", note.text), ("Private", note.private_notes), ("Game night", note.night or None))


NOTE_SHEET: SheetView[Note] = SheetView(lambda *_: None, _piece, _facts, lambda *_: ())
