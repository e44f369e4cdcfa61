import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from starkeeper.core.errors import CallError

COMMANDS = {
    "serve": "serve",
    "discord": "discord",
    "call": "call",
    "print": "print_file",
    "sector": "sector",
    "keys": "keys",
    "tables": "tables",
    "backup": "backup",
    "restore": "restore",
    "verify": "verify",
}
"""Each command's module in this package, which is loaded only when it is needed."""


def _write_any_letter() -> None:
    """Write redirected output as UTF-8. Windows would use its old code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"starkeeper.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        _write_any_letter()
        try:
            return super().invoke(ctx)
        except CallError as error:
            raise click.ClickException(f"{error.message} ({error.reason})") from None


@click.group(cls=_Commands)
@click.version_option(package_name="starkeeper")
def main() -> None:
    """A rules service for science-fiction tabletop games."""


def run() -> None:
    """Run as a program. Garbage is collected seldom, since most of what a command allocates is modules."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    main()
