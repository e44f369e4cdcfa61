import sys
from typing import Any, BinaryIO

import click
from sqlalchemy import select

from starkeeper.cli.store import store_options, store_snapshot
from starkeeper.club.rpc.table import export_table
from starkeeper.club.schema import tables
from starkeeper.club.session import open_table
from starkeeper.club.verify import Verdict, read_export, verify
from starkeeper.core.wording import counted
from starkeeper.gen.v1.table_service_pb import ExportTableRequest, ExportTableResponse


def _stored_exports(table_id: str, settings: dict[str, Any]) -> list[ExportTableResponse]:
    with store_snapshot(settings) as db:
        table_ids = [table_id] if table_id else db.scalars(select(tables.c.id)).all()
        return [export_table(ExportTableRequest(), open_table(db, one, lock=False)) for one in table_ids]


def _outcome(verdict: Verdict) -> str:
    if verdict.faults:
        return f"FAILED. {' '.join(verdict.faults)}"
    outcome = f"{counted(verdict.dice, 'die', 'dice')} match the seed" if verdict.night.seed else "not ended yet"
    if verdict.physical:
        outcome += f"; {counted(verdict.physical, 'physical die', 'physical dice')} cannot be checked"
    return outcome


@click.command("verify")
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--table", "table_id", default="", metavar="ID", help="With no FILE, check only this table of the store.")
@store_options
def command(file: BinaryIO | None, table_id: str, **settings: Any) -> None:
    """Check that every public roll came from its night's seed.

    FILE is a table's export, which any member can get from GET /v1/tables/ID:export. Give - for standard input. With no
    FILE, the command checks this machine's store.
    """
    exports = [read_export(file.read())] if file else _stored_exports(table_id, settings)
    failed = False
    for export in exports:
        assert export.table is not None
        click.echo(f"{export.table.name!r}:")
        verdicts = verify(export)
        for verdict in verdicts:
            click.echo(f"  Night {verdict.night.number}: {_outcome(verdict)}")
            failed = failed or bool(verdict.faults)
        if not verdicts:
            click.echo("  No game night has started.")
    sys.exit(int(failed))
