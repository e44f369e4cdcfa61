"""The Athlete's race, chase or flight, on foot or by vehicle."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing
from starkeeper.gen.adventure.v1.character_pb import Attribute, Vehicle
from starkeeper.gen.adventure.v1.race_pb import Competitor, RaceAction, RaceMode, RaceSetup, RaceState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import Driving, Result, Step, steps
from starkeeper.systems.adventure.rules.characters import (
    attribute_score,
    heal,
    passive_defence,
    ready_vehicle,
    unless_impaired,
)
from starkeeper.systems.adventure.rules.figures import fill

HEAD_START = 3
COURSE = 10
MAX_COMPETITORS = 12
LAST_SPACE = 1000
_GOING_AROUND: dict[str, int] = {Result.OBSTACLE: 0, Result.RISK: -1, Result.SHORTCUT: 1}
"""The spaces that the Athlete moves by not taking a hazard."""
_FACING: dict[str, str] = {
    Result.OBSTACLE: " An Obstacle is in the way.",
    Result.RISK: " There is a Risk to take.",
    Result.SHORTCUT: " There may be a Shortcut.",
    Result.INTERFERENCE: " A competitor attacks.",
    Step.MOVEMENT: " The competitors move.",
}


def _move_words(rival: Competitor, spaces: int) -> str:
    return f"{rival.name} {'moves to' if spaces else 'stays on'} {rival.position}"


class Race(Game[RaceState, RaceSetup]):
    key = "race"
    state_type = RaceState
    action_type = RaceAction

    def complete_setup(self) -> None:
        setup = self.setup
        fill(setup, mode=RaceMode.RACE, risk_difficulty=2)
        setup.by_vehicle = setup.by_vehicle or self.challenge.vehicle is not None
        if setup.by_vehicle:
            self.challenge.vehicle = ready_vehicle(self.challenge.vehicle, "vehicle")
        setup.competitors = setup.competitors or [Competitor() for _ in range(2 if setup.mode == RaceMode.RACE else 1)]
        for place, rival in enumerate(setup.competitors, 1):
            fill(rival, id=f"competitor-{place}", name=f"Competitor {place}", attack=2, defence=2)
            fill(rival, position=0 if setup.mode == RaceMode.FLEE else HEAD_START)
        ids = [one.id for one in setup.competitors] + [member.id for member in self.party]
        if len(set(ids)) < len(ids):
            raise invalid("INVALID_FIELD", "Give each competitor an id that nobody else has.", "competitors")

    def begin(self) -> None:
        state = self.state
        setup = self.setup
        state.competitors = [copy_of(rival) for rival in setup.competitors]
        spaces = [rival.position for rival in state.competitors]
        match setup.mode:
            case RaceMode.RACE:
                state.position = self.impair("Movement", self.lead.sheet.movement)
            case RaceMode.CHASE:
                state.position = min(spaces) - HEAD_START
                if state.position < 0:
                    message = f"The Athlete starts {HEAD_START} behind it, so put it on space {HEAD_START} or beyond."
                    raise invalid("INVALID_FIELD", message, f"race.competitors[{spaces.index(min(spaces))}].position")
            case _:
                state.position = max(spaces) + HEAD_START
        leader = max(state.position, *spaces)
        fill(setup, goal=min(leader + COURSE, LAST_SPACE))
        if setup.goal <= leader:
            raise invalid("INVALID_FIELD", f"The leader starts on {leader}. Set the goal beyond that.", "race.goal")
        self.tell(self.status, ruling="race-goal")
        self._end_if_decided()

    def verify(self) -> None:
        state = self.state
        self.require(state.competitors and self.setup.goal, "competitors", "A race needs competitors and a goal.")
        self.require_unique((rival.id for rival in state.competitors), "competitors")
        self.require(state.pending != Step.MOVEMENT or (state.moves and self._unmoved()), "moves", "No move is left.")

    def status(self, reader: Reader) -> str:
        field = ", ".join(f"{rival.name} on {rival.position}" for rival in self.state.competitors)
        facing = _FACING.get(self.state.pending, "")
        return f"The Athlete is on space {self.state.position} of {self.setup.goal}; {field}.{facing}"

    def offers(self) -> Iterator[Offer]:
        match self.state.pending:
            case "":
                yield from self._turn_offers()
            case Result.INTERFERENCE:
                yield Offer("defend", "Defend", partial(self._interference, active=False))
                if self.lead.sheet.motivation:
                    label = "Defend actively, for 1 Motivation"
                    yield Offer("defend_actively", label, partial(self._interference, active=True))
            case Step.MOVEMENT:
                label = f"Give {self.state.moves[0]} Progress to a competitor"
                yield Offer("assign", label, self._assign, targets=self._unmoved())
            case hazard:
                rules = {Result.OBSTACLE: self._obstacle, Result.RISK: self._risk, Result.SHORTCUT: self._shortcut}
                for way in self.ways(hazard):
                    yield Offer(
                        "attempt", f"Take the {hazard} by {way}", partial(rules[Result(hazard)], way), value=way
                    )
                yield Offer("go_around", f"Go around the {hazard}", self._go_around)

    def ways(self, hazard: str) -> list[str]:
        """Return the ways to take a hazard, with the one that the Athlete is best at first."""
        if hazard == Result.SHORTCUT:
            return sorted(("Intelligence", "Perception"), key=self.wits, reverse=True)
        if self.setup.by_vehicle:
            return [Driving.EVASION, Driving.RAMMING] if hazard == Result.OBSTACLE else ["Piloting"]
        return sorted(("Athletics", "Acrobatics"), key=self.pool, reverse=True)

    def wits(self, attribute: str) -> int:
        return attribute_score(self.lead.sheet, Attribute[attribute.upper()])

    def _turn_offers(self) -> Iterator[Offer]:
        state = self.state
        sheet = self.lead.sheet
        acted = bool(state.dashes or state.interfered)
        cost = ", for 1 Motivation" if acted else ""
        if acted:
            yield Offer("end_turn", "End the turn", self._end_turn)
            if not sheet.motivation:
                return
        if not state.dashes:
            yield Offer("dash", f"Dash{cost}", self._dash)
        elif state.dashes == 1:
            yield Offer("double_dash", f"Double Dash{cost}", self._dash)
        if not state.interfered:
            rivals = [rival.id for rival in state.competitors]
            yield Offer("interfere", f"Attack a competitor{cost}", self._interfere, targets=rivals)
            yield Offer(
                "obstruct", f"Obstruct a competitor{cost}", partial(self._interfere, obstruct=True), targets=rivals
            )
        if not acted:
            yield Offer("rest", "Rest, and recover from all Stress", self._rest)
            yield Offer("heal", "Rest, and heal 2 Hit Points", self._heal)

    def _pay_for_second_action(self) -> None:
        if self.state.dashes or self.state.interfered:
            self.motivate(-1)

    def _dash(self) -> None:
        state = self.state
        self._pay_for_second_action()
        state.dashes += 1
        if state.dashes == 2 and self.setup.by_vehicle:
            self.stress_vehicle(1)
        if self.over:
            return
        match result := self.challenge_die():
            case Result.DASH | Result.DASH_TWICE:
                self._advance(steps(result))
            case Result.COMPETITOR:
                self._new_competitor()
                self._advance(1)
            case _:
                state.pending = result

    def _new_competitor(self) -> None:
        field = self.state.competitors
        if len(field) < MAX_COMPETITORS:
            taken = {rival.id for rival in field}
            number = next(n for n in range(len(field) + 1, 99) if f"competitor-{n}" not in taken)
            space = max(rival.position for rival in field)
            field.append(
                Competitor(id=f"competitor-{number}", name=f"Competitor {number}", position=space, attack=2, defence=2)
            )
            self.tell(f"Competitor {number} joins in on space {space}.")

    def _advance(self, spaces: int) -> None:
        """Move the Athlete and finish the action. End the turn too, if there is nothing more to choose."""
        state = self.state
        state.pending = ""
        if spaces and not self.over:
            state.position = max(state.position + spaces, 0)
            self.tell_of(self.lead, f"{'moves on' if spaces > 0 else 'falls back'} to space {state.position}")
        self._end_if_decided()
        if not self.over and (not self.lead.sheet.motivation or (state.dashes == 2 and state.interfered)):
            self._end_turn()

    def _harm(self, damage: int) -> None:
        if self.setup.by_vehicle:
            self.hurt_vehicle(damage)
        else:
            self.hurt(damage)

    @property
    def _using(self) -> list[Vehicle]:
        return [self.vehicle] if self.setup.by_vehicle else []

    def defence(self, bonus: int = 0) -> int:
        if self.setup.by_vehicle:
            return passive_defence(self.vehicle) + bonus
        return unless_impaired(self.lead.sheet, self.lead.sheet.defence + bonus)

    def _defence_aloud(self, bonus: int = 0) -> int:
        """Return the same dice as `defence`, and say in the trace if they are halved."""
        if self.setup.by_vehicle:
            return self.defence(bonus)
        return self.impair("Defence", self.lead.sheet.defence + bonus)

    @property
    def active_bonus(self) -> int:
        """The green dice that an Active Defence adds."""
        return max(self.rank("Piloting" if self.setup.by_vehicle else "Acrobatics"), 1)

    @property
    def nearest(self) -> Competitor:
        return min(self.state.competitors, key=lambda rival: abs(rival.position - self.state.position))

    def rival(self, id: str) -> Competitor:
        return next(rival for rival in self.state.competitors if rival.id == id)

    def interference_dice(self, *, obstruct: bool) -> int:
        if obstruct:
            return self.pool("Piloting" if self.setup.by_vehicle else "Athletics")
        return self.vehicle.weapon if self.setup.by_vehicle else self.lead.sheet.attack

    def hits_needed(self, difficulty: int) -> int:
        return self.piloting_difficulty(difficulty) if self.setup.by_vehicle else difficulty

    def _obstacle(self, way: str) -> None:
        setup = self.setup
        self.roll.cite("race-hazards")
        hits = self.hits("Piloting" if setup.by_vehicle else way)
        difficulty = (
            setup.athletics_difficulty if way in ("Athletics", Driving.RAMMING) else setup.acrobatics_difficulty
        )
        difficulty = difficulty or self.world_die(4, "the Obstacle's difficulty", secret=True)
        needed = self.hits_needed(difficulty)
        handling = f", or {needed} for this vehicle" if needed != difficulty else ""
        self.say_secretly(f"The Obstacle's difficulty is {difficulty}{handling}.")
        cleared = hits >= needed
        self.tell(f"The Obstacle is {'cleared' if cleared else 'too much'}.")
        if way == Driving.EVASION:
            self.stress_vehicle(1)
        elif way == Driving.RAMMING:
            self.hurt_vehicle(1)
        if not cleared and not self.over:
            blow = self.defend("the Obstacle's blow", difficulty, self._defence_aloud(), using=self._using, secret=True)
            self._harm(blow.hits)
        self._advance(int(cleared))

    def _risk(self, skill: str) -> None:
        self.roll.cite("race-hazards")
        if self.check(skill, self.hits_needed(self.setup.risk_difficulty), using=self._using):
            for rival in self.state.competitors:
                rival.position = max(rival.position - 1, 0)
            self.tell("Each competitor falls back 1 space.")
            self._advance(1)
        else:
            self._harm(self.world_die(4, "the Risk's damage"))
            self._advance(-2)

    def _shortcut(self, attribute: str) -> None:
        pool = self.wits(attribute)
        hits = self.roll_pool(attribute, pool, f"{attribute} {pool}", self.lead)
        difficulty = self.world_die(4, "the Shortcut's difficulty", secret=True)
        self.say_secretly(f"The Shortcut's difficulty is {difficulty}.")
        self.tell(f"The Shortcut {'works' if hits >= difficulty else 'leads nowhere'}.")
        self._advance(3 if hits >= difficulty else -1)

    def _go_around(self) -> None:
        self.roll.cite("race-hazards")
        self._advance(_GOING_AROUND[self.state.pending])

    def _interference(self, *, active: bool) -> None:
        nearest = self.nearest
        self.roll.cite("race-interference")
        bonus = 0
        if active:
            self.motivate(-1)
            bonus = self.active_bonus
        defence = self._defence_aloud(bonus)
        self._harm(self.defend(f"the attack of {nearest.name}", nearest.attack, defence, using=self._using).hits)
        self._advance(0)

    def _interfere(self, *, obstruct: bool = False) -> None:
        rival = self.rival(self.target)
        self._pay_for_second_action()
        self.state.interfered = True
        self.roll.cite("race-interference")
        red = self.interference_dice(obstruct=obstruct)
        if obstruct:
            score = self.attack("the obstruction", red, rival.defence)
        else:
            score = self.attack("the attack", red, rival.defence, lock=True, using=self._using)
        if score.hits:
            rival.hindered = True
            self.tell(f"{rival.name} will not move this round.")
        self._advance(0)

    def _rest(self) -> None:
        self.relax()
        self._end_turn()

    def _heal(self) -> None:
        healed = heal(self.lead.sheet, 2)
        self.say_of(self.lead, f"heals {healed}, and has {self.lead.sheet.hit_points} Hit Points")
        self._end_turn()

    def _unmoved(self) -> list[str]:
        return [one.id for one in self.state.competitors if not one.hindered and one.id not in self.state.moved]

    def _end_turn(self) -> None:
        state = self.state
        state.moved = []
        running = [rival for rival in state.competitors if not rival.hindered]
        moves = [self.rival_move(rival.name) for rival in running]
        if self.setup.gamekeeper_assigns and len(set(moves)) > 1:
            state.pending = Step.MOVEMENT
            state.moves = sorted(filter(None, moves), reverse=True)
            return
        for rival, spaces in zip(running, moves, strict=True):
            rival.position += spaces
        if running:
            self.tell(f"{listing(map(_move_words, running, moves))}.")
        self._end_round()

    def _assign(self) -> None:
        state = self.state
        self.rival(self.target).position += state.moves.pop(0)
        state.moved = [*state.moved, self.target][-MAX_COMPETITORS:]
        if not state.moves or not self._unmoved():
            self._end_round()

    def _end_round(self) -> None:
        state = self.state
        state.pending = ""
        state.dashes = 0
        state.interfered = False
        state.moves = []
        state.moved = []
        for rival in state.competitors:
            rival.hindered = False
        self._end_if_decided()
        self.next_round()

    def _end_if_decided(self) -> None:
        athlete = self.state.position
        goal = self.setup.goal
        field = self.state.competitors
        front = max(rival.position for rival in field)
        match self.setup.mode:
            case RaceMode.RACE if athlete >= goal:
                self.win("The Athlete is first to the goal.")
            case RaceMode.RACE if front >= goal:
                winner = next(rival for rival in field if rival.position == front)
                self.lose(f"{winner.name} is first to the goal.")
            case RaceMode.CHASE if athlete >= field[0].position:
                self.win("The Athlete catches the quarry.")
            case RaceMode.CHASE if field[0].position >= goal:
                self.lose("The quarry reaches the goal and escapes.")
            case RaceMode.FLEE if athlete >= goal:
                self.win("The Athlete reaches the goal and escapes.")
            case RaceMode.FLEE if front >= athlete:
                self.lose("A pursuer catches the Athlete.")
