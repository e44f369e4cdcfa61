"""The commands that write and change notes."""

from collections.abc import Iterator, Mapping

from protobuf.wkt import Any as Packed

from starkeeper.club.kinds import id_of
from starkeeper.club.nights import latest_started
from starkeeper.club.session import Session
from starkeeper.core.collation import sort_key
from starkeeper.core.messages import copy_of
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, flag, number, text
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.record_service_pb import (
    Controllers,
    CreateRecordRequest,
    DeleteRecordRequest,
    UpdateRecordRequest,
)
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.views import is_hidden

_GROUP = "Notes"
_LONGEST = 20_000


def _others(session: Session) -> str:
    return "the players" if session.is_gamekeeper else "the other players"


def _wording(session: Session, note: Note) -> list[Question]:
    is_own = note.author_id == session.member.id
    alone = "the Gamekeeper" if session.is_gamekeeper else "you and the Gamekeeper"
    private = f"A private part, for {alone if is_own else f'{note.author} and you'} alone"
    return [
        text("title", "Title", note.title or "Note", required=not id_of(note)),
        text("text", "What it says", note.text, longest=_LONGEST, clearable=True),
        text("private", private, note.private_notes, longest=_LONGEST, clearable=True),
    ]


def _night(session: Session, note: Note) -> Question:
    label = f"The game night whose recap it joins, or 0 for none. The latest is {latest_started(session)}"
    return number("night", label, 0, max(session.night, note.night), note.night)


def _worded(note: Note, answers: Answers) -> Note:
    note.title = answers["title"].strip() or "Note"
    note.text = answers["text"]
    note.private_notes = answers["private"]
    if not note.private_notes:
        note.clear_field("private_notes")
    note.night = answers["night"]
    if not note.night:
        note.clear_field("night")
    return note


def writing(session: Session, about: str, places: Mapping[str, str]) -> Offer:
    """Offer to write a note about a record.

    For a map, `places` has the name of each place that the writer knows, by id.
    """

    def request(answers: Answers) -> CreateRecordRequest:
        note = _worded(Note(about=about, place=answers.get("place", "")), answers)
        visibility = Visibility.PUBLIC if answers["show"] else Visibility.GAMEKEEPER
        return CreateRecordRequest(value=Packed.pack(note), visibility=visibility)

    questions = _wording(session, Note(author_id=session.member.id))
    if places:
        named = sorted((Option(one, name, one) for one, name in places.items()), key=lambda one: sort_key(one.label))
        questions.append(choice("place", "About", [Option("*", "The whole map", ""), *named], checked=False))
    questions.append(_night(session, Note()))
    questions.append(flag("show", f"Show it to {_others(session)}", default=not session.is_gamekeeper))
    help = "It is listed on this sheet, and a search finds it. With a night, it joins the recap of all who can read it."
    return Offer("note-write", "Write a note", request, help=help, group=_GROUP, questions=questions)


def changes(session: Session, note: Note, players: list[Option]) -> Iterator[Offer]:
    """Offer what its author or a Gamekeeper can do with a stored note."""
    record_id = id_of(note)
    others = _others(session)
    yield _editing(session, note)
    if is_hidden(note):
        yield Offer(
            "note-show",
            f"Show to {others}",
            lambda _: UpdateRecordRequest(record_id=record_id, visibility=Visibility.PUBLIC),
            help="They can read all but its private part, so long as they know of what it is about.",
            group=_GROUP,
        )
        yield _passing(note, players)
    else:
        yield Offer(
            "note-hide",
            f"Hide from {others}",
            lambda _: UpdateRecordRequest(record_id=record_id, visibility=Visibility.GAMEKEEPER),
            help="Its author and the Gamekeeper can still read it, as can anyone to whom it was passed.",
            group=_GROUP,
        )
    yield Offer(
        "note-delete",
        "Delete the note",
        lambda _: DeleteRecordRequest(record_id=record_id),
        help="Only a Gamekeeper can bring it back.",
        group=_GROUP,
        confirm="Delete this note?",
    )


def _editing(session: Session, note: Note) -> Offer:
    def request(answers: Answers) -> UpdateRecordRequest:
        edited = _worded(copy_of(note), answers)
        clear = [] if edited.private_notes else ["privateNotes"]
        return UpdateRecordRequest(record_id=id_of(note), value=Packed.pack(edited), clear=clear)

    questions = [*_wording(session, note), _night(session, note)]
    help = "Change what it says, or which night's recap it joins."
    return Offer("note-edit", "Edit the note", request, help=help, group=_GROUP, questions=questions)


def _passing(note: Note, players: list[Option]) -> Offer:
    readers = controllers_of(note)
    return Offer(
        "note-pass",
        "Pass to a player",
        lambda answers: UpdateRecordRequest(
            record_id=id_of(note), controllers=Controllers(member_ids=[*readers, answers.target])
        ),
        help="They can read all but its private part. It stays hidden from the rest.",
        group=_GROUP,
        targets=[one for one in players if one.value not in readers],
    )
