import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

ALIEN = {"expressions": {"smiles": "angry", "frowns": "happy", "softEyes": "sad", "eyesWiden": "surprised"}}

CASES = [
    Case(
        "Each alien has its own expressions",
        "start d4:2 d3:3 d2:1",
        {
            "setup": {
                "expressions": {
                    "smiles": "MOOD_ANGRY",
                    "frowns": "MOOD_SURPRISED",
                    "softEyes": "MOOD_HAPPY",
                    "eyesWiden": "MOOD_SAD",
                }
            }
        },
    ),
    Case(
        "Points saved lower the final difficulty",
        "speak 1; speak 2; speak 3; conclude HBBB",
        {"points": 4, "outcome": WON},
        setup=ALIEN,
    ),
    Case("A faux pas raises it", "speak 4; conclude CCHB", {"fauxPas": 1, "outcome": LOST}, setup=ALIEN),
    Case(
        "Happiness and surprise are no offence",
        "speak 5; speak 7",
        {"fauxPas": 0, "mood": "MOOD_SURPRISED"},
        setup=ALIEN,
    ),
    Case(
        "A point smooths over an offence",
        "speak 1; speak 6; smoothOver",
        {"fauxPas": 0, "points": 0, "expression": ""},
        setup=ALIEN,
    ),
    Case(
        "A point is wasted where there was none",
        "speak 4; speak 1; speak 5; smoothOver",
        {"fauxPas": 1, "points": 0},
        setup=ALIEN,
    ),
    Case(
        "Enough Hits read an expression rightly",
        "speak 4; interpret HHBB d4:2 d3:1; interpret !ILLEGAL_ACTION",
        {"readings": [{"mood": "MOOD_ANGRY", "certain": False}]},
        setup=ALIEN,
    ),
    Case(
        "Too few Hits misread it",
        "speak 4; interpret HHBB d4:3 d3:1",
        {"readings": [{"mood": "MOOD_HAPPY", "certain": False}]},
        setup=ALIEN,
    ),
    Case(
        "Insight guesses at a blank face",
        "speak 8 d4:3; insight HH d3:1",
        {"readings": [{"mood": "MOOD_SAD"}], "fauxPas": 1},
        setup=ALIEN,
    ),
    Case(
        "Etiquette shows the truth and mends the offence",
        "speak 4; respond HHBB",
        {"readings": [{"mood": "MOOD_ANGRY", "certain": True}], "fauxPas": 0},
        setup=ALIEN,
    ),
    Case(
        "The alien breaks off at three faux pas",
        "speak 4; speak 6; respond HBBB",
        {"fauxPas": 3, "outcome": LOST},
        setup=ALIEN,
    ),
    Case(
        "The Gamekeeper notes a change of tactic", "speak 7; shiftTactic=Flattery", {"tactic": "Flattery"}, setup=ALIEN
    ),
    Case("The exchanges run out", "speak 1; speak !ILLEGAL_ACTION", {"exchanges": 1}, setup={**ALIEN, "exchanges": 1}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("comms", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("comms", CASES)
