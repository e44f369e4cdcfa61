"""The book's difficulty tables."""

import pytest

from support.adventure import START
from support.calls import call

LEVELS = ["Very Easy", "Easy", "Intermediate", "Challenging", "Hard", "Very Hard"]
ALERTNESS = ["Sleepy", "Normal", "Alert", "Searching"]
RARITIES = ["Common", "Uncommon", "Rare", "Very Rare"]


@pytest.mark.parametrize(
    ("kind", "setups", "figure", "expected"),
    [
        ("helm", [{"difficulty": level} for level in LEVELS], "navigationTarget", [3, 5, 7, 9, 11, 13]),
        ("investigation", [{"difficulty": level} for level in LEVELS], "clueThreshold", [3, 5, 7, 9, 11, 13]),
        ("slicing", [{"difficulty": level} for level in LEVELS], "computeTarget", [3, 5, 7, 9, 11, 13]),
        ("diagnosis", [{"difficulty": level} for level in LEVELS], "examinationsLeft", [8, 7, 6, 5, 4, 3]),
        ("investigation", [{"alertness": level} for level in ALERTNESS], "maxHeat", [5, 4, 3, 2]),
        ("slicing", [{"alertness": level} for level in ALERTNESS], "alarmThreshold", [5, 4, 3, 2]),
        ("engineering", [{"task": "repair", "rarity": one} for one in RARITIES], "progressNeeded", [3, 5, 7, 9]),
        ("engineering", [{"task": "create", "rarity": one} for one in RARITIES], "progressNeeded", [6, 8, 10, 12]),
    ],
)
def test_a_table_gives_the_books_figures(kind, setups, figure, expected):
    states = [call(START, {kind: setup})["challenge"][kind] for setup in setups]
    assert [{**state["setup"], **state}[figure] for state in states] == expected
