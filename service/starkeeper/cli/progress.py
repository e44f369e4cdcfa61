"""One line at a terminal that says how a long print is going."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import click

from starkeeper_pdf.progress import at_each_step

_QUIET_SECONDS = 1.0
_BETWEEN_LINES = 0.1


class _Line:
    def __init__(self) -> None:
        self._began = monotonic()
        self._next = self._began + _QUIET_SECONDS
        self._width = 0

    def show(self, doing: str) -> None:
        if not doing:
            return
        if (now := monotonic()) >= self._next:
            self._next = now + _BETWEEN_LINES
            self._write(f"{doing} ({now - self._began:.0f} s)")

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, words: str) -> None:
        click.echo(f"{words:{self._width}}\r", err=True, nl=False)
        self._width = len(words)


def _is_watched() -> bool:
    return sys.stderr.isatty()


@contextmanager
def showing_progress() -> Iterator[None]:
    line = _Line()
    try:
        with at_each_step(line.show if _is_watched() else lambda _: None):
            yield
    finally:
        line.clear()
