"""The Guard keeps watch, and tries to stay awake and alert."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.wording import counted, listing
from starkeeper.gen.adventure.v1.guard_pb import GuardAction, GuardSetup, GuardState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.terms import Result, Stance, steps
from starkeeper.systems.adventure.rules.characters import conscious
from starkeeper.systems.adventure.rules.figures import fill

STRESS: dict[str, int] = {Stance.REST: 0, Stance.OBSERVE: 0, Stance.PATROL: 1, Stance.SEARCH: 2}
CLUES_FOUND: dict[str, int] = {Stance.REST: 0, Stance.OBSERVE: 1, Stance.PATROL: 2, Stance.SEARCH: 3}
CLUES = (
    "Footprints",
    "A snapped twig or litter",
    "A faint noise",
    "A glint of light",
    "A flicker of movement",
    "An odd smell",
)
MOST_TOKENS = 1000


def end_of_watch(setup: GuardSetup) -> int:
    """Return the Time at which the watch is over. The Guard Time must be exceeded, not just reached."""
    return setup.guard_time + 1


class Guard(Game[GuardState, GuardSetup]):
    key = "guard"
    state_type = GuardState
    action_type = GuardAction

    def complete_setup(self) -> None:
        fill(self.setup, guard_time=5, clue_threshold=4, sleep_difficulty=2)

    def begin(self) -> None:
        self.tell(self.status, ruling="guard-watch")

    def verify(self) -> None:
        self.require(len(self.state.clues) < self.setup.clue_threshold, "clues", "The Clues are all found already.")
        known = self.state.initiative_tokens.keys() <= {member.id for member in self.party}
        self.require(known, "initiativeTokens", "Someone who is not a participant holds tokens.")

    @property
    def tokens(self) -> int:
        return self.state.initiative_tokens.get(self.lead.id, 0)

    def status(self, reader: Reader) -> str:
        state = self.state
        setup = self.setup
        lapse = f" The Guard is {state.pending}." if state.pending else ""
        return (
            f"{self._time_words()}, with {len(state.clues)} of {setup.clue_threshold} Clues and "
            f"{counted(self.tokens, 'Initiative Token')}.{lapse}"
        )

    def _time_words(self) -> str:
        end = end_of_watch(self.setup)
        return f"Time is {min(self.state.time, end)} of {end}"

    def offers(self) -> Iterator[Offer]:
        if self.state.pending == Result.SLEEPY:
            yield Offer("give_in", "Nod off", self._give_in)
            yield Offer("resist", "Fight off sleep, for 1 Stress", self._resist)
        elif self.state.pending == Result.DISTRACTED:
            yield Offer("investigate", "Look into it, by Alertness", self._investigate)
            yield Offer("concentrate", "Concentrate, for 1 Stress", self._concentrate)
        else:
            for stance in (Stance.SEARCH, Stance.PATROL, Stance.OBSERVE, Stance.REST):
                label = f"{stance}, for {STRESS[stance]} Stress" if STRESS[stance] else stance
                yield Offer(stance.lower(), label, partial(self._watch, stance))
            allies = [ally.id for ally in self.open_allies if conscious(ally.sheet)]
            if self.tokens and allies:
                yield Offer("give_token", "Give an Initiative Token", self._give, targets=allies)
            yield Offer("encounter", "Bring on an Encounter", self._encounter)

    def _watch(self, stance: str) -> None:
        state = self.state
        state.stance = stance
        if stance == Stance.REST:
            self.relax(1)
        self.stress(STRESS[stance])
        if self.over:
            return
        match result := self.challenge_die():
            case Result.NOTICE:
                self._notice()
            case Result.ENCOUNTER:
                self._encounter()
            case Result.SLEEPY | Result.DISTRACTED:
                state.pending = result
                return
            case _:
                state.time += steps(result)
                self.tell(f"{self._time_words()}.")
                if state.time >= end_of_watch(self.setup):
                    self.win("The watch ends, and nothing has happened.")
        self.next_round()

    def _change_tokens(self, change: int, who: Member | None = None) -> None:
        who = who or self.lead
        tokens = self.state.initiative_tokens
        tokens[who.id] = min(max(tokens.get(who.id, 0) + change, 0), MOST_TOKENS)
        self.tell_of(who, f"holds {counted(tokens[who.id], 'Initiative Token')}")

    def _notice(self) -> None:
        self._change_tokens(1)
        for _ in range(CLUES_FOUND[self.state.stance]):
            self.state.clues.append(CLUES[self.world_die(6, "a Clue") - 1])
            self.tell(f"Clue {len(self.state.clues)}: {self.state.clues[-1]}.")
        if len(self.state.clues) >= self.setup.clue_threshold:
            self.win("The Clues give the Encounter away, and the Guard may choose how to meet it.")

    def _give(self) -> None:
        self._change_tokens(-1)
        self._change_tokens(1, self.member(self.target))

    def _encounter(self) -> None:
        state = self.state
        state.initiative_bonus = int(state.stance == Stance.OBSERVE)
        state.free_moves = int(state.stance == Stance.PATROL)
        state.free_actions = 2 if state.stance == Stance.SEARCH else 1
        edge = [counted(state.free_actions, "free action")]
        if state.free_moves:
            edge.append("a free move")
        if state.initiative_bonus:
            edge.append("+1 Initiative")
        self.tell(f"The Guard has {listing(edge)}. Each Initiative Token is an extra die.", ruling="guard-watch")
        self.lose("An Encounter comes before the watch is over, with too few Clues to give warning.")

    def _give_in(self) -> None:
        self._change_tokens(-1)
        self.relax()
        self._carry_on()

    def _resist(self) -> None:
        self.stress(1)
        if not self.over and not self.check("Resistance", self.setup.sleep_difficulty):
            self._change_tokens(-2)
        self._carry_on()

    def _concentrate(self) -> None:
        self.stress(1)
        self._carry_on()

    def _investigate(self) -> None:
        if not self.check("Alertness", self.tokens):
            self.stress(2)
            self._change_tokens(-self.tokens)
        self._carry_on()

    def _carry_on(self) -> None:
        self.state.pending = ""
        self.next_round()
