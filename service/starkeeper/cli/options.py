"""Flags that several commands share."""

import os
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
_PREFIX = "STARKEEPER_"


def setting(flag: str, *names: str, **details: Any) -> Callable[[F], F]:
    """Return a flag that can also be given as a variable: `--http-port` as `STARKEEPER_HTTP_PORT`."""
    variable = _PREFIX + flag.removeprefix("--").replace("-", "_").upper()
    shown = bool(details.get("default"))
    return click.option(flag, *names, envvar=variable, show_envvar=True, show_default=shown, **details)


def refuse_misspelt_settings(parameters: Iterable[click.Parameter]) -> None:
    """Refuse a variable that is nearly a setting's name, since a misspelt STARKEEPER_REQUIRE_KEY leaves a server open.

    A name that is unlike any setting is ignored, because it may belong to another program.
    """
    known = [str(parameter.envvar).removeprefix(_PREFIX) for parameter in parameters if parameter.envvar]
    for name in (variable.removeprefix(_PREFIX) for variable in os.environ if variable.startswith(_PREFIX)):
        if name not in known and (near := get_close_matches(name.upper(), known, n=1, cutoff=0.85)):
            raise click.UsageError(f"There is no setting {_PREFIX}{name}. Did you mean {_PREFIX}{near[0]}?")


def font_dirs_option(command: F) -> F:
    folder = click.Path(exists=True, file_okay=False, path_type=Path)
    help_text = "A folder of fonts for letters that the built-in font lacks. You can give several."
    return setting("--font-dir", "font_dirs", type=folder, multiple=True, help=help_text)(command)
