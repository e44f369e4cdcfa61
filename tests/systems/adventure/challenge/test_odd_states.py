"""A state that is well formed but was never played is refused or played on. It never crashes, or leaves its bounds."""

import json
import os
import random

import pytest
from protobuf import DescEnum, DescFieldValueList, DescFieldValueMap, DescMessage, ScalarType
from protovalidate._gen.buf.validate.validate_pb import ext_field

from starkeeper.core.errors import CallError
from starkeeper.core.messages import element_of
from starkeeper.gen.adventure.v1.challenge_pb import Challenge
from starkeeper.gen.adventure.v1.challenge_service_pb import StartChallengeRequest
from starkeeper.gen.adventure.v1.character_pb import Vehicle
from starkeeper.secrecy.views import walk
from starkeeper.systems.adventure.catalog import GUIDES
from support.adventure import ADVANCE, LOST, START
from support.calls import call

ROUNDS = int(os.environ.get("ODD_STATES", "5"))
WORDS = [
    "",
    "ally-1",
    "scout",
    "1-1",
    "0-1",
    "5-6",
    "guard-1",
    "competitor-1",
    "Logic",
    "Power",
    "Concussion",
    "é" * 64,
]


def extreme(kind, rules, chooser):
    rule = rules.type.value if rules and rules.type else None
    if isinstance(kind, DescMessage):
        return kind.type()
    if isinstance(kind, DescEnum):
        return chooser.choice(list(kind.type))
    if kind == ScalarType.BOOL:
        return chooser.random() < 0.7
    if kind == ScalarType.STRING:
        return chooser.choice(rule.in_ or [*WORDS, "é" * rule.max_len])
    if kind == ScalarType.BYTES:
        return b"not a picture"
    return chooser.choice([rule.greater_than.value, rule.greater_than.value + 1, rule.less_than.value])


def disturb(whole, chooser):
    message = chooser.choice([part for part in walk(whole) if part is not whole])
    field = chooser.choice(message.desc().fields)
    rules = field.proto.options[ext_field] if field.proto.options else None
    if chooser.random() < 0.2 or isinstance(field.value, DescFieldValueMap):
        del message[field]
    elif isinstance(field.value, DescFieldValueList):
        rule, held = rules.type.value, list(message[field])
        item = chooser.choice([*held, extreme(element_of(field), rule.items, chooser)])
        message[field] = [*held, *[item] * chooser.choice([1, rule.max_items])][: rule.max_items]
    else:
        message[field] = extreme(element_of(field), rules, chooser)


@pytest.mark.parametrize("kind", [guide.name for guide in GUIDES])
def test_an_odd_state_never_crashes(kind):
    chooser, played = random.Random(kind), 0
    for seed in range(ROUNDS):
        dice = {"seed": str(seed)}
        reply = call(START, {kind: {}, "allies": [{}], "dice": dice})
        for _ in range(25):
            if reply["turn"]["over"]:
                break
            challenge = Challenge.from_json(json.dumps(reply["challenge"]))
            disturb(challenge, chooser)
            request = {"challenge": json.loads(challenge.to_json()), "dice": dice}
            try:
                look = call(ADVANCE, request)
            except CallError:
                continue
            if look["turn"]["over"]:  # The lead or the vehicle has been struck down.
                assert look["challenge"]["outcome"] == LOST
                continue
            reply = call(ADVANCE, {**request, "actions": [chooser.choice(look["legalActions"])["action"]]})
            if not reply["turn"]["over"]:
                assert call(ADVANCE, {"challenge": reply["challenge"]})["legalActions"] == reply["legalActions"]
            played += 1
    assert played > ROUNDS


@pytest.mark.parametrize("kind", [guide.name for guide in GUIDES])
def test_an_odd_start_is_refused_or_plays_to_its_end(kind):
    chooser, played = random.Random(kind), 0
    for seed in range(max(ROUNDS, 8)):
        request = StartChallengeRequest.from_json(json.dumps({kind: {}, "character": {}, "allies": [{}]}))
        if kind in ("race", "helm"):
            request.vehicle = Vehicle()
        for _ in range(seed % 6):
            disturb(request, chooser)
        try:
            started = call(START, {**json.loads(request.to_json()), "dice": {"seed": str(seed)}})
        except CallError:
            continue
        if not started["turn"]["over"]:
            to_end = {"challenge": started["challenge"], "autoPlay": "to end", "dice": {"seed": str(seed)}}
            assert call(ADVANCE, to_end)["turn"]["over"]
        played += 1
    assert played
