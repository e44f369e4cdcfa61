"""The Scout creeps in towards the goal for Intel, and tries not to be Detected."""

from collections.abc import Callable, Iterator
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.challenge_pb import EventKind
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.reconnaissance_pb import (
    Barrier,
    ReconnaissanceAction,
    ReconnaissanceSetup,
    ReconnaissanceState,
    Scout,
)
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import OBSTACLES, Offer
from starkeeper.systems.adventure.challenge.games.recon_board import CIRCLES, GOAL, NEIGHBOURS, band_of, distance, ring
from starkeeper.systems.adventure.challenge.games.recon_guards import ACTIONS_A_TURN, GuardedBoard
from starkeeper.systems.adventure.challenge.members import piece_name
from starkeeper.systems.adventure.challenge.terms import Find, Obstacle, Result, Step
from starkeeper.systems.adventure.rules.characters import require_conscious
from starkeeper.systems.adventure.rules.figures import fill

STOCK_INTEL = ("Their numbers", "Their weapons", "Their routine", "Their leader", "Their plan")
STOCK_GUARDS = ("1-4", "3-2", "5-6")
OBSERVE_DIFFICULTY = 10


class Reconnaissance(GuardedBoard):
    key = "reconnaissance"
    state_type = ReconnaissanceState
    action_type = ReconnaissanceAction

    @classmethod
    def stock_allies(cls, setup: ReconnaissanceSetup) -> list[Character]:
        return [Character(skills={"Observation": 2, "Stealth": 2})] if setup.second_scout else []

    def complete_setup(self) -> None:
        setup = self.setup
        fill(setup, guard_alertness=3, guard_armour=1, guard_hit_points=2, obstacle_difficulty=2)
        setup.guards = setup.guards or list(STOCK_GUARDS)
        self.state.intel_total = len(setup.intel or STOCK_INTEL)
        for field, circles in (
            ("guards", setup.guards),
            ("questionTokens", [one.circle for one in setup.question_tokens]),
        ):
            if len(set(circles)) < len(circles) or not all(map(band_of, circles)):
                raise invalid("INVALID_FIELD", f"Give each of {field} a circle of its own, on bands 1 to 5.", field)

    def begin(self) -> None:
        state = self.state
        setup = self.setup
        setup.intel = setup.intel or list(STOCK_INTEL)
        scouts = self.party[: 2 if setup.second_scout else 1]
        if setup.second_scout:
            require_conscious(self.allies[0].sheet, "allies[0]")
        state.scouts = [Scout(participant=one.id, stealth=self.pool("Stealth", one)) for one in scouts]
        state.scout = self.lead.id
        state.actions_left = ACTIONS_A_TURN
        for circle in setup.guards:
            self.add_guard(circle)
        self.tell(f"Guards stand on {', '.join(setup.guards)}.", ruling="recon-board")

    def verify(self) -> None:
        state = self.state
        scouts = [scout.participant for scout in self.state.scouts]
        guards = [guard.id for guard in state.guards]
        members = [member.id for member in self.party]
        self.require(state.scout in scouts and set(scouts) <= set(members), "scouts", "A Scout is not a participant.")
        self.require_unique(scouts, "scouts")
        self.require_unique(guards, "guards")
        pieces = [one.circle for one in state.guards] + [one.circle for one in state.obstacles]
        self.require(len(set(pieces)) == len(pieces), "guards", "Two pieces share a circle.")
        self.require(all(map(band_of, pieces)), "guards", "Only Scouts stand on the start ring.")
        self.require(set(state.moving) <= set(guards), "moving", "An unknown Guard is moving.")
        self.require(len(state.intel) < len(self.setup.intel), "setup.intel", "No Intel is left to find.")
        self.require(
            state.pending != Step.PLACE or (state.placing and state.placing_band and self.placements()),
            "placing",
            "Nothing can be placed.",
        )
        waiting = state.pending or state.moving
        self.require(waiting or state.actions_left, "actionsLeft", "The turn is over, yet nobody else has begun.")
        self.require(self.scout.circle or not waiting, "scouts", "The Scout is not on the board.")
        self.require(
            state.pending or not state.moving or self.guard_steps(self.guard(state.moving[0])),
            "moving",
            "The Guard cannot move.",
        )

    def status(self, reader: Reader) -> str:
        state = self.state
        scout = self.scout
        if not (self.acts_openly(self.who) or reader.sees(self.who)):
            return "Play goes on."
        if not scout.circle:
            return "The Scout chooses a circle on the start ring."
        doing: dict[str, str] = {
            Step.SLIP: "A Guard may have heard.",
            Result.SPOTTED: "The Scout is Spotted.",
            Step.PLACE: f"New: {state.placing}.",
        }
        left = "The Guards move." if state.moving else f"{counted(state.actions_left, 'action')} left."
        stealth = f"{counted(scout.stealth, 'Stealth Token')} and " if reader.knows(self.who) else ""
        return (
            f"The Scout is on {scout.circle} with {stealth}{len(state.intel)} of "
            f"{state.intel_total} pieces of Intel. {doing.get(state.pending, left)}"
        )

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.pending == Step.PLACE:
            place = partial(self._then_proceed, self.place)
            yield Offer("place", f"Place the {state.placing}", place, targets=self.placements())
        elif state.moving and not state.pending:
            move = partial(self._then_proceed, lambda: self.move_guard(self.target))
            yield Offer(
                "move_guard",
                f"Move {piece_name(state.moving[0])}",
                move,
                targets=self.guard_steps(self.guard(state.moving[0])),
            )
        else:
            for offer in self._scouts_offers():
                offer.actor = self.who
                offer.play = partial(self._then_proceed, offer.play)
                yield offer

    def _then_proceed(self, rule: Callable[[], object]) -> None:
        rule()
        self.overhear()
        self.proceed()

    def _scouts_offers(self) -> Iterator[Offer]:
        state = self.state
        scout = self.scout
        if not scout.circle:
            yield Offer("enter", "Choose an approach", self._enter, targets=self.free(ring(0)))
        elif state.pending == Step.SLIP:
            if state.shortfall <= scout.stealth:
                yield Offer("spend_stealth", f"Spend {counted(state.shortfall, 'Stealth Token')}", self._cover_slip)
            yield Offer("be_spotted", "Be Spotted", self._be_spotted)
        elif state.pending == Result.SPOTTED:
            yield Offer("hide_in_place", "Hide in place", self._hide_in_place)
            if self.who.sheet.motivation:
                yield from self._moves(", for 1 Motivation")
        else:
            yield from self._actions()

    def _moves(self, cost: str) -> Iterator[Offer]:
        here = self.scout.circle
        if near := self.free(NEIGHBOURS[here]):
            yield Offer("sneak", f"Sneak{cost}", self._sneak, targets=near)
        far = [one for one in CIRCLES if distance(here, one) == 2 and any(one in NEIGHBOURS[step] for step in near)]
        if self.scout.stealth and (far := self.free(far)):
            yield Offer("dash", f"Dash{cost}", partial(self._sneak, dash=True), targets=far)

    def _actions(self) -> Iterator[Offer]:
        state = self.state
        scout = self.scout
        if state.actions_left == ACTIONS_A_TURN:
            yield Offer("hide", "Hide", partial(self._hide, watch=False))
            if band_of(scout.circle):
                yield Offer("hide_and_watch", "Hide, and roll the die", partial(self._hide, watch=True))
        yield from self._moves("")
        if self.in_sight():
            yield Offer("observe", "Observe", self._observe)
        yield from self._tricks()
        if not band_of(scout.circle) and (state.intel or state.overheard):
            yield Offer("withdraw", "Withdraw", partial(self.win, "The Scout slips away with some of the Intel."))
        yield Offer("end_turn", "End the turn", self._end_turn)

    def _tricks(self) -> Iterator[Offer]:
        state = self.state
        scout = self.scout
        for barrier in state.obstacles:
            if distance(barrier.circle, scout.circle) == 1:
                ways = [*OBSTACLES[barrier.kind]] if scout.stealth >= 2 and not barrier.tried else []
                if state.keys and barrier.kind == Obstacle.LOCKED_DOOR:
                    ways.insert(0, Find.KEY)
                for way in ways:
                    label = f"Get past the {barrier.kind} by {way}"
                    play = partial(self._interact, barrier, way)
                    yield Offer("interact", label, play, value=way, targets=[barrier.circle])
        if scout.stealth:
            lures = dict.fromkeys(circle for guard in self.nearest(state.guards) for circle in self.lures(guard.circle))
            if lures:
                yield Offer("distract", "Distract the nearest Guard", self._distract, targets=list(lures))
            if (beside := self.guards_beside()) and not self.setup.protected_guards:
                yield Offer("surprise_attack", "Surprise Attack", self._ambush, targets=[guard.id for guard in beside])

    def lures(self, circle: str) -> list[str]:
        return [one for one in self.free(NEIGHBOURS[circle]) if band_of(one)]

    def in_sight(self) -> bool:
        """Return whether the Scout can see the next piece of Intel.

        The first needs band 1, the second band 2, and so on.
        """
        return band_of(self.scout.circle) >= (GOAL if self.setup.all_at_goal else len(self.state.intel) + 1)

    def _use_action(self) -> None:
        self.state.actions_left -= 1
        self.scout.hiding_turns = 0

    def _enter(self) -> None:
        self.scout.circle = self.target

    def _end_turn(self) -> None:
        self.state.actions_left = self.scout.hiding_turns = 0

    def _hide(self, *, watch: bool) -> None:
        self.change_stealth(2)
        self.scout.hiding_turns += 1
        self.state.actions_left = 0
        self.state.die_done = not watch
        self.roll.cite("recon-turn")

    def observation_dice(self) -> tuple[int, int]:
        """Return the red dice and the green dice of an Observation roll."""
        red = self.pool("Observation", self.who) + self.scout.observation_bonus
        return red, OBSERVE_DIFFICULTY - band_of(self.scout.circle)

    def _observe(self) -> None:
        state = self.state
        intel = self.setup.intel
        self._use_action()
        if self.attack("Observation", *self.observation_dice(), self.who).hits:
            missing = intel[len(state.intel) :]
            for piece in missing if self.setup.all_at_goal else missing[:1]:
                state.intel.append(piece)
                self.tell(f"The Scout gains Intel: {piece.removesuffix('.')}.")
                self.note(EventKind.REVEAL, piece, about=())
            if len(state.intel) == len(intel):
                self.win("The Scout has all the Intel.")

    def _sneak(self, *, dash: bool = False) -> None:
        state = self.state
        if state.pending == Result.SPOTTED:
            state.pending = ""
            self.motivate(-1, self.who)
        else:
            self._use_action()
        if dash:
            self.change_stealth(-1)
        if self.guards_beside():
            ours, theirs = self.contest("Stealth", self.pool("Stealth", self.who), self.setup.guard_alertness, self.who)
            state.shortfall = max(theirs.evades - ours.score.hits, 0)
            result = f"{state.shortfall} short" if state.shortfall else "unheard"
            plain = self.doing(self.who, "may have been heard" if state.shortfall else "goes unheard")
            self.roll.say(f"Stealth, {ours}, against Alertness, {theirs}: {result}.", about=[self.who], plain=plain)
            self.roll.cite("recon-stealth")
            self.note(EventKind.CHECK, "Stealth", ours.score.hits, self.who, won=not state.shortfall)
            state.pending = Step.SLIP if state.shortfall else ""
        self._arrive()

    def _arrive(self) -> None:
        """Move the Scout to the target circle, unless the token that lies there proves to be a Locked Door."""
        state = self.state
        tokens = self.setup.question_tokens
        kind = next((token.kind for token in tokens if token.circle == self.target), "")
        if kind:
            self.setup.question_tokens = [token for token in tokens if token.circle != self.target]
            with self.if_noticed(self.who):
                self.tell(f"The token there is: {kind}.", ruling="recon-pieces")
            self.note(EventKind.REVEAL, kind, about=())
        if kind == Obstacle.LOCKED_DOOR:
            state.obstacles.append(Barrier(circle=self.target, kind=kind))
            return
        self.scout.circle = self.target
        if kind == Find.KEY:
            state.keys += 1
        elif kind == Find.TREASURE:
            state.treasures += 1
        elif kind == Find.NOISE_EVENT:
            self.noise()

    def _cover_slip(self) -> None:
        self.change_stealth(-self.state.shortfall)
        self.state.pending = ""
        self.state.shortfall = 0

    def _be_spotted(self) -> None:
        self.state.shortfall = 0
        self.spotted(self.state.guards)

    def _hide_in_place(self) -> None:
        self.state.pending = ""
        self.change_stealth(
            self.attack("Hiding", self.pool("Stealth", self.who), self.setup.guard_alertness, self.who).hits
        )

    def _interact(self, barrier: Barrier, way: str) -> None:
        self._use_action()
        self.roll.cite("recon-pieces")
        if way == Find.KEY:
            self.state.keys -= 1
        else:
            self.change_stealth(-2)
        if way == Find.KEY or self.check(way, self.setup.obstacle_difficulty, self.who):
            self.state.obstacles.remove(barrier)
            self.tell(f"The {barrier.kind} on {barrier.circle} is cleared.")
        else:
            barrier.tried = True

    def _distract(self) -> None:
        guard = next(one for one in self.nearest(self.state.guards) if self.target in self.lures(one.circle))
        self._use_action()
        self.change_stealth(-1)
        self.roll.cite("recon-stealth")
        if self.attack("the distraction", self.pool("Stealth", self.who), self.setup.guard_alertness, self.who).hits:
            guard.circle = self.target
            guard.distracted = True
            self.tell(f"That draws {piece_name(guard.id)} to {guard.circle}.")
        else:
            self.change_stealth(-1)
            guard.searching = True
            self.tell(f"That sets {piece_name(guard.id)} searching.")

    def _ambush(self) -> None:
        guard = self.guard(self.target)
        self._use_action()
        self.change_stealth(-1)
        red = self.who.sheet.attack
        green = self.setup.guard_armour
        guard.damage += self.attack("the Surprise Attack", red, green, self.who, lock=True).hits
        if guard.damage >= self.setup.guard_hit_points:
            self.state.guards.remove(guard)
            self.tell(f"That takes {piece_name(guard.id)} out.")
        else:
            self.spotted(self.state.guards)
        self.noise()
