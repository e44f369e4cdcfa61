"""The HTTP façade: proto JSON in and out, and documents as their own bytes.

Routes under `/v1/` are answered here in plain ASGI, since they are the hot path and AIP's `{id}:verb` paths are beyond
Litestar's router. Everything else goes on to the Litestar app.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from starkeeper.api.dispatch import Call
from starkeeper.api.methods import methods
from starkeeper.api.service import Service
from starkeeper.api.status import error_body, http_code
from starkeeper.config import MAX_BODY_BYTES
from starkeeper.core.errors import CallError, Status
from starkeeper.transport.asgi import Headers, Receive, Scope, Send, until_gone
from starkeeper.transport.bodies import Bodies
from starkeeper.transport.compression import compressing
from starkeeper.transport.cors import Cors
from starkeeper.transport.head import answer_head
from starkeeper.transport.logs import CallLog
from starkeeper.transport.replies import JSON, http_reply
from starkeeper.transport.routes import Routes, bearer_key, read_request
from starkeeper.transport.server_sent import frame, resume_after, send_events
from starkeeper.transport.unread import PART_BYTES, Unread

T = TypeVar("T")


class Facade:
    def __init__(self, service: Service, pages: Callable[..., Awaitable[None]]) -> None:
        self._service = service
        self._pages = pages
        self._cors = Cors(service.settings)
        self._bodies = Bodies()
        self._unread = Unread()
        self._routes = Routes(methods().values())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._pages(scope, receive, send)
            return
        given = dict(scope["headers"])
        if scope["method"] == "OPTIONS":
            await send({"type": "http.response.start", "status": 204, "headers": self._cors.preflight(given)})
            await send({"type": "http.response.body", "body": b""})
        elif scope["method"] == "HEAD":
            await answer_head(self, scope, receive, send)
        elif scope["path"].startswith("/v1/"):
            await self._call(scope, given, receive, send)
        else:

            async def send_with_headers(event: Scope) -> None:
                if event["type"] == "http.response.start":
                    event["headers"] = [*event["headers"], *self._cors.headers(given)]
                await send(event)

            await self._pages(scope, receive, send_with_headers)

    async def _call(self, scope: Scope, given: dict[bytes, bytes], receive: Receive, send: Send) -> None:
        log = CallLog("http", given.get(b"x-request-id", b"").decode("latin-1"))
        common = [*self._cors.headers(given, is_checked=True), (b"x-request-id", log.request_id.encode())]
        try:
            if b"origin" in given:
                self._cors.check(given)
            key = bearer_key(given[b"authorization"].decode("latin-1")) if b"authorization" in given else ""
            forwarded_for = _forwarded_for(scope) if b"x-forwarded-for" in given else ""
            service = self._service
            caller = service.limiter.identify(key, scope["client"][0], forwarded_for)
            path = scope["path"]
            if path.endswith("/events") and b"text/event-stream" in given.get(b"accept", b""):
                path += ":watch"
            method, path_fields = self._routes.find(scope["method"], path)
            log.method = method.name if method else ""
            if service.turns.must_wait(caller):
                await service.turns.wait_to_be_read(caller, log.method, _stated_size(given))
            service.limiter.admit(caller, log.method)
            if method is None:
                raise await service.in_turn(caller, partial(self._routes.refusal, scope["method"], path))
            if b"content-encoding" in given:
                await self._bodies.refuse_encoded(receive, given, caller)
            body = await self._bodies.read(receive, given.get(b"content-length", b""), caller)
            read = partial(read_request, method, path_fields, scope["query_string"], body)
            if method.streams:
                request: Any = read()
                resume_after(request, given.get(b"last-event-id", b""))
                common.append((b"starkeeper-heartbeat-seconds", b"%g" % service.settings.heartbeat_seconds))
                # Whole events stay plain, for programs whose HTTP library asks for gzip while they read it raw.
                relay = compressing(send, given.get(b"accept-encoding", b"")) if request.brief else send
                await send_events(service.stream(method, request, key, caller, frame), common, log, receive, relay)
                return
            write = partial(http_reply, given.get(b"accept-encoding", b""))
            call = Call(method, key, len(body) + len(scope["query_string"]), read, write)
            reply = await service.answer_if_light(call, caller)
            headers, body = reply or await _while_connected(service.answer_in_pool(call, caller), receive)
            code = 200
            log.done()
        except Exception as failure:
            error = log.failed(failure)
            code = http_code(error)
            headers = _error_headers(error)
            body = json.dumps(error_body(error)).encode()
        if code == 200 and len(body) > PART_BYTES:
            await self._unread.send(send, headers + common, body, caller)
            return
        await send({"type": "http.response.start", "status": code, "headers": headers + common})
        await send({"type": "http.response.body", "body": body})


def _stated_size(given: dict[bytes, bytes]) -> int:
    stated = given.get(b"content-length", b"")
    return min(int(stated), MAX_BODY_BYTES) if stated.isdigit() else 0


def _forwarded_for(scope: Scope) -> str:
    return b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for").decode("latin-1")


async def _while_connected(call: Coroutine[None, None, T], receive: Receive) -> T:
    """Cancel a long call if its client goes away."""
    work = asyncio.create_task(call)
    gone = asyncio.create_task(until_gone(receive))
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        if work.done():
            return work.result()
        raise CallError(Status.ABORTED, "DISCONNECTED", "The connection closed before the reply was ready.")
    finally:
        work.cancel()
        gone.cancel()


def _error_headers(error: CallError) -> Headers:
    named = {"allow": b"allow", "retryAfter": b"retry-after"}
    headers = [(header, error.metadata[key].encode()) for key, header in named.items() if key in error.metadata]
    return JSON + headers + ([(b"www-authenticate", b"Bearer")] if error.status == Status.UNAUTHENTICATED else [])
