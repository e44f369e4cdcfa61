import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeeper.core.errors import CallError
from support.calls import call, refusal


@pytest.mark.parametrize(
    ("expression", "faces", "total", "line"),
    [
        ("2d6+1", [4, 2], 7, "Rolled 2d6 (4, 2) + 1 = 7."),
        (" D20 − 3 ", [11], 8, "Rolled 1d20 (11) - 3 = 8."),
        ("4d6kh3", [3, 1, 6, 3], 12, "Rolled 4d6kh3 (3, 6, 3; dropped 1) = 12."),
        ("2d20kl", [17, 5], 5, "Rolled 2d20kl1 (5; dropped 17) = 5."),
        ("-1d4+d%", [2, 100], 98, "Rolled - 1d4 (2) + 1d100 (100) = 98."),
        ("２ｄ６", [1, 1], 2, "Rolled 2d6 (1, 1) = 2."),
        ("5", [], 5, "Rolled 5 = 5."),
    ],
)
def test_an_expression_adds_up(expression, faces, total, line):
    reply = call("dice:roll", {"expression": expression, "dice": {"faces": faces}})
    assert (reply["total"], reply["trace"]["lines"]) == (total, [line])
    assert sum(term["value"] for term in reply["terms"]) == total


@pytest.mark.parametrize(
    "expression",
    [" ", "d", "2d6+", "2d6 3", "1d0", "0d6", "2d6kh3", "2d6*2", "1001d6", "600d6+600d6", "d1001", "9" * 400],
)
def test_a_bad_expression_is_refused(expression):
    assert refusal("dice:roll", {"expression": expression}).reason == "BAD_EXPRESSION"


@given(st.text("0123456789dkhl+- %", min_size=1, max_size=12))
def test_any_text_is_rolled_or_refused(expression):
    try:
        reply = call("dice:roll", {"expression": expression})
    except CallError as error:
        reason = error.reason
    else:
        reason = None
        assert len(reply["trace"]["rolls"]) == sum(len(term["kept"] + term["dropped"]) for term in reply["terms"])
    assert reason in (None, "BAD_EXPRESSION")
