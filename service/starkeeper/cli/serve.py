from typing import Any

import click

from starkeeper.cli.options import font_dirs_option, setting
from starkeeper.cli.store import store_options, using_store
from starkeeper.config import Settings
from starkeeper.transport.server import CannotListenError, serve

_DEFAULT = Settings()
_PORT = click.IntRange(0, 65535)
_LEVEL = click.Choice(["debug", "info", "warning", "error"], case_sensitive=False)


@click.command("serve")
@setting("--host", default=_DEFAULT.host, help="The address to listen on; 0.0.0.0 lets other machines in.")
@setting("--http-port", type=_PORT, default=_DEFAULT.http_port, help="The port for HTTP; 0 picks a free one.")
@setting("--grpc-port", type=_PORT, default=_DEFAULT.grpc_port, help="The port for gRPC; 0 picks a free one.")
@setting("--workers", type=click.IntRange(1, 64), default=_DEFAULT.workers, help="Processes that answer calls.")
@setting("--pool-size", type=click.IntRange(1, 60), default=_DEFAULT.pool_size, help="Print processes for each worker.")
@setting("--log-level", type=_LEVEL, default=_DEFAULT.log_level, help="At info, each call logs one line.")
@setting("--require-key", is_flag=True, help="Ask for a key on rules and print calls too.")
@setting(
    "--heartbeat-seconds", type=click.FloatRange(0.1, 300), default=_DEFAULT.heartbeat_seconds, help="For streams."
)
@font_dirs_option
@store_options
def command(**settings: Any) -> None:
    """Serve HTTP and gRPC."""
    with using_store(settings):
        pass  # Opening it makes or upgrades it, once, before any worker starts.
    try:
        serve(Settings(**settings))
    except CannotListenError as error:
        raise click.ClickException(str(error)) from None
