"""Claims a server's ports before its workers start."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from msgspec.structs import replace

from starkeeper.config import Settings
from starkeeper.transport.logs import log


class CannotListenError(Exception):
    pass


@contextmanager
def claimed_ports(settings: Settings) -> Iterator[Settings]:
    """Give the settings with the address and the ports that were had. Only the default gRPC port is done without."""
    with ExitStack() as held:
        with ExitStack() as probes:
            host, http_port = _claim(settings.host, settings.http_port, "--http-port", probes, held)
            try:
                grpc_port = _claim(host, settings.grpc_port or 0, "--grpc-port", probes, held)[1]
            except CannotListenError as error:
                if settings.needs_grpc:
                    raise
                log.warning("serving without gRPC", cause=str(error))
                grpc_port = None
        yield replace(settings, host=host, http_port=http_port, grpc_port=grpc_port)


def _claim(host: str, port: int, flag: str, probes: ExitStack, held: ExitStack) -> tuple[str, int]:
    """Bind a port alone. Workers share theirs, so without this two servers could share one in silence."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (socket.gaierror, UnicodeError):
        raise CannotListenError(f"The host {host!r} is not known. Give --host an address of this machine.") from None
    try:
        bound: tuple[str, int] = probes.enter_context(socket.create_server(address[:2], family=family)).getsockname()[
            :2
        ]
        if sys.platform == "linux":
            # Here workers bind for themselves, seconds later. This name keeps another Starkeeper off until then.
            held.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0starkeeper-{bound[0]}-{bound[1]}")
    except OSError as error:
        raise CannotListenError(cannot_listen(host, port, _cause(error), flag)) from None
    return bound


def _cause(error: OSError) -> str:
    """Windows' numbers for socket errors are unknown to `os.strerror`."""
    if error.errno == errno.EADDRINUSE:
        return "address already in use"
    if error.errno in (errno.EACCES, getattr(errno, "WSAEACCES", errno.EACCES)):
        return "the system reserves it"
    return os.strerror(error.errno or 0).lower()


def cannot_listen(host: str, port: int, cause: str, flag: str) -> str:
    return f"Cannot listen on {host} port {port}: {cause}. Choose another with {flag}."
