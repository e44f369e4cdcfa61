"""The Survivalist chases a quarry across the race board."""

from collections.abc import Iterator

from starkeeper.core.errors import invalid
from starkeeper.gen.adventure.v1.tracking_pb import TrackingAction, TrackingSetup, TrackingState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.race import COURSE, HEAD_START
from starkeeper.systems.adventure.challenge.games.wilderness import Expedition
from starkeeper.systems.adventure.challenge.terms import TRACKS, steps
from starkeeper.systems.adventure.rules.figures import fill


class Tracking(Expedition[TrackingState, TrackingSetup]):
    key = "tracking"
    state_type = TrackingState
    action_type = TrackingAction

    def complete_setup(self) -> None:
        super().complete_setup()
        setup = self.setup
        fill(setup, head_start=HEAD_START)
        fill(setup, goal=setup.head_start + COURSE)
        if setup.goal <= setup.head_start:
            raise invalid(
                "INVALID_FIELD", f"The quarry starts on {setup.head_start}. Set the goal beyond that.", "goal"
            )

    def begin(self) -> None:
        self.state.quarry = self.setup.head_start
        self.roll.cite("race-goal")
        super().begin()

    def status(self, reader: Reader) -> str:
        quarry = self.state.quarry
        party = self.state.position
        return f"The quarry is on space {quarry} of {self.setup.goal} and the party on {party}, {self.stores()}"

    def offers(self) -> Iterator[Offer]:
        if self.camp.pending in TRACKS:
            yield Offer("follow", "Follow the tracks", self._follow)
        elif self.camp.pending:
            yield from self.hardships()
        elif self.camp.lost:
            yield Offer("find_way", "Find the way again", self.find_way)
        else:
            yield Offer("track", "Track the quarry", self._track)

    def _track(self) -> None:
        if tracks := self.roll_hardship():
            self.camp.pending = tracks

    def _follow(self) -> None:
        if self.survival_roll():
            self._close_in(steps(self.camp.pending))
        else:
            self.tell("The party gains no ground.")
        self.end_round()

    def _close_in(self, spaces: int) -> None:
        self.state.position += spaces
        self.tell(f"The party moves {spaces}, to space {self.state.position}.")
        if self.state.position >= self.state.quarry:
            self.spark("The party has caught up, and may stalk the quarry or talk to it.", "reconnaissance", "comms")
            self.win("The party catches up with the quarry.")

    def end_round(self, *, pressed_on: bool = False) -> None:
        self.camp.pending = ""
        if pressed_on and not self.over:
            self._close_in(1)
        if not self.over:
            spaces = self.rival_move("The quarry")
            self.state.quarry += spaces
            self.tell(f"The quarry {'moves to' if spaces else 'stays on'} space {self.state.quarry}.")
            if self.state.quarry >= self.setup.goal:
                self.lose(f"The quarry reaches space {self.setup.goal}, and gets away.")
        self.next_round()
