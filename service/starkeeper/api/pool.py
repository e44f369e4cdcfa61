"""Heavy work, such as printing, done in other processes so that it holds up nobody's roll.

A job changes nothing outside its process. So it can be stopped or killed at any moment, and done again.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import structlog

from starkeeper.api.pool_process import PoolProcess, Result
from starkeeper.api.schedule import MAX_WAITING_ALIKE, TRIAL_SECONDS, Job, Schedule
from starkeeper.core.cancellation import UnwantedError
from starkeeper.core.errors import CallError, Status, busy

MAX_SECONDS = 300
MAX_MIB = 448
"""The most memory that a process may use for one job."""
_PROCESS_MIB = 128
"""Roughly the memory that a process uses before it does any work."""
_SWOLLEN_MIB = 192
"""Python seldom gives memory back, so a process that a job leaves this large is replaced."""
_LONG_SECONDS = 2
"""Once a job has run this long, the pool starts another process, so that the next short job need not wait."""
_SECONDS_TO_STOP = 2
"""A job that takes longer than this to stop is killed. Starting a new process costs about as much."""
_WATCH_SECONDS = TRIAL_SECONDS / 2
T = TypeVar("T")


def _too_much(limit: str) -> CallError:
    message = f"A call may take at most {limit}, and this one needs more. Nothing was changed. Do the work in parts."
    return CallError(Status.RESOURCE_EXHAUSTED, "TOO_MUCH_WORK", message)


def _lost() -> CallError:
    message = "The process that was doing this work stopped. Try again, with less in one call."
    return CallError(Status.UNAVAILABLE, "WORKER_LOST", message)


@dataclass
class _Order:
    work: Callable[..., Any]
    arguments: tuple[object, ...]
    answer: asyncio.Future[Any]
    was_lost: bool = False


class Pool:
    def __init__(self, size: int, font_dirs: Sequence[Path], warm_up: Callable[[], object] | None = None) -> None:
        self._size = size
        self._most_mib = MAX_MIB + _PROCESS_MIB * max(1, size - 1)
        self._font_dirs = font_dirs
        self._warm_up = warm_up
        self._schedule = Schedule(size)
        self._orders: dict[Job, _Order] = {}
        self._starting: list[PoolProcess] = []
        self._idle: list[PoolProcess] = []
        self._working: dict[Job, PoolProcess] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._watched_at = 0.0
        self._closed = False

    async def run(self, work: Callable[..., T], *arguments: object, job: Job | None = None) -> T:
        """Run work in a pool process.

        If this is cancelled, the work never starts, or ends at its next `stop_if_unwanted`.
        """
        job = job or Job()
        self._loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = self._loop.create_future()
        self._orders[job] = _Order(work, arguments, answer)
        try:
            for dropped in self._schedule.add(job):
                limit = f"up to {MAX_WAITING_ALIKE} of one kind, and fewer if they are large"
                self._refuse(dropped, busy(f"Too many of your long calls are waiting: there may be {limit}."))
            self._arrange()
            return await answer
        finally:
            self._withdraw(job)
            del answer  # The future holds any error, whose traceback would keep this frame and the request alive.

    def _withdraw(self, job: Job) -> None:
        if self._orders.pop(job, None) is None:
            return
        structlog.get_logger().info("long call stopped")
        if process := self._working.get(job):
            process.stop_job()
            job.cost = max(job.cost, process.seconds())
            job.spent += process.seconds()
        else:
            self._schedule.waiting.remove(job)

    def _refuse(self, job: Job, error: Exception) -> None:
        if (order := self._orders.pop(job, None)) and not order.answer.done():
            order.answer.set_exception(error)

    def _arrange(self) -> None:
        """Collect finished jobs, enforce the limits and start waiting jobs.

        This runs whenever a job arrives or ends, and on a timer while any is running.
        """
        if self._closed:
            return
        self._take_in_started()
        for job, process in list(self._working.items()):
            if process.task.done():
                self._finish(job, process.task.result())
        if monotonic() - self._watched_at >= _WATCH_SECONDS / 2:
            self._watched_at = monotonic()
            self._hold_to_limits()
        self._start_jobs()
        if self._timer is not None:
            self._timer.cancel()
        if self._working or self._schedule.waiting:
            self._timer = self._loop.call_later(_WATCH_SECONDS, self._arrange)

    def _wake(self, _task: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._arrange)

    def _add_process(self) -> None:
        if len(self._starting) + len(self._idle) + len(self._working) > self._size:
            return
        if sum(self._sizes().values()) + _PROCESS_MIB * (len(self._starting) + 1) > self._most_mib:
            return
        try:
            process = PoolProcess(self._font_dirs, self._warm_up)
        except OSError:
            self._fail_to_start()
        else:
            self._starting.append(process)
            process.task.add_done_callback(self._wake)

    def _take_in_started(self) -> None:
        for process in [one for one in self._starting if one.task.done()]:
            self._starting.remove(process)
            if process.task.result() is None:
                process.end()
                self._fail_to_start()
            else:
                self._idle.append(process)

    def _fail_to_start(self) -> None:
        structlog.get_logger().error("a pool process could not start")
        while self._schedule.waiting:
            self._refuse(self._schedule.waiting.pop(), _lost())

    def _start_jobs(self) -> None:
        while job := self._next_job():
            # Short jobs get the most-used process, because it has already loaded most of what they need.
            choose = max if job.may_be_short else min
            process = choose(self._idle, key=lambda one: one.jobs_done)
            self._idle.remove(process)
            self._working[job] = process
            self._schedule.start(job, monotonic())
            process.give(self._orders[job].work, self._orders[job].arguments)
            process.task.add_done_callback(self._wake)
        if not (self._idle or self._starting) and self._needs_a_process():
            self._add_process()
        is_stopping = any(process.is_stopping for process in self._working.values())
        if not is_stopping and (longer := self._schedule.to_stop(monotonic())):
            self._working[longer].stop_job()

    def _next_job(self) -> Job | None:
        if not self._idle:
            return None
        is_last = len(self._idle) == 1 and self._starting
        return next((job for job in self._schedule.ready(monotonic()) if job.may_be_short or not is_last), None)

    def _needs_a_process(self) -> bool:
        is_long = any(process.seconds() > _LONG_SECONDS for process in self._working.values())
        return is_long or bool(self._schedule.ready(monotonic()))

    def _finish(self, job: Job, result: Result | None) -> None:
        process = self._working[job]
        order = self._orders.get(job)
        if result is None:
            # The process may have died while idle, or because of an earlier call, so the job gets one more try.
            self._end_job(job, 0, again=order is not None and not order.was_lost, error=_lost())
            process.end()
            if order is not None:
                order.was_lost = True
            return
        process.jobs_done += 1
        self._end_job(job, result.seconds, again=isinstance(result.error, UnwantedError), error=result.error)
        if result.error is None and order is not None:
            del self._orders[job]
            if not order.answer.done():
                order.answer.set_result(result.value)
        if process.mebibytes() > _SWOLLEN_MIB:
            process.end()
            self._add_process()
        else:
            self._idle.append(process)

    def _end_job(self, job: Job, seconds: float, *, again: bool, error: Exception | None) -> None:
        del self._working[job]
        job.spent += seconds
        job.cost = max(job.cost, seconds)
        self._schedule.end(job, monotonic(), again=again and job in self._orders)
        if error is not None and not again:
            self._refuse(job, error)

    def _sizes(self) -> dict[PoolProcess, int]:
        return {process: process.mebibytes() for process in (*self._idle, *self._working.values())}

    def _hold_to_limits(self) -> None:
        sizes = self._sizes()
        for job, process in list(self._working.items()):
            if sizes[process] > MAX_MIB:
                self._kill(job, _too_much(f"{MAX_MIB} MiB of memory"))
            elif process.seconds() > MAX_SECONDS:
                self._kill(job, _too_much(f"{MAX_SECONDS} seconds of work"))
            elif process.seconds_unstopped() > _SECONDS_TO_STOP:
                self._kill(job, _lost(), again=True)
        started_mib = sum(sizes[process] for process in (*self._idle, *self._working.values()))
        starting_mib = sum(process.mebibytes() for process in self._starting)
        if started_mib + starting_mib <= self._most_mib:
            return
        if self._starting:
            self._starting.pop().end()
        elif self._idle:
            spare = min(self._idle, key=lambda one: one.jobs_done)
            self._idle.remove(spare)
            spare.end()
        else:
            job = max(self._working, key=lambda one: sizes[self._working[one]])
            self._kill(job, busy("The server has too little memory for this call just now."), again=not job.is_hungry)
            job.is_hungry = True

    def _kill(self, job: Job, error: CallError, *, again: bool = False) -> None:
        process = self._working[job]
        self._end_job(job, process.seconds(), again=again, error=error)
        process.end()
        self._add_process()

    def close(self) -> None:
        self._closed = True
        for process in (*self._starting, *self._idle, *self._working.values()):
            process.end()
