from typing import Any

import click

from starkeeper.cli.options import font_dirs_option, setting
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
@font_dirs_option
def command(**settings: Any) -> None:
    """Serve HTTP and gRPC."""
    try:
        serve(Settings(**settings))
    except CannotListenError as error:
        raise click.ClickException(str(error)) from None
