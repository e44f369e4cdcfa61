"""Every challenge keeps the shared contract, and can be both won and lost."""

from pathlib import Path

import pytest

from support.calls import call
from support.contract import assert_playthrough, play_out

START, ADVANCE = "adventure/challenges:start", "adventure/challenges:advance"
MANOEUVRES = ["Koiogran Turn", "Segnors Loop", "Tallon Roll", "Full Stop", "Reverse Straight", "Reverse Bank"]
FRAIL = {"hitPoints": 2, "stressLimit": 1, "skills": {"Survival": 1}}
PARTY = {"character": FRAIL, "allies": [{}]}
TOKENS = {"focusTokens": 3, "targetLocks": 2, "skills": {"Piloting": 2, "Stealth": 2, "Observation": 6}}
STARTS = {
    "race": [
        {"race": {"gamekeeperAssigns": True}},
        {"race": {"mode": "chase", "byVehicle": True}, "character": TOKENS},
        {"race": {"mode": "flee", "goal": 6}},
    ],
    "comms": [{"comms": {}}, {"comms": {"difficulty": 2}}],
    "speech": [{"speech": {}}, {"speech": {"rollFirst": True}, "allies": [{"record": {"id": "oya"}}]}],
    "negotiation": [{"negotiation": {}}, {"negotiation": {"deal": True, "threshold": 3}}],
    "engineering": [{"engineering": {}}, {"engineering": {"task": "repair", "portable": True}}],
    "guard": [{"guard": {}, "allies": [{}]}],
    "helm": [
        {"helm": {"difficulty": "easy"}},
        {
            "helm": {"copilot": True, "manoeuvres": MANOEUVRES, "mastered": ["Barrel Roll", "Boost"]},
            "character": TOKENS,
            "vehicle": {"turret": 2, "hull": 2},
        },
    ],
    "investigation": [{"investigation": {}}, {"investigation": {"difficulty": "very easy", "cluesNeeded": 2}}],
    "diagnosis": [{"diagnosis": {}}, {"diagnosis": {"actedOut": True}}],
    "stabilization": [{"stabilization": {}}],
    "scanner": [{"scanner": {"rotate": True, "delay": True, "extraTokens": 4}}, {"scanner": {"ghosts": 1}}],
    "reconnaissance": [
        {"reconnaissance": {"intel": ["The code"]}, "character": TOKENS},
        {
            "reconnaissance": {
                "secondScout": True,
                "movingGuards": True,
                "suspicionLimit": 3,
                "chatter": "The shift ends at six",
                "zeroStealthDetected": True,
                "questionTokens": [{"circle": "1-1", "kind": "Key"}, {"circle": "1-2", "kind": "Locked Door"}],
            }
        },
    ],
    "animalHandling": [{"animalHandling": {}}, {"animalHandling": {"tame": True, "hiddenCard": True}}],
    "survival": [{"survival": {"days": 2}}, {"survival": {"outfit": {"scouts": ["ally-1"]}}, **PARTY}],
    "tracking": [{"tracking": {"headStart": 1}}, {"tracking": {}, **PARTY}],
    "travel": [{"travel": {"distance": 4}}, {"travel": {"roundLimit": 8}, **PARTY}],
    "slicing": [{"slicing": {}}, {"slicing": {"difficulty": "very easy"}}],
}


def same_people(before, after):
    assert [one["id"] for one in after["participants"]] == [one["id"] for one in before["participants"]]


def test_these_are_all_the_challenges():
    assert [guide["name"] for guide in call("adventure/catalog/challenges", {})["challenges"]] == list(STARTS)
    assert len(STARTS) == 17


@pytest.mark.parametrize("kind", STARTS)
def test_random_play_reaches_a_win_and_a_loss(kind):
    starts, outcomes = STARTS[kind], set()
    for seed in range(60):
        replies = play_out("adventure/challenges", starts[seed % len(starts)], seed, same_people, patience=60)
        outcomes.add(replies[-1]["challenge"]["outcome"])
        if seed >= 2 and outcomes >= {"OUTCOME_WON", "OUTCOME_LOST"}:
            break
    assert outcomes >= {"OUTCOME_WON", "OUTCOME_LOST"}


@pytest.mark.parametrize("kind", STARTS)
def test_the_policy_finishes_a_challenge_from_its_defaults(kind):
    started = call(START, {kind: {}, "dice": {"seed": "policy"}})
    request = {"challenge": started["challenge"], "autoPlay": "to end", "dice": {"seed": "policy"}}
    assert call(ADVANCE, request)["turn"]["winners"] in (["players"], ["opposition"])


@pytest.mark.parametrize("kind", ["diagnosis", "helm", "slicing"])
def test_automatic_play_reads_as_the_recorded_playthrough(kind):
    dice = {"seed": "playthrough"}
    replies = [call(START, {kind: {}, "dice": dice})]
    while not replies[-1]["turn"]["over"]:
        replies.append(call(ADVANCE, {"challenge": replies[-1]["challenge"], "autoPlay": "round", "dice": dice}))
    assert_playthrough(Path(__file__).parents[1] / "playthroughs" / f"{kind}.txt", replies)
