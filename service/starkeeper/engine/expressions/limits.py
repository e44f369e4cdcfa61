"""Refuses, before any die is rolled, an expression that could run on, grow too large or divide by zero.

A refusal must not depend on the faces. At a table it uses up no dice, so it would tell a player what comes next.
"""

import math
from typing import NamedTuple

from starkeeper.core.wording import quoted
from starkeeper.engine.expressions.tree import (
    DROPS,
    EXPLOSIONS,
    FUNCTIONS,
    KEEPS,
    OPERATORS,
    Action,
    Brackets,
    Dice,
    Expression,
    Labelled,
    Modifier,
    Negative,
    Number,
    Part,
    Product,
    Term,
    Value,
    bad_expression,
)

MAX_DICE = 1000
MAX_ROLLS = 10_000
"""The most rolls in one expression, counting every reroll and explosion."""
MAX_TOTAL = 1_000_000_000
_SURENESS = math.log(1e9)


class _Span(NamedTuple):
    """Bounds on a value. Not every value between them need be possible."""

    low: Value
    high: Value


def _rolls_needed(count: float, modifier: Modifier, dice: Dice) -> float:
    """Return a number of rolls within which `count` dice stop, in all but one try in a billion (a Chernoff bound)."""
    resting = sum(not modifier.matches(face) for face in dice.die.faces)
    if not resting:
        verb = "is rolled again" if modifier.action is Action.REROLL else "explodes"
        raise bad_expression(f"{quoted(dice.spelling)} could never stop, because every face {verb}.")
    enough = count + _SURENESS + math.sqrt(_SURENESS**2 + 2 * count * _SURENESS)
    return enough * len(dice.die.faces) / resting


def _most_rolls(dice: Dice) -> float:
    rolls = in_play = float(dice.count)
    for modifier in dice.modifiers:
        if modifier.action in (Action.REROLL_ONCE, Action.EXPLODE_ONCE):
            more = in_play
        elif modifier.targets:
            more = _rolls_needed(in_play, modifier, dice)
        else:
            continue
        rolls += more
        if modifier.action in EXPLOSIONS:
            in_play += more
    return rolls


def _span_of_dice(dice: Dice) -> _Span:
    low, high = dice.die.faces[0], dice.die.faces[-1]
    fewest = most = dice.count
    for modifier in dice.modifiers:
        if modifier.action in KEEPS:
            fewest = min(fewest, modifier.number)
        elif modifier.action in DROPS:
            fewest = max(fewest - modifier.number, 0)
        elif modifier.action is Action.MINIMUM:
            high = max(high, modifier.number)
        elif modifier.action is Action.MAXIMUM:
            low = min(low, modifier.number)
        elif modifier.action in EXPLOSIONS:
            most = MAX_ROLLS
        if modifier.action is Action.PENETRATE:
            low = min(low, dice.die.faces[0] - 1)
    if dice.counts:
        return _Span(-most if dice.counts[-1].action is Action.DEDUCT else 0, most)
    return _Span(low * (most if low < 0 else fewest), high * most)


def _within_bounds(span: _Span, spelling: str) -> _Span:
    if max(-span.low, span.high) > MAX_TOTAL:
        raise bad_expression(
            f"A total can be at most {MAX_TOTAL:,} either way, and {quoted(spelling)} could pass that."
        )
    return span


class _Survey:
    def __init__(self) -> None:
        self.dice: list[Dice] = []

    def sum(self, terms: tuple[Term, ...]) -> _Span:
        total = _Span(0, 0)
        for term in terms:
            low, high = sorted(term.sign * end for end in self._part(term.part))
            total = _within_bounds(_Span(total.low + low, total.high + high), term.spelling)
        return total

    def _part(self, part: Part) -> _Span:
        match part:
            case Number():
                return _Span(part.value, part.value)
            case Dice():
                self._count(part)
                return _span_of_dice(part)
            case Labelled():
                return self._part(part.part)
            case Negative():
                low, high = self._part(part.part)
                return _Span(-high, -low)
            case Brackets():
                inside = self.sum(part.terms)
                turning_points = [*inside, 0] if inside.low < 0 < inside.high else list(inside)
                ends = [FUNCTIONS[part.function](value) for value in turning_points]
                return _Span(min(ends), max(ends))
            case Product():
                return self._product(part)

    def _count(self, dice: Dice) -> None:
        self.dice.append(dice)
        if sum(one.count for one in self.dice) > MAX_DICE:
            raise bad_expression(f"One expression can roll at most {MAX_DICE:,} dice.")

    def _product(self, product: Product) -> _Span:
        span = self._part(product.first)
        for operator, operand in product.rest:
            other = self._part(operand)
            if operator != "*" and other.low <= 0 <= other.high:
                raise bad_expression(f"{quoted(product.spelling)} could divide by zero.")
            if operator == "%":
                ends = [0, *other]
            else:
                ends = [OPERATORS[operator](left, right) for left in span for right in other]
            span = _within_bounds(_Span(min(ends), max(ends)), product.spelling)
        return span


def check_limits(expression: Expression) -> None:
    survey = _Survey()
    survey.sum(expression.terms)
    if sum(map(_most_rolls, survey.dice)) > MAX_ROLLS:
        longest = max(survey.dice, key=_most_rolls)
        raise bad_expression(
            f"With its rerolls and explosions, as in {quoted(longest.spelling)}, "
            f"the expression could take more than {MAX_ROLLS:,} rolls."
        )
