"""Keeps the ids and names of hidden things out of whatever else mentions them.

`core.views` takes out the things themselves. A turn order, a list of targets or a sentence could still give one away,
in any system, so this looks for them everywhere.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct
from protobuf import DescField, DescMessage, Message, ScalarType

from starkeeper.club.kinds import is_keepable
from starkeeper.core.messages import element_of
from starkeeper.core.names import name_key
from starkeeper.gen.v1.trace_pb import Roll, Trace
from starkeeper.secrecy.views import children, walk

_PROSE = frozenset({"summary", "label", "outcome", "prompt"})
"""Inside a record, the fields that rules write sentences in. The rest of its text is people's own."""


class Concealed(Struct):
    """Something with `secrecy`."""

    controllers: list[str]
    ids: list[str]
    """Those that players must not see."""
    names: list[str]
    """Likewise."""
    known_as: list[str]
    """The ids and names that they may see."""


class Concealment(Struct, omit_defaults=True):
    """It is stored with its event, as JSON. So no field may be renamed, and a new one needs a default."""

    things: list[Concealed] = []
    open_names: list[str] = []
    """What other things are called, where that could be mistaken for a hidden one."""
    own_lines: dict[int, list[str]] = {}
    """The places of the trace's secret lines that some members may read, with those members' ids."""
    veiled_lines: list[int] = []
    """The places of those that anyone may read who controls all of `things`."""

    def lines_open_to(self, member_id: str) -> set[int]:
        places = {place for place, members in self.own_lines.items() if member_id in members}
        return places.union(self.veiled_lines if self.things and not self.kept_from(member_id).things else ())

    def kept_from(self, member_id: str) -> "Concealment":
        return Concealment([thing for thing in self.things if member_id not in thing.controllers], self.open_names)

    def __add__(self, other: "Concealment") -> "Concealment":
        lines = self.own_lines | other.own_lines, self.veiled_lines + other.veiled_lines
        return Concealment(self.things + other.things, self.open_names + other.open_names, *lines)


def _ids(message: Any) -> list[str]:
    record = getattr(message, "record", None)
    found = (getattr(message, "id", ""), getattr(message, "external_id", ""), record.id if record else "")
    return [one for one in found if one and isinstance(one, str)]


def _names(message: Any) -> list[str]:
    name = getattr(message, "name", "")
    return [name] if isinstance(name, str) and name.strip() else []


def _is_someone(message: Message[Any]) -> bool:
    return hasattr(message, "id") or hasattr(message, "secrecy")


def find_concealment(message: Message[Any]) -> Concealment:
    things: list[Concealed] = []
    in_view: list[tuple[list[str], list[str]]] = []
    parts: list[tuple[Concealed, list[Any]]] = []

    def visit(current: Any, parent: Any) -> None:
        if (secrecy := getattr(current, "secrecy", None)) is None:
            if _is_someone(current) and not _stands_for_hidden(current):
                in_view.append((_ids(current), _names(current)))
        else:
            # A participant stands for the character or ship that it holds.
            same = [current, parent] if hasattr(parent, "id") and not hasattr(parent, "record") else [current]
            record = getattr(current, "record", None)
            ids, names, controllers = _each(_ids, same), _each(_names, same), record.controllers if record else []
            if secrecy.hidden:
                things.append(Concealed(controllers, ids, names, []))
                inside = [inner for inner in walk(current) if _is_someone(inner) and not getattr(inner, "record", None)]
                parts.append((things[-1], inside))
                return
            named = "name" in map(name_key, secrecy.revealed_fields)
            things.append(Concealed(controllers, [], [] if named else names, ids + names * named))
            in_view.append((ids, names * named))
        for _, child in children(current):
            if not isinstance(child, Trace):
                visit(child, current)

    visit(message, None)
    # A result that carries a hidden thing's id is about that thing, and is not another in plain view.
    hidden_ids = {one for thing in things for one in thing.ids}
    open_names = {word for ids, names in in_view if hidden_ids.isdisjoint(ids) for word in ids + names}
    # The ids of a hidden ship's modules and crew give it away too, unless other ships use the same.
    for thing, inside in parts:
        thing.ids = sorted({*thing.ids, *(one for one in _each(_ids, inside) if one not in open_names)})
        thing.names = sorted({*thing.names, *_each(_names, inside)})
    hidden = [word.casefold() for thing in things for word in thing.ids + thing.names]
    return Concealment(things, sorted(name for name in open_names if any(word in name.casefold() for word in hidden)))


def _stands_for_hidden(message: Any) -> bool:
    inside = (getattr(child, "secrecy", None) for _, child in children(message))
    return hasattr(message, "id") and not hasattr(message, "record") and any(secrecy is not None for secrecy in inside)


def _each(words: Any, messages: Iterable[Any]) -> list[str]:
    return sorted({word for message in messages for word in words(message)})


class Mentions:
    """Finds whole words. Of `Guard` and `Guard 2`, the longer match is the one that is meant."""

    def __init__(self, words: Iterable[str], innocent: Iterable[str] = ()) -> None:
        innocent = set(innocent)
        self._words = set(words) - innocent
        longest_first = sorted(self._words | innocent, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def found_in(self, text: str) -> bool:
        return bool(self._words) and any(match[0] in self._words for match in self._pattern.finditer(text))


@cache
def text_fields(desc: DescMessage) -> list[DescField]:
    return [field for field in desc.fields if element_of(field) == ScalarType.STRING]


@cache
def _other_fields(desc: DescMessage) -> list[DescField]:
    return [field for field in desc.fields if element_of(field) != ScalarType.STRING]


class Scrubber:
    def __init__(self, concealment: Concealment) -> None:
        self.ids = {one for thing in concealment.things for one in thing.ids}
        names = {name for thing in concealment.things for name in thing.names}
        # An id such as `1` or `a` would be found in every sentence.
        wordlike = {one for one in self.ids if len(one) > 2 and not one.isdigit()}
        self.mentions = Mentions(names | wordlike, concealment.open_names)
        self.needed = bool(self.ids or names)

    def scrub(self, message: Any, in_record: bool = False) -> bool:
        """Clean a message in place, and return whether it was about something hidden."""
        in_record = in_record or is_keepable(message.desc())
        if targets := getattr(message, "targets", None) if hasattr(message, "action") else None:
            message.action.target = next((one for one in targets if one not in self.ids), message.action.target)
        tainted = False
        for field in text_fields(message.desc()):
            tainted |= self._scrub_text(message, field, prose=not in_record or field.name in _PROSE)
        for field in _other_fields(message.desc()):
            tainted |= self._scrub_inside(message, field, in_record)
        # Someone who is in plain view stays, less the mention; and a die stays, so that it can be verified.
        return tainted and not (hasattr(message, "id") or hasattr(message, "record") or isinstance(message, Roll))

    def disguise(self, action: Message[Any]) -> None:
        """Change the hidden ids in a player's action, so that naming one is like naming nothing that exists."""
        for part in walk(action):
            for field in text_fields(part.desc()):
                value = getattr(part, field.local_name)
                if isinstance(value, list):
                    value[:] = ["?" if text in self.ids else text for text in value]
                elif isinstance(value, str) and value in self.ids:
                    setattr(part, field.local_name, "?")

    def _gives_away(self, text: str, prose: bool) -> bool:
        return text in self.ids or (prose and self.mentions.found_in(text))

    def _scrub_text(self, message: Any, field: DescField, prose: bool) -> bool:
        value = getattr(message, field.local_name)
        if isinstance(value, list):
            value[:] = [text for text in value if not self._gives_away(text, prose)]
        elif isinstance(value, dict):
            kept = {key: text for key, text in value.items() if key not in self.ids and text not in self.ids}
            setattr(message, field.local_name, kept)
        elif self._gives_away(value, prose):
            del message[field]
            return True
        return False

    def _scrub_inside(self, message: Any, field: DescField, in_record: bool) -> bool:
        value, holds_messages = getattr(message, field.local_name), isinstance(element_of(field), DescMessage)
        if isinstance(value, dict):
            kept = {key: item for key, item in value.items() if key not in self.ids}
            kept = {key: item for key, item in kept.items() if not (holds_messages and self.scrub(item, in_record))}
            setattr(message, field.local_name, kept)
        elif holds_messages and isinstance(value, list):
            value[:] = [
                item for item in value if getattr(item, "id", None) not in self.ids and not self.scrub(item, in_record)
            ]
        elif holds_messages and value is not None:
            return self.scrub(value, in_record)
        return False
