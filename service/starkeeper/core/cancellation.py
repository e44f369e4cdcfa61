"""Lets long work learn that nobody is waiting for it any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_wanted: ContextVar[Callable[[], bool] | None] = ContextVar("wanted", default=None)


class UnwantedError(Exception):
    """The caller has gone. It is no `CallError`, so that no rule takes it for a refusal and carries on."""


@contextmanager
def only_while(wanted: Callable[[], bool]) -> Iterator[None]:
    token = _wanted.set(wanted)
    try:
        yield
    finally:
        _wanted.reset(token)


def stop_if_unwanted() -> None:
    if (wanted := _wanted.get()) is not None and not wanted():
        raise UnwantedError
