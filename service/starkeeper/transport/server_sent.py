"""A stream of replies as server-sent events."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from starkeeper.api.status import error_body
from starkeeper.core.errors import invalid
from starkeeper.gen.v1.event_service_pb import WatchEventsResponse
from starkeeper.transport.asgi import Headers, Receive, Send, until_gone
from starkeeper.transport.logs import CallLog
from starkeeper.wire.json_output import reply_json

_HEADERS: Headers = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def resume_after(request: Any, last_event_id: bytes) -> None:
    if last_event_id:
        if not last_event_id.isdigit() or len(last_event_id) > 9:
            raise invalid("INVALID_FIELD", "The Last-Event-ID header must be an event's number.")
        request.after = int(last_event_id)


def frame(reply: WatchEventsResponse) -> bytes:
    if reply.event is None:
        return b"event: heartbeat\ndata: {}\n\n"
    return b"id: %d\ndata: %s\n\n" % (reply.event.number, reply_json(reply))


async def send_events(
    replies: AsyncGenerator[bytes], headers: Headers, log: CallLog, receive: Receive, send: Send
) -> None:
    """Send a stream.

    A refusal before the first reply is raised as an ordinary error. A later one is an event named `error`.
    """

    async def relay(first: bytes) -> None:
        try:
            await send({"type": "http.response.body", "body": first, "more_body": True})
            async for reply in replies:
                await send({"type": "http.response.body", "body": reply, "more_body": True})
        except Exception as failure:
            body = json.dumps(error_body(log.failed(failure))).encode()
            await send({"type": "http.response.body", "body": b"event: error\ndata: %s\n\n" % body})

    async def watch_client() -> None:
        await until_gone(receive)
        log.done()

    async with aclosing(replies):
        first = await anext(replies)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS + headers})
        tasks = [asyncio.create_task(relay(first)), asyncio.create_task(watch_client())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
