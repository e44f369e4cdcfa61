"""What each manoeuvre does to a flight and its dice.

Nothing here rolls dice, so automatic play can try a manoeuvre on a copy of the state.
"""

from starkeeper.gen.adventure.v1.helm_pb import Bearing, HelmState, Manoeuvre, Threat

NAMES = {manoeuvre: manoeuvre.name.replace("_", " ").title() for manoeuvre in Manoeuvre}
NAMES[Manoeuvre.SEGNORS_LOOP] = "Segnor's Loop"
INTERCEPTING = (Bearing.PORT, Bearing.STARBOARD)
WITH_A_CHOICE = (Manoeuvre.SEGNORS_LOOP, Manoeuvre.TALLON_ROLL)
_GET_BEHIND = (Manoeuvre.REVERSE_BANK, Manoeuvre.BARREL_ROLL)
_CLEAR_OBSTACLES = (Manoeuvre.FULL_STOP, Manoeuvre.REVERSE_STRAIGHT, *_GET_BEHIND)
_FLIPPED = {Bearing.INCOMING: Bearing.PURSUING, Bearing.PURSUING: Bearing.INCOMING}


def change_speed(state: HelmState, change: int) -> None:
    state.speed += change
    state.slowed = change < 0


def turn(state: HelmState, target: str, bearing: Bearing) -> None:
    """Put the target on a new bearing. Any turn also avoids every stationary Obstacle."""
    for threat in state.threats:
        if threat.bearing == Bearing.STATIONARY:
            threat.avoided = True
        elif threat.id == target:
            threat.bearing = bearing


def fly_special(state: HelmState, manoeuvre: Manoeuvre, max_speed: int, *, behind: bool, after_stop: bool) -> int:
    """Move the vehicle and the threats by one of the Ace's eight manoeuvres, and return the Stress that it costs."""
    state.manoeuvre = manoeuvre
    for threat in state.threats:
        if threat.bearing == Bearing.STATIONARY:
            threat.avoided = threat.avoided or manoeuvre in _CLEAR_OBSTACLES
        elif manoeuvre == Manoeuvre.KOIOGRAN_TURN:
            threat.bearing = _FLIPPED.get(threat.bearing, threat.bearing)
        elif threat.bearing in INTERCEPTING and manoeuvre in (*WITH_A_CHOICE, *_GET_BEHIND):
            threat.bearing = Bearing.RETREATING if behind or manoeuvre in _GET_BEHIND else Bearing.INCOMING
    if manoeuvre == Manoeuvre.FULL_STOP:
        state.speed = 0
        state.stopped = True
    elif manoeuvre == Manoeuvre.REVERSE_STRAIGHT and not after_stop:
        return 2
    elif manoeuvre == Manoeuvre.BOOST and state.speed >= max_speed:
        state.speed = max_speed + 1
        return 1
    elif manoeuvre == Manoeuvre.BOOST:
        state.speed = min(state.speed + 2, max_speed)
    return 0


def is_dangerous(threat: Threat) -> bool:
    return not threat.avoided and threat.bearing != Bearing.RETREATING


def closing_speed(state: HelmState, bearing: Bearing) -> int:
    """Return the red dice that the vehicle's speed adds to an attacker's."""
    return state.speed if bearing == Bearing.INCOMING and not backing_away(state, bearing) else 0


def attack_bonus(state: HelmState, bearing: Bearing, *, primary: bool) -> int:
    """Return the red dice added to the vehicle's shot at a threat."""
    rolled = primary and state.manoeuvre == Manoeuvre.TALLON_ROLL
    banked = bearing == Bearing.INCOMING and state.manoeuvre == Manoeuvre.REVERSE_BANK
    advantages = [rolled, banked, bearing == Bearing.RETREATING]
    return 2 * advantages.count(True)


def backing_away(state: HelmState, bearing: Bearing) -> bool:
    """Return whether a Reverse Straight has turned the speed bonus against this threat into defence, for both sides."""
    return bearing == Bearing.INCOMING and state.manoeuvre == Manoeuvre.REVERSE_STRAIGHT


def defence_bonus(state: HelmState, bearing: Bearing, *, slowing_helps: bool) -> int:
    """Return the green dice added to the vehicle's defence against a threat."""
    if bearing == Bearing.PURSUING or backing_away(state, bearing):
        return state.speed
    if bearing == Bearing.STATIONARY:
        return 2 if state.manoeuvre == Manoeuvre.SEGNORS_LOOP else 0
    return int(bearing in INTERCEPTING and state.slowed and slowing_helps)
