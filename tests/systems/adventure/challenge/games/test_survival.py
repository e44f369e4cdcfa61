import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case("Days pass until rescue", "wait 1; wait 2; wait 3", {"days": 4, "outcome": WON}, setup={"days": 4}),
    Case("Shelter spares the party a Storm", "wait 4; shelter HHBB", {"lead": {"stress": 0}, "round": 2}),
    Case(
        "Without it each rolls Resistance",
        "wait 4; shelter HBBB HH HB; wait 4; pushOn BB BB",
        {"lead": {"stress": 1}, "ally": {"stress": 2}},
        start={"allies": [{}]},
    ),
    Case("Procuring feeds everyone, with spare Hits to keep", "wait 5; procure HCHB", {"camp": {"food": 4}}),
    Case("A failed search uses the stores", "wait 6; procure HBBB", {"camp": {"water": 1}}),
    Case(
        "Whoever goes short takes Stress, and then damage",
        "wait 5; consume; wait 5; consume",
        {"camp": {"food": 0}, "lead": {"stress": 1}, "ally": {"stress": 5, "hitPoints": 9}},
        setup={"outfit": {"food": 1}},
        start={"allies": [{"stress": 4}]},
    ),
    Case(
        "Nobody may fall",
        "wait 6; consume",
        {"outcome": LOST},
        setup={"outfit": {"water": 0}},
        start={"allies": [{"stress": 5, "hitPoints": 1}]},
    ),
    Case("Only going without Rest is Stress", "wait 7; pushOn; wait 7; pushOn; wait 7; rest", {"lead": {"stress": 2}}),
    Case(
        "A Scout may intercept an Encounter",
        "wait 8 HH; overcome",
        {"sparks": ["reconnaissance"]},
        setup={"outfit": {"scouts": ["ally-1"], "guards": ["survivalist"]}},
        start={"allies": [{}]},
    ),
    Case(
        "Failing that, the Guards act",
        "wait 8 HB; overcome=false",
        {"sparks": ["guard"], "outcome": LOST},
        setup={"outfit": {"scouts": ["ally-1"], "guards": ["survivalist"]}},
        start={"allies": [{}]},
    ),
    Case(
        "A party that waits may shelter by the text too",
        "wait 4; shelter HHBB",
        {"round": 2},
        start={"options": {"noShelterOnTheMove": True}},
    ),
    Case(
        "Someone who is down neither scouts nor guards",
        "wait 8; overcome",
        {"sparks": []},
        setup={"outfit": {"scouts": ["ally-1"], "guards": ["ally-1"]}},
        start={"allies": [{"stunPoints": 0}]},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("survival", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("survival", CASES)
