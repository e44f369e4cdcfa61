"""What a pilot with no orders does."""

from collections.abc import Iterator

from starkeeper.gen.spacerock.v1.order_pb import (
    Astrogate,
    Fly,
    Leg,
    Manoeuvre,
    Order,
)
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.policy import helm
from starkeeper.systems.spacerock.battle.policy.helm import Stance
from starkeeper.systems.spacerock.battle.policy.outlook import Outlook
from starkeeper.systems.spacerock.battle.policy.prospects import is_worth_ramming, module_to_aim_at

_WEAK_SHOT = 1
"""If no shot averages more damage than this, the pilot rams or closes in instead."""


def _free_pilot(outlook: Outlook) -> CrewMember | None:
    plan = outlook.plan
    pilot = outlook.warship.pilot
    if pilot is None or plan.is_at_work(Department.PILOTING) or outlook.space.in_black_hole(outlook.warship):
        return None
    return pilot if plan.is_free(pilot) else None


def escape(outlook: Outlook) -> Iterator[Order]:
    if not outlook.wants_out() or (pilot := _free_pilot(outlook)) is None:
        return
    warship = outlook.warship
    plan = outlook.plan
    is_plotted = plan.is_jump_plotted()
    operators = [member for member in outlook.free(Department.SYSTEMS) if member is not pilot]
    if not is_plotted and not (operators and outlook.ship.systems and not plan.is_at_work(Department.SYSTEMS)):
        return
    obstacles = [
        other for other in outlook.space.obstacles(warship) if warship.sees(other) or other is outlook.target.warship
    ]
    if (legs := helm.course_to_jump(plan, obstacles)) is None:
        return
    if not is_plotted:
        yield Order(crew=operators[0].id, astrogate=Astrogate())
    yield Order(crew=pilot.id, fly=Fly(legs=legs, manoeuvre=Manoeuvre.JUMP))


def fly(outlook: Outlook) -> Iterator[Order]:
    if (pilot := _free_pilot(outlook)) and (flight := _flight(outlook, pilot)):
        is_aimed = flight.manoeuvre in (Manoeuvre.RAM, Manoeuvre.MODULE)
        yield Order(crew=pilot.id, target=outlook.target.warship.id if is_aimed else "", fly=flight)


def _flight(outlook: Outlook, pilot: CrewMember) -> Fly | None:
    plan = outlook.plan
    foe = outlook.target
    gunners = outlook.free(Department.WEAPONS)
    is_firing = plan.is_at_work(Department.WEAPONS)
    is_alone = outlook.is_fighter and len(gunners) == 1 and not is_firing
    guns = outlook.guns if gunners or is_firing else []
    gunnery = outlook.plain_shot(guns, foe)
    flak = outlook.plain_shot(outlook.pilots_guns, foe)
    if not outlook.ship.engines:
        return None if is_alone and gunnery > flak else _with_flak(outlook, [])
    means_to_ram = max(gunnery, flak) <= _WEAK_SHOT and foe.is_seen and is_worth_ramming(outlook.ship, foe)
    if means_to_ram and (legs := helm.course_to_ram(plan, foe.warship)) is not None:
        return Fly(legs=legs, manoeuvre=Manoeuvre.RAM)
    stance = Stance.CLOSE if means_to_ram else _stance(outlook, guns + outlook.pilots_guns)
    is_well_placed = is_alone and stance != Stance.CLOSE and not helm.danger(plan, plan.course)
    if is_well_placed and gunnery > flak and outlook.can_fire():
        return None  # They do more good at the main gun.
    wants_flak = bool(flak) and (is_alone or flak > gunnery) and outlook.can_fire()
    return _manoeuvre(outlook, stance, evasive=not wants_flak and outlook.gains_by_impairing())


def _stance(outlook: Outlook, weapons: list[Module]) -> Stance:
    foe = outlook.target
    band = outlook.warship.state.band
    if not outlook.space.state.hazards:
        return Stance.DUEL
    if outlook.is_failing and outlook.is_under_fire():
        return Stance.SHELTER
    is_blocked = abs(foe.warship.state.band - band) > 1 and any(outlook.space.shelter(band, foe.warship.state.band))
    if is_blocked and all(outlook.worth(weapon, foe) <= _WEAK_SHOT for weapon in weapons) and weapons:
        return Stance.CLOSE
    return Stance.DUEL


def _manoeuvre(outlook: Outlook, stance: Stance, *, evasive: bool) -> Fly | None:
    plan = outlook.plan
    target = outlook.target.warship
    legs, danger = helm.best_course(plan, target, Manoeuvre.UNSPECIFIED, stance)
    if danger >= helm.FATAL:
        far_legs, far_danger = helm.best_course(plan, target, Manoeuvre.BOOST, stance)
        if far_danger < danger:
            return Fly(legs=list(far_legs), manoeuvre=Manoeuvre.BOOST)
    meets_field = helm.meets_field(plan, legs)
    if meets_field or (evasive and stance != Stance.CLOSE):
        tight_legs, tight_danger = helm.best_course(plan, target, Manoeuvre.EVADE, stance)
        is_stuck = stance == Stance.CLOSE and legs and not tight_legs
        if tight_danger <= danger and not is_stuck:
            return Fly(legs=list(tight_legs), manoeuvre=Manoeuvre.EVADE)
    return _with_flak(outlook, list(legs)) or (Fly(legs=list(legs)) if legs else None)


def _with_flak(outlook: Outlook, legs: list[Leg]) -> Fly | None:
    foe = outlook.target
    weapon = max(outlook.pilots_guns, key=lambda weapon: outlook.worth(weapon, foe), default=None)
    if weapon is None or not outlook.can_fire() or not outlook.plain_shot([weapon], foe):
        return None
    aimed = "" if legs else module_to_aim_at(weapon, foe, outlook.shot_at(foe))
    return Fly(legs=legs, manoeuvre=Manoeuvre.MODULE, module=weapon.id, targeted_module=aimed)
