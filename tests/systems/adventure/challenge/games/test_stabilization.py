import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "Heals restore Hit Points and treat Injuries",
        "treat 1; treat 3",
        {"progress": 3, "ally": {"hitPoints": 8}, "outcome": WON},
    ),
    Case(
        "First Aid works once",
        "firstAid HCBB; firstAid !ILLEGAL_ACTION; treat 2",
        {"progress": 1, "ally": {"hitPoints": 8}},
    ),
    Case(
        "A stimulant takes off one level of Fatigue",
        "treat 4; leave; treat 4; medicate",
        {"medicinesLeft": 2, "ally": {"hitPoints": 2}},
    ),
    Case("Blankets take no dose", "treat 5; warmOrCool", {"medicinesLeft": 3, "ally": {"hitPoints": 5}}),
    Case(
        "There may be none",
        "treat 5; warmOrCool !ILLEGAL_ACTION; leave",
        {"ally": {"hitPoints": 4}},
        setup={"noBlankets": True},
    ),
    Case(
        "A worse symptom takes more doses, and they run out",
        "treat 6; medicate; treat 6; medicate; treat 7; medicate !ILLEGAL_ACTION; leave",
        {"medicinesLeft": 0, "impaired": True, "ally": {"hitPoints": 2}},
    ),
    Case(
        "Untreated Pain is 1 Stress a round",
        "treat 8; leave; treat 1",
        {"impaired": False, "ally": {"hitPoints": 3, "stress": 2}},
    ),
    Case("The patient can bleed out", "treat 8; medicate", {"outcome": LOST}, start={"allies": [{"hitPoints": 1}]}),
    Case(
        "The Injuries are those on the patient's sheet, and Heals take them off",
        "treat 1; treat 2",
        {"outcome": WON, "ally": {"injuries": 0}},
        start={"allies": [{"injuries": 2}]},
    ),
    Case(
        "An untreated Dizziness outlasts the challenge",
        "treat 7; leave; treat 1",
        {"outcome": WON, "ally": {"impaired": True}},
        setup={"injuries": 1},
    ),
    Case("Its medicine ends it", "treat 7; leave; treat 7; medicate", {"ally": {"impaired": False}}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("stabilization", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("stabilization", CASES)
