"""Headings, paragraphs, lists and ruled lines, as strips."""

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Filler, Item, Strip, side_by_side, snaking
from starkeeper_pdf.shapes import Anchor, Font, Line, PageNumber, Rect, Shape, Text
from starkeeper_pdf.text import clean, measure, wrap
from starkeeper_pdf.widgets import LEADING, Space, entry, kept, line_strips, prose, rule, solid, stacked

_FONTS: dict[str, Font] = {"bold": "bold", "italic": "italic"}


def heading(block: b.Heading, space: Space) -> list[Item]:
    theme, size = space.theme, space.size * (1.05 if block.level == 1 else 1.15)
    anchor = Anchor(block.anchor, block.text if space.bookmarks and block.level == 1 else "", 1)
    height, pad = size * 1.6, size * 0.7
    font: Font = "display" if block.level == 1 else "bold"
    end = measure(block.text, size, font) + (2.6 * pad if block.level == 1 else 0)
    items: list[Item]
    beside = end + pad + measure(block.note, space.small) <= space.width
    shapes: list[Shape] = [anchor]
    if end > space.width:
        lines = prose(block.text, space, size, "bold", theme.ink)
        items = [Strip(0, shapes), *lines, Strip(4, [rule(0, space.width, 2, theme.ink, 0.8)])]
    else:
        if block.level == 1:
            shapes.append(solid([(0, 0), (end - 1.2 * pad, 0), (end, height), (0, height)], theme))
            shapes.append(rule(0, space.width, height, theme.ink, 0.8))
            shapes.append(Text(pad, size * 1.13, block.text, size, font, theme.on_solid))
        else:
            shapes.append(Text(0, size * 1.13, block.text, size, font, theme.accent))
        if block.note and beside:
            shapes.append(Text(space.width, size * 1.13, block.note, space.small, colour=theme.muted, align="right"))
        items = [Strip(height + (2 if block.level == 1 else 0), shapes)]
    if block.note and not beside:
        items += prose(block.note, space, space.small, "regular", theme.muted)
    return kept(items)


def paragraph(block: b.Paragraph, space: Space) -> list[Item]:
    theme = space.theme
    size, colour = (space.small, theme.muted) if block.style == "small" else (space.size, theme.ink)
    font: Font = _FONTS.get(block.style, "regular")
    if not block.lead:
        return prose(block.text, space, size, font, colour)
    *above, lead = wrap(block.lead, space.width, size, "bold")
    indent = measure(lead, size, "bold") + size * 0.45
    first, *below = wrap(block.text, space.width, size, font, indent)
    opening = stacked([lead], 0, 0, size, "bold", theme.ink) + stacked([first], indent, 0, size, font, colour)
    return [
        *kept(line_strips(above, 0, size, "bold", theme.ink)),
        Strip(size * LEADING, opening, keep=bool(below)),
        *line_strips(below, 0, size, font, colour),
    ]


def bullets(block: b.Bullets, space: Space) -> list[Item]:
    size, theme = space.size, space.theme
    indent = measure(f"{'0' * len(str(len(block.items)))}." if block.numbered else "•", size, "bold") + size * 0.6
    items: list[Item] = []
    for number, text in enumerate(block.items, 1):
        marker = line_strips([f"{number}." if block.numbered else "•"], 0, size, "bold", theme.accent)
        body = prose(text, space.narrowed(space.width - indent), size, "regular", theme.ink)
        items += [side_by_side([0, indent], [marker, body]), Strip(size * 0.2)]
    return items[:-1]


def key_values(block: b.KeyValues, space: Space) -> list[Item]:
    size, theme = space.size, space.theme
    widest = max((measure(key, size, "bold") for key, _ in block.pairs), default=0.0)
    left = min(widest, space.width * 0.38) + size
    items: list[Item] = []
    for key, value in block.pairs:
        keys = prose(key, space.narrowed(max(size, left - size)), size, "bold", theme.muted)
        values = prose(value, space.narrowed(space.width - left), size, "regular", theme.ink)
        items += [side_by_side([0, left], [keys, values]), Strip(size * 0.25)]
    return items[:-1]


def write_in(block: b.WriteIn, space: Space, name: str) -> list[Item]:
    size, pad = space.size, space.size * 0.4

    def ruled(line: str) -> Strip:
        texts = stacked([line.rstrip()], pad, space.row - size * 1.5, size, "regular", space.theme.ink)
        written = entry(space, name, line, Rect(0, 1.5, space.width, space.row - 2), texts)
        return Strip(space.row, [rule(0, space.width, space.row, space.theme.rule), *written])

    # In a form, a line that runs on keeps its last space, so that its paragraph can be read back whole.
    lines = []
    for text in clean(block.text).strip().splitlines():
        *running_on, last = wrap(text, space.width - 2 * pad, size)
        lines += [*(f"{line} " for line in running_on), last]
    empty = ruled("")
    return [*map(ruled, lines), *[empty] * block.lines, *([Filler(empty)] if block.fill else [])]


def references(block: b.References, space: Space) -> list[Item]:
    size, theme, gutter = space.size, space.theme, space.gap * 2
    count = max(1, min(block.columns, int(space.width / (size * 11))))
    width = (space.width - gutter * (count - 1)) / count
    end = width - size * 2.6
    items: list[Item] = []
    for reference in block.entries:
        x = min(reference.indent * size * 1.2, end / 2)
        font: Font = "bold" if reference.bold else "regular"
        *above, last = wrap(reference.text, end - x, size, font)
        shapes: list[Shape] = [*stacked([last], x, 0, size, font, theme.ink)]
        if (start := x + measure(last, size, font) + 3) < end:
            shapes.append(Line(((start, size), (end + size * 0.5, size)), stroke=theme.rule, dash=(0.8, 2.2)))
        shapes.append(PageNumber(reference.anchor, width, size, size, theme.ink))
        items += [*kept(line_strips(above, x, size, font, theme.ink)), Strip(size * 1.5, shapes, reference.bold)]
    return [snaking([i * (width + gutter) for i in range(count)], items)] if count > 1 and items else items
