"""The commands of engineering, systems and command, and those that anyone aboard can take."""

from collections.abc import Callable, Iterator

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Answers, Offer, Option, choice
from starkeeper.gen.spacerock.v1.battle_service_pb import Action
from starkeeper.gen.spacerock.v1.order_pb import (
    Activate,
    Astrogate,
    Boost,
    BoostKind,
    Encourage,
    Manoeuvre,
    Repair,
    SwitchDepartment,
    SwitchWeapon,
)
from starkeeper.gen.spacerock.v1.ship_pb import Activation, CrewMember, Department, Module
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.spacerock.battle.offers import distinct_crew, one_of_each
from starkeeper.systems.spacerock.battle.policy.support import needed_seats
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.saves import save_chance
from starkeeper.systems.spacerock.rules.scene import Warship
from starkeeper.systems.spacerock.views.bridge import Bridge, after_who, ask_who, what_it_does, who
from starkeeper.systems.spacerock.views.weapon_commands import open_guns

ANYONE = "Any department"
_ACTIVATIONS = {
    Activation.IMPAIR_NEXT_ATTACK: "The next shot at your ship is weakened to a d4.",
    Activation.JAM_WEAPONS: "No ship's weapons fire for d4 rounds, not even yours, starting now.",
}
_WORK = {
    Department.PILOTING: "Flies the ship.",
    Department.WEAPONS: "Fires a weapon.",
    Department.ENGINEERING: "Boosts shields, or another department.",
    Department.SYSTEMS: "Plots jumps, and switches on defences.",
    Department.COMMAND: "Gives someone a second roll.",
}


def usual_offers(bridge: Bridge) -> Iterator[Offer]:
    """Yield what is worth doing before the turn is ended."""
    if bridge.ship.energy:
        yield from _if_staffed(bridge, Department.ENGINEERING, _boost)
    yield from _if_staffed(bridge, Department.COMMAND, _encourage)
    yield from _repair(bridge)


def rare_offers(bridge: Bridge) -> Iterator[Offer]:
    """Yield what is seldom wanted, or spends something that does not come back."""
    if operators := bridge.at(Department.SYSTEMS):  # One who has an order may be given another.
        yield _systems(bridge, operators)
    if not bridge.ship.energy:
        yield from _if_staffed(bridge, Department.ENGINEERING, _boost)
    yield from _switch(bridge)


def _if_staffed(
    bridge: Bridge, department: Department, offer: Callable[[Bridge, list[CrewMember]], Offer]
) -> Iterator[Offer]:
    if crew := [member for member in bridge.at(department) if bridge.plan.is_free(member)]:
        yield offer(bridge, crew)


def _boost(bridge: Bridge, engineers: list[CrewMember]) -> Offer:
    ship = bridge.ship
    label = "Boost, for 1 energy"
    confirm = ""
    help = f"Help the ship with one of its {ship.energy} energy."
    if not ship.energy:
        label = "Boost, for 1 point of Engines"
        risk = 1 - save_chance(ship.engines - 1, encouraged=bridge.is_encouraged(engineers[0]))
        help = f"With no energy it damages the engines, and there is a {risk:.0%} risk of no more boosts this battle."
        if ship.engines == 1:
            help = "With no energy it takes the last point of Engines."
            confirm = "This wrecks the engines for good. Boost?"
    return Offer(
        "boost",
        label,
        lambda answers: Action(crew=who(answers, engineers).id, boost=answers["what"]),
        help=help,
        group="Engineering",
        actor=bridge.warship,
        questions=[*ask_who(engineers), choice("what", "Boost", _boosts(bridge), checked=False)],
        confirm=confirm,
    )


def _boosts(bridge: Bridge) -> Iterator[Option]:
    ship = bridge.ship
    outlook = bridge.outlook
    if ship.shields < ship.max_shields:
        yield Option("shields", "Shields", Boost(kind=BoostKind.SHIELDS), "They regain d4.")
    ordered = [task.module for task in bridge.plan.shots() if task.module]
    manned = {member.weapon for member in ship.crew}
    guns = [*ordered, *sorted(outlook.guns, key=lambda gun: gun.id not in manned), *outlook.pilots_guns]
    for gun in () if bridge.space.state.jammed_turns else one_of_each(guns):
        boost = Boost(kind=BoostKind.WEAPONS, module=gun.id)
        yield Option(
            f"weapon-{gun.id}", f"The {gun.name}", boost, "If it fires this turn, it rolls twice for the better."
        )
    yield Option("piloting", "Piloting", Boost(kind=BoostKind.PILOTING), "The pilot may then be given a second order.")
    if ship.systems and len(_devices(bridge)) + _could_jump(bridge) > 1:
        yield Option("systems", "Systems", Boost(kind=BoostKind.SYSTEMS), "A second systems order needs no save.")


def _devices(bridge: Bridge) -> list[Module]:
    spent = bridge.warship.state.spent_modules
    found = [one for one in bridge.ship.modules if one.activation and not one.pilot_operated and one.id not in spent]
    return sorted(found, key=lambda module: module.activation == Activation.JAM_WEAPONS)


def _could_jump(bridge: Bridge) -> bool:
    """Whether any visible ship of the fleet has a fuel rod. A concealed ally is assumed to have one."""
    fleet = (
        ally for ally in bridge.space.fleet(bridge.warship.state.side) if ally is bridge.warship or NOBODY.sees(ally)
    )
    return any(not bridge.warship.knows(ally) or ally.ship.fuel_rods for ally in fleet)


def _systems(bridge: Bridge, operators: list[CrewMember]) -> Offer:
    options = []
    for module in _devices(bridge):
        help = _ACTIVATIONS.get(module.activation) or what_it_does(module)
        help += " It works once in a battle." if module.once_per_battle and module.activation in _ACTIVATIONS else ""
        options.append(
            Option(f"use-{module.id}", f"Use the {module.name}", {"activate": Activate(module=module.id)}, help)
        )
    if _could_jump(bridge):
        help = "Each pilot of your fleet may then choose to jump away this turn."
        options.append(Option("jump", "Plot a jump", {"astrogate": Astrogate()}, help))
    given = sum(task.department == Department.SYSTEMS for task in bridge.plan.tasks)
    saves = given + 1 - bridge.plan.free_systems_actions()

    def chance(answers: Answers) -> float:
        operator = who(answers, operators)
        each = save_chance(operator.willpower)
        all_pass = each**saves
        if not bridge.is_encouraged(operator):
            return all_pass
        return all_pass + saves * (1 - each) * all_pass  # Any one failure is rolled again.

    return Offer(
        "systems",
        "Use another system" if given else "Use a system",
        lambda answers: Action(crew=who(answers, operators).id, **answers["what"]),
        help="It needs a Willpower save. If that fails, no system works this turn and you take a fatigue."
        if saves > 0
        else "Switch on a module, or plot a jump. It needs no roll.",
        group="Systems",
        actor=bridge.warship,
        questions=[*ask_who(operators), choice("what", "System", options)],
        chance=chance if saves > 0 else None,
    )


def _encourage(bridge: Bridge, captains: list[CrewMember]) -> Offer:
    def build(answers: Answers) -> Action:
        ally, member = answers["whom"]
        return Action(crew=who(answers, captains).id, target=ally.id, encourage=Encourage(crew=member.id))

    fleet = [ally for ally in bridge.space.fleet(bridge.warship.state.side) if bridge.warship.knows(ally)]
    fleet.sort(key=lambda ally: ally is not bridge.warship)
    options = [option for ally in fleet for option in _worth_encouraging(bridge, ally)]
    return Offer(
        "encourage",
        "Encourage someone",
        build,
        help="They roll their first failed save or first die again, and keep the better. You take 1 fatigue, and at "
        f"{ships.MOST_FATIGUE} must rest. A fleet can do this once a turn.",
        group="Command",
        actor=bridge.warship,
        questions=[
            *ask_who(captains),
            choice("whom", "Encourage", [] if bridge.plan.command_taken() else options, depends_on=after_who(captains)),
        ],
    )


def _worth_encouraging(bridge: Bridge, ally: Warship) -> Iterator[Option]:
    """Yield an ally's crew as options: first those whose orders need a roll, and then the gunners."""
    plan = bridge.rules.plan(ally)
    rolling = {ally.pilot.id} if ally.pilot and bridge.space.in_black_hole(ally) else set()
    for task in plan.tasks:
        fly = task.order.fly
        if task.order.attack or task.order.repair or (fly and (task.target or fly.manoeuvre == Manoeuvre.EVADE)):
            rolling.add(task.member.id)
    crew = [member for member in distinct_crew(plan) if member.department or member.id in rolling]
    crew.sort(key=lambda member: (member.id not in rolling, member.department != Department.WEAPONS))
    for member in crew:
        label = member.name if ally is bridge.warship else ally.who(member)
        busy = ", and has a roll to make" if member.id in rolling else ""
        help = f"In {ships.department_name(member.department)}{busy}."
        yield Option(f"{ally.id}/{member.id}", label, (ally, member), help)


def _least_needed_first(bridge: Bridge) -> list[CrewMember]:
    seats = needed_seats(bridge.outlook)
    return sorted(bridge.free, key=lambda one: -seats.index(one.department) if one.department in seats else -len(seats))


def _repair(bridge: Bridge) -> Iterator[Offer]:
    ship = bridge.ship
    hurt = [one for one in ships.SCORE_NAMES if 0 < ships.score_of(ship, one) < ships.full_score(ship, one)]

    def means(member: CrewMember) -> int:
        return max((ships.means_to_mend(ship, member, score) for score in hurt), default=0)

    def chance(answers: Answers) -> float:
        member = who(answers, crew)
        if ships.means_to_mend(ship, member, answers["score"]) == 2:
            return 1
        return save_chance(member.willpower, encouraged=bridge.is_encouraged(member))

    if not (crew := sorted(filter(means, _least_needed_first(bridge)), key=means, reverse=True)):
        return
    scores = [
        Option(
            one.name.lower(), f"{enum_words(one)}, at {ships.score_of(ship, one)} of {ships.full_score(ship, one)}", one
        )
        for one in hurt
    ]
    yield Offer(
        "repair",
        "Repair",
        lambda answers: Action(crew=who(answers, crew).id, repair=Repair(score=answers["score"])),
        help="Spend the turn mending d4 points. Without both the kit and the training, it needs a Willpower save.",
        group=ANYONE,
        actor=bridge.warship,
        questions=[*ask_who(crew), choice("score", "Repair", scores, depends_on=after_who(crew))],
        chance=chance,
    )


def _switch(bridge: Bridge) -> Iterator[Offer]:
    if not (crew := _least_needed_first(bridge)):
        return
    staffed = {member.department for member in bridge.ship.crew}
    departments = [] if bridge.outlook.is_fighter else sorted(_WORK, key=lambda one: one in staffed)
    posts = [
        Option(one.name.lower(), enum_words(one), one, _WORK[one] + ("" if one in staffed else " Nobody is there."))
        for one in departments
    ]
    gunners = [member for member in bridge.at(Department.WEAPONS) if member.weapon]
    guns = {gun.id: gun for member in gunners for gun in open_guns(bridge, member) if gun.id != member.weapon}
    posts += [Option(f"weapon-{gun.id}", f"The {gun.name}", gun, what_it_does(gun)) for gun in guns.values()]

    def build(answers: Answers) -> Action:
        member = who(answers, crew)
        post = answers["post"]
        if isinstance(post, Module):
            return Action(crew=member.id, switch_weapon=SwitchWeapon(module=post.id))
        return Action(crew=member.id, switch_department=SwitchDepartment(department=post))

    yield Offer(
        "switch",
        "Change post",
        build,
        help="Spend the turn moving to another department, or a gunner's turn moving to another weapon.",
        group=ANYONE,
        actor=bridge.warship,
        questions=[*ask_who(crew), choice("post", "Move to", posts, depends_on=after_who(crew))],
    )
