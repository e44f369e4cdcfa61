"""Wakes the streams of a table when its log grows, whichever process or server wrote to it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from starkeeper.core.errors import CallError

POLL_SECONDS = 0.25


class Watchers:
    def __init__(self, last_events: Callable[[list[str]], Awaitable[dict[str, int]]]) -> None:
        self._last_events = last_events
        self._alarms: dict[str, set[asyncio.Event]] = {}
        self._poller: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, table_id: str) -> Iterator[asyncio.Event]:
        alarm = asyncio.Event()
        self._alarms.setdefault(table_id, set()).add(alarm)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        try:
            yield alarm
        finally:
            self._alarms[table_id].remove(alarm)
            if not self._alarms[table_id]:
                del self._alarms[table_id]

    def wake(self, table_id: str) -> None:
        for alarm in self._alarms.get(table_id, ()):
            alarm.set()

    def wake_all(self) -> None:
        for table_id in self._alarms:
            self.wake(table_id)

    async def _poll(self) -> None:
        """One query for all of this process's streams finds what other processes wrote."""
        known: dict[str, int] = {}
        while watched := list(self._alarms):
            with suppress(CallError):
                latest = await self._last_events(watched)
                for table_id in watched:
                    if latest.get(table_id) != known.get(table_id):
                        self.wake(table_id)
                known = latest
            await asyncio.sleep(POLL_SECONDS)
