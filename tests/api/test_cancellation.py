"""A long call stops when its caller goes. Nothing here is timed: work that went on would hang, or log no stop."""

import asyncio
import json
import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import grpc
import pytest

from starkeeper.api.methods import find_method
from starkeeper.api.pool import Pool
from starkeeper.api.schedule import MAX_WAITING_ALIKE, Job
from starkeeper.core.cancellation import UnwantedError, only_while
from starkeeper.wire.json_input import read_message
from support.calls import call
from support.server import Server, wait_for

FORECAST = find_method("onedice/fights:forecast")
LONG = {**FORECAST.example(), "runs": 100_000}
ENDLESS = """
import pathlib, time
from starkeeper.core.cancellation import stop_if_unwanted
pathlib.Path(begun).touch()
for _ in range(30_000):
    time.sleep(0.01)
    stop_if_unwanted()
"""


def test_cancelled_work_frees_its_process_and_waiting_work_never_starts(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"

    async def scene(pool):
        long_runs = (pool.run(exec, ENDLESS, {"begun": begun}, job=Job(at_least=60)) for begun in (first, second))
        calls = [asyncio.create_task(run) for run in long_runs]
        await asyncio.to_thread(wait_for, first.exists)
        for task in reversed(calls):
            task.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        # Every place is free again.
        return await asyncio.wait_for(asyncio.gather(*(pool.run(abs, -n) for n in range(MAX_WAITING_ALIKE))), 120)

    with closing(Pool(1, [])) as pool:
        assert asyncio.run(scene(pool)) == list(range(MAX_WAITING_ALIKE))
    assert not second.exists()


def test_a_forecast_stops_in_the_middle_of_a_run():
    character = {"strong": 2, "clever": 2, "quick": 2, "maxHealth": 1000}
    combatants = [{"side": side, "character": character} for side in "ab"]
    fight = call("onedice/fights:start", {"combatants": combatants})["fight"]
    answers = iter([True] * 20 + [False])
    with only_while(answers.__next__), pytest.raises(UnwantedError):
        call(FORECAST.name, {"fight": fight, "runs": 1})


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), env={"STARKEEPER_POOL_SIZE": "1"}) as server:
        server.rpc(FORECAST, FORECAST.example())
        yield server


def hang_up(server):
    address, body = urlsplit(server.url), json.dumps(LONG).encode()
    with socket.create_connection((address.hostname, address.port)) as client:
        head = f"POST {FORECAST.path} HTTP/1.1\r\nHost: club\r\nContent-Length: {len(body)}\r\n\r\n"
        client.sendall(head.encode() + body)
        let_it_arrive(server)


def begin(server, **limits):
    request = read_message(FORECAST.request_type, LONG).to_binary()
    return server.channel.unary_unary(f"/{FORECAST.name}").future(request, **limits)


def cancel(server):
    reply = begin(server)
    let_it_arrive(server)
    assert reply.cancel()


def pass_deadline(server):
    assert begin(server, timeout=1).exception().code() == grpc.StatusCode.DEADLINE_EXCEEDED


def let_it_arrive(server):
    """Give the server turns enough to read a request that has been sent."""
    for _ in range(10):
        server.rpc(find_method("dice:roll"), {"expression": "d6"})
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("leave", "outcome"), [(hang_up, "DISCONNECTED"), (cancel, "CANCELLED"), (pass_deadline, "CANCELLED")]
)
@pytest.mark.slow
def test_a_caller_who_leaves_stops_the_pool_process(warm, leave, outcome):
    before = len(warm.log_lines())

    def logged(key, value):
        return any(line.get(key) == value for line in warm.log_lines()[before:])

    leave(warm)
    wait_for(lambda: logged("event", "long call stopped") and logged("outcome", outcome))
    assert warm.rpc(FORECAST, FORECAST.example()).runs == 100
    assert {line["level"] for line in warm.log_lines()[before:]} == {"info"}
