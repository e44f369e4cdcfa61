"""The server that a proof runs against."""

from contextlib import contextmanager

from starkeeper.config import Settings
from support.club import Person, admin_key
from support.server import Server


@contextmanager
def serving(folder):
    """Yield a new server on loopback with no rate limit, and its admin."""
    key = admin_key(Settings(data_dir=folder / "data"))
    with Server(folder, env={"STARKEEPER_RATE_LIMIT": "off"}) as server:
        yield server, Person(server.http, key)
