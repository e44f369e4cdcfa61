"""Who is in a fight, in what order, and where they stand."""

from bisect import insort
from functools import cached_property
from math import dist
from operator import attrgetter

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.names import suggestion
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.places import Spot, metres_between, put
from starkeeper.systems.onedice.rules.equipment import carried_gear

rank_of = attrgetter("rank")


class Field:
    def __init__(self, combatants: list[Combatant]) -> None:
        self.order = [Fighter(state) for state in combatants]
        self.disturbed: set[str] = set()
        """The ids of those who have moved or dropped during this call."""
        self.index()

    def index(self) -> None:
        """Rebuild every lookup from `order`."""
        self.by_id = {fighter.id: fighter for fighter in self.order}
        self.standing: dict[str, list[Fighter]] = {}
        """The people who are up on each side, in the order of turns. A side with nobody up is left out."""
        self.dying: dict[int, Fighter] = {}
        self.runners = [fighter for fighter in self.order if fighter.state.chased_by]
        self.last_blows = {fighter.id for fighter in self.order if fighter.state.last_blow}
        self.bosses = [fighter for fighter in self.order if fighter.stunt_points and not fighter.adventurer]
        self.vehicles = [fighter for fighter in self.order if fighter.vehicle]
        self._sides: dict[str, str] = {}
        self.__dict__.pop("detectors", None)
        for rank, fighter in enumerate(self.order):
            fighter.rank = rank
            self._enter(fighter)

    def _enter(self, fighter: Fighter) -> None:
        state = fighter.state
        if fighter.dying:
            self.dying[fighter.rank] = fighter
        elif fighter.up and fighter.vehicle is None:
            self._sides[fighter.id] = state.side
            insort(self.standing.setdefault(state.side, []), fighter, key=rank_of)

    def refresh(self, fighter: Fighter) -> None:
        """Update the lookups after a fighter has fallen, left, changed sides or come round."""
        self.disturbed.add(fighter.id)
        self.dying.pop(fighter.rank, None)
        if not fighter.dying:
            fighter.state.dies_after_round = 0
        fighter.note_if_risen()
        if (side := self._sides.pop(fighter.id, None)) is not None:
            self.standing[side].remove(fighter)
            if not self.standing[side]:
                del self.standing[side]
        self._enter(fighter)

    def find(self, wanted: str, field: str) -> Fighter:
        if (fighter := self.by_id.get(wanted)) is None:
            raise self.unknown(wanted, field)
        return fighter

    def unknown(self, wanted: str, field: str) -> CallError:
        hint = suggestion(wanted, (fighter.id for fighter in self.order if not fighter.is_hidden()))
        if not wanted:
            return invalid("INVALID_FIELD", f"This needs the id of its {field}.{hint}", field)
        return invalid("UNKNOWN_ID", f"Nobody here has the id {quoted(wanted)}.{hint}", field)

    @cached_property
    def detectors(self) -> list[Fighter]:
        """The fighters who carry a Psi Detector that is not stowed."""
        carriers = ((fighter, fighter.character) for fighter in self.order if fighter.character is not None)
        return [
            fighter
            for fighter, character in carriers
            if (item := carried_gear(character, "Psi Detector")) and not item.stowed
        ]

    def ride_of(self, fighter: Fighter) -> Fighter | None:
        return self.by_id[fighter.state.aboard] if fighter.state.aboard else None

    def riders(self, ride: Fighter) -> list[Fighter]:
        return [fighter for fighter in self.order if fighter.state.aboard == ride.id]

    def shut_off(self, fighter: Fighter, other: Fighter) -> bool:
        """Whether the fighter is in an enclosed vehicle, and the other is not in the same one."""
        ride = self.ride_of(fighter)
        if ride is None or ride.vehicle is None or other.state.aboard == ride.id:
            return False
        return ride.vehicle.enclosed

    def distance(self, fighter: Fighter, other: Fighter) -> int:
        if fighter.state.chased_by == other.id:
            return 0  # A runner who turns round is caught.
        return metres_between(fighter.spot, other.spot)

    def place(self, fighter: Fighter, spot: Spot) -> None:
        for moved in [fighter, *self.riders(fighter)] if fighter.vehicle else [fighter]:
            moved.spot = spot
            put(moved.state, spot)
            self.disturbed.add(moved.id)

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Return those who are up on other sides, in the order of turns."""
        own = fighter.state.side
        foes: list[Fighter] = []
        for side, members in self.standing.items():
            if side != own:
                foes = sorted(foes + members, key=rank_of) if foes else members.copy()
        return foes

    def nearest_known_foe(self, fighter: Fighter) -> Fighter | None:
        """Return the nearest foe whom the fighter sees. A tie goes to the foe who is earlier in the order of turns."""
        here = fighter.spot
        foes = sorted(self.foes(fighter), key=lambda foe: dist(here, foe.spot))
        return next(filter(fighter.sees, foes), None)

    def hand_to_hand(self, fighter: Fighter) -> list[Fighter]:
        """Return the foes who could stop the fighter walking away, in the order of turns."""
        if fighter.state.aboard:
            return []
        here = fighter.spot
        near = [foe for foe in self.foes(fighter) if not metres_between(here, foe.spot)]
        return [foe for foe in near if foe.alert and not (foe.state.aboard or foe.lies_low)]

    def quarry_of(self, chaser: Fighter) -> Fighter | None:
        """Return the runner whom this fighter is chasing, if any."""
        for runner in self.runners:
            if runner.state.chased_by == chaser.id:
                return runner
        return None

    def end_chase(self, runner: Fighter) -> None:
        if runner.state.chased_by:
            runner.state.clear_field("chased_by")
            self.runners.remove(runner)
