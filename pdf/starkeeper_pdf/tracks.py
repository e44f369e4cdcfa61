"""Tracks of boxes to cross off.

On a long track each box stands for several points: a box marked 20, next to one marked 10, covers 11 to 20. A box also
ends at each threshold, so every threshold is exact.
"""

from itertools import count, pairwise

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Item, Strip, height_of, side_by_side
from starkeeper_pdf.prose import paragraph
from starkeeper_pdf.shapes import WHITE, Field, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, measure
from starkeeper_pdf.widgets import Space, cross, entry, kept, prose, rule

_MOST_ROWS = 4
_MOST_BOXES = 100


def points_per_box(maximum: int, boxes: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50 and so on that needs no more than this many boxes."""
    units = (step * int(10**power) for power in count() for step in (1, 2, 5))
    return next(unit for unit in units if unit * boxes >= maximum)


def track(block: b.Track, space: Space) -> list[Item]:
    maximum = max(0, block.maximum)
    digits = max(SMALLEST, space.size * 0.76)
    height, gap = space.size * 1.75, space.size * 0.24
    width = max(height, measure("0" * len(str(maximum)), digits) + 5)
    across = max(1, int((space.width + gap) / (width + gap)))
    if across > 10 and maximum + block.spare > across:  # Rows of whole fives are easier to count.
        across -= across % 5
    unit = points_per_box(maximum, min(_MOST_BOXES, max(10, across * _MOST_ROWS)))
    marks = sorted(block.marks, key=lambda mark: mark.value, reverse=not block.counts_up)
    edges = sorted({*range(0, maximum, unit), maximum, *(mark.value for mark in marks if 0 < mark.value < maximum)})
    spans = list(pairwise(edges))
    if not block.counts_up:
        spans.reverse()
    if len(spans) + block.spare > across:
        width = min(width * 1.5, (space.width + gap) / across - gap - 2 / across)
    flagged = {mark.value for mark in marks}
    far_end = 1 if block.counts_up else 0

    # The figure sits over the end of a short track, not across the page from it.
    words = measure(f"{block.label} {maximum:,} / {maximum:,}", space.size * 1.05, "display") + space.size * 4
    reach = max((len(spans) + block.spare) * (width + gap) - gap, words)
    items = _title(block, space.narrowed(min(space.width, reach)), unit)
    cells: list[tuple[int, int] | None] = [*spans, *[None] * block.spare]
    for start in range(0, len(cells), across):
        row = cells[start : start + across]
        ends = [span[far_end] if span else None for span in row]
        top = gap + (3.5 if flagged.intersection(ends) else 0)
        shapes: list[Shape] = []
        for i, span in enumerate(row):
            box = Rect(i * (width + gap), top, width, height)
            shapes += _box(block, span, box, digits, space)
            if ends[i] in flagged:
                shapes += _flag(box.x + width + gap / 2, top, height, space.theme.alert)
        items.append(Strip(top + height, shapes))
    if marks:
        items.append(Strip(gap))
        items += _legend(marks, space)
    return [*kept(items[:-1]), items[-1]] if height_of(items) <= space.tallest else items


def _title(block: b.Track, space: Space, unit: int) -> list[Item]:
    """The label, then a line to write the exact figure on, then the maximum."""
    theme, size = space.theme, space.size * 1.05
    base = size * 1.25
    most = f"/ {block.maximum:,}" if block.maximum > 0 else ""
    now = "" if block.current is None else f"{block.current:,}"
    slot = max(size * 2.6, measure(now, size, "bold") + 4, measure(most, size, "bold"))
    right = space.width - (measure(most, size, "bold") + 3 if most else slot + size)
    left = right - slot
    scale = f"1 box = {unit:,}" if unit > 1 else ""
    if left < 0:
        return prose(f"{block.label} {now} {most} {scale}", space, space.size, "bold", theme.ink)
    written = [Text(left + slot / 2, base, now, size, "bold", theme.ink, "centre")] if now else []
    shapes: list[Shape] = [
        rule(left, right, base + 2.2, theme.muted),
        *entry(space, block.label, now, Rect(left, 0, slot, base + 2), written, "centre"),
    ]
    if most:
        shapes.append(Text(space.width, base, most, size, "bold", theme.ink, "right"))
    else:
        shapes.append(Text(right + size / 2, base, "/", size, "bold", theme.ink, "centre"))
        shapes.append(rule(right + size, space.width, base + 2.2, theme.muted))
        shapes += entry(space, f"{block.label} maximum", "", Rect(right + size, 0, slot, base + 2), [], "centre")
    items: list[Item] = []
    end = measure(block.label, size, "display") + size * 0.7
    if end <= left:
        shapes.append(Text(0, base, block.label, size, "display", theme.ink))
    else:
        items, end = prose(block.label, space, size, "bold", theme.ink), 0
    below: list[Item] = []
    if scale and end + measure(scale, space.small) + 4 <= left:
        shapes.append(Text(end, base, scale, space.small, colour=theme.muted))
    elif scale:
        below = prose(scale, space, space.small, "regular", theme.muted)
    return [*items, Strip(base + 3.5, shapes), *below]


def _box(block: b.Track, span: tuple[int, int] | None, box: Rect, digits: float, space: Space) -> list[Shape]:
    theme = space.theme
    gone = begun = False
    if span and block.current is not None:
        low, high = span
        gone = high <= block.current if block.counts_up else low >= block.current
        begun = low < block.current < high
    fill = theme.tint if gone and not space.fillable else WHITE
    shapes: list[Shape] = [Rect(box.x, box.y, box.width, box.height, fill=fill, stroke=theme.ink, stroke_width=0.7)]
    if span:
        middle = box.y + box.height / 2 + digits * 0.35
        shapes.append(Text(box.x + box.width / 2, middle, str(span[1]), digits, colour=theme.muted, align="centre"))
    if space.fillable:
        shapes.append(Field(f"{block.label} box {span[1] if span else ''}".strip(), box, gone))
    elif gone:
        shapes += cross(box, theme.ink, 0.7)
    elif begun:
        _, one_stroke = cross(box, theme.ink, 0.7)
        shapes.append(one_stroke)
    return shapes


def _flag(x: float, top: float, height: float, colour: str) -> list[Shape]:
    return [
        Line(((x, top - 1), (x, top + height + 0.4)), stroke=colour, stroke_width=2),
        Polygon(((x - 3, top - 4.4), (x + 3, top - 4.4), (x, top)), fill=colour),
    ]


def _legend(marks: list[b.Mark], space: Space) -> list[Item]:
    """List the thresholds, with as many on each line as fit."""
    size, theme, indent = space.small, space.theme, space.small * 1.1

    def pointer(x: float) -> Polygon:
        return Polygon(((x, size * 0.35), (x + size * 0.8, size * 0.35), (x + size * 0.4, size)), fill=theme.alert)

    items: list[Item] = []
    line: list[Shape] = []
    x = space.width
    for mark in marks:
        lead = f"At {mark.value:,}:"
        after = indent + measure(lead, size, "bold") + size * 0.45
        width = after + measure(mark.label, size)
        if width > space.width:
            text = paragraph(b.Paragraph(mark.label, "small", lead), space.narrowed(space.width - indent))
            items.append(side_by_side([0, indent], [[Strip(size, [pointer(0)])], text]))
            x = space.width
            continue
        if x + width > space.width:
            line, x = [], 0
            items.append(Strip(size * 1.3, line))
        line += [pointer(x), Text(x + indent, size, lead, size, "bold", theme.ink)]
        line.append(Text(x + after, size, mark.label, size, colour=theme.muted))
        x += width + size * 1.3
    return items
