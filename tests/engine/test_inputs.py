import pytest

from starkeeper.engine.views.inputs import read_answer
from starkeeper.engine.views.offers import Option, choice


@pytest.mark.parametrize("value", ["3", "0.1", "1000000", "1234567"])
def test_a_choice_whose_value_is_a_number_may_be_sent_as_one(value):
    option = Option(value, "This one")
    assert read_answer(choice("amount", "How much", [Option("2", "Two"), option]), float(value)) is option
