"""Rows of framed panels: big figures and labelled boxes. A row too tall for a page becomes a list."""

from collections.abc import Sequence
from math import ceil

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Item, Strip
from starkeeper_pdf.prose import key_values
from starkeeper_pdf.shapes import Font, Polygon, Rect, Shape
from starkeeper_pdf.text import SMALLEST, fit, measure, wrap
from starkeeper_pdf.widgets import LEADING, Space, chamfered, cross, entry, stacked


def figures(block: b.Figures, space: Space) -> list[Item]:
    if not block.figures:
        return []
    gap = min(space.size * 0.5, space.width / 60)
    words = [measure(word, SMALLEST, "bold") for figure in block.figures for word in figure.label.split()]
    least = min(max([space.size * 2.8, *words]) + 4, space.size * 9)
    rows = ceil(len(block.figures) / max(1, int((space.width + gap) / (least + gap))))
    across = ceil(len(block.figures) / rows)
    items: list[Item] = []
    for start in range(0, len(block.figures), across):
        row = block.figures[start : start + across]
        strip = _figure_row(row, (space.width + gap) / len(row) - gap, gap, space)
        pairs = [(figure.label, f"{figure.value} {figure.note}") for figure in row]
        items += [*_or_list(strip, pairs, space), Strip(gap)]
    return items[:-1]


def _or_list(strip: Strip, pairs: Sequence[tuple[str, str]], space: Space) -> list[Item]:
    return [strip] if strip.height <= space.tallest else key_values(b.KeyValues(pairs), space)


def _figure_row(row: Sequence[b.Figure], width: float, gap: float, space: Space) -> Strip:
    theme, room, big = space.theme, width - 4, min(space.size * 2.1, width * 0.45)
    longest = max((word for figure in row for word in figure.label.split()), key=len, default="")
    font: Font = "display" if width > 45 and measure(longest, SMALLEST, "display") <= room else "bold"
    small = min(fit(figure.label, room, space.size * 0.9, SMALLEST, font, 2)[0] for figure in row)
    labels = [wrap(figure.label, room, small, font) for figure in row]
    values = [fit(figure.value, room, big, min(big, space.small), "bold") for figure in row]
    notes = [wrap(figure.note, room, space.small) if figure.note else [] for figure in row]
    band = small * (max(map(len, labels)) * LEADING + 0.45)
    middle = max(big * LEADING, *(size * LEADING * len(lines) for size, lines in values)) + 2
    height = band + middle + (max(map(len, notes)) * space.small * LEADING + 2 if any(notes) else 0)
    cut = min(space.size * 0.55, width / 10)
    shapes: list[Shape] = []
    for i, (figure, label, (size, lines), note) in enumerate(zip(row, labels, values, notes, strict=True)):
        x = i * (width + gap)
        centre = x + width / 2
        shapes.append(Polygon([(x + cut, 0), (x + width, 0), (x + width, band), (x, band), (x, cut)], fill=theme.tint))
        shapes.append(Polygon(chamfered(x, 0, width, height, cut), stroke=theme.ink, stroke_width=0.8))
        shapes += stacked(label, centre, (band - small * LEADING * len(label)) / 2, small, font, theme.ink, "centre")
        top = band + (middle - size * (LEADING * len(lines) + 0.05)) / 2
        texts = stacked(lines, centre, top, size, "bold", theme.ink, "centre")
        shapes += entry(
            space, figure.label, figure.value, Rect(x + 2, band + 1, width - 4, middle - 2), texts, "centre"
        )
        shapes += stacked(note, centre, band + middle - 2, space.small, "regular", theme.muted, "centre")
    return Strip(height, shapes)


def box_grid(block: b.BoxGrid, space: Space) -> list[Item]:
    gap = space.size * 0.5
    across = max(1, min(block.columns, int(space.width / (space.size * 4.5))))
    items: list[Item] = []
    for start in range(0, len(block.boxes), across):
        row = block.boxes[start : start + across]
        share = (space.width - gap * (across - 1)) / (sum(box.weight for box in row) + across - len(row))
        widths = [box.weight * share for box in row]
        if min(widths) < space.size * 3:
            widths = [(space.width + gap) / across - gap] * len(row)
        pairs = [(f"{box.label} (out)" if box.crossed else box.label, box.text) for box in row]
        items += [*_or_list(_box_row(row, widths, block.lines, gap, space), pairs, space), Strip(gap)]
    return items[:-1]


def _box_row(row: Sequence[b.Box], widths: Sequence[float], least_lines: int, gap: float, space: Space) -> Strip:
    theme, pad, small = space.theme, space.size * 0.55, space.small
    mark = small * 0.9
    labels = [
        fit(box.label, width - 2 * pad - (mark + 1 if box.crossed else 0), small, SMALLEST, "display", 2)
        for box, width in zip(row, widths, strict=True)
    ]
    bodies = [
        fit(box.text, width - 2 * pad, space.size * (1.15 if least_lines == 1 else 1), small, lines=max(least_lines, 3))
        for box, width in zip(row, widths, strict=True)
    ]
    band = max(size * LEADING * len(lines) for size, lines in labels) + pad * 0.5
    written = max(size * LEADING * len(lines) if any(lines) else 0 for size, lines in bodies)
    height = band + max(written, least_lines * space.size * 1.5) + pad * 0.6
    shapes: list[Shape] = []
    x = 0.0
    for box, width, (label_size, label), (size, lines) in zip(row, widths, labels, bodies, strict=True):
        outline = chamfered(x, 0, width, height, pad * 0.9)
        shapes.append(Polygon(outline, fill=theme.tint if box.crossed else None, stroke=theme.muted, stroke_width=0.6))
        shapes += stacked(label, x + pad, pad * 0.4, label_size, "display", theme.accent)
        texts = stacked(lines, x + pad, band, size, "regular", theme.ink)
        shapes += entry(space, box.label, box.text, Rect(x + 3, band, width - 6, height - band - 2), texts)
        if box.crossed:
            shapes += cross(Rect(x + width - mark - pad * 0.7, pad * 0.7, mark, mark), theme.alert, 1.5)
        x += width + gap
    return Strip(height, shapes)
