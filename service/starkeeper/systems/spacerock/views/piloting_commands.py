"""The pilot's commands. Each asks for a manoeuvre and for a course."""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice
from starkeeper.gen.spacerock.v1.battle_pb import HazardKind
from starkeeper.gen.spacerock.v1.battle_service_pb import Action
from starkeeper.gen.spacerock.v1.order_pb import Fly, Leg, Manoeuvre, Order
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.gen.v1.place_pb import Place
from starkeeper.systems.spacerock.battle.battlespace import Course, hazard_name, is_behind
from starkeeper.systems.spacerock.battle.offers import LONGEST_OFFERED, one_of_each, plain_courses
from starkeeper.systems.spacerock.battle.policy import helm
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.saves import save_chance
from starkeeper.systems.spacerock.views.bridge import (
    Bridge,
    aims,
    ask_who,
    known_name,
    modules_to_aim_at,
    what_it_does,
    who,
)

_GROUP = "Piloting"
_PLAIN = Manoeuvre.UNSPECIFIED
_PACES = (_PLAIN, Manoeuvre.EVADE, Manoeuvre.BOOST)
"""A pace is how much Movement a manoeuvre leaves. Evading and boosting change it, and all other manoeuvres do not."""


class Route(NamedTuple):
    """The legs to one band and facing, with the course that they give at each pace that can fly them."""

    legs: list[Leg]
    ends: dict[Manoeuvre, Course]
    danger: int

    @property
    def end(self) -> Course:
        return next(iter(self.ends.values()))


class ManoeuvreChoice(NamedTuple):
    manoeuvre: Manoeuvre
    module: Module | None = None
    band: int | None = None
    """For a ram, the band where the course must end."""

    @property
    def pace(self) -> Manoeuvre:
        return self.manoeuvre if self.manoeuvre in _PACES else _PLAIN


def offers(bridge: Bridge) -> Iterator[Offer]:
    own = one_of_each(module for module in bridge.ship.modules if module.pilot_operated and _is_ready(bridge, module))
    if bridge.ship.engines:
        pilots = [one for one in bridge.at(Department.PILOTING) if bridge.allows(Order(crew=one.id, fly=Fly()))]
    else:
        pilots = [one for one in bridge.at(Department.PILOTING) if own]
    if not pilots:
        return
    routes = _routes(bridge)
    yield _fly(bridge, pilots, routes, [module for module in own if module.activation and not module.damage])
    plain = [route for route in routes if _PLAIN in route.ends]
    yield _fly_and_attack(bridge, pilots, plain, [module for module in own if module.damage])


def _is_ready(bridge: Bridge, module: Module) -> bool:
    is_taken = any(task.module is module and task.order.fly for task in bridge.plan.tasks)
    return ships.works(bridge.ship, module) and not is_taken and module.id not in bridge.warship.state.spent_modules


def _routes(bridge: Bridge) -> list[Route]:
    """Return one route to each band and facing.

    The best at each pace come first, then the safe ones, then the risky.
    """
    plan = bridge.plan
    ship = bridge.ship
    reach = min(2 * ship.movement, LONGEST_OFFERED)
    backwards = [[Leg(flip=True, bands=bands), Leg(flip=True)] for bands in range(1, reach - 2 * ship.inertia + 1)]
    courses = [*plain_courses(reach, ship.inertia), *backwards] if ship.engines else [[]]
    found: dict[str, Route] = {}
    for pace in _PACES:
        for legs, course in helm.flyable(plan, courses, pace):
            route = found.setdefault(_value(course), Route(legs, {}, helm.danger(plan, course)))
            if route.legs is legs and not (pace == Manoeuvre.BOOST and _PLAIN in route.ends):
                route.ends[pace] = course
    routes = list(found.values())
    if bridge.in_view:
        start = plan.course
        enemy = bridge.in_view[0].warship
        gap = (enemy.state.band - start.band) * start.heading
        routes.sort(key=lambda route: helm.rank(route.legs, ship.inertia, gap, enemy.heading * start.heading))
    routes.sort(key=lambda route: route.danger)
    best = [next((route for route in routes if pace in route.ends), None) for pace in _PACES]
    rest = [route for route in routes if route not in best]
    rest.sort(key=lambda route: (route.danger > 0, route.end.band, -route.end.heading))
    return [route for route in routes if route in best] + rest


def _facing(course: Course) -> str:
    return "right" if course.heading > 0 else "left"


def _value(course: Course) -> str:
    return f"{course.band}-{_facing(course)}{'-crash' if course.crash else ''}{'-air' if course.atmospheres else ''}"


def _course_option(bridge: Bridge, route: Route) -> Option:
    start = bridge.plan.course
    end = route.end
    if end.band != start.band:
        label = f"To band {end.band}, facing {_facing(end)}"
    elif end.heading == start.heading:
        label = f"Stay in band {end.band}, facing {_facing(end)}"
    else:
        label = f"Stay in band {end.band}, turn to face {_facing(end)}"
    risks = list(_risks(bridge, end))
    notes = [f"Danger: it {listing(risks)}."] if risks else []
    for foe in bridge.in_view[:1]:
        enemy = known_name(foe.warship)
        there = foe.warship.state.band
        if is_behind(end.band, there, foe.warship.heading):
            notes.append(f"You are behind {enemy}.")
        if is_behind(there, end.band, end.heading):
            notes.append(f"Your tail is to {enemy}.")
    return Option(_value(end), label + (" (risky)" if risks else ""), route, " ".join(notes), Place(x=end.band))


def _risks(bridge: Bridge, end: Course) -> Iterator[str]:
    if end.crash:
        yield "hits a structure"
    if end.atmospheres:
        yield "enters an atmosphere at speed"
    for field in end.fields:
        yield f"enters {hazard_name(field)}"
    for field in bridge.space.at(HazardKind.ASTEROID_FIELD, end.band):
        if field not in end.fields:
            yield f"stays in {hazard_name(field)}"
    if helm.danger(bridge.plan, end, fields=False) >= helm.FATAL:
        yield "ends within reach of a black hole's pull"


def _fly(bridge: Bridge, pilots: list[CrewMember], routes: list[Route], devices: list[Module]) -> Offer:
    def build(answers: Answers) -> Action | None:
        fly = _flight(answers["manoeuvre"], answers["course"])
        return None if fly is None else Action(crew=who(answers, pilots).id, fly=fly)

    def chance(answers: Answers) -> float | None:
        if answers["manoeuvre"].manoeuvre != Manoeuvre.EVADE:
            return None
        pilot = who(answers, pilots)
        return save_chance(pilot.dexterity, encouraged=bridge.is_encouraged(pilot))

    manoeuvres = _paces(bridge, routes)
    if bridge.ship.fuel_rods and bridge.plan.is_jump_plotted():
        help = "Leave the battle, for a fuel rod. The course must end with nothing ahead."
        manoeuvres.append(Option("jump", "Jump away", ManoeuvreChoice(Manoeuvre.JUMP), help))
    for module in devices:
        chosen = ManoeuvreChoice(Manoeuvre.MODULE, module)
        manoeuvres.append(Option(f"use-{module.id}", f"Use the {module.name}", chosen, what_it_does(module)))
    ship = bridge.ship
    return Offer(
        "fly",
        "Fly",
        build,
        help=(
            f"You have {ship.movement} Movement: a band costs 1, and turning about costs {ship.inertia}. "
            "The chance is that of evading."
        ),
        group=_GROUP,
        actor=bridge.warship,
        questions=[
            *ask_who(pilots),
            choice("manoeuvre", "Manoeuvre", manoeuvres),
            choice("course", "Course", [_course_option(bridge, route) for route in routes], depends_on="manoeuvre"),
        ],
        chance=chance,
    )


def _paces(bridge: Bridge, routes: list[Route]) -> list[Option]:
    """List evading, plain flight and boosting, safest first. Evading wins a tie, unless it would be of no use."""
    cost = counted(bridge.ship.movement // 2, "Movement", "Movement")
    dodge = f"For {cost} and a Dexterity save, weaken all damage to you and pass through asteroids unharmed."
    evade = Option("evade", "Evade", ManoeuvreChoice(Manoeuvre.EVADE), dodge)
    plain = Option("none", "Just fly", ManoeuvreChoice(_PLAIN), "Use all your Movement on the course.")
    boost = Option(
        "boost", "Boost", ManoeuvreChoice(Manoeuvre.BOOST), "Double your Movement. Your ship's shots are weakened."
    )
    in_field = bridge.space.at(HazardKind.ASTEROID_FIELD, bridge.plan.course.band)
    is_evading = bridge.plan.has_manoeuvre(Manoeuvre.EVADE)
    is_threatened = bridge.space.state.jammed_turns < 2 or in_field

    def danger(option: Option) -> int:
        least = min((route.danger for route in routes if option.means.pace in route.ends), default=helm.FATAL)
        return least if option is not boost or least >= helm.FATAL else helm.FATAL - 1

    return sorted([evade, plain, boost] if is_threatened and not is_evading else [plain, evade, boost], key=danger)


def _flight(chosen: ManoeuvreChoice, route: Route) -> Fly | None:
    if chosen.pace not in route.ends or chosen.band not in (None, route.end.band):
        return None
    legs = [Leg(flip=leg.flip, bands=leg.bands) for leg in route.legs]
    return Fly(legs=legs, manoeuvre=chosen.manoeuvre, module=chosen.module.id if chosen.module else "")


def _fly_and_attack(bridge: Bridge, pilots: list[CrewMember], routes: list[Route], guns: list[Module]) -> Offer:
    guns = [] if bridge.space.state.jammed_turns else guns
    attacks = [
        Option(f"fire-{gun.id}", f"Fire the {gun.name}", ManoeuvreChoice(Manoeuvre.MODULE, gun), what_it_does(gun))
        for gun in guns
    ]
    in_reach = {route.end.band for route in routes} & {target.state.band for target in bridge.targets}
    for band in sorted(in_reach):
        help = "Both ships lose d8 Hull, whatever their shields and armour. A much smaller ship loses d12."
        attacks.append(
            Option(f"ram-{band}", f"Ram it, in band {band}", ManoeuvreChoice(Manoeuvre.RAM, band=band), help)
        )

    def aim(answers: Answers) -> str:
        """Return the module to aim at, or "" for an ordinary shot if that module cannot be aimed at."""
        name: str = answers.get("aim", "")
        if not name or name not in modules_to_aim_at(bridge.foes[answers.target]):
            return ""
        return "" if bridge.conditions(answers.target, answers["course"].end).impaired else name

    def build(answers: Answers) -> Action | None:
        chosen = answers["manoeuvre"]
        target = answers.target
        if chosen.band not in (None, target.state.band) or (fly := _flight(chosen, answers["course"])) is None:
            return None
        fly.targeted_module = aim(answers) if chosen.module else ""
        return Action(crew=who(answers, pilots).id, target=target.id, fly=fly)

    def chance(answers: Answers) -> float | None:
        if (gun := answers["manoeuvre"].module) is None:
            return None
        encouraged = bridge.is_encouraged(who(answers, pilots))
        end = answers["course"].end
        return bridge.chance_to_harm(gun, answers.target, end, aimed=bool(aim(answers)), encouraged=encouraged)

    questions = [
        *ask_who(pilots),
        choice("manoeuvre", "Attack", attacks, depends_on=TARGET),
        choice("course", "Course", [_course_option(bridge, route) for route in routes], depends_on="manoeuvre"),
    ]
    if guns:
        questions.append(choice("aim", "Aim the shot, if it can be aimed there", aims(bridge.in_view), checked=False))
    return Offer(
        "fly-attack",
        "Fly, then fire or ram" if guns else "Ram",
        build,
        help="Fly a course and attack from its end, in place of evading. A shot's chance is that it does damage."
        if guns
        else "Fly into an enemy's band and hit it. Your own ship is damaged too.",
        group=_GROUP,
        actor=bridge.warship,
        targets=bridge.targets,
        target_help=bridge.target_help,
        questions=questions,
        chance=chance,
    )
