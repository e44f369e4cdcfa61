"""The greeting that `serve` prints on standard output. The first admin's link is here, and never in the log."""

import os
import shlex
import subprocess
import sys
import webbrowser
from ipaddress import ip_address

import click

from starkeeper.config import Settings

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def welcome(admin_code: str | None, settings: Settings) -> None:
    """`admin_code` is None if the store has an admin."""
    page = settings.public_url or settings.url_at(_LOOPBACK.get(settings.host, settings.host))
    # A browser sends nothing after the `#` to a server, or in a Referer.
    link = f"{page}/#/claim/{admin_code}" if admin_code else page
    if admin_code:
        click.echo(_invitation(link, page, settings))
    elif sys.stdout.isatty():
        click.echo(f"\nStarkeeper is at {page}\nTo make another admin's key: {key_command(settings)}\n")
    if sys.stdout.isatty():
        click.echo(f"Its data folder is {settings.data_dir.absolute()}")
        click.echo("Leave this window open while you play. Ctrl-C stops the server, and everything is kept.\n")
    if settings.open_page:
        webbrowser.open(link)


def _invitation(link: str, page: str, settings: Settings) -> str:
    lines = ["", "Starkeeper has no admin yet. To become its admin, open this link. It works once, for a day:", ""]
    lines += [f"  {link}", ""]
    is_reached_otherwise = ip_address(settings.host).is_unspecified or settings.trusted_proxies
    if is_reached_otherwise and not settings.public_url:
        lines += [f"From another machine, put the server's own address in place of {page}.", ""]
    lines += ["If you have a backup to put back, skip the link, and run `starkeeper restore FILE`.", ""]
    return "\n".join(lines)


def key_command(settings: Settings) -> str:
    """Return the command that makes an admin's key for this store.

    It needs nothing on the PATH, and shows no password.
    """
    store = ["--database-url", "URL"] if settings.database_url else ["--data-dir", str(settings.data_dir.absolute())]
    words = [sys.executable, "-m", "starkeeper", "keys", "create", "--admin", *store]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
