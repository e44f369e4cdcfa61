"""Things to cut out, dealt onto whole sheets at true size, under a heading and a ruler."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.progress import step
from starkeeper_pdf.shapes import Drawing, Font, Group, Line, Shape, Text
from starkeeper_pdf.text import SMALLEST, abridge, fit, measure, one_line, wrap
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.widgets import LEADING, rule, stacked

INCH = 72.0
MILLIMETRE = INCH / 25.4
WIDTH = 534.0
HEIGHT = 686.0
"""`WIDTH` by `HEIGHT` is the area that fits on both A4 and Letter."""
_TOP = 76.0
_BOTTOM = 30.0
_NOTE_WIDTH = 350.0
_SLACK = 0.01
_SHORTEST_OPENING = 80.0


class Cutout(Struct, frozen=True):
    """One thing to cut out. Its shapes are measured from its own top left."""

    width: float
    height: float
    front: Sequence[Shape]
    back: Sequence[Shape] = ()


class Batch(Struct, frozen=True):
    """Cut-outs that start a sheet of their own."""

    title: str
    note: str
    """What to do with them, in two lines at most."""
    groups: Sequence[Sequence[Cutout]]
    """Each group starts a row."""
    gap: float = 0.0

    @property
    def is_empty(self) -> bool:
        return not any(self.groups)


Placed = tuple[Cutout, float, float]


def cutout_pages(batch: Batch, page: PageSetup, *, backs: bool = False) -> list[Drawing]:
    """With `backs`, each sheet is followed by its back, for paper that is turned on its long edge."""
    width, height = page.sheet_size()
    left = (width - WIDTH) / 2
    heading = Group(_heading(batch, theme_for(page)), left)
    pages = []
    for sheet in _sheets(batch, height - _TOP - _BOTTOM):
        step()
        fronts = [Group(cutout.front, left + x, _TOP + y) for cutout, x, y in sheet]
        pages.append(Drawing(width, height, [heading, *fronts]))
        if backs:
            behind = [Group(one.back, width - left - x - one.width, _TOP + y) for one, x, y in sheet if one.back]
            pages.append(Drawing(width, height, behind))
    return pages


def joined(title: str, batches: Sequence[Batch], theme: Theme) -> Batch:
    """Join batches into one, so that they share sheets. Each keeps its title and note above its first row."""
    groups = []
    for batch in batches:
        rows = [_as_one(row, batch.gap) for row in _rows(batch)]
        opening = _subheading(batch, theme)
        while rows and opening.height < _SHORTEST_OPENING:
            opening = _above(opening, rows.pop(0))
        groups += [[opening], *([row] for row in rows)]
    return Batch(title, "", groups)


def _subheading(batch: Batch, theme: Theme) -> Cutout:
    lines = wrap(batch.note, WIDTH, 7.5)
    shapes = [Text(0, 18, batch.title, 10, "bold", theme.accent), *stacked(lines, 0, 21, 7.5, "regular", theme.muted)]
    return Cutout(WIDTH, 26 + 7.5 * LEADING * len(lines), shapes)


def _as_one(row: Sequence[tuple[Cutout, float]], gap: float) -> Cutout:
    front = [Group(cutout.front, x) for cutout, x in row]
    back = [Group(cutout.back, WIDTH - x - cutout.width) for cutout, x in row if cutout.back]
    return Cutout(WIDTH, max(cutout.height for cutout, _ in row) + gap, front, back)


def _above(upper: Cutout, lower: Cutout) -> Cutout:
    back = [*upper.back, Group(lower.back, 0, upper.height)] if lower.back else upper.back
    return Cutout(WIDTH, upper.height + lower.height, [*upper.front, Group(lower.front, 0, upper.height)], back)


def _rows(batch: Batch) -> Iterator[list[tuple[Cutout, float]]]:
    for group in filter(None, batch.groups):
        row: list[tuple[Cutout, float]] = []
        x = 0.0
        for cutout in group:
            if row and x + cutout.width > WIDTH + _SLACK:
                yield row
                row, x = [], 0.0
            row.append((cutout, x))
            x += cutout.width + batch.gap
        yield row


def _sheets(batch: Batch, room: float) -> Iterator[list[Placed]]:
    sheet: list[Placed] = []
    y = 0.0
    for row in _rows(batch):
        height = max(cutout.height for cutout, _ in row)
        if sheet and y + height > room + _SLACK:
            yield sheet
            sheet, y = [], 0.0
        sheet += [(cutout, x, y) for cutout, x in row]
        y += height + batch.gap
    if sheet:
        yield sheet


def _heading(batch: Batch, theme: Theme) -> list[Shape]:
    return [
        Text(0, 46, batch.title, 13, "bold", theme.ink),
        *stacked(wrap(batch.note, _NOTE_WIDTH, 7.5), 0, 50, 7.5, "regular", theme.muted),
        Group(_ruler(theme), WIDTH - 2 * INCH - 26, 47),
    ]


def _ruler(theme: Theme) -> list[Shape]:
    """Millimetres above the line, and inches below it."""
    above = [(5 * tick * MILLIMETRE, -3 if tick % 2 else -6) for tick in range(11)]
    below = [(tick * INCH / 4, 3 if tick % 4 else 6) for tick in range(9)]
    return [
        rule(0, 2 * INCH, 0, theme.ink),
        *(Line(((x, 0), (x, end)), stroke=theme.ink, stroke_width=0.5) for x, end in above + below),
        Text(2 * INCH + 3, -1.5, "50 mm", SMALLEST, colour=theme.ink),
        Text(2 * INCH + 3, 6.5, "2 in", SMALLEST, colour=theme.ink),
        Text(0, 18, "If this is not true, print again at actual size.", SMALLEST, colour=theme.muted),
    ]


def fold(width: float, y: float, theme: Theme) -> Line:
    return Line(((0, y), (width, y)), stroke=theme.muted, stroke_width=0.4, dash=(3, 3))


def upside_down(shapes: Sequence[Shape], width: float, bottom: float) -> Group:
    """Turn a panel round, so that its top edge lies along `bottom`."""
    return Group(shapes, width, bottom, angle=180)


def cut_short(text: str, width: float, size: float, font: Font = "bold") -> str:
    """Shorten a text to one line. A number at its end is kept, since it tells Raider 2 from Raider 3."""
    stem, _, last = text.rpartition(" ")
    if measure(text, size, font) <= width or not (stem and last.isdigit() and len(last) <= 3):
        return abridge(text, width, size, font)
    return f"{abridge(stem, width - measure(f' {last}', size, font), size, font)} {last}"


def squeezed(text: str, width: float, size: float, lines: int, font: Font = "bold") -> tuple[float, list[str]]:
    """Shrink a text to fit some lines, and return its size and those lines.

    If the smallest type is still too large, the text is cut short. Long words are cut first, so that none is split
    between lines.
    """
    size, wrapped = fit(one_line(text), width, size, SMALLEST, font, lines)
    if len(wrapped) > lines > 1 and len(words := one_line(text).split()) > 1:
        wrapped = wrap(" ".join(abridge(word, width, size, font) for word in words), width, size, font)
    if len(wrapped) > lines:
        wrapped[lines - 1 :] = [cut_short(" ".join(wrapped[lines - 1 :]), width, size, font)]
    return size, wrapped


def centred(art: Drawing, x: float, y: float, side: float) -> Group:
    """Place square art with its middle at a point."""
    return Group(art.shapes, x - side / 2, y - side / 2, side / art.width)
