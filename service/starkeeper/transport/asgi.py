"""What the HTTP modules share."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from starkeeper.wire.schema import registry

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Scope]]
Send = Callable[[Scope], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]


def reply_json(reply: Any) -> bytes:
    """Zero values are written out, except where `"success": false` would stand for a result that is withheld."""
    trace = getattr(reply, "trace", None)
    text: str = reply.to_json(always_emit_implicit=trace is None or not trace.withheld, registry=registry())
    return text.encode()


async def until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
