"""Streams a table's log to the clients that watch it."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from starkeeper.api.dispatch import Call
from starkeeper.api.methods import Method
from starkeeper.api.watch import POLL_SECONDS, Watchers
from starkeeper.config import MAX_STREAMS, MAX_STREAMS_FOR_A_KEY
from starkeeper.core.errors import CallError, Status
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.club_pb import Event
from starkeeper.gen.v1.event_service_pb import WatchEventsResponse

T = TypeVar("T")
Write = Callable[[WatchEventsResponse], T]


def _numbered(write: Write[T], events: list[Event]) -> list[tuple[int, T]]:
    return [(event.number, write(WatchEventsResponse(event=event))) for event in events]


class Streams:
    def __init__(self, watchers: Watchers, heartbeat_seconds: float) -> None:
        self._watchers = watchers
        self._heartbeat_seconds = heartbeat_seconds
        self._open: Counter[int] = Counter()
        self._stopping = False

    async def follow(
        self, method: Method, request: Any, key: str, write: Write[T], answer: Callable[[Call[Any]], Awaitable[Any]]
    ) -> AsyncGenerator[T]:
        """Yield events as they happen.

        Each reader reads the store at its own pace, and its key is checked on every read.
        """
        next_page = Call(method, key, 0, partial(copy_of, request), partial(_numbered, write))
        with self._counted(key), self._watchers.watching(request.table_id) as alarm:
            beat = True
            while not self._stopping:
                alarm.clear()
                page = await _when_there_is_room(answer, next_page)
                for number, reply in page:
                    request.after = number
                    yield reply
                if page:
                    continue
                if beat:
                    yield write(WatchEventsResponse())
                try:
                    # Python 3.11's `wait_for` loses a cancellation that comes with the alarm, and the stream lives on.
                    async with asyncio.timeout(self._heartbeat_seconds):
                        await alarm.wait()
                    beat = False
                except TimeoutError:
                    beat = True
        raise CallError(Status.UNAVAILABLE, "STOPPING", "The server is stopping. Connect again, after your last event.")

    @contextmanager
    def _counted(self, key: str) -> Iterator[None]:
        mine = Counter([hash(key)])
        if self._open.total() >= MAX_STREAMS or self._open[hash(key)] >= MAX_STREAMS_FOR_A_KEY:
            message = "Too many streams are open. Close one, or try again later."
            raise CallError(Status.RESOURCE_EXHAUSTED, "TOO_MANY_STREAMS", message, metadata={"retryAfter": "15"})
        self._open += mine
        try:
            yield
        finally:
            self._open -= mine

    def end(self) -> None:
        self._stopping = True
        self._watchers.wake_all()


async def _when_there_is_room(answer: Callable[[Call[Any]], Awaitable[Any]], call: Call[Any]) -> Any:
    while True:
        try:
            return await answer(call)
        except CallError as error:
            if error.reason != "BUSY":
                raise
        await asyncio.sleep(POLL_SECONDS)
