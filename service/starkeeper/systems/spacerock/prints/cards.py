"""A ship as a printed card. A figure that the reader may not know is left blank, to be written in."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.art import card_art
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, CrewMember, Module, ModuleCondition, Ship
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.rules import ships
from starkeeper_pdf.blocks import (
    Block,
    Box,
    BoxGrid,
    Column,
    Columns,
    Figure,
    Figures,
    Paragraph,
    Table,
    Track,
    WriteIn,
)
from starkeeper_pdf.cards import Card

_SHARES = (1, 1.25)
_ROWS_TO_A_TRACK = 2.2
_TRACKS = {"SHI": "shields", "HUL": "hull", "ENG": "engines", "SYS": "systems", "Energy": "energy"}
_FATES = {CrewFate.IN_POD: "In a pod", CrewFate.IN_SUIT: "In a vac-suit", CrewFate.DEAD: "Dead"}
_MODULE_COLUMNS = [Column("Module", bold=True, weight=3), Column("Effect", weight=4), Column("State", weight=1.8)]
_CREW_COLUMNS = [Column("Crew", bold=True), Column("Department")]
_CREW_COLUMNS += [Column(title, "centre") for title in ("STR", "DEX", "WIL", "Fatigue")]


def blank_card() -> Card:
    figures = Figures([Figure(label, "") for label in ("Movement", "Inertia", "Armour", "Holds")])
    pairs = [(Box(label), Box("Now", weight=2)) for label in ("SHI", "HUL", "ENG", "SYS", "Energy")]
    scores = BoxGrid([box for pair in pairs for box in pair], columns=2)
    right: list[Block] = [BoxGrid([Box("Ship", weight=2), Box("Size")], columns=2)]
    right += [Table(_MODULE_COLUMNS, [], spare_rows=8), Table(_CREW_COLUMNS, [], spare_rows=5, fill=True)]
    return Card("Starship", [Columns([[card_art(None), figures, scores], right], _SHARES)])


def card_for(ship: Ship) -> Card:
    known = {field.name for field in ship}
    facts = {
        counted(ship.holds, "hold"): "holds" in known,
        f"crew {ship.min_crew}–{ship.max_crew}": {"min_crew", "max_crew"} <= known,
        f"cost {ship.cost:,}": "cost" in known,
    }
    subtitle = " · ".join(fact for fact, shown in facts.items() if shown)
    left = _figures(ship, known)
    right = _contents(ship)
    rows = sum(len(block.rows) + block.spare_rows + 1 for block in right if isinstance(block, Table))
    shorter = right if rows < _ROWS_TO_A_TRACK * len(left) else left
    shorter.insert(0, card_art(ship))
    body = Columns([[*column, WriteIn(0, fill=True)] for column in (left, right)], _SHARES)
    return Card(ship.name or "Starship", [body], subtitle=subtitle, badge=ship.size)


def _figures(ship: Ship, known: set[str]) -> list[Block]:
    def written(figure: str) -> str:
        return str(getattr(ship, figure)) if figure in known else ""

    figures = [Figure(figure.title(), written(figure)) for figure in ("movement", "inertia", "armour")]
    tracks = []
    for label, figure in _TRACKS.items():
        if {figure, f"max_{figure}"} <= known:
            tracks.append(Track(label, getattr(ship, f"max_{figure}"), getattr(ship, figure)))
        else:
            full = written(f"max_{figure}")
            figures.append(Figure(label, written(figure), full and f"of {full}"))
    blocks: list[Block] = [Figures(figures)]
    if troubles := ships.troubles(ship):
        blocks.append(Paragraph(f"{listing(troubles).capitalize()}.", "bold"))
    return [*blocks, *(track for track in tracks if track.maximum)]


def _contents(ship: Ship) -> list[Block]:
    rows = [_module_row(module) for module in ship.modules]
    blocks: list[Block] = [Table(_MODULE_COLUMNS, rows, spare_rows=0 if rows else 8)]
    stores = {"fuel rod": ship.fuel_rods, "trade good": ship.trade_goods, "empty hold": ship.free_holds}
    stores |= {"vac-suit": ship.vac_suits, "escape pod seat": ship.pod_seats}
    cargo = [counted(count, noun) for noun, count in stores.items() if count]
    if cargo := cargo + [f"a kit to repair {ships.SCORE_NAMES[score]}" for score in ship.repair_kits]:
        blocks.append(Paragraph(f"{listing(cargo)}.", lead="Stores:"))
    if named := [member for member in ship.crew if member.department or not member.hired or _survived(member)]:
        blocks.append(Table(_CREW_COLUMNS, [_crew_row(member) for member in named]))
    if hands := len(ship.crew) - len(named):
        blocks.append(Paragraph(f"And {counted(hands, 'hired hand')}.", "small"))
    return [*blocks, Paragraph(ship.notes)] if ship.notes else blocks


def _survived(member: CrewMember) -> bool:
    return member.fate in (CrewFate.IN_POD, CrewFate.IN_SUIT)


def _module_row(module: Module) -> list[str]:
    harm = "" if module.condition == ModuleCondition.WORKING else enum_words(module.condition)
    return [module.name, ", ".join(catalog.effects(module)), harm]


def _crew_row(member: CrewMember) -> list[str]:
    department = enum_words(member.department) if member.department else ""
    where = _FATES.get(member.fate, department)
    scores = (member.strength, member.dexterity, member.willpower, member.fatigue or "")
    return [member.name, where, *map(str, scores)]
