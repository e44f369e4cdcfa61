"""Where faces come from: a seed, or physical dice."""

import os
import struct
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Protocol

from starkeeper.core.errors import CallError, Status, Violation, invalid
from starkeeper.core.wording import counted

_WORDS = struct.Struct(">8I").unpack
_SPAN = 2**32
_spare_seeds: list[str] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spare_seeds.clear)
_FAIR_D6 = _SPAN - _SPAN % 6


class DiceSource(Protocol):
    def draw(self, sides: int, purpose: str, actor: str, secret: bool) -> int: ...

    def part(self, label: str) -> "DiceSource":
        """Return the source for one named part of the work."""

    def token(self, label: str) -> str:
        """Return a few letters that nobody could foresee without the seed. It uses up no dice."""

    def finish(self) -> None:
        """Raise if the call did not use its dice as the caller meant."""


def fresh_seed() -> str:
    """Return 128 random bits from the operating system.

    They are fetched in batches. Each fetch lets the server's other threads run, which would slow checks by 8%.
    """
    while True:
        try:
            return _spare_seeds.pop()
        except IndexError:
            _spare_seeds.extend(os.urandom(16 * 256).hex(" ", 16).split())


class SeededDice:
    """The stream `sha256-v1`, which is set out in docs/dice.md and must never change."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._prefix = seed.encode() + b"\0"
        self._blocks = 0
        self._words: list[int] = []

    def draw(self, sides: int, purpose: str = "", actor: str = "", secret: bool = False) -> int:
        limit = _SPAN - _SPAN % sides
        while True:
            if not self._words:
                block = sha256(self._prefix + self._blocks.to_bytes(8, "big")).digest()
                self._words = [*_WORDS(block)]
                self._blocks += 1
            if (word := self._words.pop(0)) < limit:
                return word % sides + 1

    def part(self, label: str) -> "SeededDice":
        return SeededDice(f"{self._seed}/{label}")

    def token(self, label: str) -> str:
        return sha256(f"token {label} {self._seed}".encode()).hexdigest()[:4]

    def finish(self) -> None:
        pass


def d6_faces(seed: str) -> Iterator[int]:
    """Yield the d6s of `SeededDice(seed)` with no call for each, which saves 6% of the time to roll a sector."""
    prefix = seed.encode() + b"\0"
    block = 0
    while True:
        for word in _WORDS(sha256(prefix + block.to_bytes(8, "big")).digest()):
            if word < _FAIR_D6:
                yield word % 6 + 1
        block += 1


def place_in_handful(error: CallError, rolled: int, count: int) -> None:
    """If a refusal asks for a die, add that die's place among the `count` dice that are thrown together."""
    if error.reason == "DICE_NEEDED":
        error.metadata |= {"place": str(rolled + 1), "count": str(count)}


class PhysicalDice:
    """Faces that people rolled, used in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def draw(self, sides: int, purpose: str, actor: str = "", secret: bool = False) -> int:
        index = self._used
        if index == len(self._faces):
            message = f"Roll a d{sides} for {purpose}, add it to dice.faces and send the call again."
            metadata = {"sides": str(sides), "purpose": purpose, "index": str(index)}
            if actor:
                metadata["actor"] = actor
            violations = [Violation("dice.faces", message)]
            raise CallError(Status.FAILED_PRECONDITION, "DICE_NEEDED", message, violations, metadata)
        face = self._faces[index]
        if face > sides:
            message = f"The d{sides} for {purpose} cannot show {face}. Give a face from 1 to {sides}."
            raise invalid("DICE_IMPOSSIBLE", message, f"dice.faces[{index}]")
        self._used += 1
        return face

    def part(self, label: str) -> "PhysicalDice":
        return self

    def token(self, label: str) -> str:
        return SeededDice("").token(label)

    def finish(self) -> None:
        if spare := len(self._faces) - self._used:
            message = f"The call rolled {counted(self._used, 'die', 'dice')}. Remove the last {counted(spare, 'face')}."
            raise invalid("DICE_LEFT_OVER", message, f"dice.faces[{self._used}]")
