"""Answers HEAD on any route as GET is answered, less the body."""

import asyncio
from collections.abc import Awaitable, Callable

from starkeeper.transport.asgi import Receive, Scope, Send


async def answer_head(app: Callable[..., Awaitable[None]], scope: Scope, receive: Receive, send: Send) -> None:
    """Once the headers are out, the app is told that its caller has gone, which ends a stream."""
    start: Scope = {}
    answered = asyncio.Event()
    unread: list[Scope] = [{"type": "http.request", "body": b""}]

    async def receive_until_answered() -> Scope:
        if unread:
            return unread.pop()
        await answered.wait()
        return {"type": "http.disconnect"}

    async def send_headers(event: Scope) -> None:
        if event["type"] == "http.response.start":
            start.update(event)
        elif not answered.is_set():
            headers = list(start["headers"])
            if not event.get("more_body") and b"content-length" not in dict(headers):
                headers.append((b"content-length", b"%d" % len(event["body"])))
            await send({**start, "headers": headers})
            await send({"type": "http.response.body", "body": b""})
            answered.set()

    await app({**scope, "method": "GET"}, receive_until_answered, send_headers)
