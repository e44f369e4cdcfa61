"""The crew shoots at threats, navigates, and flies the manoeuvre that leaves the least expected damage."""

from collections.abc import Iterator

from starkeeper.core.messages import copy_of
from starkeeper.core.wording import sum_of
from starkeeper.gen.adventure.v1.helm_pb import Arc, Bearing, HelmState, Station, Threat
from starkeeper.systems.adventure.challenge.games import manoeuvres
from starkeeper.systems.adventure.challenge.games.helm import ARCS, ROUTING_DIFFICULTY, Helm
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.policy.choice import Choice, Choices
from starkeeper.systems.adventure.challenge.terms import Step
from starkeeper.systems.adventure.rules.characters import passive_defence, spare_stress
from starkeeper.systems.adventure.rules.odds import chance_of, mean_hits

# The expected damage that a manoeuvre must save, to be worth an action or a point of Motivation.
WORTH_AN_ACTION = 0.05
WORTH_MOTIVATION = 0.5


def helm(game: Helm) -> Choices:
    if game.state.pending == Step.SPEED:
        yield Choice("set_speed", game.cruising)
    elif game.state.pending:
        # Allies go first, because the Pilot need not avoid a threat that they destroy. A hidden ally stays idle.
        allies = [ally for ally in game.open_allies if ally.id not in game.state.acted]
        for ally in allies:
            yield from _navigate(game, ally)
            yield from _shoot(game, ally)
        yield from _pilot(game)
        for ally in allies:
            yield from _support(game, ally)
        yield Choice("end_turn")


def _support(game: Helm, ally: Member) -> Choices:
    """Strengthen the defence or aim the turret.

    This is for an ally with nothing to shoot at, after the Pilot has acted.
    """
    dangers = _dangers(game.state)
    if dangers and not game.state.routed_dice and chance_of(game.pool("Mechanics", ally), ROUTING_DIFFICULTY) > 0:
        yield Choice("route_power", Station.DEFENCE, actor=ally)
    if not any(threat.id in game.within(game.state.turret_arc) for threat in dangers):
        for threat in dangers:
            if threat.rounds_left > 1:
                arc = next(arc for arc, bearings in ARCS.items() if threat.bearing in bearings)
                yield Choice("rotate_turret", arc, actor=ally)


def _pilot(game: Helm) -> Choices:
    """Navigate first, because that shortens the whole flight.

    Only a manoeuvre that may save the vehicle comes before it.
    """
    state = game.state
    pilot = game.lead
    damage = _expected_damage(game, state)
    saving, best = max(_savings(game, damage), key=lambda pair: pair[0])
    best = best._replace(actor=pilot)
    is_critical = 3 * damage >= game.vehicle.hull
    if pilot.id in state.acted:
        if saving >= (WORTH_AN_ACTION if is_critical else WORTH_MOTIVATION):
            yield best
        return
    if is_critical and saving >= WORTH_AN_ACTION:
        yield best
    yield from _navigate(game, pilot)
    if saving >= WORTH_AN_ACTION:
        yield best
    yield from _shoot(game, pilot)
    if not damage and state.speed != game.cruising:
        yield Choice("increase_speed" if state.speed < game.cruising else "decrease_speed", actor=pilot)


def _navigate(game: Helm, member: Member) -> Choices:
    if game.pool("Navigation", member):
        yield Choice("navigate", actor=member)


def _shoot(game: Helm, member: Member) -> Choices:
    """Fire the biggest gun that has a target, at the most damaged threat that can still strike."""
    vehicle = game.vehicle
    guns = [(vehicle.weapon, "attack", Arc.FORE), (vehicle.turret, "fire_turret", game.state.turret_arc)]
    for dice, gun, arc in sorted(guns, reverse=True):
        for threat in sorted(_dangers(game.state), key=lambda one: -one.damage):
            if dice + game.state.routed_dice > 0 and threat.bearing in ARCS[arc]:
                yield Choice(gun, target=threat.id, actor=member)


def _dangers(state: HelmState) -> list[Threat]:
    return list(filter(manoeuvres.is_dangerous, state.threats))


def _expected_damage(game: Helm, state: HelmState) -> float:
    """Return the mean damage from this round's strikes, plus the next strike of each attacker that will stay."""
    later = HelmState(speed=max(state.speed, 1))
    now = sum(_strike(game, state, threat) for threat in _dangers(state))
    return now + sum(_strike(game, later, threat) for threat in _dangers(state) if threat.rounds_left > 1)


def _strike(game: Helm, state: HelmState, threat: Threat) -> float:
    red, (_, bonus) = game.attack_terms(state, threat)
    green = passive_defence(game.vehicle) + sum_of(game.defence_terms(state, threat))
    return mean_hits(red + bonus, green)


def _savings(game: Helm, damage: float) -> Iterator[tuple[float, Choice]]:
    """Try each manoeuvre on a copy of the flight, and yield the damage that it saves."""
    state = game.state
    spare = spare_stress(game.vehicle)

    def saved(trial: HelmState, stress: int = 0) -> float:
        return damage - _expected_damage(game, trial) - max(stress - spare, 0)

    trial = copy_of(state)
    trial.dodge_dice = game.rank("Piloting")
    yield saved(trial), Choice("dodge")
    for threat in _dangers(state):
        if threat.bearing != Bearing.PURSUING:
            trial = copy_of(state)
            manoeuvres.turn(trial, threat.id, Bearing.PURSUING)
            yield saved(trial, int(state.speed > game.cruising)), Choice("turn_away", target=threat.id)
    for change, field in ((1, "increase_speed"), (-1, "decrease_speed")):
        if 1 <= state.speed + change <= game.vehicle.max_speed:
            trial = copy_of(state)
            manoeuvres.change_speed(trial, change)
            yield saved(trial), Choice(field)
    for known in sorted({*game.setup.manoeuvres, *game.setup.mastered}):
        trial = copy_of(state)
        stress = manoeuvres.fly_special(trial, known, game.vehicle.max_speed, behind=True, after_stop=state.stopped)
        chance = chance_of(game.pool("Piloting"), game.difficulty_of(known))
        field = "manoeuvre_behind" if known in manoeuvres.WITH_A_CHOICE else "manoeuvre"
        yield chance * saved(trial, stress), Choice(field, known)
