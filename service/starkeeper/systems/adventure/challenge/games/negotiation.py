"""A debate with a Rival before a Decision Maker, or a deal with one other party."""

from collections.abc import Iterator
from functools import partial

from starkeeper.gen.adventure.v1.negotiation_pb import Judgement, NegotiationAction, NegotiationSetup, NegotiationState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import PROGRESS, steps
from starkeeper.systems.adventure.rules.figures import fill

ARGUMENTS = ("Logic", "Deception", "Intimidation", "Charm", "Negotiation")
JUDGEMENTS = {
    Judgement.SOUND: "The argument is sound",
    Judgement.VERY_GOOD: "The argument is very good",
    Judgement.OFF_TOPIC: "The argument misses the point",
    Judgement.FORBIDDEN: "The argument touches a forbidden topic",
}


def worth(pool: int, result: str) -> int:
    return pool // 2 * steps(result)


class Negotiation(Game[NegotiationState, NegotiationSetup]):
    key = "negotiation"
    state_type = NegotiationState
    action_type = NegotiationAction

    def complete_setup(self) -> None:
        fill(self.setup, threshold=10, round_limit=5, rival_pool=4, subtopic_points=2, bonus_dice=2, forbidden_cost=2)

    def begin(self) -> None:
        self.tell(f"It takes {self.setup.threshold} Progress, within {self.setup.round_limit} rounds.")

    def verify(self) -> None:
        state = self.state
        sound = not state.argument or (state.argument in ARGUMENTS and state.pending)
        self.require(sound, "argument", "The argument needs a known skill, and a die result to speak to.")

    def status(self, reader: Reader) -> str:
        state = self.state
        setup = self.setup
        rival = "" if setup.deal else f" against the Rival's {state.rival_progress}"
        subject = f" The subject is {state.pending}." if state.pending and self._on_subtopic() else ""
        return f"Progress is {state.progress}{rival}, and {setup.threshold} settles it.{subject}"

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if not state.pending:
            yield Offer("speak", "Take the floor", self._speak)
        elif state.argument:
            for judgement, label in JUDGEMENTS.items():
                yield Offer("judge", label, partial(self._judge, judgement), value=judgement)
        else:
            best_first = sorted(ARGUMENTS, key=self.pool, reverse=True)
            for skill in best_first:
                yield Offer("argue", f"Argue by {skill}", partial(self._argue, skill, refuting=False), value=skill)
            if state.rival_progress:
                for skill in best_first:
                    yield Offer("refute", f"Refute by {skill}", partial(self._argue, skill, refuting=True), value=skill)
            if self._on_subtopic():
                yield Offer("duck", f"Duck the {state.pending} question", partial(self._forfeit, 1))
                if self.setup.deal:
                    yield Offer("concede", f"Make a concession: {state.pending}", self._concede)

    def _on_subtopic(self) -> bool:
        return self.state.pending not in PROGRESS

    def _speak(self) -> None:
        self.state.pending = self.challenge_die()

    def _argue(self, skill: str, *, refuting: bool) -> None:
        self.state.argument = skill
        self.state.refuting = refuting

    def _judge(self, judgement: Judgement) -> None:
        state = self.state
        setup = self.setup
        self.roll.cite("negotiation")
        very_good = judgement == Judgement.VERY_GOOD
        if judgement == Judgement.FORBIDDEN:
            self._forfeit(setup.forbidden_cost)
        elif judgement == Judgement.OFF_TOPIC:
            self._forfeit(1)
        elif not self._on_subtopic():
            self._score(worth(self.pool(state.argument), state.pending) * (2 if very_good else 1))
        else:
            ours = self.hits(state.argument, bonus=setup.bonus_dice if very_good else 0)
            theirs = self.rival_score("The other side", setup.rival_pool, f"the {state.pending} subtopic")
            if ours >= theirs:
                self._score(setup.subtopic_points if ours > theirs else 0)
            elif setup.deal:
                self._forfeit(1)
            else:
                self._rival_scores(setup.subtopic_points)
                self._end_turn()

    def _score(self, points: int) -> None:
        state = self.state
        if state.refuting:
            state.rival_progress = max(state.rival_progress - points, 0)
            self.tell(f"The refutation is worth {points}: the Rival has {state.rival_progress} Progress.")
        else:
            state.progress += points
            self.tell(f"That is worth {points}: the players have {state.progress} Progress.")
        self._end_turn()

    def _forfeit(self, points: int) -> None:
        self.state.progress = max(self.state.progress - points, 0)
        self.tell(f"That costs {points}: the players have {self.state.progress} Progress.", ruling="negotiation")
        self._end_turn()

    def _concede(self) -> None:
        self.state.concessions = [*self.state.concessions, self.state.pending][-50:]
        self.roll.cite("deal")
        self._score(self.setup.subtopic_points)

    def _rival_scores(self, points: int) -> None:
        self.state.rival_progress += points
        self.tell(f"The Rival gains {points}, and has {self.state.rival_progress} Progress.")

    def _end_turn(self) -> None:
        state = self.state
        setup = self.setup
        state.pending = ""
        state.argument = ""
        state.refuting = False
        self._end_if_decided()
        if not (self.over or setup.deal or state.rivals_turn):
            self.tell("The Rival speaks.")
            result = self.challenge_die(gamekeepers=True)
            if result not in PROGRESS:
                state.pending = result
                state.rivals_turn = True
                return
            self._rival_scores(worth(setup.rival_pool, result))
            self._end_if_decided()
        state.rivals_turn = False
        if self.challenge.round < setup.round_limit:
            self.next_round()
        elif setup.deal:
            self.lose("Time is up, and there is no deal.")
        elif state.progress > state.rival_progress:
            self.win("Time is up, and the players are ahead.")
        else:
            self.lose("Time is up, and the players are not ahead.")

    def _end_if_decided(self) -> None:
        if self.state.progress >= self.setup.threshold:
            prize = "the deal is struck" if self.setup.deal else "win the debate"
            self.win(f"The players reach {self.setup.threshold} Progress, and {prize}.")
        elif self.state.rival_progress >= self.setup.threshold:
            self.lose(f"The Rival reaches {self.setup.threshold} Progress, and wins the debate.")
