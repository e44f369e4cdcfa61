"""Rolls an expression, and puts its arithmetic in the trace."""

import textwrap

from starkeeper.core.errors import invalid
from starkeeper.engine.expressions.limits import MAX_ROLLS
from starkeeper.engine.expressions.pool import Pool
from starkeeper.engine.expressions.reading import read_expression
from starkeeper.engine.expressions.tree import (
    D66,
    FATE,
    FUNCTIONS,
    OPERATORS,
    Brackets,
    Dice,
    Die,
    Labelled,
    Negative,
    Number,
    Part,
    Product,
    Value,
)
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.dice_service_pb import DiceTerm

# These keep a trace within the bounds of its own fields.
_LONGEST_LINE = 20_000
_LONGEST_PURPOSE = 400


class _Roller:
    """Each method returns a part's value and its words. `kept` and `dropped` gather the dice as they are rolled."""

    def __init__(self, roll: Narrator) -> None:
        self._roll = roll
        self._rolls = 0
        self.kept: list[int] = []
        self.dropped: list[int] = []

    def part(self, part: Part, purpose: str) -> tuple[Value, str]:
        if isinstance(part, Dice):
            return self._dice(part, (purpose or part.spelling)[:_LONGEST_PURPOSE])
        if isinstance(part, Number):
            return part.value, part.spelling
        if isinstance(part, Labelled):
            value, words = self.part(part.part, part.label)
            return value, f"{words} [{part.label}]"
        if isinstance(part, Negative):
            value, words = self.part(part.part, purpose)
            return -value, f"-{words}"
        return self._product(part, purpose) if isinstance(part, Product) else self._brackets(part, purpose)

    def _product(self, product: Product, purpose: str) -> tuple[Value, str]:
        total, line = self.part(product.first, purpose)
        for operator, operand in product.rest:
            value, words = self.part(operand, purpose)
            total = OPERATORS[operator](total, value)
            line += f" {operator} {words}"
        return total, line

    def _brackets(self, brackets: Brackets, purpose: str) -> tuple[Value, str]:
        total: Value = 0
        line = ""
        for term in brackets.terms:
            value, words = self.part(term.part, purpose)
            total += term.sign * value
            line += f" + {words}" if term.sign > 0 else f" - {words}"
        return FUNCTIONS[brackets.function](total), f"{brackets.function}({line.removeprefix(' +').lstrip()})"

    def _dice(self, dice: Dice, purpose: str) -> tuple[int, str]:
        self._rolls += dice.count
        die = dice.die
        if die is FATE or die is D66:
            faces = [self._face(die, purpose) for _ in range(dice.count)]
        else:
            sides = len(die.faces)
            faces = [self._roll.die(sides, purpose)] if dice.count == 1 else self._roll.dice(dice.count, sides, purpose)
            # Plain dice are the commonest, and are much quicker without a pool.
            if faces and not (dice.modifiers or dice.counts):
                self.kept += faces
                return sum(faces), f"{dice.spelling} ({str(faces)[1:-1]})"
        pool = Pool(dice, faces, lambda reason: self._another(die, f"{purpose} ({reason})"))
        self.kept += pool.kept
        self.dropped += pool.discarded
        value, words = pool.outcome()
        return value, f"{dice.spelling} ({words})"

    def _another(self, die: Die, purpose: str) -> int:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise invalid("TOO_MANY_DICE", f"One expression can take at most {MAX_ROLLS:,} rolls.")
        return self._face(die, purpose)

    def _face(self, die: Die, purpose: str) -> int:
        if die is D66:
            return 10 * self._roll.die(6, f"{purpose} (tens)") + self._roll.die(6, f"{purpose} (units)")
        if die is FATE:
            return self._roll.die(3, f"{purpose} (1 is minus, 2 is blank, 3 is plus)") - 2
        return self._roll.die(len(die.faces), purpose)


def roll_expression(typed: str, roll: Narrator, label: str = "") -> tuple[int, list[DiceTerm], str]:
    """Return the total, the terms and the comment."""
    expression = read_expression(typed)
    roller = _Roller(roll)
    if expression.comment:
        label = f"{label}, {expression.comment}" if label else expression.comment
    exact: Value = 0
    total = 0
    terms = []
    line = ""
    for term in expression.terms:
        value, words = roller.part(term.part, label)
        exact += term.sign * value
        line += f" + {words}" if term.sign > 0 else f" - {words}"
        rolled = DiceTerm()
        rolled.expression = term.spelling
        # A fraction is carried into the next term, so that the terms add up to the total.
        before, total = total, int(exact)
        rolled.value = total - before
        if term.label:
            rolled.label = term.label
        if roller.kept:
            rolled.kept, roller.kept = roller.kept, []
        if roller.dropped:
            rolled.dropped, roller.dropped = roller.dropped, []
        terms.append(rolled)
    heading = f"{label}:" if label else "Rolled"
    line = f"{heading}{line.removeprefix(' +')} = {total}{'.' if total == exact else ', dropping the fraction.'}"
    for piece in textwrap.wrap(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else (line,):
        roll.say(piece, about=())
    return total, terms, expression.comment
