from itertools import product

import pytest
from icepool import d6

from support.calls import call


def odds(**request):
    return call("onedice/odds:calculate", request)


@pytest.mark.parametrize("skill", ["Climb", "Medicine"])
def test_the_chance_of_a_check_is_icepools(skill):
    for ability, target in product(range(7), range(16)):
        passes = d6.map(lambda face, a=ability, t=target: face + a + 1 >= t and not (skill == "Medicine" and face == 1))
        assert odds(ability=ability, skill=1, skillName=skill, target=target)["chance"] == float(
            passes.probability(True)
        )


@pytest.mark.parametrize("no_draw", [False, True])
def test_the_chance_of_an_opposed_check_is_icepools(no_draw):
    for mine, theirs in product(range(8), repeat=2):
        margin = (d6 + mine) - (d6 + theirs)
        reply = odds(ability=mine, opponent={"ability": theirs}, noDraw=no_draw)
        assert reply["chance"] == float(margin.probability(">=" if no_draw else ">", 0))
        assert reply["drawChance"] == (0 if no_draw else float(margin.probability(0)))
