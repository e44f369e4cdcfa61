"""Flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def setting(flag: str, *names: str, **details: Any) -> Callable[[F], F]:
    """Return a flag that can also be given as a variable: `--http-port` as `STARKEEPER_HTTP_PORT`."""
    variable = "STARKEEPER_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, show_default=True, **details)


def font_dirs_option(command: F) -> F:
    folder = click.Path(exists=True, file_okay=False, path_type=Path)
    help_text = "A folder of fonts for scripts that the built-in font lacks."
    return setting("--font-dir", "font_dirs", type=folder, multiple=True, help=help_text)(command)
