"""Scripted cases for the Adventure System's challenges.

A script is steps with `;` between. A step is an action and then every die that it rolls, in order:

    attempt=Athletics HHBB d4:2       interfere@competitor-1 HHB bb       ally-1/navigate HB       start HHHB

A digit is the face of a d8, and `d4:2` is any other die. Red dice are B(lank), F(ocus), H(it) and C(ritical); green
dice are b(lank), f(ocus) and e(vade). A step that ends in `!REASON` must be refused for that reason.
"""

import json
import re
from typing import NamedTuple

from starkeeper.systems.adventure.challenge.games import GAMES
from support.calls import call, refusal
from support.cases import assert_matches

START, ADVANCE = "adventure/challenges:start", "adventure/challenges:advance"
WON, LOST, STALEMATE = "OUTCOME_WON", "OUTCOME_LOST", "OUTCOME_STALEMATE"
_FACES = {"B": 1, "F": 3, "H": 5, "C": 8, "b": 1, "f": 4, "e": 6}
_ACTION = re.compile(r"(?:(.+)/)?(\w+)(?:=([^@]+))?(?:@(.+))?")


class Case(NamedTuple):
    rule: str
    script: str
    expect: dict
    """Part of the challenge's own state, and perhaps of its `lead`, `ally`, `vehicle`, `outcome`, `round`, `sparks`."""
    setup: dict = {}  # noqa: RUF012 - never changed
    given: dict = {}  # noqa: RUF012
    """Changes to the state after the start."""
    start: dict = {}  # noqa: RUF012
    """The rest of the start request."""


def _dice(words):
    dice = []
    for word in words:
        if other := re.fullmatch(r"d(\d+):(\d+)", word):
            dice.append((int(other[1]), int(other[2])))
        else:
            dice += [(8, _FACES.get(letter) or int(letter)) for letter in word]
    return dice


def _value(text):
    if text is None:
        return True
    return json.loads(text) if text in ("true", "false") or text.isdigit() else text.replace("_", " ")


def _send(route, request, words):
    reason = words.pop()[1:] if words and words[-1].startswith("!") else ""
    dice = _dice(words)
    request = {**request, "dice": {"faces": [face for _, face in dice]}}
    if reason:
        assert refusal(route, request).reason == reason
        return None
    reply = call(route, request)
    assert [(roll["sides"], roll["face"]) for roll in reply["trace"]["rolls"]] == dice
    return reply


def play(kind, case):
    """Return every reply of a case, once its expectations are met."""
    steps = [step.split() for step in case.script.split(";")]
    opening = steps.pop(0)[1:] if steps[0][0] == "start" else []
    replies = [_send(START, {kind: case.setup, **case.start}, opening)]
    if replies[0] is None:
        return []
    challenge = replies[0]["challenge"]
    challenge[kind].update(case.given)
    for action, *words in steps:
        actor, field, value, target = _ACTION.fullmatch(action).groups()
        order = {"actor": actor or challenge["participants"][0]["id"], "target": target, kind: {field: _value(value)}}
        if reply := _send(ADVANCE, {"challenge": challenge, "actions": [order]}, words):
            replies.append(reply)
            challenge = reply["challenge"]
    people = [one["character"] for one in challenge["participants"]]
    shared = {key: challenge.get(key) for key in ("vehicle", "outcome", "round")}
    sparks = [spark["challenge"] for reply in replies for spark in reply["sparks"]]
    found = {**challenge[kind], **shared, "lead": people[0], "ally": people[-1], "sparks": sparks}
    assert_matches(found, {"outcome": "OUTCOME_UNSPECIFIED", **case.expect})
    return replies


def assert_covers_every_face_and_action(kind, cases):
    events = [event for case in cases for reply in play(kind, case) for event in reply["events"]]
    faces = {event["amount"] for event in events if event["kind"] == "EVENT_KIND_DIE"}
    played = {event["name"] for event in events if event["kind"] == "EVENT_KIND_ACTION"}
    (game,) = [game for game in GAMES if game.key.replace("_", "") == kind.lower()]
    assert faces == set(range(1, 9))
    assert played == {field.json_name for field in game.action_type.desc().fields}
