"""Plays a scene against concealed foes at a table, and keeps all that each seat could learn of it.

A game gives a `setup(table, secrets)` that stores its cast and returns the start request. The cast should have someone
of Pia's, a foe who is known only by name, one whose name is concealed, and one who is hidden.
"""

import asyncio
import os
import random
from contextlib import aclosing
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from bench.skirmishes import noun_of
from starkeeper.api.methods import find_method
from starkeeper.api.rate_limit import Caller
from starkeeper.config import Settings
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.event_service_pb import WatchEventsRequest
from support import pdf
from support.club import Club, ref
from support.recaps import assert_for_people

NAME_ONLY, NAMELESS, HIDDEN = {"revealedFields": ["name"]}, {"revealedFields": []}, {"hidden": True}
_AWKWARD_NAMES = ["Rifle", "Attack", "Crew", "Opponents", "Round", "Wren", "Jackal", "The", "a", "Gamekeeper", "1"]


class Secrets(NamedTuple):
    hidden_name: str = "Duke Traitor"
    nameless_name: str = "Lady Veil"
    note: str = "A clone."


class Table:
    """Pia plays and Sam watches. Dice, ids and the clock depend on the seed alone."""

    def __init__(self, club, route, seed):
        self.route, self.noun = route, noun_of(route)
        self.gamekeeper = club.table()
        self.pia, self.sam = self.gamekeeper.invite("Pia"), self.gamekeeper.invite("Sam", "spectator")
        self.answers = []
        """Every reply and refusal that Pia has had."""
        self.provokes_refusals = True
        self._club, self._chooser = club, random.Random(seed)

    def keep(self, value, kind, *, pias=False):
        """Store something, and return a reference to it."""
        return ref(self.gamekeeper.keep(value, kind, [self.pia] if pias else []))

    def start(self, request):
        self.scene = ref(self.gamekeeper.play(f"{self.route}:start", request)[self.noun]["record"])

    def advance(self, person, **request):
        return person.play(f"{self.route}:advance", {self.noun: self.scene, **request})

    def ask(self, route, request):
        """Make a call as Pia, which may be refused."""
        response = self.pia.try_play(route, request)
        assert response.status_code < 500, response.text
        is_pdf = response.headers["content-type"] == "application/pdf"
        self.answers.append(pdf.text(response.content) if is_pdf else response.text)
        return response

    def step(self):
        """Pia takes one of her offers, or else the Gamekeeper's side plays. Return whether the scene is over."""
        self._look_at_views()
        look = self.ask(f"{self.route}:advance", {self.noun: self.scene}).json()
        offers = [offer for offer in look["legalActions"] if offer["actor"] in look["turn"]["actors"]]
        if not offers:
            return self.advance(self.gamekeeper, autoPlay="action")["turn"]["over"]
        offer = self._chooser.choice([offer for offer in offers if offer["targets"]][:2] or offers[:2])
        action = {**offer["action"], "target": self._chooser.choice(offer["targets"] or [""])}
        if self.provokes_refusals:
            self._provoke_refusals(action)
        played = self.ask(f"{self.route}:advance", {self.noun: self.scene, "actions": [action]})
        assert played.is_success, f"{offer['label']} was offered and refused: {played.text}"
        return played.json()["turn"]["over"]

    def _look_at_views(self):
        path = f"/records/{self.scene['record']['id']}:view"
        view = self.pia.do("GET", path)
        self.answers += [view, self.gamekeeper.do("GET", f"{path}?asSpectator=true")]
        if pieces := view.get("scene", {}).get("pieces"):
            focus = pieces[len(self.answers) % len(pieces)]["id"]
            self.answers.append(self.pia.do("GET", f"{path}?focus={focus}&focusOnly=true"))

    def _provoke_refusals(self, action):
        for actions in ([{**action, "target": "nobody"}], [action] * 12):
            request = {self.noun: self.scene, "actions": actions}
            if self.ask(f"{self.route}:advance", request).is_success:
                undo = {"event": self.gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]}
                self.gamekeeper.do("POST", "/events:undo", undo)

    def play(self, steps, *, finish=True):
        over = any(self.step() for _ in range(steps))
        if finish and not over:
            self.advance(self.gamekeeper, autoPlay="to end")

    def all_seen_by(self, person):
        seen = {
            path: person.do("GET", path) for path in ("", ":export", "/records?pageSize=500", "/views?pageSize=500")
        }
        seen["sheets"] = [
            person.do("GET", f"/records/{view['recordId']}:view") for view in seen["/views?pageSize=500"]["views"]
        ]
        seen["brief log"] = person.do("GET", "/events?brief=true&pageSize=1000")
        seen["log"], seen["stream"] = person.events(), asyncio.run(self._stream(person))
        seen["recap"] = person.do("GET", "/nights:recap")
        seen["report"] = pdf.text(person.do("POST", "/nights:print", {"arithmetic": True}))
        assert_for_people(seen["report"])
        return seen

    async def _stream(self, person):
        request, events = WatchEventsRequest(table_id=person.table_id), []
        stream = self._club.service.stream(find_method("WatchEvents"), request, person.key, Caller(), copy_of)
        async with aclosing(stream) as replies:
            while (reply := await anext(replies)).event is not None:
                events.append(reply.event)
        return events


def at_a_table(folder, route, seed, work):
    """Return what `work(table)` gives, at a new table whose chance all comes from the seed."""
    chance = random.Random(seed)
    tokens = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    with (
        patch("starkeeper.club.nights.secrets", tokens),
        patch("starkeeper.club.people.secrets", tokens),
        patch("starkeeper.club.records.secrets", tokens),
        patch("starkeeper.club.people.time", SimpleNamespace(time_ns=lambda: 1_800_000_000 * 10**9)),
        patch("starkeeper.engine.narrator.fresh_seed", lambda: tokens.token_hex(16)),
        Club(Settings(data_dir=folder, pool_size=1)) as club,
    ):
        return work(Table(club, route, seed))


def assert_secrets_make_no_difference(folder, route, setup, seed, *, steps=12, then=lambda table: None):
    """Two games that differ only in hidden names and private notes look the same to a player and to a spectator.

    `then(table)` may `ask` for more at the end, such as the game's prints.
    """
    chooser = random.Random(seed)
    twins = Secrets(), Secrets(*chooser.sample(_AWKWARD_NAMES, 3))

    def play(secrets):
        def work(table):
            table.start(setup(table, secrets))
            table.play(steps)
            then(table)
            whole = table.gamekeeper.send("GET", ":export").text
            assert secrets.hidden_name in whole, "the setup must use the hidden name"
            return {"answers": table.answers, "pia": table.all_seen_by(table.pia), "sam": table.all_seen_by(table.sam)}

        return at_a_table(folder / str(twins.index(secrets)), route, seed, work)

    first, second = map(play, twins)
    for one, other in zip(first["answers"], second["answers"], strict=True):
        assert one == other
    for seat in ("pia", "sam"):
        for channel, seen in first[seat].items():
            assert seen == second[seat][channel], f"{seat}'s {channel or 'table'} differs"


def assert_three_views(folder, path, route, setup, seed, *, steps=60):
    """Hold a scene, as three seats read it, to a committed file. `UPDATE_PLAYTHROUGHS=1` writes it anew."""

    def work(table):
        table.start(setup(table, Secrets()))
        table.provokes_refusals = False
        table.play(steps)
        seats = {"The Gamekeeper": table.gamekeeper, "Pia, a player": table.pia, "Sam, a spectator": table.sam}
        return "\n".join(f"# {title}\n\n{_as_read_by(person)}" for title, person in seats.items())

    text = at_a_table(folder, route, seed, work)
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def _as_read_by(person):
    """Give each play's summary, then its lines if they say more."""
    parts = []
    for event in person.events():
        if event["kind"] == "EVENT_KIND_PLAY":
            lines = event["trace"]["lines"]
            more = [f"    {line}" for line in lines] if " ".join(lines) != event["summary"] else []
            parts += [f"{event['number']}. {event['summary']}", *more]
    return "\n".join(parts) + "\n"
