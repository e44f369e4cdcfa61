"""Starts the workers. Each is one process and one event loop, which serves both HTTP and gRPC."""

import asyncio
import gc
import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from msgspec.structs import replace

from starkeeper.config import MAX_STREAMS, Settings
from starkeeper.transport import logs
from starkeeper.transport.asgi import Receive, Scope, Send
from starkeeper.transport.backups import backing_up_daily
from starkeeper.transport.hang_up import hang_up_handling, ignore_hang_up
from starkeeper.transport.metrics import metrics, metrics_folder
from starkeeper.transport.ports import claimed_ports

_STOP_SECONDS = 15
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""A stored fight is thousands of objects. At Python's usual 700, collecting takes 5% of an action's time."""
_SWITCH_SECONDS = 0.001
"""Python's switch interval.

A roll gives up the interpreter at each SQL statement, and may wait this long to get it back.
"""


def _when_told_to_stop(action: Callable[[], None]) -> None:
    """Run an action on the signal to stop.

    Granian's own hook waits for every connection, and a stream never ends by itself.
    """
    loop = asyncio.get_running_loop()

    def handle(granians: Any, number: int, frame: object) -> None:
        loop.call_soon_threadsafe(action)
        if callable(granians):
            granians(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))


def create_app(settings: Settings, shared_metrics: Path) -> Any:
    gc.disable()  # Nearly all that a start makes is kept, so collecting would only add a fifth to its time.
    # These load in the workers only, so that the process that watches them stays small.
    from starkeeper.api.pool_process import exit_with_parent
    from starkeeper.api.service import Service
    from starkeeper.transport.grpc import GrpcServer
    from starkeeper.transport.http import Facade
    from starkeeper.transport.pages import pages
    from starkeeper.transport.phones import Phones

    exit_with_parent()
    ignore_hang_up()
    logs.configure(settings.log_level)
    service = Service(settings)
    grpc_server = GrpcServer(service, settings)
    phones = Phones(settings)
    chores: list[asyncio.Task[None]] = []

    async def start() -> None:
        gc.freeze()  # Otherwise each full collection would stop every call while it looked through all that is loaded.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        grpc_address = await grpc_server.start()
        phones.start()
        chores.append(asyncio.create_task(metrics.share_in(shared_metrics)))
        _when_told_to_stop(wind_down)
        logs.log.info("serving", http=settings.url, grpc=grpc_address)

    def wind_down() -> None:
        service.end_streams()
        phones.stop()
        for chore in chores:
            chore.cancel()

    async def stop() -> None:
        await grpc_server.stop()
        await asyncio.to_thread(service.close)
        logs.flush()
        logs.log.info("stopped")

    facade = Facade(service, pages(service, start, stop, phones))

    def app(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if phones.callers:
            phones.name_caller(scope)
        return facade(scope, receive, send)

    return app


def _when_ready(settings: Settings, action: Callable[[Settings], None]) -> None:
    loopback = "::1" if ":" in settings.host else "127.0.0.1"
    host = loopback if ip_address(settings.host).is_unspecified else settings.host
    while True:
        try:
            socket.create_connection((host, settings.http_port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            action(settings)
            return


def serve(settings: Settings, on_ready: Callable[[Settings], None]) -> None:
    """Serve until interrupted or terminated, then finish the running calls.

    `on_ready` gets the settings with the bound ports.
    """
    logs.configure(settings.log_level)
    if sys.platform == "win32" and settings.workers > 1:
        logs.log.warning("serving with one worker", cause="The HTTP server cannot run more on Windows.")
        settings = replace(settings, workers=1)
    with claimed_ports(settings) as claimed, metrics_folder(claimed) as folder, backing_up_daily(claimed):
        server = _granian(claimed)
        server.on_startup(hang_up_handling())
        threading.Thread(target=_when_ready, args=(claimed, on_ready), daemon=True).start()
        server.serve(target_loader=partial(create_app, claimed, Path(folder)), wrap_loader=False)


def _granian(settings: Settings) -> Any:
    # Windows has no fork, and gRPC does not survive one.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "starkeeper",
        address=settings.host,
        port=settings.http_port,
        interface=Interfaces.ASGI,
        workers=settings.workers,
        websockets=False,
        backlog=4 * MAX_STREAMS * settings.workers,  # Granian shares this out as each worker's most connections.
        ssl_cert=settings.tls_cert,
        ssl_key=settings.tls_key,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
        respawn_failed_workers=True,
        workers_kill_timeout=_STOP_SECONDS,
    )
    logs.configure(settings.log_level)  # Again, since granian has just set logging up in its own way.
    return server
