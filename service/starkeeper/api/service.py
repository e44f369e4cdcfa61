"""What both transports call."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import select

from starkeeper.api.calls import run
from starkeeper.api.club_calls import manage
from starkeeper.api.methods import AnyMessage, Method, methods
from starkeeper.api.pool import Pool, run_by_name
from starkeeper.api.rate_limit import RateLimiter
from starkeeper.api.table_calls import TableCall
from starkeeper.api.table_commands import TableCommand, describe_at_table
from starkeeper.api.watch import Watchers
from starkeeper.club.migrate import newest_format
from starkeeper.club.people import AnyRow, find_key
from starkeeper.club.schema import tables
from starkeeper.club.store import THREADS, Store, backups_folder
from starkeeper.config import MAX_STREAMS, MAX_STREAMS_FOR_A_KEY, Settings
from starkeeper.core.errors import CallError, Status, within
from starkeeper.core.pictures import portrait_from
from starkeeper.gen.v1.event_service_pb import WatchEventsResponse
from starkeeper.gen.v1.marks_pb import Access, Effect
from starkeeper.gen.v1.portrait_service_pb import SetPortraitRequest
from starkeeper.gen.v1.view_service_pb import DescribeViewRequest, RunCommandRequest
from starkeeper.wire.validation import validate

T = TypeVar("T")
_QUIET_SECONDS = 0.5


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._pool = Pool(settings.pool_size, settings.font_dirs)
        self._store = Store.open(settings)
        self._store.format = newest_format()
        self._manage_now = partial(manage, self._store, backups_folder(settings))
        # Writers may wait a long time for a lock, so they never take a reader's thread.
        self._readers = ThreadPoolExecutor(THREADS, "reader")
        self._writers = ThreadPoolExecutor(THREADS, "writer")
        self._checkpoint: asyncio.TimerHandle | None = None
        self._watchers = Watchers(lambda watched: self._read(self._last_events, watched))
        self._stopping = False
        self._closed = False
        self._streams: Counter[int] = Counter()
        self.limiter = RateLimiter(settings)
        for method in methods().values():
            if not method.is_pooled:
                _ = method.function  # Load the rules now, not during someone's first roll.

    async def call(self, method: Method, request: Any, key: str = "", reply_limit: int | None = None) -> AnyMessage:
        if method.forecasts and request.start is not None:
            request.table = request.table or request.start.table
        if method.manages_tables or (method.takes_table and request.table is not None):
            answer = self._manage if method.manages_tables else self._call_at_table
            reply = await answer(method, request, key, reply_limit)
            if method.marks.access != Access.ANYONE:
                self.limiter.vouch_for(key)
            return reply
        if self.settings.require_key:
            await self._read(self._check_key, key)
            self.limiter.vouch_for(key)
        if method.is_long(request):
            return await self._pool.run(run_by_name, method.name, request)
        return run(method, request)

    async def _manage(self, method: Method, request: Any, key: str, reply_limit: int | None) -> AnyMessage:
        writes = method.marks.effect != Effect.READS
        if isinstance(request, SetPortraitRequest) and request.image:
            await self._read(self._check_key, key)
            prepared: Any = await self._pool.run(portrait_from, request.image, "image")
            request.image = prepared.image
        reply: Any = await (self._write if writes else self._read)(self._manage_now, method, request, key, reply_limit)
        if method.is_pooled:
            reply = await self._pool.run(reply)  # Such a function reads the store, and returns the work still to do.
        elif writes:
            self._watchers.wake(getattr(request, "table_id", ""))
        return reply  # type: ignore[no-any-return]

    async def _call_at_table(self, method: Method, request: Any, key: str, reply_limit: int | None) -> AnyMessage:
        with within("table"):
            validate(request.table)
        table_id = request.table.id
        if isinstance(request, DescribeViewRequest):
            return await self._read(describe_at_table, self._store, request, key)
        if isinstance(request, RunCommandRequest):
            command = TableCommand(self._store, request, key, reply_limit)
            try:
                return await self._write(command.run)
            finally:
                if command.logged:
                    self._watchers.wake(table_id)
        call = TableCall(self._store, method, request, key, reply_limit)
        in_thread = self._write if call.acts else self._read
        try:
            if not method.is_pooled:
                return await in_thread(call.run_here)
            earlier, loaded = await self._read(call.prepare)
            if earlier is not None:
                return earlier
            try:
                reply = await self._pool.run(run_by_name, method.name, loaded)
            except CallError as error:
                raise call.refusal(error) from None
            return await in_thread(call.finish, reply)
        finally:
            if call.logged:
                self._watchers.wake(table_id)

    async def stream(self, method: Method, request: Any, key: str) -> AsyncGenerator[WatchEventsResponse]:
        """Follow a log. Each reader pulls from the store at its own pace, and shows its key again each time."""
        with self._counted_stream(key), self._watchers.watching(request.table_id) as alarm:
            beat = True
            while not self._stopping:
                alarm.clear()
                events = await self._read(self._manage_now, method, request, key)
                for event in events:
                    request.after = event.number
                    yield WatchEventsResponse(event=event)
                if events:
                    continue
                if beat:
                    yield WatchEventsResponse()
                try:
                    await asyncio.wait_for(alarm.wait(), self.settings.heartbeat_seconds)
                    beat = False
                except TimeoutError:
                    beat = True
        raise CallError(Status.UNAVAILABLE, "STOPPING", "The server is stopping. Connect again, after your last event.")

    @contextmanager
    def _counted_stream(self, key: str) -> Iterator[None]:
        mine = Counter([hash(key)])
        if self._streams.total() >= MAX_STREAMS or self._streams[hash(key)] >= MAX_STREAMS_FOR_A_KEY:
            message = "Too many streams are open. Close one, or try again later."
            raise CallError(Status.RESOURCE_EXHAUSTED, "TOO_MANY_STREAMS", message, metadata={"retryAfter": "15"})
        self._streams += mine
        try:
            yield
        finally:
            self._streams -= mine

    async def check_store(self) -> None:
        await self._read(self._last_events, [])
        await self._read(self._store.require_room)

    async def is_admin(self, key: str) -> bool:
        """Say whether a key is an admin's, and refuse one that is nobody's."""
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
        """Once writes stop, make SQLite's main file whole. Try again for as long as a reader is in the way."""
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
        self._stopping = True
        self._watchers.wake_all()

    def close(self) -> None:
        self._closed = True
        self._pool.close()
        self._readers.shutdown()
        self._writers.shutdown()
        self._store.close()
