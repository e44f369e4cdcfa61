"""Turns a challenge's offers into commands, one for each kind of offer. The choice of automatic play comes first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice, text
from starkeeper.gen.adventure.v1.challenge_pb import Action
from starkeeper.secrecy.subjects import Subject
from starkeeper.systems.adventure.catalog import GUIDES, role_for
from starkeeper.systems.adventure.challenge.game import Offer as ChallengeOffer
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.offers import Offers
from starkeeper.systems.adventure.challenge.turns import ChallengeRules
from starkeeper.systems.adventure.views.advice import advice
from starkeeper.systems.adventure.views.challenges import CHALLENGE_VIEWS, scanner
from starkeeper.systems.adventure.views.wording import Attempt, Wording

_WAY = "way"
_TEXT = "text"
_TOKENS = "tokens"
_LONGEST_TEXT = 100
_MOTIVATION = ", for 1 Motivation"


class _Worded(NamedTuple):
    offer: ChallengeOffer
    wording: Wording


def offers(rules: ChallengeRules, actor: Member) -> Iterator[Offer]:
    game = rules.game
    listed = rules.offers
    word = CHALLENGE_VIEWS[game.key].wording
    worded = [_Worded(offer, word(game, offer)) for offer in listed.all if listed.actor_of(offer) is actor]
    worded = [one for one in worded if not one.wording.is_pointless]
    free = {id(one.offer) for one in worded if not one.wording.costs_motivation}
    usual, target = next((pair for pair in advice(listed, actor) if id(pair[0]) in free), (None, ""))
    worded.sort(key=lambda one: (one.wording.costs_motivation, one.wording.rank, one.offer is not usual))
    kinds: dict[str, list[_Worded]] = {}
    for one in worded:
        kinds.setdefault(one.wording.key or one.offer.field, []).append(one)
    for key, kind in kinds.items():
        yield _Command(listed, actor, kind).offer(key, target if kind[0].offer is usual else "")
    if game.glimpse():
        yield scanner.look(actor)


class _Command:
    """One actor's offers of one kind, best first, which together make one command."""

    def __init__(self, listed: Offers, actor: Member, kind: Sequence[_Worded]) -> None:
        self._listed = listed
        self._game = listed.game
        self._actor = actor
        self._kind = kind
        self._first, self._wording = kind[0]

    def offer(self, key: str, best_target: str) -> Offer:
        wording = self._wording
        is_gamekeepers = self._listed.is_gamekeepers(self._first)
        label = wording.label or self._first.label
        if wording.costs_motivation:
            key += "-extra"  # A button that was drawn while the action was free must not spend a point later.
            label = label.removesuffix(_MOTIVATION) + _MOTIVATION
        role = role_for(GUIDES.find(self._game.key)).name if self._actor is self._game.lead else "Ally"
        return Offer(
            key.replace("_", "-"),
            label,
            self._action,
            help=wording.help,
            group=GAMEKEEPER if is_gamekeepers else role,
            actor=self._actor,
            targets=self._targets(best_target),
            questions=list(self._questions()),
            confirm=wording.confirm,
            chance=self._chance,
            chance_about=[self._game.vehicle] if self._game.challenge.vehicle else [],
            gamekeeper_only=is_gamekeepers,
        )

    def _targets(self, best: str) -> list[Subject | Option] | None:
        if self._wording.option and not self._wording.question:
            return [one.wording.option for one in self._kind if one.wording.option]
        ids = dict.fromkeys(target for one in self._kind for target in one.offer.targets)
        return [self._target(id) for id in sorted(ids, key=lambda id: id != best)] or None

    def _target(self, id: str) -> Subject | Option:
        if self._wording.aim:
            return self._wording.aim(id)
        return next((member for member in self._game.party if member.id == id), Option(id, piece_name(id)))

    def _questions(self) -> Iterator[Question]:
        wording = self._wording
        offer = self._first
        if offer.prompt:
            answer = wording.option.value if wording.option else ""
            yield text(_TEXT, wording.question, answer or str(offer.value), longest=_LONGEST_TEXT, required=not answer)
        elif wording.question:
            options = {one.wording.option.value: one.wording.option for one in self._kind if one.wording.option}
            yield choice(_WAY, wording.question, options.values(), depends_on=TARGET if offer.targets else "")
        sheet = self._actor.sheet
        rolls = any(one.wording.takes_tokens for one in self._kind)
        if rolls and (sheet.focus_tokens or (sheet.target_locks and wording.locks)):
            spend = Option("spend", "Spend them if they help", True)
            whose = "Their tokens" if self._listed.is_gamekeepers(offer) else "Your tokens"
            yield choice(_TOKENS, whose, [Option("keep", "Keep them", False), spend], checked=False)

    def _taken(self, answers: Answers) -> _Worded | None:
        if self._first.prompt:
            return self._kind[0]
        answer = answers.given[_WAY].value if _WAY in answers.given else answers.target_id
        for one in self._kind:
            is_answer = one.wording.option is None or one.wording.option.value == answer
            if is_answer and (not one.offer.targets or answers.target_id in one.offer.targets):
                return one
        return None

    def _action(self, answers: Answers) -> Action | None:
        if (taken := self._taken(answers)) is None:
            return None
        action = self._listed.action(taken.offer, answers.get(_TEXT, ""))
        action.target = answers.target_id if taken.offer.targets else ""
        action.save_tokens = not answers.get(_TOKENS, False)
        return action

    def _chance(self, answers: Answers) -> float | None:
        taken = self._taken(answers)
        if taken is None or taken.wording.chance is None:
            return None
        sheet = self._actor.sheet
        spends = answers.get(_TOKENS, False)
        attempt = Attempt(answers.target_id, spends and sheet.focus_tokens > 0, spends and sheet.target_locks > 0)
        return taken.wording.chance(attempt)
