"""The Investigator hunts for Clues while keeping the Heat down."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.investigation_pb import InvestigationAction, InvestigationSetup, InvestigationState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import OBSTACLES, Game, Offer, target_for, threshold_for
from starkeeper.systems.adventure.challenge.terms import Obstacle, Result, Step, steps
from starkeeper.systems.adventure.rules.figures import fill

SPARKS = {
    Obstacle.LOCKED_DOOR: ("slicing",),
    Obstacle.PHYSICAL_BARRIER: ("race",),
    Obstacle.ANIMAL_GUARD: ("animalHandling",),
    Obstacle.COMPUTER_SYSTEM: ("slicing",),
}
OBSTACLE_DIE = (
    Obstacle.LOCKED_DOOR,
    Obstacle.LOCKED_DOOR,
    Obstacle.LOCKED_DOOR,
    Obstacle.PHYSICAL_BARRIER,
    Obstacle.ANIMAL_GUARD,
    Obstacle.COMPUTER_SYSTEM,
)
PAST_A_BUSYBODY = ("Etiquette", "Charm", "Deception", "Stealth")
_FACING: dict[str, str] = {
    Result.BUSYBODY: " A Busybody is in the way.",
    Result.HINT: " There may be a Hint.",
    Step.THEORY: " A theory is put.",
    Result.ENCOUNTER: " There is an Encounter.",
}


class Investigation(Game[InvestigationState, InvestigationSetup]):
    key = "investigation"
    state_type = InvestigationState
    action_type = InvestigationAction
    figures = ("clue_threshold",)

    @staticmethod
    def work_out(setup: InvestigationSetup) -> None:
        fill(setup, clue_threshold=target_for(setup.difficulty))

    def complete_setup(self) -> None:
        setup = self.setup
        fill(setup, clues_needed=3, round_limit=30)
        fill(setup, mystery_difficulty=4, obstacle_difficulty=2)
        self.state.max_heat = threshold_for(setup.alertness)

    def begin(self) -> None:
        self.tell(self.status, ruling="investigation-case")

    def verify(self) -> None:
        self.require(
            self.state.obstacle or self.state.pending != Result.OBSTACLE, "obstacle", "The Obstacle has no kind."
        )

    def status(self, reader: Reader) -> str:
        state = self.state
        setup = self.setup
        facing = (
            f" In the way: {state.obstacle}." if state.pending == Result.OBSTACLE else _FACING.get(state.pending, "")
        )
        return (
            f"{state.clues} of {setup.clues_needed} Clues, {state.search_points} of {setup.clue_threshold} Search "
            f"Points and {state.heat} Heat.{facing}"
        )

    def offers(self) -> Iterator[Offer]:
        state = self.state
        match state.pending:
            case "":
                yield Offer("investigate", "Investigate", self._investigate)
                if state.heat:
                    yield Offer("lay_low", "Lay low", self._lay_low)
                if state.clues:
                    yield Offer("propose_theory", "Propose a theory", self._propose)
                if state.hints:
                    yield Offer("sacrifice_hint", "Trade a Hint for 1 Motivation", self._sacrifice)
            case Result.HINT:
                yield Offer("deduce", "Roll Deduction for a Hint", self._deduce)
                yield Offer("ignore", "Let it go", self._end_round)
            case Step.THEORY:
                yield Offer("theory_right", "The theory is wrong", self._end_round, value=False)
                yield Offer("theory_right", "The theory is right", partial(self.win, "The mystery is solved."))
            case Result.ENCOUNTER:
                yield Offer("overcome", "The party comes through the Encounter", self._survive)
                yield Offer(
                    "overcome",
                    "The party is beaten",
                    partial(self.lose, "An Encounter ends the investigation."),
                    value=False,
                )
            case _:
                name = state.obstacle or "Busybody"
                skills = OBSTACLES.get(state.obstacle, PAST_A_BUSYBODY)
                for skill in sorted(skills, key=self.pool, reverse=True):
                    yield Offer("bypass", f"Get past the {name} by {skill}", partial(self._bypass, skill), value=skill)
                force = partial(self._get_past, passed=True, heat=2)
                overcome = partial(self._get_past, passed=True, heat=0)
                not_overcome = partial(self._get_past, passed=False, heat=1)
                yield Offer("force", f"Force a way past the {name}, for 2 Heat", force)
                yield Offer("overcome", f"The {name} was overcome", overcome)
                yield Offer("overcome", f"The {name} was not overcome", not_overcome, value=False)

    def _heat(self, change: int) -> None:
        if change:
            heat = self.state.heat = max(self.state.heat + change, 0)
            limit = self.state.max_heat
            self.tell(f"Heat is {heat}, over the limit of {limit}." if heat > limit else f"Heat is {heat} of {limit}.")

    def _investigate(self) -> None:
        state = self.state
        self._heat(1)
        result = self.challenge_die()
        if result in (Result.SEARCH, Result.SEARCH_TWICE):
            self._search(self.pool("Searching") * steps(result))
            return
        state.pending = result
        if result == Result.OBSTACLE:
            state.obstacle = OBSTACLE_DIE[self.world_die(6, "the kind of Obstacle") - 1]
            self.tell(f"In the way: {state.obstacle}.", ruling="investigation-obstacles")
            self.spark(f"The investigation meets an Obstacle: {state.obstacle}.", *SPARKS[state.obstacle])
        elif result == Result.BUSYBODY:
            self.spark("A Busybody must be talked round or hidden from.", "comms", "reconnaissance")
        elif result == Result.ENCOUNTER:
            self.tell(f"The Heat makes it an Encounter of severity {state.heat}.")

    def _search(self, points: int) -> None:
        state = self.state
        state.search_points += points
        needed = self.setup.clue_threshold
        self.tell(f"Searching adds {points} Search Points, making {state.search_points}. A Clue takes {needed}.")
        if state.search_points >= self.setup.clue_threshold:
            state.search_points = 0
            state.clues += 1
            self.tell(f"That turns up Clue {state.clues}.")
            if state.clues >= self.setup.clues_needed:
                self.win("The last Clue cracks the case.")
        self._end_round()

    def _lay_low(self) -> None:
        self._heat(-2)
        self._end_round()

    @property
    def mystery(self) -> int:
        return max(self.setup.mystery_difficulty - self.state.clues, 1)

    def _deduce(self) -> None:
        self.roll.cite("investigation-case")
        if self.check("Deduction", self.mystery):
            self._gain_hints(1)
        self._end_round()

    def _gain_hints(self, count: int) -> None:
        self.state.hints += count
        self.tell(f"The Gamekeeper gives {counted(count, 'Hint')} as to where to look.")

    def _sacrifice(self) -> None:
        self.state.hints -= 1
        self.motivate(1)

    def _propose(self) -> None:
        spare = self.hits("Deduction") - self.mystery
        enough = "enough for an answer" if spare >= 0 else "so no answer is given"
        self.tell(f"The difficulty is {self.mystery}, {enough}.", ruling="investigation-case")
        if spare > 0:
            self._gain_hints(spare)
        if spare >= 0:
            self.state.pending = Step.THEORY
        else:
            self._end_round()

    def _bypass(self, skill: str) -> None:
        passed = self.check(skill, self.setup.obstacle_difficulty)
        self._get_past(passed=passed, heat=0 if passed else 1)

    def _get_past(self, *, passed: bool, heat: int) -> None:
        self.roll.cite("investigation-obstacles")
        self._heat(heat)
        # An Obstacle stays until it is overcome, and each further try takes a round. A Busybody leaves after one try.
        if passed or self.state.pending == Result.BUSYBODY:
            self.state.obstacle = ""
        self._end_round()

    def _survive(self) -> None:
        if self.state.heat > self.state.max_heat:
            self._heat(-self.state.heat)
        self._end_round()

    def _end_round(self) -> None:
        state = self.state
        state.pending = Result.OBSTACLE if state.obstacle else ""
        if self.over:
            return
        if state.heat > state.max_heat:
            state.pending = Result.ENCOUNTER
            self.tell(f"The Heat brings on an Encounter of severity {state.heat}.", ruling="investigation-obstacles")
        elif self.challenge.round >= self.setup.round_limit:
            self.lose("The trail goes cold.")
        else:
            self.next_round()
