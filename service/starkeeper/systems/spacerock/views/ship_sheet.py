"""A ship as a piece and as a sheet. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import capitalised, counted, listing
from starkeeper.engine.views.pieces import bar, piece_of, section
from starkeeper.gen.spacerock.v1.battle_pb import Combatant
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, CrewMember, Module, ModuleCondition, Score, Ship
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Condition, Piece
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.figures import given_fields, ready_to_show

_FIGURES = {
    "hull": "Hull (HUL)",
    "shields": "Shields (SHI)",
    "engines": "Engines (ENG)",
    "systems": "Systems (SYS)",
    "energy": "Energy",
}
_TROUBLES = {
    "destroyed": "Its Hull is 0.",
    "junked": "Its Engines are 0, so it cannot move. It can still shoot.",
    "fried": "Its Systems are 0, so no module works. It can still fly and ram.",
    "engines failed": "The engineer cannot boost until they are repaired after the battle.",
}
_BROKEN = {
    ModuleCondition.DAMAGED: "It does not work until it is repaired.",
    ModuleCondition.DESTROYED: "It does not work, and must be replaced.",
}
_FATES = {CrewFate.IN_POD: "in an escape pod", CrewFate.IN_SUIT: "adrift in a vac-suit", CrewFate.DEAD: "dead"}


def complete(ship: Ship, options: Options | None) -> None:
    ready_to_show(ship, options, "")


def piece(ship: Ship, combatant: Combatant | None = None) -> Piece:
    shown = piece_of(ship, combatant)
    given = given_fields(ship)
    if ship.size:
        shown.subtitle = ship.size if ship.size == "Fighter" else f"{ship.size} ship"
    for figure in _FIGURES:
        if figure in given and (most := getattr(ship, f"max_{figure}")):
            shown.bars.append(bar(figure, figure.title(), getattr(ship, figure), most))
    shown.down = "hull" in given and not ship.hull
    shown.conditions = list(_conditions(ship))
    if combatant is None and ship.crew and len(ship.crew) < ship.min_crew:
        help = f"It needs a crew of {ship.min_crew}, and takes critical damage each day."
        shown.conditions.append(Condition(key="short_handed", label="Short-handed", help=help))
    return shown


def _conditions(ship: Ship) -> Iterator[Condition]:
    for trouble in ships.troubles(ship):
        yield Condition(key=trouble.replace(" ", "_"), label=trouble.capitalize(), help=_TROUBLES[trouble])
    if "destroyed" in ships.troubles(ship):
        return
    for module in ship.modules:
        if module.condition in _BROKEN:
            state = module.condition.name.lower()
            yield Condition(key=f"{state}:{module.id}", label=f"{module.name} {state}", help=_BROKEN[module.condition])


def facts(ship: Ship, options: Options | None) -> Iterator[Section]:
    given = given_fields(ship)

    def line(label: str, figure: str, words: str = "{:,}") -> tuple[str, str]:
        return label, words.format(getattr(ship, figure)) if figure in given else ""

    yield section(
        "Scores",
        *((label, _score(ship, figure, given)) for figure, label in _FIGURES.items()),
        line("Armour", "armour", "{} off each hit" if ship.armour else "0"),
    )
    yield section(
        "Flight",
        ("Size", ship.size),
        line("Movement", "movement", "{} a turn, at 1 for each band"),
        line("Inertia", "inertia", "{} Movement to turn about"),
    )
    yield section("Modules", *((module.name, _module(ship, module, given)) for module in ship.modules))
    yield section("Crew", *((member.name, _member(ship, member)) for member in ship.crew))
    yield section(
        "Aboard",
        line("Fuel rods", "fuel_rods"),
        line("Trade goods", "trade_goods"),
        ("Repair kits", _scores(ship.repair_kits)),
        line("Vac-suits", "vac_suits"),
        line("Seats in escape pods", "pod_seats"),
        line("Holds", "holds"),
        line("Empty holds", "free_holds"),
    )
    yield section(
        "Upkeep",
        line("Least crew", "min_crew"),
        line("Most crew", "max_crew"),
        line("Price", "cost"),
        line("Wages", "weekly_wages", "{:,} a week"),
    )
    yield section("Notes", ("Notes", ship.notes), ("Gamekeeper's notes", ship.gamekeeper_notes))


def _score(ship: Ship, figure: str, given: set[str]) -> str:
    now = getattr(ship, figure)
    most = getattr(ship, f"max_{figure}")
    if f"max_{figure}" not in given:
        return str(now) if figure in given else ""
    if not most:
        return "0"
    return f"{now} of {most}" if figure in given else f"{most} when full"


def _module(ship: Ship, module: Module, given: set[str]) -> str:
    effects = catalog.describe(module) or "Fitted"
    if module.condition in _BROKEN:
        return f"{enum_words(module.condition)}. {effects}"
    return f"Not working. {effects}" if "systems" in given and not ships.works(ship, module) else effects


def _member(ship: Ship, member: CrewMember) -> str:
    weapon = next((module.name for module in ship.modules if module.id == member.weapon), "")
    parts = [
        _FATES.get(member.fate),
        ships.department_name(member.department) + (f", at the {weapon}" if weapon else ""),
        ", ".join(f"{name} {ships.ability_of(member, ability)}" for ability, name in ships.ABILITY_NAMES.items()),
        member.fatigue and f"fatigue {member.fatigue} of {ships.MOST_FATIGUE}",
        member.repair_skills and f"trained to repair {_scores(member.repair_skills)}",
        member.hired and "hired",
        member.controllers and f"played by {counted(len(member.controllers), 'player')}",
    ]
    return capitalised("; ".join(str(part) for part in parts if part))


def _scores(scores: list[Score]) -> str:
    return listing(map(enum_words, scores))
