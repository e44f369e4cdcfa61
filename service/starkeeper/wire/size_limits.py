"""Refuses a request with too many parts before it is read, since each costs far more in memory than on the wire."""

import re
from functools import cache

from protobuf import DescMessage

from starkeeper.core.errors import CallError, Status

MAX_PARTS = 300_000
MAX_VALUES = 1_000_000
_HARMLESS_BYTES = MAX_PARTS
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def _too_many() -> CallError:
    message = f"A request may have at most {MAX_PARTS:,} objects and lists, and {MAX_VALUES:,} values."
    return CallError(Status.RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", f"{message} Send less in each call.")


def check_json_size(text: str) -> None:
    # Removing strings is slow, so it is done only if the punctuation inside them could change the answer.
    if len(text) > _HARMLESS_BYTES and _has_too_many(text) and _has_too_many(_STRING.sub("", text)):
        raise _too_many()


def _has_too_many(text: str) -> bool:
    return text.count("{") + text.count("[") > MAX_PARTS or text.count(",") > MAX_VALUES


@cache
def _inner_messages(desc: DescMessage) -> dict[int, DescMessage]:
    inner = (
        (field.number, getattr(field.value, "message", None) or getattr(field.value, "element", None))
        for field in desc.fields
    )
    return {number: kind for number, kind in inner if isinstance(kind, DescMessage)}


@cache
def _packed_numbers(desc: DescMessage) -> set[int]:
    return {field.number for field in desc.fields if getattr(field.value, "packed", False)}


def check_binary_size(desc: DescMessage, data: bytes) -> None:
    """Count the fields on the wire. Bytes that make no sense are left for the parser to explain."""
    if len(data) <= _HARMLESS_BYTES:
        return
    waiting = [(desc, 0, len(data))]
    parts = 0
    fields = 0
    while waiting:
        message, place, end = waiting.pop()
        while place < end:
            tag, place = _varint(data, place)
            fields += 1
            if tag & 7 == 2:
                length, place = _varint(data, place)
                if inner := _inner_messages(message).get(tag >> 3):
                    waiting.append((inner, place, min(place + length, end)))
                    parts += 1
                elif tag >> 3 in _packed_numbers(message):
                    fields += length
                place += length
            else:
                place = _varint(data, place)[1] if tag & 7 == 0 else place + {1: 8, 5: 4}.get(tag & 7, 0)
            if parts > MAX_PARTS or fields > MAX_VALUES:
                raise _too_many()


def _varint(data: bytes, place: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(data[place : place + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, place + count + 1
    return value, place + 10
