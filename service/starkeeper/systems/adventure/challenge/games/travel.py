"""The Survivalist brings the party across country, with as little harm as possible."""

from collections.abc import Iterator

from starkeeper.gen.adventure.v1.travel_pb import TravelAction, TravelSetup, TravelState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.wilderness import Expedition
from starkeeper.systems.adventure.challenge.terms import steps
from starkeeper.systems.adventure.rules.figures import fill


class Travel(Expedition[TravelState, TravelSetup]):
    key = "travel"
    state_type = TravelState
    action_type = TravelAction

    def complete_setup(self) -> None:
        super().complete_setup()
        fill(self.setup, distance=10)

    def status(self, reader: Reader) -> str:
        return f"The party has crossed {self.state.position} of {self.setup.distance} hexes, {self.stores()}"

    def offers(self) -> Iterator[Offer]:
        if self.camp.pending:
            yield from self.hardships()
        elif self.camp.lost:
            yield Offer("find_way", "Find the way again", self.find_way)
        else:
            yield Offer("travel", "Travel on", self._travel)

    def _travel(self) -> None:
        if going := self.roll_hardship():
            self._cross(steps(going))
            self.end_round()

    def _cross(self, hexes: int) -> None:
        self.state.position += hexes
        self.tell(f"The party moves {hexes}, making {self.state.position} of {self.setup.distance} hexes.")
        if self.state.position >= self.setup.distance:
            for member in self.party:
                wounds = member.sheet.max_hit_points - member.sheet.hit_points
                self.say_of(member, f"arrives with {member.sheet.stress} Stress and {wounds} damage")
            self.win("The party arrives.")

    def end_round(self, *, pressed_on: bool = False) -> None:
        self.camp.pending = ""
        if pressed_on and not self.over:
            self._cross(1)
        if 0 < self.setup.round_limit <= self.challenge.round:
            self.lose("Time runs out before the party arrives.")
        self.next_round()
