import re
import ssl
import sys
from functools import partial
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from starkeeper.cli.options import font_dirs_option, refuse_misspelt_settings, setting
from starkeeper.cli.store import store_options, upgraded_store
from starkeeper.cli.welcome import welcome
from starkeeper.club.admins import admin_link_for
from starkeeper.config import Settings
from starkeeper.transport.cors import origin_of
from starkeeper.transport.ports import CannotListenError
from starkeeper.transport.server import serve

_DEFAULT = Settings()
_PORT = click.IntRange(0, 65535)
_LEVEL = click.Choice(["debug", "info", "warning", "error"], case_sensitive=False)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _rate(text: str | int) -> int:
    if str(text).lower() == "off":
        return 0
    if not str(text).isdecimal() or not int(text):
        raise ValueError("Give a number of calls a second, or off.")
    return int(text)


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(item.lower().removesuffix("/") for item in _items(text))
    if not origins:
        raise ValueError("Name at least one origin, or * for any.")
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#*]+", origin):
            raise ValueError(f"{origin!r} is not an origin. Write one as https://tabletop.example, with no path.")
    return () if "*" in origins else tuple(map(origin_of, origins))


def _public_url(text: str) -> str:
    url = text.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^/?#@\s]+(/[^?#\s]*)?", url):
        raise ValueError(f"{text!r} is not an address. Write one as https://club.example/starkeeper.")
    return url


def _networks(text: str) -> tuple[str, ...]:
    return tuple(str(ip_network(item, strict=False)) for item in _items(text))


def _check_tls(cert: Path | None, key: Path | None) -> None:
    if bool(cert) != bool(key):
        raise click.UsageError("--tls-cert and --tls-key go together.")
    try:
        if cert:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password=b"")
    except OSError as error:
        raise click.UsageError(
            f"--tls-cert and --tls-key must be a PEM chain and its unencrypted key: {error}"
        ) from None


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


@click.command("serve")
@setting(
    "--host",
    default=_DEFAULT.host,
    help="The address to listen on, such as 0.0.0.0 for every network. "
    "If you leave it out, only this machine can connect, until the admin lets phones in from the page.",
)
@setting("--http-port", type=_PORT, default=_DEFAULT.http_port, help="The port for HTTP; 0 picks a free one.")
@setting("--grpc-port", type=_PORT, default=_DEFAULT.grpc_port, help="The port for gRPC; 0 picks a free one.")
@setting("--workers", type=click.IntRange(1, 64), default=_DEFAULT.workers, help="How many processes answer calls.")
@setting(
    "--pool-size",
    type=click.IntRange(1, 60),
    default=_DEFAULT.pool_size,
    help="How many extra processes each worker has for prints and forecasts.",
)
@setting(
    "--log-level",
    type=_LEVEL,
    default=_DEFAULT.log_level,
    help="How much to log. The info level has a line for each call. In a terminal, the default is warning.",
)
@setting("--require-key", is_flag=True, help="Require a key for rules and print calls, as well as for tables.")
@setting(
    "--heartbeat-seconds",
    type=click.FloatRange(0.1, 300),
    default=_DEFAULT.heartbeat_seconds,
    help="How long a stream of events may be silent before it sends a heartbeat.",
)
@setting(
    "--rate-limit",
    type=_rate,
    default=_DEFAULT.rate_limit,
    metavar="N|off",
    help="How many calls a second each key or address may make.",
)
@setting(
    "--public-url",
    type=_public_url,
    default="",
    metavar="URL",
    help="The address to use in links and plugins' manifests. Set it if a proxy changes the host or adds a path.",
)
@setting(
    "--allowed-origins",
    type=_origins,
    default="*",
    metavar="LIST",
    help="The web sites that may call the API, such as https://tabletop.example, separated by commas.",
)
@setting(
    "--trusted-proxies",
    type=_networks,
    default="",
    metavar="LIST",
    help="The addresses or networks of proxies whose X-Forwarded-For is trusted, separated by commas.",
)
@setting("--tls-cert", type=_FILE, help="A PEM certificate chain, to serve both ports over TLS.")
@setting("--tls-key", type=_FILE, help="The PEM private key for --tls-cert.")
@setting(
    "--keep-backups",
    type=click.IntRange(0),
    default=_DEFAULT.keep_backups,
    metavar="N",
    help="How many daily backups to keep; 0 makes none.",
)
@setting("--open", "open_page", is_flag=True, help="Open the web page, or the first admin's link, in a browser.")
@font_dirs_option
@store_options
def command(**settings: Any) -> None:
    """Serve the web page, HTTP and gRPC."""
    refuse_misspelt_settings(command.params)
    _check_tls(settings["tls_cert"], settings["tls_key"])
    if sys.stdout.isatty() and sys.stderr.isatty() and not _is_given("log_level"):
        # A line for each call would scroll the link and the address away.
        settings["log_level"] = "warning"
    # Opening the store makes or upgrades it, once, before any worker starts.
    with upgraded_store(settings) as store:
        admin_code = admin_link_for(store)
    chosen = Settings(**settings, needs_grpc=_is_given("grpc_port"), may_let_phones_in=not _is_given("host"))
    try:
        serve(chosen, partial(welcome, admin_code))
    except CannotListenError as error:
        raise click.ClickException(str(error)) from None
