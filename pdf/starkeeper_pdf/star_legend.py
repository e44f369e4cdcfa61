"""The key to a star map."""

from collections.abc import Sequence
from functools import cache

from starkeeper_pdf import star_symbols as symbols
from starkeeper_pdf.shapes import Drawing, Group, Rect, Shape, Text
from starkeeper_pdf.star_models import Mark, Sun
from starkeeper_pdf.star_symbols import Sky

WIDTH, HEIGHT = 600.0, 132.0
_SIZE = 6.8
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


def _row(entries: Sequence[tuple[Sequence[Shape], str]], left: float, right: float, y: float, sky: Sky) -> list[Shape]:
    """Pictures at `y`, with their captions below."""
    shapes: list[Shape] = []
    for place, (picture, caption) in enumerate(entries):
        x = left + (right - left) * (place + 0.5) / len(entries)
        shapes.append(Group(picture, x, y))
        for number, line in enumerate(caption.split("\n")):
            shapes.append(Text(x, y + 21 + number * 8, line, _SIZE, "regular", sky.text, "centre"))
    return shapes


@cache
def legend(sky: Sky, *, withheld: bool = False) -> Drawing:
    """With `withheld`, it has the outline of what players do not know."""

    def small(shapes: Sequence[Shape], scale: float) -> list[Shape]:
        return [Group(shapes, scale=scale)]

    types = [
        (small(symbols.suns((Sun(kind, "V"),), sky), 0.8), f"{kind}\n{colour}")
        for kind, colour in zip(symbols.STAR_COLOURS, _COLOURS, strict=True)
    ]
    sizes = [
        (small(symbols.suns((Sun("G", size),), sky), 0.7), f"{size}\n{words}")
        for size, words in zip(symbols.STAR_RADII, _SIZES, strict=True)
    ]
    places = [(small(symbols.feature(name, sky), 0.68), "\n".join(name.rsplit(" ", 1))) for name in symbols.FEATURES]
    shapes = [
        *_row(types, 8, 232, 21, sky),
        *_row(sizes, 238, 540, 21, sky),
        *_row([(symbols.suns((), sky), "Unsurveyed\nsystem")], 540, 592, 21, sky),
        *_row(places, 8, 592, 73, sky),
    ]
    marks = [(symbols.port_badge("4", True, sky), "Port, fuel"), (symbols.port_badge("1", False, sky), "No fuel")]
    marks += [(symbols.mark(kind, sky), words) for kind, words in _MARKS.items()]
    if withheld:
        marks.append(([Rect(-5, -5, 10, 10, stroke=sky.secret, dash=(2.4, 1.6), stroke_width=0.9)], "Withheld"))
    for place, (picture, words) in enumerate(marks):
        x = 26 + place * 572 / len(marks)
        shapes += [Group(picture, x, 119), Text(x + 9, 121.4, words, _SIZE, "regular", sky.text)]
    return Drawing(WIDTH, HEIGHT, shapes, sky.ground)
