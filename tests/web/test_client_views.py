"""`followViews` and `prepareCommand` in Node, against real servers. The followed views must match a fresh list."""

import json
import shutil
import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from bench.skirmishes import empires_battle
from starkeeper.config import Settings
from support.any_game import Seated
from support.club import Club, ref, starkeeper
from support.node import Running, copy_example, new_table, program, run, seat
from support.server import Server

SHIP = {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser", "level": 5}, {"name": "Armour"}]}


class Following(Running):
    def __init__(self, folder, settings):
        super().__init__("follow_views.js", json.dumps(settings), cwd=folder)

    def updates(self):
        return [json.loads(line) for line in self.lines]

    def until(self, condition):
        """Return the latest update, once it meets a condition."""
        return self.wait_until(lambda: self.lines and condition(last := json.loads(self.lines[-1])) and last)

    def current(self, person, query="", *, is_by_event=True):
        """Wait for the log's last event, or else for the right views. Check the update against a fresh list."""
        page = person.do("GET", f"/views?pageSize=500{query}")
        listed = {view["recordId"]: without_event(view) for view in page["views"]}
        if is_by_event:
            update = self.until(lambda update: update.get("event") == page["event"])
        else:
            update = self.until(lambda update: update.get("connected") and update["views"] == listed)
        assert (update["views"], update["connected"]) == (listed, True)
        return update

    def ending(self):
        assert self.process.wait(60) == 0
        return self.until(lambda update: "views" not in update)


class Proxy:
    """Passes connections on to a server, and can cut them all and take no more."""

    def __init__(self, server):
        self._port = int(server.url.rpartition(":")[2])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.is_up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    @staticmethod
    def _copy(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        self.is_up = False
        for one in self._sockets:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def close(self):
        self.cut()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


@pytest.fixture
def folder(server, tmp_path):
    folder = copy_example("node", server, tmp_path)
    for script in ("follow_views.js", "press_buttons.js"):
        shutil.copy(Path(__file__).with_name(script), folder)
    return folder


@pytest.fixture
def follow(server, folder):
    with ExitStack() as stack:

        def start(person, url=server.url, *, waits=True, **settings):
            following = Following(folder, {"seat": {**seat(server, person), "url": url}, **settings})
            stack.enter_context(following)
            if waits:
                following.until(lambda update: update["connected"])
            return following

        yield start


@pytest.fixture
def gamekeeper(server):
    return new_table(server)


@pytest.fixture
def proxy(server):
    yield (proxy := Proxy(server))
    proxy.close()


def without_event(view):
    return {name: part for name, part in view.items() if name != "event"}


def keep_ship(gamekeeper, name, **how):
    return gamekeeper.keep({**SHIP, "name": name}, "empires.Ship", **how)


def rename(gamekeeper, record, name):
    gamekeeper.do("PATCH", f"/records/{record['id']}", {"value": {**gamekeeper.value(record), "name": name}})


def start_battle(gamekeeper, ours, theirs):
    fleets = [{"side": side, "combatants": [{"ship": ref(ship)}]} for side, ship in (("A", ours), ("B", theirs))]
    return gamekeeper.play("empires/battles:start", {"fleets": fleets, "range": "Short"})["battle"]["record"]["id"]


def undo(gamekeeper):
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]})


def changed(before, after):
    return {name for name, identity in after["identities"].items() if before["identities"].get(name) != identity}


def test_each_seat_follows_play_edits_and_undo_with_no_second_list(gamekeeper, follow):
    pia = gamekeeper.invite("Pia")
    readers = [(gamekeeper, follow(gamekeeper), ""), (pia, follow(pia), "")]
    readers.append((gamekeeper, follow(gamekeeper, options={"asSpectator": True}), "&asSpectator=true"))

    def seen():
        return [following.current(person, query) for person, following, query in readers]

    valiant, fang = keep_ship(gamekeeper, "Valiant", controllers=[pia]), keep_ship(gamekeeper, "Fang")
    lurker = keep_ship(gamekeeper, "Lurker", visibility="gamekeeper")
    assert [lurker["id"] in update["views"] for update in seen()] == [True, False, False]
    battle = start_battle(gamekeeper, valiant, fang)
    Seated(pia, battle).run({"commandId": "hold:valiant"})
    Seated(gamekeeper, battle).run({"commandId": "hold:fang"})
    Seated(pia, battle).run({"commandId": "fire:valiant"})
    assert [len(update["views"][battle]["scene"]["orders"]) for update in seen()] == [1, 1, 0]
    for step in (
        lambda: Seated(gamekeeper, battle).run({"commandId": "hold:fang"}),
        lambda: gamekeeper.do("PATCH", f"/records/{fang['id']}", {"visibility": "gamekeeper"}),
        lambda: gamekeeper.do("DELETE", f"/records/{lurker['id']}"),
        lambda: undo(gamekeeper),
    ):
        step()
        last = seen()
    assert [update["requests"] for update in last] == [{"lists": 1, "views": 0}] * 3


def test_only_what_changed_is_a_new_object(gamekeeper, follow):
    valiant, fang = keep_ship(gamekeeper, "Valiant"), keep_ship(gamekeeper, "Fang")
    battle = start_battle(gamekeeper, valiant, fang)
    following = follow(gamekeeper)
    first = following.updates()[-1]
    gamekeeper.play("dice:roll", {"expression": "d6"})
    assert changed(first, following.current(gamekeeper)) == set()
    rename(gamekeeper, fang, "Tooth")
    assert changed(first, following.current(gamekeeper)) == {"all", battle, fang["id"], "fang"}


def test_an_open_view_has_its_commands_whenever_the_turn_comes(gamekeeper, follow):
    pia = gamekeeper.invite("Pia")
    battle = start_battle(
        gamekeeper, keep_ship(gamekeeper, "Valiant", controllers=[pia]), keep_ship(gamekeeper, "Fang")
    )
    following = follow(pia, opens=battle)
    for person, command in ((pia, "hold:valiant"), (gamekeeper, "hold:fang")):
        Seated(person, battle).run({"commandId": command})
        update = following.current(pia)
        assert update["opened"] == {battle: without_event(Seated(pia, battle).view(focusOnly=True))}
    assert "fire:valiant" in [command["id"] for command in update["opened"][battle]["scene"]["commands"]]
    gamekeeper.play("dice:roll", {"expression": "d6"}, visibility="gamekeeper")
    assert following.current(pia)["requests"] == update["requests"]
    gamekeeper.do("DELETE", f"/records/{battle}")
    assert following.current(pia)["opened"] == {}


def test_play_between_the_pages_of_a_list_is_neither_lost_nor_applied_twice(gamekeeper, follow):
    valiant, fang = keep_ship(gamekeeper, "Valiant"), keep_ship(gamekeeper, "Fang")
    kept, dropped = (
        start_battle(gamekeeper, valiant, fang),
        gamekeeper.play("empires/battles:start", empires_battle(1)),
    )
    following = follow(gamekeeper, waits=False, pageSize=2)
    following.until(lambda update: update.get("betweenPages"))
    rename(gamekeeper, valiant, "Bold")
    rename(gamekeeper, valiant, "Bolder")
    Seated(gamekeeper, dropped["battle"]["record"]["id"]).run({"commandId": "auto"})
    gamekeeper.do("DELETE", f"/records/{dropped['battle']['record']['id']}")
    following.send("")
    assert following.current(gamekeeper)["requests"]["lists"] == 2
    scenes = [update["views"][kept]["scene"] for update in following.updates()[1:]]
    assert {scene["pieces"][0]["name"] for scene in scenes} == {"Bolder"}


def test_a_cut_connection_shows_and_mends_with_no_event_lost(gamekeeper, follow, proxy):
    pia = gamekeeper.invite("Pia")
    valiant, fang = keep_ship(gamekeeper, "Valiant"), keep_ship(gamekeeper, "Fang")
    battle = start_battle(gamekeeper, valiant, fang)
    following, start = follow(pia, proxy.url), len(gamekeeper.events())
    first = following.updates()[-1]
    proxy.cut()
    assert following.until(lambda update: not update["connected"])["views"] == first["views"]
    rename(gamekeeper, fang, "Tooth")
    Seated(gamekeeper, battle).run({"commandId": "hold:valiant"})
    undo(gamekeeper)
    proxy.is_up = True
    assert changed(first, following.current(pia, is_by_event=False)) == {"all", battle, fang["id"], "fang"}
    assert [update["event"] - start for update in following.updates() if "event" in update] == [1, 2, 3]


def test_a_list_that_fails_is_tried_again(gamekeeper, follow):
    keep_ship(gamekeeper, "Valiant")
    following = follow(gamekeeper, failingLists=1)
    following.current(gamekeeper, is_by_event=False)
    assert [update["connected"] for update in following.updates()] == [False, True]


def test_a_change_of_role_shows_and_hides_the_gamekeepers_records(gamekeeper, follow):
    pia, lurker = gamekeeper.invite("Pia"), keep_ship(gamekeeper, "Lurker", visibility="gamekeeper")
    following = follow(pia)
    for role, seen in (("gamekeeper", [lurker["id"]]), ("player", [])):
        gamekeeper.do("PATCH", f"/members/{pia.id}", {"role": role})
        assert list(following.current(pia)["views"]) == seen


def test_a_killed_server_and_a_restored_log_are_followed(follow, tmp_path):
    home = tmp_path / "own"
    settings = Settings(data_dir=home / "data")
    with Server(home) as first:
        gamekeeper = new_table(first)
        valiant = keep_ship(gamekeeper, "Valiant")
        starkeeper(settings, "backup", backup := tmp_path / "early.db")
        following = follow(gamekeeper, first.url)
        keep_ship(gamekeeper, "Fang")
        assert len(following.current(gamekeeper)["views"]) == 2
        starkeeper(settings, "restore", backup)
        assert list(following.current(gamekeeper, is_by_event=False)["views"]) == [valiant["id"]]
        keep_ship(gamekeeper, "Claw")
        following.current(gamekeeper)
        first.kill()
    following.until(lambda update: not update["connected"])
    # Out of the follower's reach, the log goes back and then grows past where it was, so nothing is PAST_THE_LOG.
    starkeeper(settings, "restore", backup)
    with Club(settings) as club:
        for name in ("Sting", "Talon"):
            keep_ship(gamekeeper.through(club), name)
    with Server(home, env={"STARKEEPER_HTTP_PORT": first.url.rpartition(":")[2]}) as second:
        views = following.current(gamekeeper.through(second.http), is_by_event=False)["views"]
    assert [view["piece"]["name"] for view in views.values()] == ["Valiant", "Sting", "Talon"]


def test_a_revoked_key_and_an_unknown_option_are_thrown(gamekeeper, follow):
    pia = gamekeeper.invite("Pia")
    following = follow(pia)
    gamekeeper.do("DELETE", f"/members/{pia.id}")
    assert following.ending() == {"error": "BAD_KEY"}
    mistyped = follow(gamekeeper, waits=False, options={"spectator": True})
    assert mistyped.ending()["error"].startswith('followViews has no option "spectator"')


@pytest.mark.parametrize("is_connected", [True, False])
def test_a_signal_ends_it_and_leaves_nothing_running(gamekeeper, follow, proxy, is_connected):
    following = follow(gamekeeper, proxy.url)
    if not is_connected:
        proxy.cut()
        following.until(lambda update: not update["connected"])
    following.send("")
    assert following.ending() == {"ended": True}


def test_a_button_acts_once_with_real_dice_and_only_at_its_moment(server, gamekeeper, folder):
    battle = start_battle(gamekeeper, keep_ship(gamekeeper, "Valiant"), keep_ship(gamekeeper, "Fang"))
    before = len(gamekeeper.events())
    settings = json.dumps({"seat": seat(server, gamekeeper), "recordId": battle})
    found = json.loads(run(program("node"), "press_buttons.js", settings, cwd=folder))
    assert (found["refused"], found["stale"]) == ("INVALID_FIELD", "STALE_COMMAND")
    (played,) = [event["number"] for event in gamekeeper.events()[before:] if event["kind"] == "EVENT_KIND_PLAY"]
    assert [trace["event"] for trace in found["traces"]] == [played] * 3
    rolls = found["traces"][0]["rolls"]
    assert (found["asked"], {roll["face"] for roll in rolls}) == (list(range(len(rolls))), {1})
