import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeeper.core.dice import PhysicalDice
from starkeeper.core.errors import CallError
from starkeeper.engine.expressions.rolling import roll_expression
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.wire.json_input import read_message
from starkeeper.wire.validation import validate
from support.calls import call, refusal


def roll(expression, faces, **more):
    return call("dice:roll", {"expression": expression, "dice": {"faces": faces}, **more})


@pytest.mark.parametrize(
    ("expression", "faces", "total", "line"),
    [
        ("2d6+1", [4, 2], 7, "Rolled 2d6 (4, 2) + 1 = 7."),
        (" D20 − 3 ", [11], 8, "Rolled 1d20 (11) - 3 = 8."),
        ("4d6kh3", [3, 1, 6, 3], 12, "Rolled 4d6kh3 (3, 6, 3; dropped 1) = 12."),
        ("4 d 6 k 3", [3, 1, 6, 3], 12, "Rolled 4d6kh3 (3, 6, 3; dropped 1) = 12."),
        ("2d20kl", [17, 5], 5, "Rolled 2d20kl1 (5; dropped 17) = 5."),
        ("2d6kh3", [1, 2], 3, "Rolled 2d6 (1, 2) = 3."),
        ("-1d4+d%", [2, 100], 98, "Rolled - 1d4 (2) + 1d100 (100) = 98."),
        ("２ｄ６", [1, 1], 2, "Rolled 2d6 (1, 1) = 2."),
        ("5", [], 5, "Rolled 5 = 5."),
        ("0d6+1", [], 1, "Rolled 0d6 (no dice) + 1 = 1."),
        ("/r 1d20 + -2", [9], 7, "Rolled 1d20 (9) - 2 = 7."),
        ("--1", [], 1, "Rolled 1 = 1."),
        ("4d6d1", [3, 1, 6, 1], 10, "Rolled 4d6dl1 (3, 1, 6; dropped 1) = 10."),
        ("3d6dh", [3, 6, 1], 4, "Rolled 3d6dh1 (3, 1; dropped 6) = 4."),
        ("5d6kh4kl3", [1, 2, 3, 4, 5], 9, "Rolled 5d6kh4kl3 (2, 3, 4; dropped 1, 5) = 9."),
        ("(1d8+2)×-2", [5], -14, "Rolled (1d8 (5) + 2) * -2 = -14."),
        ("2+3*4", [], 14, "Rolled 2 + 3 * 4 = 14."),
        ("7/2", [], 3, "Rolled 7 / 2 = 3, dropping the fraction."),
        ("-7/2", [], -3, "Rolled - 7 / 2 = -3, dropping the fraction."),
        ("7/2+7/2", [], 7, "Rolled 7 / 2 + 7 / 2 = 7."),
        ("1/49*49", [], 1, "Rolled 1 / 49 * 49 = 1."),
        ("-7//2", [], -4, "Rolled (- 7) // 2 = -4."),
        ("0-7//2", [], -3, "Rolled 0 - (7 // 2) = -3."),
        ("ceil(1d6/2)+round(2.5)", [3], 5, "Rolled ceil(1d6 (3) / 2) + round(2.5) = 5."),
        ("floor(-0.5)*abs(1-3)", [], -2, "Rolled floor(- 0.5) * abs(1 - 3) = -2."),
        ("2d6!", [6, 2, 6, 1], 15, "Rolled 2d6! (6!, 2, 6!, 1) = 15."),
        ("2d6!>5", [5, 4, 1], 10, "Rolled 2d6!>=5 (5!, 4, 1) = 10."),
        ("2d6x>5", [5, 4], 9, "Rolled 2d6!>=6 (5, 4) = 9."),
        ("1d6xo", [6, 6], 12, "Rolled 1d6xo (6!, 6) = 12."),
        ("2d6!!kh1", [6, 5, 6, 1], 13, "Rolled 2d6!!kh1 (6+6+1; dropped 5) = 13."),
        ("1d6!p", [6, 6, 1], 11, "Rolled 1d6!p (6!, 6 as 5!, 1 as 0) = 11."),
        ("2d6kh1!", [6, 2, 3], 9, "Rolled 2d6kh1! (6!, 3; dropped 2) = 9."),
        ("2d6!kh1", [6, 2, 3], 6, "Rolled 2d6!kh1 (6!; dropped 2, 3) = 6."),
        ("2d6r1", [1, 4, 1, 3], 7, "Rolled 2d6r1 (4, 3; rerolled 1, 1) = 7."),
        ("2d6ro1", [1, 4, 1], 5, "Rolled 2d6ro1 (4, 1; rerolled 1) = 5."),
        ("1d6r1r2", [2, 1, 5], 5, "Rolled 1d6r1r2 (5; rerolled 2, 1) = 5."),
        ("1d6r<2", [2, 5], 5, "Rolled 1d6r<=2 (5; rerolled 2) = 5."),
        ("2d6ro<3", [2, 3, 6], 9, "Rolled 2d6ro<=2 (3, 6; rerolled 2) = 9."),
        ("3d6min2max5", [1, 3, 6], 10, "Rolled 3d6min2max5 (1 as 2, 3, 6 as 5) = 10."),
        ("3d6>3", [2, 3, 4], 2, "Rolled 3d6cs>=3 (2, 3, 4; 2 successes) = 2."),
        ("3d6cs>3", [2, 3, 4], 1, "Rolled 3d6cs>=4 (2, 3, 4; 1 success) = 1."),
        ("3d10 ≥ 8f1+1", [1, 1, 8], 0, "Rolled 3d10cs>=8f1 (1, 1, 8; 1 success; 2 failures) + 1 = 0."),
        ("2d10cs>=8x=10", [10, 3, 9], 2, "Rolled 2d10!cs>=8 (10!, 3, 9; 2 successes) = 2."),
        ("3d6cf", [1, 1, 6], 2, "Rolled 3d6cf1 (1, 1, 6; 2 failures) = 2."),
        ("3d6odd", [1, 2, 5], 2, "Rolled 3d6odd (1, 2, 5; 2 successes) = 2."),
        ("d66", [3, 5], 35, "Rolled 1d66 (35) = 35."),
        ("d066", [7], 7, "Rolled 1d066 (7) = 7."),
        ("4dF+1", [1, 2, 3, 3], 2, "Rolled 4dF (-1, 0, +1, +1) + 1 = 2."),
        ("1dFr", [1, 2], 0, "Rolled 1dFr=-1 (0; rerolled -1) = 0."),
        ("d6[Fire]+2 [a][b] # Ow", [4], 6, "Ow: 1d6 (4) [Fire] + 2 [a, b] = 6."),
    ],
)
def test_an_expression_adds_up(expression, faces, total, line):
    reply = roll(expression, faces)
    assert (reply["total"], reply["trace"]["lines"]) == (total, [line])
    assert sum(term["value"] for term in reply["terms"]) == total
    assert roll("+".join(term["expression"] for term in reply["terms"]), faces)["total"] == total


def test_terms_hold_their_dice_and_labels():
    assert roll("(2d6ro1[a] + d4) * 2 [Fire] - 2d20kl", [1, 5, 4, 3, 17, 2])["terms"] == [
        {"expression": "(2d6ro1+1d4)*2", "kept": [5, 4, 3], "dropped": [1], "value": 24, "label": "Fire"},
        {"expression": "-2d20kl1", "kept": [2], "dropped": [17], "value": -2},
    ]


def test_each_die_says_what_it_is_for():
    rolls = roll("d6![fire] + d66 + dF", [6, 1, 2, 3, 1], label="Raid")["trace"]["rolls"]
    assert [(one["sides"], one["purpose"]) for one in rolls] == [
        (6, "fire"),
        (6, "fire (exploding)"),
        (6, "Raid (tens)"),
        (6, "Raid (units)"),
        (3, "Raid (1 is minus, 2 is blank, 3 is plus)"),
    ]


@pytest.mark.parametrize("text", ["+ 1d6 * 2", "½ – Ｚoë İß ﬁ 🎲", "<b>#1</b> {x} %s", "(("])
def test_labels_and_comments_stay_as_typed(text):
    reply = roll(f"1[{text}] # {text} [not a label]", [], label="Raid")
    assert (reply["total"], reply["terms"][0]["label"], reply["comment"]) == (1, text, f"{text} [not a label]")
    assert reply["trace"]["lines"] == [f"Raid, {text} [not a label]: 1 [{text}] = 1."]


REFUSALS = {
    "ends where": [" ", "2d6+", "2d6*", "# words", "("],
    "cannot be read from": ["d", "2d6 3", "8d6 d4", "d6²", "2d6[x]]", "1.5d6", "1d100%x"],
    "from 1 to 1,000 sides": ["1d0", "d1001"],
    "at most 1,000 dice": ["1001d6", "600d6+(600d6)", "9" * 400 + "d6!"],
    "at most 1,000,000, so": ["9" * 400],
    "could pass that": ["1000000*1000000", "1000d1000*1001", "1/0.0000000001", "1000000*1000+1"],
    "20 deep": ["(" * 21 + "1" + ")" * 21, "(" * 500],
    "20 modifiers": ["d6" + "k" * 21],
    "Roll20 only colours": ["1d20cs>19+5", "d20cf<3 - 1"],
    "table.visibility": ["/gmroll d20", "/br 1d6"],
    "never closed": ["(1d6", "(1d6 # )"],
    "divide by zero": ["1/0", "1//0", "1%0", "10/(1d4-1)", "1/dF", "1/floor(d20/20)", "1/2d6cs6", "1/0d6"],
    "never stop": ["d1!", "d1r", "d6r<6", "d6!>=1", "d2r1r2", "d6!!>0", "d6!p<=6", "dF!>=-1", "d66e>10"],
    "10,000 rolls": ["d1000r<=999", "1000d10!>=2", "500d6" + "xor1" * 5],
    "keep at least one": ["2d6kh0", "2d6d8", "2d6dl2"],
    "two things": ["2d6x10", "1d6x5"],
    "To multiply": ["2d6 x 10", "2(1d6)"],
    "compare a total": ["5+1d20>=15", "1d20+1d4>3"],
    "Comparing totals": ["1d20+5>=15", "3d6>=10", "(2d6)>7"],
    "both a success and a failure": ["3d6>=3f3"],
    "needs a face": ["2d6red", "2d6fire"],
    "ends with ]": ["2d6[fire", "[fire]2d6"],
    "not supported": [
        *["{1d8,1d6}kh1", "(1,2)kh1", "(1d4)d6", "1d(1d4)", "[[1d6]]", "1+@mod", "2**3", "4dc", "8d6sd", "1d6ra1"],
        *["3d6ms10", "3d6sf<3", "4d6k>3", "4d6p1", "6d10x5=10", "1d20cs20cs10", "3d6f1", "sqrt(4)", "1d20 to hit"],
    ],
}


@pytest.mark.parametrize(("words", "expression"), [(words, one) for words, some in REFUSALS.items() for one in some])
def test_a_bad_expression_is_refused_before_any_die_is_asked_for(words, expression):
    error = refusal("dice:roll", {"expression": expression, "dice": {}})
    assert (error.reason, error.violations[0].field) == ("BAD_EXPRESSION", "expression")
    assert words in error.message


def test_even_freak_luck_comes_to_an_end():
    with pytest.raises(CallError, match="at most 10,000 rolls"):
        roll_expression("d6!", Narrator(PhysicalDice([6] * 10_001)))


@pytest.mark.parametrize("expression", ["1000d1000!>=200min1000", "d66!" + "[" + "x" * 490 + "]", "d6+" * 166 + "1"])
def test_the_largest_trace_can_be_sent_back(expression):
    reply = call("dice:roll", {"expression": expression, "dice": {"seed": "large"}})
    validate(read_message(Trace, reply["trace"]))
    assert reply["trace"]["lines"][-1].endswith(f" {reply['total']}.")


PIECES = [*"126+-*/()%!<>= ", "d6", "3d4", "d66", "2dF", "kh", "dl", "r", "ro", "xo", "!p", "cs", "f1", "min2", "[a]"]


@given(st.sampled_from(["", "4d6", "3dF"]), st.lists(st.sampled_from(PIECES), min_size=1, max_size=4))
def test_any_text_is_refused_or_replays_from_its_faces(start, pieces):
    expression = start + "".join(pieces)
    try:
        reply = call("dice:roll", {"expression": expression, "dice": {"seed": "any"}})
    except CallError as error:
        reason = error.reason
    else:
        reason = None
        again = roll(expression, [one["face"] for one in reply["trace"]["rolls"]])
        assert (again["terms"], again["trace"]["lines"]) == (reply["terms"], reply["trace"]["lines"])
    assert reason in (None, "BAD_EXPRESSION")
