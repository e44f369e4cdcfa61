"""Searches notes. It reads only the caller's copies, so no answer can depend on text that is kept from them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from starkeeper.club.kept import Kept
from starkeeper.club.kinds import NOTE, kinds
from starkeeper.club.notes import read_notes
from starkeeper.club.places import parts_of_map
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.core.errors import invalid
from starkeeper.core.searching import Query, snippet
from starkeeper.engine.views.notes import title_of
from starkeeper.engine.views.pieces import piece_of
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.gen.v1.note_service_pb import FoundNote, SearchNotesRequest, SearchNotesResponse
from starkeeper.secrecy.views import is_hidden, is_scene, marked

# The weight of a word in a note's title, in its subject's name and in its text.
_TITLE = 8
_SUBJECT = 3
_TEXT = 1


class _Entry(NamedTuple):
    found: FoundNote
    title: str
    text: str
    private: str

    def score(self, query: Query) -> int:
        subject = self.found.about_name
        return query.score([(self.title, _TITLE), (subject, _SUBJECT), (self.text, _TEXT), (self.private, _TEXT)])

    def with_snippet(self, query: Query) -> FoundNote:
        in_text = query.first_in(self.text)
        in_private = query.first_in(self.private)
        if self.private and in_text is None and (in_private is not None or not self.text):
            self.found.snippet = snippet(self.private, in_private or 0)
            self.found.snippet_is_private = True
        else:
            self.found.snippet = snippet(self.text, in_text or 0)
        return self.found


def search_notes(request: SearchNotesRequest, session: Session) -> SearchNotesResponse:
    if request.place and not request.about:
        raise invalid("INVALID_FIELD", "A place is on a map. Give the map's record id as about.", "about")
    if request.page_token and not request.page_token.isdecimal():
        raise invalid("INVALID_FIELD", "pageToken must be the nextPageToken of the page before.", "pageToken")
    session = session.as_spectator() if request.as_spectator else session
    query = Query(request.query)
    entries = [entry for entry in _entries(request, session, query) if _is_asked_for(entry.found, request)]
    if query.words:
        scored = [(score, entry) for entry in entries if (score := entry.score(query))]
        entries = [entry for _, entry in sorted(scored, key=lambda pair: -pair[0])]
    start = int(request.page_token or 0)
    end = start + (request.page_size or 50)
    return SearchNotesResponse(
        notes=[entry.with_snippet(query) for entry in entries[start:end]],
        next_page_token=str(end) if end < len(entries) else "",
        total_size=len(entries),
    )


def _is_asked_for(found: FoundNote, request: SearchNotesRequest) -> bool:
    is_about_it = request.about in ("", found.about) and request.place in ("", found.place)
    return is_about_it and request.night in (0, found.night)


def _entries(request: SearchNotesRequest, session: Session, query: Query) -> Iterator[_Entry]:
    """Yield the notes, newest first, and then for a query the notes on sheets and places."""
    records = Records(session)
    notes = records.notes_about([request.about]) if request.about else records.all_of([NOTE])
    for note, about_name in read_notes(session, records, reversed(notes)):
        assert note.record is not None
        found = FoundNote(record_id=note.record.id, kind=NOTE, title=title_of(note), author=note.author)
        found.about = note.about
        found.place = note.place
        found.about_name = about_name
        found.hidden = is_hidden(note)
        if note.night:
            found.night = note.night
        yield _Entry(found, note.title, note.text, note.private_notes)
    if query.words and not request.night:
        sheet_kinds = [name for name, kind in kinds().items() if hasattr(kind(), "notes") and not is_scene(kind())]
        for kept in reversed(records.all_of(sheet_kinds)):
            if request.about in ("", kept.id) and _has_notes(kept.message()) and records.may_know_of(kept):
                yield from _on_sheet(kept, records.copy_for(kept, session.reader))


def _has_notes(sheet: Any) -> bool:
    return any(part.notes or getattr(part, "gamekeeper_notes", "") for part in (sheet, *parts_of_map(sheet)))


def _on_sheet(kept: Kept, sheet: Any) -> Iterator[_Entry]:
    for part in (sheet, *parts_of_map(sheet)):
        text = part.notes
        private = getattr(part, "gamekeeper_notes", "")
        if text or private:
            if any(field.name == "notes" and marked(field, ext_secret) for field in part.desc().fields):
                text, private = "", text
            name = part.name or piece_of(sheet).name
            found = FoundNote(record_id=kept.id, kind=kept.kind, title=name, about=kept.id, about_name=name)
            found.place = getattr(part, "id", "")
            yield _Entry(found, "", text, private)
