"""One client, which knows no game, plays every scene and works every sheet.

Each `view_samples.py` beside a game's tests has `SCENES` and `SHEETS`, which give functions by name. A function takes
a `Cast`, and keeps its things with it. A scene's returns its route and its start request. A sheet's first kept thing
is the one that is viewed, or else the one that it returns.
"""

import random
from importlib import import_module
from itertools import cycle
from pathlib import Path

import pytest

from bench.skirmishes import noun_of
from starkeeper.club.kinds import kinds
from support.any_game import Alone, Follower, Seated, answered, assert_sound, commands_in, games_commands, play_scene
from support.calls import call
from support.club import ref
from support.concealed_play import at_a_table

HERE = Path(__file__).parent
MODULES = [import_module(f"systems.{path.parent.name}.{path.stem}") for path in sorted(HERE.glob("*/*view_samples.py"))]


def samples(name):
    found = ((module.__name__.split(".")[1], getattr(module, name, {})) for module in MODULES)
    return [pytest.param(make, id=f"{game}: {title}") for game, each in found for title, make in each.items()]


class Cast:
    """Keeps things off a table. `players` are two members' ids."""

    players = ("first", "second")

    def __init__(self):
        self.kept = []

    def keep(self, value, kind, player=None):
        """Return what stands for a thing in a request. `player` is 0 or 1 if one of them controls it."""
        self.kept.append((value, kind))
        return value


class TableCast:
    def __init__(self, table):
        self.gamekeeper = table.gamekeeper
        self.people = table.pia, table.gamekeeper.invite("Quin")
        self.players = [person.id for person in self.people]
        self.kept = []

    def keep(self, value, kind, player=None):
        self.kept.append(ref(self.gamekeeper.keep(value, kind, [] if player is None else [self.people[player]])))
        return self.kept[-1]

    def seats(self, reference):
        record_id = reference["record"]["id"]
        players = [Seated(person, record_id) for person in self.people]
        return [*players, Seated(self.gamekeeper, record_id, is_gamekeeper=True)]


def kind_of(route):
    return f"{route.partition('/')[0]}.{noun_of(route).title()}"


@pytest.mark.parametrize("make", samples("SCENES"))
def test_a_scene_is_played_to_its_end_off_a_table(make):
    route, start = make(Cast())
    state = call(f"{route}:start", {**start, "dice": {"seed": "0"}})[noun_of(route)]
    alone = Alone({"@type": kind_of(route), **state}, seed="0")
    assert commands_in(alone.view(asSpectator=True)) == []
    play_scene([alone], random.Random(0), patience=30)


@pytest.mark.parametrize("make", samples("SCENES"))
@pytest.mark.slow
def test_a_scene_is_played_to_its_end_at_a_table_and_brief_events_keep_every_seat_current(make, tmp_path):
    def work(table):
        cast, chooser = TableCast(table), random.Random(7)
        followers = [Follower(person) for person in (cast.gamekeeper, cast.people[0], table.sam)]
        route, start = make(cast)
        scene = cast.gamekeeper.play(f"{route}:start", start)[noun_of(route)]

        started = cast.gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]

        # Each follower applies every event. They take it in turns to compare the result with a fresh list.
        in_turn = cycle(followers)

        def all_catch_up():
            for follower in followers:
                follower.catch_up()

        def after_each():
            if chooser.random() >= 0.1:
                next(in_turn).catch_up()
                return
            all_catch_up()  # Once an event is undone, its brief form only says to fetch the views again.
            undoable = cast.gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]
            if undoable != started:  # A command that only looks leaves nothing else to undo.
                cast.gamekeeper.do("POST", "/events:undo", {"event": undoable})
            all_catch_up()

        assert commands_in(Seated(table.sam, scene["record"]["id"]).view()) == []
        played = play_scene(cast.seats(scene), chooser, patience=12, after_each=after_each)
        all_catch_up()
        return played

    played = at_a_table(tmp_path, "", 7, work)
    assert any(not by_gamekeeper for _, by_gamekeeper in played), "a player had a turn"


@pytest.mark.parametrize("make", samples("SHEETS"))
def test_every_command_of_a_sheet_is_accepted_off_a_table(make):
    chooser = random.Random(1)
    viewed = make(cast := Cast()) or cast.kept[0][0]
    value, *others = [{"@type": kind, **one} for one, kind in sorted(cast.kept, key=lambda kept: kept[0] is not viewed)]
    assert_sound(view := Alone(value, others).view())
    assert view["piece"]["facts"]
    for command in commands_in(view):
        reply = Alone(value, others).run(answered(view, command, chooser))
        assert reply["trace"]["lines"], f"{command['label']} says what it did"
        assert_sound(reply["view"])


@pytest.mark.parametrize("make", samples("SHEETS"))
@pytest.mark.slow
def test_a_sheets_commands_are_accepted_at_a_table(make, tmp_path):
    def work(table):
        cast, chooser = TableCast(table), random.Random(2)
        follower = Follower(cast.people[0])
        seats = cast.seats(make(cast) or cast.kept[0])
        assert commands_in(Seated(table.sam, seats[0].record_id).view()) == []
        for seat in seats:
            assert_sound(view := seat.view())
            for command_id in [command["id"] for command in games_commands(view)]:
                if command := next((one for one in commands_in(view) if one["id"] == command_id), None):
                    assert_sound(view := seat.run(answered(view, command, chooser))["view"])
            follower.catch_up()

    at_a_table(tmp_path, "", 2, work)


def test_every_kind_of_thing_has_a_sample():
    covered = {"Note", "Encounter"}  # These are no game's: see tests/club/test_notes.py and test_encounters.py.
    covered |= {kind_of(sample.values[0](Cast())[0]) for sample in samples("SCENES")}
    for sample in samples("SHEETS"):
        viewed = sample.values[0](cast := Cast()) or cast.kept[0][0]
        covered |= {kind for value, kind in cast.kept if value is viewed}
    assert covered == kinds().keys()
