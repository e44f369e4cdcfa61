"""Sends a caller only the parts of a record that they lack. It works on the caller's copy, so it reveals nothing."""

from collections.abc import Collection
from hashlib import sha256
from typing import Any

from protobuf import DescFieldValueList, DescMessage, Message
from protobuf.wkt import Any as Packed

from starkeeper.club.kinds import id_of, is_keepable
from starkeeper.gen.v1.record_service_pb import RecordPart

_DIGEST_LENGTH = 16


def take_parts(value: Message[Any], held: Collection[str]) -> list[RecordPart]:
    """Empty a value's lists of messages, and return their items."""
    parts = []
    for field in value.desc().fields:
        if isinstance(field.value, DescFieldValueList) and isinstance(field.value.element, DescMessage):
            parts += [_part(field.json_name, item, held) for item in getattr(value, field.local_name)]
            del value[field]
    return parts


def _part(list_name: str, item: Message[Any], held: Collection[str]) -> RecordPart:
    packed = Packed.pack(item)
    digest = sha256(list_name.encode() + packed.value).hexdigest()[:_DIGEST_LENGTH]
    return RecordPart(list=list_name, digest=digest, value=None if digest in held else packed)


def omit_records(reply: Message[Any], record_ids: Collection[str]) -> None:
    """Clear each field of a reply that holds only these records."""
    for field in reply.desc().fields:
        value = getattr(reply, field.local_name)
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, Message) and is_keepable(item.desc()) and id_of(item) in record_ids for item in items):
            del reply[field]
