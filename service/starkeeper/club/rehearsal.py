"""Lets a heavy call work out its changes without the store's write lock, and saves them afterwards in one short step.

The call runs on one snapshot, in a transaction that is rolled back, and each statement that writes is noted. The worker
then runs those statements for real, if the table has not changed meanwhile. SQLite has one writer for all tables, so
there the rehearsal writes to temporary tables, behind views that take the real tables' names. PostgreSQL locks only the
row of the table that is played at.

So a call that may be rehearsed must write with plain inserts, updates and deletes. An upsert, `RETURNING`, a row count
or a cascade would not work through a view.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, event, select
from sqlalchemy import exc as sql_errors

from starkeeper.club.schema import members, tables
from starkeeper.club.session import enter, open_table
from starkeeper.club.store import Store

_SERIALIZATION_FAILURE = "40001"


class TableChangedError(Exception):
    """Someone else has acted since the snapshot, so the rehearsal is thrown away unseen."""


@dataclass
class Changes:
    table_id: str
    before: list[tuple[Any, ...]] = field(default_factory=list)
    statements: list[tuple[str, Any]] = field(default_factory=list)

    def save(self, store: Store, key: str) -> None:
        with store.transaction(write=True) as db:
            enter(db, key, self.table_id, lock=True)
            if _state(db, self.table_id) != self.before:
                raise TableChangedError
            for statement, parameters in self.statements:
                db.exec_driver_sql(statement, parameters)


def _state(db: Connection, table_id: str) -> list[tuple[Any, ...]]:
    """Return the rows that show whether a table has changed.

    Any change to a record adds an event, and so changes them.
    """
    seats = select(members).where(members.c.table_id == table_id).order_by(members.c.id)
    return [tuple(row) for query in (select(tables).where(tables.c.id == table_id), seats) for row in db.execute(query)]


class Rehearsal(Store):
    """A store that only notes a call's writes.

    From the call's first write on, all its transactions are nested in one.
    """

    @contextmanager
    def of_call_at(self, table_id: str) -> Iterator[Changes]:
        self._changes = Changes(table_id)
        self._db: Connection | None = None
        self._written: set[str] = set()
        try:
            with ExitStack() as self._whole:
                yield self._changes
        finally:
            self._changes = Changes("")
            self._db = None
            self.engine.dispose()  # An idle process holds no connection.

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        if self._db is None and not write:
            with super().transaction(write=False) as db:
                yield db
            return
        db = self._db = self._db or self._begin()
        made = len(self._changes.statements)
        written = set(self._written)
        try:
            with db.begin_nested():
                yield db
        except Exception as error:
            del self._changes.statements[made:]
            self._written = written
            if isinstance(error, sql_errors.DBAPIError) and _is_conflict(error):
                raise TableChangedError from None
            raise

    def _begin(self) -> Connection:
        db = self._whole.enter_context(super().transaction(write=False))
        self._whole.callback(db.rollback)
        self._changes.before = _state(db, self._changes.table_id)
        event.listen(db, "before_cursor_execute", self._note, retval=True)
        return db

    def _note(
        self, db: Connection, _cursor: Any, statement: str, parameters: Any, context: Any, many: bool
    ) -> tuple[str, Any]:
        if context.isinsert or context.isupdate or context.isdelete:
            self._prepare_to_write(db, context.invoked_statement.table.name)
            self._changes.statements.append((statement, [*map(_plain, parameters)] if many else _plain(parameters)))
        elif not self._written:
            # Take no lock yet, so that others can play while the rules run.
            statement = statement.removesuffix(" FOR UPDATE")
        return statement, parameters

    def _prepare_to_write(self, db: Connection, name: str) -> None:
        if name in self._written:
            return
        self._written.add(name)
        if self.is_sqlite:
            for statement in _overlay(name, db.exec_driver_sql(f"PRAGMA main.table_info({name})").all()):
                db.exec_driver_sql(statement)
        elif len(self._written) == 1:
            open_table(db, self._changes.table_id, lock=True)


def _is_conflict(error: sql_errors.DBAPIError) -> bool:
    return getattr(error.orig, "sqlstate", None) == _SERIALIZATION_FAILURE


def _plain(parameters: Any) -> Any:
    """SQLite is given bytes as a `memoryview`, which cannot go to another process."""
    if isinstance(parameters, dict):
        return parameters
    return tuple(value.obj if isinstance(value, memoryview) else value for value in parameters)


def _overlay(name: str, columns: Any) -> list[str]:
    """Return the SQL that puts a view in place of a SQL table.

    Rows changed or deleted through the view go to a temporary one.
    """
    keys = [f'"{column.name}"' for column in sorted(columns, key=lambda column: column.pk) if column.pk]
    names = ", ".join(f'"{column.name}"' for column in columns)
    new_row = ", ".join(f'NEW."{column.name}"' for column in columns)
    with_defaults = ", ".join(f'coalesce(NEW."{column.name}", {column.dflt_value or "NULL"})' for column in columns)
    same_key = " AND ".join(f"changed.{key} = stored.{key}" for key in keys)
    put = f"INSERT OR REPLACE INTO changed_{name}"
    remove = f"{put} ({', '.join(keys)}, is_gone) VALUES ({', '.join(f'OLD.{key}' for key in keys)}, 1);"

    def trigger(verb: str, body: str) -> str:
        return f"CREATE TEMP TRIGGER {name}_{verb} INSTEAD OF {verb} ON {name} BEGIN {body} END"

    return [
        f"CREATE TEMP TABLE changed_{name} AS SELECT {names}, 0 AS is_gone FROM main.{name} LIMIT 0",
        f"CREATE UNIQUE INDEX temp.changed_{name}_key ON changed_{name} ({', '.join(keys)})",
        f"CREATE TEMP VIEW {name} AS SELECT {names} FROM changed_{name} WHERE NOT is_gone UNION ALL SELECT {names} "
        f"FROM main.{name} AS stored WHERE NOT EXISTS (SELECT 1 FROM changed_{name} AS changed WHERE {same_key})",
        trigger("INSERT", f"{put} VALUES ({with_defaults}, 0);"),
        trigger("UPDATE", f"{remove} {put} VALUES ({new_row}, 0);"),
        trigger("DELETE", remove),
    ]
