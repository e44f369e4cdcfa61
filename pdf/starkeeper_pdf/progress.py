"""Lets whoever asked for a long print hear that it is under way, and end it by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def at_each_step(listener: Callable[[str], None]) -> Iterator[None]:
    """Tell `listener` what is being done, as each page or card is laid out and again as each page is written.

    It is also called with no words for each paragraph, only so that it can end the print.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(doing: str = "Laying out") -> None:
    if listener := _listener.get():
        listener(doing)
