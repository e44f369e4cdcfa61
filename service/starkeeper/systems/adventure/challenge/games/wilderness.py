"""What Survival, Tracking and Travel share: hunger, thirst, weariness, storms and Encounters."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from starkeeper.gen.adventure.v1.survival_pb import SurvivalSetup, SurvivalState
from starkeeper.gen.adventure.v1.tracking_pb import TrackingSetup, TrackingState
from starkeeper.gen.adventure.v1.travel_pb import TravelSetup, TravelState
from starkeeper.gen.adventure.v1.wilderness_pb import Camp, Outfit
from starkeeper.secrecy.subjects import Side
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.terms import TRACKS, Result
from starkeeper.systems.adventure.rules.characters import conscious
from starkeeper.systems.adventure.rules.figures import fill

State = TypeVar("State", bound=SurvivalState | TrackingState | TravelState)
Setup = TypeVar("Setup", bound=SurvivalSetup | TrackingSetup | TravelSetup)
RATIONS = 2
_STORES: dict[str, str] = {Result.FOOD: "food", Result.WATER: "water"}
"""The field of the camp that each result draws on."""
_FACING: dict[str, str] = {
    Result.FOOD: " The party is hungry.",
    Result.WATER: " The party is thirsty.",
    Result.REST: " The party is tired.",
    Result.STORM: " A Storm is coming.",
    Result.ENCOUNTER: " There is an Encounter.",
    Result.TRACK: " There are tracks.",
    Result.TRACK_TWICE: " There are fresh tracks.",
}


class Expedition(Game[State, Setup], ABC):
    def ids_in_setup(self) -> list[list[str]]:
        outfit = self.setup.outfit
        return [outfit.scouts, outfit.guards] if outfit else []

    def complete_setup(self) -> None:
        self.mouths = [self.lead, *self.open_allies]
        """The participants who share the Food and Water."""
        self.outfit = self.setup.outfit = self.setup.outfit or Outfit()
        self.camp = self.state.camp = self.state.camp or Camp()
        fill(self.outfit, food=RATIONS * len(self.mouths), water=RATIONS * len(self.mouths), difficulty=2)
        self.require_members(self.outfit.scouts, "outfit.scouts")
        self.require_members(self.outfit.guards, "outfit.guards")

    def begin(self) -> None:
        self.camp.food = self.outfit.food
        self.camp.water = self.outfit.water
        self.tell(self.status, ruling="wilderness")

    @abstractmethod
    def end_round(self, *, pressed_on: bool = False) -> None:
        """End the round. `pressed_on` is true if the party paid a price to keep moving."""

    def stores(self) -> str:
        camp = self.camp
        facing = _FACING.get(camp.pending, " The party is Lost." if camp.lost else "")
        return f"with {camp.food} Food and {camp.water} Water.{facing}"

    def survival_roll(self) -> bool:
        return self.check("Survival", self.outfit.difficulty)

    def roll_hardship(self) -> str:
        """Roll the challenge die, and return a Track result for the caller to play.

        Any other result is a hardship. It is stored to wait for a choice, and an empty string is returned.
        """
        result = self.challenge_die()
        if result in TRACKS:
            return result
        self.camp.pending = result
        if result == Result.ENCOUNTER:
            self._encounter()
        return ""

    def _on_their_feet(self, ids: list[str]) -> list[Member]:
        return [member for member in map(self.member, dict.fromkeys(ids)) if conscious(member.sheet)]

    def _encounter(self) -> None:
        self.roll.cite("wilderness-encounter")
        for scout in self._on_their_feet(self.outfit.scouts):
            if self.check("Stealth", self.outfit.difficulty, scout):
                with self.if_noticed(scout):
                    self.tell("A Scout intercepts the Encounter.")
                    self.spark("A Scout has intercepted an Encounter.", "reconnaissance")
                return
        if guards := self._on_their_feet(self.outfit.guards):
            with self.roll.if_seen(Side("The Guards", guards)):
                self.tell("The Guards act first.")
                self.spark("An Encounter reaches the Guards, who act first.", "guard")

    def hardships(self) -> Iterator[Offer]:
        camp = self.camp
        match camp.pending:
            case Result.FOOD | Result.WATER:
                enough = getattr(camp, _STORES[camp.pending]) >= len(self.mouths)
                yield Offer("procure", f"Stop to find {camp.pending}", self._procure)
                label = f"Use the party's {camp.pending}" if enough else f"Go short of {camp.pending}"
                yield Offer("consume", label, self._press_on_with_stores)
            case Result.REST:
                yield Offer("rest", "Stop and rest", self._rest)
                yield Offer("push_on", "Push on, for 1 Stress each", self._push_on)
            case Result.STORM:
                if self.may_shelter():
                    yield Offer("shelter", "Find shelter", self._shelter)
                yield Offer("push_on", "Brave the Storm", self.brave_storm)
            case Result.ENCOUNTER:
                yield Offer("overcome", "The party comes through the Encounter", self.end_round)
                yield Offer(
                    "overcome",
                    "The party is beaten",
                    partial(self.lose, "An Encounter is too much for the party."),
                    value=False,
                )

    def may_shelter(self) -> bool:
        options = self.challenge.options
        return not (options and options.no_shelter_on_the_move)

    def _procure(self) -> None:
        store = _STORES[self.camp.pending]
        spare = self.hits("Survival") - self.outfit.difficulty
        if spare >= 0:
            setattr(self.camp, store, getattr(self.camp, store) + spare)
            self.tell(f"Against difficulty {self.outfit.difficulty}, that is {store} for all and {spare} to keep.")
        else:
            self.tell(f"Against difficulty {self.outfit.difficulty}, no {store} is found.")
            self._consume()
        self.end_round()

    def _consume(self) -> None:
        store = _STORES[self.camp.pending]
        held = getattr(self.camp, store)
        setattr(self.camp, store, max(held - len(self.mouths), 0))
        self.tell(f"The party uses {min(held, len(self.mouths))} {store}, leaving {getattr(self.camp, store)}.")
        for member in self.mouths[held:]:
            self.stress(1, member)

    def _press_on_with_stores(self) -> None:
        self._consume()
        self.end_round(pressed_on=True)

    def _rest(self) -> None:
        self.tell("The party stops to rest, and is spared the Stress.", ruling="wilderness")
        self.end_round()

    def _push_on(self) -> None:
        self._stress_all()
        self.end_round(pressed_on=True)

    def _stress_all(self) -> None:
        for member in self.party:
            self.stress(1, member)

    def _shelter(self) -> None:
        self.roll.cite("wilderness-storm")
        if self.survival_roll():
            self.tell("The party sits the Storm out in shelter.")
        else:
            self.tell("There is no shelter, so everyone must resist the Storm or take Stress.")
            self.weather_storm()
        self.end_round()

    def weather_storm(self) -> None:
        self.roll.cite("wilderness-storm")
        for member in self.party:
            if not self.check("Resistance", self.outfit.difficulty, member):
                self.stress(1, member)

    def brave_storm(self) -> None:
        """Keep moving through a Storm."""
        self.roll.cite("wilderness-storm")
        self._stress_all()
        if not self.over and not self.survival_roll():
            self.camp.lost = True
            self.tell("The party is Lost.")
        self.end_round(pressed_on=not self.camp.lost)

    def find_way(self) -> None:
        self.camp.lost = not self.survival_roll()
        self.tell("The party is still Lost." if self.camp.lost else "The party finds its way.")
        self.end_round()

    def falls(self, who: Member) -> None:
        if who in self.mouths:
            self.lose("One of the party collapses.")
