"""How automatic play fights: whom it attacks and with what, and when it closes in first."""

from collections.abc import Iterator
from math import dist

from starkeeper.gen.onedice.v1.equipment_pb import Poison
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, FightBoarding, FightMove, Stunt
from starkeeper.gen.onedice.v1.power_pb import PowerUse
from starkeeper.systems.onedice.fight import movement, places
from starkeeper.systems.onedice.fight.actions import allowed
from starkeeper.systems.onedice.fight.arms import arms_of, obstacle
from starkeeper.systems.onedice.fight.effects import chance_of
from starkeeper.systems.onedice.fight.fighters import Arm, Fighter
from starkeeper.systems.onedice.fight.powers import prepare
from starkeeper.systems.onedice.fight.prospects import (
    NOTHING,
    Means,
    Prospect,
    best_prospect,
    guard_of,
    is_players,
    must_guess,
    share,
    true_guard,
)
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.rules.vehicles import collision_damage

NEAREST = 8
"""In a crowd, the policy considers this many of the nearest foes, and the one with the lowest Defence of the rest."""
_GUESSED_RESISTANCE = 2
_FIRE_DAMAGE = 2
"""Setting a foe alight is rated as this much damage: 1 for the fire, and 1 for the turn spent putting it out."""


def fight(scene: Scene, actor: Fighter) -> FightAction | None:
    """Return the attack, or the move towards one, that has the highest worth. Return None if no foe can be hurt."""
    foes = _foes_to_consider(scene, actor)
    if not foes:
        return None
    worth, action = _with_arms(scene, actor, foes)
    if actor.character and actor.character.psi and actor.up:
        for psi_worth, power in _with_psi(scene, actor, foes):
            if psi_worth > worth:
                worth = psi_worth
                action = power
    if action is None and actor.up:
        return _try_anyway(scene, actor, foes) or _change_seats(scene, actor, foes)
    return action


def could_hurt(scene: Scene, actor: Fighter, foe: Fighter) -> bool:
    """Whether the actor has any attack that could hurt the foe, now or after moving. This uses the true figures."""
    pace = movement.pace(scene, actor)
    distance = scene.field.distance(actor, foe)
    for target, arms, _ in _targets_with_vehicles(scene, actor, foe, pace):
        wounding = [arm for arm in arms if arm.blow.poison != Poison.STUNNING or target.mooks]
        if best_prospect(_means(scene, actor, wounding, pace), true_guard(target), distance).worth:
            return True
    return any(chance_of(scene, prepare(scene, actor, action)) for action in _psi_attacks(scene, actor, [foe]))


def _foes_to_consider(scene: Scene, actor: Fighter) -> list[Fighter]:
    """Return the foes to choose between, nearest first. Hidden foes are included only when no others are left."""
    foes = scene.field.foes(actor)
    foes = [foe for foe in foes if foe.body.secrecy is None or actor.sees(foe)] or foes
    here = actor.spot
    foes.sort(key=lambda foe: dist(here, foe.spot))
    if len(foes) <= NEAREST + 1:
        return foes
    rest = [foe for foe in foes[NEAREST:] if not must_guess(actor, foe)]
    return [*foes[:NEAREST], min(rest, key=lambda foe: foe.own_defence, default=foes[NEAREST])]


def _means(scene: Scene, actor: Fighter, arms: list[Arm], pace: int) -> Means:
    blows = tuple([arm.blow for arm in arms])
    return Means(blows, pace, actor.stunt_points > 0, scene.rules.tie_hits, scene.rules.lucky_hits)


def _with_arms(scene: Scene, actor: Fighter, foes: list[Fighter]) -> tuple[float, FightAction | None]:
    field = scene.field
    arms = arms_of(scene, actor)
    pace = movement.pace(scene, actor) if actor.up else 0
    means = _means(scene, actor, arms, pace)
    best = NOTHING
    chosen = None
    on_foot = not actor.state.aboard
    for foe in foes:
        distance = field.distance(actor, foe)
        options = (
            [(foe, arms, means)]
            if on_foot and not foe.state.aboard
            else _targets_with_vehicles(scene, actor, foe, pace)
        )
        for target, usable, at_hand in options:
            prospect = best_prospect(at_hand, guard_of(actor, target, scene.round), distance)
            if prospect.worth > best.worth:
                best = prospect
                chosen = target, usable[prospect.blow]
    return best.worth, chosen and _order(actor, *chosen, best)


def _targets_with_vehicles(
    scene: Scene, actor: Fighter, foe: Fighter, pace: int
) -> list[tuple[Fighter, list[Arm], Means]]:
    """Return the foe and any vehicle that they are in, each with the arms that the actor could use on it."""
    options = []
    for target in filter(None, [foe, scene.field.ride_of(foe)]):
        arms = [arm for arm in arms_of(scene, actor) if _bears_on(scene, actor, arm, target)]
        if target is not foe and not scene.field.shut_off(foe, actor):
            arms = [arm for arm in arms if arm.ram]  # Anything else can be aimed at the rider.
        options.append((target, arms, _means(scene, actor, arms, pace)))
    return options


def _bears_on(scene: Scene, actor: Fighter, arm: Arm, target: Fighter) -> bool:
    ride = scene.field.ride_of(actor)
    if arm.ram and ride and target.vehicle and collision_damage(target.vehicle) >= ride.health:
        return False  # It would wreck itself.
    return target.up and not obstacle(scene, actor, arm, target, arm.reach)


def _order(actor: Fighter, target: Fighter, arm: Arm, prospect: Prospect) -> FightAction:
    action = FightAction()
    if prospect.close_to:
        action.move = places.move_to(places.towards(target.spot, actor.spot, prospect.close_to))
        return action
    action.target = target.id
    if prospect.close_to == 0:
        action.move = FightMove()
        return action
    action.attack = Attack(ram=True) if arm.ram else Attack(weapon=arm.weapon.name)
    if prospect.paid:
        action.stunt = Stunt.IGNORE_DEFENCE
    return action


def _with_psi(scene: Scene, actor: Fighter, foes: list[Fighter]) -> Iterator[tuple[float, FightAction]]:
    for action in _psi_attacks(scene, actor, foes):
        yield _psi_worth(scene, actor, scene.field.by_id[action.target], action), action


def _psi_attacks(scene: Scene, actor: Fighter, foes: list[Fighter]) -> Iterator[FightAction]:
    if actor.character is None or not actor.character.psi:
        return
    for name in ("Psychic Strike", "Pyrokinetic"):
        for foe in foes if rank_in(actor.character, name) else ():
            action = FightAction(target=foe.id, power=PowerUse(name=name))
            if allowed(scene, actor, action):
                yield action


def _psi_worth(scene: Scene, actor: Fighter, foe: Fighter, action: FightAction) -> float:
    casting = prepare(scene, actor, action)
    guard = guard_of(actor, foe, scene.round)
    guesses = must_guess(actor, foe)
    attempt = actor.attempt(casting.name) if guesses else casting.attempt
    if casting.resistance is None:
        chance = check_chance(attempt, casting.target_number)
        return 0 if foe.state.burning else chance * share(guard, _FIRE_DAMAGE)
    lead = attempt.bonus - (_GUESSED_RESISTANCE if guesses else casting.resistance.bonus)
    margins = (lead + mine - theirs for mine in range(2, 7) for theirs in range(1, 7))  # A natural 1 fails.
    return sum(share(guard, margin + 1) for margin in margins if margin > 0) / 36


def _try_anyway(scene: Scene, actor: Fighter, foes: list[Fighter]) -> FightAction | None:
    """Return the most accurate attack on a concealed foe who seems impossible to hit, since the guess may be wrong."""
    arms = arms_of(scene, actor)
    for foe in foes if is_players(actor) else ():
        for target in filter(None, [foe, scene.field.ride_of(foe)]):
            usable = [arm for arm in arms if must_guess(actor, target) and _bears_on(scene, actor, arm, target)]
            usable.sort(key=lambda arm: (arm.blow.bonus, arm.reach, arm.weapon.damage), reverse=True)
            for arm in usable:
                too_far = scene.field.distance(actor, target) > arm.reach
                action = _order(actor, target, arm, Prospect(0, close_to=arm.reach if too_far else None))
                if allowed(scene, actor, action):
                    return action
    return None


def _change_seats(scene: Scene, actor: Fighter, foes: list[Fighter]) -> FightAction | None:
    """Get into an armed vehicle, take the controls, get out to fight, or drive others to the fight."""
    field = scene.field
    ride = field.ride_of(actor)
    if ride is None:
        armed = (one for one in field.vehicles if one.vehicle and one.vehicle.weapons and actor.sees(one))
        ways = [FightAction(target=one.id, board=FightBoarding()) for one in armed]
    else:
        ways = [FightAction(target=ride.id, board=FightBoarding())]
        if _would_do_better_on_foot(scene, actor, ride, foes):
            ways.append(FightAction(board=FightBoarding()))
        if any(rider is not actor and rider.up for rider in field.riders(ride)):
            ways.append(FightAction(target=foes[0].id, move=FightMove()))
    return next((way for way in ways if allowed(scene, actor, way)), None)


def _would_do_better_on_foot(scene: Scene, actor: Fighter, ride: Fighter, foes: list[Fighter]) -> bool:
    """Whether a rider could hurt a foe on foot. While someone else drives, the rider waits until the foe is near."""
    pace = actor.move(scene.gravity)
    own = [arm for arm in arms_of(scene, actor) if not arm.mounted]
    means = _means(scene, actor, own, pace)
    others = (rider for rider in scene.field.riders(ride) if rider is not actor and rider.up)
    is_driven = any(rider.state.driving for rider in others)
    for foe in foes:
        distance = scene.field.distance(actor, foe)
        prospect = best_prospect(means, guard_of(actor, foe, scene.round), distance)
        is_near = prospect.close_to is None or distance - prospect.close_to <= pace
        if prospect.worth and not scene.field.shut_off(foe, actor) and (is_near or not is_driven):
            return True
    return False
