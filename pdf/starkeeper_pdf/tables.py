"""Tables, as a strip for each row."""

from collections.abc import Sequence

from msgspec import structs

from starkeeper_pdf import blocks as b
from starkeeper_pdf.flow import Filler, Item, Strip, side_by_side
from starkeeper_pdf.prose import key_values
from starkeeper_pdf.shapes import ALIGN_SHARE, Font, Rect, Shape
from starkeeper_pdf.text import SMALLEST, clean, measure, wrap
from starkeeper_pdf.widgets import LEADING, Space, entry, kept, line_strips, rule, stacked

_PAD = 0.4
_NARROWEST = 1.4
_ORDINARY_WORD = 6.0
_LONGEST_WORD = 12.0
"""A column does not widen for a longer word, which is broken instead. These four lengths are in ems."""


def table(block: b.Table, space: Space, name: str) -> list[Item]:
    if not block.columns:
        return []
    rows = [[*row, *[""] * (len(block.columns) - len(row))] for row in block.rows]
    fitted = _fit(block.columns, rows, space)
    if fitted is None:
        return _as_lists(block.columns, rows, space)
    grid = _Grid(block.columns, *fitted, name)
    header = grid.header()
    if header and header[0].height > space.tallest / 3:
        return _as_lists(block.columns, rows, space)
    items: list[Item] = [*header]
    for row in rows:
        items += grid.row(row, header)
    empty = grid.whole_row([""] * len(block.columns), [[]] * len(block.columns), header)
    items += [empty] * block.spare_rows
    if len(items) == len(header):
        items = [structs.replace(item, keep=False) for item in items]
    return [*items, Filler(empty)] if block.fill else items


def _font(column: b.Column) -> Font:
    return "bold" if column.bold else "regular"


def _fit(columns: Sequence[b.Column], rows: Sequence[Sequence[str]], space: Space) -> tuple[list[float], Space] | None:
    """Return the columns' widths, and the space with its text shrunk to keep words whole.

    Return None if they cannot fit.
    """
    if all(column.weight > 0 for column in columns):
        total = sum(column.weight for column in columns)
        widths = [space.width * column.weight / total for column in columns]
        if min(widths) >= space.size * (_NARROWEST + 2 * _PAD):
            return _widened(widths, columns, rows, space), space
    least, most = [], []
    title = max(0.9, SMALLEST / max(SMALLEST, space.size * 0.78))
    for i, column in enumerate(columns):
        texts = {(line, _font(column)) for row in rows for line in clean(row[i]).split("\n")}
        words = [measure(word, 1, font) for text, font in texts for word in text.split(" ")]
        words += [measure(word, title, "bold") for word in column.title.split()]
        least.append(min(max([_NARROWEST, *words]), _LONGEST_WORD) + 2 * _PAD)
        whole = [measure(column.title, title, "bold"), *(measure(text, 1, font) for text, font in texts)]
        most.append(max(least[-1], min(max(whole), 60) + 2 * _PAD))
    size = max(SMALLEST, space.size * 0.78, min(space.size, space.width / sum(least)))
    ems = space.width / size
    if sum(most) <= ems:
        shares = [width * ems / sum(most) for width in most]
    elif sum(least) <= ems + 1e-6:
        shares = _share_out(least, most, ems)
    elif sum(floors := [min(width, _ORDINARY_WORD) for width in least]) <= ems:
        shares = _share_out(floors, least, ems)
    else:
        return None
    return [share * size for share in shares], structs.replace(space, size=size)


def _widened(
    widths: list[float], columns: Sequence[b.Column], rows: Sequence[Sequence[str]], space: Space
) -> list[float]:
    """Widen each column that would break a word, by taking room from those that have some to spare."""
    return (
        _making_room(widths, _needs(columns, rows, space, _LONGEST_WORD))
        or _making_room(widths, _needs(columns, rows, space, _ORDINARY_WORD))
        or widths
    )


def _needs(columns: Sequence[b.Column], rows: Sequence[Sequence[str]], space: Space, most: float) -> list[float]:
    """The width that each column needs to keep whole any word of up to `most` ems."""
    needs = []
    for i, column in enumerate(columns):
        longest = sorted(dict.fromkeys(" ".join([row[i] for row in rows]).split()), key=len)[-3:]
        title = max(column.title.split(), key=len, default="")
        words = [measure(word, space.size, _font(column)) for word in longest]
        need = max([*words, measure(title, _title_size(space), "bold")])
        needs.append(min(max(need, space.size * _NARROWEST), space.size * most) + 2 * space.size * _PAD + 0.1)
    return needs


def _making_room(widths: list[float], needs: Sequence[float]) -> list[float] | None:
    """Return None if the columns need more than there is."""
    lacking = sum(max(0.0, need - width) for need, width in zip(needs, widths, strict=True))
    spare = sum(max(0.0, width - need) for need, width in zip(needs, widths, strict=True))
    if lacking > spare:
        return None
    if not lacking:
        return widths
    return [max(need, width - (width - need) * lacking / spare) for need, width in zip(needs, widths, strict=True)]


def _title_size(space: Space) -> float:
    return max(SMALLEST, space.size * 0.86)


def _share_out(least: Sequence[float], most: Sequence[float], total: float) -> list[float]:
    """Share out the width. Columns that want little more get it first, so that only the long ones wrap."""
    widths, spare = list(least), max(0.0, total - sum(least))
    order = sorted(range(len(least)), key=lambda i: most[i] - least[i])
    for done, i in enumerate(order):
        extra = min(most[i] - least[i], spare / (len(order) - done))
        widths[i] += extra
        spare -= extra
    return widths


def _as_lists(columns: Sequence[b.Column], rows: Sequence[Sequence[str]], space: Space) -> list[Item]:
    items: list[Item] = []
    for row in rows or [[""] * len(columns)]:
        items += key_values(b.KeyValues([(c.title, cell) for c, cell in zip(columns, row, strict=True)]), space)
        items.append(Strip(space.gap, [rule(0, space.width, space.gap / 2, space.theme.rule)]))
    return items


class _Grid:
    def __init__(self, columns: Sequence[b.Column], widths: Sequence[float], space: Space, name: str) -> None:
        self.columns = columns
        self.widths = widths
        self.space = space
        self.name = name
        self.lefts = [sum(widths[:i]) for i in range(len(widths))]
        pad = space.size * _PAD
        self.rooms = [width - 2 * pad for width in widths]
        self.xs = [
            left + pad + room * ALIGN_SHARE[column.align]
            for left, room, column in zip(self.lefts, self.rooms, columns, strict=True)
        ]

    def header(self) -> list[Strip]:
        if not any(column.title for column in self.columns):
            return []
        space, size = self.space, _title_size(self.space)
        cells = [wrap(column.title, room, size, "bold") for column, room in zip(self.columns, self.rooms, strict=True)]
        height = size * (max(map(len, cells)) * LEADING + 0.5)
        shapes: list[Shape] = [Rect(0, 0, space.width, height, fill=space.theme.tint)]
        for column, x, lines in zip(self.columns, self.xs, cells, strict=True):
            top = height - size * (len(lines) * LEADING + 0.25)
            shapes += stacked(lines, x, top, size, "bold", space.theme.muted, column.align)
        return [Strip(height, [*shapes, rule(0, space.width, height, space.theme.rule)], keep=True)]

    def row(self, row: Sequence[str], header: Sequence[Strip]) -> list[Item]:
        space, size = self.space, self.space.size
        cells = [wrap(row[i], self.rooms[i], size, _font(column)) for i, column in enumerate(self.columns)]
        if max(map(len, cells)) * size * LEADING < space.tallest / 2:
            return [self.whole_row(row, cells, header)]
        flows = [
            line_strips(lines, x, size, _font(column), space.theme.ink, column.align)
            for column, x, lines in zip(self.columns, self.xs, cells, strict=True)
        ]
        top = kept([Strip(size * 0.25)])
        return [
            *top,
            side_by_side([0] * len(flows), flows, header),
            Strip(3, [rule(0, space.width, 3, space.theme.rule)]),
        ]

    def whole_row(self, row: Sequence[str], cells: Sequence[Sequence[str]], header: Sequence[Strip]) -> Strip:
        space, size = self.space, self.space.size
        height = space.row + (max(1, *map(len, cells)) - 1) * size * LEADING
        shapes: list[Shape] = [rule(0, space.width, height, space.theme.rule)]
        for i, column in enumerate(self.columns):
            texts = stacked(cells[i], self.xs[i], size * 0.27, size, _font(column), space.theme.ink, column.align)
            box = Rect(self.lefts[i] + 0.5, 1.5, self.widths[i] - 1, height - 2)
            shapes += entry(space, f"{self.name} {column.title}".strip(), row[i], box, texts, column.align)
        return Strip(height, shapes, header=header)
