"""Shares the worker's time among callers. Its event loop and threads run Python one at a time, so any call delays all.

A modest caller is served at once. A busy caller, who has used more than their share lately, makes one call at a time
and lets modest callers' calls finish first. A greedy caller, who has used far more, must also rest after each call, and
only their lightest calls run in the worker. `rate_limit.py` has the thresholds.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import monotonic, perf_counter, thread_time
from typing import Any, TypeVar

from starkeeper.api.rate_limit import Caller
from starkeeper.core.cancellation import only_while
from starkeeper.core.errors import busy

MAX_IN_HAND = 256
UPLOAD_BYTES_A_SECOND = 20_000_000
"""How fast a busy caller may upload while others are calling. Every request's size counts as work at this rate."""
_CALLS_AT_ONCE = 3
_BYTES_A_SECOND = 1_000_000
"""The assumed speed of parsing, for deciding whether a request or a stored record fits in a turn."""
_COMPANY_SECONDS = 60
_GIVE_WAY_SECONDS = 0.02
"""The longest wait for modest callers. A call that takes longer may only be waiting for the database."""
_REST = 3
"""A greedy caller's rest, as a multiple of the time that its call took."""
_LEAST_REST_SECONDS = 0.002
_LONGEST_WAIT_SECONDS = 15
_LARGE_BYTES = 64 * 1024
T = TypeVar("T")


class Turn:
    """The time that one call may take in the worker."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.spent = 0.0
        self._began = perf_counter()
        self._is_abandoned = False

    @property
    def most_bytes(self) -> float:
        return self.seconds * _BYTES_A_SECOND

    def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run work, and count its time. Raise `UnwantedError` if the turn runs out."""
        left = self.seconds - self.spent
        started = thread_time()
        soonest_end = perf_counter() + left  # This clock is far quicker to read.

        def is_wanted() -> bool:
            return not self._is_abandoned and (perf_counter() < soonest_end or thread_time() - started < left)

        try:
            with only_while(is_wanted, self.most_bytes):
                return work(*arguments)
        finally:
            self.spent += thread_time() - started

    def abandon(self) -> None:
        """Stop the work, because its caller has gone.

        Its thread has not reported its time yet, so that is estimated.
        """
        self._is_abandoned = True
        self.spent = min(perf_counter() - self._began, self.seconds)


class Turns:
    def __init__(self, rate_limit: int = 0) -> None:
        self._seconds_apart = 1 / rate_limit if rate_limit else 0
        self.usual_seconds = 0.25
        self.greedy_seconds = 0.005
        self._modest_in_hand = 0
        self._modest_done = asyncio.Event()
        self._last_modest: Caller | None = None
        self._last_modest_at = -math.inf

    def seconds_for(self, caller: Caller) -> float:
        holds_others_up = caller.is_greedy() and (caller.is_address or self._has_company(caller))
        return self.greedy_seconds if holds_others_up else self.usual_seconds

    def _has_company(self, caller: Caller) -> bool:
        return self._last_modest is not caller and monotonic() - self._last_modest_at < _COMPANY_SECONDS

    def must_wait(self, caller: Caller) -> bool:
        """Whether a call that has just arrived must go through `wait_to_be_read`."""
        return self._last_modest is not None and self._has_company(caller) and caller.is_busy()

    async def wait_to_be_read(self, caller: Caller, method: str, size: int) -> None:
        """Spread out a flood of calls that take no turn: plain checks, uploads, and those that will be refused."""
        now = monotonic()
        kind = (method, size > _LARGE_BYTES)
        apart = self._seconds_apart + size / UPLOAD_BYTES_A_SECOND
        wait = min(max(caller.next_call_at.get(kind, now) - now, 0) + apart, _LONGEST_WAIT_SECONDS)
        caller.next_call_at[kind] = now + wait
        if wait > _LEAST_REST_SECONDS:
            await asyncio.sleep(wait)
        await self._give_way(caller)

    async def _give_way(self, caller: Caller) -> None:
        if self._modest_in_hand and (caller.is_busy() or caller.is_greedy()):
            with suppress(TimeoutError):
                async with asyncio.timeout(_GIVE_WAY_SECONDS):
                    await self._modest_done.wait()

    @asynccontextmanager
    async def take(self, caller: Caller, *, may_write: bool = False) -> AsyncIterator[Turn]:
        if caller.in_hand >= MAX_IN_HAND:
            raise busy(f"{MAX_IN_HAND} of your calls are already waiting.")
        is_modest = caller.in_hand < _CALLS_AT_ONCE and not caller.is_busy()
        caller.in_hand += 1
        try:
            async with self._at_once(caller) if is_modest else self._in_line(caller, may_write) as turn:
                yield turn
        finally:
            caller.in_hand -= 1

    @asynccontextmanager
    async def _at_once(self, caller: Caller) -> AsyncIterator[Turn]:
        self._last_modest = caller
        self._last_modest_at = monotonic()
        self._modest_in_hand += 1
        self._modest_done.clear()
        try:
            yield Turn(self.usual_seconds)
        finally:
            self._modest_in_hand -= 1
            if not self._modest_in_hand:
                self._modest_done.set()

    @asynccontextmanager
    async def _in_line(self, caller: Caller, may_write: bool) -> AsyncIterator[Turn]:
        async with caller.lines[may_write]:
            rest = caller.rests_until - monotonic()
            # Sleeping for no time still lets other callers' calls in.
            await asyncio.sleep(rest if rest > _LEAST_REST_SECONDS else 0)
            await self._give_way(caller)
            turn = Turn(self.seconds_for(caller))
            try:
                yield turn
            finally:
                if caller.is_greedy() and self._has_company(caller):
                    caller.rests_until = max(caller.rests_until, monotonic()) + _REST * turn.spent
