import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

IN = "start HCBB"
LOCKED = {"passwords": ["Parallax"]}

CASES = [
    Case("With no Hits there is no Link", "start BBFF", {"outcome": LOST}),
    Case(
        "Compute builds to the target",
        f"{IN}; probe 1; wait; probe 2; overclock; probe 3",
        {"links": 3, "compute": 5, "lead": {"stress": 1}, "outcome": WON},
        setup={"difficulty": "easy"},
    ),
    Case(
        "A Link is gained, or rerouted",
        f"{IN}; probe 4; rerouteLink",
        {"links": 5, "compute": 1, "lead": {"stress": 1}},
        given={"compute": 2},
    ),
    Case(
        "Traces raise the alarm, and play goes on",
        f"{IN}; probe 6; wait; probe 6; rerouteTrace",
        {"traces": 1, "alarm": True, "sparks": ["guard", "race"]},
        setup={"alertness": "searching"},
        given={"compute": 1},
    ),
    Case(
        "A Firewall blocks the die until it is forced",
        f"{IN}; probe 5; wait; probe !ILLEGAL_ACTION; bruteForce",
        {"compute": 1, "traces": 1, "firewall": "$absent"},
        setup=LOCKED,
        given={"compute": 3},
    ),
    Case("It stops an Overclock", f"{IN}; probe 5; overclock !ILLEGAL_ACTION", {"compute": 0}, setup=LOCKED),
    Case("So does an ECM", f"{IN}; probe 8 HH BB; overclock !ILLEGAL_ACTION", {"compute": 0, "ecmHitPoints": 3}),
    Case(
        "Each Hit reveals a letter wherever it occurs",
        f"{IN}; probe 5; guess HHBB",
        {"firewall": {"known": "PA_A__A_"}},
        setup=LOCKED,
    ),
    Case(
        "Three wrong guesses cost a Link, and end the turn",
        f"{IN}; probe 5; guess BBBB; password=a; password=b; password=c; password=d !ILLEGAL_ACTION",
        {"links": 2, "round": 2},
        setup=LOCKED,
    ),
    Case(
        "The password opens it",
        f"{IN}; probe 5; guess BBBB; password=PARALLAX",
        {"firewall": "$absent", "traces": 0},
        setup=LOCKED,
    ),
    Case(
        "Data gives a clue to a password", f"{IN}; probe 7; wait; probe 5 d100:1", {"firewall": {"known": "A_______"}}
    ),
    Case("Data may be the point", f"{IN}; probe 7", {"outcome": WON}, setup={"dataTarget": 1}),
    Case(
        "An ECM that wins initiative strikes first, at Stun Points",
        f"{IN}; probe 8 HB HH HHC ebbb",
        {"ecmHitPoints": 3, "lead": {"stunPoints": 7, "hitPoints": 10}},
    ),
    Case(
        "It fights until it derezzes",
        f"{IN}; probe 8 HB HB; attack HHBB eb BBB bbbb; attack CBBB bb",
        {"ecmHitPoints": 0},
    ),
    Case(
        "It can knock the Technician out",
        "start HH; probe 8 BB HB HBB bb",
        {"outcome": LOST},
        start={"character": {"stunPoints": 1}},
    ),
    Case(
        "Emotional Control may be the defence",
        f"{IN}; probe 8 BB HB HBB bb",
        {"lead": {"stunPoints": 9}},
        start={"options": {"defendWithEmotionalControl": True}},
    ),
    Case(
        "Disconnecting ends the fight and the Traces, for 2 Links",
        f"{IN}; probe 8 HH BB; disconnect",
        {"links": 1, "traces": 0, "ecmHitPoints": 0},
        given={"traces": 3},
    ),
    Case("Losing the last Link loses", "start HHBB; probe 6; disconnect", {"outcome": LOST}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("slicing", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("slicing", CASES)
