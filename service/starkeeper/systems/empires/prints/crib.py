"""The crib: one page of the rules, with one ship's own numbers or one empire's own levels and budget."""

from collections.abc import Iterable
from math import inf

from starkeeper.core.wording import counted, listing
from starkeeper.gen.empires.v1.battle_pb import Critical
from starkeeper.gen.empires.v1.catalog_pb import Government, Weapon
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import BANDS, PURPOSES, Chart, government, shared_chart
from starkeeper.systems.empires.prints.wording import class_of, critical_rolls
from starkeeper.systems.empires.rules.budgets import MLS, RESEARCH, Bands
from starkeeper.systems.empires.rules.gunnery import CRITICALS, EXPOSURE, damage_of, table_number
from starkeeper.systems.empires.rules.ships import Vessel
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

_CRITICAL_EFFECTS = {
    Critical.DESTROYED: "Is destroyed",
    Critical.DRIVE: "Has speed 0, and no axial fire",
    Critical.FIRE_CONTROL: "Cannot fire for d6 rounds",
    Critical.ON_FIRE: "Burns: a critical hit a round, for d6 rounds",
    Critical.EM_SHIELD: "Loses its EM shield",
    Critical.DOUBLE_DAMAGE: "Takes double damage",
    Critical.SCANNERS: "Gains nothing by electronics when it fires",
    Critical.ECM: "Gains nothing by electronics when fired on",
    Critical.GENERATOR: "Cannot jump without a tow",
    Critical.ABSORPTIVE_SHIELD: "Cannot raise its absorptive shield",
    Critical.CREW: "Loses its crew, and cannot act",
}
_WEAPON_COLUMNS = [
    b.Column("2d6 at or under", bold=True, weight=2.6),
    *(b.Column(band.name, "centre", weight=1.1) for band in BANDS),
    b.Column("Damage", "centre", weight=1.1),
    b.Column("Critical on", "centre", weight=1.1),
]


def _weapon_table(weapons: Iterable[tuple[Weapon, int, bool]], chart: Chart) -> list[b.Block]:
    """Lay out the to-hit table. Each item of `weapons` is a weapon, its level, and whether its mount is axial."""
    rows = {
        (
            f"{'Axial ' if axial else ''}{weapon.name} {level}",
            *(str(table_number(weapon, level, at) or "–") for at in BANDS),
            str(damage_of(weapon, level, axial, chart)),
            critical_rolls(weapon),
        )
        for weapon, level, axial in weapons
    }
    return [b.Heading("Your weapons"), b.Table(_WEAPON_COLUMNS, sorted(rows))] if rows else []


def battle_rules(chart: Chart) -> list[b.Block]:
    entries = {
        "Range": "A battle opens at Extreme. Each round the faster fleet may move it a step. Past Extreme, it ends.",
        "Fire": "Each weapon shoots once, and all fire is at once. It hits on 2d6 at or under its number. Better "
        "electronics add 1 to that number, and worse take 1. A target's raised shield or lost EM shield adds "
        f"{EXPOSURE}, but not for lasers.",
        "Critical hit": "A natural 2 always hits, and rolls on the table. So does a 3 from an ion beam.",
        "Ram": f"At Point Blank, roll {chart.ram_number} or less on 2d6: +1 if you are faster, -1 if slower. If "
        "you strike, you are destroyed, and deal the smaller ship's boxes.",
        "Demand surrender": "Of a ship with half its boxes lost, no weapon or a damaged drive. On a d6, 5-6 yields.",
        "Board": "At Point Blank, capture a ship that has no crew.",
        "Damage": "It takes a raised shield, then armour, then systems. With no boxes left, a ship is destroyed.",
    }
    return [b.Heading("In a battle"), *b.entries(entries)]


def critical_hits() -> list[b.Block]:
    rows = [[str(roll), _CRITICAL_EFFECTS[CRITICALS[roll][0]]] for roll in range(2, 13)]
    columns = [b.Column("2d6", "centre", bold=True, weight=1), b.Column("The ship", weight=6)]
    return [b.Heading("Critical hits"), b.Table(columns, rows)]


def ship_crib(ship: Ship, options: Options | None) -> Section:
    chart = shared_chart(options)
    vessel = Vessel(ship, chart)
    own = vessel.figures
    numbers = {"Speed": own.speed, "Electronics": ship.electronics, "Shield": own.shield, "Armour": own.armour}
    numbers["Boxes"] = own.max_boxes
    weapons = ((part.weapon, part.fitting.level, part.axial) for part in vessel.parts if part.weapon)
    fitted = {
        part.label: f"{PURPOSES[part.technology.role]}." for part in vessel.parts if part.technology.role in PURPOSES
    }
    if drive := vessel.drive:
        fitted[drive.name] = f"{drive.jumps_per_year} jumps a year, each of up to {drive.jump_range}."
    equipment = [b.Heading("Your equipment"), *b.entries(fitted)] if fitted else []
    blocks: list[b.Block] = [
        b.Figures([b.Figure(name, str(value)) for name, value in numbers.items()]),
        *_weapon_table(weapons, chart),
        b.Columns([[*battle_rules(chart), *equipment], critical_hits()]),
        b.Heading("Notes"),
        b.WriteIn(1, fill=True),
    ]
    return Section(ship.name, blocks, f"What your {class_of(ship).lower()} can do", one_page=True)


def _multipliers(bands: Bands) -> str:
    return ", ".join(f"×{factor:g} {'above that' if top == inf else f'to {top:,.0f}'}" for top, factor in bands)


def _years(dice: str, more: int) -> str:
    return f"{dice}{more:+}" if more else dice


def _government(rule: Government) -> str:
    traits = {
        "your demands for surrender are at +1": rule.restrained,
        "you respect primitives and alliances": rule.respectful,
        "your ships never surrender": rule.never_surrenders,
        f"your commanders are at {rule.commander_bonus:+}": rule.commander_bonus,
        f"your commanders advance at {rule.commander_advancement:+}": rule.commander_advancement,
    }
    held = listing(words for words, holds in traits.items() if holds)
    return f"{held.capitalize()}." if held else ""


def yearly_rules(chart: Chart) -> list[b.Block]:
    scope = "Each applies within its band." if chart.marginal_multipliers else "It applies to the whole total."
    cap = " No side loses more than twice the enemy's strength." if chart.cap_ground_losses else ""
    entries = {
        "Upkeep": f"Navy and army each find a multiplier: {_multipliers(MLS)}. {scope}",
        "Research": f"Its cost is {_multipliers(RESEARCH)}.",
        "Explore": "2d6: 2 is a habitable planet, 3 one to terraform, and 12 a pulsar.",
        "Spy": "d6: 1-4 succeeds, and 4 or 6 is noticed. War and counter-intelligence add 1 each; trade takes 1.",
        "Patrol": "One ship finds an intruder on 1-3, and two on 1-5.",
        "Invade": "Roll low on 2d6: -2 with orbital support, -1 with better technology, and -1 for each level of "
        f"odds. The defender's advantages add as much.{cap}",
    }
    return [b.Heading("Each year"), *b.entries(entries)]


def hull_table(chart: Chart) -> list[b.Block]:
    rows = [[hull.name, str(hull.slots), counted(hull.build_years, "year"), str(hull.upkeep)] for hull in chart.hulls]
    columns = [b.Column("Hull", bold=True), *(b.Column(title, "centre") for title in ("Slots", "To build", "Upkeep"))]
    return [b.Heading("Shipbuilding"), b.Table(columns, rows)]


def empire_figures(empire: Empire) -> list[b.Figure]:
    rule = government(empire.government)
    return [
        b.Figure("Income", f"{empire.income:,}" if empire.has_field("income") else ""),
        b.Figure("Years to research", _years("2d6", rule.research_years)),
        b.Figure("Years to colonise", _years("d6", 1 + rule.colony_years)),
        b.Figure("Years to terraform", _years("3d6", rule.terraforming_years)),
    ]


def empire_crib(empire: Empire, options: Options | None) -> Section:
    chart = shared_chart(options)
    known = ((chart.technologies.find(name).weapon, level) for name, level in empire.technology.items())
    weapons = ((chart.weapons.find(weapon), level, False) for weapon, level in known if weapon)
    ruled_by = b.entries({empire.government: _government(government(empire.government))})
    blocks: list[b.Block] = [
        b.Figures(empire_figures(empire)),
        *_weapon_table(weapons, chart),
        b.Columns([yearly_rules(chart) + ruled_by + hull_table(chart), battle_rules(chart) + critical_hits()]),
        b.Heading("Notes"),
        b.WriteIn(1, fill=True),
    ]
    return Section(empire.name or "Your empire", blocks, "What your empire can do", one_page=True)
