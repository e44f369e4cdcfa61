"""The gRPC server, with health, reflection and rich status."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn
from urllib.parse import quote, unquote

import grpc
from google.protobuf import any_pb2, json_format
from google.rpc import status_pb2
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from starkeeper.api.dispatch import Call
from starkeeper.api.methods import Method, methods
from starkeeper.api.rate_limit import Caller
from starkeeper.api.reply_limit import binary_reply
from starkeeper.api.service import Service, require_small
from starkeeper.api.status import error_details
from starkeeper.config import MAX_BODY_BYTES, Settings
from starkeeper.core.errors import CallError
from starkeeper.transport import logs
from starkeeper.transport.health import Health
from starkeeper.transport.logs import CallLog
from starkeeper.transport.ports import cannot_listen
from starkeeper.transport.reflection import add_reflection
from starkeeper.transport.routes import bearer_key

Context = grpc.aio.ServicerContext[bytes, bytes]
_TRAILER_BYTES = 7000
"""Clients drop a reply whose trailers pass 8 KiB."""
_GRACE_SECONDS = 10
_CLIENT_REPLY_BYTES = 4 * 1024 * 1024


async def _abort(context: Context, error: CallError, request_id: str) -> NoReturn:
    message = error.message if len(quote(error.message, safe=" ")) < 2000 else error.message[:160] + "…"
    while True:
        details = [json_format.ParseDict(detail, any_pb2.Any()) for detail in error_details(error)]
        status = status_pb2.Status(code=error.status.grpc_code, message=message, details=details).SerializeToString()
        if len(status) * 4 // 3 + len(quote(message, safe=" ")) < _TRAILER_BYTES or not error.violations:
            break
        error.violations.pop()
    trailers: list[tuple[str, str | bytes]] = [("grpc-status-details-bin", status), ("x-request-id", request_id)]
    if "retryAfter" in error.metadata:
        trailers.append(("retry-after", error.metadata["retryAfter"]))
    await context.abort(grpc.StatusCode[error.status.name], message, tuple(trailers))


def _peer_address(peer: str) -> str:
    """Return the address in `ipv4:10.0.0.1:5000` or `ipv6:%5B::1%5D:5000`."""
    return unquote(peer).partition(":")[2].rpartition(":")[0].strip("[]")


async def _stream(service: Service, method: Method, data: bytes, key: str, caller: Caller, context: Context) -> None:
    require_small(len(data))
    replies = service.stream(method, method.read_binary(data), key, caller, partial(binary_reply, None))
    async with aclosing(replies):
        async for reply in replies:
            await context.write(reply)


def _handler(service: Service, method: Method) -> Any:
    async def handle(data: bytes, context: Context) -> bytes | None:
        given: dict[str, Any] = dict(context.invocation_metadata() or ())
        log = CallLog("grpc", given.get("x-request-id", ""), method.name)
        try:
            key = bearer_key(given["authorization"]) if "authorization" in given else ""
            caller = service.limiter.identify(key, _peer_address(context.peer()), given.get("x-forwarded-for", ""))
            if service.turns.must_wait(caller):
                await service.turns.wait_to_be_read(caller, method.name, 0)  # gRPC has read it already.
            service.limiter.admit(caller, method.name)
            if method.streams:
                await _stream(service, method, data, key, caller, context)
                return None
            limit = None if given.get("starkeeper-large-replies") == "true" else _CLIENT_REPLY_BYTES
            read = partial(method.read_binary, data)
            write = partial(binary_reply, limit)
            reply = await service.answer(Call(method, key, len(data), read, write, limit), caller)
        except (asyncio.CancelledError, grpc.aio.BaseError):
            log.done("OK" if method.streams else "CANCELLED")  # By the client, or by its deadline.
            raise
        except Exception as failure:
            error = log.failed(failure)
        else:
            log.done()
            return reply
        # An abort leaves this frame in a cycle, where large requests would pile up until the next full collection.
        data = b""
        read = partial(method.read_binary, b"")
        return await _abort(context, error, log.request_id)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(handle)
    return grpc.unary_unary_rpc_method_handler(handle)


class _Handlers(grpc.GenericRpcHandler):
    """All services in one look-up. The server asks each of its handlers in turn, on every call."""

    def __init__(self, service: Service) -> None:
        self._by_path = {f"/{method.name}": _handler(service, method) for method in methods().values()}

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> Any:
        return self._by_path.get(handler_call_details.method)


class GrpcServer:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings

    async def start(self) -> str | None:
        """Return the address that it listens on, or None if it has no port."""
        options = [
            ("grpc.max_receive_message_length", MAX_BODY_BYTES),
            ("grpc.so_reuseport", self._settings.workers > 1),
            ("grpc.enable_channelz", False),
        ]
        self._server = grpc.aio.server(options=options)
        self._server.add_generic_rpc_handlers([_Handlers(self._service)])
        services = list(dict.fromkeys(method.desc.parent.type_name for method in methods().values()))
        self._health = Health(self._service)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        for name in ("", *services):
            await self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        add_reflection(self._server, [*services, health.SERVICE_NAME])
        address = self._listen()
        await self._server.start()
        return address

    def _listen(self) -> str | None:
        settings = self._settings
        if settings.grpc_port is None:
            return None
        address = settings.address(settings.grpc_port)
        try:
            self._add_port(address)
        except RuntimeError:
            # It was free when the server started. A worker that stopped now would only be replaced, to fail again.
            cause = cannot_listen(settings.host, settings.grpc_port, "it has just been taken", "--grpc-port")
            logs.log.warning("serving without gRPC", cause=cause)
            return None
        return address

    def _add_port(self, address: str) -> None:
        settings = self._settings
        if settings.tls_cert and settings.tls_key:
            credentials = grpc.ssl_server_credentials([(settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())])
            self._server.add_secure_port(address, credentials)
        else:
            self._server.add_insecure_port(address)

    async def stop(self) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(_GRACE_SECONDS)
