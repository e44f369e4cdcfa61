import pytest

from starkeeper.engine.rules import Ending, Fate
from starkeeper.engine.tally import Tally, estimate, percent, sentences


@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    # The ends are the roots p of (count/runs - p)² = 1.96² p (1 - p) / runs.
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_wilsons_interval(count, runs, low, high):
    found = estimate(count, runs)
    assert (found.chance, round(found.low, 4), round(found.high, 4)) == (count / runs, low, high)


def test_the_length_of_ten_runs():
    tally = Tally([])
    for rounds in (1, 1, 1, 2, 2, 4, 4, 4, 5, 6):
        tally.add(Ending([]), [], rounds)
    rounds = tally.forecast(capped=False).rounds
    assert (rounds.mean, rounds.median, rounds.ninetieth_percentile) == (3, 2, 5)
    # The squared deviations add up to 30, and 1.96 × √(30 / 9 / 10) = 1.13.
    assert (round(rounds.low, 2), round(rounds.high, 2)) == (1.87, 4.13)
    assert [bar.chance for bar in rounds.distribution] == [0.3, 0.2, 0, 0.3, 0.1, 0.1]


def test_one_run_in_a_packs_200_is_neither_nothing_nor_everything():
    shown = [percent(count / 200) for count in (0, 1, 2, 198, 199, 200)]
    assert shown == ["0%", "under 1%", "1%", "99%", "over 99%", "100%"]


def test_a_small_risk_is_never_rounded_away():
    ann = Fate("ann", "", "Ann", "crew", False, False)
    tally = Tally([ann])
    tally.add(Ending([]), [ann._replace(dead=True)], 1)
    for _ in range(999):
        tally.add(Ending(["crew"]), [ann], 1)
    text = " ".join(sentences(tally.forecast(capped=False), "fight"))
    assert ("crew: over 99%" in text, "A fall for Ann: under 1%" in text) == (True, True)
