"""Standing records.

A table has at most one of each kind, such as a campaign's clock, and adds it to calls by itself.
"""

from functools import cache
from typing import Any

from protobuf import DescField, DescMessage

from starkeeper.club.kinds import id_of, kind_of, references
from starkeeper.club.records import Records
from starkeeper.club.session import Session, denied
from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import element_of
from starkeeper.gen.v1.marks_pb import ext_standing
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.views import marked
from starkeeper.wire.schema import own_files


@cache
def _standing_fields(request: DescMessage) -> list[tuple[DescField, DescMessage]]:
    fields = ((field, element_of(field)) for field in request.fields if marked(field, ext_standing))
    return [(field, kind) for field, kind in fields if isinstance(kind, DescMessage)]


@cache
def is_standing(desc: DescMessage) -> bool:
    messages = (message for file in own_files() for message in file.messages)
    return any(kind is desc for message in messages for _, kind in _standing_fields(message))


def add_standing(records: Records, request: Any) -> None:
    """Add the table's standing records to a request, if the request names some other stored record."""
    for field, kind in _standing_fields(request.desc()):
        if field not in request and any(references(request)):
            for kept in records.listed(kind_of(kind)):
                setattr(request, field.local_name, kind.type(record=Record(id=kept.id)))


def save_standing(records: Records, request: Any, reply: Any) -> None:
    """Store a standing record that a call has made for the first time."""
    for field, _ in _standing_fields(request.desc()):
        value = getattr(reply, field.local_name, None)
        is_new = value is not None and not id_of(value) and field not in request
        if is_new and any(references(request)):
            value.record = records.add(value, []).record()  # type: ignore[union-attr]


def check_new_standing(session: Session, records: Records, value: Any) -> None:
    noun = value.desc().name.lower()
    if not session.is_gamekeeper:
        raise denied(f"Only a Gamekeeper may add a {noun}.")
    if any(records.listed(kind_of(value.desc()))):
        raise not_allowed("RECORD_REPEATED", f"This table has a {noun} already. Edit that one, or delete it first.")
    refuse_secrecy(value)


def refuse_secrecy(value: Any) -> None:
    if value.secrecy is not None:
        raise invalid("INVALID_FIELD", f"A {value.desc().name.lower()} cannot be hidden.", "value.secrecy")
