"""What each department of a ship can do, with the ship's own modules and its operator's own saves."""

from collections.abc import Callable, Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.prints import StationCard
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module, Ship
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules import ships
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card

Actions = dict[str, str]
"""What each action does, by its name."""


def _modules(ship: Ship, wanted: Callable[[Module], object]) -> Actions:
    def words(module: Module) -> str:
        effects = [effect for effect in catalog.effects(module) if effect != "bulky"]
        return ", ".join(effects if ships.works(ship, module) else [*effects, "not working"]) + "."

    working_last = sorted(filter(wanted, ship.modules), key=lambda module: ships.works(ship, module))
    return {module.name: words(module) for module in working_last}


def _piloting(ship: Ship) -> Actions:
    return {
        "Fly": f"Up to {counted(ship.movement, 'band')}; a flip costs {ship.inertia}. Then one manoeuvre:",
        "Boost": f"Movement is {2 * ship.movement}, and your ship's attacks are impaired.",
        "Evade": f"Spend {ship.movement // 2}. A DEX save impairs all damage to you.",
        "Ram": "In your band: d8 HUL to each ship.",
        "Jump": "With astrogation, a fuel rod, and no hazard or other fleet here or ahead.",
        **_modules(ship, lambda module: module.pilot_operated),
    }


def _engineering(ship: Ship) -> Actions:
    reserves = (
        f"1 of your {ship.max_energy} energy. With none left" if ship.max_energy else "The ship has no energy, so"
    )
    return {
        "Boost piloting": "The pilot acts twice.",
        "Boost shields": f"Regain d4, up to {ship.max_shields}.",
        "Boost weapons": "One weapon rolls twice, and keeps the better.",
        "Boost systems": "One more systems action, with no save.",
        "The cost": f"{reserves} lose 1 ENG, and make an ENG save or the engines fail.",
    }


def _systems(ship: Ship) -> Actions:
    return {
        "Astrogate": f"Your whole fleet may jump this turn. You have {counted(ship.fuel_rods, 'fuel rod')}.",
        **_modules(ship, lambda module: module.activation and not module.pilot_operated),
        "Do more": "Each further action takes a WIL save. If you fail, none works and you take a fatigue.",
    }


def _weapons(ship: Ship) -> Actions:
    return {
        "Attack": "Roll your weapon's die. Of your ship's shots at one target, the highest counts.",
        **_modules(ship, lambda module: module.damage and not module.pilot_operated),
        "Aim": "Roll d4, and choose the module that critical damage hits.",
        "Switch weapon": "It takes your turn. To fire as well, make a DEX save or lose d2 turns.",
    }


def _command(_: Ship) -> Actions:
    return {
        "Encourage": "Take a fatigue. Someone in another department makes one roll twice, and keeps the better.",
        "Fatigue": f"At {ships.MOST_FATIGUE} you cannot encourage until you rest.",
        "In a fleet": "All its ships share one command action.",
    }


DEPARTMENTS = {
    Department.PILOTING: _piloting,
    Department.ENGINEERING: _engineering,
    Department.SYSTEMS: _systems,
    Department.WEAPONS: _weapons,
    Department.COMMAND: _command,
}


def saves(member: CrewMember | None) -> list[b.Figure]:
    """Return a crew member's three scores. With no crew member, they are left blank to be written in."""
    names = ships.ABILITY_NAMES.items()
    return [b.Figure(name, str(ships.ability_of(member, ability)) if member else "") for ability, name in names]


def _card(ship: Ship, department: Department, member: CrewMember | None) -> StationCard:
    blocks = [b.Figures(saves(member)), *b.entries(DEPARTMENTS[department](ship))]
    blocks.append(b.Paragraph("A save is d20 at or under the score.", "small"))
    subtitle = " · ".join(filter(None, [member.name if member else "Vacant", ship.name]))
    return StationCard(member, Card(enum_words(department), blocks, subtitle))


def station_cards(ship: Ship, _company: Sequence[Any], _: Options | None) -> list[StationCard]:
    """There is a card for everyone in a department, and one for a department that is empty."""
    cards = []
    for department in DEPARTMENTS:
        staff = [member for member in ship.crew if member.department == department]
        cards += [_card(ship, department, member) for member in staff] or [_card(ship, department, None)]
    return cards
