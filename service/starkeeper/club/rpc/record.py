from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace
from protobuf.wkt import Any as Packed

from starkeeper.club.authority import refuse_gamekeeper_fields
from starkeeper.club.changes import changes_in
from starkeeper.club.encounters import check_encounter, refuse_to_share
from starkeeper.club.history import keep_revisions, latest_change
from starkeeper.club.kept import Kept, require_playable, stored_form
from starkeeper.club.kinds import (
    ENCOUNTER,
    NOTE,
    id_of,
    kind_of,
    references,
    refuse_repeats,
    require_kind,
    unpack_given,
    unpack_stored,
)
from starkeeper.club.log import PAGE_BYTES, append, next_event, read_event
from starkeeper.club.notes import add_note, require_author, revise_note
from starkeeper.club.people import members_at
from starkeeper.club.portraits import keep_pictures, take_pictures
from starkeeper.club.private_fields import keep_private_fields, private_fields_at
from starkeeper.club.record_parts import take_parts
from starkeeper.club.records import Records
from starkeeper.club.refusals import not_yours
from starkeeper.club.revision import refresh_copies, revise_given
from starkeeper.club.session import Session, denied, not_found
from starkeeper.club.standing import check_new_standing, is_standing, refuse_secrecy
from starkeeper.club.summaries import change_between, did_to, only_secrets_differ, summarise
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError, Status, invalid, not_allowed, within
from starkeeper.core.messages import name_of
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.v1 import record_service_pb as pb
from starkeeper.gen.v1.club_pb import EventKind, Role, StoredRecord
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.secrecy.subjects import Words
from starkeeper.secrecy.views import hide, marked
from starkeeper.wire.validation import validate


def _whole(records: Records, kept: Kept) -> StoredRecord:
    value = records.open(kept)
    stored = StoredRecord(
        id=kept.id,
        etag=kept.etag,
        kind=kept.kind,
        name=name_of(value),
        controllers=kept.controllers,
        pending=kept.pending,
        deleted=kept.deleted,
        value=Packed.pack(value),
    )
    if kept.set_aside:
        stored.set_aside = True
    return stored


def _seen(session: Session, stored: StoredRecord) -> StoredRecord:
    view = Viewer(session.member).see_record(stored)
    assert view is not None
    return view


def logged(session: Session, records: Records, kept: Kept, words: Words, *, is_private: bool = False) -> StoredRecord:
    session.require_open()
    stored = _whole(records, kept)
    event = next_event(session, EventKind.NOTE if kept.kind == NOTE else EventKind.RECORD)
    event.changes = changes_in(records)
    if is_private:
        event.visibility = Visibility.BLIND if session.is_gamekeeper else Visibility.GAMEKEEPER
    if kept.kind != NOTE:  # Notes are not undone, so that an undo always reaches the last change in play.
        keep_revisions(records, event.number)
    append(session, event, stored, summarise(event, words), records)
    return _seen(session, stored)


def _checked_value(session: Session, records: Records, packed: Packed) -> Any:
    with within("value"):
        value = unpack_given(packed)
        require_kind(kind_of(value.desc()), "@type")
        if not session.is_gamekeeper:
            refuse_gamekeeper_fields(value)
        keep_pictures(session, take_pictures(session, value))
        for inner in records.fill(value):
            # A fight or a ship changes the records that it holds, so a player must control them.
            if not session.is_gamekeeper and session.member.id not in inner.record.controllers:
                raise not_yours(inner, session.member.id)
        validate(value)
        refuse_repeats(value)
        if kind_of(value.desc()) == ENCOUNTER:
            check_encounter(session, records, value)
    return value


def _keep_gamekeepers_part(value: Any, stored: Any) -> None:
    """Keep the stored secrecy and secret fields, because a player may not overwrite the Gamekeeper's."""
    for field in value.desc().fields:
        if (field.name == "secrecy" or marked(field, ext_secret)) and field in stored:
            setattr(value, field.local_name, getattr(stored, field.local_name))


def _is_a_players(session: Session, value: Any, controllers: list[str]) -> bool:
    players = {member.id for member in members_at(session.db, session.table.id) if member.role == Role.PLAYER}
    return not players.isdisjoint(controllers) and not getattr(value, "npc", False)


def _checked_controllers(session: Session, member_ids: list[str], before: Collection[str] = ()) -> list[str]:
    """Refuse an unknown member.

    A former controller who has left is just dropped, so that a list can be sent back as it was read.
    """
    known = {member.id for member in members_at(session.db, session.table.id)}
    if unknown := [member_id for member_id in member_ids if member_id not in known and member_id not in before]:
        raise not_found("member", unknown[0])
    return sorted(known.intersection(member_ids))


def _changeable(session: Session, records: Records, record_id: str, etag: str) -> Kept:
    kept = records.find(record_id, etag)
    if kept.kind == NOTE:
        require_author(session, kept.message())
    elif not session.is_gamekeeper and not kept.pending:
        raise denied("An approved record changes through play, or by a Gamekeeper's hand.")
    if kept.deleted:
        require_playable(kept)
    return kept


def create_record(request: pb.CreateRecordRequest, session: Session) -> StoredRecord:
    assert request.value is not None
    records = Records(session)
    value = _checked_value(session, records, request.value)
    if kind_of(value.desc()) == ENCOUNTER:
        refuse_to_share(request)
    with within("value"):
        revise_given(session, value)
    if request.visibility == Visibility.GAMEKEEPER:
        hide(value)
    if kind_of(value.desc()) == NOTE:
        kept = add_note(session, records, value, request.visibility, _checked_controllers(session, request.controllers))
        return logged(session, records, kept, did_to(session, "wrote", kept))
    if is_standing(value.desc()):
        check_new_standing(session, records, value)
        kept = records.add(value, [])
        return logged(session, records, kept, did_to(session, "added", kept))
    if not session.is_gamekeeper:
        kept = records.add(value, [session.member.id], pending=True)
        return logged(session, records, kept, did_to(session, "submitted", kept))
    controllers = _checked_controllers(session, request.controllers)
    if not request.visibility and value.secrecy is None and not _is_a_players(session, value, controllers):
        hide(value)
    kept = records.add(value, controllers)
    return logged(session, records, kept, did_to(session, "added", kept))


def visible_records(
    session: Session, kind: str = "", after: str = "", *, deleted: bool = False
) -> Iterator[StoredRecord]:
    records = Records(session)
    return (_seen(session, _whole(records, kept)) for kept in records.listed(kind, after, deleted=deleted))


def list_records(request: pb.ListRecordsRequest, session: Session) -> pb.ListRecordsResponse:
    if request.kind:
        require_kind(request.kind, "kind")
    page: list[StoredRecord] = []
    size = 0
    for stored in visible_records(session, request.kind, request.page_token, deleted=request.show_deleted):
        size += len(stored.to_binary())
        if len(page) == (request.page_size or 50) or (page and size > PAGE_BYTES):
            return pb.ListRecordsResponse(records=page, next_page_token=page[-1].id)
        page.append(stored)
    return pb.ListRecordsResponse(records=page)


def get_record(request: pb.GetRecordRequest, session: Session) -> StoredRecord:
    records = Records(session)
    return _seen(session, _whole(records, records.find(request.record_id)))


def get_record_parts(request: pb.GetRecordPartsRequest, session: Session) -> pb.GetRecordPartsResponse:
    stored = get_record(pb.GetRecordRequest(record_id=request.record_id), session)
    assert stored.value is not None
    value = unpack_stored(stored.value)
    parts = take_parts(value, set(request.held))
    stored.value = Packed.pack(value)
    return pb.GetRecordPartsResponse(stored=stored, parts=parts)


def update_record(request: pb.UpdateRecordRequest, session: Session) -> StoredRecord:
    records = Records(session)
    if request.visibility and not session.is_gamekeeper and records.find(request.record_id).kind != NOTE:
        raise denied("Only a Gamekeeper may set visibility.", "GAMEKEEPER_ONLY")
    if request.visibility and request.secrecy is not None:
        raise invalid("INVALID_FIELD", "Give visibility or secrecy, not both.", "secrecy")
    kept = before = _changeable(session, records, request.record_id, request.etag)
    if kept.kind == ENCOUNTER:
        refuse_to_share(request)
    if request.value is not None or request.clear or request.visibility or request.secrecy is not None:
        kept = replace(kept, data=stored_form(_updated_value(session, records, kept, request), kept))
    elif request.controllers is None and not request.has_field("set_aside"):
        message = "Give something to change: value, visibility, secrecy, clear, controllers or setAside."
        raise invalid("INVALID_FIELD", message)
    if request.controllers is not None:
        author = [one for one in kept.controllers if kept.kind == NOTE and one == kept.message().author_id]
        member_ids = [*request.controllers.member_ids, *author]
        kept = replace(kept, controllers=_checked_controllers(session, member_ids, kept.controllers))
    if request.has_field("set_aside"):
        if kept.kind == NOTE or is_standing(kept.message().desc()):
            raise invalid("WRONG_RECORD_KIND", "A note or a campaign cannot be set aside.", "setAside")
        kept = replace(kept, set_aside=request.set_aside)
    is_private = (session.is_gamekeeper or kept.kind == NOTE) and only_secrets_differ(before, kept, session.reader)
    saved = records.put(kept)
    refresh_copies(records)
    return logged(session, records, saved, change_between(session, before, kept), is_private=is_private)


def _updated_value(session: Session, records: Records, kept: Kept, request: pb.UpdateRecordRequest) -> Any:
    if request.value is not None:
        value = _checked_value(session, records, request.value)
    else:
        value = records.open(kept) if kept.kind == NOTE else kept.message()
    if kind_of(value.desc()) != kept.kind:
        raise invalid("WRONG_RECORD_KIND", f"This record is a {kept.kind}, and stays one.", "value.@type")
    if id_of(value) == kept.id:
        kept.check_etag(value.record.etag)
    owns_its_secrets = session.is_gamekeeper or kept.kind == NOTE
    cleared = private_fields_at(value, request.clear) if owns_its_secrets else []
    if request.value is not None:
        with within("value"):
            revise_given(session, value, records.open(kept, live=True))
    keep_private_fields(value, kept.message())
    for holder, field in cleared:
        del holder[field]
    if not owns_its_secrets:
        _keep_gamekeepers_part(value, kept.message())
    if request.visibility == Visibility.GAMEKEEPER:
        hide(value)
    elif request.visibility == Visibility.PUBLIC:
        value.secrecy = None
    elif request.secrecy is not None:
        value.secrecy = request.secrecy
    if kept.kind == NOTE:
        revise_note(session, records, value, kept)
    if is_standing(value.desc()):
        refuse_secrecy(value)
    return value


def approve_record(request: pb.ApproveRecordRequest, session: Session) -> StoredRecord:
    records = Records(session)
    kept = _changeable(session, records, request.record_id, request.etag)
    if not kept.pending:
        raise not_allowed("RECORD_NOT_PENDING", "This record is not waiting for approval.")
    if not request.etag and _was_changed_by_its_player(session, kept):
        message = "The player has changed this since they submitted it. Read it, and approve it with its etag."
        raise CallError(Status.ABORTED, "STALE_ETAG", message, metadata={"recordId": kept.id})
    return logged(session, records, records.put(replace(kept, pending=False)), did_to(session, "approved", kept))


def _was_changed_by_its_player(session: Session, kept: Kept) -> bool:
    latest = read_event(session, latest_change(session, kept.id))
    return latest.member_id in kept.controllers and latest.method.endswith("/UpdateRecord")


def delete_record(request: pb.DeleteRecordRequest, session: Session) -> StoredRecord:
    records = Records(session)
    kept = _changeable(session, records, request.record_id, request.etag)
    if holders := records.holders(kept.id):
        named = listing(_called(records.find(holder)) for holder in holders[:10])
        message = f"This is part of {named}. Delete that first, take this out of it, or set this aside."
        raise not_allowed("RECORD_IN_USE", message)
    return logged(session, records, records.put(replace(kept, deleted=True)), did_to(session, "deleted", kept))


def _called(holder: Kept) -> str:
    noun = holder.kind.partition(".")[2].lower()
    name = name_of(holder.message())
    return f"the {noun} {quoted(name)}" if name else f"an unnamed {noun}"


def restore_record(request: pb.RestoreRecordRequest, session: Session) -> StoredRecord:
    records = Records(session)
    kept = records.find(request.record_id, request.etag)
    if not kept.deleted:
        raise not_allowed("RECORD_NOT_DELETED", "This record is not deleted.")
    if is_standing(kept.message().desc()):
        check_new_standing(session, records, kept.message())
    for _, reference in references(kept.message()):
        require_playable(records.find(id_of(reference)))
    return logged(session, records, records.put(replace(kept, deleted=False)), did_to(session, "brought back", kept))
