"""The manual's tracker plays every game's scenes, with one copy of it running for each seat."""

import os
import random
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from bench.skirmishes import empires_battle, noun_of
from support.any_game import Seated, answered, commands_in
from support.node import Running, copy_example, new_table
from support.project import ROOT
from systems.test_views import Cast, TableCast, kind_of, samples

ONE_OF_EACH_KIND = {kind_of(sample.values[0](Cast())[0]): sample.values[0] for sample in reversed(samples("SCENES"))}
COMMANDS_BY_HAND = 4
"""After this many commands, of which at least one is a player's, the Gamekeeper plays automatically to the end."""


class Tracker(Running):
    def __init__(self, server, folder, person):
        env = {**os.environ, "TABLE": person.table_id, "KEY": person.key}
        super().__init__("tracker.js", server.url, cwd=folder, env=env)

    def play(self, view, command, request):
        """Type a command, and return the number of its event; None if it only looks."""
        start, event = len(self.lines), view["event"] + 1
        self.send(*keystrokes(view, command, request))
        outcomes = (f"[{event}] ", "[not logged] ", "Refused: ")
        outcome = self.wait_until(lambda: [line for line in self.lines[start:] if line.startswith(outcomes)])[0]
        assert not outcome.startswith("Refused: "), outcome
        return event if outcome.startswith(outcomes[0]) else None

    def wait_for_screen(self, view, after_event=None):
        """Wait until the last thing printed is this view."""

        def is_drawn():
            text = "".join(self.lines)
            return text.endswith(screen(view["scene"])) and (not after_event or f"\n[{after_event}] " in text)

        self.wait_until(is_drawn)


def screen(scene):
    def gauge(bar):
        return f"{bar['label']} {bar['value']}/{bar.get('max', '?')}"

    lines = [f"== {scene['title']}. {scene['goal']}", *map(gauge, scene.get("board", {}).get("tracks", []))]
    lines += [f"{one['label']}: {one['detail']}" for one in scene.get("board", {}).get("spaces", []) if one["detail"]]
    for piece in scene["pieces"]:
        state = [piece["side"], *map(gauge, piece["bars"]), *(condition["label"] for condition in piece["conditions"])]
        lines.append(f"{'>' if piece['id'] in scene['turn']['actors'] else ' '} {piece['name']}: {', '.join(state)}")
    lines.append(scene["turn"]["summary"])
    for number, command in enumerate(scene["commands"], 1):
        odds = f" ({int(100 * command['chance'] + 0.5)}%)" if "chance" in command else ""
        lines.append(f"  {number}. {command['label']}{odds}")
    return "\n".join(lines) + "\n"


def keystrokes(view, command, request):
    """Yield the lines that someone types to make this request."""
    yield commands_in(view).index(command) + 1
    answers = {}
    if ids := [target["id"] for target in command["targets"]]:
        yield " ".join(str(ids.index(one) + 1) for one in request["targets"])
        answers["target"] = (request["targets"] or ids)[0]
    for asked in command["inputs"]:
        answer = request["inputs"].get(asked["key"], "")
        if values := [choice["value"] for choice in asked["choices"] if is_open(choice, answers)]:
            answers[asked["key"]] = answer if answer in values else values[0]
            yield values.index(answer) + 1 if answer in values else ""
        elif isinstance(answer, dict):
            yield f"{answer['x']} {answer['y']}"
        elif not asked["choices"]:
            yield str(answer).lower() if isinstance(answer, bool) else answer
    if command["confirm"]:
        yield "y"


def is_open(choice, answers):
    return "onlyWith" not in choice or answers.get(choice["onlyWith"]["key"]) in choice["onlyWith"]["values"]


def next_move(seats, views, chooser, *, hurries):
    """Return who moves, with their view, command and request. The Gamekeeper's seat is the last."""
    if hurries:
        automatic = next(command for command in commands_in(views[-1]) if command["id"] == "auto")
        return seats[-1], views[-1], automatic, {"inputs": {"howFar": "end"}}
    seat, view = next((seat, view) for seat, view in zip(seats, views, strict=True) if commands_in(view))
    usual = [command for command in commands_in(view) if command["actor"] and not command["confirm"]]
    command = chooser.choice(usual or commands_in(view))
    return seat, view, command, answered(view, command, chooser)


@pytest.mark.parametrize("kind", sorted(ONE_OF_EACH_KIND))
def test_it_plays_a_scene_to_its_end_as_gamekeeper_and_as_players(server, tmp_path, kind):
    gamekeeper, folder, chooser = new_table(server), copy_example("node", server, tmp_path), random.Random(1)
    cast = TableCast(SimpleNamespace(gamekeeper=gamekeeper, pia=gamekeeper.invite("Pia")))
    route, start = ONE_OF_EACH_KIND[kind](cast)
    seats = cast.seats(gamekeeper.play(f"{route}:start", start)[noun_of(route)])
    movers, event = [], None
    with ExitStack() as stack:
        trackers = {seat: stack.enter_context(Tracker(server, folder, seat.person)) for seat in seats}
        while True:
            views = [seat.view() for seat in seats]
            for seat, view in zip(seats, views, strict=True):
                trackers[seat].wait_for_screen(view, event)
            if views[-1]["scene"]["turn"]["over"]:
                break
            hurries = len(movers) >= COMMANDS_BY_HAND and any(not seat.is_gamekeeper for seat in movers)
            seat, *move = next_move(seats, views, chooser, hurries=hurries)
            event = trackers[seat].play(*move)
            movers.append(seat)
    assert any(not seat.is_gamekeeper for seat in movers)


def test_it_shows_chances_sends_what_is_typed_and_outlives_mistakes(server, tmp_path):
    gamekeeper = new_table(server)
    start = {**empires_battle(1), "range": "Short"}
    seat = Seated(gamekeeper, gamekeeper.play("empires/battles:start", start)["battle"]["record"]["id"])
    for piece in seat.view()["scene"]["pieces"]:
        seat.run({"commandId": f"hold:{piece['id']}"})
    view = seat.view()
    numbers = {command["id"].partition(":")[0]: number for number, command in enumerate(commands_in(view), 1)}
    with Tracker(server, copy_example("node", server, tmp_path), gamekeeper) as tracker:
        tracker.wait_for_screen(view)
        tracker.send("nonsense", numbers["damage"], 9, 2, "", "many")
        tracker.wait_for_text("Refused: ")
        tracker.send(numbers["damage"], 2, "", 2)
        tracker.wait_for_text(f"[{view['event'] + 1}] ")
        (target,) = commands_in(seat.view())[numbers["fire"] - 1]["targets"]
        tracker.send(numbers["fire"])
        tracker.wait_for_text(f"  1. {target['label']} ({int(100 * target['chance'] + 0.5)}%)")
        tracker.process.stdin.close()
        assert tracker.process.wait(60) == 0
    bars = [piece["bars"][0] for piece in seat.view()["scene"]["pieces"]]
    assert [bar["max"] - bar["value"] for bar in bars] == [0, 2]


def test_it_names_no_game(server):
    source = (ROOT / "examples/node/tracker.js").read_text(encoding="utf-8")
    games = [system["id"] for system in server.http.get("/v1/systems").json()["systems"]]
    assert (len(games), [game for game in games if game in source.lower()]) == (5, [])
