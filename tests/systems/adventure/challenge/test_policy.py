"""What automatic play can and cannot do, and what a plugin needs to show the legal actions."""

import pytest

from support.adventure import ADVANCE, LOST, START, WON
from support.calls import call

READINGS = ["Anomaly", "Creature", "Encounter", "System", "Nav Data", "Obstacle", "Power", "Treasure"]


def outcomes(start, seeds, orders=()):
    found = set()
    for seed in range(seeds):
        dice = {"seed": str(seed)}
        challenge = call(START, {**start, "dice": dice})["challenge"]
        request = {"challenge": challenge, "actions": list(orders), "autoPlay": "to end", "dice": dice}
        found.add(call(ADVANCE, request)["challenge"]["outcome"])
    return found


@pytest.mark.parametrize(("face", "flipped", "ghosts_left"), [(4, "token-5", 4), (5, "token-1", 5), (8, "token-1", 4)])
def test_a_pool_of_four_remembers_the_first_four_readings_and_guesses_the_rest(face, flipped, ghosts_left):
    challenge = call(START, {"scanner": {"layout": READINGS[::-1]}})["challenge"]
    reply = call(ADVANCE, {"challenge": challenge, "autoPlay": "round", "dice": {"faces": [face]}})
    assert reply["events"][-1]["target"] == flipped
    assert reply["challenge"]["scanner"]["ghostsLeft"] == ghosts_left


def test_the_policy_both_wins_and_loses_a_scan():
    assert outcomes({"scanner": {}}, 12) == {WON, LOST}


def test_a_speech_is_won_by_votes_given_as_orders_and_never_by_made_up_ones():
    vote = {"actor": "commander", "target": "ally-2", "speech": {"recordVote": True}}
    assert outcomes({"speech": {}}, 3) == {LOST}
    assert outcomes({"speech": {}}, 3, [vote]) == {WON}


@pytest.mark.parametrize(("kind", "length"), [("survival", {"days": 20}), ("travel", {"distance": 25})])
def test_harsh_country_can_kill(kind, length):
    outfit = {"difficulty": 6, "food": 0, "water": 0}
    assert outcomes({kind: {**length, "outfit": outfit}}, 12) == {WON, LOST}


def test_an_action_that_needs_text_says_what_to_ask():
    challenge = call(START, {"slicing": {"passwords": ["sapphire"]}, "dice": {"faces": [5] * 4}})["challenge"]
    actions = [{"actor": "technician", "slicing": {move: True}} for move in ("probe", "guess")]
    reply = call(ADVANCE, {"challenge": challenge, "actions": actions, "dice": {"faces": [5, 8, 5, 1, 1]}})
    assert [legal["action"]["prompt"] for legal in reply["legalActions"]] == ["Which word fits SAPP____?", ""]


def test_the_gamekeeper_can_stun_a_character_out_of_the_challenge():
    challenge = call(START, {"guard": {}})["challenge"]
    action = {"actor": "guard", "override": {"stunPoints": 0, "targetLocks": 2}}
    after = call(ADVANCE, {"challenge": challenge, "actions": [action]})["challenge"]
    assert (after["outcome"], after["participants"][0]["character"]["targetLocks"]) == (LOST, 2)
