import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "The party moves 1 or 2 hexes until it arrives",
        "travel 1; travel 2; travel 3",
        {"position": 4, "outcome": WON},
        setup={"distance": 4},
    ),
    Case("It may go on through a Storm", "travel 4; pushOn HHBB", {"position": 1, "lead": {"stress": 1}}),
    Case("Or get Lost", "travel 4; pushOn BBBB; findWay HBBB", {"position": 0, "camp": {"lost": True}}),
    Case(
        "Stopping makes no way",
        "travel 4; shelter HHBB; travel 5; procure HHBB; travel 7; rest; travel 8; overcome",
        {"position": 0, "round": 5},
    ),
    Case(
        "Paying does",
        "travel 6; consume; travel 7; pushOn",
        {"position": 2, "camp": {"water": 1}, "lead": {"stress": 1}},
    ),
    Case("Time may run out", "travel 1", {"outcome": LOST}, setup={"roundLimit": 1}),
    Case(
        "By the text, a party on the move cannot shelter",
        "travel 4; shelter !ILLEGAL_ACTION; pushOn HHBB",
        {"lead": {"stress": 1}},
        start={"options": {"noShelterOnTheMove": True}},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("travel", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("travel", CASES)
