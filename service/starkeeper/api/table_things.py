"""Loads the `values` of a call that prints things of any game."""

from typing import Any

from protobuf.wkt import Any as Packed

from starkeeper.api.given import game_of, unpacked_values
from starkeeper.club.authority import refuse_gamekeeper_fields
from starkeeper.club.house_rules import options_for, options_for_player
from starkeeper.club.kinds import become, id_of
from starkeeper.club.portraits import check_digests, fill_portraits
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import within


def fill_things(session: Session, records: Records, viewer: Viewer, request: Any) -> None:
    """Put the caller's copy in place of each reference, and give the request the table's house rules."""
    if not viewer.is_gamekeeper:
        refuse_gamekeeper_fields(request)
    values = unpacked_values(request)
    for place, value in enumerate(values):
        with within(f"values[{place}]"):
            if not id_of(value):
                check_digests(session, value)
            _fill(records, viewer, value)
            fill_portraits(session, value)
    request.values = [Packed.pack(value) for value in values]
    options = options_for(session.table, game_of(values))
    if request.options is None and options is not None:
        request.options = Packed.pack(options if viewer.is_gamekeeper else options_for_player(options, values))


def _fill(records: Records, viewer: Viewer, value: Any) -> None:
    loaded = [records.fill_reference(value)] if id_of(value) else records.fill(value)
    if not viewer.is_gamekeeper:
        for record in loaded:
            become(record, viewer.see(record) or type(record)())
