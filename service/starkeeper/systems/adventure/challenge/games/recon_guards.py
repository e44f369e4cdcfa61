"""The opposition's half of a Reconnaissance: the challenge die, the Guards, and the end of each turn."""

from abc import ABC

from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.reconnaissance_pb import (
    Barrier,
    ReconnaissanceSetup,
    ReconnaissanceState,
    Scout,
    Sentry,
)
from starkeeper.systems.adventure.challenge.game import OBSTACLES, Game
from starkeeper.systems.adventure.challenge.games.recon_board import GOAL, NEIGHBOURS, band_of, distance, ring
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.terms import Result, Step
from starkeeper.systems.adventure.rules.characters import conscious

ACTIONS_A_TURN = 2


class GuardedBoard(Game[ReconnaissanceState, ReconnaissanceSetup], ABC):
    """A turn has four steps: the Scout's actions, the challenge die, the Guards' moves, and the Guards' search."""

    @property
    def scout(self) -> Scout:
        return next(scout for scout in self.state.scouts if scout.participant == self.state.scout)

    @property
    def who(self) -> Member:
        return self.member(self.state.scout)

    def free(self, circles: list[str]) -> list[str]:
        state = self.state
        pieces: list[Scout | Sentry | Barrier] = [*state.scouts, *state.guards, *state.obstacles]
        taken = {piece.circle for piece in pieces}
        return [circle for circle in circles if circle not in taken]

    def guard_steps(self, guard: Sentry) -> list[str]:
        """Return where a Guard may move.

        It never enters the start ring, and it heads for any noise that it has heard.
        """
        circles = [circle for circle in self.free(NEIGHBOURS[guard.circle]) if band_of(circle)]
        if guard.heading and not guard.startled:
            return [one for one in circles if distance(one, guard.heading) < distance(guard.circle, guard.heading)]
        return circles

    def guards_beside(self) -> list[Sentry]:
        return [guard for guard in self.state.guards if distance(guard.circle, self.scout.circle) == 1]

    def nearest(self, guards: list[Sentry]) -> list[Sentry]:
        least = min((distance(guard.circle, self.scout.circle) for guard in guards), default=0)
        return [guard for guard in guards if distance(guard.circle, self.scout.circle) == least]

    def guard(self, id: str) -> Sentry:
        return next(guard for guard in self.state.guards if guard.id == id)

    def add_guard(self, circle: str) -> None:
        guards = self.state.guards
        taken = {guard.id for guard in guards}
        name = next(name for n in range(len(guards) + 1, 99) if (name := f"guard-{n}") not in taken)
        guards.append(Sentry(id=name, circle=circle))

    def change_stealth(self, change: int) -> None:
        scout = self.scout
        scout.stealth = max(scout.stealth + change, 0)
        self.say_of(self.who, f"has {counted(scout.stealth, 'Stealth Token')}")

    def _is_up(self, scout: Scout) -> bool:
        return conscious(self.member(scout.participant).sheet)

    def settle(self) -> None:
        """Skip the turn of a Scout who is down, if the other Scout can go on."""
        state = self.state
        if not self._is_up(self.scout) and any(map(self._is_up, state.scouts)) and state.pending != Step.PLACE:
            state.pending = ""
            state.actions_left = state.shortfall = 0
            state.die_done = True
            if self.scout.circle:
                self.proceed()
            else:
                self._next_turn()

    def proceed(self) -> None:
        """Play on until someone has a choice to make."""
        state = self.state
        while not (self.over or state.pending):
            if state.moving:
                if len(steps := self.guard_steps(self.guard(state.moving[0]))) > 1:
                    return
                self.move_guard(next(iter(steps), ""))
            elif state.actions_left:
                return
            elif not state.die_done:
                state.die_done = True
                if band_of(self.scout.circle):
                    self._roll_die()
            elif not state.guards_done:
                state.guards_done = True
                self._list_moving_guards()
            else:
                self._search()
                self._next_turn()

    def _roll_die(self) -> None:
        state = self.state
        self.actor = self.who
        self.roll.cite("recon-turn")
        match self.challenge_die():
            case Result.OBSERVATION:
                self.scout.observation_bonus += 1
            case Result.OBSTACLE:
                self._appear(list(OBSTACLES)[self.world_die(4, "the kind of Obstacle") - 1])
            case Result.GUARD:
                self._appear(Result.GUARD)
            case Result.NOISE:
                self.noise()
            case _ if self.setup.zero_stealth_detected and not self.scout.stealth:
                self.lose("The Scout is Spotted with no Stealth left, and is Detected.")
            case _:
                self.spotted([guard for guard in state.guards if not guard.distracted])

    def _appear(self, kind: str) -> None:
        state = self.state
        band = self.world_die(6, f"the band of the {kind}")
        state.placing = kind
        state.placing_band = band if band <= GOAL else band_of(self.scout.circle)
        if self.placements():
            state.pending = Step.PLACE
            self.tell(f"New on band {state.placing_band}: {kind}.", ruling="recon-pieces")
        else:
            state.placing = ""
            state.placing_band = 0
            self.tell("There is no room for it.")

    def placements(self) -> list[str]:
        band = self.state.placing_band
        beside = [circle for other in (band - 1, band + 1) if 0 < other <= GOAL for circle in ring(other)]
        return self.free(ring(band)) or self.free(beside)

    def place(self) -> None:
        state = self.state
        if state.placing == Result.GUARD:
            self.add_guard(self.target)
        else:
            state.obstacles.append(Barrier(circle=self.target, kind=state.placing))
        state.pending = ""
        state.placing = ""
        state.placing_band = 0

    def noise(self) -> None:
        where = self.scout.circle
        reach = self.world_die(4, "how far the noise carries")
        hearing = [guard for guard in self.state.guards if abs(band_of(guard.circle) - band_of(where)) <= reach]
        alerted = [guard for guard in hearing if not guard.distracted]
        for guard in alerted:
            # A second noise does not hold back a Guard who is already moving towards the first.
            if not guard.heading:
                guard.startled = True
            guard.heading = where
        self.tell(f"A noise at {where} carries {counted(reach, 'band')}, and alerts {counted(len(alerted), 'Guard')}.")

    def spotted(self, watchers: list[Sentry]) -> None:
        for guard in self.nearest(watchers):
            guard.searching = True
        self.state.pending = Result.SPOTTED
        self.tell_of(self.who, "is Spotted", ruling="recon-stealth")
        self._suspect()

    def _suspect(self) -> None:
        if limit := self.setup.suspicion_limit:
            self.state.suspicion = min(self.state.suspicion + 1, limit)
            self.tell(f"Suspicion is {self.state.suspicion} of {limit}.")

    def _list_moving_guards(self) -> None:
        restless = self.setup.moving_guards or self.scout.hiding_turns >= 2
        self.scout.hiding_turns %= 2
        self.state.moving = [one.id for one in self.state.guards if restless or (one.heading and not one.startled)]

    def move_guard(self, circle: str) -> None:
        guard = self.guard(self.state.moving.pop(0))
        if not guard.startled:
            guard.heading = ""
        if circle:
            guard.circle = circle
            self.tell(f"Now {piece_name(guard.id)} is on {circle}.")

    @property
    def alarmed(self) -> bool:
        """Whether the Suspicion Meter is full, so that every Guard searches."""
        return 0 < self.setup.suspicion_limit <= self.state.suspicion

    def _search(self) -> None:
        setup = self.setup
        for guard in self.guards_beside():
            if (guard.searching or self.alarmed) and not self.over:
                self.roll.cite("recon-stealth")
                stealth = self.pool("Stealth", self.who)
                hits = self.defend(
                    f"the search by {piece_name(guard.id)}", setup.guard_alertness, stealth, self.who
                ).hits
                if hits > self.scout.stealth:
                    self.say_of(self.who, f"has {counted(self.scout.stealth, 'Stealth Token')}, too few to cancel that")
                    self.lose("A Guard finds the Scout, who is Detected.")
                elif hits:
                    self.change_stealth(-hits)

    def overhear(self) -> None:
        state = self.state
        if self.setup.chatter and not state.overheard and not self.over:
            for guard in self.guards_beside():
                if any(distance(guard.circle, other.circle) == 1 for other in state.guards):
                    state.overheard = self.setup.chatter
                    self.tell(f"The Guards are chatting: {state.overheard.removesuffix('.')}.")
                    return

    def _next_turn(self) -> None:
        state = self.state
        if self.over:
            return
        self.overhear()
        for guard in state.guards:
            guard.searching = guard.distracted = guard.startled = False
        for barrier in state.obstacles:
            barrier.tried = False
        order = [one.participant for one in state.scouts if one is self.scout or self._is_up(one)]
        following = (order.index(state.scout) + 1) % len(order)
        if not following:
            self._suspect()
            self.next_round()
        state.scout = order[following]
        state.actions_left = ACTIONS_A_TURN
        state.die_done = state.guards_done = False
