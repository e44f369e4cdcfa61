import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

IN_ORDER = "start d8:1 d7:1 d6:1 d5:1 d4:1 d3:1 d2:1; ready"

LAYOUT = ["treasure", "static", "Power", "Obstacle", "nav-data", "System", "Encounter", "Creature", "Anomaly"]

CASES = [
    Case("A layout may be given", "ready; check 5; flip@token-5", {"ghostsLeft": 4}, setup={"layout": LAYOUT}),
    Case("It must hold every reading", "start !INVALID_FIELD", {}, setup={"layout": LAYOUT[1:]}),
    Case(
        "Each face has its token",
        f"{IN_ORDER}; check 1; flip@token-1; check 2; flip@token-2; check 3; flip@token-3; check 4; flip@token-4",
        {"ghostsLeft": 1, "missesLeft": 4},
    ),
    Case(
        "Clearing the last Ghost wins",
        f"{IN_ORDER}; check 5; flip@token-5; check 6; flip@token-6; check 7; flip@token-7; check 8; flip@token-8",
        {"outcome": WON},
        setup={"ghosts": 4},
    ),
    Case(
        "Misses up to Scanners plus Science are allowed",
        f"{IN_ORDER}; check 1; flip@token-2",
        {"missesLeft": 0},
        start={"character": {"skills": {"Science": 1}}},
    ),
    Case("One more loses", f"{IN_ORDER}; check 1; flip@token-2", {"outcome": LOST}, given={"missesLeft": 0}),
    Case(
        "A Target Lock takes the right token",
        f"{IN_ORDER}; targetLock=creature; flip@token-3; targetLock=creature; flip@token-2",
        {"locks": ["Creature"], "missesLeft": 3, "ghostsLeft": 5, "lead": {"targetLocks": 1}},
    ),
    Case(
        "Analysis keeps a token face up, for a point of Scanners",
        f"{IN_ORDER}; analyse@token-8; analyse@token-5; analyse@token-1 !ILLEGAL_ACTION",
        {"missesLeft": 2, "tokens": {"token-8": {"shown": "Treasure"}, "token-1": {"shown": ""}}},
    ),
    Case(
        "The ring may be turned", f"{IN_ORDER} d7:2; check 1; flip@token-3", {"ghostsLeft": 4}, setup={"rotate": True}
    ),
    Case(
        "The Gamekeeper may make the operator wait",
        f"{IN_ORDER}; check !ILLEGAL_ACTION; resume",
        {"pending": ""},
        setup={"delay": True},
    ),
    Case(
        "Extra tokens are Static",
        "start d9:9 d8:1 d7:1 d6:1 d5:1 d4:1 d3:1 d2:1",
        {"tokens": {"$length": 9, "token-1": {"face": "Static", "shown": ""}}},
        setup={"extraTokens": 1},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("scanner", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("scanner", CASES)
