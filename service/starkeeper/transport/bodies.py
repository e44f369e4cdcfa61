"""Reads HTTP request bodies, within a limit for each and a limit for all that are still arriving."""

import asyncio
from collections import Counter
from collections.abc import Hashable

from starkeeper.config import MAX_BODY_BYTES
from starkeeper.core.errors import CallError, Status, busy, invalid
from starkeeper.core.wording import quoted
from starkeeper.transport.asgi import Receive, Scope

MAX_ARRIVING_BYTES = 4 * MAX_BODY_BYTES
MAX_FOR_A_CALLER = 3 * MAX_BODY_BYTES // 2
"""One caller's limit for large bodies. It has as much again for small ones, because it may be a whole club."""
_SMALL_BYTES = 2**20
_SILENCE_SECONDS = 60
_DRAINED_BYTES = 4 * MAX_BODY_BYTES
"""A refused body is read this far and dropped, because a client that is cut off while sending never sees the reason."""


class Bodies:
    def __init__(self) -> None:
        self._arriving: Counter[Hashable] = Counter()

    async def read(self, receive: Receive, stated_length: bytes, caller: Hashable = None) -> bytes:
        event = await receive()
        first: bytes = event.get("body", b"")
        if stated_length == b"%d" % len(first) and len(first) <= MAX_BODY_BYTES:
            return first  # Waiting for the event that ends the body would make a check a fifth slower.
        return await self._read_on(event, receive, stated_length, caller)

    async def refuse_encoded(self, receive: Receive, given: dict[bytes, bytes], caller: Hashable) -> None:
        """Refuse a compressed body, once it has all been sent. A small one could stand for a great deal of work."""
        encoding = given[b"content-encoding"].decode("latin-1").strip().lower()
        if any(name in encoding for name in ("gzip", "deflate", "br", "zstd", "compress")):
            await self.read(receive, given.get(b"content-length", b""), caller)
            raise invalid("BAD_JSON", f"The request is compressed, as {quoted(encoding)}. Send it uncompressed.")

    async def _read_on(self, event: Scope, receive: Receive, stated_length: bytes, caller: Hashable) -> bytes:
        body = bytearray()
        size = 0
        share = caller, stated_length.isdigit() and int(stated_length) <= _SMALL_BYTES
        refusal = _too_large if stated_length.isdigit() and int(stated_length) > MAX_BODY_BYTES else None
        try:
            while True:
                if event["type"] == "http.disconnect":
                    raise _cut_short("The connection closed before the request was whole.")
                chunk = event.get("body", b"")
                size += len(chunk)
                if size > MAX_BODY_BYTES:
                    refusal = _too_large
                elif not refusal and not self._has_room(share, len(chunk)):
                    refusal = _busy
                if refusal:
                    self._arriving -= Counter({share: len(body)})
                    body.clear()
                else:
                    self._arriving[share] += len(chunk)
                    body += chunk
                if not event.get("more_body") or size > _DRAINED_BYTES:
                    break
                event = await _next_event(receive)
            if refusal:
                raise refusal()
            return bytes(body)
        finally:
            self._arriving -= Counter({share: len(body)})

    def _has_room(self, share: Hashable, size: int) -> bool:
        return self._arriving[share] + size <= MAX_FOR_A_CALLER and self._arriving.total() + size <= MAX_ARRIVING_BYTES


async def _next_event(receive: Receive) -> Scope:
    try:
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        raise _cut_short(f"No more of the request came for {_SILENCE_SECONDS} seconds. Send it again.") from None


def _cut_short(message: str) -> CallError:
    return CallError(Status.ABORTED, "DISCONNECTED", message)


def _too_large() -> CallError:
    message = f"A request may be at most {MAX_BODY_BYTES // 2**20} MiB. Send less in each call."
    return CallError(Status.RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", message)


def _busy() -> CallError:
    return busy("Too many large requests are arriving at once.")
