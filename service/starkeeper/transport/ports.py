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
    """Yield the settings with the address and ports that were bound.

    If the default gRPC port is taken, gRPC is left off.
    """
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
    """Bind a port without sharing it.

    Workers do share theirs, so without this check two servers could silently share one.
    """
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (socket.gaierror, UnicodeError):
        raise CannotListenError(f"The host {host!r} is not known. Give --host an address of this machine.") from None
    try:
        probe = probes.enter_context(socket.create_server(address[:2], family=family))
        bound: tuple[str, int] = probe.getsockname()[:2]
        if sys.platform == "linux":
            # On Linux the workers bind seconds later. This name keeps another Starkeeper off the port until then.
            held.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0starkeeper-{bound[0]}-{bound[1]}")
    except OSError as error:
        raise CannotListenError(cannot_listen(host, port, _cause(error), flag)) from None
    return bound


def _cause(error: OSError) -> str:
    """Word a socket error. `os.strerror` does not know Windows' numbers for these."""
    if error.errno == errno.EADDRINUSE:
        return "address already in use"
    if error.errno in (errno.EACCES, getattr(errno, "WSAEACCES", errno.EACCES)):
        return "the system reserves it"
    return os.strerror(error.errno or 0).lower()


def cannot_listen(host: str, port: int, cause: str, flag: str) -> str:
    return f"Cannot listen on {host} port {port}: {cause}. Choose another with {flag}."
