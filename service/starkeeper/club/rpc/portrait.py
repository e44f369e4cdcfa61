from msgspec.structs import replace

from starkeeper.club.kept import Kept, require_playable, stored_form
from starkeeper.club.portraits import keep_pictures, portraits_in, stored_pictures
from starkeeper.club.records import Records
from starkeeper.club.refusals import not_yours
from starkeeper.club.rpc.record import logged
from starkeeper.club.session import Session
from starkeeper.club.summaries import did_to, only_secrets_differ
from starkeeper.core.errors import CallError, Status, invalid
from starkeeper.gen.v1 import portrait_service_pb as pb
from starkeeper.gen.v1.club_pb import StoredRecord
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.portrait_pb import Portrait


def _no_portrait() -> CallError:
    return CallError(Status.NOT_FOUND, "PORTRAIT_NOT_FOUND", "That has no portrait that you can see.")


def _changeable(session: Session, records: Records, record_id: str) -> Kept:
    kept = records.find(record_id)
    if kept.deleted:
        require_playable(kept)
    if not hasattr(kept.message(), "portrait"):
        raise invalid("WRONG_RECORD_KIND", f"Only characters and ships have portraits. This is a {kept.kind}.")
    if not session.is_gamekeeper and session.member.id not in kept.controllers:
        raise not_yours(kept.message(), session.member.id)
    return kept


def _saved(session: Session, records: Records, before: Kept, portrait: Portrait | None, did: str) -> StoredRecord:
    value = before.message()
    value.portrait = portrait
    after = replace(before, data=stored_form(value, before))
    is_same = after.data == before.data
    is_private = session.is_gamekeeper and (is_same or only_secrets_differ(before, after))
    return logged(session, records, records.put(after), did_to(session, did, after), is_private=is_private)


def set_portrait(request: pb.SetPortraitRequest, session: Session) -> StoredRecord:
    records = Records(session)
    kept = _changeable(session, records, request.record_id)
    from starkeeper.core.pictures import portrait_from  # A worker loads Pillow only if it must.

    picture = portrait_from(request.image, "image")
    keep_pictures(session, [picture])
    return _saved(session, records, kept, Portrait(digest=picture.digest), "changed the portrait of")


def get_portrait(request: pb.GetPortraitRequest, session: Session) -> Document:
    records = Records(session)
    seen = records.copy_for(records.find(request.record_id), session.reader)
    own: Portrait | None = getattr(seen, "portrait", None)
    digest = request.digest or (own.digest if own else "")
    is_seen = seen is not None and any(portrait.digest == digest for portrait in portraits_in(seen))
    if not (is_seen and (image := stored_pictures(session, [digest]).get(digest))):
        raise _no_portrait()
    return Document(data=image, content_type="image/jpeg", file_name="portrait.jpg")


def delete_portrait(request: pb.DeletePortraitRequest, session: Session) -> StoredRecord:
    records = Records(session)
    kept = _changeable(session, records, request.record_id)
    if kept.message().portrait is None:
        raise _no_portrait()
    return _saved(session, records, kept, None, "removed the portrait of")
