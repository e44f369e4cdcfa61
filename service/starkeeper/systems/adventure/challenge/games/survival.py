"""The Survivalist keeps the party alive until rescue comes."""

from collections.abc import Iterator

from starkeeper.gen.adventure.v1.survival_pb import SurvivalAction, SurvivalSetup, SurvivalState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.wilderness import Expedition
from starkeeper.systems.adventure.challenge.terms import steps
from starkeeper.systems.adventure.rules.figures import fill


class Survival(Expedition[SurvivalState, SurvivalSetup]):
    key = "survival"
    state_type = SurvivalState
    action_type = SurvivalAction

    def complete_setup(self) -> None:
        super().complete_setup()
        fill(self.setup, days=7)

    def status(self, reader: Reader) -> str:
        return f"{self.state.days} of {self.setup.days} days have passed, {self.stores()}"

    def offers(self) -> Iterator[Offer]:
        if self.camp.pending:
            yield from self.hardships()
        else:
            yield Offer("wait", "Wait for rescue", self._wait)

    def _wait(self) -> None:
        if time := self.roll_hardship():
            self.state.days += steps(time)
            self.tell(f"Time passes: day {min(self.state.days, self.setup.days)} of {self.setup.days}.")
            if self.state.days >= self.setup.days:
                self.win("Rescue arrives, and everyone is alive.")
            self.end_round()

    def may_shelter(self) -> bool:
        return True

    def brave_storm(self) -> None:
        """Take the Storm's Stress. A party that is not moving cannot get Lost."""
        self.weather_storm()
        self.end_round()

    def end_round(self, *, pressed_on: bool = False) -> None:
        self.camp.pending = ""
        self.next_round()
