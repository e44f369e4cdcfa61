"""Maps a ship onto a printed card."""

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Module, ModuleCondition, Ship
from starkeeper.systems.spacerock import catalog, ships
from starkeeper_pdf.blocks import Block, Box, BoxGrid, Column, Figure, Figures, Paragraph, Table, Track
from starkeeper_pdf.cards import Card

_CREW_COLUMNS = [Column("Crew", bold=True), Column("Department")]
_CREW_COLUMNS += [Column(title, "centre") for title in ("STR", "DEX", "WIL", "Fatigue")]


def blank_card() -> Card:
    rows = (("Movement", "Inertia", "Armour", "Energy"), ("SHI", "HUL", "ENG", "SYS"))
    blocks: list[Block] = [BoxGrid([Box("Ship", weight=2), Box("Size")], columns=2)]
    blocks += [Figures([Figure(label, "") for label in row]) for row in rows]
    blocks += [BoxGrid([Box(f"Hold {number}") for number in range(1, 9)], columns=4, lines=2)]
    return Card("Starship", [*blocks, Table(_CREW_COLUMNS, [], spare_rows=4)])


def card_for(ship: Ship) -> Card:
    figures = {"Movement": ship.movement, "Inertia": ship.inertia, "Armour": ship.armour, "Free holds": ship.free_holds}
    tracks = [
        Track("SHI", ship.max_shields, ship.shields),
        Track("HUL", ship.max_hull, ship.hull),
        Track("ENG", ship.max_engines, ship.engines),
        Track("SYS", ship.max_systems, ship.systems),
        Track("Energy", ship.max_energy, ship.energy),
    ]
    blocks: list[Block] = [Figures([Figure(label, str(value)) for label, value in figures.items()])]
    if troubles := ships.troubles(ship):
        blocks.append(Paragraph(f"{listing(troubles).capitalize()}.", "bold"))
    blocks += [track for track in tracks if track.maximum]
    if ship.modules:
        blocks.append(BoxGrid([_module(module) for module in ship.modules], columns=3))
    cargo = [
        counted(count, noun)
        for count, noun in ((ship.fuel_rods, "fuel rod"), (ship.trade_goods, "trade good"))
        if count
    ]
    if cargo := cargo + [f"{ships.SCORE_NAMES[score]} repair kit" for score in ship.repair_kits]:
        blocks.append(Paragraph(listing(cargo), lead="Carries"))
    if named := [member for member in ship.crew if member.department or not member.hired]:
        blocks.append(Table(_CREW_COLUMNS, [_crew_row(member) for member in named]))
    if hands := len(ship.crew) - len(named):
        blocks.append(Paragraph(f"And {counted(hands, 'hired hand')}.", "small"))
    if ship.notes:
        blocks.append(Paragraph(ship.notes))
    subtitle = f"{counted(ship.holds, 'hold')} · crew {ship.min_crew}–{ship.max_crew} · cost {ship.cost:,}"
    return Card(ship.name or "Starship", blocks, subtitle=subtitle, badge=ship.size)


def _module(module: Module) -> Box:
    broken = module.condition != ModuleCondition.WORKING
    phrases = [enum_words(module.condition)] * broken + catalog.effects(module)
    return Box(module.name, ", ".join(phrases), crossed=broken)


def _crew_row(member: CrewMember) -> list[str]:
    department = enum_words(member.department) if member.department else ""
    scores = (member.strength, member.dexterity, member.willpower, member.fatigue or "")
    return [member.name, department, *map(str, scores)]
