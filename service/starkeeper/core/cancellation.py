"""Lets work be stopped partway, either because its caller has gone or to start it again in a pool process."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class _Terms(NamedTuple):
    wanted: Callable[[], bool]
    most_bytes: float


_terms: ContextVar[_Terms | None] = ContextVar("terms", default=None)


class UnwantedError(Exception):
    """The work must stop. This is not a `CallError`, so that no rule catches it as a refusal and carries on."""


@contextmanager
def only_while(wanted: Callable[[], bool], most_bytes: float = math.inf) -> Iterator[None]:
    token = _terms.set(_Terms(wanted, most_bytes))
    try:
        yield
    finally:
        _terms.reset(token)


def stop_if_unwanted() -> None:
    if (terms := _terms.get()) is not None and not terms.wanted():
        raise UnwantedError


def stop_if_too_large(size: int) -> None:
    """Call this before a step that cannot be stopped, such as parsing.

    `size` is the number of bytes that the step handles.
    """
    if (terms := _terms.get()) is not None and (size > terms.most_bytes or not terms.wanted()):
        raise UnwantedError


def run_to_the_end() -> None:
    """The work has saved something, so it must not be stopped and done again."""
    _terms.set(None)
