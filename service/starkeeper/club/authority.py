"""Decides what a player may ask for, from the marks on the protos."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from protobuf import DescField, DescMessage, Message

from starkeeper.club.kinds import id_of, is_keepable, is_past_reply, keepables
from starkeeper.club.refusals import not_your_move, not_yours
from starkeeper.club.session import denied
from starkeeper.engine.stations import Station, crew_of, station_for
from starkeeper.gen.v1.marks_pb import ext_actor, ext_distance, ext_gamekeeper_only, ext_owner_only
from starkeeper.secrecy.concealment import held_by
from starkeeper.secrecy.views import children, marked


@cache
def gamekeeper_fields(desc: DescMessage) -> list[DescField]:
    return [field for field in desc.fields if marked(field, ext_gamekeeper_only)]


@cache
def actor_fields(desc: DescMessage) -> list[DescField]:
    return [field for field in desc.fields if marked(field, ext_actor)]


def _own_parts(message: Message[Any]) -> Iterator[Message[Any]]:
    """Yield the parts of a request that the caller wrote: all but stored records and the table's past replies."""
    yield message
    for _, child in children(message):
        if not (is_past_reply(child.desc()) or (is_keepable(child.desc()) and id_of(child))):
            yield from _own_parts(child)


def gamekeeper_field_in(message: Message[Any]) -> DescField | None:
    given = (field for part in _own_parts(message) for field in gamekeeper_fields(part.desc()) if field in part)
    return next(given, None)


def refuse_gamekeeper_fields(request: Message[Any]) -> None:
    if field := gamekeeper_field_in(request):
        raise denied(f"Only a Gamekeeper may set {field.json_name}.", "GAMEKEEPER_ONLY")


def _refuse_owners_fields(request: Message[Any], member_id: str) -> None:
    for part in _own_parts(request):
        given = next((field for field in part if marked(field, ext_owner_only)), None)
        if given and any(id_of(held) and member_id not in held.record.controllers for held in _held(part)):
            raise denied(f"A player sets {given.json_name} only for those whom they control.", "NOT_YOURS")


def distances_in(request: Message[Any]) -> list[str]:
    """Return each distance that the caller has given from their own map, with its unit."""
    given = ((part[field], field.proto.options) for part in _own_parts(request) for field in part)
    return [f"{value:,} {options[ext_distance]}" for value, options in given if options and options[ext_distance]]


def _held(message: Any) -> list[Any]:
    return [message] if is_keepable(message.desc()) else [c for _, c in children(message) if is_keepable(c.desc())]


def controlled_ids(records: Iterable[Any], member_id: str) -> set[str]:
    """Return the ids of the participants in these records for whom a member may act."""
    mine: set[str] = set()
    others: set[str] = set()

    def visit(message: Any, controls_holder: bool) -> None:
        stored = [held for held in _held(message) if id_of(held)]
        controls = any(member_id in held.record.controllers for held in stored) if stored else controls_holder
        if isinstance(participant := getattr(message, "id", None), str):
            (mine if controls else others).add(participant)
        for field, child in children(message):
            if field.name != "record":
                visit(child, controls if is_keepable(message.desc()) or hasattr(message, "id") else controls_holder)

    for record in records:
        visit(record, False)
    return mine - others - {""}


class Part:
    """One player's part in some stored records: those whom they control, and the stations that they hold."""

    def __init__(self, records: Sequence[Any], member_id: str) -> None:
        self._records = records
        self._member_id = member_id
        self.controlled = controlled_ids(records, member_id)

    @cached_property
    def _ships(self) -> dict[str, Any]:
        """The ships on which some member holds a station, by their participants' ids."""
        participants = (part for record in self._records for part in _participants(record))
        return {part.id: held for part in participants for held in held_by(part) if crew_of(held)}

    def crewed(self) -> set[str]:
        return {one for one, ship in self._ships.items() if self._member_id in crew_of(ship)}

    def _station(self, actor_id: str, action: Any) -> Station:
        return station_for(self._ships[actor_id], action) if actor_id in self._ships else Station()

    def station_aboard(self, actor_id: str, action: Any) -> Station | None:
        """Return the station that an action needs.

        Return None unless the player serves on that ship and it is not concealed.
        """
        is_known = actor_id in self.crewed() and self._ships[actor_id].secrecy is None
        return self._station(actor_id, action) if is_known else None

    def acts_for(self, actor_id: str, action: Any) -> bool:
        return actor_id in self.controlled or self._member_id in self._station(actor_id, action).holders

    def may_send(self, action: Any) -> bool:
        return self.acts_for(action.actor, action) and not gamekeeper_field_in(action)

    def is_offered(self, action: Any) -> bool:
        """Whether to offer the player an action.

        A ship's controller may work any station, but is not offered someone else's.
        """
        return self.may_send(action) and self._station(action.actor, action).is_offered_to(self._member_id)


def _participants(message: Message[Any]) -> Iterator[Any]:
    for _, child in children(message):
        if held_by(child):
            yield child
        elif not is_keepable(child.desc()):
            yield from _participants(child)


def authorize_player(request: Message[Any], loaded: list[Any], member_id: str, *, writes: bool) -> set[str]:
    """Refuse what a player may not do.

    Return the owners of the dice that they may roll, as ids and request fields' names.
    """
    refuse_gamekeeper_fields(request)
    _refuse_owners_fields(request, member_id)
    theirs = Part(loaded, member_id)
    actors = 0
    for part, actor in actors_in(request):
        if isinstance(actor, str):
            actors += _check_participant(actor, part, theirs, is_action=part is not request)
        else:
            actors += _check_records(actor, part, member_id)
    if writes and not actors:
        raise denied("Nobody whom you play has a part in this, so it is the Gamekeeper's to do. Ask them.")
    if writes and (inline := next((path for path, value in keepables(request) if not id_of(value)), None)):
        raise denied(f"A player's {inline} must be a stored record. Give its record.id.", "RECORD_NEEDED")
    fields = {name for field in actor_fields(request.desc()) for name in (field.name, field.json_name)}
    return theirs.controlled | theirs.crewed() | {""} | fields


def actors_in(request: Message[Any]) -> Iterator[tuple[Any, Any]]:
    """Yield each part of a request that names an actor, with that actor: a participant's id, or a message."""
    for part in _own_parts(request):
        for field in actor_fields(part.desc()):
            value = getattr(part, field.local_name)
            yield from ((part, actor) for actor in (value if isinstance(value, list) else [value]) if actor is not None)


def _check_participant(actor_id: str, doing: Any, theirs: Part, *, is_action: bool) -> int:
    """Refuse a participant that the player does not act for. Return how many actors the field names: 0 or 1."""
    if not (actor_id or is_action):
        return 0
    if not theirs.acts_for(actor_id, doing):
        raise not_your_move(theirs.station_aboard(actor_id, doing))
    return 1


def _check_records(actor: Any, doing: Any, member_id: str) -> int:
    """Refuse records that the player does not act for. Return how many records the field holds."""
    for held in _held(actor):
        if not id_of(held):
            raise denied("A player acts for a stored record. Give its record.id.", "RECORD_NEEDED")
        station = station_for(held, doing)
        is_theirs = member_id in held.record.controllers
        if station.refusal is not None and (is_theirs or member_id in crew_of(held) or held.secrecy is None):
            raise station.refusal
        if not is_theirs and member_id not in station.holders:
            raise not_yours(held, member_id, station)
    return len(_held(actor))


def is_own_station(request: Message[Any], member_id: str) -> bool:
    """Whether every station that a request uses is this member's own, or has been given to nobody."""
    acting = ((held, part) for part, actor in actors_in(request) if not isinstance(actor, str) for held in _held(actor))
    return all(station_for(held, part).is_offered_to(member_id) for held, part in acting)
