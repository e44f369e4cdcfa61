"""The Pilot flies from checkpoint to checkpoint through obstacles and attackers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import Term, arithmetic, counted, sum_of
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.helm_pb import (
    Arc,
    Bearing,
    HelmAction,
    HelmSetup,
    HelmState,
    Manoeuvre,
    Station,
    Threat,
)
from starkeeper.secrecy.subjects import Reader, Thing, subject_of
from starkeeper.systems.adventure.challenge.game import Game, Offer, target_for
from starkeeper.systems.adventure.challenge.games import manoeuvres
from starkeeper.systems.adventure.challenge.members import Member, piece_name
from starkeeper.systems.adventure.challenge.terms import Result, Step
from starkeeper.systems.adventure.rules.characters import conscious, passive_defence, ready_vehicle
from starkeeper.systems.adventure.rules.figures import fill

BEARINGS = {
    Result.OBSTACLE: Bearing.STATIONARY,
    Result.STARBOARD: Bearing.STARBOARD,
    Result.PORT: Bearing.PORT,
    Result.INCOMING: Bearing.INCOMING,
    Result.PURSUING: Bearing.PURSUING,
}
ARCS = {
    Arc.FORE: (Bearing.STATIONARY, Bearing.INCOMING, Bearing.RETREATING),
    Arc.AFT: (Bearing.PURSUING,),
    Arc.PORT: (Bearing.PORT,),
    Arc.STARBOARD: (Bearing.STARBOARD,),
}
MASTERED_DIFFICULTY = 2
SPECIAL_DIFFICULTY = 3
ROUTING_DIFFICULTY = 2
MAX_THREATS = 10
FASTEST = 12


def damage_to_destroy(threat: Threat, setup: HelmSetup) -> int:
    return 1 + (setup.obstacle_durability if threat.obstacle else setup.attacker_hull)


class Helm(Game[HelmState, HelmSetup]):
    key = "helm"
    state_type = HelmState
    action_type = HelmAction
    figures = ("navigation_target",)

    @staticmethod
    def work_out(setup: HelmSetup) -> None:
        fill(setup, navigation_target=target_for(setup.difficulty))

    @staticmethod
    def allowances(setup: HelmSetup) -> dict[str, int]:
        return {"checkpoints_left": setup.navigation_target}

    @classmethod
    def stock_allies(cls, setup: HelmSetup) -> list[Character]:
        return [Character(skills={"Piloting": 1, "Navigation": 1})] if setup.copilot else []

    def complete_setup(self) -> None:
        setup = self.setup
        self.challenge.vehicle = ready_vehicle(self.challenge.vehicle, "vehicle")
        fill(setup, obstacle_durability=2)
        fill(setup, attacker_attack=2, attacker_defence=2, attacker_hull=2, attacker_rounds=2)
        fill(self.state, turret_arc=Arc.FORE)
        # A stored vehicle's Maximum Speed may have been lowered since the last call.
        boost = 1 if self.state.manoeuvre == Manoeuvre.BOOST else 0
        self.state.speed = min(self.state.speed, self.vehicle.max_speed + boost)

    def begin(self) -> None:
        state = self.state
        if self.setup.speed > self.vehicle.max_speed:
            message = f"Start at the Maximum Speed of {self.vehicle.max_speed} or less."
            raise invalid("INVALID_FIELD", message, "helm.speed")
        state.speed = self.setup.speed
        state.pending = "" if state.speed else Step.SPEED
        course = f"There are {state.checkpoints_left} checkpoints to pass"
        line = f"{course}, and Cruising Speed is {self.cruising}."
        self.roll.say(line, about=[self.vehicle], plain=lambda _: f"{course}.")

    def verify(self) -> None:
        state = self.state
        self.require(state.checkpoints_left, "checkpointsLeft", "No checkpoint is left, but the challenge is not over.")
        allowed = Counter([self.lead.id, *(member.id for member in self.party)])
        self.require(Counter(state.acted) <= allowed, "acted", "Someone has acted too often, or is not a participant.")
        self.require_unique((threat.id for threat in state.threats), "threats")

    @property
    def cruising(self) -> int:
        return (self.vehicle.max_speed + 1) // 2

    def status(self, reader: Reader) -> str:
        state = self.state
        if state.pending == Step.SPEED:
            return "The Pilot chooses a starting speed."
        threats = ", ".join(f"{piece_name(threat.id)} is {enum_words(threat.bearing)}" for threat in state.threats)
        left = counted(state.checkpoints_left, "checkpoint")
        hull = f", {self.vehicle.hull} Hull" if reader.knows(self.vehicle) else ""
        return f"Speed {state.speed}{hull} and {left} to go; {threats or 'nothing threatens'}."

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.pending == Step.SPEED:
            # The list must not give away a concealed vehicle's Maximum Speed.
            fastest = self.vehicle.max_speed if self.lead.knows(subject_of(self.vehicle)) else FASTEST
            for speed in range(1, fastest + 1):
                play = partial(self._set_speed, speed)
                yield Offer("set_speed", f"Start at speed {speed}", play, value=speed)
        elif not state.pending:
            yield Offer("fly", "Fly on", self._fly)
        else:
            for member in self.party:
                yield from self._offers_to(member)
            yield Offer("end_turn", "End the turn", self._end_round)

    def _offers_to(self, member: Member) -> Iterator[Offer]:
        """Everyone aboard has one action a round, and the Pilot may buy a second."""
        acts = self.state.acted.count(member.id)
        has_first = acts == 0 and conscious(member.sheet)
        may_buy_second = acts == 1 and member is self.lead and member.sheet.motivation > 0
        if not (has_first or may_buy_second):
            return
        for offer in self._actions(member):
            offer.actor = member
            offer.play = partial(self._act, offer.play)
            if may_buy_second:
                offer.label += ", for 1 Motivation"
            yield offer

    def acts_openly(self, who: Member) -> bool:
        """Everyone notices a participant who works the guns or the controls."""
        return who is self.lead or who is self.actor

    def _actions(self, member: Member) -> Iterator[Offer]:
        state = self.state
        vehicle = self.vehicle
        pilots = member is self.lead or (self.setup.copilot and member is self.allies[0])
        if pilots and not state.manoeuvred:
            yield from self._flying(member)
        if pilots and state.checkpoints_left > 1:
            yield Offer("navigate", "Navigate", self._navigate)
        if vehicle.weapon and (ahead := self.within(Arc.FORE)):
            yield Offer("attack", "Fire the Primary Weapon", partial(self._fire, primary=True), targets=ahead)
        if vehicle.turret:
            if covered := self.within(state.turret_arc):
                yield Offer("fire_turret", "Fire the turret", partial(self._fire, primary=False), targets=covered)
            for arc in ARCS:
                if arc != state.turret_arc:
                    label = f"Rotate the turret to {enum_words(arc)}"
                    yield Offer("rotate_turret", label, partial(self._rotate, arc), value=arc)
        if state.threats and self.rank("Mechanics", member) and (vehicle.weapon or vehicle.turret):
            for station in (Station.WEAPONS, Station.DEFENCE):
                label = f"Route power to {enum_words(station)}"
                yield Offer("route_power", label, partial(self._route_power, station), value=station)

    def _flying(self, member: Member) -> Iterator[Offer]:
        state = self.state
        if dangers := [threat for threat in state.threats if not threat.avoided]:
            if toward := [one.id for one in dangers if one.bearing not in ARCS[Arc.FORE]]:
                yield Offer(
                    "turn_toward", "Turn towards a threat", partial(self._turn, Bearing.INCOMING), targets=toward
                )
            if away := [one for one in dangers if one.bearing != Bearing.PURSUING]:
                play = partial(self._turn, Bearing.PURSUING)
                ids = [one.id for one in reversed(away)]
                yield Offer("turn_away", "Turn away from a threat", play, targets=ids)
            yield Offer("dodge", "Dodge", self._dodge)
        if state.speed < self.vehicle.max_speed:
            yield Offer("increase_speed", "Increase speed", partial(self._change_speed, 1))
        if state.speed > 1:
            yield Offer("decrease_speed", "Decrease speed", partial(self._change_speed, -1))
        if member is not self.lead:
            return
        for known in sorted({*self.setup.manoeuvres, *self.setup.mastered}):
            name = manoeuvres.NAMES[known]
            yield Offer("manoeuvre", name, partial(self._special, known, behind=False), value=known)
            if known in manoeuvres.WITH_A_CHOICE:
                play = partial(self._special, known, behind=True)
                yield Offer("manoeuvre_behind", f"{name}, to get behind", play, value=known)

    def within(self, arc: Arc) -> list[str]:
        return [threat.id for threat in self.state.threats if threat.bearing in ARCS[arc]]

    def threat(self, id: str) -> Threat:
        return next(threat for threat in self.state.threats if threat.id == id)

    def _set_speed(self, speed: int) -> None:
        self.state.speed = min(speed, self.vehicle.max_speed)
        self.state.pending = ""
        if self.state.speed < speed:
            self.tell(f"The vehicle reaches only speed {self.state.speed}.")

    def _fly(self) -> None:
        state = self.state
        state.pending = Step.ACTIONS
        state.acted = []
        result = self.challenge_die()
        if result not in BEARINGS:
            state.checkpoints_left -= 1
            self.tell(f"{counted(state.checkpoints_left, 'checkpoint')} to go.")
            if not state.checkpoints_left:
                self.win("The vehicle passes its last checkpoint.")
            return
        obstacle = result == Result.OBSTACLE or self.setup.moving_obstacles
        name = f"{'obstacle' if obstacle else 'attacker'}-{self.challenge.round}"
        rounds = 1 if obstacle else self.setup.attacker_rounds
        staying = [threat for threat in state.threats if threat.id != name][1 - MAX_THREATS :]
        state.threats = [*staying, Threat(id=name, bearing=BEARINGS[result], obstacle=obstacle, rounds_left=rounds)]
        self.tell(f"That is {piece_name(name)}, which is a danger for {counted(rounds, 'round')}.")

    def _act(self, rule: Callable[[], object]) -> None:
        acted = self.state.acted
        if self.actor.id in acted:
            self.motivate(-1)
        acted.append(self.actor.id)
        rule()

    def _take_the_controls(self) -> None:
        self.state.manoeuvred = True
        self.state.stopped = False

    def _change_speed(self, change: int) -> None:
        self._take_the_controls()
        manoeuvres.change_speed(self.state, change)
        self.tell(f"Speed is now {self.state.speed}.")

    def _turn(self, bearing: Bearing) -> None:
        self._take_the_controls()
        threat = self.threat(self.target)
        manoeuvres.turn(self.state, threat.id, bearing)
        if threat.bearing != Bearing.STATIONARY:
            self.tell(f"Now {piece_name(threat.id)} is {enum_words(bearing)}.")
        self.roll.cite("helm-turn")
        if self.state.speed > self.cruising:
            self.stress_vehicle(1)

    def _dodge(self) -> None:
        self._take_the_controls()
        self.state.dodge_dice = self.rank("Piloting", self.actor)

    def _special(self, manoeuvre: Manoeuvre, *, behind: bool) -> None:
        after_stop = self.state.stopped
        self._take_the_controls()
        self.roll.cite("helm-manoeuvres")
        if self.check("Piloting", self.difficulty_of(manoeuvre), using=[self.vehicle]):
            fastest = self.vehicle.max_speed
            if stress := manoeuvres.fly_special(self.state, manoeuvre, fastest, behind=behind, after_stop=after_stop):
                self.stress_vehicle(stress)
            self.tell(self.status)

    def difficulty_of(self, manoeuvre: Manoeuvre) -> int:
        return self.piloting_difficulty(MASTERED_DIFFICULTY if manoeuvre in self.setup.mastered else SPECIAL_DIFFICULTY)

    def _route_power(self, station: Station) -> None:
        """Move dice to a station.

        A later success replaces an earlier one, so no station gives up more dice than it has.
        """
        vehicle = self.vehicle
        self.roll.cite("routing-power")
        won = self.hits("Mechanics", self.actor) - ROUTING_DIFFICULTY + 1
        if won <= 0:
            self.tell(f"Against difficulty {ROUTING_DIFFICULTY}, no power is routed.")
            return
        to_weapons = station == Station.WEAPONS
        dice = min(won, passive_defence(self.vehicle) if to_weapons else max(vehicle.weapon, vehicle.turret))
        self.state.routed_dice = dice if to_weapons else -dice
        routed = counted(dice, "die", "dice")
        line = f"Against difficulty {ROUTING_DIFFICULTY}, that routes {routed} to {enum_words(station)}."
        self.roll.say(line, about=[self.actor, vehicle], plain=lambda _: f"Power is routed to {enum_words(station)}.")

    def _rotate(self, arc: Arc) -> None:
        self.state.turret_arc = arc

    def _navigate(self) -> None:
        self.state.checkpoints_left = max(self.state.checkpoints_left - self.hits("Navigation", self.actor), 1)
        self.tell(f"{counted(self.state.checkpoints_left, 'checkpoint')} to go.")

    def _dice(self, pool: str, base: int, *bonuses: Term, about: Sequence[Thing] = ()) -> int:
        """Add up a pool of dice. If any bonus applies, put the sum in the trace."""
        terms = [term for term in bonuses if term[1]]
        total = max(base + sum_of(terms), 0)
        if terms:
            self.roll.say(f"{pool} is {arithmetic(base, terms, total)} dice.", about=about)
        return total

    def shot_terms(self, gunner: Member, threat: Threat, *, primary: bool) -> tuple[int, list[Term]]:
        """Return the red dice of a shot, and what is added to them."""
        return self.vehicle.weapon if primary else self.vehicle.turret, [
            ("Deftness", gunner.sheet.deftness if self.setup.proficient else 0),
            ("position", manoeuvres.attack_bonus(self.state, threat.bearing, primary=primary)),
            ("routed power", self.state.routed_dice),
        ]

    def cover_terms(self, threat: Threat) -> tuple[int, Term]:
        """Return a threat's green dice against a shot, and what is added to them."""
        state = self.state
        green = state.speed if threat.obstacle else self.setup.attacker_defence
        return green, ("speed", state.speed if manoeuvres.backing_away(state, threat.bearing) else 0)

    def _fire(self, *, primary: bool) -> None:
        state = self.state
        threat = self.threat(self.target)
        gun, bonuses = self.shot_terms(self.actor, threat, primary=primary)
        red = self._dice("The shot", gun, *bonuses, about=[self.actor, self.vehicle])
        green = self._dice(f"The defence of {piece_name(threat.id)}", *self.cover_terms(threat))
        shot = self.attack(
            f"the shot at {piece_name(threat.id)}", red, green, self.actor, lock=True, using=[self.vehicle]
        )
        threat.damage += shot.hits
        if threat.damage >= damage_to_destroy(threat, self.setup):
            state.threats.remove(threat)
            self.tell(f"That destroys {piece_name(threat.id)}.")

    def attack_terms(self, state: HelmState, threat: Threat) -> tuple[int, Term]:
        """Return the red dice of a threat's strike, and what is added to them."""
        if threat.obstacle:
            return state.speed, ("speed", 0)
        return self.setup.attacker_attack, ("speed", manoeuvres.closing_speed(state, threat.bearing))

    def defence_terms(self, state: HelmState, threat: Threat) -> list[Term]:
        """Return what is added to the vehicle's Passive Defence against a threat."""
        options = self.challenge.options
        slowing_helps = not (options and options.no_defence_from_slowing)
        position = manoeuvres.defence_bonus(state, threat.bearing, slowing_helps=slowing_helps)
        return [("Dodge", state.dodge_dice), ("speed and position", position), ("routed power", -state.routed_dice)]

    def _strike(self, threat: Threat) -> None:
        state = self.state
        self.roll.cite("helm-turn")
        red = self._dice(f"The attack of {piece_name(threat.id)}", *self.attack_terms(state, threat))
        pilots = self.party[: 2 if self.setup.copilot else 1]
        using = [self.vehicle, *pilots] if state.dodge_dice else [self.vehicle]
        green = self._dice(
            "The vehicle's defence", passive_defence(self.vehicle), *self.defence_terms(state, threat), about=using
        )
        score = self.defend(f"the strike of {piece_name(threat.id)}", red, green, using=using)
        if score.criticals:
            self.roll.say("Against this vehicle a Critical does 1 damage, not 2.", about=[self.lead, *using])
        self.hurt_vehicle(score.plain + score.criticals, score.criticals)

    def _end_round(self) -> None:
        state = self.state
        vehicle = self.vehicle
        self.roll.cite("helm-round")
        for threat in state.threats:
            if not manoeuvres.is_dangerous(threat):
                self.tell(f"There is no danger from {piece_name(threat.id)}.")
            elif not self.over:
                self._strike(threat)
        state.threats = [threat for threat in state.threats if threat.rounds_left > 1]
        for threat in state.threats:
            threat.rounds_left -= 1
        if state.speed < self.cruising and vehicle.stress and not self.over:
            vehicle.stress -= 1
            line = f"Below Cruising Speed, the vehicle recovers from 1 Stress, and has {vehicle.stress}."
            self.roll.say(line, about=[vehicle])
        state.speed = min(max(state.speed, 1), vehicle.max_speed)
        state.pending = ""
        state.acted = []
        state.manoeuvre = Manoeuvre.UNSPECIFIED
        state.dodge_dice = 0
        state.clear_field("routed_dice")
        state.manoeuvred = state.slowed = False
        self.next_round()
