import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

FIELD = {"portable": True}

CASES = [
    Case(
        "Mechanics gives the first Power, and Replenish more",
        "start HCBB; work 1; replenish HHBB",
        {"power": 5, "progress": 1, "progressNeeded": 6},
    ),
    Case(
        "Fabricating is limited by the Mechanics rank",
        "work 2; fabricate=3 !ILLEGAL_ACTION; fabricate=2",
        {"power": 8, "progress": 3},
        setup=FIELD,
    ),
    Case(
        "Mending is limited by the Repair rank instead",
        "work 7; fabricate=4 !ILLEGAL_ACTION; fabricate=3",
        {"power": 7, "progress": 3, "progressNeeded": 7},
        setup={**FIELD, "task": "repair", "rarity": "rare"},
        start={"character": {"skills": {"Repair": 3, "Mechanics": 1}}},
    ),
    Case(
        "There is no Replenish in the field",
        "work 3; replenish !ILLEGAL_ACTION; wait",
        {"progress": 2, "round": 2},
        setup=FIELD,
    ),
    Case(
        "Insufficient Power must be met before the device is done",
        "work 4; finish !ILLEGAL_ACTION; supplyPower; finish",
        {"power": 8, "rawPower": 2, "outcome": WON},
        setup=FIELD,
        given={"progress": 6},
    ),
    Case(
        "Faulty Wiring leaks, and shocks for each raw Power",
        "work 5; rewire HBBB HC",
        {"power": 9, "faultyWiring": 0, "explosionPercent": 0, "lead": {"hitPoints": 7}},
        setup=FIELD,
        given={"rawPower": 2},
    ),
    Case(
        "An Inspiration trades Progress for a die",
        "work 6; inspire; inspire !ILLEGAL_ACTION",
        {"progress": 3, "bonusDice": 1, "round": 1},
        setup=FIELD,
        given={"progress": 5},
    ),
    Case("Missing Parts take a Part", "work 7; fitParts", {"parts": 1, "explosionPercent": 0}, setup=FIELD),
    Case(
        "An Instability takes Power and a Repair roll against the Rarity",
        "work 8; repair HHBB; work 1; repair HHHB",
        {"power": 8, "instabilities": 0},
        setup={**FIELD, "rarity": "rare"},
    ),
    Case(
        "Flaws add 25 points each, to 100",
        "work 7; wait; work 8; wait; work 7; wait; work 5; wait; work 7",
        {"explosionPercent": 100},
        setup=FIELD,
    ),
    Case(
        "A flawed device may explode",
        "work 7; wait; work 8; finishAndUse d4:2",
        {"explosionPercent": 50, "outcome": LOST},
        setup=FIELD,
        given={"progress": 6},
    ),
    Case("Or it may not", "work 7; finishAndUse d4:2", {"outcome": WON}, setup=FIELD, given={"progress": 6}),
    Case("Time runs out", "work 1; wait", {"outcome": LOST}, setup={**FIELD, "roundLimit": 1}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("engineering", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("engineering", CASES)
