"""How many times faster exact odds are than with icepool: `python tests/bench/odds.py`.

Neither side keeps an answer: ours has no cache here, and icepool's dice, which remember their sums, are made anew.
"""

import icepool
from pairs import by_turns, call, show

from starkeeper.systems.adventure.rules.odds import hit_odds
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Contest
from starkeeper.systems.serenity.rules.pools import Part, Pool
from starkeeper.systems.serenity.rules.steps import step_of

FIRST, SECOND = (10, 8), (8, 6)
HOUSE = House(None)


def our_opposed():
    pools = [Pool(HOUSE, *(Part("", step_of(f"d{sides}")) for sides in dice)) for dice in (FIRST, SECOND)]
    return Contest(*pools).first_wins()


def their_opposed():
    """With no risk, a botch is a total of 2. It loses, and otherwise the first wins a tie."""
    first, second = (
        icepool.Die(range(1, one + 1)) + icepool.Die(range(1, other + 1)) for one, other in (FIRST, SECOND)
    )
    return float((first.map({2: 0}) >= second).probability(True))


def our_hits():
    ways = hit_odds(8, 6).ways
    total = sum(ways.values())
    return [count / total for count in ways.values()]


def their_hits():
    """A Critical is worth 2 Hits, and is kept here as 16. Evades cancel plain Hits first."""

    def left(score, evades):
        criticals, plain = divmod(score, 16)
        return max(plain - evades, 0) + 2 * max(criticals - max(evades - plain, 0), 0)

    hits = icepool.map(left, 8 @ icepool.Die({0: 4, 1: 3, 16: 1}), 6 @ icepool.Die({0: 5, 1: 3}))
    total = hits.denominator()
    return [hits.quantity(count) / total for count in range(17)]


def main():
    sides = [{"attribute": f"d{attribute}", "skill": f"d{skill}"} for attribute, skill in (FIRST, SECOND)]
    assert (
        our_opposed() == their_opposed() == call("serenity/odds:calculate", {**sides[0], "opponent": sides[1]}).chance
    )
    assert our_hits() == their_hits() == call("adventure/odds:calculate", {"pool": 8, "defence": 6}).hit_chances
    show("icepool over ours, Serenity's d10+d8 against d8+d6", by_turns(their_opposed, our_opposed), at_least=8)
    show("icepool over ours, 8 red dice against 6 green", by_turns(their_hits, our_hits), at_least=8)


if __name__ == "__main__":
    main()
