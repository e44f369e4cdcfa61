"""Who is in a fight, in what order, and where they stand on its line.

Those who are up are kept sorted by position on each side, so that finding the nearest foe does not look at everyone.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator
from functools import cached_property

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.names import suggestion
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.rules.equipment import carried_gear

FURTHEST = 1_000_000
_Spot = tuple[int, int]
"""A position, and then a rank."""


class Field:
    def __init__(self, combatants: list[Combatant]) -> None:
        self.order = [Fighter(state) for state in combatants]
        self.disturbed: set[str] = set()
        """The ids of those who have moved or dropped during this call."""
        self.index()

    def index(self) -> None:
        """Start afresh from `order`."""
        self.by_id = {fighter.id: fighter for fighter in self.order}
        self.lines: dict[str, list[_Spot]] = {}
        """Each side that has someone up."""
        self.dying: dict[int, Fighter] = {}
        self.runners = [fighter for fighter in self.order if fighter.state.chased_by]
        self.last_blows = {fighter.id for fighter in self.order if fighter.state.last_blow}
        self.bosses = [fighter for fighter in self.order if fighter.stunt_points and not fighter.adventurer]
        self._placed: dict[str, tuple[str, _Spot]] = {}
        self.__dict__.pop("detectors", None)
        for rank, fighter in enumerate(self.order):
            fighter.rank = rank
            self._enter(fighter)

    def _enter(self, fighter: Fighter) -> None:
        state = fighter.state
        if fighter.dying:
            self.dying[fighter.rank] = fighter
        elif fighter.up and fighter.vehicle is None:
            spot = state.position, fighter.rank
            self._placed[fighter.id] = state.side, spot
            insort(self.lines.setdefault(state.side, []), spot)

    def refresh(self, fighter: Fighter) -> None:
        """Take note that a fighter has moved, dropped, left or come round."""
        self.disturbed.add(fighter.id)
        self.dying.pop(fighter.rank, None)
        if not fighter.dying:
            fighter.state.dies_after_round = 0
        if placed := self._placed.pop(fighter.id, None):
            side, spot = placed
            line = self.lines[side]
            del line[bisect_left(line, spot)]
            if not line:
                del self.lines[side]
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
        """Those with a Psi Detector switched on."""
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
        """Whether the hull of the fighter's vehicle lies between them."""
        ride = self.ride_of(fighter)
        if ride is None or ride.vehicle is None or other.state.aboard == ride.id:
            return False
        return ride.vehicle.enclosed

    def distance(self, fighter: Fighter, other: Fighter) -> int:
        if fighter.state.chased_by == other.id:
            return 0  # A runner who turns round is caught.
        return abs(fighter.state.position - other.state.position)

    def place(self, fighter: Fighter, position: int) -> None:
        for moved in [fighter, *self.riders(fighter)] if fighter.vehicle else [fighter]:
            moved.state.position = max(-FURTHEST, min(position, FURTHEST))
            self.refresh(moved)

    def nearest_foe(self, fighter: Fighter) -> Fighter | None:
        """Return the nearest who is up on another side; of several, the first in the order of turns."""
        here = fighter.state.position
        best = None
        for side, line in self.lines.items():
            if side != fighter.state.side:
                after = bisect_left(line, (here, 0))
                spots = line[after : after + 1]
                if after:
                    spots.append(line[bisect_left(line, (line[after - 1][0], 0))])
                nearest = min((abs(position - here), rank) for position, rank in spots)
                best = nearest if best is None else min(best, nearest)
        return None if best is None else self.order[best[1]]

    def nearest_known_foe(self, fighter: Fighter) -> Fighter | None:
        """The same, among those whom the fighter sees."""
        foe = self.nearest_foe(fighter)
        if foe is None or fighter.sees(foe):
            return foe
        here = fighter.state.position
        own = fighter.state.side
        spots = (spot for side, line in self.lines.items() if side != own for spot in line)
        seen = [(abs(position - here), rank) for position, rank in spots if fighter.sees(self.order[rank])]
        return self.order[min(seen)[1]] if seen else None

    def hand_to_hand(self, fighter: Fighter) -> Iterator[Fighter]:
        """Yield the foes who could stop the fighter walking away."""
        here = fighter.state.position
        for side, line in () if fighter.state.aboard else self.lines.items():
            if side != fighter.state.side:
                for place in range(bisect_left(line, (here, 0)), bisect_left(line, (here + 1, 0))):
                    foe = self.order[line[place][1]]
                    if foe.alert and not foe.state.aboard:
                        yield foe

    def quarry_of(self, chaser: Fighter) -> Fighter | None:
        for runner in self.runners:
            if runner.state.chased_by == chaser.id:
                return runner
        return None

    def end_chase(self, runner: Fighter) -> None:
        if runner.state.chased_by:
            runner.state.clear_field("chased_by")
            self.runners.remove(runner)
