"""Handles SIGHUP. Granian's own handler would start new workers, which could not get the old ones' gRPC port."""

import os
import signal
import sys
from collections.abc import Callable


def ignore_hang_up() -> None:
    """Ignore SIGHUP in a worker and its pool. The server's first process decides when they stop."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def hang_up_handling() -> Callable[[], None]:
    """Return the function that sets the SIGHUP handler. Call it once granian has set its own.

    The server then stops if its terminal has closed, unless it runs under `nohup`. Otherwise it carries on.
    """
    if sys.platform == "win32":
        return lambda: None
    terminals = [stream for stream in (0, 1, 2) if os.isatty(stream)]
    if not terminals or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return ignore_hang_up

    def stop_if_closed(_number: int, _frame: object) -> None:
        if not all(map(os.isatty, terminals)):
            signal.raise_signal(signal.SIGTERM)

    def handle() -> None:
        signal.signal(signal.SIGHUP, stop_if_closed)

    return handle
