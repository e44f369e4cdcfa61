"""The referee's reference pages, with the table's house rules and homebrew."""

from collections.abc import Sequence

from starkeeper.engine.about import about
from starkeeper.gen.empires.v1.catalog_pb import Population, Technology, Unit, Weapon
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.systems.empires.catalog import BANDS, POPULATIONS, Chart, shared_chart
from starkeeper.systems.empires.prints.crib import battle_rules, critical_hits, hull_table, yearly_rules
from starkeeper.systems.empires.prints.wording import critical_rolls
from starkeeper.systems.empires.rules.gunnery import LONG_REACH_LEVEL, table_number
from starkeeper.systems.empires.rules.invasions import OVERWHELMING, RESULTS, Loss
from starkeeper_pdf import blocks as b
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section

_AFTERWARDS = {
    "Commanders": "Roll d6, with +1 if already wounded. On a damaged ship, 5 wounds and 6 kills. On a destroyed one, "
    "1 escapes, 2-3 escapes wounded, and 4-6 is killed.",
    "Repairs": "A Repair Module clears every critical hit but 11 and 12. Only a base clears those, and replaces boxes.",
    "Left behind": "A ship that cannot move is stranded unless it is towed. Whoever holds the field captures any "
    "with no crew.",
}
_NATIVES = {
    "Natives": "On a habitable planet, 2d6: 2-4 is a primitive culture, and 12 a spacefaring one.",
    "Their government": "2d6: 2-3 Xenophobic Isolationist, 4-6 Autocracy, 7-8 Democracy, 9-12 Hive Culture.",
    "Approaching them": "Roll 2d6, with -3 if they are xenophobic and +1 if they share your government.",
    "Primitives": "2-5 war, 6-7 they tolerate a colony, 8-12 alliance.",
    "Spacefarers": "2-5 war, 6-8 non-aggression, 9-10 trade, 11-12 alliance. Add 1 if they are at war with another. "
    "Take 1 if they caught you spying, and 2 if you occupy their people.",
    "Projects": "Research takes 2d6 years, a colony d6+1 and terraforming 3d6. A government may change these.",
}
_ODDS = (
    f"Each level of odds is a whole multiple of the weaker strength, past the first. Above {OVERWHELMING} to 1 the "
    "weaker side is lost with no roll, unless it has commandos or primitive militia."
)


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> list[b.Block]:
    columns = [b.Column(headings[0], bold=True), *(b.Column(heading, "centre") for heading in headings[1:])]
    cells = [[str(cell or "–") for cell in row] for row in rows]
    return [b.Together([b.Heading(title), b.Table(columns, cells)])]


def _abreast(left: list[b.Block], right: list[b.Block], page: PageSetup) -> list[b.Block]:
    """Set two columns side by side, or one after the other in a booklet, whose pages are too narrow."""
    return left + right if page.booklet else [b.Columns([left, right])]


def _weapon(weapon: Weapon) -> list[object]:
    numbers = [(table_number(weapon, 1, at), table_number(weapon, LONG_REACH_LEVEL, at)) for at in BANDS]
    to_hit = [early or (late and f"{late}*") for early, late in numbers]
    return [weapon.name, *to_hit, *weapon.damage, critical_rolls(weapon)]


def _battles(chart: Chart, page: PageSetup) -> Section:
    ranges = ["PB", "S", "M", "L", "E"] if page.booklet else [at.name for at in BANDS]
    headings = ["2d6 at or under", *ranges, "Level 1-4", "Level 5-8", "Level 9+", "Critical on"]
    key = f"A star needs level {LONG_REACH_LEVEL}. The Level columns give damage, ×{chart.axial_factor} if axial."
    rules = [*battle_rules(chart), b.Heading("Afterwards"), *b.entries(_AFTERWARDS)]
    drives = [[one.name, one.days_per_jump, one.jumps_per_year, one.jump_range] for one in chart.drives]
    tables = [*critical_hits(), *_table("Drives", ["Drive", "Days a jump", "Speed", "Jump range"], drives)]
    blocks: list[b.Block] = [
        *_table("Weapons", headings, [_weapon(weapon) for weapon in chart.weapons]),
        b.Paragraph(key, "small"),
        *_abreast(rules + hull_table(chart), tables, page),
    ]
    return Section("Rules at a glance", blocks, "Ships and battles", one_page=True)


def _technology(one: Technology) -> list[object]:
    return [one.name, one.development, one.slots, one.cost, one.boxes, one.armour]


def _unit(one: Unit) -> list[object]:
    return [one.name, one.cost, one.months, one.upkeep, one.transport, one.size, one.strength]


def _population(one: Population) -> list[object]:
    levy = f"{one.troops_per_year} militia" if one.militia_only else one.troops_per_year
    return [one.name, levy, one.occupation, one.shelter]


def _loss(loss: Loss) -> str:
    if loss.of_enemy_losses:
        return "As many" if loss.percent == 100 else f"{loss.percent}% as many"
    return "All" if loss.percent == 100 else f"{loss.percent}%"


def _campaign(chart: Chart, page: PageSetup) -> Section:
    priced = [_technology(one) for one in chart.technologies if one.cost or one.development]
    technology = _table("Technology", ["System", "Research", "Slots", "Cost", "Boxes", "Armour"], priced)
    worlds = _table(
        "Worlds", ["Population", "Troops a year", "To occupy", "Shelters"], [*map(_population, POPULATIONS)]
    )
    rules = [*yearly_rules(chart), b.Heading("Natives and projects"), *b.entries(_NATIVES)]
    totals = range(RESULTS.lowest, RESULTS.highest + 1)
    results = [[str(total), _loss(RESULTS[total].attacker), _loss(RESULTS[total].defender)] for total in totals]
    ground = [*_table("Invasions", ["Total", "Attacker loses", "Defender loses"], results), b.Paragraph(_ODDS, "small")]
    headings = ["Unit", "Cost", "Months", "Upkeep", "Transport", "Size", "Strength"]
    troops = _table("Troops", headings, [_unit(unit) for unit in chart.units])
    blocks = _abreast(rules + worlds + troops, technology + ground, page)
    return Section("Running an empire", blocks, "Budgets, natives and invasions", one_page=True)


def reference(options: Options | None, page: PageSetup) -> Report:
    chart = shared_chart(options)
    game = about("empires")
    return Report(game.name, [_battles(chart, page), _campaign(chart, page)], game.notice)
