"""The machine that a server is on: its addresses, its backups, its disk and its ports."""

import asyncio
import os
import shutil
import socket
from types import SimpleNamespace

import httpx
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from msgspec.structs import replace
from sqlalchemy import event

from starkeeper.club import store
from starkeeper.config import Settings
from starkeeper.transport import health, network
from starkeeper.transport.grpc import GrpcServer
from starkeeper.transport.pages import pages
from starkeeper.transport.phones import Phones
from starkeeper.transport.ports import CannotListenError, claimed_ports
from support.club import GREY, starkeeper
from support.laptop import WIFI
from support.server import reason_of


def pages_of(club):
    """Return a function that asks for a route that is not an RPC."""
    app = pages(club.service, print, print, Phones(club.settings))

    def ask(verb, path, person=None):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://club")
        return asyncio.run(client.request(verb, path, headers=person and person.headers))

    return ask


def test_the_address_that_a_phone_can_use_comes_first(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "192.168.176.1",
        "tailscale0": "100.64.0.7",
        "unplugged": "192.168.0.9",
        "no-dhcp": "169.254.3.3",
        "public": "1.2.3.4",
        "Wi-Fi": "10.0.0.7",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in adapters})
    monkeypatch.delattr(socket, "socket")
    assert network.private_addresses() == ["10.0.0.7", "100.64.0.7"]


@pytest.mark.parametrize(
    ("given", "reach", "addresses"),
    [
        ({"may_let_phones_in": True}, "kept-out", []),
        ({}, "loopback", []),
        ({"may_let_phones_in": True, "trusted_proxies": ("127.0.0.1/32",)}, "loopback", []),
        ({"may_let_phones_in": True, "public_url": "https://club.example"}, "loopback", ["https://club.example"]),
        ({"host": "0.0.0.0"}, "listening", [f"http://{WIFI}:8080"]),
        ({"host": "10.0.0.7"}, "listening", ["http://10.0.0.7:8080"]),
    ],
)
def test_where_phones_are_sent(tmp_path, monkeypatch, given, reach, addresses):
    monkeypatch.setattr(network, "private_addresses", lambda: [WIFI])
    phones = Phones(Settings(data_dir=tmp_path, **given))
    assert (phones.reach, asyncio.run(phones.addresses())) == (reach, addresses)


def test_phones_are_still_let_in_after_a_restart_and_each_keeps_its_own_address(tmp_path, monkeypatch):
    async def check():
        async def say_who(reader, writer):
            await reader.readline()
            scope = {"client": writer.get_extra_info("peername")}
            restarted.name_caller(scope)
            writer.write(scope["client"][0].encode())
            writer.close()

        async with await asyncio.start_server(say_who, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            settings = Settings(data_dir=tmp_path, http_port=port, may_let_phones_in=True)
            monkeypatch.setattr(network, "private_addresses", list)
            await Phones(settings).choose(let_in=True)
            monkeypatch.setattr(network, "private_addresses", lambda: [WIFI])
            restarted = Phones(settings)
            assert await restarted.addresses() == [f"http://{WIFI}:{port}"]
            reader, writer = await asyncio.open_connection(WIFI, port, local_addr=("127.0.0.3", 0))
            writer.write(b"Who am I?\n")
            assert await reader.read() == b"127.0.0.3"
            writer.close()
            restarted.stop()

    asyncio.run(check())


def test_only_an_admin_has_the_backups_and_lets_phones_in(sqlite_club):
    ask, admin, gamekeeper = pages_of(sqlite_club), sqlite_club.admin, sqlite_club.table()
    assert ask("GET", "/host/backups", admin).json() == {"last": None, "daysKept": 14}
    by_command = starkeeper(sqlite_club.settings, "backup")
    os.utime(by_command, (1000, 1000))
    assert ask("GET", "/host/backups", admin).json()["last"]["time"] == 1_000_000
    made = [ask("POST", "/host/backups", admin).json() for _ in range(4)]
    assert ask("GET", "/host/backups", admin).json()["last"] == made[-1]
    folder = sqlite_club.settings.data_dir / "backups"
    assert len(list(folder.iterdir())) == 1 + 3
    path = f"/host/backups/{made[-1]['name']}"
    download = ask("GET", path, admin)
    assert download.content == (folder / made[-1]["name"]).read_bytes()
    assert download.headers["cache-control"] == "no-store"
    assert ask("GET", "/host/backups/..%2Fstarkeeper.db", admin).status_code == 404
    for route in [("GET", path), ("GET", "/host/backups"), ("POST", "/host/backups"), ("PUT", "/host/phones/let-in")]:
        assert [reason_of(ask(*route, person)) for person in (None, gamekeeper)] == ["KEY_NEEDED", "FORBIDDEN"]
    assert [ask("GET", "/host/phones", person).status_code for person in (None, gamekeeper)] == [401, 200]
    assert reason_of(ask("PUT", "/host/phones/let-in", admin)) == "BAD_SETTING"


def test_a_server_that_cannot_write_is_not_ready(sqlite_club, monkeypatch):
    ask, gamekeeper, pages_allowed = pages_of(sqlite_club), sqlite_club.table(), [1]
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
        refused = ask("GET", "/readyz")
    assert (refused.status_code, reason_of(refused), ask("GET", "/readyz").status_code) == (503, "STORE_FULL", 200)

    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages_allowed[0]}")

    event.listen(sqlite_club.service._store.engine, "checkout", limit)
    monkeypatch.setattr(store, "_UNREADY_SECONDS", 3600)
    notes = os.urandom(10_000).hex()
    large = {"value": {"@type": "onedice.Character", **GREY, "notes": notes}}
    assert gamekeeper.refused("POST", "/records", large) == reason_of(ask("GET", "/readyz")) == "STORE_FULL"
    with monkeypatch.context() as patch:
        patch.setattr(store, "_UNREADY_SECONDS", -1)
        assert ask("GET", "/readyz").is_success
    pages_allowed[0] = 10**9
    gamekeeper.do("POST", "/records", large)
    assert ask("GET", "/readyz").is_success


def test_a_watcher_of_grpc_health_hears_of_the_database(sqlite_club, monkeypatch):
    monkeypatch.setattr(health, "_WATCH_SECONDS", 0.01)
    file = sqlite_club.settings.data_dir / "starkeeper.db"

    async def watch():
        heard = asyncio.Queue()
        context = SimpleNamespace(write=lambda reply: heard.put(reply.ServingStatus.Name(reply.status)))
        watching = asyncio.create_task(health.Health(sqlite_club.service).Watch(HealthCheckRequest(), context))
        assert await heard.get() == "SERVING"
        aside = file.rename(file.with_name("aside"))
        assert await heard.get() == "NOT_SERVING"
        aside.rename(file)
        assert await heard.get() == "SERVING"
        watching.cancel()

    asyncio.run(asyncio.wait_for(watch(), 60))


def test_a_port_that_one_server_has_claimed_is_refused_to_another_before_either_listens():
    with (
        claimed_ports(Settings(http_port=0, grpc_port=0)) as first,
        pytest.raises(CannotListenError, match="already in use"),
        claimed_ports(replace(first, grpc_port=0)),
    ):
        pass


def test_a_worker_that_loses_the_race_for_the_grpc_port_starts_all_the_same(sqlite_club):
    async def start(port):
        server = GrpcServer(sqlite_club.service, replace(sqlite_club.settings, grpc_port=port))
        try:
            return await server.start()
        finally:
            await server.stop()

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert asyncio.run(start(taken.getsockname()[1])) is None
