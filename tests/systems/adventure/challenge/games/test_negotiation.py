import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "An argument is worth half its pool, and so is the Rival's",
        "speak 1; argue=Negotiation; judge=sound 2",
        {"progress": 2, "rivalProgress": 2, "round": 2},
    ),
    Case(
        "Progress x2 and a very good argument each double it",
        "speak 3; argue=Charm; judge=very_good 3",
        {"progress": 4, "rivalProgress": 4},
    ),
    Case(
        "A refutation takes from the Rival",
        "speak 2; refute=Negotiation; judge=sound 1",
        {"progress": 0, "rivalProgress": 5},
        given={"rivalProgress": 5},
    ),
    Case(
        "A subtopic goes to the higher roll, with dice for a very good argument",
        "speak 4; argue=Logic; judge=very_good HHHB HHBB 1",
        {"progress": 2, "rivalProgress": 2},
    ),
    Case(
        "The Rival may win a subtopic, and raise one",
        "speak 5; argue=Logic; judge=sound HB HHBB 6",
        {"rivalProgress": 2, "pending": "Economic", "rivalsTurn": True, "round": 1},
    ),
    Case(
        "A tied subtopic scores nothing",
        "speak 7; argue=Logic; judge=sound HB HBBB 8; duck",
        {"progress": 2, "rivalProgress": 0, "round": 2},
        given={"progress": 3},
    ),
    Case(
        "Missing the point loses 1, and a forbidden topic 2",
        "speak 1; argue=Charm; judge=off_topic 4; argue=Charm; judge=forbidden",
        {"progress": 2},
        given={"progress": 5},
    ),
    Case(
        "The Threshold settles it", "speak 1; argue=Negotiation; judge=sound", {"outcome": WON}, setup={"threshold": 2}
    ),
    Case("The Rival can reach it too", "speak 4; duck 3", {"outcome": LOST}, setup={"threshold": 4}),
    Case(
        "At the Round Limit the lead wins",
        "speak 3; argue=Negotiation; judge=sound 1",
        {"outcome": WON},
        setup={"roundLimit": 1},
    ),
    Case(
        "Level Scales go to the Rival",
        "speak 1; argue=Negotiation; judge=sound 1",
        {"outcome": LOST},
        setup={"roundLimit": 1},
    ),
    Case(
        "A deal has concessions and no Rival",
        "speak 6; concede",
        {"progress": 2, "concessions": ["Economic"], "round": 2},
        setup={"deal": True},
    ),
    Case("A deal must be struck in time", "speak 6; concede", {"outcome": LOST}, setup={"deal": True, "roundLimit": 1}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("negotiation", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("negotiation", CASES)
