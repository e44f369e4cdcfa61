"""One pool process: the loop that runs inside it, and the object through which the worker controls it."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from starkeeper.api.fonts import use_fonts
from starkeeper.core.cancellation import UnwantedError, only_while, stop_if_unwanted
from starkeeper.core.errors import CallError, Status
from starkeeper_pdf.progress import at_each_step

MAX_RESULT_BYTES = 64 * 2**20
_WORTH_COLLECTING_SECONDS = 0.5
_SEARCH_SECONDS = 0.25


class Result(NamedTuple):
    seconds: float
    value: Any = None
    error: Exception | None = None


def exit_with_parent() -> None:
    """End this process when the one that started it is gone, however that died."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


def _serve(pipe: Connection, must_stop: Any, font_dirs: Sequence[Path], pickled_warm_up: bytes) -> None:
    gc.disable()  # As in a worker, until everything is loaded. Unpickling the warm-up is what imports most of it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides when work stops.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(10, psutil.Process().nice())))
    exit_with_parent()
    use_fonts(font_dirs)
    if warm_up := pickle.loads(pickled_warm_up):
        warm_up()
    gc.freeze()
    gc.enable()
    with suppress(EOFError, OSError):
        pipe.send(Result(0))
        while True:
            pipe.send_bytes(_packed(_do(pipe.recv_bytes(), must_stop)))


def _do(job: bytes, must_stop: Any) -> Result:
    started = time.process_time()
    value: Any = None
    error: Exception | None = None
    try:
        work, arguments = pickle.loads(job)
        del job
        with only_while(lambda: not must_stop.value), at_each_step(lambda _: stop_if_unwanted()):
            stop_if_unwanted()
            value = work(*arguments)
    except (CallError, UnwantedError) as refusal:
        error = refusal.with_traceback(None)
    except Exception:
        error = RuntimeError(f"In the pool:\n{traceback.format_exc()}")
    if time.process_time() - started > _WORTH_COLLECTING_SECONDS:
        gc.collect()
    return Result(time.process_time() - started, value, error)


def _packed(result: Result) -> bytes:
    if len(packed := pickle.dumps(result)) <= MAX_RESULT_BYTES:
        return packed
    limit = f"A reply, with all that its call stores, may be at most {MAX_RESULT_BYTES // 2**20} MiB"
    error = CallError(Status.RESOURCE_EXHAUSTED, "REPLY_TOO_LARGE", f"{limit}. Nothing was changed. Ask for less.")
    return pickle.dumps(Result(result.seconds, error=error))


class PoolProcess:
    """The worker's handle on a pool process.

    `task` is the future of the process's start, and later that of each job. Its result is None if the process has died.
    """

    def __init__(self, font_dirs: Sequence[Path], warm_up: Callable[[], object] | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._must_stop = context.RawValue("b", 0)
        self._pipe, self._far_end = context.Pipe()
        arguments = (self._far_end, self._must_stop, font_dirs, pickle.dumps(warm_up))
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._thread = ThreadPoolExecutor(1, "pool")
        self._seconds_before = 0.0
        self._seconds_seen = 0.0
        self._told_to_stop_at = 0.0
        self._children: list[psutil.Process] = []
        self._next_search = 0.0
        self._process.start()
        self._far_end.close()
        self._watched = psutil.Process(self._process.pid)
        self.jobs_done = 0
        self.task: Future[Result | None] = self._thread.submit(self._exchange, None)

    def give(self, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
        self._must_stop.value = 0
        self._children = []
        self._seconds_before += self.seconds()
        self.task = self._thread.submit(self._exchange, (work, arguments))

    def _exchange(self, job: object) -> Result | None:
        try:
            if job is not None:
                self._pipe.send(job)
            result: Result = self._pipe.recv()
        except (EOFError, OSError):
            return None
        except Exception as fault:
            return Result(0, error=fault)
        return result

    @property
    def is_stopping(self) -> bool:
        return bool(self._must_stop.value)

    def stop_job(self) -> None:
        """Ask the job to end. It does so at its next printed page, die or other `stop_if_unwanted`."""
        if not self.is_stopping:
            self._must_stop.value = 1
            self._told_to_stop_at = self.seconds()

    def seconds_unstopped(self) -> float:
        return self.seconds() - self._told_to_stop_at if self.is_stopping else 0

    def seconds(self) -> float:
        """Return the processor time that the present job has used."""
        with suppress(psutil.Error):
            times = self._watched.cpu_times()
            return float(times.user + times.system - self._seconds_before)
        return 0

    def mebibytes(self) -> int:
        """Return the memory of the process and of any program that it is waiting for, such as the workbook reader."""
        seconds_seen = self._seconds_seen
        self._seconds_seen = self.seconds()
        # Finding children scans every process on the machine, so it is done only while the job is waiting.
        if not self.task.done() and seconds_seen == self._seconds_seen and time.monotonic() > self._next_search:
            self._next_search = time.monotonic() + _SEARCH_SECONDS
            with suppress(psutil.Error):
                self._children = self._watched.children()
        size = 0
        for process in (self._watched, *self._children):
            with suppress(psutil.Error):
                size += process.memory_info().rss
        return size // 2**20

    def end(self) -> None:
        """Kill the process. Nothing is lost, because only the worker writes to the store."""
        self._process.kill()
        for child in self._children:
            with suppress(psutil.Error):
                child.kill()
        self._thread.submit(self._tidy_up)
        self._thread.shutdown(wait=False)

    def _tidy_up(self) -> None:
        self._process.join()
        self._pipe.close()
