import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play


def on(circle, stealth=4):
    return [{"participant": "scout", "circle": circle, "stealth": stealth}]


def at(*circles):
    return [{"circle": circle} for circle in circles]


CASES = [
    Case(
        "The Scout has two actions, and then the die is rolled",
        "enter@0-1; sneak@2-1 !INVALID_TARGET; sneak@1-1; sneak@2-1 1",
        {"scouts": [{"circle": "2-1", "stealth": 4, "observationBonus": 1}], "round": 2},
    ),
    Case("There is no die on the start ring", "enter@0-1; endTurn", {"round": 2}),
    Case(
        "A Dash moves 2, or diagonally, for a token",
        "enter@0-1; dash@1-2; dash@3-2 !INVALID_TARGET; dash@2-1 2",
        {"scouts": on("2-1", 2)},
    ),
    Case(
        "Observing is against 10 green dice less the band",
        "observe HBBB bbbbbbbbb; observe !ILLEGAL_ACTION",
        {"intel": ["Their numbers"]},
        given={"scouts": on("1-1")},
    ),
    Case(
        "Dice gained count, and all the Intel wins",
        "endTurn 3; observe BBBHH ebbbb",
        {"outcome": WON, "intel": ["A", "B"]},
        setup={"intel": ["A", "B"], "allAtGoal": True},
        given={"scouts": on("5-3")},
    ),
    Case(
        "The Scout may leave with some",
        "withdraw !ILLEGAL_ACTION; sneak@0-1; withdraw",
        {"outcome": WON},
        given={"scouts": on("1-1"), "intel": ["Their numbers"]},
    ),
    Case(
        "Hiding regains 2, and twice running moves the Guards",
        "hide; hideAndWatch 1; moveGuard@0-4 !INVALID_TARGET; moveGuard@2-4",
        {"scouts": on("1-1", 8), "guards": at("2-4"), "round": 3},
        setup={"guards": ["1-4"]},
        given={"scouts": on("1-1")},
    ),
    Case(
        "An Obstacle blocks its circle until it is cleared",
        "endTurn 4 d4:2 d6:2; place@2-1; sneak@2-1 !INVALID_TARGET; interact=Athletics HH",
        {"obstacles": [], "scouts": on("1-1", 2)},
        given={"scouts": on("1-1")},
    ),
    Case(
        "A failed try at an Obstacle waits for another turn",
        "interact=Athletics HB; interact=Acrobatics !ILLEGAL_ACTION; endTurn 1; interact=Acrobatics HH",
        {"obstacles": [], "scouts": on("1-1", 0)},
        given={"scouts": on("1-1"), "obstacles": [{"circle": "2-1", "kind": "Physical Barrier"}]},
    ),
    Case(
        "A 6 is the Scout's own band",
        "endTurn 5 d4:4 d6:6; place@1-2",
        {"obstacles": [{"circle": "1-2", "kind": "Computer System"}]},
        given={"scouts": on("1-1")},
    ),
    Case(
        "A new Guard appears",
        "endTurn 6 d6:4; place@3-1 !INVALID_TARGET; place@4-1",
        {"guards": at("1-4", "3-2", "5-6", "4-1")},
        given={"scouts": on("1-1")},
    ),
    Case(
        "Guards who hear a noise move after the next turn",
        "endTurn 7 d4:2; hide",
        {"guards": at("2-1", "5-1"), "round": 3},
        setup={"guards": ["3-1", "5-1"]},
        given={"scouts": on("1-1")},
    ),
    Case(
        "A Spotted Scout may move for 1 Motivation",
        "endTurn 8; sneak@0-1",
        {"scouts": on("0-1"), "lead": {"motivation": 2}, "round": 2},
        given={"scouts": on("1-1")},
    ),
    Case(
        "Or hide, and pay for a searching Guard's Hits",
        "endTurn 8; hideInPlace HHBB ebb HHH bbbb",
        {"scouts": on("1-3", 2)},
        given={"scouts": on("1-3")},
    ),
    Case(
        "A Scout who cannot pay is Detected",
        "endTurn 8; hideInPlace BBBB bbb HHB bbbb",
        {"outcome": LOST},
        given={"scouts": on("1-3", 1)},
    ),
    Case(
        "Tokens cover a failed Sneak",
        "sneak@2-3 HBBB eee; spendStealth",
        {"scouts": on("2-3", 2), "pending": ""},
        given={"scouts": on("1-3")},
    ),
    Case(
        "Without them the Scout is Spotted",
        "sneak@2-3 HBBB eee; spendStealth !ILLEGAL_ACTION; beSpotted",
        {"pending": "Spotted"},
        given={"scouts": on("1-3", 1)},
    ),
    Case(
        "A distracted Guard moves, and ignores a noise",
        "distract@1-5 HBBB bbb; endTurn 7 d4:4",
        {"guards": [{"circle": "1-5", "heading": ""}], "scouts": on("1-2", 3)},
        setup={"guards": ["1-4"]},
        given={"scouts": on("1-2")},
    ),
    Case(
        "A failed distraction costs another token",
        "distract@1-5 HBBB ebb",
        {"guards": [{"circle": "1-4", "searching": True}], "scouts": on("1-2", 2)},
        setup={"guards": ["1-4"]},
        given={"scouts": on("1-2")},
    ),
    Case(
        "A Surprise Attack may take a Guard out, noisily",
        "surpriseAttack HHB b d4:2",
        {"guards": [{"heading": "1-3"}, {"heading": ""}], "scouts": on("1-3", 3)},
        given={"scouts": on("1-3")},
    ),
    Case(
        "A Guard who survives Spots the Scout",
        "surpriseAttack HHB e d4:1",
        {"pending": "Spotted"},
        given={"scouts": on("1-3")},
    ),
    Case(
        "A Key opens a door that bars the way",
        "enter@0-1; sneak@1-1; sneak@2-1 1; interact=key",
        {"keys": 0, "obstacles": [], "scouts": on("1-1")},
        setup={"questionTokens": [{"circle": "1-1", "kind": "Key"}, {"circle": "2-1", "kind": "Locked Door"}]},
    ),
    Case(
        "Protected Guards cannot be attacked",
        "surpriseAttack !ILLEGAL_ACTION",
        {},
        setup={"protectedGuards": True},
        given={"scouts": on("1-3")},
    ),
    Case(
        "Moving Guards move every turn",
        "enter@0-1; endTurn; moveGuard@1-3",
        {"guards": at("1-3"), "round": 2},
        setup={"movingGuards": True, "guards": ["1-4"]},
    ),
    Case(
        "At full Suspicion the Guards search every turn",
        "endTurn 1; endTurn 1 HBB bbbb",
        {"suspicion": 1, "scouts": on("1-3", 3)},
        setup={"suspicionLimit": 1},
        given={"scouts": on("1-3")},
    ),
    Case(
        "Guards side by side are overheard",
        "enter@0-1; sneak@1-1",
        {"overheard": "Six bells"},
        setup={"chatter": "Six bells", "guards": ["2-1", "2-2"]},
    ),
    Case(
        "Spotted at no Stealth may be Detected",
        "endTurn 8",
        {"outcome": LOST},
        setup={"zeroStealthDetected": True},
        given={"scouts": on("1-1", 0)},
    ),
    Case(
        "Two Scouts take turns",
        "enter@0-1; endTurn; enter@0-2 !NOT_YOUR_TURN; ally-1/enter@0-1 !INVALID_TARGET; "
        "ally-1/enter@0-2; ally-1/endTurn",
        {"scouts": at("0-1", "0-2"), "round": 2},
        setup={"secondScout": True},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("reconnaissance", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("reconnaissance", CASES)
