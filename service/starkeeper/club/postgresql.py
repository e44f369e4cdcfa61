"""Connecting to PostgreSQL, locking a whole store in it, and what a new store needs of its database."""

import re
from typing import Any
from urllib.parse import unquote

from sqlalchemy import Connection, Engine, create_engine, inspect

from starkeeper.core.errors import CallError, Status, not_allowed

_URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^:/]*)(?::(?P<password>[^@]*))?@)?(?P<rest>.*)")
_DEFAULTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
_STORE_LOCK = 0x5354_4B50
_FITNESS = """
    SELECT current_setting('server_encoding') AS encoding,
        has_schema_privilege(current_schema(), 'CREATE') AS may_create,
        quote_ident(current_user) AS role, quote_ident(current_database()) AS database
"""


def connection_settings(url: str) -> dict[str, Any]:
    """Read a URL as libpq does, with several hosts or a socket's folder. A password may also hold a bare `/` or `%`."""
    from psycopg import ProgrammingError  # A store on SQLite never loads the driver.
    from psycopg.conninfo import conninfo_to_dict

    message = "STARKEEPER_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE."
    refusal = CallError(Status.INVALID_ARGUMENT, "BAD_SETTING", message)
    parts = _URL.fullmatch(url)
    if parts is None:
        raise refusal
    try:
        given = conninfo_to_dict(f"postgresql://{parts['rest']}")
    except ProgrammingError:
        raise refusal from None  # The driver's message may quote a password.
    credentials = {name: unquote(parts[name]) for name in ("user", "password") if parts[name]}
    # Without an encoding of its own, a client of a SQL_ASCII database gets bytes for text.
    return _DEFAULTS | credentials | given | {"client_encoding": "utf8"}


def place_of(settings: dict[str, Any]) -> str:
    """Say where a database is, with no password."""
    user = f"{settings['user']}@" if "user" in settings else ""
    port = f":{settings['port']}" if "port" in settings else ""
    return f"postgresql://{user}{settings.get('host', '')}{port}/{settings.get('dbname', '')}"


def postgresql_engine(settings: dict[str, Any], connections: int) -> Engine:
    return create_engine(
        "postgresql+psycopg://", connect_args=settings, pool_size=connections, pool_pre_ping=True, hide_parameters=True
    )


def lock_store(db: Connection, seconds: int) -> None:
    """Lock every SQL table.

    They are locked in the order in which calls read them, so running calls finish without deadlock.
    """
    db.exec_driver_sql(f"SET LOCAL lock_timeout = '{seconds}s'")
    db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_STORE_LOCK})")  # An empty store has no table to lock.
    names = inspect(db).get_table_names()
    if not names:
        _require_fit_for_a_store(db)
    for name in ("alembic_version", "admin_links", "keys", "tables", *names):
        if name in names:
            db.exec_driver_sql(f"LOCK TABLE {db.dialect.identifier_preparer.quote(name)}")


def _require_fit_for_a_store(db: Connection) -> None:
    found = db.exec_driver_sql(_FITNESS).one()
    if found.encoding not in ("UTF8", "SQL_ASCII"):
        message = f"The database {found.database} is in {found.encoding}, which cannot hold every name."
        advice = f"Make one with: CREATE DATABASE name OWNER {found.role} ENCODING 'UTF8' TEMPLATE template0;"
        raise not_allowed("BAD_SETTING", f"{message} {advice}")
    if not found.may_create:
        message = f"The PostgreSQL user {found.role} may not create tables in the database {found.database}."
        advice = f"Have its owner run, in that database: GRANT ALL ON SCHEMA public TO {found.role};"
        raise not_allowed("BAD_SETTING", f"{message} {advice}")
