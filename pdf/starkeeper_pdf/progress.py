"""Lets whoever asked for a long print hear that it is under way, and end it by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], None] | None] = ContextVar("listener", default=None)


@contextmanager
def at_each_step(listener: Callable[[], None]) -> Iterator[None]:
    """Call `listener` as each page or card is laid out, and again as each page is written."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step() -> None:
    if listener := _listener.get():
        listener()
