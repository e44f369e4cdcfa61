"""The store's formats, and the migrations between them. Alembic is imported late, to spare each worker its 10 MB."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

from starkeeper.core.errors import not_allowed

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATING = threading.Lock()
"""Migrations run one at a time, because Alembic keeps the present one in a global and every backup runs one."""


def _config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def formats() -> list[str]:
    """Return every format that this release knows, oldest first."""
    from alembic.script import ScriptDirectory

    newest_first = ScriptDirectory.from_config(_config()).walk_revisions()
    return [step.revision for step in newest_first][::-1]


def newest_format() -> str:
    return formats()[-1]


def format_of(db: Connection, place: str) -> str | None:
    """Return a store's format, or None if it is empty. One that this release cannot use is refused."""
    from alembic.runtime.migration import MigrationContext

    found = MigrationContext.configure(db).get_current_revision()
    if found is None and inspect(db).get_table_names():
        message = f"{place} holds another program's data. Give Starkeeper a database of its own."
        raise not_allowed("NOT_A_STORE", message)
    if found is not None and found not in formats():
        message = f"{place} is from a newer Starkeeper (format {found}), and was left untouched."
        raise not_allowed("STORE_TOO_NEW", f"{message} Run that release or later.")
    return found


def migrate(db: Connection, to: str, place: str) -> None:
    """Bring a store to a format, inside an exclusive transaction."""
    from alembic import command

    config = _config()
    config.attributes["connection"] = db
    try:
        with _MIGRATING:
            command.upgrade(config, to)
    except Exception as error:
        cause = " ".join(str(getattr(error, "orig", None) or repr(error)).split())
        message = f"{place} could not be upgraded to format {to}, and was left as it was. The cause: {cause}"
        advice = "The release that wrote it still opens it, and `starkeeper backup` and `restore` work."
        raise not_allowed("UPGRADE_FAILED", f"{message.removesuffix('.')}. {advice}") from error
