"""A ship's saves, and what it can do between battles."""

from collections.abc import Iterator
from typing import Any

from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, featuring, flag, number
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.spacerock.v1.attack_service_pb import ResolveAttackRequest
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.save_service_pb import Ability, ResolveSaveRequest
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, CrewMember, Department, ModuleCondition, Score, Ship
from starkeeper.gen.spacerock.v1.ship_service_pb import AssignCrewRequest, RepairShipRequest, RestShipRequest
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.battle.offers import one_of_each
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import by_size, chance_to_harm
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.saves import save_chance
from starkeeper.systems.spacerock.rules.upkeep import price_of_systems
from starkeeper.systems.spacerock.stations import crew_of

_SAVES = "Saves"
_UPKEEP = "Between battles"
_ENCOURAGED = flag("encouraged", "Encouraged: roll again after a failure")


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if ship.hull:
        yield _ships_save(ship)
    if living := [member for member in ship.crew if member.fate != CrewFate.DEAD]:
        yield _crews_save(ship, living)
    if not ship.hull:
        return
    yield _attack(ship, options or Options(), at)
    yield _repair(ship)
    is_short = len(ship.crew) < ship.min_crew
    is_spent = ship.shields < ship.max_shields or ship.energy < ship.max_energy
    if is_short or is_spent or any(member.fatigue for member in ship.crew):
        yield _rest(ship, is_short=is_short)
    if players := at.players():
        yield _assign(ship, list(players))


def _ships_save(ship: Ship) -> Offer:
    scores = [
        Option(one.name.lower(), f"{enum_words(one)} {ships.score_of(ship, one)}", one) for one in ships.SCORE_NAMES
    ]
    return Offer(
        "check",
        "Roll a save for the ship",
        lambda answers: ResolveSaveRequest(ship=ship, ship_score=answers["score"], encouraged=answers["encouraged"]),
        help="Roll a d20 at or under one of the ship's scores. Nothing changes.",
        group=_SAVES,
        is_check=True,
        questions=[featuring(choice("score", "Score", scores, checked=False)), _ENCOURAGED],
        chance=lambda answers: save_chance(ships.score_of(ship, answers["score"]), encouraged=answers["encouraged"]),
    )


def _crews_save(ship: Ship, crew: list[CrewMember]) -> Offer:
    def build(answers: Answers) -> ResolveSaveRequest:
        who = answers["who"].id
        return ResolveSaveRequest(ship=ship, crew=who, ability=answers["ability"], encouraged=answers["encouraged"])

    def chance(answers: Answers) -> float:
        return save_chance(ships.ability_of(answers["who"], answers["ability"]), encouraged=answers["encouraged"])

    abilities = [
        Option("dexterity", "Dexterity", Ability.DEXTERITY, "For speed and reflexes."),
        Option("strength", "Strength", Ability.STRENGTH, "For force and endurance."),
        Option("willpower", "Willpower", Ability.WILLPOWER, "For nerve and wits."),
    ]
    return Offer(
        "crew-check",
        "Roll a save for one of the crew",
        build,
        help="Roll a d20 at or under one of their abilities. Nothing changes.",
        group=_SAVES,
        is_check=True,
        questions=[
            choice("who", "Who", [Option(member.id, member.name, member) for member in _distinct(crew)]),
            choice("ability", "Ability", abilities, checked=False),
            _ENCOURAGED,
        ],
        chance=chance,
    )


def _distinct(crew: list[CrewMember]) -> list[CrewMember]:
    """Return the crew, keeping only the first of any unassigned hired hands who have the same abilities."""
    first: dict[object, CrewMember] = {}
    for member in crew:
        is_spare = member.hired and not (member.department or member.controllers)
        first.setdefault((member.strength, member.dexterity, member.willpower) if is_spare else member.id, member)
    return list(first.values())


def _attack(ship: Ship, options: Options, at: Viewpoint) -> Offer:
    working = one_of_each(module for module in ship.modules if module.damage and ships.works(ship, module))
    working.sort(key=ships.sides_of, reverse=True)
    weapons = [Option(one.id, one.name, one, f"{catalog.describe(one)}.") for one in working]
    targets = [other for other in at.others(Ship) if other.means.npc != ship.npc]

    def chance(answers: Answers) -> float | None:
        target = ready(copy_of(answers.target), options)
        if any(module.shield_die and not module.has_field("shields") for module in target.modules):
            return None  # Its shields have yet to be rolled.
        return chance_to_harm(answers["weapon"], target, by_size(ship, target, options), options, aimed=False)

    return Offer(
        "attack",
        "Fire one shot at an enemy",
        lambda answers: ResolveAttackRequest(attacker=ship, target=answers.target, weapons=[answers["weapon"].id]),
        help="For a shot outside a battle. Every shot hits, and the chance is that it does damage.",
        group=_UPKEEP,
        targets=targets,
        questions=[choice("weapon", "Weapon", weapons, checked=False)],
        confirm="The damage is done at once. Fire?",
        chance=chance,
    )


def _repair(ship: Ship) -> Offer:
    mending: list[Option] = []
    replacing: list[Option] = []
    price = 0
    for score in ships.SCORE_NAMES:
        name = enum_words(score)
        points = ships.full_score(ship, score) - ships.score_of(ship, score)
        if score == Score.SYSTEMS and not ship.systems:
            price += price_of_systems(ship)
            label = f"New systems, for {price_of_systems(ship):,}"
            replacing.append(Option(name.lower(), label, {"scores": [score], "replace": True}))
        elif points or (score == Score.ENGINES and ship.engines_failed):
            mending.append(Option(name.lower(), name, {"scores": [score]}, f"It takes {points or 1}d6 hours."))
    for module in ship.modules:
        value = f"module-{module.id}"
        work = {"modules": [module.id]}
        if module.condition == ModuleCondition.DAMAGED:
            mending.append(Option(value, module.name, work, "It takes 1d6 hours."))
        elif module.condition == ModuleCondition.DESTROYED:
            price += module.cost
            replacing.append(Option(value, f"A new {module.name}, for {module.cost:,}", {**work, "replace": True}))
    jobs = mending + replacing
    if replacing and len(jobs) > 1:
        jobs.append(Option("all-new", f"Everything, with new parts for {price:,}", {"replace": True}))
    if len(mending) > 1:
        jobs.insert(0, Option("all", "Everything that needs no new parts", {}))
    return Offer(
        "repair",
        "Repair",
        lambda answers: RepairShipRequest(ship=ship, **answers["what"]),
        help="Each point and each module takes d6 hours. Only new parts have a price, which the crew must find.",
        group=_UPKEEP,
        questions=[choice("what", "What", jobs if ship.engines else [], checked=False)],
    )


def _rest(ship: Ship, *, is_short: bool) -> Offer:
    return Offer(
        "rest",
        "Let days pass",
        lambda answers: RestShipRequest(ship=ship, days=answers["days"]),
        help="One day lifts all fatigue, and refills shields and energy.",
        group=_UPKEEP,
        questions=[number("days", "Days", 1, 365, 1)],
        confirm="It is short-handed, so a module is damaged each day. Go on?" if is_short else "",
    )


def _assign(ship: Ship, players: list[Option]) -> Offer:
    def build(answers: Answers) -> AssignCrewRequest:
        _, named = answers["department"]
        player = answers["player"]
        return AssignCrewRequest(ship=ship, controllers=[player] if player else [], **named)

    def rank(post: Option) -> tuple[bool, bool]:
        crew, named = post.means
        return "crew" in named, any(member.controllers for member in crew)

    posts = sorted(_posts(ship), key=rank)
    busy = crew_of(ship)
    players.sort(key=lambda player: player.means in busy)
    if busy:
        players.append(Option("nobody", "Nobody: take it back", None, "It returns to whoever controls the ship."))
    concealed = " While the ship is concealed, they must also control it to see it." if ship.secrecy is not None else ""
    return Offer(
        "assign",
        "Give a department to a player",
        build,
        help=f"They give the orders of its crew, and keep them if they change department.{concealed}",
        group=GAMEKEEPER,
        questions=[
            choice("department", "Department", posts, checked=False),
            choice("player", "Player", players, checked=False),
        ],
        gamekeeper_only=True,
    )


def _posts(ship: Ship) -> Iterator[Option]:
    """Yield each department that has crew, and then each person who shares a department or is in none."""
    singly: list[CrewMember] = []
    for department in Department:
        crew = [member for member in ship.crew if member.department == department]
        if crew and department:
            named: dict[str, Any] = {"department": department}
            label = f"{enum_words(department)}: {listing(member.name for member in crew)}"
            yield Option(department.name.lower(), label, (crew, named))
        if len(crew) > 1 or not department:
            singly += crew
    for member in _distinct(singly):
        label = f"Only {member.name} ({ships.department_name(member.department)})"
        yield Option(f"crew-{member.id}", label, ([member], {"crew": member.id}))
