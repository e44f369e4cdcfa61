"""One table of the simulated club night, and the client that carries it through a server's death."""

import itertools
import json
import math
import time
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import httpx

from bench.skirmishes import noun_of
from support.any_game import Follower, play_scene
from support.club import ref
from systems.test_views import TableCast

_PATIENCE = 300
"""Seconds. No call may stay unanswered for longer, however often it is sent."""
_THINKING = 0.1
_BETWEEN_PRINTS = 3


class NightOverError(Exception):
    pass


class Retrying:
    """Sends each call to any server until one answers. It gives each write a request id, and notes its reply."""

    def __init__(self, urls, chooser):
        self._urls, self._chooser = urls, chooser
        self._http = httpx.Client(trust_env=False, timeout=120, verify=False)
        self._ids = itertools.count()
        self.repeats = 0
        self.writes = []

    def request(self, verb, address, json, headers):
        is_write = address.endswith((":start", ":run", "/records"))
        if is_write:
            json.get("table", json)["requestId"] = str(next(self._ids))
        response = self.until_answered(verb, address, json, headers)
        if is_write and response.is_success:
            self.writes.append(((verb, address, json, headers), response.json()))
        return response

    def until_answered(self, verb, address, body, headers):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                response = self._http.request(verb, self._anywhere(address), json=body, headers=headers)
                if response.status_code not in (429, 503) and "TABLE_BUSY" not in response.text[:1000]:
                    return response
            self.repeats += 1
            time.sleep(0.2)
        raise AssertionError(f"{address} was never answered")

    def stream(self, address, headers):
        return self._http.stream("GET", self._anywhere(address), headers=headers, timeout=5)

    def _anywhere(self, address):
        return self._chooser.choice(self._urls) + address

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.close()


def _made_by(reply):
    """Return what a write says that it made: an event's number, a record's id, or nothing if it only looked."""
    return reply["trace"].get("event") if "trace" in reply else reply["id"]


class NightTable:
    def __init__(self, admin, scenes, chooser, over):
        self._client, self._scenes, self._chooser, self._over = admin.http, scenes, chooser, over
        self._gamekeeper = admin.new_table()
        self._cast = TableCast(SimpleNamespace(gamekeeper=self._gamekeeper, pia=self._gamekeeper.invite("Pia")))
        self._gamekeeper.do("POST", "/nights:start")
        self._client.writes.clear()
        self._follower = Follower(self._cast.people[0])
        self.scene = None
        self.acknowledged = self._client.writes
        self.done = Counter()

    def play(self):
        def think():
            if self._over.wait(self._chooser.random() * 2 * _THINKING):
                raise NightOverError

        with suppress(NightOverError):
            while True:
                route, start = self._chooser.choice(self._scenes)(self._cast)
                scene = self._gamekeeper.play(f"{route}:start", start)[noun_of(route)]
                self.scene = route, ref(scene["record"])
                # A night's dice are never the same twice, so the length of menus is left to the seeded tests of views.
                seats = self._cast.seats(scene)
                play_scene(seats, self._chooser, patience=25, most_commands=math.inf, after_each=think)
                self.done["scenes ended"] += 1

    def follow(self):
        """Keep a player's brief views current from the stream alone."""
        player = self._cast.people[0]
        while not self._over.is_set():
            address = f"/v1/tables/{player.table_id}/events:watch?brief=true&after={self._follower.event}"
            with suppress(httpx.TransportError), self._client.stream(address, player.headers) as response:
                for line in response.iter_lines():
                    if line.startswith("data: ") and (event := json.loads(line[6:]).get("event")):
                        self._follower.take(event)
                        self.done["events streamed"] += 1
                    if self._over.is_set():
                        return
            time.sleep(0.2)

    def print_and_forecast(self):
        """Each is done at least once, however short the night."""
        while self.scene is None and not self._over.wait(0.2):
            pass
        while self.scene is not None:
            route, scene = self.scene
            assert self._gamekeeper.do("POST", f"/records/{scene['record']['id']}:print").startswith(b"%PDF")
            self.done["prints"] += 1
            if not route.startswith("adventure"):
                response = self._gamekeeper.try_play(f"{route}:forecast", {noun_of(route): scene, "runs": 20})
                assert response.is_success or "ALREADY_OVER" in response.text, response.text
                self.done["forecasts"] += response.is_success
            if self._over.wait(_BETWEEN_PRINTS):
                return

    def check(self):
        """Every write was sent until it was answered, so the log must hold just those that were acknowledged."""
        events = self._gamekeeper.events()
        assert [event["number"] for event in events] == list(range(1, len(events) + 1))
        made = [one for _, reply in self.acknowledged if (one := _made_by(reply))]
        plays = [event["number"] for event in events if event["kind"] == "EVENT_KIND_PLAY"]
        records = [event["changes"][0]["record"]["id"] for event in events if event["kind"] == "EVENT_KIND_RECORD"]
        assert Counter(made) == Counter(plays + records)
        for sent, reply in self.acknowledged:
            if _made_by(reply):
                again = self._client.until_answered(*sent).json()
                assert (_made_by(again), again.get("trace")) == (_made_by(reply), reply.get("trace"))
        assert self._gamekeeper.events() == events
        self._follower.catch_up()
        self._gamekeeper.do("POST", "/nights:end")
        self.done["writes acknowledged"] = len(made)
