"""Sends large HTTP replies, within a limit for all that their clients have not read yet."""

import asyncio
from collections import Counter
from collections.abc import Hashable

from starkeeper.transport.asgi import Headers, Send

MAX_UNREAD_BYTES = 96 * 2**20
PART_BYTES = 256 * 1024
"""The size of each part of a reply. Granian accepts the next part only once the client has read the earlier ones."""


class Unread:
    def __init__(self) -> None:
        self._sending: dict[asyncio.Task[None], tuple[Hashable, int]] = {}

    async def send(self, send: Send, headers: Headers, body: bytes, caller: Hashable) -> None:
        """Send a reply in parts. Past the limit, the caller with the most unread has their oldest reply cut off."""
        sending = asyncio.create_task(_in_parts(send, headers, body))
        self._sending[sending] = caller, len(body)
        try:
            while (held := self._held()).total() > MAX_UNREAD_BYTES:
                oldest = max(self._sending, key=lambda task: held[self._sending[task][0]])
                del self._sending[oldest]
                oldest.cancel()
            await asyncio.wait([sending])
        finally:
            self._sending.pop(sending, None)
            sending.cancel()

    def _held(self) -> Counter[Hashable]:
        held: Counter[Hashable] = Counter()
        for caller, size in self._sending.values():
            held[caller] += size
        return held


async def _in_parts(send: Send, headers: Headers, body: bytes) -> None:
    length = (b"content-length", b"%d" % len(body))
    await send({"type": "http.response.start", "status": 200, "headers": [*headers, length]})
    for start in range(0, len(body), PART_BYTES):
        end = start + PART_BYTES
        await send({"type": "http.response.body", "body": body[start:end], "more_body": end < len(body)})
