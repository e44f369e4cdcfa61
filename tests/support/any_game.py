"""A client that knows no game. It plays by views and commands alone, and holds each view to what they promise."""

import json
import re
from collections import Counter

from support.calls import call

MOST_COMMANDS = 14
"""In one turn, besides the Gamekeeper's `reveal`. A player gets at most two fewer."""
_JARGON = re.compile(r"[A-Z]{2,}_[A-Z]|\bNone\b|unknown-[0-9a-f]{4}|\b[a-z]+_[a-z]+\b|\bUnspecified\b")


class Alone:
    """Holds a thing off a table."""

    is_gamekeeper = True

    def __init__(self, value, others=(), seed="alone"):
        self.value, self.others, self._seed = value, list(others), seed

    def view(self, **asked):
        return call("views:describe", {"value": self.value, "others": self.others, **asked})

    def run(self, command):
        request = {"value": self.value, "others": self.others, "dice": {"seed": self._seed}, **command}
        reply = call("commands:run", request)
        self.value, self.others = reply["value"], reply["others"]
        return reply


class Seated:
    """One member's seat before one record."""

    def __init__(self, person, record_id, *, is_gamekeeper=False):
        self.person, self.record_id, self.is_gamekeeper = person, record_id, is_gamekeeper

    def view(self, **asked):
        query = "&".join(f"{name}={json.dumps(value).strip(chr(34))}" for name, value in asked.items())
        return self.person.do("GET", f"/records/{self.record_id}:view?{query}")

    def run(self, command, **table):
        return self.person.play("commands:run", {"recordId": self.record_id, **command}, **table)


def commands_in(view):
    return view.get("scene", view.get("piece"))["commands"]


def games_commands(view):
    """Leave out those that a table adds to every sheet."""
    return [command for command in commands_in(view) if not command["id"].startswith(("note-", "table-"))]


def answered(view, command, chooser):
    """Return a request for a command, with random targets and answers. Some are left to their defaults."""
    request = {"commandId": command["id"], "moment": view.get("scene", {}).get("moment", ""), "inputs": {}}
    by_default = chooser.random() < 0.25
    answers = {}
    if command["targets"]:
        ids = [target["id"] for target in command["targets"]]
        chosen = ids[:1] if by_default else chooser.sample(ids, chooser.randint(1, command["mostTargets"]))
        answers["target"] = chosen[0]
        request["targets"] = [] if by_default else chosen
    for asked in command["inputs"]:
        if asked["required"] or not (by_default or chooser.random() < 0.3):
            answer = _answer(asked, answers, chooser)
            if answer is not None:
                request["inputs"][asked["key"]] = answers[asked["key"]] = answer
    return request


def _answer(asked, answers, chooser):
    match asked["kind"].removeprefix("INPUT_KIND_"):
        case "CHOICE":
            fitting = [choice["value"] for choice in asked["choices"] if _goes_with(choice, answers)]
            return chooser.choice(fitting) if fitting else None
        case "NUMBER":
            return chooser.choice([asked["min"], asked["max"], chooser.randint(asked["min"], asked["max"])])
        case "TEXT":
            return chooser.choice(["Something", "<b>Éclair</b> & co", "7"])[: asked["max"]]
        case "FLAG":
            return chooser.random() < 0.5
        case _:
            start, reach = asked.get("default") or {"x": 0, "y": 0}, 2 * asked.get("reach", 10)
            return {axis: start[axis] + chooser.uniform(-reach, reach) for axis in "xy"}


def _goes_with(choice, answers):
    only_with = choice.get("onlyWith")
    return only_with is None or answers.get(only_with["key"]) in only_with["values"]


def _pick(commands, chooser):
    """What asks to be confirmed, or is the Gamekeeper's own, comes up seldom. So most scenes are played out."""
    weights = [0.05 if command["confirm"] else 1 if command["actor"] else 0.15 for command in commands]
    return chooser.choices(commands, weights)[0]


def play_scene(seats, chooser, *, patience=60, most_commands=MOST_COMMANDS, after_each=None):
    """Play to the end, and return how often each command was run, by its label. The Gamekeeper's seat is the last."""
    played = Counter()
    whole = seats[-1].view()
    while not whole["scene"]["turn"]["over"]:
        views = [*(seat.view() for seat in seats[:-1]), whole]
        for seat, view in zip(seats, views, strict=True):
            assert_sound(view)
            counted = [command for command in commands_in(view) if command["id"] != "reveal"]
            assert len(counted) <= most_commands - 2 * (not seat.is_gamekeeper), _labels(view)
        assert any(not any(asked["required"] for asked in command["inputs"]) for command in commands_in(whole))
        seat, view = next((seat, view) for seat, view in zip(seats, views, strict=True) if commands_in(view))
        if played.total() >= patience:
            reply = seats[-1].run(
                {"commandId": "auto", "inputs": {"howFar": "end"} if whole["scene"]["turn"]["actors"] else {}}
            )
        else:
            command = _pick(commands_in(view), chooser)
            reply = seat.run(answered(view, command, chooser))
            assert reply["trace"]["lines"], f"{command['label']} says what it did"
            played[command["label"], seat.is_gamekeeper] += 1
        if after_each:
            after_each()
        # With one seat, and nothing else going on, the reply has the next view.
        whole = reply["view"] if len(seats) == 1 and not after_each else seats[-1].view()
    for seat in seats:
        assert_sound(view := seat.view())
        assert (commands_in(view), view["scene"]["turn"]["over"]) == ([], True)
    return played


def _labels(view):
    return [command["label"] for command in commands_in(view)]


def assert_sound(view):
    scene = view.get("scene")
    pieces = scene["pieces"] if scene else [view["piece"]]
    ids = [piece["id"] for piece in pieces]
    assert len(set(ids)) == len(ids)
    for piece in pieces:
        assert piece["name"]
        assert all(0 <= bar["value"] <= bar["max"] and bar["label"] for bar in piece["bars"]), piece
        assert not scene or {link["piece"] for link in piece["links"]} <= set(ids)
    commands = commands_in(view)
    assert len({command["id"] for command in commands}) == len(commands)
    for command in commands:
        _assert_sound_command(command)
    if scene:
        _assert_sound_scene(scene, ids)
    assert not [words for words in _words_in(view) if _JARGON.search(words)]


def _assert_sound_scene(scene, ids):
    assert all(scene[part] for part in ("title", "goal", "help", "moment"))
    assert scene["turn"]["summary"]
    assert {*scene["turn"]["actors"], *(order["actor"] for order in scene["orders"])} <= set(ids)
    board = scene["board"]
    spaces = {space["id"]: space for space in board["spaces"]}
    assert len(spaces) == len(board["spaces"])
    columns = [column["id"] for column in board["columns"]]
    assert {one for space in spaces.values() for one in space["neighbours"]} <= {*spaces, *columns}
    shape = board["shape"].removeprefix("BOARD_SHAPE_")
    places = [piece["place"] for piece in scene["pieces"] if "place" in piece]
    if shape == "BANDS":
        assert {place["x"] for place in places} <= {space["place"]["x"] for space in spaces.values()}
    elif shape == "SPACES":
        assert all(place in [space["place"] for space in spaces.values()] for place in places)
    else:
        needs = {"PLANE": board["unit"] and board["step"], "TRACKS": board["tracks"], "GRID": spaces, "TABLE": columns}
        assert needs[shape]


def _assert_sound_command(command):
    assert len(command["id"]) <= 40
    assert 0 < len(command["label"]) <= 80
    assert command["help"], command["label"]
    chances = [one["chance"] for one in (command, *command["targets"]) if "chance" in one]
    assert all(0 <= chance <= 1 for chance in chances)
    keys = ["target"]
    for asked in command["inputs"]:
        values = [choice["value"] for choice in asked["choices"]]
        assert len(set(values)) == len(values), command["label"]
        assert all(values), command["label"]
        assert all(choice["onlyWith"]["key"] in keys for choice in asked["choices"] if "onlyWith" in choice)
        assert not values or asked["default"] in values, command["label"]
        keys.append(asked["key"])


def _words_in(part):
    for name, inner in part.items() if isinstance(part, dict) else enumerate(part):
        if isinstance(inner, dict | list):
            yield from _words_in(inner)
        elif name in ("name", "label", "help", "title", "goal", "text", "detail", "subtitle", "confirm", "group"):
            yield inner


class Follower:
    """Keeps one member's brief views current from brief events alone."""

    def __init__(self, person):
        self._person = person
        self.views, self.event = self._listed()
        self.sizes = []
        """Of each event, in bytes."""

    def _listed(self):
        page = self._person.do("GET", "/views?pageSize=500")
        return {view["recordId"]: {**view, "event": None} for view in page["views"]}, page["event"]

    def catch_up(self):
        """Follow the log, and hold the result to a fresh list."""
        listed, last_event = self._listed()
        while self.event < last_event:
            for event in self._person.do("GET", f"/events?brief=true&after={self.event}")["events"]:
                self.take(event)
        assert self.views == listed

    def take(self, event):
        assert event["number"] == self.event + 1
        assert "result" not in event
        assert not event["brief"]["refetch"]
        self.event = event["number"]
        self.sizes.append(len(json.dumps(event, separators=(",", ":"))))
        for change in event["brief"]["changes"]:
            self._apply(change)

    def _apply(self, change):
        if change["gone"]:
            del self.views[change["recordId"]]
        elif "view" in change:
            self.views[change["recordId"]] = {**change["view"], "event": None}
        else:
            _apply_to_scene(self.views[change["recordId"]]["scene"], change)


def _apply_to_scene(scene, change):
    news = change["scene"]
    order = change["order"] or [piece["id"] for piece in scene["pieces"]]
    pieces = {piece["id"]: piece for piece in (*scene["pieces"], *news["pieces"])}
    kept = [one for one in scene["orders"] if one["actor"] in order and one["actor"] not in change["reordered"]]
    scene |= {part: news[part] for part in ("title", "goal", "help", "board", "turn", "moment") if news.get(part)}
    scene["pieces"] = [pieces[one] for one in order]
    scene["orders"] = sorted(kept + news["orders"], key=lambda one: order.index(one["actor"]))
