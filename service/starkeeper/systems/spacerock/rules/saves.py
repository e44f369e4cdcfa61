"""Saves: a d20 at or under a score (Saves)."""

from starkeeper.core.odds import Odds


def passes(face: int, score: int) -> bool:
    """Whether a face passes a save. As in Cairn, a 1 always passes and a 20 always fails."""
    return face == 1 or (face <= score and face != 20)


def save_chance(score: int, *, encouraged: bool = False) -> float:
    d20 = Odds.die(20)
    return d20.chance_against(d20, lambda first, second: passes(first, score) or (encouraged and passes(second, score)))


def verdict(face: int, score: int) -> str:
    if passes(face, score) != (face <= score):
        return "a 1, which always passes" if face == 1 else "a 20, which always fails"
    return f"{face} against {score}, {'passed' if face <= score else 'failed'}"
