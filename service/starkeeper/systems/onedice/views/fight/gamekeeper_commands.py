"""The Gamekeeper's commands in a fight."""

from collections.abc import Iterator
from functools import partial

from starkeeper.engine.play import is_gamekeepers
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.newcomers import ask_to_show_figures, newcomers_secrecy
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, flag, number, place, text
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightEnd
from starkeeper.gen.onedice.v1.hazard_pb import Hazard, HazardLevel
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice.fight import hazards
from starkeeper.systems.onedice.fight.arrivals import MOST_COMBATANTS
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.fight.turns import MOST_PENDING, FightRules
from starkeeper.systems.onedice.rules.vehicles import VEHICLES
from starkeeper.systems.onedice.views.campaign import foes
from starkeeper.systems.onedice.views.fight import adjustments
from starkeeper.systems.onedice.views.fight.surroundings import on_the_plane

_USUAL_RADIUS = 5
_LARGEST_RADIUS = 1000
_LEVELS = {
    HazardLevel.MODERATE: "one die of damage",
    HazardLevel.MINOR: "half a die of damage",
    HazardLevel.MAJOR: "one die of damage, times two",
    HazardLevel.DEADLY: "one die of damage, times three",
}


def offers(rules: FightRules) -> Iterator[Offer]:
    scene = rules.scene
    yield adjustments.offer(rules)
    if room := MOST_COMBATANTS - len(scene.field.order):
        yield _bring_in(rules, room)
    if len(scene.pending) <= MOST_PENDING:
        yield _hazard(scene)
    yield _end(rules)


def _newcomers(scene: Scene) -> Iterator[Option]:
    """Yield the people and vehicles that can join. Each option's `means` takes a count, and returns a combatant."""
    yield from foes.people(scene.options)
    for vehicle in VEHICLES:
        figures = [f"Health {vehicle.max_health}", *(weapon.name for weapon in vehicle.weapons)]
        label = f"Vehicle: {vehicle.name}"
        yield Option(f"vehicle {vehicle.name}", label, partial(_vehicles, vehicle.name), ", ".join(figures))


def _vehicles(name: str, count: int) -> Combatant:
    return Combatant(vehicle=Vehicle(name=name), count=count)


def _bring_in(rules: FightRules, room: int) -> Offer:
    sides = sorted(rules.sides(), key=lambda side: any(not is_gamekeepers(one) for one in side.members))
    return Offer(
        "bring-in",
        "Bring someone in",
        _joining,
        help="They roll initiative and join the fight. With no place, they stand with their side.",
        group=GAMEKEEPER,
        questions=[
            choice("who", "Who", _newcomers(rules.scene), checked=False),
            number("count", "How many", 1, min(room, foes.MOST_NEWCOMERS), 1),
            text("name", "Name, if not the catalogue's", longest=100),
            choice("side", "Side", [Option(side.name, side.name, side.name) for side in sides], checked=False),
            place("place", "Where", None),
            flag("hidden", "Hidden from the players"),
            ask_to_show_figures(rules.scene.field.order),
        ],
    )


def _joining(answers: Answers) -> FightAction:
    entrant = answers["who"](answers["count"])
    entrant.name = answers["name"]
    entrant.side = answers["side"]
    if answers["place"] is not None:
        entrant.place = on_the_plane(answers["place"])
    entrant.secrecy = newcomers_secrecy(answers, hidden=answers["hidden"])
    return FightAction(join=entrant)


def _hazard(scene: Scene) -> Offer:
    levels = [
        Option(level.name.lower(), level.name.title(), level, f"Roll {hazards.LEVELS[level][0]}, or take {damage}.")
        for level, damage in _LEVELS.items()
    ]
    return Offer(
        "hazard",
        "Set off a hazard or a blast",
        _hazard_action,
        help=(
            "The target has the chance shown to avoid it. Give a radius, and everyone that near must try. "
            f"Give a place, and the blast is there instead. Its radius is then {_USUAL_RADIUS} m, unless you give one."
        ),
        group=GAMEKEEPER,
        targets=sorted((one for one in scene.field.order if one.up), key=lambda one: not is_gamekeepers(one)),
        questions=[
            choice("level", "How bad", levels, checked=False),
            text("name", "What it is", longest=100),
            flag("poison", "Poison or gas, resisted with Strong and not Quick"),
            number("radius", "Radius of a blast, in metres", 0, _LARGEST_RADIUS, None),
            place("place", "Middle of a blast", None),
        ],
        chance=lambda answers: hazards.chance_to_avoid(scene, answers.target, _danger(answers)),
    )


def _danger(answers: Answers) -> Hazard:
    return Hazard(level=answers["level"], name=answers["name"], poison=answers["poison"], radius=answers["radius"])


def _hazard_action(answers: Answers) -> FightAction:
    hazard = _danger(answers)
    if answers["place"] is None:
        return FightAction(target=answers.target_id, hazard=hazard)
    hazard.place = on_the_plane(answers["place"])
    if answers["radius"] is None:
        hazard.radius = _USUAL_RADIUS
    return FightAction(hazard=hazard)


def _end(rules: FightRules) -> Offer:
    winners = [Option(f"side {side.name}", side.name, [side.name]) for side in rules.sides()]
    return Offer(
        "end",
        "End the fight",
        lambda answers: FightAction(end=FightEnd(winners=answers["winner"])),
        help="Stop here. Adventurers on a winning side share the losers' Experience.",
        group=GAMEKEEPER,
        questions=[choice("winner", "Who wins", [Option("nobody", "Nobody", []), *winners], checked=False)],
        confirm="End the fight now?",
    )
