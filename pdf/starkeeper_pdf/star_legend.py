"""The key to a star map."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from starkeeper_pdf import star_symbols as symbols
from starkeeper_pdf.shapes import Drawing, Group, Rect, Shape, Text
from starkeeper_pdf.star_models import Mark, Sun
from starkeeper_pdf.star_symbols import Sky
from starkeeper_pdf.text import SMALLEST

LEGEND_WIDTH = 560.0
"""At this width, the key takes the fewest rows."""
Entry = tuple[Sequence[Shape], str]
"""A picture about its own origin, and its caption."""
_COLOURS = ("blue", "pale blue", "white", "yellow", "orange", "red")
_SIZES = ("supergiant", "bright giant", "giant", "subgiant", "main seq.", "subdwarf", "dwarf")
_MARKS: dict[Mark, str] = {
    "wet world": "Water",
    "dry world": "No water",
    "asteroid": "Asteroid",
    "station": "Station",
    "gas giant": "Gas giant",
    "base": "Facility",
    "hazard": "Hazard",
}


def _rows(entries: Sequence[Entry], width: float, narrowest: float) -> list[tuple[float, list[Entry]]]:
    """Share the entries evenly among as few rows as hold them. Return each row with the width of its places."""
    rows = ceil(len(entries) / max(1, int(width / narrowest)))
    across = ceil(len(entries) / rows)
    return [(width / across, [*entries[start : start + across]]) for start in range(0, len(entries), across)]


def _small(shapes: Sequence[Shape], scale: float) -> list[Shape]:
    return [Group(shapes, scale=scale)]


def _stars(sky: Sky) -> list[Entry]:
    entries: list[Entry] = []
    for kind, colour in zip(symbols.STAR_COLOURS, _COLOURS, strict=True):
        entries.append((_small(symbols.suns((Sun(kind, "V"),), sky), 0.75), f"{kind}\n{colour}"))
    entries.append((_small(symbols.suns((), sky), 0.85), "Unsurveyed\nsystem"))
    for size, words in zip(symbols.STAR_RADII, _SIZES, strict=True):
        entries.append((_small(symbols.suns((Sun("G", size),), sky), 0.55), f"{size}\n{words}"))
    return entries


def _places(sky: Sky) -> list[Entry]:
    return [(_small(symbols.feature(name, sky), 0.58), "\n".join(name.rsplit(" ", 1))) for name in symbols.FEATURES]


def _marks(sky: Sky, withheld: bool) -> list[Entry]:
    entries = [(symbols.port_badge("4", True, sky), "Port, fuel"), (symbols.port_badge("1", False, sky), "No fuel")]
    entries += [(symbols.mark(kind, sky), words) for kind, words in _MARKS.items()]
    if withheld:
        entries.append(([Rect(-5, -5, 10, 10, stroke=sky.secret, dash=(2.4, 1.6), stroke_width=0.9)], "Withheld"))
    return entries


@lru_cache(maxsize=16)
def legend(sky: Sky, width: float, *, withheld: bool = False) -> Drawing:
    """Draw the key, in the smallest type. `withheld` adds an entry for the outline that marks a secret."""
    shapes: list[Shape] = []
    top = 4.0
    for step, row in [*_rows(_stars(sky), width, 37), *_rows(_places(sky), width, 42)]:
        for place, (picture, caption) in enumerate(row):
            x = (place + 0.5) * step
            shapes.append(Group(picture, x, top + 12))
            for number, line in enumerate(caption.split("\n")):
                shapes.append(Text(x, top + 30.5 + number * 7.8, line, SMALLEST, "regular", sky.text, "centre"))
        top += 43
    for step, row in _rows(_marks(sky, withheld), width, 50):
        for place, (picture, words) in enumerate(row):
            x = (place + 0.5) * step - 15
            shapes += [Group(picture, x, top + 8), Text(x + 9, top + 10.3, words, SMALLEST, "regular", sky.text)]
        top += 15
    return Drawing(width, top + 1, shapes, sky.ground)
