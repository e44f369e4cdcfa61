"""Turns a game's offers into the commands that one viewer may run, and a chosen command back into a call."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple

from starkeeper.core.errors import CallError, invalid, not_allowed
from starkeeper.core.names import suggestion
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.views.inputs import input_of, read_answer
from starkeeper.engine.views.offers import TARGET, Answers, Group, Offer, Option, Question
from starkeeper.gen.v1.command_pb import Choice, Command, Dependence, Input, InputKind, Target
from starkeeper.secrecy.subjects import Reader, Subject

LONGEST_ID = 40


def command_id(offer: Offer) -> str:
    whole = f"{offer.key}:{offer.actor.id}" if offer.actor else offer.key
    if len(whole) <= LONGEST_ID:
        return whole
    return f"{whole[: LONGEST_ID - 9]}~{sha256(whole.encode()).hexdigest()[:8]}"


def not_on_offer(wanted: str) -> CallError:
    message = f"The command {quoted(wanted)} is not on offer. Choose from the view as it is now."
    return not_allowed("UNKNOWN_COMMAND", message, "commandId")


class Way(NamedTuple):
    """One set of answers that is accepted, and what it builds."""

    answers: Answers
    built: Any


class Menu:
    """`accepts(offer, built)` says whether the rules, and the viewer's permissions, would let a call through."""

    def __init__(self, member_id: str | None, accepts: Callable[[Offer, Any], bool]) -> None:
        self._is_gamekeeper = member_id is None
        self._member_id = member_id
        self._accepts = accepts

    def _reader(self) -> Reader:
        return Reader(self._member_id)

    def may_know_of(self, offer: Offer) -> bool:
        if self._is_gamekeeper:
            return True
        things = [thing for thing in (offer.actor, *offer.about) if thing is not None]
        return not offer.gamekeeper_only and all(map(self._reader().knows, things))

    def command(self, offer: Offer) -> Command | None:
        """Return an offer as a command, or None if the viewer has no legal way to do it."""
        if not self.may_know_of(offer):
            return None
        ways = [way for aims in self._each_aim(offer) if (way := self._first_way(offer, aims, {}))]
        if not ways:
            return None
        group = offer.group if isinstance(offer.group, Group) else Group(offer.group)
        command = Command(
            id=command_id(offer),
            label=offer.label if isinstance(offer.label, str) else self._reader().read(offer.label),
            group=group.heading,
            group_key=group.key,
            help=offer.help,
            verb=offer.verb or None,
            drags=offer.drags or None,
            actor=offer.actor.id if offer.actor else "",
            confirm=offer.confirm if isinstance(offer.confirm, str) else offer.confirm(self._member_id),
            inputs=list(self._inputs(offer, ways)),
        )
        if offer.targets is not None:
            command.targets = [self._target(offer, way) for way in ways]
            command.most_targets = min(offer.most_targets, len(ways))
        elif (chance := self._chance(offer, ways[0].answers)) is not None:
            command.chance = chance
        return command

    def _each_aim(self, offer: Offer) -> list[list[Option]]:
        return [[]] if offer.targets is None else [[aim] for aim in self._aims(offer)]

    def _aims(self, offer: Offer) -> Iterator[Option]:
        for target in offer.targets or ():
            if isinstance(target, Option):
                yield target
            elif self._reader().sees(target):
                name = self._reader().read(lambda reader: reader.name(target))  # noqa: B023 - it is read at once
                yield Option(target.id, name, target, offer.target_help(target) if offer.target_help else "")

    def _ways(self, offer: Offer, aims: Sequence[Option], given: Mapping[str, Any]) -> Iterator[Way]:
        """Yield each way to answer the questions that `given` leaves open, the best first, whether legal or not."""
        questions = [question for question in offer.questions if question.key not in given]
        keys = [question.key for question in questions]
        for rest in product(*map(_answers_to_try, questions)):
            answers = Answers(aims, {**given, **dict(zip(keys, rest, strict=True))})
            if (built := offer.build(answers)) is not None:
                yield Way(answers, built)

    def _first_way(self, offer: Offer, aims: Sequence[Option], given: Mapping[str, Any]) -> Way | None:
        return next((way for way in self._ways(offer, aims, given) if self._accepts(offer, way.built)), None)

    def _target(self, offer: Offer, way: Way) -> Target:
        aim = way.answers.aims[0]
        return Target(id=aim.value, label=aim.label, help=aim.help, chance=self._chance(offer, way.answers))

    def _chance(self, offer: Offer, answers: Answers) -> float | None:
        subjects = [target for target in answers.targets if isinstance(target, Subject)]
        if offer.chance is None or not all(map(self._reader().knows, [*subjects, *offer.chance_about])):
            return None
        chance = offer.chance(answers)
        return None if chance is None else round(chance, 4)

    def _inputs(self, offer: Offer, ways: list[Way]) -> Iterator[Input]:
        usual = ways[0]
        open_answers = {TARGET: {way.answers.target_id: way for way in ways}}
        for question in offer.questions:
            asked = input_of(question, usual.answers.given[question.key])
            open_answers[question.key] = {}
            earlier = open_answers[question.depends_on] if question.depends_on else {"": usual}
            for option in question.options:
                if not (found := self._ways_with(offer, question, option, earlier)):
                    continue
                open_answers[question.key][option.value] = way = next(iter(found.values()))
                listed = Choice(value=option.value, label=option.label, help=option.help, place=option.place)
                if option.value in question.featured:
                    listed.featured = True
                if len(found) < len(earlier):
                    listed.only_with = Dependence(key=question.depends_on, values=list(found))
                if len(ways) == 1 and (chance := self._chance(offer, way.answers)) is not None:
                    listed.chance = chance
                asked.choices.append(listed)
            yield asked

    def _ways_with(self, offer: Offer, question: Question, option: Option, earlier: dict[str, Way]) -> dict[str, Way]:
        """For each earlier answer that an option can go with, return one legal way to choose both."""
        found = {}
        for value, (answers, built) in earlier.items():
            if not question.is_checked:
                found[value] = Way(Answers(answers.aims, {**answers.given, question.key: option}), built)
                continue
            given = {key: answer for key, answer in answers.given.items() if key == question.depends_on}
            if way := self._first_way(offer, answers.aims, {**given, question.key: option}):
                found[value] = way
        return found

    def call_for(self, offer: Offer, target_ids: Sequence[str], inputs: Mapping[str, Any]) -> Any:
        """Return the action or request that a command builds. It may be illegal, and the game's call then says why."""
        given = _read_inputs(offer, inputs)
        tries = [self._chosen_aims(offer, target_ids)] if target_ids else self._each_aim(offer)
        if not tries:
            raise not_on_offer(command_id(offer))
        for aims in tries:
            if way := self._first_way(offer, aims, given):
                return way.built
        for aims in tries:
            if way := next(self._ways(offer, aims, given), None):
                return way.built
        raise invalid("INVALID_FIELD", "These answers do not go together. Choose from what the view offers.", "inputs")

    def _chosen_aims(self, offer: Offer, target_ids: Sequence[str]) -> list[Option]:
        most = 0 if offer.targets is None else offer.most_targets
        if len(target_ids) > most:
            raise invalid("INVALID_FIELD", f"This command takes {counted(most, 'target')} at most.", "targets")
        known = {aim.value: aim for aim in self._aims(offer)}
        for place, target_id in enumerate(target_ids):
            if target_id not in known:
                message = f"This command cannot be aimed at {quoted(target_id)}. Choose from its targets."
                raise invalid("INVALID_TARGET", message, f"targets[{place}]")
        return [known[target_id] for target_id in target_ids]


def _answers_to_try(question: Question) -> Sequence[Any]:
    if question.kind != InputKind.CHOICE:
        return [question.default]
    options = sorted(question.options, key=lambda option: option.value != question.default)
    return options if question.is_checked else options[:1]


def as_drafted(offer: Offer, target_id: str, inputs: Mapping[str, Any]) -> Offer:
    """Return an offer with one target, if one is named, and with these answers as its defaults."""
    given = _read_given(offer, inputs)
    defaults = {key: answer.value if isinstance(answer, Option) else answer for key, answer in given.items()}
    questions = [replace(one, default=defaults.get(one.key, one.default)) for one in offer.questions]
    targets = offer.targets
    if targets and target_id:
        targets = [one for one in targets if (one.value if isinstance(one, Option) else one.id) == target_id]
    return replace(offer, questions=questions, targets=targets)


def _read_given(offer: Offer, inputs: Mapping[str, Any]) -> dict[str, Any]:
    questions = {question.key: question for question in offer.questions}
    given = {}
    for key, written in inputs.items():
        if key not in questions:
            raise invalid(
                "INVALID_FIELD", f"This command has no input {quoted(key)}.{suggestion(key, questions)}", "inputs"
            )
        if written is not None and (written != "" or questions[key].is_clearable):
            given[key] = read_answer(questions[key], written)
    return given


def _read_inputs(offer: Offer, inputs: Mapping[str, Any]) -> dict[str, Any]:
    given = _read_given(offer, inputs)
    for question in offer.questions:
        if question.is_required and question.key not in given:
            raise invalid("INVALID_FIELD", f"{quoted(question.label)} needs an answer.", f"inputs.{question.key}")
    return given
