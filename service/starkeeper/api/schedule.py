"""Decides which of the pool's jobs runs next, and which is stopped to make room. It has no clock and does no I/O.

Nobody knows how long a job is until it has run, so every job is tried. The pool has one spare process beyond its size.
The oldest running jobs, as many as that size, always finish. The job in the spare process is stopped for one that may
be shorter, and starts again later.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

TRIAL_SECONDS = 0.05
"""No job is stopped before it has run this long."""
MAX_WAITING_ALIKE = 32
MAX_WAITING = 256
MAX_WAITING_BYTES = 48 * 2**20
LARGE_BYTES = 2 * 2**20
_HALF_LIFE_SECONDS = 10
_FORGOTTEN_SECONDS = 0.001


@dataclass(eq=False)
class Job:
    caller: Hashable = None
    kind: Hashable = None
    """The job's caller, method and rough size.

    Kinds take fair turns as callers do, because a whole club may be one caller.
    """
    size: int = 0
    """The size of its request, in bytes."""
    at_least: float = 0
    """The seconds that it is known to take; 0 if it is untried."""
    is_hungry: bool = False
    """Whether it has been stopped for taking too much memory."""
    is_next: bool = False
    """Whether another job has been stopped for it."""
    started: float = 0
    spent: float = 0
    """The processor seconds of all its runs together."""
    cost: float = 0
    """The processor seconds of its longest run."""

    @property
    def is_large(self) -> bool:
        return self.is_hungry or self.size > LARGE_BYTES

    @property
    def may_be_short(self) -> bool:
        return not (self.at_least or self.is_large)


class Schedule:
    def __init__(self, size: int) -> None:
        self._size = size
        self.waiting: list[Job] = []
        self.running: list[Job] = []
        """Oldest first."""
        self._used: dict[Hashable, float] = {}
        """The seconds that each caller and each kind has had lately."""
        self._used_at = 0.0

    def add(self, job: Job) -> list[Job]:
        """Queue a job.

        Return any jobs that are dropped for lack of room: the newest of the caller with the most waiting.
        """
        if sum(one.kind == job.kind for one in self.waiting) >= MAX_WAITING_ALIKE:
            return [job]
        self.waiting.append(job)
        dropped = []
        while len(self.waiting) > MAX_WAITING:
            dropped.append(self._drop(lambda _: 1))
        while sum(one.size for one in self.waiting) > MAX_WAITING_BYTES:
            dropped.append(self._drop(lambda one: one.size))
        return dropped

    def _drop(self, weight: Callable[[Job], int]) -> Job:
        held: Counter[Hashable] = Counter()
        for job in self.waiting:
            held.update({job.caller: weight(job), job.kind: weight(job)})
        dropped = max(reversed(self.waiting), key=lambda job: (held[job.caller], held[job.kind]))
        self.waiting.remove(dropped)
        return dropped

    def ready(self, now: float) -> list[Job]:
        """Return the jobs that could start now, best first."""
        return self._ranked([job for job in self.waiting if self._fits(job, self.running, now)], now)

    def _fits(self, job: Job, running: list[Job], now: float) -> bool:
        if len(running) > self._size:
            return False
        needs_the_spare = len(running) == self._size
        if job.is_large:  # Large jobs run one at a time, to save memory and because parsing one cannot be stopped.
            return not needs_the_spare and not any(one.is_large for one in running)
        alike = [one for one in running if one.kind == job.kind]
        if job.at_least:
            return not (needs_the_spare and alike)
        return all(now - one.started >= TRIAL_SECONDS for one in alike)

    def _ranked(self, jobs: list[Job], now: float) -> list[Job]:
        used = self._use(now)
        return sorted(jobs, key=lambda job: (not job.is_next, used[job.caller], used[job.kind]))

    def start(self, job: Job, now: float) -> None:
        self.waiting.remove(job)
        self.running.append(job)
        job.started = now
        job.is_next = False

    def to_stop(self, now: float) -> Job | None:
        """Return the job in the spare process if it should be stopped for a waiting one, or else None."""
        if len(self.running) <= self._size:
            return None
        *kept, youngest = self.running
        age = now - youngest.started
        used = self._use(now)
        shorter = [
            job
            for job in self.waiting
            if age >= max(TRIAL_SECONDS, 2 * job.at_least)
            and used[job.kind] <= used[youngest.kind]
            and self._fits(job, kept, now)
        ]
        if not shorter:
            return None
        self._ranked(shorter, now)[0].is_next = True
        return youngest

    def end(self, job: Job, now: float, *, again: bool = False) -> None:
        self.running.remove(job)
        kept = self._decay(now)
        self._used = {key: used * kept for key, used in self._used.items() if used * kept > _FORGOTTEN_SECONDS}
        self._used_at = now
        for key in {job.caller, job.kind}:
            self._used[key] = self._used.get(key, 0) + now - job.started
        if again:
            job.at_least = max(job.at_least, now - job.started)
            self.waiting.insert(0, job)

    def _decay(self, now: float) -> float:
        return float(0.5 ** ((now - self._used_at) / _HALF_LIFE_SECONDS))

    def _use(self, now: float) -> defaultdict[Hashable, float]:
        """Return the seconds that each caller and each kind has had lately, with the jobs that are running."""
        kept = self._decay(now)
        used = defaultdict(float, {key: seconds * kept for key, seconds in self._used.items()})
        for job in self.running:
            for key in {job.caller, job.kind}:
                used[key] += now - job.started
        return used
