"""A busy club night on a server that it starts: rolls, fights, prints and refusals, watched by many streams.

It fails on any error, on a stream that misses or repeats an event, and, in a run of five minutes or more,
if the memory of the last quarter is more than a tenth above that of the second.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import aclosing
from pathlib import Path
from statistics import median

import grpc
import httpx

from proof.memory import mebibytes
from proof.serving import serving
from starkeeper.api.methods import find_method, methods
from starkeeper.wire.json_input import read_message
from support.club import ref

STREAMS_AT_A_TABLE = 10
CALLERS = 4
_WATCH, _ROLL = find_method("WatchEvents"), find_method("RollDice")
_EXAMPLES = [method for method in methods().values() if method.body and method.example() is not None]
_QUICK = [method for method in _EXAMPLES if not method.marks.pooled]
_LONG = [method for method in _EXAMPLES if method.marks.pooled]


class Follower:
    """One person's stream, which drops and resumes now and then."""

    def __init__(self, person, over_grpc):
        self.person, self.over_grpc = person, over_grpc
        self.seen, self.connected = 0, asyncio.Event()

    async def numbers(self, http, channel):
        """Yield each event's number, and 0 for a heartbeat."""
        table_id, headers = self.person.table_id, self.person.headers
        if self.over_grpc:
            request = read_message(_WATCH.request_type, {"tableId": table_id, "after": self.seen}).to_binary()
            replies = channel.unary_stream(f"/{_WATCH.name}")(request, metadata=tuple(headers.items()))
            try:
                async for data in replies:
                    event = _WATCH.desc.output.type.from_binary(data).event
                    yield event.number if event else 0
            finally:
                replies.cancel()
            return
        async with http.stream(
            "GET", f"/v1/tables/{table_id}/events:watch?after={self.seen}", headers=headers
        ) as reply:
            reply.raise_for_status()
            async for line in reply.aiter_lines():
                if line.startswith("data: "):
                    data = json.loads(line.removeprefix("data: "))
                    assert "error" not in data, data
                    yield data["event"]["number"] if data else 0


class Soak:
    def __init__(self, server, admin, streams, seed):
        self.server, self.chance = server, random.Random(seed)
        self.errors, self.calls, self.memory = Counter(), 0, []
        self.tables, self.followers = [], []
        for place in range(streams):
            if place % STREAMS_AT_A_TABLE == 0:
                keeper = admin.new_table()
                self.tables.append((keeper, keeper.keep()))
            self.followers.append(Follower(keeper.invite(f"Player {place}"), over_grpc=place % 2 == 1))

    async def run(self, seconds):
        http = httpx.AsyncClient(
            base_url=self.server.url, timeout=120, trust_env=False, limits=httpx.Limits(max_connections=None)
        )
        channel = grpc.aio.insecure_channel(self.server.grpc_address, [("grpc.enable_http_proxy", 0)])
        async with http as self.http, channel as self.channel:
            following = [asyncio.create_task(self._follow(follower)) for follower in self.followers]
            try:
                async with asyncio.timeout(seconds + 180):
                    await asyncio.gather(*(follower.connected.wait() for follower in self.followers))
                    end = time.monotonic() + seconds
                    await asyncio.gather(self._report(seconds, end), *(self._call_until(end) for _ in range(CALLERS)))
                    await self._catch_up()
            except TimeoutError:
                self.errors["The streams did not connect, or did not reach the last event."] += 1
            for task in following:
                task.cancel()
            await asyncio.gather(*following, return_exceptions=True)
        for line in self.server.log_lines():
            if line.get("level") in ("error", "critical"):
                self.errors[f"The server logged: {line['event']}"] += 1

    def _note(self, error):
        self.errors[f"{type(error).__name__}: {error}"[:300]] += 1

    async def _follow(self, follower):
        while True:
            try:
                async with aclosing(follower.numbers(self.http, self.channel)) as numbers:
                    async for number in numbers:
                        follower.connected.set()
                        due, follower.seen = follower.seen + 1, number or follower.seen
                        assert number in (0, due), "a stream missed or repeated an event"
                        if self.chance.random() < 0.02:
                            break
                    else:
                        raise AssertionError("a stream ended")
            except Exception as error:
                self._note(error)
                await asyncio.sleep(1)

    async def _call_until(self, end):
        while time.monotonic() < end:
            try:
                await self._one_call()
            except Exception as error:
                self._note(error)
            self.calls += 1

    async def _one_call(self):
        keeper, record = self.chance.choice(self.tables)
        table = {"id": keeper.table_id, "requestId": f"{self.chance.getrandbits(64)}"}
        weights = {"check": 20, "secret": 5, "grpc": 15, "read": 10, "rules": 43, "long": 2, "refused": 5}
        (kind,) = self.chance.choices(list(weights), list(weights.values()))
        if kind == "grpc":
            request = read_message(_ROLL.request_type, {"expression": "4d6kh3", "table": table}).to_binary()
            await self.channel.unary_unary(f"/{_ROLL.name}")(request, metadata=tuple(keeper.headers.items()))
            return
        if kind == "read":
            reply = await self.http.get(f"/v1/tables/{keeper.table_id}/records", headers=keeper.headers)
        elif kind in ("rules", "long"):
            method = self.chance.choice(_QUICK if kind == "rules" else _LONG)
            reply = await self.http.post(method.path, json=method.example())
        else:
            table |= {"visibility": "gamekeeper"} if kind == "secret" else {}
            body = {"character": ref(record), "skillName": "Bruiser", "target": 6, "table": table}
            body |= {"abilty": 3} if kind == "refused" else {}
            reply = await self.http.post("/v1/onedice/checks:resolve", json=body, headers=keeper.headers)
        assert reply.status_code == (400 if kind == "refused" else 200), f"{reply.url.path} {reply.text[:200]}"

    async def _report(self, seconds, end):
        print("seconds    calls   events seen  errors   MiB")
        while (left := end - time.monotonic()) > 0:
            await asyncio.sleep(min(max(seconds / 40, 5), left))
            self.memory.append(mebibytes(self.server))
            seen, elapsed = sum(follower.seen for follower in self.followers), time.monotonic() - end + seconds
            print(f"{elapsed:7.0f} {self.calls:8} {seen:13} {self.errors.total():7} {self.memory[-1]:5}", flush=True)

    async def _catch_up(self):
        last = {}
        for keeper, _ in self.tables:
            reply = await asyncio.to_thread(keeper.play, "dice:roll", {"expression": "d6"})
            last[keeper.table_id] = reply["trace"]["event"]
        while any(follower.seen < last[follower.person.table_id] for follower in self.followers):
            await asyncio.sleep(0.1)


def growth(memory):
    """Compare the last quarter with the second: the first is the warm-up."""
    quarter = len(memory) // 4
    return median(memory[-quarter:]) / median(memory[quarter : 2 * quarter]) - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--streams", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.streams < 1 or given.seconds <= 0:
        parser.error("give at least one stream, and some seconds")
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (server, admin):
        soak = Soak(server, admin, given.streams, given.seed)
        asyncio.run(soak.run(given.seconds))
    for error, count in soak.errors.most_common():
        print(f"{count} × {error}")
    grew = growth(soak.memory) if given.seconds >= 300 else None
    memory = "too short a run to judge memory" if grew is None else f"memory {grew:+.1%}"
    print(f"{soak.calls} calls, {given.streams} streams, {soak.errors.total()} errors, {memory}")
    sys.exit(bool(soak.errors) or (grew or 0) > 0.1)


if __name__ == "__main__":
    main()
