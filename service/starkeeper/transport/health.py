"""gRPC's standard health service. It reports the server as serving only while `/readyz` would succeed."""

import asyncio
from typing import Any

from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from starkeeper.api.service import Service
from starkeeper.core.errors import CallError

_WATCH_SECONDS = 2


class Health(health.aio.HealthServicer):
    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._watchers = 0
        self._following: asyncio.Task[None] | None = None

    async def Check(self, request: HealthCheckRequest, context: Any) -> HealthCheckResponse:  # noqa: N802
        if not request.service:
            await self._ask_the_store()
        return await super().Check(request, context)

    async def Watch(self, request: HealthCheckRequest, context: Any) -> None:  # noqa: N802
        if not request.service:
            await self._ask_the_store()
        self._watchers += 1
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow_the_store())
        try:
            await super().Watch(request, context)
        finally:
            self._watchers -= 1

    async def enter_graceful_shutdown(self) -> None:
        if self._following:
            self._following.cancel()
        await super().enter_graceful_shutdown()

    async def _follow_the_store(self) -> None:
        while self._watchers:
            await asyncio.sleep(_WATCH_SECONDS)
            await self._ask_the_store()

    async def _ask_the_store(self) -> None:
        try:
            await self._service.check_store()
        except CallError:
            await self.set("", HealthCheckResponse.NOT_SERVING)
        else:
            await self.set("", HealthCheckResponse.SERVING)
