"""Reports a long print's progress to a listener, which can stop the print by raising an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def at_each_step(listener: Callable[[str], None]) -> Iterator[None]:
    """Call `listener` with a few words as each page or card is laid out, and as each page is written.

    It is also called with an empty string for each paragraph, which gives it more chances to stop the print.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(doing: str = "Laying out") -> None:
    if listener := _listener.get():
        listener(doing)
