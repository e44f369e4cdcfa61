"""Gives each of format 1's events its audience, once, and takes the names out of its scenes' ids."""

from collections.abc import Iterator
from typing import Any

import msgspec
import sqlalchemy as sa
from protobuf.wkt import Any as Packed

from starkeeper.club.kinds import kinds, unpack_stored
from starkeeper.club.migrations.format_1.ids import NewIds
from starkeeper.club.migrations.format_1.views import Concealment, players_view
from starkeeper.club.versions import Version, encode_versions
from starkeeper.gen.v1.club_pb import Event, StoredRecord
from starkeeper.secrecy.subjects import EVERYONE

_BATCH = 50


def _table(name: str, *keys: str, blobs: tuple[str, ...]) -> sa.TableClause:
    return sa.table(name, *map(sa.column, keys), *(sa.column(blob, sa.LargeBinary) for blob in blobs))


_EVENTS = _table("events", "table_id", "number", blobs=("event", "reply", "versions"))
_RECORDS = _table("records", "table_id", "id", "kind", blobs=("data",))
_REVISIONS = _table("revisions", "table_id", "event", "record_id", blobs=("data",))


def convert_events(db: sa.Connection) -> None:
    """Convert every table's events. Their column `versions` still holds what format 1 called an event's concealment."""
    for table_id in db.scalars(sa.text("SELECT id FROM tables")).all():
        new_ids = NewIds()
        for row in _events_with_replies(db, table_id):
            if changed := _converted(row, new_ids):
                here = (_EVENTS.c.table_id == table_id, _EVENTS.c.number == row.number)
                db.execute(sa.update(_EVENTS).where(*here).values(changed))
        for scene_id in new_ids.renamed_scenes():
            _rename_in_record(db, table_id, scene_id, new_ids)


def _events_with_replies(db: sa.Connection, table_id: str) -> Iterator[Any]:
    query = sa.select(_EVENTS).where(_EVENTS.c.table_id == table_id, _EVENTS.c.reply.is_not(None))
    after = 0
    while rows := db.execute(query.where(_EVENTS.c.number > after).order_by(_EVENTS.c.number).limit(_BATCH)).all():
        yield from rows
        after = rows[-1].number


def _converted(row: Any, new_ids: NewIds) -> dict[str, bytes]:
    """Return the columns that change."""
    reply = unpack_stored(Packed.from_binary(row.reply))
    value = unpack_stored(reply.value) if isinstance(reply, StoredRecord) and reply.value else reply
    scene_id = new_ids.meet(value)
    changed = {}
    if row.versions:
        concealment = msgspec.json.decode(row.versions, type=Concealment)
        summary, versions = Event.from_binary(row.event).summary, {}
        for member_id in {EVERYONE, *concealment.members()}:
            view = players_view(reply, concealment, member_id)
            if view is not None:
                new_ids.rename(view, scene_id)
            versions[member_id] = Version(summary, b"" if view is None else Packed.pack(view).to_binary())
        changed["versions"] = encode_versions(versions)
    if new_ids.rename(value, scene_id):
        if value is not reply:
            reply.value = Packed.pack(value)
        changed["reply"] = Packed.pack(reply).to_binary()
    return changed


def _rename_in_record(db: sa.Connection, table_id: str, scene_id: str, new_ids: NewIds) -> None:
    record = (_RECORDS.c.table_id == table_id, _RECORDS.c.id == scene_id)
    stored = db.execute(sa.select(_RECORDS).where(*record)).one()

    def renamed(data: bytes) -> bytes:
        scene = kinds()[stored.kind].from_binary(data)
        new_ids.rename(scene, scene_id)
        return scene.to_binary()

    db.execute(sa.update(_RECORDS).where(*record).values(data=renamed(stored.data)))
    earlier = (_REVISIONS.c.table_id == table_id, _REVISIONS.c.record_id == scene_id)
    for event in db.scalars(sa.select(_REVISIONS.c.event).where(*earlier)).all():
        one = (*earlier, _REVISIONS.c.event == event)
        data = db.execute(sa.select(_REVISIONS.c.data).where(*one)).scalar_one()
        db.execute(sa.update(_REVISIONS).where(*one).values(data=renamed(data)))
