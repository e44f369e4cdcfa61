"""Exact odds, counted in whole numbers."""

from collections.abc import Callable, Iterable, Mapping


class Odds:
    """How many of a roll's equally likely ways give each total."""

    __slots__ = ("ways",)

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.ways = ways

    @classmethod
    def of(cls, faces: Iterable[int]) -> "Odds":
        """One die with these values on its faces."""
        ways: dict[int, int] = {}
        for value in faces:
            ways[value] = ways.get(value, 0) + 1
        return cls(ways)

    @classmethod
    def die(cls, sides: int) -> "Odds":
        return cls.of(range(1, sides + 1))

    def __add__(self, other: "Odds") -> "Odds":
        ways: dict[int, int] = {}
        for mine, my_ways in self.ways.items():
            for theirs, their_ways in other.ways.items():
                ways[mine + theirs] = ways.get(mine + theirs, 0) + my_ways * their_ways
        return Odds(ways)

    def chance(self, wanted: Callable[[int], bool]) -> float:
        """Return the double nearest to the exact chance of a wanted total."""
        return sum(ways for total, ways in self.ways.items() if wanted(total)) / sum(self.ways.values())

    def chance_against(self, other: "Odds", wanted: Callable[[int, int], bool]) -> float:
        """Return the chance that this roll and another, independent one make a wanted pair."""
        good = sum(m * n for a, m in self.ways.items() for b, n in other.ways.items() if wanted(a, b))
        return good / (sum(self.ways.values()) * sum(other.ways.values()))
