"""A table's prepared encounters, which only its Gamekeepers know of."""

import json
from functools import cache
from typing import Any

from protobuf import DescMessage, Message
from protobuf.wkt import Struct

from starkeeper.club.kinds import kind_of, reduce_to_reference, refuse_repeats
from starkeeper.club.portraits import keep_pictures, take_pictures
from starkeeper.club.records import Records
from starkeeper.club.session import Session, denied
from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import element_of
from starkeeper.core.wording import listing
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.record_service_pb import CreateRecordRequest, UpdateRecordRequest
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.secrecy.views import hide, is_scene
from starkeeper.wire.json_input import read_message
from starkeeper.wire.schema import own_files
from starkeeper.wire.validation import validate


@cache
def _start_requests() -> dict[str, type[Message[Any]]]:
    """Return the type of request that starts each kind of scene."""
    methods = (method for file in own_files() for service in file.services for method in service.methods)
    return {
        kind_of(made): method.input.type
        for method in methods
        if method.name.startswith("Start")
        for made in map(element_of, method.output.fields)
        if isinstance(made, DescMessage) and is_scene(made.type())
    }


def request_in(encounter: Encounter) -> Any:
    """Return the request that starts an encounter."""
    assert encounter.start is not None
    requests = _start_requests()
    if encounter.scene_kind not in requests:
        raise invalid("INVALID_FIELD", f"An encounter starts {listing(sorted(requests), 'or')}.", "sceneKind")
    with within("start"):
        try:
            text = encounter.start.to_json()
        except ValueError as error:
            raise invalid("INVALID_FIELD", f"The request cannot be read: {error}.") from None
        return read_message(requests[encounter.scene_kind], json.loads(text))


def check_encounter(session: Session, records: Records, encounter: Encounter) -> None:
    """Refuse an encounter that could start no scene. Otherwise hide it, and reduce its stored records to references."""
    if not session.is_gamekeeper:
        raise denied("Only a Gamekeeper may prepare an encounter.", "GAMEKEEPER_ONLY")
    start = request_in(encounter)
    with within("start"):
        if start.dice is not None or start.table is not None:
            raise invalid("INVALID_FIELD", "Leave out dice and table. They are given when the encounter is started.")
        keep_pictures(session, take_pictures(session, start))
        cast = records.fill(start)
        validate(start)
        refuse_repeats(start)
    for reference in cast:
        reduce_to_reference(reference)
    encounter.start = Struct.from_json(start.to_json())
    hide(encounter)


def refuse_to_share(request: CreateRecordRequest | UpdateRecordRequest) -> None:
    """Refuse a call on an encounter that asks to show it, or to hand it to someone."""
    if isinstance(request, CreateRecordRequest):
        shares = bool(request.controllers)
    else:
        shares = request.controllers is not None or request.secrecy is not None or bool(request.clear)
    if shares or request.visibility == Visibility.PUBLIC:
        raise invalid("INVALID_FIELD", "Players never see a prepared encounter. Start it, and they see the scene.")
