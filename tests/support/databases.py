"""Fixtures that run a test on SQLite and on PostgreSQL, which is started here from its installed programs."""

import itertools
import os
import random
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from starkeeper.config import Settings

_NAMES = itertools.count()


class PostgreSQL:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        self._in_use, self._spare = [], []
        # PostgreSQL will not run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._run("initdb", "--no-sync", "--auth=trust", "--username=club", "--encoding=UTF8", "--locale=C")

    def _run(self, program, *words):
        command = [self._programs / program, "-D", self._folder / "data", *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += " -c fsync=off"  # Tests stop processes, never the machine.
        self._run("pg_ctl", "start", "--wait", "-l", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")

    def new_database(self):
        """Return an empty database's URL. An earlier test's database is reused, since a new one takes 300 files."""
        name, base = f"club{next(_NAMES)}", f"postgresql://club@127.0.0.1:{self._port}"
        with psycopg.connect(f"{base}/postgres", autocommit=True) as admin:
            if self._spare:
                spare = self._spare.pop()
                admin.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [spare])
                admin.execute(f"ALTER DATABASE {spare} RENAME TO {name}")
            else:
                admin.execute(f"CREATE DATABASE {name}")
        with psycopg.connect(f"{base}/{name}", autocommit=True) as owner:
            owner.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        self._in_use.append(name)
        return f"{base}/{name}"

    def release_databases(self):
        self._spare += self._in_use
        self._in_use.clear()


@contextmanager
def running_postgresql():
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    if found is None:
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        cluster = PostgreSQL(Path(found).parent, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as cluster:
        yield cluster


@pytest.fixture
def _same_dice_each_run(request, monkeypatch):
    """A table takes no seed, so without this a lucky first shot could end the battle that a test needs."""
    chance = random.Random(request.node.name)
    seeds = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("starkeeper.club.nights.secrets", seeds)
    monkeypatch.setattr("starkeeper.engine.narrator.fresh_seed", lambda: seeds.token_hex(16))


@pytest.fixture
def new_settings(request, tmp_path, _same_dice_each_run):
    """Make the settings of a new, empty store of either kind."""

    def make(database):
        url = ""
        if database == "postgresql":
            assert request.node.get_closest_marker("slow"), "A test that needs PostgreSQL must be marked slow."
            cluster = request.getfixturevalue("postgresql")
            request.addfinalizer(cluster.release_databases)
            url = cluster.new_database()
        return Settings(data_dir=tmp_path / f"data{next(_NAMES)}", database_url=url, pool_size=1)

    return make


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, new_settings):
    return new_settings(request.param)


@pytest.fixture
def club(settings):
    from support.club import Club

    with Club(settings) as running:
        yield running


@pytest.fixture
def sqlite_club(new_settings):
    """A club for tests that do not depend on the kind of database."""
    from support.club import Club

    with Club(new_settings("sqlite")) as running:
        yield running
