"""Sums up what happened in an event, in the game's words, and writes its versions for each reader."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from protobuf.wkt import Any as Packed

from starkeeper.club.kept import Kept
from starkeeper.club.kinds import keepables
from starkeeper.club.people import members_at
from starkeeper.club.records import Records
from starkeeper.club.scenes import id_in_play
from starkeeper.club.session import Session
from starkeeper.club.table_narrator import TableNarrator
from starkeeper.club.versions import EventVersions, Version
from starkeeper.core.wording import listing
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.secrecy.audience import mentioned_in, readers_of
from starkeeper.secrecy.concealment import Concealed, find_concealed
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.subjects import EVERYONE, Reader, StandIns, Subject, Words, is_nameless, subject_of
from starkeeper.secrecy.views import is_hidden, is_scene


def summarise(event: Event, words: Words) -> EventVersions:
    """Write an event's summary, and return its versions for the other readers."""
    event.summary = Reader().read(words)
    versions = {member_id: Version(Reader(member_id).read(words)) for member_id in readers_of(mentioned_in(words))}
    return versions if any(version.summary != event.summary for version in versions.values()) else {}


def summarise_play(
    event: Event, reply: Any, narrator: TableNarrator | None, in_request: Sequence[Concealed]
) -> EventVersions:
    """Write the summary of a rules call, and return its versions.

    `narrator` is None for a generator or a pooled call.
    """
    summary = narrator.summary_for() if narrator else _first_line(reply)
    event.summary = summary or _what_was_made(event, reply, Reader()) or f"{event.member_name} played."
    concealed = [*in_request, *find_concealed(reply)]
    told = narrator.told if narrator else None
    if not (concealed or (told and told.lines)):
        return {}
    controllers = (member_id for one in concealed for member_id in one.controllers)
    versions = {}
    for member_id in {EVERYONE, *controllers, *(told.readers() if told else ())}:
        copy = viewers_copy(reply, member_id, told, in_request)
        summary = narrator.summary_for(member_id) if narrator else _first_line(copy)
        summary = summary or _what_was_made(event, reply, Reader(member_id))
        versions[member_id] = Version(summary, Packed.pack(copy).to_binary() if copy is not None else b"")
    return versions


def tells_players_nothing(versions: EventVersions) -> bool:
    return bool(versions) and not any(version.summary for version in versions.values())


def _first_line(reply: Any) -> str:
    trace = getattr(reply, "trace", None)
    return trace.lines[0] if trace and trace.lines else ""


def _what_was_made(event: Event, reply: Any, reader: Reader) -> str:
    """Sum up a call that wrote no line for this reader. Return "" if it shows them nothing at all."""
    subjects = [_subject(value) for _, value in keepables(reply) if not is_scene(value)]
    if not (names := [reader.name(one) for one in subjects if reader.sees(one)]):
        return f"{event.member_name} rolled the dice." if _has_open_dice(reply) else ""
    return f"{event.member_name} prepared {listing(names) if len(names) <= 3 else f'{names[0]} and others'}."


def _has_open_dice(reply: Any) -> bool:
    """Whether a call has dice that every member must be able to verify."""
    trace = getattr(reply, "trace", None)
    return trace is not None and any(not roll.secret for roll in trace.rolls)


def _subject(value: Any, id: str = "") -> Subject:
    noun = value.desc().name.removeprefix("Star").lower()
    if noun in ("character", "ship", "mooks") and value.name:
        return subject_of(value, id)
    unnamed = "some mooks" if noun == "mooks" else f"a {noun}"
    name = getattr(value, "name", "")
    if name and is_scene(value):
        name = f'the {noun} "{name}"'
    return Subject("", name or unnamed, value, stand_ins=StandIns(unnamed, unnamed, ""))


def _as_known(session: Session, kept: Kept) -> Subject:
    """Return a record as a subject.

    If its name is concealed, it is called what a scene in play calls it: `Stranger 7F3A`.
    """
    value = kept.message()
    is_stranger = hasattr(value, "name") and is_nameless(value) and not is_hidden(value)
    return _subject(value, id_in_play(Records(session), kept.id) if is_stranger else "")


def did_to(session: Session, did: str, kept: Kept) -> Words:
    subject = _as_known(session, kept)
    return lambda reader: f"{session.name} {did} {reader.name(subject)}."


def change_between(session: Session, before: Kept, after: Kept) -> Words:
    """Word an edit. If it changed the secrecy, the controllers or `set_aside`, tell the first of those."""
    was = before.message()
    now = after.message()
    if is_hidden(now) and not is_hidden(was):
        known_as = _as_known(session, before)
        return lambda reader: f"{session.name} put {reader.name(known_as)} out of sight."
    if was.secrecy != now.secrecy and not is_hidden(now):
        if is_hidden(was) and now.secrecy is not None:
            seen = _as_known(session, after)
            return lambda reader: f"{session.name} brought {reader.name(seen)} into view."
        in_part = "concealed details of" if was.secrecy is None else "changed what players know of"
        if now.secrecy is not None or before.controllers == after.controllers or not after.controllers:
            return did_to(session, "revealed" if now.secrecy is None else in_part, after)
    if before.controllers != after.controllers:
        names = [one.name for one in members_at(session.db, session.table.id) if one.id in after.controllers]
        subject = _as_known(session, after)
        if not names:
            return lambda reader: f"{session.name} took charge of {reader.name(subject)}."
        return lambda reader: f"{session.name} handed {reader.name(subject)} to {listing(names)}."
    if before.set_aside != after.set_aside:
        return did_to(session, "set aside" if after.set_aside else "took up", after)
    return did_to(session, "privately edited" if only_secrets_differ(before, after) else "edited", after)


def only_secrets_differ(before: Kept, after: Kept, editor: str | None = None) -> bool:
    """Whether a record has changed only in ways that no player can see, apart from the `editor`."""
    if before.data == after.data or replace(before, data=after.data) != after:
        return False
    was = before.message()
    now = after.message()
    readers = {EVERYONE, *after.controllers} - {editor}
    return all(viewers_copy(was, reader) == viewers_copy(now, reader) for reader in readers)


def summarise_undo(event: Event, undone: Event, knew_of_it: Mapping[str, bool]) -> EventVersions:
    """Write an undo's summary, and return the players' versions. Only a Gamekeeper reads what was taken back.

    `knew_of_it` is by member id, with `EVERYONE` for the rest. Those who did not are told nothing.
    """
    event.summary = f"{event.member_name} took this back: {undone.summary}"
    what = {EventKind.PLAY: "last action", EventKind.TABLE: "change of the house rules"}.get(undone.kind, "last change")
    whose = "their" if undone.member_id == event.member_id else f"{undone.member_name}'s"
    summary = f"{event.member_name} took back {whose} {what}."
    return {member_id: Version(summary if knew else "") for member_id, knew in knew_of_it.items()}
