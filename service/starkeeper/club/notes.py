"""A table's notes: who may write and change one, what it may be about, and how a member reads it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starkeeper.club.kept import Kept
from starkeeper.club.kinds import NOTE
from starkeeper.club.records import Records
from starkeeper.club.session import Session, denied
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.wording import quoted
from starkeeper.engine.views.pieces import piece_of
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.secrecy.views import hide


def may_change(session: Session, note: Note) -> bool:
    return session.is_gamekeeper or note.author_id == session.member.id


def require_author(session: Session, note: Note) -> None:
    if not may_change(session, note):
        raise denied(f"This note is {note.author}'s. Only they or a Gamekeeper may change it.", "NOT_YOURS")


def add_note(session: Session, records: Records, note: Note, visibility: Visibility, readers: list[str]) -> Kept:
    """Store a new note. A player's is open and needs no approval. A Gamekeeper's is hidden until they show it."""
    note.author_id = session.member.id
    note.author = session.member.name
    with within("value"):
        _check_words(note)
        _check_subject(session, records, note)
    if not session.is_gamekeeper:
        return records.add(note, [session.member.id])
    if not visibility:
        hide(note)
    return records.add(note, readers)


def revise_note(session: Session, records: Records, note: Note, kept: Kept) -> None:
    """Check a note's new value. The note keeps its author, and keeps its subject if the editor could not see that."""
    stored = kept.message()
    seen = records.open(kept)
    note.author_id = stored.author_id
    note.author = stored.author
    with within("value"):
        _check_words(note)
        if (note.about, note.place) != (seen.about, seen.place):
            _check_subject(session, records, note)
        else:
            note.about = stored.about
            note.place = stored.place


def _check_words(note: Note) -> None:
    if not (note.title + note.text + note.private_notes).strip():
        raise invalid("INVALID_FIELD", "This note says nothing. Give it a title or a text.", "text")
    if note.secrecy is not None and not note.secrecy.hidden:
        message = "A note is shown whole, or hidden. Put what is secret in its privateNotes."
        raise invalid("INVALID_FIELD", message, "secrecy")


def _check_subject(session: Session, records: Records, note: Note) -> None:
    """Refuse a bad subject.

    A subject that is hidden from the writer gets the same refusal as one that does not exist.
    """
    if not note.about:
        if note.place:
            raise invalid("INVALID_FIELD", "A place is on a map. Give the map's record id as about.", "about")
        return
    subject = records.find(note.about)
    if subject.deleted:
        raise not_allowed("RECORD_DELETED", "What this note is about has been deleted. Restore it first.", "about")
    if subject.kind == NOTE:
        raise invalid("WRONG_RECORD_KIND", "A note cannot be about another note. Edit that one instead.", "about")
    if note.place and note.place not in records.places_known(subject, session.reader):
        raise invalid("UNKNOWN_ID", f"You know of no place {quoted(note.place)} there. Give a place's id.", "place")


class ReadNote(NamedTuple):
    """A note as one member may read it."""

    note: Note
    about_name: str
    """The name by which they know the note's subject."""


def read_notes(session: Session, records: Records, found: Iterable[Kept]) -> Iterator[ReadNote]:
    """Yield each of these notes that the caller may read."""
    viewer = Viewer(session.member)
    names: dict[tuple[str, str], str] = {("", ""): ""}
    for kept in filter(records.may_know_of, found):
        if (note := viewer.see(records.open(kept))) is not None:
            if (subject := (note.about, note.place)) not in names:
                names[subject] = _name_of_subject(session, records, note)
            yield ReadNote(note, names[subject])


def _name_of_subject(session: Session, records: Records, note: Note) -> str:
    subject = records.get(note.about)
    assert subject is not None
    if note.place:
        name = records.places_known(subject, session.reader).get(note.place, "A place that is no longer on the map")
    else:
        name = piece_of(records.copy_for(subject, session.reader)).name
    return f"{name} (deleted)" if subject.deleted else name
