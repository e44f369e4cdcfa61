"""The OneDice character sheet."""

from collections.abc import Sequence
from math import cos, pi, sin

from msgspec import Struct

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Item, Strip, height_of, side_by_side
from starkeeper_pdf.layout import lay_out
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.pages import Frame, banner
from starkeeper_pdf.shapes import WHITE, Anchor, Drawing, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import fit
from starkeeper_pdf.widgets import LEADING, Space, chamfered, entry, solid, stacked
from starkeeper_pdf.writer import write_pdf

# OneDice Space, p.17.
_LADDER = (
    ("3", "Mildly challenging"),
    ("6", "Challenging"),
    ("8", "Hard"),
    ("10", "Very difficult"),
    ("12+", "Near impossible"),
)
_HOW_TO_ROLL = (
    "Roll one die. Add the skill's bonus, or just the ability.",
    "Reach a target to succeed. Routine tasks need no roll.",
)
# Text size and spare rows, from roomy to tight. The first that keeps a sheet to one page is used.
_FITS = ((9.0, 2), (9.0, 1), (8.5, 1), (8.0, 1), (7.5, 0), (7.0, 0))
_NARROW = 450.0
"""A booklet's pages are narrower than this."""
_PORTRAIT_WIDTH = 116.0


class SheetSkill(Struct, frozen=True):
    name: str
    ability: str
    rank: int
    bonus: int
    """All that is added to the die: ability, rank and gear."""


class SheetWeapon(Struct, frozen=True):
    name: str
    attack: int | None = None
    damage: str = ""
    range: str = ""
    notes: str = ""


class SheetItem(Struct, frozen=True):
    """A piece of gear, a psi power or a trait."""

    name: str
    detail: str = ""
    quantity: int = 1


class Sheet(Struct, frozen=True, kw_only=True):
    """One character. Whatever is left out is a space to write in, so `Sheet()` is the blank sheet."""

    name: str = ""
    job: str = ""
    species: str = ""
    level: int | None = None
    experience: int | None = None
    credits: int | None = None
    strong: int | None = None
    clever: int | None = None
    quick: int | None = None
    psi: int | None = None
    """Psi is shown if it is above 0, and on a blank sheet."""
    health: int | None = None
    max_health: int | None = None
    defence: int | None = None
    move: int | None = None
    stunt_points: int | None = None
    max_stunt_points: int = 6
    skills: Sequence[SheetSkill] = ()
    psi_powers: Sequence[SheetItem] = ()
    weapons: Sequence[SheetWeapon] = ()
    gear: Sequence[SheetItem] = ()
    traits: Sequence[SheetItem] = ()
    conditions: Sequence[str] = ()
    notes: str = ""
    portrait: bytes = b""
    """A JPEG."""
    footer: str = ""
    """The credit at the foot of each page."""


def render_sheets(sheets: Sequence[Sheet], page: PageSetup, fillable: bool = False) -> Printed:
    title = sheets[0].name if len(sheets) == 1 and sheets[0].name else "Character sheets"
    return write_pdf(sheet_pages(sheets, page, fillable), title)


def sheet_pages(sheets: Sequence[Sheet], page: PageSetup, fillable: bool = False) -> list[Drawing]:
    """Return a page for each sheet, or more if it needs them. An empty list gives one blank sheet."""
    pages = []
    for sheet in sheets or [Sheet()]:
        frame = Frame(page, sheet.footer)
        tries = (_sheet(sheet, frame.space(size, fillable=fillable), spare) for size, spare in _FITS)
        items = next((items for items in tries if height_of(items) <= frame.room), None)
        bodies = frame.flow(items or _sheet(sheet, frame.space(8.5, fillable=fillable), 1), sheet.name)
        for number, body in enumerate(bodies, 1):
            pages.append(frame.page(body, f"{number} / {len(bodies)}" if len(bodies) > 1 else ""))
    return pages


def _sheet(sheet: Sheet, space: Space, spare: int) -> list[Item]:
    blank = sheet.strong is None
    return [
        Strip(0, [Anchor(title=sheet.name)], keep=True),
        *_head(sheet, space, blank),
        Strip(space.gap),
        *lay_out([_tracks(sheet, space), *_weapons(sheet, spare + blank), _lists(sheet, spare, blank)], space),
        Strip(space.gap * 1.2),
        _how_to_roll(space),
    ]


def _head(sheet: Sheet, space: Space, blank: bool) -> list[Item]:
    """Lay out the top of a sheet. The portrait is beside the name, details and scores, or in a booklet the details."""
    is_narrow = space.width < _NARROW
    width = _PORTRAIT_WIDTH * (0.65 if is_narrow else 1)
    beside = space.narrowed(space.width - width - space.gap)
    whole = space if is_narrow else beside
    name = banner(sheet.name, "OneDice Space  //  Adventurer", "", whole, write_in=space.fillable or not sheet.name)
    details = lay_out(_identity(sheet, is_narrow), beside)
    scores = [Strip(space.gap * 1.2), _scores(sheet, whole, blank)]
    column = details if is_narrow else [*name, *details, *scores]
    height = min(height_of(column), width * 1.6) / space.size
    frame = lay_out([b.Art(sheet.portrait, height=height)], space.narrowed(width))
    row = side_by_side([0, space.width - width], [column, frame])
    return [*name, row, *scores] if is_narrow else [row]


def _number(value: int | None, style: str = ",") -> str:
    return "" if value is None else format(value, style)


def _identity(sheet: Sheet, is_narrow: bool) -> list[b.Block]:
    boxes = [
        b.Box("Job", sheet.job, weight=2.9),
        b.Box("Species", sheet.species, weight=2.1),
        b.Box("Level", _number(sheet.level)),
        b.Box("Experience", _number(sheet.experience), weight=1.7),
        b.Box("Credits", _number(sheet.credits), weight=1.7),
    ]
    rows = [boxes[:2], boxes[2:]] if is_narrow else [boxes]
    return [b.BoxGrid(row, columns=len(row)) for row in rows]


def _scores(sheet: Sheet, space: Space, blank: bool) -> Item:
    abilities = [("Strong", sheet.strong), ("Clever", sheet.clever), ("Quick", sheet.quick)]
    if sheet.psi or blank:
        abilities.append(("Psi", sheet.psi))
    derived = [
        b.Figure("Health", _number(sheet.max_health), "when unhurt"),
        b.Figure("Defence", _number(sheet.defence), "foes must beat it"),
        b.Figure("Move", _number(sheet.move), "metres a round"),
    ]
    half = (space.width - space.gap * 1.7) / 2
    figures = lay_out([b.Figures(derived)], space.narrowed(half))
    step = half / len(abilities)
    height = min(space.size * 6.1, (step - 3) * sin(pi / 3) + space.size * 1.16)
    shapes: list[Shape] = []
    for i, (name, score) in enumerate(abilities):
        shapes += _ability(name, _number(score), (i + 0.5) * step, height, space)
    return side_by_side([0, space.width - half], [[Strip(height, shapes)], figures])


def _ability(name: str, score: str, x: float, height: float, space: Space) -> list[Shape]:
    """A score in a hexagon, on a plate with its name."""
    theme, plate = space.theme, space.size * 1.45
    radius = (height - plate * 0.8) / 2 / sin(pi / 3)
    y = radius * sin(pi / 3)

    def hexagon(reach: float) -> list[tuple[float, float]]:
        return [(x + reach * cos(i * pi / 3), y + reach * sin(i * pi / 3)) for i in range(6)]

    size, lines = fit(score, radius * 1.3, space.size * 2.8, 4, "bold")
    texts = stacked(lines, x, y - size * (LEADING * len(lines) / 2 + 0.03), size, "bold", theme.ink, "centre")
    return [
        Polygon(hexagon(radius), fill=theme.tint, stroke=theme.ink, stroke_width=1.4),
        Polygon(hexagon(radius - 3.6), fill=WHITE, stroke=theme.accent, stroke_width=0.5),
        *entry(
            space, name, score, Rect(x - radius * 0.68, y - radius * 0.62, radius * 1.36, radius * 1.2), texts, "centre"
        ),
        Polygon(chamfered(x - radius, height - plate, radius * 2, plate, 4), fill=WHITE),
        solid(chamfered(x - radius, height - plate, radius * 2, plate, 4), theme),
        Text(x, height - plate * 0.28, name, space.size, "display", theme.on_solid, "centre"),
    ]


def _tracks(sheet: Sheet, space: Space) -> b.Block:
    """Return the tracks. On paper, the figure beside a full track is left blank, to be written in pencil."""

    def track(label: str, most: int, now: int | None, spare: int) -> b.Track:
        is_left_blank = most and now == most and not space.fillable
        return b.Track(label, most, None if is_left_blank else now, spare=0 if most else spare)

    health = track("Health", sheet.max_health or 0, sheet.health, 20)
    most = max(sheet.max_stunt_points, sheet.stunt_points or 0)
    return b.Columns([[health], [track("Stunt Points", most, sheet.stunt_points, 6)]])


def _weapons(sheet: Sheet, spare: int) -> list[b.Block]:
    columns = [
        b.Column("Weapon", bold=True, weight=3.2),
        b.Column("Attack", "centre", bold=True, weight=1),
        b.Column("Damage", "centre", weight=1.3),
        b.Column("Range", "centre", weight=1.5),
        b.Column("Notes", weight=3.6),
    ]
    rows = [(w.name, _number(w.attack, "+"), w.damage, w.range, w.notes) for w in sheet.weapons]
    heading = b.Heading("Weapons", note="Beat Defence to hit. Damage is the margin plus the weapon's.")
    return [heading, b.Table(columns, rows, spare if rows else spare + 1)]


def _lists(sheet: Sheet, spare: int, blank: bool) -> b.Block:
    columns = [
        b.Column("Skill", weight=3.4),
        b.Column("Ability", weight=1.5),
        b.Column("Rank", "centre", weight=1),
        b.Column("Bonus", "centre", bold=True, weight=1.1),
    ]
    skills = [(skill.name, skill.ability, str(skill.rank), f"{skill.bonus:+}") for skill in sheet.skills]
    left: list[b.Block] = [b.Heading("Skills"), b.Table(columns, skills, 2 + 3 * spare if blank else spare, fill=True)]
    if sheet.psi or sheet.psi_powers or blank:
        left += [b.Heading("Psi powers"), _listed(sheet.psi_powers, spare + blank)]
    conditions = [SheetItem(condition) for condition in sheet.conditions]
    left += [b.Heading("Traits and conditions"), _listed([*sheet.traits, *conditions], spare + 1, fill=True)]
    right: list[b.Block] = [b.Heading("Gear"), _listed(sheet.gear, spare + 1, fill=True)]
    right += [b.Heading("Notes"), b.WriteIn(spare + 1, sheet.notes, fill=True)]
    return b.Columns([left, right])


def _listed(items: Sequence[SheetItem], spare: int, fill: bool = False) -> b.Table:
    names = [
        item.name if item.quantity == 1 else f"{item.name} \N{MULTIPLICATION SIGN}{item.quantity:,}" for item in items
    ]
    if not any(item.detail for item in items):
        return b.Table([b.Column("")], [[name] for name in names], spare, fill)
    rows = [(name, item.detail) for name, item in zip(names, items, strict=True)]
    return b.Table([b.Column("", weight=1), b.Column("", weight=1.25)], rows, spare, fill)


def _how_to_roll(space: Space) -> Strip:
    """Draw the reminder of the rules. The target numbers go beside the words, or in a booklet below them."""
    theme = space.theme
    left, top = (4.0, 33.0) if space.width < _NARROW else (218.0, 0.0)
    height = top + 40
    shapes: list[Shape] = [
        Polygon(chamfered(0, 0, space.width, height, 7), fill=theme.tint, stroke=theme.muted, stroke_width=0.6),
        Text(11, 13, "How to roll", 8.5, "display", theme.accent),
        *stacked(_HOW_TO_ROLL, 11, 16, 7.2, "regular", theme.ink),
    ]
    step = (space.width - left - 4) / len(_LADDER)
    for i, (target, name) in enumerate(_LADDER):
        x = left + i * step
        if i or not top:
            shapes.append(Line(((x, top + 7), (x, height - 7)), stroke=theme.rule, stroke_width=0.5))
        shapes.append(Text(x + step / 2, top + 20, target, 14, "bold", theme.ink, "centre"))
        shapes.append(Text(x + step / 2, top + 31, name, 6.5, colour=theme.muted, align="centre"))
    return Strip(height, shapes)
