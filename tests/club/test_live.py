"""Real servers: streams, many writers, and sudden death."""

import contextlib
import itertools
import json
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import httpx
import pytest

from starkeeper.api.methods import find_method
from starkeeper.config import Settings
from starkeeper.gen.v1.event_service_pb import (
    ListEventsRequest,
    ListEventsResponse,
    WatchEventsRequest,
    WatchEventsResponse,
)
from support.club import GREY, Club, Person, admin_key, environment, ref
from support.reviving import RevivingServer
from support.server import Server, grpc_details, wait_for

pytestmark = pytest.mark.slow

ROLL = {"expression": "d6"}
GIANT = {**GREY, "maxHealth": 1000, "health": 1}


def serve(settings, *flags):
    return Server(settings.data_dir, "--heartbeat-seconds", "0.3", *flags, env=environment(settings))


@contextlib.contextmanager
def sse(person, path="/events:watch", **headers):
    """Yield an iterator of (event name, id, data)."""

    def frames(lines):
        fields = {}
        for line in lines:
            if line:
                fields.update([line.split(": ", 1)])
            else:
                yield fields.get("event", "message"), fields.get("id"), json.loads(fields["data"])
                fields = {}

    with person.http.stream("GET", f"/v1/tables/{person.table_id}{path}", headers=person.headers | headers) as response:
        assert (response.status_code, response.headers["content-type"]) == (200, "text/event-stream")
        yield frames(response.iter_lines())


def numbers(frames, count):
    return [
        int(number) for _, number, _ in itertools.islice((frame for frame in frames if frame[0] == "message"), count)
    ]


def grpc_stream(server, person, after=0):
    watch = server.channel.unary_stream(f"/{find_method('WatchEvents').name}")
    request = WatchEventsRequest(table_id=person.table_id, after=after).to_binary()
    return map(WatchEventsResponse.from_binary, watch(request, metadata=list(person.headers.items()), timeout=60))


def test_streams_resume_beat_end_with_their_key_and_end_with_the_server(settings):
    key = admin_key(settings)
    with serve(settings) as server:
        gamekeeper = Person(server.http, key).new_table()
        pia = gamekeeper.invite("Pia")
        with sse(pia) as frames:
            assert numbers(frames, 3) == [1, 2, 3]
            assert [next(frames)[0] for _ in range(2)] == ["heartbeat"] * 2
            gamekeeper.play("dice:roll", ROLL)
            assert numbers(frames, 2) == [4, 5]
        gamekeeper.play("dice:roll", ROLL, visibility="blind")
        with sse(pia, "/events", **{"accept": "text/event-stream", "last-event-id": "4"}) as frames:
            assert [next(frames)[2]["event"] for _ in range(2)] == pia.events()[4:]
            replies = grpc_stream(server, pia, after=5)
            assert next(replies).event.withheld
            gamekeeper.do("DELETE", f"/members/{pia.id}")
            *before, (name, _, data) = frames
            assert (name, data["error"]["status"], numbers(before, 1)) == ("error", "UNAUTHENTICATED", [])
        with pytest.raises(grpc.RpcError) as caught:
            list(replies)
        assert grpc_details(caught.value)[0].reason == "BAD_KEY"
        with sse(gamekeeper) as frames:
            server.process.terminate()
            assert list(frames)[-1][2]["error"]["details"][0]["reason"] == "STOPPING"
            assert server.process.wait(60) == 0
    assert [secret for secret in (key, gamekeeper.key, pia.key) if secret in server.log_text()] == []
    assert [line for line in server.log_lines() if line["level"] != "info"] == []


def test_a_default_grpc_client_reads_past_an_event_over_four_mebibytes(server):
    gamekeeper = Person(server.http, admin_key(Settings(data_dir=server.log_file.with_name("data")))).new_table()
    wordy = {**GREY, "notes": "x" * 20_000}
    crowd = [{"character": {**wordy, "npc": npc}, "count": 110} for npc in (False, True)]
    started = gamekeeper.play("onedice/fights:start", {"combatants": crowd})
    gamekeeper.play("dice:roll", ROLL)
    streamed = [reply.event for reply in itertools.islice(grpc_stream(server, gamekeeper, after=2), 2)]
    assert [(event.number, event.abridged) for event in streamed] == [(3, True), (4, False)]
    assert (len(streamed[0].trace.rolls), len(streamed[0].changes)) == (len(started["trace"]["rolls"]), 1)
    request = ListEventsRequest(table_id=gamekeeper.table_id, after=2).to_binary()
    page = server.channel.unary_unary(f"/{find_method('ListEvents').name}")(
        request, metadata=list(gamekeeper.headers.items())
    )
    assert ListEventsResponse.from_binary(page).events == streamed
    assert gamekeeper.do("GET", "/events/3")["result"]["fight"] == started["fight"]
    assert gamekeeper.refused("GET", "/events/5") == "EVENT_NOT_FOUND"


def test_fifty_writers_on_two_servers_lose_nothing_and_a_stalled_reader_holds_up_nobody(settings):
    key = admin_key(settings)
    with serve(settings) as one, serve(settings) as two, socket.socket() as stalled:
        gamekeeper = Person(one.http, key).new_table()
        giant = gamekeeper.keep({**GIANT, "notes": "x" * 20_000, "gamekeeperNotes": "y" * 20_000})
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((one.http.base_url.host, one.http.base_url.port))
        address = f"/v1/tables/{gamekeeper.table_id}/events:watch"
        stalled.sendall(f"GET {address} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {gamekeeper.key}\r\n\r\n".encode())

        def rest(number):
            # Each request is sent twice at once, to both servers.
            writer = gamekeeper.through((one, two)[number % 2].http)
            request = {"patients": [ref(giant)], "hours": 12}
            return writer.play("onedice/patients:rest", request, requestId=str(number // 2))["patients"][0]["health"]

        with sse(gamekeeper.through(two.http)) as frames, ThreadPoolExecutor(50) as pool:
            healths = list(pool.map(rest, range(150)))
            gamekeeper.do("PATCH", "", {"name": "Written on the other server"})
            assert numbers(frames, 78) == list(range(1, 79))
        assert healths[::2] == healths[1::2]
        assert sorted(healths[::2]) == list(range(2, 77))
        assert gamekeeper.value(giant)["health"] == 76


def test_ten_kills_under_load_keep_every_acknowledged_action_whole(settings):
    chooser, ids, acknowledged = random.Random(6), itertools.count(), {}
    with Club(settings) as club:
        gamekeeper = club.table()
        twins = [gamekeeper.keep(GIANT) for _ in range(2)]

    # Each action moves both twins by one hour, so half an action would set them apart.
    request = {"patients": [ref(twin) for twin in twins], "hours": 1}

    def write(url):
        with (
            httpx.Client(base_url=url, trust_env=False, timeout=60, verify=False) as http,
            contextlib.suppress(httpx.TransportError),
        ):
            for request_id in map(str, itertools.islice(ids, 100)):
                acknowledged[request_id] = gamekeeper.through(http).play(
                    "onedice/patients:rest", request, requestId=request_id
                )

    with RevivingServer(settings) as server:
        for _ in range(10):
            server.start()
            before = len(acknowledged)
            with ThreadPoolExecutor(4) as pool:
                try:
                    writers = [pool.submit(write, server.url) for _ in range(4)]
                    wait_for(lambda before=before: len(acknowledged) > before)
                    time.sleep(chooser.random() / 20)
                finally:
                    server.kill()
            assert [writer.result() for writer in writers] == [None] * 4

    with Club(settings) as club:
        gamekeeper = gamekeeper.through(club)
        events = gamekeeper.events()
        assert [event["number"] for event in events] == list(range(1, len(events) + 1))
        for request_id, reply in acknowledged.items():
            assert gamekeeper.play("onedice/patients:rest", request, requestId=request_id) == reply
        hours = sum(event["kind"] == "EVENT_KIND_PLAY" for event in gamekeeper.events())
        assert len(acknowledged) <= hours == len(events) - 3
        for value in map(gamekeeper.value, twins):
            assert (value["health"] - 1) * 12 + value["injuries"]["restedHours"] == hours
