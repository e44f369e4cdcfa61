"""A bad night: processes die, the database goes, and the server is stopped with work in hand."""

import asyncio
import os
import shutil
from contextlib import closing

import grpc
import httpx
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest

from starkeeper.api.methods import find_method
from starkeeper.api.pool import Pool
from starkeeper.config import Settings
from starkeeper.core.errors import CallError
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.transport.health import Health
from starkeeper.transport.pages import pages
from starkeeper.transport.phones import Phones
from starkeeper.wire.json_input import read_message
from support.club import GREY, Person, admin_key
from support.server import Server, grpc_details, reason_of, wait_for

SHEETS, WATCH = find_method("onedice/sheets:print"), find_method("WatchEvents")
ABANDONED_PRINT = """
from starkeeper.core.cancellation import UnwantedError, only_while
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, render_report
try:
    with only_while(lambda: False):
        render_report(Report("Atlas", []), PageSetup())
except UnwantedError:
    pass
else:
    raise AssertionError("the print went on")
"""


def spawned_by(process):
    return [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


def test_dead_processes_are_replaced_and_a_stop_finishes_the_print_in_hand(tmp_path):
    key = admin_key(Settings(data_dir=tmp_path / "data"))
    with Server(tmp_path, "--pool-size", "1") as server:
        first = psutil.Process(server.process.pid)
        spawned_by(first)[0].kill()
        wait_for(lambda: sum(line["event"] == "serving" for line in server.log_lines()) == 2)
        wait_for(server.answers)
        (worker,) = spawned_by(first)

        gamekeeper = Person(server.http, key).new_table()
        sheet = gamekeeper.do("POST", SHEETS.path, {"characters": [GREY]})
        spawned_by(worker)[0].kill()
        assert gamekeeper.do("POST", SHEETS.path, {"characters": [GREY]}) == sheet

        (printer,) = spawned_by(worker)
        printer.suspend()
        try:
            request = read_message(SHEETS.request_type, {"characters": [GREY]}).to_binary()
            printing = server.channel.unary_unary(f"/{SHEETS.name}").future(request, 120, wait_for_ready=True)
            request = read_message(WATCH.request_type, {"tableId": gamekeeper.table_id}).to_binary()
            watch = server.channel.unary_stream(f"/{WATCH.name}")
            events = watch(request, 120, tuple(gamekeeper.headers.items()), wait_for_ready=True)
            next(events)
            server.process.terminate()
            with pytest.raises(grpc.RpcError) as caught:
                list(events)
            assert (grpc_details(caught.value)[0].reason, printing.done()) == ("STOPPING", False)
        finally:
            printer.resume()
        assert Document.from_binary(printing.result()).data == sheet
        assert server.process.wait(60) == 0
    assert list(tmp_path.glob("starkeeper-metrics-*")) == []


def test_work_that_kills_its_process_is_refused_and_the_next_process_drops_an_abandoned_print():
    with closing(Pool(1, [])) as pool:
        with pytest.raises(CallError) as caught:
            asyncio.run(pool.run(os._exit, 1))
        assert caught.value.reason == "WORKER_LOST"
        assert asyncio.run(pool.run(exec, ABANDONED_PRINT, {})) is None


def test_readiness_follows_the_database_and_health_does_not(club, request):
    def ask(path):
        transport = httpx.ASGITransport(pages(club.service, print, print, Phones(club.settings)))
        return asyncio.run(httpx.AsyncClient(transport=transport).get(f"http://club{path}"))

    def ask_grpc():
        reply = asyncio.run(Health(club.service).Check(HealthCheckRequest(), None))
        return reply.ServingStatus.Name(reply.status)

    if club.settings.database_url:
        cluster = request.getfixturevalue("postgresql")
        lose, find = cluster.stop, cluster.start
    else:
        folder, aside = club.settings.data_dir, club.settings.data_dir.with_name("aside")
        lose, find = lambda: (shutil.copytree(folder, aside), shutil.rmtree(folder)), lambda: aside.rename(folder)
    assert ask("/readyz").status_code == 200
    lose()
    try:
        refused = ask("/readyz")
        assert (refused.status_code, reason_of(refused), ask("/healthz").status_code) == (503, "STORE_UNAVAILABLE", 200)
        assert ask_grpc() == "NOT_SERVING"
    finally:
        find()
    assert (ask("/readyz").status_code, ask_grpc()) == (200, "SERVING")
