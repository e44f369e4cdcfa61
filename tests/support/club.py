"""A club in process, called through its real HTTP façade with no socket."""

import asyncio
import math
import os
import tempfile
import traceback
from contextlib import closing
from functools import cache
from pathlib import Path
from unittest.mock import patch

import httpx
import structlog
from click.testing import CliRunner

from starkeeper.api.pool import Pool
from starkeeper.api.service import Service
from starkeeper.cli.main import main
from starkeeper.club.admins import make_admin_key
from starkeeper.club.migrate import newest_format
from starkeeper.club.schema import FORMAT
from starkeeper.club.store import Store, sqlite_path
from starkeeper.club.upgrade import open_store
from starkeeper.config import Settings
from starkeeper.transport.http import Facade
from support.server import reason_of

GREY = {"name": "Grey Asher", "strong": 3, "clever": 1, "quick": 2, "skills": {"Bruiser": 2, "Medicine": 1}}


@cache
def _empty_sqlite_store():
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder))
        open_store(settings).close()
        return sqlite_path(settings).read_bytes()


def _copy_an_empty_store(settings):
    """Running the migrations for each test would take longer than most tests do. Some tests add a migration."""
    path = sqlite_path(settings)
    if not (settings.database_url or path.exists()) and newest_format() == FORMAT:
        Store.open(settings, create=True).close()
        path.write_bytes(_empty_sqlite_store())


def admin_key(settings):
    _copy_an_empty_store(settings)
    with closing(open_store(settings)) as store, store.transaction(write=True) as db:
        return make_admin_key(db, "test")


def environment(settings):
    return {"STARKEEPER_DATA_DIR": str(settings.data_dir), "STARKEEPER_DATABASE_URL": settings.database_url}


def ref(record, **more):
    return {"record": {"id": record["id"], **more}}


def _print_faults(_logger, _level, line):
    if "exc_info" in line:
        traceback.print_exception(line["exc_info"])
    return ""


class _SharedPool(Pool):
    """One pool for all clubs, until the tests end. A process takes seconds to start, and keeps nothing of a call."""

    def close(self):
        pass


_shared_pool = cache(lambda: _SharedPool(1, []))


class Club:
    def __init__(self, settings):
        self.settings = settings
        structlog.configure(logger_factory=structlog.ReturnLoggerFactory(), processors=[_print_faults])
        self.admin = Person(self, admin_key(settings))
        with patch("starkeeper.api.service.Pool", return_value=_shared_pool()):
            self._runner, self.service = asyncio.Runner(), Service(settings)
        # Where a call runs must not depend on timing, since a test's patches do not reach the pool.
        # With ALL_IN_POOL=1, any test that patches nothing shows that its calls work there too.
        self.give_turns(0 if os.environ.get("ALL_IN_POOL") else math.inf)
        self._http = httpx.AsyncClient(
            transport=httpx.ASGITransport(Facade(self.service, None)), base_url="http://club"
        )

    def give_turns(self, seconds):
        """With 0, every call that can goes to the pool."""
        self.service.turns.usual_seconds = self.service.turns.greedy_seconds = seconds

    def request(self, *words, **details):
        return self._runner.run(self._http.request(*words, **details))

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def table(self, name="Tuesday"):
        return self.admin.new_table(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.service.close()
        self._runner.close()


class Person:
    """Someone with a key. A path that does not start with `/v1` is under their table. `http` is a club or a client."""

    def __init__(self, http, key, table_id="", member_id=""):
        self.http, self.key, self.table_id, self.id = http, key, table_id, member_id

    def at(self, table_id):
        return Person(self.http, self.key, table_id, self.id)

    def through(self, http):
        return Person(http, self.key, self.table_id, self.id)

    @property
    def headers(self):
        return {"authorization": f"Bearer {self.key}"} if self.key else {}

    def send(self, verb, path, body=None):
        address = path if path.startswith("/v1") else f"/v1/tables/{self.table_id}{path}"
        body = {} if body is None and verb in ("POST", "PATCH") else body
        return self.http.request(verb, address, json=body, headers=self.headers)

    def do(self, verb, path, body=None):
        response = self.send(verb, path, body)
        assert response.status_code == 200, response.text
        return response.json() if response.headers["content-type"].endswith("json") else response.content

    def refused(self, verb, path, body=None):
        response = self.send(verb, path, body)
        assert response.status_code >= 400, response.text
        return reason_of(response)

    def _at_table(self, route, body, table):
        return "POST", f"/v1/{route}", {**body, "table": {"id": self.table_id, **table}}

    def play(self, route, body, **table):
        return self.do(*self._at_table(route, body, table))

    def try_play(self, route, body, **table):
        return self.send(*self._at_table(route, body, table))

    def cannot_play(self, route, body, **table):
        return self.refused(*self._at_table(route, body, table))

    def new_table(self, name="Tuesday"):
        made = self.do("POST", "/v1/tables", {"name": name})
        return Person(self.http, made["key"], made["table"]["id"], made["member"]["id"])

    def accept(self, invitation, name=""):
        seat = Person(self.http, "").do("POST", "/v1/invitations:accept", {"code": invitation["code"], "name": name})
        return Person(self.http, seat["key"], seat["table"]["id"], seat["member"]["id"])

    def invite(self, name, role="player"):
        return self.accept(self.do("POST", "/invitations", {"role": role}), name)

    def keep(self, value=GREY, kind="onedice.Character", controllers=(), visibility="public"):
        body = {"value": {"@type": kind, **value}, "controllers": [person.id for person in controllers]}
        return self.do("POST", "/records", {**body, "visibility": visibility})

    def value(self, record):
        return self.do("GET", f"/records/{record['id']}")["value"]

    def events(self):
        found = []
        while page := self.do("GET", f"/events?after={len(found)}&pageSize=1000")["events"]:
            found += page
        return found


def starkeeper(settings, *words, succeeds=True, typed=None):
    """Run a command on a store. Return what it printed, or its complaint."""
    words = [str(word) for word in words]
    result = CliRunner().invoke(main, words, input=typed, env=environment(settings), catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result.stdout.strip() if succeeds else result.stderr
