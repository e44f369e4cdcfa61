"""Holds a request to the limits on size as if each copy that it asks for were written out."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from protobuf import DescMessage, Message

from starkeeper.config import MAX_BODY_BYTES
from starkeeper.core.cancellation import stop_if_too_large
from starkeeper.core.errors import CallError, Status
from starkeeper.core.messages import element_of
from starkeeper.gen.v1.marks_pb import ext_copies
from starkeeper.secrecy.views import children, marked, walk
from starkeeper.wire.size_limits import MAX_PARTS


@cache
def _counts(desc: DescMessage) -> list[str]:
    return [field.local_name for field in desc.fields if marked(field, ext_copies)]


@cache
def can_ask_for_copies(desc: DescMessage) -> bool:
    seen, waiting = {desc}, [desc]
    while waiting:
        if _counts(current := waiting.pop()):
            return True
        inner = {kind for kind in map(element_of, current.fields) if isinstance(kind, DescMessage)} - seen
        seen |= inner
        waiting += inner
    return False


def _copied(message: Message[Any]) -> Iterator[tuple[Message[Any], int]]:
    """Yield each part that is to be copied, and how many of it there will be."""
    for name in _counts(message.desc()):
        if (times := getattr(message, name)) > 1:
            yield message, times
    for _, child in children(message):
        if can_ask_for_copies(child.desc()):
            yield from _copied(child)


def check_copies(request: Message[Any]) -> None:
    Copies().add(list(_copied(request)))


class Copies:
    """Counts what one call copies. Rules use it too, when they copy something that a request only names."""

    def __init__(self) -> None:
        self._size = 0
        self._parts = 0

    def add(self, copied: list[tuple[Message[Any], int]]) -> None:
        """Count things that are about to be copied, each with its number of copies.

        Refuse them if they pass a limit.
        """
        self._size += sum(len(part.to_binary()) * times for part, times in copied)
        if self._size > MAX_BODY_BYTES:
            raise _too_many(f"{self._size / 2**20:,.0f} MiB", f"{MAX_BODY_BYTES // 2**20} MiB")
        stop_if_too_large(self._size)
        self._parts += sum(sum(1 for _ in walk(part)) * times for part, times in copied)
        if self._parts > MAX_PARTS:
            raise _too_many(f"{self._parts:,} objects", f"{MAX_PARTS:,}")


def _too_many(amount: str, limit: str) -> CallError:
    message = f"The copies that this asks for come to at least {amount}, and the limit is {limit}."
    return CallError(Status.RESOURCE_EXHAUSTED, "TOO_MUCH_WORK", f"{message} Ask for fewer, or copy something smaller.")
