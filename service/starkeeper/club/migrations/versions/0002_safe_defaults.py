"""The second format: each reader's version and brief of an event, scenes set aside, more undo, and limits on access."""

import sqlalchemy as sa
from alembic import op

from starkeeper.club.migrations.format_1.events import convert_events

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # A format 1 server checks the format only as it starts. Each of its calls at a table needs this column, so one
    # that is still running fails, and writes nothing.
    op.alter_column("tables", "log_bytes", new_column_name="log_size")
    op.alter_column("events", "concealment", new_column_name="versions")
    for name in ("records", "revisions"):
        op.add_column(name, sa.Column("set_aside", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("records", sa.Column("undos", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_revisions_record", "revisions", ["table_id", "record_id", "event"])
    op.add_column("events", sa.Column("briefs", sa.LargeBinary()))
    op.add_column("events", sa.Column("series", sa.Text()))
    for name in ("events", "revisions"):
        op.add_column(name, sa.Column("generation", sa.Integer()))
    op.add_column("events", sa.Column("briefs_withdrawn", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "deltas",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("series", sa.Text(), nullable=False),
        sa.Column("generation", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "series", "generation"),
    )
    op.create_table(
        "option_changes",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("event", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "event"),
    )
    op.create_table(
        "portraits",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("image", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "digest"),
    )
    op.create_table(
        "admin_links",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_table(
        "access_limits",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("role", sa.Integer(), nullable=False),
        sa.Column("decided", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    convert_events(op.get_bind())
