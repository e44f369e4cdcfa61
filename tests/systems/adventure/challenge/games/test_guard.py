import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play


def holding(tokens):
    return {"guard": tokens}


CASES = [
    Case(
        "The watch is won only once its time is exceeded",
        "observe 1; observe 2; observe 3; observe 1; rest 1",
        {"time": 6, "outcome": WON},
    ),
    Case(
        "Noticing gives a token, and no Clue at Rest",
        "rest 4",
        {"initiativeTokens": holding(1), "clues": [], "lead": {"stress": 1}},
        start={"character": {"stress": 2}},
    ),
    Case(
        "Observing finds 1 Clue and Patrolling 2",
        "observe 5 d6:1; patrol 4 d6:6 d6:3",
        {"clues": ["Footprints", "An odd smell", "A faint noise"], "lead": {"stress": 1}},
    ),
    Case(
        "Searching finds 3, and enough give the drop",
        "search 4 d6:1 d6:2 d6:4",
        {"outcome": WON, "lead": {"stress": 2}},
        setup={"clueThreshold": 3},
    ),
    Case(
        "A token may be given away",
        "giveToken@ally-1",
        {"initiativeTokens": {"guard": 1, "ally-1": 1}, "round": 1},
        given={"initiativeTokens": holding(2)},
        start={"allies": [{}]},
    ),
    Case(
        "Nodding off costs a token and clears Stress",
        "search 6; giveIn",
        {"initiativeTokens": holding(2), "lead": {"stress": 0}},
        given={"initiativeTokens": holding(3)},
    ),
    Case(
        "Failing to stay awake costs 2",
        "observe 6; resist HHBB; observe 6; resist HBBB",
        {"initiativeTokens": holding(1), "lead": {"stress": 2}},
        given={"initiativeTokens": holding(3)},
    ),
    Case(
        "Concentrating keeps the tokens for 1 Stress",
        "observe 7; concentrate",
        {"initiativeTokens": holding(3), "lead": {"stress": 1}},
        given={"initiativeTokens": holding(3)},
    ),
    Case(
        "Investigating risks them all",
        "observe 7; investigate HHHB; observe 7; investigate HHBB",
        {"initiativeTokens": holding(0), "lead": {"stress": 2}},
        given={"initiativeTokens": holding(3)},
    ),
    Case(
        "An Encounter pays an Observer in Initiative",
        "observe 8",
        {"initiativeBonus": 1, "freeMoves": 0, "freeActions": 1, "outcome": LOST},
    ),
    Case("It pays a Searcher in actions", "search 8", {"initiativeBonus": 0, "freeActions": 2, "outcome": LOST}),
    Case("Another challenge's die may bring it on", "patrol 1; encounter", {"freeMoves": 1, "outcome": LOST}),
    Case(
        "Stress past the limit is damage",
        "search 1",
        {"lead": {"stress": 5, "hitPoints": 9}},
        start={"character": {"stress": 4}},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("guard", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("guard", CASES)
