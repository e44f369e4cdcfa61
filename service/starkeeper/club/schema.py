"""The store's SQL tables as they are today. Any change here needs a migration.

Messages are kept in protobuf's binary form, so a later release can read them whole. A release that adds a field to any
stored message also needs a migration, even an empty one. That stops an older release from opening the store and
dropping the field. Times are milliseconds since 1970.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    TypeDecorator,
    UnicodeText,
    false,
)

FORMAT = "2"
"""The newest migration's revision. Asking Alembic would cost each worker and pool process 10 MB."""


class Text(TypeDecorator[str]):
    """Text without NUL, which PostgreSQL cannot hold."""

    impl = UnicodeText
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


metadata = MetaData()


def _owner(**details: bool) -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), **details)  # type: ignore[arg-type]


def _needed(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    _needed("created", BigInteger),
    _needed("last_event", Integer),
    _needed("night", Integer),
    _needed("log_size", BigInteger),  # The bytes that its events, records and revisions take.
    _needed("settings", LargeBinary),  # A Table, with only what people set.
)
members = Table(
    "members",
    metadata,
    _owner(primary_key=True),
    Column("id", Text, primary_key=True),
    _needed("joined", Integer),  # An event's number.
    _needed("name", Text),
    _needed("role", Integer),
    Column("admin_key_id", Text),  # The key of the admin who made the table, which may use this seat.
)
keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(index=True),  # Null for an admin's.
    Column("member_id", Text),
    Column("hash", Text, nullable=False, unique=True),
    _needed("device", Text),
    _needed("created", BigInteger),
    _needed("revoked", Boolean),
)
admin_links = Table(  # See `admins.py`.
    "admin_links",
    metadata,
    Column("hash", Text, primary_key=True),
    _needed("expires", BigInteger),
)
invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(index=True, nullable=False),
    Column("hash", Text, nullable=False, unique=True),
    Column("member_id", Text),
    Column("made_by", Text),
    _needed("role", Integer),
    _needed("name", Text),
    _needed("revoke_keys", Boolean),
    _needed("expires", BigInteger),
    _needed("spent", Boolean),
)
nights = Table(
    "nights",
    metadata,
    _owner(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _needed("seed", Text),
    _needed("hidden_seed", Text),
    _needed("calls", Integer),
    _needed("hidden_calls", Integer),
    Column("started", BigInteger),
    Column("ended", BigInteger),
)


def _record_state() -> list[Column[Any]]:
    return [
        _needed("controllers", JSON),
        _needed("pending", Boolean),
        _needed("deleted", Boolean),
        Column("set_aside", Boolean, nullable=False, server_default=false()),
    ]


records = Table(
    "records",
    metadata,
    _owner(primary_key=True),
    Column("id", Text, primary_key=True),
    _needed("position", Integer),
    _needed("kind", Text),
    _needed("etag", Text),
    Column("undos", Integer, nullable=False, server_default="0"),  # How often a change to it has been undone.
    *_record_state(),
    _needed("data", LargeBinary),  # The records inside it are bare references.
    Index("ix_records_position", "table_id", "position", unique=True),
)
links = Table(  # Which live record holds which. A note holds `about:ID`, which does not block deletion.
    "links",
    metadata,
    _owner(primary_key=True),
    Column("holder", Text, primary_key=True),
    Column("held", Text, primary_key=True),
    Index("ix_links_held", "table_id", "held"),
)
revisions = Table(  # Records as they were before each event that is not undone.
    "revisions",
    metadata,
    _owner(primary_key=True),
    Column("event", Integer, primary_key=True, autoincrement=False),
    Column("record_id", Text, primary_key=True),
    *_record_state(),
    _needed("data", LargeBinary),  # Empty if it is in `deltas`, where its series is the record's id.
    Column("generation", Integer),
    Index("ix_revisions_record", "table_id", "record_id", "event"),
)
portraits = Table(  # Each picture once. Records, revisions and events hold only its digest.
    "portraits",
    metadata,
    _owner(primary_key=True),
    Column("digest", Text, primary_key=True),
    _needed("image", LargeBinary),
)
option_changes = Table(  # The events that changed the house rules and are not undone.
    "option_changes",
    metadata,
    _owner(primary_key=True),
    Column("event", Integer, primary_key=True, autoincrement=False),
)
events = Table(
    "events",
    metadata,
    _owner(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _needed("night", Integer),
    _needed("undone", Boolean),
    _needed("event", LargeBinary),  # An Event, whole, less its result and trace.
    Column("reply", LargeBinary),  # An Any.
    Column("versions", LargeBinary),  # What players read of it: see `versions.py`.
    Column("briefs", LargeBinary),  # What it did to each reader's views: see `briefs.py`.
    Column("series", Text),  # If the three columns above are large, they are in this series of `deltas`.
    Column("generation", Integer),
    Column("briefs_withdrawn", Boolean, nullable=False, server_default=false()),
    Column("request_id", Text),  # Hashed, to fit an index.
    Column("request_hash", Text),
    Index("ix_events_request", "table_id", "request_id", unique=True),
    Index("ix_events_night", "table_id", "night", "number"),
)
deltas = Table(  # See `deltas.py`.
    "deltas",
    metadata,
    _owner(primary_key=True),
    Column("series", Text, primary_key=True),
    Column("generation", Integer, primary_key=True, autoincrement=False),
    _needed("data", LargeBinary),
)
access_limits = Table(  # See `access_limits.py`. It outlives each table, and every restore.
    "access_limits",
    metadata,
    Column("id", Text, primary_key=True),  # A key's, an invitation's or a member's.
    _needed("role", Integer),
    _needed("decided", BigInteger),
)
