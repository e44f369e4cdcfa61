"""What both transports call."""

from starkeeper.api.calls import run
from starkeeper.api.methods import AnyMessage, Method, methods
from starkeeper.api.pool import Pool
from starkeeper.config import Settings


class Service:
    def __init__(self, settings: Settings) -> None:
        self._pool = Pool(settings.pool_size, settings.font_dirs)
        for method in methods().values():
            if not method.marks.pooled:
                _ = method.function  # Load the rules now, not during someone's first roll.

    async def call(self, method: Method, request: AnyMessage) -> AnyMessage:
        if method.marks.pooled:
            return await self._pool.run(method, request)
        return run(method, request)

    def close(self) -> None:
        self._pool.close()
