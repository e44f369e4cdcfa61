"""Loads the `values` of a call that prints things of any game."""

from typing import Any

from protobuf.wkt import Any as Packed
from protobuf.wkt import Struct

from starkeeper.api.given import game_for, unpacked_values
from starkeeper.club.authority import refuse_gamekeeper_fields
from starkeeper.club.encounters import request_in
from starkeeper.club.house_rules import options_known_to
from starkeeper.club.kinds import id_of
from starkeeper.club.portraits import check_digests, fill_portraits
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import within
from starkeeper.gen.v1.encounter_pb import Encounter


def fill_things(session: Session, records: Records, viewer: Viewer, request: Any, *, in_starts: bool = True) -> None:
    """Put the caller's copy in place of each reference, and give the request the table's house rules.

    With `in_starts`, the references in each encounter's `start` are filled in too.
    """
    if not viewer.is_gamekeeper:
        refuse_gamekeeper_fields(request)
    values = unpacked_values(request)
    for place, value in enumerate(values):
        with within(f"values[{place}]"):
            _fill(session, records, viewer, value)
            if in_starts and isinstance(value, Encounter) and value.start is not None:
                start = request_in(value)
                _fill(session, records, viewer, start)
                value.start = Struct.from_json(start.to_json())
    request.values = [Packed.pack(value) for value in values]
    options = options_known_to(session, game_for(request, values), values)
    if request.options is None and options is not None:
        request.options = Packed.pack(options)


def _fill(session: Session, records: Records, viewer: Viewer, message: Any) -> None:
    if hasattr(message, "record") and id_of(message):
        loaded = [records.fill_reference(message)]
    else:
        check_digests(session, message)
        loaded = records.fill(message)
    if not viewer.is_gamekeeper:
        viewer.redact(loaded)
    fill_portraits(session, message)
