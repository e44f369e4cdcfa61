"""One member's view of replies, records, events and errors. Every channel goes through it."""

from typing import Any, TypeVar

from protobuf import Message
from protobuf.wkt import Any as Packed

from starkeeper.club.authority import controlled_ids, gamekeeper_field_in
from starkeeper.club.concealment import Concealment, Mentions, Scrubber, find_concealment
from starkeeper.club.kinds import keepables, unpack_stored
from starkeeper.club.open_play import in_the_open
from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.club_pb import Change, Event, EventKind, Member, Role, StoredRecord
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.secrecy.views import redact, walk

M = TypeVar("M", bound=Message[Any])


class Viewer:
    def __init__(self, member: Member) -> None:
        self.id = member.id
        self.is_gamekeeper = member.role == Role.GAMEKEEPER

    def is_in_audience(self, event: Event) -> bool:
        is_roller = bool(self.id) and event.member_id == self.id
        match event.visibility:
            case Visibility.GAMEKEEPER:
                return self.is_gamekeeper or is_roller
            case Visibility.BLIND:
                return self.is_gamekeeper
            case Visibility.SELF:
                return is_roller
            case _:
                return True

    def see(self, message: M, concealment: Concealment | None = None) -> M | None:
        """Return what they may know of a message; None if that is nothing."""
        if self.is_gamekeeper:
            return message
        whole = find_concealment(message) if concealment is None else concealment
        concealment = whole.kept_from(self.id)
        own: Any = copy_of(message)
        if theirs := whole.lines_open_to(self.id):
            own.trace.secret_lines = [place for place in own.trace.secret_lines if place not in theirs]
        if getattr(own, "legal_actions", None):
            mine = controlled_ids((value for _, value in keepables(own)), self.id)
            own.legal_actions = [
                legal for legal in own.legal_actions if legal.actor in mine and not gamekeeper_field_in(legal.action)
            ]
        for part in walk(own):
            if (record := getattr(part, "record", None)) is not None and self.id in record.controllers:
                part.clear_field("secrecy")  # Nobody is kept from their own character.
        spared = in_the_open(own, concealment) if concealment.things else []
        view: M | None = redact(own, hide_derived=bool(concealment.things), spared=spared)
        if view is not None and (scrubber := Scrubber(concealment)).needed:
            scrubber.scrub(view)
        return view

    def see_record(self, stored: StoredRecord) -> StoredRecord | None:
        assert stored.value is not None
        if self.is_gamekeeper:
            return stored
        if stored.pending and self.id not in stored.controllers:
            return None
        if (value := self.see(unpack_stored(stored.value))) is None:
            return None
        view = copy_of(stored)
        view.name, view.value = getattr(value, "name", ""), Packed.pack(value)
        return view

    def see_reply(self, event: Event, reply: Any, concealment: Concealment) -> Any:
        """Return their view of the reply to a rules call."""
        may_read = self.is_in_audience(event) and (self.is_gamekeeper or not event.undone)
        view = self.see(reply, concealment) if may_read else None
        if view is None:
            view = type(reply)()
            if hasattr(view, "trace"):
                view.trace = Trace(event=event.number, withheld=True)
        elif event.visibility != Visibility.PUBLIC and hasattr(view, "trace"):
            view.trace.private = True
        return view

    def see_event(self, event: Event, reply: Any, concealment: Concealment) -> Event:
        if event.undone and not self.is_gamekeeper:
            return self._see_undone(event, reply)
        changes = self._see_changes(event)
        if self._is_withheld(event, changes):
            return _withheld(event, changes)
        event.changes = changes
        if not self.is_gamekeeper:
            event.earlier_options, event.used_records = [], []
        if event.kind == EventKind.PLAY:
            result = self.see_reply(event, reply, concealment)
            if hasattr(result, "trace"):
                event.trace, result.trace = result.trace, None
            event.result = Packed.pack(result)
        return event

    def _see_changes(self, event: Event) -> list[Change]:
        changes = [view for change in event.changes if (view := self.see(change, Concealment()))]
        if event.kind == EventKind.UNDO and not self.is_gamekeeper:
            for change in changes:
                change.name = ""  # This undo, or the next, may take back the showing of it.
        return changes

    def _is_withheld(self, event: Event, seen_changes: list[Change]) -> bool:
        all_unseen = event.kind in (EventKind.RECORD, EventKind.UNDO) and event.changes and not seen_changes
        return bool(all_unseen) or not self.is_in_audience(event)

    def _see_undone(self, event: Event, reply: Any) -> Event:
        """Return who did it, and as much of its dice as it takes to verify them."""
        if self._is_withheld(event, self._see_changes(event)):
            return _withheld(event, [])
        view = Event(
            number=event.number,
            time=event.time,
            night=event.night,
            kind=event.kind,
            member_id=event.member_id,
            member_name=event.member_name,
            summary="The Gamekeeper took this back.",
            visibility=event.visibility,
            undone=True,
        )
        if (trace := getattr(reply, "trace", None)) is not None:
            view.trace = _faces_only(trace)
        return view

    def see_error(self, error: CallError, concealment: Concealment) -> CallError:
        """Rules explain a refusal with the figures behind it, which may not be this member's to know."""
        things = [] if self.is_gamekeeper else concealment.kept_from(self.id).things
        words = Mentions(word for thing in things for word in thing.ids + thing.names + thing.known_as if len(word) > 1)
        text = " ".join([error.message, *(violation.description for violation in error.violations)])
        if not things or (error.reason != "UNKNOWN_ID" and not words.found_in(text)):
            return error
        if error.reason == "DICE_NEEDED":
            metadata = {**error.metadata, "purpose": "your next roll"}
            message = error.message.replace(error.metadata["purpose"], metadata["purpose"])
            return CallError(error.status, error.reason, message, (), metadata)
        message = f"The rules refuse this ({error.reason.replace('_', ' ').lower()}). The Gamekeeper can tell you why."
        return CallError(error.status, error.reason, message)


def _withheld(event: Event, changes: list[Change]) -> Event:
    return Event(number=event.number, time=event.time, night=event.night, withheld=True, changes=changes)


def _faces_only(trace: Trace) -> Trace:
    faces = copy_of(trace)
    faces.rolls = [roll for roll in faces.rolls if not roll.secret]
    for name in ("seed", "lines", "rulings", "secret_lines"):
        faces.clear_field(name)
    for roll in faces.rolls:
        roll.clear_field("purpose")
        roll.clear_field("actor")
    return faces
