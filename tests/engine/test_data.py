import pytest

from starkeeper.engine.data import DieTable


def test_a_die_table_reads_spans_and_clamps_at_its_ends():
    table = DieTable({"1": "special", "2-4": "empty", "5-6": "star"})
    assert [table[total] for total in (-1, 1, 2, 4, 5, 9)] == ["special", "special", "empty", "empty", "star", "star"]


@pytest.mark.parametrize(
    ("rows", "fault"), [({"1": 0, "3": 0}, "no row for 2"), ({"1-3": 0, "3": 0}, "two rows for 3")]
)
def test_a_die_table_must_cover_each_roll_once(rows, fault):
    with pytest.raises(ValueError, match=fault):
        DieTable(rows)
