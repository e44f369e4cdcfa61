"""Long work, such as printing, done in other processes so that it holds up nobody's roll."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from starkeeper.api.calls import run
from starkeeper.api.methods import AnyMessage, methods
from starkeeper.core.errors import CallError, Status

MAX_WAITING = 32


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


def _start_worker(font_dirs: Sequence[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides when work stops.
    exit_with_parent()
    use_fonts(font_dirs)


def run_by_name(name: str, request: AnyMessage) -> AnyMessage:
    return run(methods()[name], request)


class Pool:
    def __init__(self, size: int, font_dirs: Sequence[Path]) -> None:
        self._size = size
        self._font_dirs = font_dirs
        self._waiting = 0
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _start_worker, (self._font_dirs,))

    async def run(self, work: Callable[..., AnyMessage], *arguments: object) -> AnyMessage:
        if self._waiting >= MAX_WAITING:
            message = f"{MAX_WAITING} long calls are already waiting. Try again in a few seconds."
            raise CallError(Status.RESOURCE_EXHAUSTED, "BUSY", message, metadata={"retryAfter": "5"})
        self._waiting += 1
        try:
            try:
                return await self._submit(work, arguments)
            except BrokenProcessPool:
                # The work is pure, and a process may have died idle or of someone else's call: try once more.
                return await self._submit(work, arguments)
        except BrokenProcessPool:
            message = "The process that was doing this work stopped. Try again, with less in one call."
            raise CallError(Status.UNAVAILABLE, "WORKER_LOST", message) from None
        finally:
            self._waiting -= 1

    async def _submit(self, work: Callable[..., AnyMessage], arguments: tuple[object, ...]) -> AnyMessage:
        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(work, *arguments))
        except BrokenProcessPool:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
