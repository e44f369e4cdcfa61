import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "Search Points reach the threshold, and reset",
        "investigate 1; investigate 2",
        {"clues": 1, "searchPoints": 0, "heat": 2},
    ),
    Case("Search x2 doubles them", "investigate 3", {"searchPoints": 8, "clues": 0}, setup={"difficulty": "hard"}),
    Case("The last Clue wins", "investigate 3", {"outcome": WON}, given={"clues": 2}),
    Case("Laying low sheds 2 Heat", "layLow", {"heat": 1}, given={"heat": 3}),
    Case(
        "Clues make a Hint easier, and it trades for Motivation",
        "investigate 4; deduce HHBB; sacrificeHint",
        {"hints": 0, "lead": {"motivation": 4}},
        given={"clues": 2},
    ),
    Case(
        "A Hint may be missed or ignored", "investigate 4; deduce HHHB; investigate 4; ignore", {"hints": 0, "round": 3}
    ),
    Case(
        "A lock sparks slicing, and stands until it is opened",
        "investigate 5 d6:1; bypass=lock_picking HB; investigate !ILLEGAL_ACTION; bypass=lock_picking HH",
        {"sparks": ["slicing"], "heat": 2, "pending": ""},
    ),
    Case("Force makes Heat", "investigate 6 d6:4; force", {"sparks": ["race"], "heat": 3, "pending": ""}),
    Case(
        "The Gamekeeper reports a sparked challenge",
        "investigate 5 d6:5; overcome=false; overcome",
        {"sparks": ["animalHandling"], "heat": 2, "pending": ""},
    ),
    Case(
        "A Busybody who is mishandled adds Heat",
        "investigate 7; bypass=Stealth BB",
        {"sparks": ["comms", "reconnaissance"], "heat": 2, "pending": ""},
    ),
    Case("An Encounter can end it", "investigate 8; overcome=false", {"outcome": LOST}),
    Case(
        "Heat over the maximum brings an Encounter",
        "investigate 1; investigate 1; investigate 1; investigate !ILLEGAL_ACTION; overcome",
        {"heat": 0, "maxHeat": 2},
        setup={"alertness": "searching"},
    ),
    Case(
        "A theory needs Deduction, and spare Hits are Hints",
        "proposeTheory HHBB; proposeTheory CCBB; theoryRight=false",
        {"hints": 1, "round": 3},
        given={"clues": 1},
    ),
    Case("A true theory wins", "proposeTheory HHHB; theoryRight", {"outcome": WON}, given={"clues": 1}),
    Case("The trail goes cold", "investigate 1", {"outcome": LOST}, setup={"roundLimit": 1}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("investigation", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("investigation", CASES)
