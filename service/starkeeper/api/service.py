"""What both transports call. It decides where each call runs: on the event loop, in a thread, or in the pool.

A call starts in the worker unless it is known to be heavy. If its turn there runs out, nothing of it is kept, and it
starts again in the pool.
"""

import asyncio
import math
from collections.abc import AsyncGenerator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from sqlalchemy import select

from starkeeper.api.calls import run
from starkeeper.api.dispatch import (
    Call,
    Outcome,
    answer_from_store,
    answer_in_pool,
    answer_off_table,
    table_of,
    warm_up,
    writes,
)
from starkeeper.api.methods import Method, methods
from starkeeper.api.pool import Pool
from starkeeper.api.rate_limit import Caller, RateLimiter
from starkeeper.api.schedule import Job
from starkeeper.api.streams import Streams, Write
from starkeeper.api.turns import UPLOAD_BYTES_A_SECOND, Turn, Turns
from starkeeper.api.watch import Watchers
from starkeeper.club.people import AnyRow, find_key
from starkeeper.club.rehearsal import TableChangedError
from starkeeper.club.schema import FORMAT, tables
from starkeeper.club.store import THREADS, Store
from starkeeper.config import Settings
from starkeeper.core.cancellation import UnwantedError
from starkeeper.core.errors import CallError, Status
from starkeeper.gen.v1.marks_pb import Access

T = TypeVar("T")
MAX_SMALL_BYTES = 64 * 1024
_PLAIN_CHECK_BYTES = 1024
_QUIET_SECONDS = 0.5
_LONG_SECONDS = 1
_TRIES = 4
_HOLD_SECONDS = 2
"""If a call shorter than this finds that its table has changed, the table's other writers wait for its next try."""


def require_small(size: int) -> None:
    """Refuse a large request that only the worker could read, such as one for an invitation or a stream."""
    if size > MAX_SMALL_BYTES:
        message = f"This call's request may be at most {MAX_SMALL_BYTES // 1024} KiB."
        raise CallError(Status.RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", message)


def _kind(call: Call[Any]) -> Hashable:
    """Calls of one method are alike if their sizes are within the same power of four."""
    return call.method.name, call.size.bit_length() // 2


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._pool = Pool(settings.pool_size, settings.font_dirs, warm_up)
        self._store = Store.open(settings)
        self._store.format = FORMAT
        # Writers may wait a long time for a lock, so they never take a reader's thread.
        self._readers = ThreadPoolExecutor(THREADS, "reader")
        self._writers = ThreadPoolExecutor(THREADS, "writer")
        self._checkpoint: asyncio.TimerHandle | None = None
        self._watchers = Watchers(lambda watched: self._read(self._last_events, watched))
        self._streams = Streams(self._watchers, settings.heartbeat_seconds)
        self._held: dict[str, asyncio.Event] = {}
        self._closed = False
        self.limiter = RateLimiter(settings)
        self.turns = Turns(settings.rate_limit)
        for method in methods().values():
            if not method.is_pooled:
                _ = method.function  # Load the rules now, not during someone's first roll.

    async def answer(self, call: Call[T], caller: Caller) -> T:
        reply = await self.answer_if_light(call, caller)
        return await self.answer_in_pool(call, caller) if reply is None else reply

    async def answer_if_light(self, call: Call[T], caller: Caller) -> T | None:
        """Answer a call in the worker. Return None if it is too heavy, and must go to `answer_in_pool`."""
        method = call.method
        request = None
        if method.is_check and call.size <= _PLAIN_CHECK_BYTES and not self.settings.require_key:
            request = call.read()
            if request.table is None:
                return call.write(run(method, request))  # Taking a turn would cost a third as much as the check.
        if method.needs_the_worker:
            require_small(call.size)
        if self._is_heavy(call, caller, Turn(self.turns.seconds_for(caller))):
            return None
        async with self.turns.take(caller, may_write=method.may_write) as turn:
            if method.needs_the_worker:
                turn.seconds = math.inf
            if self._is_heavy(call, caller, turn):  # A similar call may have proved heavy while this one waited.
                return None
            try:
                return await self._answer_here(call, turn, request)
            except UnwantedError:
                return None
            except asyncio.CancelledError:
                turn.abandon()
                raise
            finally:
                caller.costs[_kind(call)] = turn.spent
                self.limiter.charge(caller, method.name, turn.spent)

    async def in_turn(self, caller: Caller, work: Callable[[], T]) -> T:
        """Do a little work that belongs to no method, such as finding the route that a caller meant."""
        async with self.turns.take(caller) as turn:
            turn.seconds = math.inf
            try:
                return turn.run(work)
            finally:
                self.limiter.charge(caller, "", turn.spent)

    def _is_heavy(self, call: Call[Any], caller: Caller, turn: Turn) -> bool:
        if call.method.needs_the_worker:
            return False
        return call.method.is_pooled or call.size > turn.most_bytes or caller.costs.get(_kind(call), 0) > turn.seconds

    async def _answer_here(self, call: Call[T], turn: Turn, request: Any) -> T | None:
        method = call.method
        request = turn.run(call.read) if request is None else request
        if (table_id := table_of(method, request)) is None:
            if method.is_long(request):
                return None
            await self._require_any_key(call.key)
            return turn.run(partial(answer_off_table, call, request))
        work: Callable[[], T] = partial(turn.run, answer_from_store, self._store, self.settings, call, request)
        reply = await (self._write_at(table_id, work) if writes(method, request) else self._read(work))
        self._vouch_for(call)
        return reply

    async def answer_in_pool(self, call: Call[T], caller: Caller) -> T:
        if not call.method.manages_tables:
            await self._require_any_key(call.key)
        with ExitStack() as hold:
            held = None
            for _ in range(_TRIES):
                outcome = await self._run_in_pool(call, caller)
                if outcome.changes is None:
                    return outcome.given()
                self._vouch_for(call)
                table_id = outcome.changes.table_id
                with suppress(TableChangedError):
                    await self._save(outcome, call.key, held)
                    return outcome.given()
                if held is None and caller.costs[_kind(call)] < _HOLD_SECONDS:
                    await self._wait_until_free(table_id)
                    held = hold.enter_context(self._holding(table_id))
        message = "The table kept changing during this long call, so nothing was saved. Send it again, or play less."
        raise CallError(Status.ABORTED, "TABLE_BUSY", message, metadata={"retryAfter": "2"})

    async def _run_in_pool(self, call: Call[T], caller: Caller) -> Outcome[T]:
        kind = _kind(call)
        caller.add_load(call.size / UPLOAD_BYTES_A_SECOND, monotonic())
        job = Job(caller, (caller, kind), call.size)
        if (last_cost := caller.costs.get(kind, 0)) > _LONG_SECONDS:
            self.limiter.admit_long_work(caller, call.method.name)
            job.at_least = last_cost
        try:
            return await self._pool.run(answer_in_pool, self.settings, call, job=job)
        finally:
            caller.costs[kind] = job.cost or last_cost
            self.limiter.charge(caller, call.method.name, job.spent)

    async def _save(self, outcome: Outcome[Any], key: str, held: asyncio.Event | None) -> None:
        if outcome.is_stale:
            raise TableChangedError
        if (changes := outcome.changes) and changes.statements:
            await self._write_at(changes.table_id, partial(changes.save, self._store, key), held)

    @contextmanager
    def _holding(self, table_id: str) -> Iterator[asyncio.Event]:
        freed = self._held[table_id] = asyncio.Event()
        try:
            yield freed
        finally:
            freed.set()
            if self._held.get(table_id) is freed:
                del self._held[table_id]

    async def _wait_until_free(self, table_id: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * _HOLD_SECONDS):
                while freed := self._held.get(table_id):
                    await freed.wait()

    async def _write_at(self, table_id: str, work: Callable[[], T], held: asyncio.Event | None = None) -> T:
        if held is None and table_id in self._held:
            await self._wait_until_free(table_id)
        done = await self._write(work)
        self._watchers.wake(table_id)
        return done

    async def _require_any_key(self, key: str) -> None:
        if self.settings.require_key:
            await self._read(self._check_key, key)
            self.limiter.vouch_for(key)

    def _vouch_for(self, call: Call[Any]) -> None:
        if call.method.marks.access != Access.ANYONE:
            self.limiter.vouch_for(call.key)

    def stream(self, method: Method, request: Any, key: str, caller: Caller, write: Write[T]) -> AsyncGenerator[T]:
        return self._streams.follow(method, request, key, write, partial(self._answer_stream, caller))

    async def _answer_stream(self, first_caller: Caller, call: Call[T]) -> T:
        """Read a stream's next page.

        Its key may have become known since the stream opened, so the caller is found again.
        """
        return await self.answer(call, self.limiter.holder_of(call.key) or first_caller)

    async def check_store(self) -> None:
        await self._read(self._last_events, [])
        await self._read(self._store.require_room)

    async def is_admin(self, key: str) -> bool:
        """Return whether a key is an admin's. Refuse a key that is unknown."""
        return (await self._read(self._check_key, key)).table_id is None

    def _check_key(self, key: str) -> AnyRow:
        with self._store.transaction(write=False) as db:
            return find_key(db, key)

    def _last_events(self, table_ids: list[str]) -> dict[str, int]:
        with self._store.transaction(write=False) as db:
            rows = db.execute(select(tables.c.id, tables.c.last_event).where(tables.c.id.in_(table_ids)))
            return {row.id: row.last_event for row in rows}

    async def _read(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, work, *arguments)

    async def _write(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._writers, work, *arguments)
        finally:
            self._checkpoint_when_quiet()

    def _checkpoint_when_quiet(self) -> None:
        """Once writes stop, move SQLite's log into its main file. Keep trying for as long as a reader prevents that."""
        loop = asyncio.get_running_loop()

        def start() -> None:
            if not self._closed:
                loop.run_in_executor(self._writers, self._store.checkpoint).add_done_callback(finish)

        def finish(done: asyncio.Future[bool]) -> None:
            if not done.cancelled() and not done.result():
                self._checkpoint_when_quiet()

        if self._checkpoint is not None:
            self._checkpoint.cancel()
        self._checkpoint = loop.call_later(_QUIET_SECONDS, start)

    def end_streams(self) -> None:
        self._streams.end()

    def close(self) -> None:
        self._closed = True
        self._pool.close()
        self._readers.shutdown()
        self._writers.shutdown()
        self._store.close()
