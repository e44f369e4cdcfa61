"""Counts how the runs of a forecast end, and turns the counts into chances with confidence intervals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from starkeeper.core.wording import counted
from starkeeper.engine.rules import Ending, Fate
from starkeeper.gen.v1.forecast_pb import (
    CombatantForecast,
    Estimate,
    Forecast,
    RoundsChance,
    RoundsForecast,
    SideForecast,
)

CONFIDENCE = 0.95
_Z = 1.959964
"""The normal distribution has `CONFIDENCE` of its weight within this many deviations of its mean."""


def estimate(count: int, runs: int) -> Estimate:
    """Wilson's score interval, which stays sound at chances of 0 and 1."""
    weight = runs + _Z * _Z
    middle = (count + _Z * _Z / 2) / weight
    reach = _Z * sqrt(count * (runs - count) / runs + _Z * _Z / 4) / weight
    return Estimate(chance=count / runs, low=middle - reach if count else 0, high=middle + reach if count < runs else 1)


class Tally:
    def __init__(self, entrants: Sequence[Fate]) -> None:
        self._entrants = entrants
        self._sides = list(dict.fromkeys(entrant.side for entrant in entrants))
        self.runs = self._no_winners = self._stalemates = 0
        self._wins: Counter[str] = Counter()
        self._falls: Counter[str] = Counter()
        self._deaths: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()

    def add(self, ending: Ending, fates: Iterable[Fate], rounds: int) -> None:
        self.runs += 1
        self._lengths[rounds] += 1
        if ending.stalemate:
            self._stalemates += 1
        elif ending.winners:
            self._wins.update(ending.winners)
        else:
            self._no_winners += 1
        for fate in fates:
            if fate.fallen or fate.dead:
                self._falls[fate.id] += 1
                self._deaths[fate.id] += fate.dead

    def is_within(self, reach: float) -> bool:
        """Whether each side's chance is known to this much either way."""
        wins = (estimate(self._wins[side], self.runs) for side in self._sides)
        return self.runs > 0 and all(max(win.chance - win.low, win.high - win.chance) <= reach for win in wins)

    def forecast(self, *, capped: bool) -> Forecast:
        runs = self.runs
        return Forecast(
            runs=runs,
            capped=capped,
            confidence=CONFIDENCE,
            sides=[SideForecast(side=side, win=estimate(self._wins[side], runs)) for side in self._sides],
            no_winner=estimate(self._no_winners, runs),
            stalemate=estimate(self._stalemates, runs),
            combatants=[self._combatant(entrant) for entrant in self._entrants],
            rounds=self._rounds(),
        )

    def _combatant(self, who: Fate) -> CombatantForecast:
        fall, death = estimate(self._falls[who.id], self.runs), estimate(self._deaths[who.id], self.runs)
        return CombatantForecast(
            id=who.id, external_id=who.external_id, name=who.name, side=who.side, fall=fall, death=death
        )

    def _rounds(self) -> RoundsForecast:
        runs, lengths = self.runs, sorted(self._lengths.elements())
        total, squares = sum(lengths), sum(length * length for length in lengths)
        # Whole numbers until the last step, so that every machine and version of Python gives the same digits.
        mean, reach = total / runs, _Z * sqrt((runs * squares - total * total) / (runs * runs * max(runs - 1, 1)))
        shares = {length: estimate(self._lengths[length], runs) for length in range(1, lengths[-1] + 1)}
        return RoundsForecast(
            mean=mean,
            low=max(mean - reach, 1),
            high=mean + reach,
            median=lengths[(runs - 1) // 2],
            ninetieth_percentile=lengths[(9 * runs - 1) // 10],
            distribution=[
                RoundsChance(rounds=length, chance=share.chance, low=share.low, high=share.high)
                for length, share in shares.items()
            ],
        )


def percent(chance: float) -> str:
    """Write a chance as a percentage. A small risk never becomes 0%, and a likelihood never becomes 100%."""
    rounded = f"{chance:.0%}"
    if rounded == "0%" and chance > 0:
        return "under 1%"
    if rounded == "100%" and chance < 1:
        return "over 99%"
    return rounded


def _share(share: Estimate | None) -> str:
    assert share is not None
    return f"{percent(share.chance)} ({percent(share.low)} to {percent(share.high)})"


def sentences(forecast: Forecast, noun: str) -> Iterator[str]:
    cap = ", which is all that the cap on work allows" if forecast.capped else ""
    yield f"The {noun} was played out {counted(forecast.runs, 'time')}{cap}. In brackets are 95% confidence intervals."
    if forecast.from_start:
        yield "Each run rolled its own opening."
    else:
        yield f"Every run starts from the present order of turns in this {noun}."
    for side in forecast.sides:
        yield f"A win for {side.side}: {_share(side.win)}."
    for words, share in (("No winner", forecast.no_winner), ("A stalemate", forecast.stalemate)):
        if share and share.chance:
            yield f"{words}: {_share(share)}."
    worst = "Destroyed" if noun == "battle" else "Dead or dying"
    for who in forecast.combatants:
        yield f"A fall for {who.name or who.id}: {_share(who.fall)}. {worst}: {_share(who.death)}."
    assert forecast.rounds is not None
    usual, long = counted(forecast.rounds.median, "round"), forecast.rounds.ninetieth_percentile
    yield f"Half of the runs were over within {usual}, and nine in ten within {long}."
