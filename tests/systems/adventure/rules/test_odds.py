"""icepool is the oracle. Its dice are written out here from the ruling, and share nothing with the service."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from support.calls import call

RED = ["blank"] * 2 + ["focus"] * 2 + ["hit"] * 3 + ["critical"]
GREEN = ["blank"] * 3 + ["focus"] * 2 + ["evade"] * 3


def oracle(red, green, focus, lock, defence_focus):
    die = icepool.Die(RED)
    if lock:
        die = die.reroll(["blank"] if focus else ["blank", "focus"], depth=1)
    scores = die.map(
        lambda face: icepool.Vector([int(face == "hit" or (focus and face == "focus")), int(face == "critical")])
    )
    evades = icepool.Die(GREEN).map(lambda face: int(face == "evade" or (defence_focus and face == "focus")))

    def left(score, cancelled):
        results = [1] * score[0] + [2] * score[1]
        return sum(results[cancelled:])

    return icepool.map(left, red @ scores if red else icepool.Vector([0, 0]), green @ evades, star=False)


@pytest.mark.parametrize(("red", "green"), [(0, 2), (1, 0), (4, 0), (3, 5), (8, 6), (12, 12)])
def test_odds_equal_icepools(red, green):
    for focus, lock, defence_focus in product([False, True], repeat=3):
        exact = oracle(red, green, focus, lock, defence_focus)
        request = {"pool": red, "defence": green, "focus": focus, "targetLock": lock, "defenceFocus": defence_focus}
        odds = call("adventure/odds:calculate", request)
        assert odds["hitChances"] == [float(exact.probability(hits)) for hits in range(2 * red + 1)]
        assert odds["meanHits"] == float(exact.mean())
        for difficulty in (0, 1, 3, 5):
            rolled = call("adventure/checks:resolve", {**request, "difficulty": difficulty})
            assert rolled["chance"] == float(exact.probability(">=", difficulty))


@pytest.mark.parametrize("tokens", [{}, {"focus": True, "defenceFocus": True}])
def test_rolling_every_face_gives_the_stated_chance(tokens):
    request = {"pool": 2, "defence": 1, "difficulty": 2, **tokens}
    replies = [
        call("adventure/checks:resolve", {**request, "dice": {"faces": faces}})
        for faces in product(range(1, 9), repeat=3)
    ]
    assert Fraction(sum(reply["success"] for reply in replies), 8**3) == replies[0]["chance"]
