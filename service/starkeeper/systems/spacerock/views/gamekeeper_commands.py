"""The Gamekeeper's commands in a battle.

The engine cannot check an override in advance, so each must be built legal.
"""

from collections.abc import Callable, Iterator
from functools import partial

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.newcomers import ask_to_show_figures, newcomers_secrecy
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice, number, place, text
from starkeeper.gen.spacerock.v1.battle_pb import Combatant, Facing, Hazard, HazardKind, ShipStatus
from starkeeper.gen.spacerock.v1.battle_service_pb import Action, Override
from starkeeper.gen.spacerock.v1.ship_pb import Module, ModuleCondition, Ship
from starkeeper.gen.v1.place_pb import Place
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.battle.battlespace import FARTHEST_BAND, Battlespace
from starkeeper.systems.spacerock.battle.consistency import MOST_HAZARDS, MOST_SHIPS
from starkeeper.systems.spacerock.battle.turns import BattleRules
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.scene import Warship
from starkeeper.systems.spacerock.views.battle_board import HAZARDS, hazard_label

Change = Callable[[Warship, int | None], Override | None]
"""A function of a ship and the number that was given. It returns None if the change does not apply to the ship."""
_FIGURES = ("hull", "shields", "engines", "systems", "energy")
_MODULE_CHANGES = {
    "Damage": ([ModuleCondition.WORKING], ModuleCondition.DAMAGED),
    "Destroy": ([ModuleCondition.DAMAGED], ModuleCondition.DESTROYED),
    "Mend": ([ModuleCondition.DAMAGED, ModuleCondition.DESTROYED], ModuleCondition.WORKING),
}
_NEW_SHIPS_MODULES = (*catalog.STANDARD_MODULES, "Auto-Gun")


def offers(rules: BattleRules) -> Iterator[Offer]:
    space = rules.space
    anyone = min(space.warships.values(), key=lambda warship: not NOBODY.sees(warship))  # An override must name a ship.
    yield _change_ship(space)
    yield _change_battlespace(space, anyone)
    yield Offer(
        "end-battle",
        "End the battle",
        lambda _: Action(actor=anyone.id, override=Override(end=True)),
        help="Stop here, with no winner.",
        group=GAMEKEEPER,
        confirm="End the battle with no winner?",
    )


def _band_of(wanted: Place) -> int:
    return max(-FARTHEST_BAND, min(FARTHEST_BAND, round(wanted.x)))


def _short_of_planets(space: Battlespace, band: int) -> int:
    """Return the nearest band on the ships' side of every planet."""
    among_ships = space.active_ships()[0].state.band
    for planet in space.hazards(HazardKind.PLANET):
        band = min(band, planet.band - 1) if among_ships < planet.band else max(band, planet.band + 1)
    return band


def _change_ship(space: Battlespace) -> Offer:
    def build(answers: Answers) -> Action | None:
        warship = answers.target
        wanted = answers["place"]
        if (change := answers["change"](warship, answers["to"])) is None:
            return None
        band = _short_of_planets(space, warship.state.band if wanted is None else _band_of(wanted))
        if band != warship.state.band:
            change.band = band
        return Action(actor=warship.id, override=change)

    return Offer(
        "change-ship",
        "Move or change a ship",
        build,
        help="Overrule where a ship is, one of its figures or one of its modules. Nothing is rolled.",
        drags=True,
        group=GAMEKEEPER,
        targets=sorted(space.warships.values(), key=lambda warship: not warship.is_active),
        target_help=lambda warship: f"In band {warship.state.band}." if warship.is_active else "Out of the battle.",
        questions=[
            place("place", "Move it to", None),
            choice("change", "Change", _changes(space), depends_on=TARGET),
            number("to", "The figure's new value; full if left out", 0, 1000, None),
        ],
    )


def _changes(space: Battlespace) -> Iterator[Option]:
    yield Option("move", "Only move it", lambda *_: Override())
    yield Option("turn", "Turn it about", _turn_about)
    for figure in _FIGURES:
        yield Option(figure, f"Set its {figure.title()}", partial(_set_figure, figure))
    for status, label in ((ShipStatus.SURRENDERED, "It surrenders"), (ShipStatus.JUMPED, "It jumps away")):
        yield Option(status.name.lower(), label, partial(_take_out, status))
    yield Option("return", "It returns to the battle", _bring_back)
    names = dict.fromkeys(module.name for warship in space.warships.values() for module in warship.ship.modules)
    for verb in _MODULE_CHANGES:
        for name in names:
            yield Option(f"{verb.lower()} {name}", f"{verb} its {name}", partial(_set_module, verb, name))


def _turn_about(warship: Warship, _: int | None) -> Override:
    return Override(facing=Facing.LEFT if warship.heading > 0 else Facing.RIGHT)


def _set_figure(figure: str, warship: Warship, value: int | None) -> Override | None:
    if not (most := getattr(warship.ship, f"max_{figure}")):
        return None
    change = Override()
    setattr(change, figure, most if value is None else min(value, most))
    return change


def _take_out(status: ShipStatus, warship: Warship, _: int | None) -> Override | None:
    return Override(status=status) if warship.is_active else None


def _bring_back(warship: Warship, _: int | None) -> Override | None:
    ship = warship.ship
    if warship.is_active:
        return None
    change = Override(status=ShipStatus.ACTIVE)
    if not ship.hull:
        change.hull = 1
    if not (ship.engines or ship.systems):
        change.engines = 1
    return change


def _set_module(verb: str, name: str, warship: Warship, _: int | None) -> Override | None:
    before, after = _MODULE_CHANGES[verb]
    module = next((one for one in warship.ship.modules if one.name == name and one.condition in before), None)
    return None if module is None else Override(module=module.id, module_condition=after)


def _change_battlespace(space: Battlespace, anyone: Warship) -> Offer:
    state = space.state
    sides = [Option(side, side, side) for side in (*state.sides[1:], state.sides[0])]
    return Offer(
        "add",
        "Add a ship or a hazard, or clear a hazard",
        lambda answers: Action(actor=anyone.id, override=answers["what"](answers)),
        help="A new ship has a Flak Cannon, an Auto-Gun, a shield generator and a hired crew.",
        group=GAMEKEEPER,
        questions=[
            choice("what", "What", [*_new_ships(space), *_new_hazards(space), *_clearances(space)], checked=False),
            place("place", "Where", Place(x=state.last_band)),
            text("name", "Its name", longest=100),
            choice("side", "A new ship's side", sides, checked=False),
            ask_to_show_figures(space.warships.values()),
        ],
    )


def _new_ships(space: Battlespace) -> Iterator[Option]:
    def join(ship: Ship, answers: Answers) -> Override:
        ship = copy_of(ship)
        ship.name = answers["name"].strip() or f"Ship {len(space.warships) + 1}"
        ship.secrecy = newcomers_secrecy(answers)
        band = _short_of_planets(space, _band_of(answers["place"]))
        return Override(join=[Combatant(ship=ship, side=answers["side"], band=band)])

    for size in catalog.sizes(space.options) if len(space.warships) < MOST_SHIPS else ():
        ship = Ship(size=size.name, npc=True, modules=[Module(name=name) for name in _NEW_SHIPS_MODULES])
        try:
            ready(copy_of(ship), space.options)
        except CallError:  # A size of the table's own has no room for them.
            continue
        yield Option(f"ship {size.name}", f"A ship: {size.name}", partial(join, ship))


def _new_hazards(space: Battlespace) -> Iterator[Option]:
    if len(space.state.hazards) >= MOST_HAZARDS:
        return
    bands = [warship.state.band for warship in space.active_ships()]
    leftmost = min(bands)
    rightmost = max(bands)
    ends = [band for band in (leftmost - 1, rightmost + 1) if abs(band) <= FARTHEST_BAND]

    def add(hazard: Hazard, answers: Answers) -> Override:
        hazard = copy_of(hazard)
        hazard.name = answers["name"].strip()
        hazard.band = _band_of(answers["place"])
        if hazard.kind == HazardKind.PLANET and leftmost <= hazard.band <= rightmost:
            hazard.band = min(ends, key=lambda end: abs(end - hazard.band))
        return Override(add_hazards=[hazard])

    for level, density in enumerate(("thin", "thick", "dense"), 1):
        field = Hazard(kind=HazardKind.ASTEROID_FIELD, level=level)
        help = HAZARDS[field.kind].format(level)
        yield Option(f"asteroids-{level}", f"Asteroids: {density}", partial(add, field), help)
    for kind in (HazardKind.DUST_CLOUD, HazardKind.STRUCTURE, HazardKind.BLACK_HOLE):
        hazard = Hazard(kind=kind)
        yield Option(kind.name.lower().replace("_", "-"), hazard_label(hazard), partial(add, hazard), HAZARDS[kind])
    for has_air in (False, True) if ends else ():
        planet = Hazard(kind=HazardKind.PLANET, atmosphere=has_air)
        value, label = ("planet-air", "Planet with an atmosphere") if has_air else ("planet", "Planet")
        yield Option(value, label, partial(add, planet), "It goes beyond the ships, and none can pass it.")


def _clearances(space: Battlespace) -> Iterator[Option]:
    def clear(hazard: Hazard, _: Answers) -> Override:
        return Override(remove_hazards=[hazard.id])

    for hazard in space.state.hazards:
        yield Option(f"clear-{hazard.id}", f"Clear band {hazard.band}: {hazard_label(hazard)}", partial(clear, hazard))
