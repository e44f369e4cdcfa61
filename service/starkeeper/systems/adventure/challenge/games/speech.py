"""The Commander's motivational speech."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted, listing
from starkeeper.engine.ids import record_id
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.speech_pb import SpeechAction, SpeechResult, SpeechSetup, SpeechState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.terms import PROGRESS, steps
from starkeeper.systems.adventure.rules.characters import conscious

LEAST_MOTIVATION = 3
FULL_LENGTH = 7
SHORTEST = 2


class Speech(Game[SpeechState, SpeechSetup]):
    key = "speech"
    state_type = SpeechState
    action_type = SpeechAction

    @classmethod
    def stock_allies(cls, setup: SpeechSetup) -> list[Character]:
        return [Character() for _ in range(3)]

    def ids_in_setup(self) -> list[list[str]]:
        return [self.setup.listeners]

    def complete_setup(self) -> None:
        self.require_members(self.setup.listeners, "listeners")
        if all(ally.id in self.setup.listeners for ally in self.allies):
            raise not_allowed("CANNOT_ACT", "Nobody has a vote. Leave an ally out of listeners.", "listeners")

    def begin(self) -> None:
        motivation = self.lead.sheet.motivation
        if motivation < LEAST_MOTIVATION:
            message = f"A speech takes at least {LEAST_MOTIVATION} Motivation. Gain some first."
            raise not_allowed("CANNOT_ACT", message, "character.motivation")
        if not self._voters():
            message = "Nobody can vote. Give an ally who is conscious, in view and not among the listeners."
            raise not_allowed("CANNOT_ACT", message, "allies")
        self.motivate(-motivation)
        self.state.length = max(FULL_LENGTH - self.rank("Coordination"), SHORTEST)
        self.roll.say(f"The speech needs {self.state.length} rolls.", about=[self.lead])
        self.roll.cite("speech")
        while self.setup.roll_first and self.state.spoken < self.state.length:
            self._roll_topic()

    def verify(self) -> None:
        state = self.state
        voters = [ally.id for ally in self.allies if ally.id not in self.setup.listeners]
        self.require_unique(state.votes, "votes")
        self.require(all(vote in voters for vote in state.votes), "votes", "Someone with no vote has voted.")

    def _voters(self) -> list[Member]:
        able = [ally for ally in self.open_allies if conscious(ally.sheet) or ally.id in self.state.votes]
        return [ally for ally in able if ally.id not in self.setup.listeners]

    @property
    def _votes(self) -> int:
        return sum(voter.id in self.state.votes for voter in self._voters())

    def status(self, reader: Reader) -> str:
        state = self.state
        topics = f" To speak of: {listing(state.topics)}." if state.topics else ""
        made = min(state.spoken, state.length)
        rolls = f"{made} of {state.length} rolls" if reader.knows(self.lead) else counted(made, "roll")
        return f"{rolls} made, and {counted(self._votes, 'vote')} given.{topics}"

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.topics:
            topic = state.topics[0]
            yield Offer("skip", f"Pass over the {topic} topic", partial(self._close_topic, covered=False))
            yield Offer("covered", f"The {topic} topic was covered", partial(self._close_topic, covered=True))
            yield Offer(
                "covered", f"The {topic} topic was missed", partial(self._close_topic, covered=False), value=False
            )
        elif state.spoken < state.length:
            yield Offer("speak", "Speak on", self._speak)
        else:
            yield Offer("wrap_up", "Wrap up", self._wrap_up)
        waiting = [voter for voter in self._voters() if voter.id not in state.votes]
        if state.spoken and waiting:
            for voter in waiting:
                # Only a stored player character votes directly. Any other ally is played by the challenge's controller,
                # who must not vote for their own speech.
                if record_id(voter.sheet) and not voter.sheet.npc:
                    yield Offer("vote", "Give the Commander a vote", self._vote, actor=voter)
            yield Offer("record_vote", "Record an ally's vote", self._vote, targets=[voter.id for voter in waiting])

    def _speak(self) -> None:
        if self.state.spoken:
            self.next_round()
        self._roll_topic()

    def _roll_topic(self) -> None:
        result = self.challenge_die()
        self.state.spoken += steps(result)
        if result in PROGRESS:
            self.tell("No topic is set, so speak of anything.")
        else:
            self.state.topics.append(result)

    def _close_topic(self, *, covered: bool) -> None:
        self.state.topics.pop(0)
        if covered:
            self.state.covered += 1
        else:
            self.state.missed += 1

    def _vote(self) -> None:
        self.state.votes.append(self.target or self.actor.id)

    def _wrap_up(self) -> None:
        state = self.state
        if not self._votes:
            state.result = SpeechResult.FAILURE
            self.lose("Nobody votes: the speech is a failure.")
            return
        complete = self._votes == len(self._voters())
        state.result = SpeechResult.COMPLETE_SUCCESS if complete else SpeechResult.PARTIAL_SUCCESS
        for ally in self.allies:
            if conscious(ally.sheet):
                self.motivate(2 if complete else 1, ally)
        regained = self._votes
        if state.covered and not state.missed:
            self.tell("Every optional topic was covered, which is worth 1 Motivation.", ruling="speech")
            regained += 1
        self.motivate(regained)
        votes = f"{self._votes} of {counted(len(self._voters()), 'vote')}"
        self.win(f"With {votes}, the speech is a {'complete' if complete else 'partial'} success.")
