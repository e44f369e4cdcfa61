"""What format 1 showed a player of a stored reply. It had no audiences, so it searched each text for hidden names."""

import re
from typing import Any

from msgspec import Struct
from protobuf import DescField, DescMessage, ScalarType

from starkeeper.club.kinds import is_keepable
from starkeeper.core.messages import copy_of, element_of
from starkeeper.gen.v1.trace_pb import Roll
from starkeeper.secrecy.open_play import in_the_open
from starkeeper.secrecy.views import redact, walk

_PROSE = frozenset({"summary", "label", "outcome", "prompt"})
"""Inside a record, the fields that rules wrote sentences in."""


class Concealed(Struct):
    controllers: list[str]
    ids: list[str]
    """The ids that players must not see."""
    names: list[str]
    """The names that players must not see."""


class Concealment(Struct):
    """What an event stored beside its reply."""

    things: list[Concealed] = []
    open_names: list[str] = []
    """What other things were called, where that could be mistaken for a hidden one."""
    own_lines: dict[int, list[str]] = {}
    """The places of the secret lines that some members might read, with those members' ids."""
    veiled_lines: list[int] = []
    """The places of the secret lines that a member might read only if they controlled all of `things`."""

    def members(self) -> set[str]:
        """Return the ids of those who were shown more than the rest."""
        listed = (*self.own_lines.values(), *(thing.controllers for thing in self.things))
        return {member_id for members in listed for member_id in members}


def players_view(reply: Any, concealment: Concealment, member_id: str) -> Any:
    things = [thing for thing in concealment.things if member_id not in thing.controllers]
    view = copy_of(reply)
    if trace := getattr(view, "trace", None):
        theirs = {place for place, members in concealment.own_lines.items() if member_id in members}
        theirs.update(() if things else concealment.veiled_lines)
        trace.secret_lines = [place for place in trace.secret_lines if place not in theirs]
    for part in walk(view):
        if (record := getattr(part, "record", None)) is not None and member_id in record.controllers:
            part.clear_field("secrecy")
    in_view = in_the_open(view) if things else []
    if redact(view, hide_derived=bool(things), spared=in_view + _open_events(view, in_view)) is None:
        return None
    _Scrubber(things, concealment.open_names).scrub(view)
    return view


def _sentences(text: str) -> list[str]:
    return text.removesuffix(".").split(". ")


def _open_events(reply: Any, in_view: list[Any]) -> list[Any]:
    """Return the events that kept their figures. In a call with secret lines, one had to say whom it was between."""
    if not in_view or (trace := getattr(reply, "trace", None)) is None:
        return []
    ids, secret = {one.id for one in in_view}, set(trace.secret_lines)
    said = {"", *(one for place, line in enumerate(trace.lines) if place not in secret for one in _sentences(line))}

    def is_open(event: Any) -> bool:
        named = [one for one in (event.actor, event.target) if one]
        told_openly = len(named) == 2 and said.issuperset(_sentences(getattr(event, "summary", "")))
        return ids.issuperset(named) and (told_openly or not secret)

    return list(filter(is_open, getattr(reply, "events", ())))


class _Scrubber:
    def __init__(self, things: list[Concealed], open_names: list[str]) -> None:
        self._ids = {one for thing in things for one in thing.ids}
        wordlike = {one for one in self._ids if len(one) > 2 and not one.isdigit()}
        self._words = wordlike.union(*(thing.names for thing in things)) - set(open_names)
        # Of `Guard` and `Guard 2`, the longer match is the one that is meant.
        longest_first = sorted([*self._words, *open_names], key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def scrub(self, message: Any, in_record: bool = False) -> bool:
        """Clean a message in place, and return whether it was about something hidden."""
        in_record = in_record or is_keepable(message.desc())
        if hasattr(message, "action") and getattr(message, "targets", None):
            seen = (one for one in message.targets if one not in self._ids)
            message.action.target = next(seen, message.action.target)
        tainted = False
        for field in message.desc().fields:
            if element_of(field) == ScalarType.STRING:
                tainted |= self._scrub_text(message, field, prose=not in_record or field.name in _PROSE)
            else:
                tainted |= self._scrub_inside(message, field, in_record)
        # Someone in plain view stayed, less the mention; and so did a die, so that it could be verified.
        return tainted and not (hasattr(message, "id") or hasattr(message, "record") or isinstance(message, Roll))

    def _gives_away(self, text: str, prose: bool) -> bool:
        found = self._pattern.findall(text) if prose and self._words else ()
        return text in self._ids or not self._words.isdisjoint(found)

    def _scrub_text(self, message: Any, field: DescField, prose: bool) -> bool:
        value = getattr(message, field.local_name)
        if isinstance(value, list):
            value[:] = [text for text in value if not self._gives_away(text, prose)]
        elif isinstance(value, dict):
            message[field] = {key: text for key, text in value.items() if self._ids.isdisjoint((key, text))}
        elif self._gives_away(value, prose):
            del message[field]
            return True
        return False

    def _scrub_inside(self, message: Any, field: DescField, in_record: bool) -> bool:
        value, holds_messages = getattr(message, field.local_name), isinstance(element_of(field), DescMessage)
        if isinstance(value, dict):
            kept = {key: item for key, item in value.items() if key not in self._ids}
            message[field] = {
                key: one for key, one in kept.items() if not (holds_messages and self.scrub(one, in_record))
            }
        elif holds_messages and isinstance(value, list):
            unhidden = (item for item in value if getattr(item, "id", None) not in self._ids)
            value[:] = [item for item in unhidden if not self.scrub(item, in_record)]
        elif holds_messages and value is not None:
            return self.scrub(value, in_record)
        return False
