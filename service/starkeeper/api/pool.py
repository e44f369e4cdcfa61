"""Long work, such as printing, done in other processes so that it holds up nobody's roll."""

import asyncio
import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, MutableSequence, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

import structlog

from starkeeper.api.calls import run
from starkeeper.api.methods import AnyMessage, methods
from starkeeper.core.cancellation import UnwantedError, only_while, stop_if_unwanted
from starkeeper.core.errors import CallError, Status
from starkeeper_pdf.progress import at_each_step

MAX_WAITING = 32

_shared: dict[str, MutableSequence[int]] = {}
"""What a pool's process has from the server."""


def exit_with_parent() -> None:
    """End this process when the one that started it is gone, however that died."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


def use_fonts(font_dirs: Sequence[Path]) -> None:
    from starkeeper_pdf.fonts import use_font_dirs  # Only processes that print pay for reportlab.

    use_font_dirs(font_dirs)


def _start_worker(font_dirs: Sequence[Path], tickets: MutableSequence[int]) -> None:
    _shared["tickets"] = tickets
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides when work stops.
    if hasattr(os, "nice"):
        os.nice(10)  # A roll comes before a print.
    exit_with_parent()
    use_fonts(font_dirs)


def run_by_name(name: str, request: AnyMessage) -> AnyMessage:
    return run(methods()[name], request)


def _work_while_wanted(
    seat: int, ticket: int, work: Callable[..., AnyMessage], arguments: tuple[object, ...]
) -> AnyMessage:
    tickets = _shared["tickets"]
    with only_while(lambda: tickets[seat] == ticket), at_each_step(stop_if_unwanted):
        stop_if_unwanted()
        return work(*arguments)


def _log_if_stopped(future: Future[AnyMessage]) -> None:
    if future.cancelled() or isinstance(future.exception(), UnwantedError):
        structlog.get_logger().info("long call stopped")


class Pool:
    """Each waiting call has a seat in shared memory, which holds its ticket for just as long as its caller waits."""

    def __init__(self, size: int, font_dirs: Sequence[Path]) -> None:
        self._size = size
        self._font_dirs = font_dirs
        self._context = multiprocessing.get_context("spawn")
        self._tickets: Any = self._context.RawArray("q", MAX_WAITING)
        self._numbers = itertools.count(1)
        self._free_seats = list(range(MAX_WAITING))
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._size, self._context, _start_worker, (self._font_dirs, self._tickets))

    async def run(self, work: Callable[..., AnyMessage], *arguments: object) -> AnyMessage:
        """If this is cancelled, the work never starts, or ends at its next page or `stop_if_unwanted`."""
        if not self._free_seats:
            message = f"{MAX_WAITING} long calls are already waiting. Try again in a few seconds."
            raise CallError(Status.RESOURCE_EXHAUSTED, "BUSY", message, metadata={"retryAfter": "5"})
        seat = self._free_seats.pop()
        self._tickets[seat] = next(self._numbers)
        try:
            try:
                return await self._submit(seat, work, arguments)
            except BrokenProcessPool:
                # The work is pure, and a process may have died idle or of someone else's call: try once more.
                return await self._submit(seat, work, arguments)
        except BrokenProcessPool:
            message = "The process that was doing this work stopped. Try again, with less in one call."
            raise CallError(Status.UNAVAILABLE, "WORKER_LOST", message) from None
        finally:
            self._tickets[seat] = 0
            self._free_seats.append(seat)

    async def _submit(self, seat: int, work: Callable[..., AnyMessage], arguments: tuple[object, ...]) -> AnyMessage:
        executor = self._executor
        try:
            future = executor.submit(_work_while_wanted, seat, self._tickets[seat], work, arguments)
            future.add_done_callback(_log_if_stopped)
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise

    def close(self) -> None:
        self._tickets[:] = [0] * MAX_WAITING
        self._executor.shutdown(cancel_futures=True)
