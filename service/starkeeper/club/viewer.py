"""One member's view of replies, records and events. Every channel goes through it."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from protobuf import Message
from protobuf.wkt import Any as Packed

from starkeeper.club.authority import Part
from starkeeper.club.kinds import become, keepables, unpack_stored
from starkeeper.club.versions import GAMEKEEPERS, EventVersions, decode_briefs
from starkeeper.core.messages import copy_of, name_of
from starkeeper.gen.v1.club_pb import Change, Event, EventKind, Member, Role, StoredRecord
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.gen.v1.view_pb import Brief
from starkeeper.secrecy.audience import version_for
from starkeeper.secrecy.copies import viewers_copy

M = TypeVar("M", bound=Message[Any])
_ONLY_CHANGES = (EventKind.RECORD, EventKind.NOTE, EventKind.UNDO)


class Entry(NamedTuple):
    """An event as it is stored, with all its secrets and each reader's version."""

    event: Event
    reply: Any
    versions: EventVersions
    briefs: bytes | None = None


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

    def see(self, message: M) -> M | None:
        """Return what they may know of a message; None if that is nothing."""
        return message if self.is_gamekeeper else viewers_copy(message, self.id)

    def redact(self, records: Iterable[Any]) -> None:
        """Replace each record with their copy of it, in place. One that they do not know of becomes empty."""
        for record in records:
            become(record, self.see(record) or type(record)())

    def see_record(self, stored: StoredRecord) -> StoredRecord | None:
        assert stored.value is not None
        if self.is_gamekeeper:
            return stored
        if stored.pending and self.id not in stored.controllers:
            return None
        if (value := self.see(unpack_stored(stored.value))) is None:
            return None
        view = copy_of(stored)
        view.name = name_of(value)
        view.value = Packed.pack(value)
        return view

    def see_reply(self, entry: Entry) -> Any:
        """Return their view of the reply to a rules call."""
        event = entry.event
        may_read = self.is_in_audience(event) and (self.is_gamekeeper or not event.undone)
        view = self._their_reply(entry) if may_read else None
        if view is None:
            view = type(entry.reply)()
            if hasattr(view, "trace"):
                view.trace = Trace(event=event.number, withheld=True)
        elif event.visibility != Visibility.PUBLIC and getattr(view, "trace", None) is not None:
            view.trace.private = True
        return view

    def _their_reply(self, entry: Entry) -> Any:
        if self.is_gamekeeper:
            return entry.reply
        written = version_for(entry.versions, self.id).reply if entry.versions else None
        if written == b"":
            return None
        view = self.see(entry.reply) if written is None else unpack_stored(Packed.from_binary(written))
        self.keep_own_offers(view)
        return view

    def keep_own_offers(self, view: Any) -> None:
        """Take out the legal actions that this player may not send."""
        if getattr(view, "legal_actions", None):
            part = Part([value for _, value in keepables(view)], self.id)
            view.legal_actions = [offer for offer in view.legal_actions if part.may_send(offer.action)]

    def see_event(self, entry: Entry) -> Event:
        event = entry.event
        if event.undone and not self.is_gamekeeper:
            return self._see_undone(entry)
        changes = self._see_changes(event)
        if self._is_withheld(entry, changes):
            return _withheld(event, changes)
        event.changes = changes
        if not self.is_gamekeeper:
            event.earlier_options = []
            event.used_records = []
            event.summary = version_for(entry.versions, self.id).summary if entry.versions else event.summary
        if event.kind == EventKind.PLAY:
            result = self.see_reply(entry)
            if hasattr(result, "trace"):
                event.trace = result.trace
                result.trace = None
            event.result = Packed.pack(result)
        return event

    def see_brief_event(self, entry: Entry) -> Event:
        brief = self._see_brief(entry)
        event = self.see_event(entry)
        event.result = None
        event.earlier_options = []
        event.brief = brief
        return event

    def _see_brief(self, entry: Entry) -> Brief:
        if entry.event.method.endswith("/UpdateMember"):
            return Brief(refetch=True)  # A new role sees everything differently.
        if entry.briefs is None:
            return Brief(refetch=bool(self._see_changes(entry.event)))
        briefs = decode_briefs(entry.briefs)
        written = briefs[GAMEKEEPERS] if self.is_gamekeeper else version_for(briefs, self.id)
        if entry.event.undone and not self.is_gamekeeper:
            return Brief(refetch=bool(written))
        return Brief.from_binary(written, ignore_unknown_fields=True)

    def _see_changes(self, event: Event) -> list[Change]:
        changes = [view for change in event.changes if (view := self.see(change))]
        if event.kind == EventKind.UNDO and not self.is_gamekeeper:
            for change in changes:
                change.name = ""  # This undo, or the next one, may hide the name again.
        return changes

    def is_told_of(self, entry: Entry) -> bool:
        """Whether an event is meant for them, and has something to tell them."""
        has_news = self.is_gamekeeper or not entry.versions or bool(version_for(entry.versions, self.id).summary)
        return has_news and self.is_in_audience(entry.event)

    def _is_withheld(self, entry: Entry, seen_changes: list[Change]) -> bool:
        event = entry.event
        all_unseen = event.kind in _ONLY_CHANGES and event.changes and not seen_changes
        return bool(all_unseen) or not self.is_told_of(entry)

    def _see_undone(self, entry: Entry) -> Event:
        """Return a player's view of an undone event: who did it, and enough of its dice to verify them."""
        event = entry.event
        if self._is_withheld(entry, self._see_changes(event)):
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
        if (trace := getattr(entry.reply, "trace", None)) is not None:
            view.trace = _faces_only(trace)
        return view


def _withheld(event: Event, changes: list[Change]) -> Event:
    return Event(number=event.number, time=event.time, night=event.night, withheld=True, changes=changes)


def _faces_only(trace: Trace) -> Trace:
    faces = copy_of(trace)
    faces.rolls = [roll for roll in faces.rolls if not roll.secret]
    for name in ("seed", "lines", "rulings", "secret_lines", "plain_lines"):
        faces.clear_field(name)
    for roll in faces.rolls:
        roll.clear_field("purpose")
        roll.clear_field("actor")
    return faces
