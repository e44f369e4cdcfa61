"""The gRPC server, with health, reflection and rich status."""

import asyncio
from contextlib import aclosing
from typing import Any, NoReturn
from urllib.parse import quote

import grpc
from google.protobuf import any_pb2, descriptor_pool, json_format
from google.protobuf.descriptor import FileDescriptor
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from starkeeper.api.methods import Method, methods
from starkeeper.api.service import Service
from starkeeper.api.status import error_details
from starkeeper.config import MAX_BODY_BYTES, Settings
from starkeeper.core.errors import CallError
from starkeeper.core.json_input import read_binary
from starkeeper.core.schema import image
from starkeeper.transport.logs import CallLog
from starkeeper.transport.routes import bearer_key

Context = grpc.aio.ServicerContext[bytes, bytes]
_TRAILER_BYTES = 7000
"""Clients drop a reply whose trailers pass 8 KiB."""
_GRACE_SECONDS = 10


async def _abort(context: Context, error: CallError, request_id: str) -> NoReturn:
    message = error.message if len(quote(error.message, safe=" ")) < 2000 else error.message[:160] + "…"
    while True:
        details = [json_format.ParseDict(detail, any_pb2.Any()) for detail in error_details(error)]
        status = status_pb2.Status(code=error.status.grpc_code, message=message, details=details).SerializeToString()
        if len(status) * 4 // 3 + len(quote(message, safe=" ")) < _TRAILER_BYTES or not error.violations:
            break
        error.violations.pop()
    trailers = (("grpc-status-details-bin", status), ("x-request-id", request_id))
    await context.abort(grpc.StatusCode[error.status.name], message, trailers)


def _begin(method: Method, context: Context) -> tuple[CallLog, str]:
    given: dict[str, Any] = dict(context.invocation_metadata() or ())
    return CallLog("grpc", given.get("x-request-id", ""), method.name), bearer_key(given.get("authorization", ""))


def _handler(service: Service, method: Method) -> Any:
    async def answer(data: bytes, context: Context) -> bytes:
        log, key = _begin(method, context)
        try:
            reply = (await service.call(method, read_binary(method.request_type, data), key)).to_binary()
        except asyncio.CancelledError:
            log.done("CANCELLED")  # By the client, or by its deadline.
            raise
        except Exception as failure:
            await _abort(context, log.failed(failure), log.request_id)
        log.done()
        return reply

    async def follow(data: bytes, context: Context) -> None:
        log, key = _begin(method, context)
        try:
            async with aclosing(service.stream(method, read_binary(method.request_type, data), key)) as replies:
                async for reply in replies:
                    await context.write(reply.to_binary())
        except (asyncio.CancelledError, grpc.aio.BaseError):
            log.done()
            raise
        except Exception as failure:
            await _abort(context, log.failed(failure), log.request_id)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(follow)
    return grpc.unary_unary_rpc_method_handler(answer)


def _reflection_pool() -> descriptor_pool.DescriptorPool:
    pool = descriptor_pool.DescriptorPool()
    added = set()
    for file in image().file:
        pool.AddSerializedFile(file.to_binary())
        added.add(file.name)

    def add(file: FileDescriptor) -> None:
        if file.name not in added:
            added.add(file.name)
            for dependency in file.dependencies:
                add(dependency)
            pool.AddSerializedFile(file.serialized_pb)

    # With the error details here, grpcurl can print them.
    for module in (health_pb2, reflection_pb2, error_details_pb2):
        add(module.DESCRIPTOR)
    return pool


class GrpcServer:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings

    async def start(self) -> None:
        options = [
            ("grpc.max_receive_message_length", MAX_BODY_BYTES),
            ("grpc.so_reuseport", self._settings.workers > 1),
        ]
        self._server = grpc.aio.server(options=options)
        services: dict[str, dict[str, Any]] = {}
        for method in methods().values():
            services.setdefault(method.desc.parent.type_name, {})[method.desc.name] = _handler(self._service, method)
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*item) for item in services.items()]
        )
        self._health = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        for name in ("", *services):
            await self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        names = [*services, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server, _reflection_pool())
        try:
            self._server.add_insecure_port(self._settings.address(self._settings.grpc_port))
        except RuntimeError:
            # Where processes cannot share a port, as on Windows, the first worker alone serves gRPC.
            if self._settings.workers == 1:
                raise
        await self._server.start()

    async def stop(self) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(_GRACE_SECONDS)
