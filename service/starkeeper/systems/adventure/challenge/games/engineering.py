"""The Engineer builds or mends a device, with limited time and Power."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.wording import listing
from starkeeper.gen.adventure.v1.engineering_pb import (
    EngineeringAction,
    EngineeringSetup,
    EngineeringState,
    EngineeringTask,
    Rarity,
)
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import Result, steps
from starkeeper.systems.adventure.rules.figures import fill

PROGRESS_NEEDED = {
    EngineeringTask.REPAIR: {Rarity.COMMON: 3, Rarity.UNCOMMON: 5, Rarity.RARE: 7, Rarity.VERY_RARE: 9},
    EngineeringTask.CREATE: {Rarity.COMMON: 6, Rarity.UNCOMMON: 8, Rarity.RARE: 10, Rarity.VERY_RARE: 12},
}
RECHARGER_POWER = 10


def raw_power_owed(state: EngineeringState) -> int:
    assert state.setup is not None
    return state.shortfalls * state.setup.power_demand


def flaws_of(state: EngineeringState) -> int:
    return state.faulty_wiring + state.missing_parts + state.instabilities


class Engineering(Game[EngineeringState, EngineeringSetup]):
    key = "engineering"
    state_type = EngineeringState
    action_type = EngineeringAction

    def complete_setup(self) -> None:
        fill(self.setup, task=EngineeringTask.CREATE, rarity=Rarity.COMMON, rechargers=1, parts=2, round_limit=10)
        fill(self.setup, power_demand=2, inspiration_cost=2, stabilising_power=1)
        self.state.progress_needed = PROGRESS_NEEDED[self.setup.task][self.setup.rarity]
        self.state.explosion_percent = self._explosion_percent

    def begin(self) -> None:
        state = self.state
        setup = self.setup
        state.parts = setup.parts
        state.power = setup.rechargers * RECHARGER_POWER if setup.portable else self.hits("Mechanics")
        self.tell(f"There is {state.power} Power in hand.")

    def status(self, reader: Reader) -> str:
        state = self.state
        device = "can be called done" if self.complete else f"needs {self._lacking()}"
        return f"The device {device}. It has a {state.explosion_percent}% chance to explode."

    def _lacking(self) -> str:
        state = self.state
        needs = []
        if state.progress < state.progress_needed:
            needs.append(f"{state.progress_needed - state.progress} more Progress")
        if state.shortfalls:
            needs.append(f"{raw_power_owed(state)} raw Power")
        return listing(needs)

    @property
    def complete(self) -> bool:
        return self.state.progress >= self.state.progress_needed and not self.state.shortfalls

    @property
    def _explosion_percent(self) -> int:
        return min(25 * flaws_of(self.state), 100)

    @property
    def pace(self) -> int:
        """The most Power that one action turns into Progress."""
        return max(self.rank("Repair" if self.setup.task == EngineeringTask.REPAIR else "Mechanics"), 1)

    def offers(self) -> Iterator[Offer]:
        if self.complete:
            yield Offer("finish", "Call the device done", self._finish)
            yield Offer("finish_and_use", "Call it done and switch it on", self._use)
        if self.state.rolled:
            yield from self._actions()
        else:
            yield Offer("work", "Work on the device", self._work)

    def _actions(self) -> Iterator[Offer]:
        state = self.state
        setup = self.setup
        if state.shortfalls and state.power >= setup.power_demand:
            yield Offer("supply_power", f"Pump in {setup.power_demand} raw Power", self._supply)
        most = min(state.power, self.pace, state.progress_needed - state.progress)
        for power in range(most, 0, -1):
            label = f"Fabricate with {power} Power"
            yield Offer("fabricate", label, partial(self._fabricate, power), value=power)
        if state.missing_parts and state.parts:
            yield Offer("fit_parts", "Fit a Part", self._fit_parts)
        if state.instabilities and state.power >= setup.stabilising_power:
            yield Offer("repair", f"Repair an Instability, for {setup.stabilising_power} Power", self._repair)
        if state.faulty_wiring:
            yield Offer("rewire", "Fix the wiring", self._rewire)
        if not setup.portable:
            yield Offer("replenish", "Replenish Power", self._replenish)
        if state.inspired and state.progress >= setup.inspiration_cost:
            yield Offer("inspire", f"Undo {setup.inspiration_cost} Progress for a bonus die", self._inspire)
        yield Offer("wait", "Do nothing", self._end_round)

    def _work(self) -> None:
        state = self.state
        state.rolled = True
        match result := self.challenge_die():
            case Result.INSUFFICIENT_POWER:
                state.shortfalls += 1
                self._tell_owed()
            case Result.FAULTY_WIRING:
                state.faulty_wiring += 1
                state.power = max(state.power - 1, 0)
                self.tell(f"Power leaks away, leaving {state.power}.", ruling="engineering-bench")
            case Result.INSPIRATION:
                state.inspired = True
                self.tell(f"This round, {self.setup.inspiration_cost} Progress can be traded for a bonus die.")
            case Result.MISSING_PARTS:
                state.missing_parts += 1
            case Result.INSTABILITY:
                state.instabilities += 1
            case _:
                self._progress(steps(result))
        self._update_explosion_chance()

    def _tell_owed(self) -> None:
        owed = raw_power_owed(self.state)
        line = f"The device cannot be finished until {owed} raw Power is pumped in."
        self.tell(line if self.state.shortfalls else "The device has all its raw Power.", ruling="engineering-power")

    def _update_explosion_chance(self) -> None:
        percent = self._explosion_percent
        if percent != self.state.explosion_percent:
            self.state.explosion_percent = percent
            self.tell(f"The chance of an explosion is now {percent}%.", ruling="engineering-power")

    def _progress(self, points: int) -> None:
        state = self.state
        state.progress += points
        spare = state.progress - state.progress_needed
        if spare > 0:
            self.tell(f"The device has its {state.progress_needed} Progress, and {spare} to spare.")
        else:
            self.tell(f"The device has {state.progress} of {state.progress_needed} Progress.")

    def _fabricate(self, power: int) -> None:
        self.state.power -= power
        self.roll.cite("engineering-bench")
        self._progress(power)
        self._end_round()

    def _replenish(self) -> None:
        self.state.power += self.hits("Mechanics")
        self.tell(f"There is {self.state.power} Power in hand.")
        self._end_round()

    def _supply(self) -> None:
        self.state.power -= self.setup.power_demand
        self.state.raw_power += self.setup.power_demand
        self.state.shortfalls -= 1
        self._tell_owed()
        self._end_round()

    def _rewire(self) -> None:
        self.roll.cite("engineering-bench")
        if self.check("Mechanics", int(self.setup.rarity)):
            self.state.faulty_wiring -= 1
        if self.state.raw_power:
            self.hurt(self.defend("the electric shock", self.state.raw_power, 0).hits)
        self._end_round()

    def _fit_parts(self) -> None:
        self.state.parts -= 1
        self.state.missing_parts -= 1
        self._end_round()

    def _repair(self) -> None:
        self.state.power -= self.setup.stabilising_power
        if self.check("Repair", int(self.setup.rarity)):
            self.state.instabilities -= 1
        self._end_round()

    def _inspire(self) -> None:
        self.state.inspired = False
        self.state.bonus_dice += 1
        self.roll.cite("engineering-power")
        self._progress(-self.setup.inspiration_cost)

    def _end_round(self) -> None:
        self.state.rolled = self.state.inspired = False
        self._update_explosion_chance()
        if self.challenge.round < self.setup.round_limit:
            self.next_round()
        elif self.complete:
            self._finish()
        else:
            self.roll.cite("engineering-bench")
            self.lose(f"Time runs out, and the device still needs {self._lacking()}.")

    def _finish(self) -> None:
        self.win(f"The device is done, with a {self.state.explosion_percent}% chance to explode when it is used.")

    def _use(self) -> None:
        if flaws := flaws_of(self.state):
            face = self.roll.die(4, "an explosion")
            self.tell(f"The d4 shows {face}, and the device explodes on {min(flaws, 4)} or less.")
            if face <= flaws:
                self.lose("The device explodes.")
        self.win("The device is done, and it works.")
