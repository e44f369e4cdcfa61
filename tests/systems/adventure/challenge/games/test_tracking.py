import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "Tracks take a Survival roll, and the quarry rolls a red die",
        "track 1; follow HHBB H; track 2; follow HBBB C",
        {"position": 1, "quarry": 6},
    ),
    Case(
        "Catching up wins",
        "track 3; follow HHBB",
        {"outcome": WON, "sparks": ["reconnaissance", "comms"]},
        setup={"headStart": 2},
    ),
    Case("The quarry wins at its goal", "track 7; rest H", {"outcome": LOST}, setup={"goal": 4}),
    Case(
        "A Storm is 1 Stress, and may lose the way",
        "track 4; pushOn HBBB B; track !ILLEGAL_ACTION; findWay HHBB B",
        {"position": 0, "camp": {"lost": False}, "lead": {"stress": 1}},
    ),
    Case("Sheltering loses time", "track 4; shelter HHBB H", {"position": 0, "quarry": 4}),
    Case(
        "Using the stores keeps the party moving",
        "track 5; consume B; track 6; procure HHBB B",
        {"position": 1, "camp": {"food": 1, "water": 2}},
    ),
    Case("An Encounter holds it up", "track 8; overcome H", {"position": 0, "quarry": 4}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("tracking", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("tracking", CASES)
