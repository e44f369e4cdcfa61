"""A note to hand over, framed like a document from the game's own world."""

from starkeeper_pdf.blocks import Paragraph
from starkeeper_pdf.flow import Item, Strip, height_of, paginate
from starkeeper_pdf.layout import lay_out
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.pages import Frame
from starkeeper_pdf.shapes import Drawing, Group, Polygon, Shape
from starkeeper_pdf.text import fit
from starkeeper_pdf.theme import Theme
from starkeeper_pdf.widgets import Space, chamfered, kept, line_strips, rule

_PAD = 52.0
_TEXT_SIZES = (20.0, 16.0, 13.0, 11.0)
"""A letter uses the largest size that fills at most two thirds of a page, so that it reads across a table."""


def paragraphs(text: str) -> list[Paragraph]:
    """Split a text into paragraphs at its empty lines."""
    return [Paragraph(part.strip()) for part in text.replace("\r\n", "\n").split("\n\n")]


def letter_pages(title: str, text: str, page: PageSetup) -> list[Drawing]:
    frame = Frame(page, "")
    width, room = frame.width - 2 * _PAD, frame.room - 2 * _PAD
    head = _head(title, width, frame.theme)
    for size in _TEXT_SIZES:
        items = [*head, *lay_out(paragraphs(text), Space(width, room, frame.theme, size))]
        if height_of(items) <= room * 2 / 3:
            break
    bodies = paginate(items, room, room)
    top = _PAD + max(0.0, room - height_of(items)) / 3
    border: list[Shape] = [
        Polygon(chamfered(0, 0, frame.width, frame.room, 22), stroke=frame.theme.ink, stroke_width=1.4),
        Polygon(chamfered(5, 5, frame.width - 10, frame.room - 10, 19), stroke=frame.theme.accent, stroke_width=0.5),
    ]
    return [
        frame.page([*border, Group(body, _PAD, top)], f"{number} / {len(bodies)}" if len(bodies) > 1 else "")
        for number, body in enumerate(bodies, 1)
    ]


def _head(title: str, width: float, theme: Theme) -> list[Item]:
    if not title.strip():
        return []
    size, lines = fit(title, width, 30, 14, "bold", 2)
    middle = width / 2
    ornament: list[Shape] = [
        rule(0, middle - 12, 16, theme.rule, 0.8),
        Polygon([(middle - 6, 16), (middle, 10), (middle + 6, 16), (middle, 22)], fill=theme.accent),
        rule(middle + 12, width, 16, theme.rule, 0.8),
    ]
    return kept([*line_strips(lines, middle, size, "bold", theme.ink, "centre"), Strip(44, ornament)])
