"""A command's questions, and the answers that have been given to them."""

import math
import re
from collections.abc import Iterator
from typing import Any

from starkeeper.bot.api import RefusedError
from starkeeper.bot.boards import point
from starkeeper.bot.controls import MOST_OPTIONS, Option
from starkeeper.bot.store import Panel
from starkeeper.bot.text import clip, joined, percent
from starkeeper.gen.v1.command_pb import Choice, Command, Input, InputKind, Target

TARGET = "target"
_MENUS_A_STEP = 4
"""A message has five rows of controls, and the last row is for buttons."""
_BOXES_A_STEP = 5
_FLAGS = {"Yes": True, "No": False}


def chance_of(thing: Command | Target | Choice) -> str:
    return percent(thing.chance) if thing.has_field("chance") else ""


def best_chance(command: Command) -> str:
    """Return the chance against a command's first target, which is its best, or the command's own if it has none."""
    return chance_of(command.targets[0] if command.targets else command)


def is_typed(question: Input) -> bool:
    """Whether a question is answered by typing, because it has too many possible answers for a menu."""
    if question.kind == InputKind.NUMBER:
        is_bounded = question.has_field("min") and question.has_field("max")
        return not is_bounded or question.max - question.min >= MOST_OPTIONS
    return question.kind in (InputKind.TEXT, InputKind.PLACE)


def _default(question: Input) -> Any:
    return question.default.to_python() if question.default and question.default.kind else None


class Form:
    """A command's questions, with the answers that are stored in a panel. The target counts as a question."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.command = Command.from_binary(panel.command)
        targets = [Input(key=TARGET, label="Target", kind=InputKind.CHOICE)] if self.command.targets else []
        self.questions = [*targets, *self.command.inputs]
        self._target = targets[0] if targets else None

    def is_target(self, question: Input) -> bool:
        return question is self._target

    def steps(self) -> list[list[Input]]:
        """Split the questions into screens that fit Discord's limits, with the rarely used questions last."""
        steps: list[list[Input]] = [[]]
        for question in sorted(self.questions, key=lambda one: one.rare):
            alike = sum(is_typed(other) == is_typed(question) for other in steps[-1])
            if alike == (_BOXES_A_STEP if is_typed(question) else _MENUS_A_STEP):
                steps.append([])
            steps[-1].append(question)
        return steps

    def step(self) -> list[Input]:
        """Return the questions on the current screen."""
        return self.steps()[self.panel.pages.get("step", 0)]

    @property
    def targets(self) -> list[str]:
        return self.panel.targets or [target.id for target in self.command.targets[:1]]

    def _allowed_choices(self, question: Input) -> Iterator[Choice]:
        """Yield the choices that are allowed with the answers to the other questions."""
        earlier = {one.key: one for one in self.command.inputs}
        for choice in question.choices:
            if choice.only_with is None:
                yield choice
                continue
            key = choice.only_with.key
            answer = self.answer(earlier[key]) if key in earlier else next(iter(self.targets), None)
            if isinstance(answer, bool):
                answer = str(answer).lower()
            if answer in choice.only_with.values:
                yield choice

    def answer(self, question: Input) -> Any:
        """Return the answer that would be sent: the user's, or else the default, or else the first allowed choice."""
        given = self.panel.answers.get(question.key)
        if question.kind != InputKind.CHOICE:
            return _default(question) if given is None else given
        fitting = [choice.value for choice in self._allowed_choices(question)]
        fallbacks = [] if question.required else [_default(question), *fitting]
        return next((one for one in (given, *fallbacks) if one in fitting), None)

    def given(self) -> dict[str, Any]:
        """Return the user's answers. One that no longer fits the others is left out, so that it takes its default."""
        answers = self.panel.answers
        asked = (one for one in self.command.inputs if one.key in answers)
        return {one.key: answers[one.key] for one in asked if self.answer(one) == answers[one.key]}

    def changed(self) -> list[Input]:
        """Return the questions whose answers differ from their defaults."""
        given = self.given()
        return [one for one in self.command.inputs if one.key in given and given[one.key] != _default(one)]

    def unanswered(self) -> list[Input]:
        return [one for one in self.command.inputs if one.required and self.answer(one) is None]

    def options(self, question: Input) -> list[Option]:
        """Return a question's options.

        An option's chance assumes that the other questions have their defaults, so it is left out once any has
        changed.
        """
        has_chances = all(one is question for one in self.changed())

        def option(value: str, one: Target | Choice) -> Option:
            return Option(value, one.label, joined(chance_of(one) if has_chances else "", one.help))

        if self.is_target(question):
            return [option(target.id, target) for target in self.command.targets]
        if question.kind == InputKind.FLAG:
            return [Option(word, word) for word in _FLAGS]
        if question.kind == InputKind.NUMBER:
            return [Option(str(number), str(number)) for number in range(question.min, question.max + 1)]
        return [option(choice.value, choice) for choice in self._allowed_choices(question)]

    def chosen(self, question: Input) -> list[str]:
        """Return a question's answer as option values, or as the text that would be typed for it."""
        if self.is_target(question):
            return self.targets
        match self.answer(question):
            case None | "":
                return []
            case bool(flag):
                return ["Yes" if flag else "No"]
            case int(number) | float(number):
                return [str(int(number))]
            case dict(place):
                return [point(place.get("x", 0), place.get("y", 0))]
            case text:
                return [text]

    def choose(self, question: Input, values: list[str]) -> None:
        if self.is_target(question):
            if len(values) > (most := max(self.command.most_targets, 1)):
                raise RefusedError(f"Choose {most} targets at most.")
            self.panel.targets = values
        elif question.kind == InputKind.FLAG:
            self.panel.answers[question.key] = _FLAGS[values[0]]
        else:
            self.panel.answers[question.key] = int(values[0]) if question.kind == InputKind.NUMBER else values[0]

    def write(self, question: Input, text: str) -> None:
        """Store a typed answer. Empty text restores the default."""
        text = text.strip()
        if not text:
            self.panel.answers.pop(question.key, None)
        elif question.kind == InputKind.NUMBER:
            self.panel.answers[question.key] = _number(question, text)
        elif question.kind == InputKind.PLACE:
            if [text] != self.chosen(question):  # The box starts with a rounded place. Unchanged, keep the exact one.
                self.panel.answers[question.key] = self._place(question, text)
        else:
            self.panel.answers[question.key] = text

    def _place(self, question: Input, text: str) -> dict[str, float]:
        """Read a place that was typed as two numbers, or as the name of a piece that stands there."""
        for name, (x, y) in self.panel.places.items():
            if name.casefold() == text.casefold():
                return {"x": x, "y": y}
        try:
            x, y = map(float, re.split(r"[\s,]+", text.strip("() ")))
        except ValueError:
            raise _invalid_answer(question, text) from None
        if not math.isfinite(x + y):
            raise _invalid_answer(question, text)
        return {"x": x, "y": y}

    def usual_chance(self) -> str:
        """Return the chance that the command lists for these answers, or else its chance for the defaults."""
        changed = self.changed()
        if len(changed) == 1:
            choice = next((one for one in changed[0].choices if one.value == self.answer(changed[0])), None)
            if choice and chance_of(choice):
                return chance_of(choice)
        aimed = [target for target in self.command.targets if target.id in self.targets]
        chance = chance_of(aimed[0] if len(aimed) == 1 else self.command)
        return f"{chance} with the usual answers" if chance and changed else chance


def hint(question: Input) -> str:
    """Describe what may be typed as a question's answer."""
    if question.kind == InputKind.PLACE:
        reach = f", within {question.reach:g}" if question.has_field("reach") else ""
        return f"a place such as 3, 4 or someone's name{reach}"
    if question.kind == InputKind.NUMBER:
        least = f"from {question.min}" if question.has_field("min") else ""
        return joined("a whole number", least, f"up to {question.max}" if question.has_field("max") else "", by=" ")
    return "some words"


def _invalid_answer(question: Input, text: str) -> RefusedError:
    return RefusedError(f'{question.label}: "{clip(text, 50)}" is not valid. Give {hint(question)}.')


def _number(question: Input, text: str) -> int:
    try:
        number = int(text.replace(",", ""))
    except ValueError:
        raise _invalid_answer(question, text) from None
    if (question.has_field("min") and number < question.min) or (question.has_field("max") and number > question.max):
        raise _invalid_answer(question, text)
    return number
