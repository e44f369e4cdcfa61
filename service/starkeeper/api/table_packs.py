"""Fills in a pack or a handout from a table, which knows more than the request names."""

from collections.abc import Container
from contextlib import suppress

from protobuf.wkt import Any as Packed
from protobuf.wkt import Struct

from starkeeper.api.given import game_of
from starkeeper.api.table_things import fill_things
from starkeeper.club.encounters import request_in
from starkeeper.club.kept import Kept
from starkeeper.club.kinds import id_of, kinds, references, unpack_stored
from starkeeper.club.portraits import fill_portraits
from starkeeper.club.records import Records
from starkeeper.club.session import Session, denied
from starkeeper.club.standing import is_standing
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError, invalid
from starkeeper.core.wording import listing
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.pack_service_pb import PackEdition, PrintHandoutsRequest, PrintPackRequest
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import hide, is_scene

_MOST_VALUES = 1000


def fill_pack(
    session: Session, records: Records, viewer: Viewer, request: PrintPackRequest | PrintHandoutsRequest
) -> None:
    if isinstance(request, PrintPackRequest):
        if request.edition > PackEdition.PLAYER and not session.is_gamekeeper:
            raise denied("Only a Gamekeeper may print a run-book or the whole kit.", "GAMEKEEPER_ONLY")
        request.title = request.title.strip() or session.table.name
        request.values = request.values or _all_that_it_has(records, request.system)
    fill_things(session, records, viewer, request, in_starts=False)
    values = [unpack_stored(packed) for packed in request.values]
    at_hand = set(map(id_of, values)) - {""}
    for place, value in enumerate(values):
        if isinstance(value, Note) and id_of(value):
            _settle_who_reads(session, records, value, at_hand)
        elif isinstance(value, Encounter) and session.is_gamekeeper:
            _fill_in_the_absent(session, records, value, at_hand)
        else:
            continue
        request.values[place] = Packed.pack(value)


def _all_that_it_has(records: Records, system: str) -> list[Packed]:
    """Return references to a table's cast and maps, and to the Gamekeeper's notes and encounters, oldest first."""
    games = {kept.id: game_of([kept.message()]) for kept in records.listed() if _belongs_in_a_pack(kept)}
    if not system and len(several := sorted(set(games.values()) - {""})) > 1:
        message = f"This table has more than one game. Give the system to print: {listing(several, 'or')}."
        raise invalid("INVALID_FIELD", message, "system")
    wanted = [records.seen[record_id] for record_id, game in games.items() if not system or game in ("", system)]
    if len(wanted) > _MOST_VALUES:
        message = f"This table has {len(wanted):,} things, and a pack holds {_MOST_VALUES:,}. Give the values to print."
        raise invalid("INVALID_FIELD", message, "values")
    return [Packed.pack(kinds()[kept.kind](record=Record(id=kept.id))) for kept in wanted]


def _belongs_in_a_pack(kept: Kept) -> bool:
    empty = kinds()[kept.kind]()
    if kept.pending or kept.set_aside or is_scene(empty) or is_standing(empty.desc()):
        return False
    is_a_players_note = isinstance(empty, Note) and kept.message().author_id in kept.controllers
    return not is_a_players_note


def _settle_who_reads(session: Session, records: Records, note: Note, at_hand: Container[str]) -> None:
    """Hide a note whose subject is hidden. The table knows that even when the subject is not being printed."""
    if not session.is_gamekeeper:
        note.secrecy = None
    elif not records.is_known_to(records.seen[id_of(note)], EVERYONE):
        hide(note)
    if note.about not in at_hand:
        note.about = note.place = ""


def _fill_in_the_absent(session: Session, records: Records, encounter: Encounter, at_hand: Container[str]) -> None:
    """Fill in the encounter's records that are not in the pack.

    If one cannot be found, the encounter's page says so.
    """
    with suppress(CallError):
        start = request_in(encounter)
        for path, reference in list(references(start)):
            if id_of(reference) not in at_hand:
                fill_portraits(session, records.fill_reference(reference, path))
        encounter.start = Struct.from_json(start.to_json())
