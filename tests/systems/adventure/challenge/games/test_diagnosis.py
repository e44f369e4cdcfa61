import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CONCUSSION = {"ailment": "concussion"}

CASES = [
    Case(
        "The ailment is rolled on a d10",
        "start d10:5",
        {"setup": {"ailment": "Punctured Lung"}, "examinationsLeft": 6, "guessesLeft": 1},
    ),
    Case(
        "Each Heal is another guess",
        "examine 1; examine 2; examine 3",
        {"guessesLeft": 5, "examinationsLeft": 3},
        setup=CONCUSSION,
    ),
    Case(
        "Concussion is Fatigue, Dizzy and Pain",
        "examine 4; examine 5; examine 6; examine 7; examine 8",
        {"findings": [{"present": one} for one in (True, False, False, True, True)]},
        setup=CONCUSSION,
    ),
    Case(
        "A repeat is a mistake, and examinations run out",
        "examine 4; examine 4; examine 4; examine !ILLEGAL_ACTION",
        {"mistakes": 2, "findings": {"$length": 1}},
        setup={**CONCUSSION, "difficulty": "very hard"},
    ),
    Case("A right diagnosis wins", "diagnose=CONCUSSION", {"outcome": WON, "answer": "Concussion"}, setup=CONCUSSION),
    Case(
        "A wrong one uses a guess",
        "examine 1; diagnose=Hypothermia",
        {"guessesLeft": 1, "answer": ""},
        setup=CONCUSSION,
    ),
    Case(
        "The last wrong one loses", "diagnose=Hypothermia", {"outcome": LOST, "answer": "Concussion"}, setup=CONCUSSION
    ),
    Case(
        "An answer that is acted out is not kept",
        "examine 4",
        {"findings": [{"present": "$absent"}]},
        setup={**CONCUSSION, "actedOut": True},
    ),
    Case(
        "A caller may give other ailments",
        "start d1:1; diagnose=void_fever",
        {"outcome": WON},
        setup={"ailments": [{"name": "Void Fever", "symptoms": [1, 2, 3]}]},
    ),
    Case("An unknown ailment is refused", "start !UNKNOWN_NAME", {}, setup={"ailment": "Gout"}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("diagnosis", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("diagnosis", CASES)
