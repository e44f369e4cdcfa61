"""Blocks on cards, several to a page, with marks to cut by."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, structs

from starkeeper_pdf.blocks import Art, Block, Columns, Paragraph
from starkeeper_pdf.cutouts import Cutout
from starkeeper_pdf.flow import Item, Strip, height_of, paginate, side_by_side
from starkeeper_pdf.layout import lay_out
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.pages import plain_title
from starkeeper_pdf.shapes import Circle, Drawing, Ellipse, Group, Line, Polygon, Rect, Shape, Text
from starkeeper_pdf.text import SMALLEST, abridge, fit, measure, wrap
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.widgets import LEADING, Space, chamfered, solid, stacked
from starkeeper_pdf.writer import write_pdf

CardSize = Literal["small", "medium", "large"]
# Across, down, width and height. A card is the same on both papers, and a small one is 63 by 86 mm, to fit a sleeve.
_GRIDS: dict[CardSize, tuple[int, int, float, float]] = {
    "small": (3, 3, 178.0, 243.0),
    "medium": (2, 2, 267.0, 364.0),
    "large": (1, 2, 534.0, 364.0),
}
_TEXT_SIZES: dict[CardSize, tuple[float, ...]] = {
    "small": (8.0, 7.5, 7.0, 6.5),
    "medium": (8.5, 8.0, 7.5, 7.0),
    "large": (9.0, 8.5, 8.0, 7.5, 7.0),
}
_PAD = 9.0
_CONTINUED = 22.0
_BAND = 38.0
"""The usual height of a title and its subtitle."""
_FOOTER_SIZE = SMALLEST
_MOST_FOOTER_LINES = 4


class Card(Struct, frozen=True):
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    badge: str = ""
    """A word or number at the right of the title."""
    art: Art | None = None
    """A picture, which goes beside the first block. On a crowded card it goes beside the title."""


class Deck(Struct, frozen=True):
    title: str
    cards: Sequence[Card]
    size: CardSize = "medium"
    """Nine small, four medium or two large cards to a page."""
    footer: str = ""
    """Small print on every card."""


def render_cards(deck: Deck, page: PageSetup) -> Printed:
    return write_pdf(card_pages(deck, page), deck.title)


def card_pages(deck: Deck, page: PageSetup, *, backs: bool = False) -> list[Drawing]:
    """With `backs`, each sheet is followed by its cards' backs, for paper that is turned on its long edge."""
    across, down, width, height = _GRIDS[deck.size]
    theme, (paper_width, paper_height) = theme_for(page), page.sheet_size()
    faces = [face for card in deck.cards for face in _faces(card, deck, theme)]
    left, top = (paper_width - across * width) / 2, (paper_height - down * height) / 2
    back = _back(deck.title, width, height, theme) if backs else []
    pages = []
    for start in range(0, max(1, len(faces)), across * down):
        front = _cut_marks(across, down, width, height, theme)
        behind: list[Shape] = []
        for i, face in enumerate(faces[start : start + across * down]):
            x, y = i % across * width, i // across * height
            front.append(Rect(x, y, width, height, stroke=theme.rule, stroke_width=0.3))
            front.append(Group(face, x + _PAD, y + _PAD))
            behind.append(Group(back, (across - 1) * width - x, y))
        sides = [front, behind] if backs else [front]
        pages += [Drawing(paper_width, paper_height, [Group(side, left, top)]) for side in sides]
    return pages


def card_cutouts(deck: Deck, page: PageSetup) -> list[Cutout]:
    """Return the cards one by one, to share a sheet with other things."""
    width, height = _GRIDS[deck.size][2:]
    theme = theme_for(page)
    edge = Rect(0, 0, width, height, stroke=theme.ink, stroke_width=0.4)
    back = _back(deck.title, width, height, theme)
    faces = (face for card in deck.cards for face in _faces(card, deck, theme))
    return [Cutout(width, height, [edge, Group(face, _PAD, _PAD)], back) for face in faces]


def small_deck(title: str, cards: Sequence[Card], page: PageSetup, footer: str = "") -> Deck:
    """Return a deck of small cards, or of medium ones if any card would overflow."""
    small = Deck(title, cards, "small", footer)
    return Deck(title, cards, "medium", footer) if overflows(small, page) else small


def overflows(deck: Deck, page: PageSetup) -> bool:
    """Whether any card would continue on a second."""
    theme = theme_for(page)
    return any(len(_faces(card, deck, theme)) > 1 for card in deck.cards)


def _cut_marks(across: int, down: int, width: float, height: float, theme: Theme) -> list[Shape]:
    right, bottom = across * width, down * height
    ends = [((i * width, y), (i * width, y + 11)) for i in range(across + 1) for y in (-14, bottom + 3)]
    ends += [((x, i * height), (x + 11, i * height)) for i in range(down + 1) for x in (-14, right + 3)]
    return [Line(points, stroke=theme.ink, stroke_width=0.5) for points in ends]


def _back(title: str, width: float, height: float, theme: Theme) -> list[Shape]:
    """Draw a card's back. It keeps clear of the edges, since a printer's two sides seldom line up exactly."""
    inset = 2 * _PAD
    frame = chamfered(inset, inset, width - 2 * inset, height - 2 * inset, 14)
    x, y = width / 2, height / 2
    return [
        Polygon(frame, fill=theme.tint, stroke=theme.accent, stroke_width=1.2),
        Circle(x, y - 16, 17, stroke=theme.accent, stroke_width=1.2),
        Group([Ellipse(0, 0, 36, 8, stroke=theme.accent, stroke_width=1.2)], x, y - 16, angle=-20),
        Text(x, y + 30, abridge(title, width - 3 * inset, 10, "display"), 10, "display", theme.ink, "centre"),
    ]


def _faces(card: Card, deck: Deck, theme: Theme) -> list[list[Shape]]:
    """Lay a card out. Its text shrinks to fit one face if it can, and otherwise continues on more."""
    width, height = (length - 2 * _PAD for length in _GRIDS[deck.size][2:])
    footer = wrap(deck.footer, width, _FOOTER_SIZE) if deck.footer else []
    blocks = list(card.blocks)
    if len(footer) > _MOST_FOOTER_LINES:
        footer, blocks = [], [*blocks, Paragraph(deck.footer, "small")]
    room = height - (len(footer) * _FOOTER_SIZE * LEADING + 3 if footer else 0)
    sizes = _TEXT_SIZES[deck.size]
    whole = Space(width, room, theme, sizes[0])

    def at(size: float, thumbnail: Art | None, body: Sequence[Block]) -> list[Item]:
        head = _head(card, whole) if thumbnail is None else _head_with(thumbnail, card, whole)
        tallest = room - max(_CONTINUED, min(height_of(head), room / 3))
        return [*head, *lay_out(body, Space(width, tallest, theme, size))]

    tries = (at(size, *layout) for layout in _layouts(card.art, blocks) for size in sizes)
    items = next((items for items in tries if height_of(items) <= room), None) or at(sizes[1], card.art, blocks)
    first, *later = paginate(items, room, room - _CONTINUED)
    faces = [first]
    for number, body in enumerate(later, 2):
        count = f"{number} of {len(later) + 1}"
        title = abridge(card.title, width - measure(count, 7, "display") - 22, 9, "bold")
        faces.append(
            [
                solid(chamfered(0, 0, width, _CONTINUED - 5, 5), theme),
                Text(8, 11.7, title, 9, "bold", theme.on_solid),
                Text(width - 8, 11.3, count, 7, "display", theme.glow, "right"),
                Group(body, 0, _CONTINUED),
            ]
        )
    return [[*face, *stacked(footer, 0, room + 4, _FOOTER_SIZE, "regular", theme.muted)] for face in faces]


def _head(card: Card, space: Space) -> list[Item]:
    theme, pad = space.theme, 8.0
    small = max(space.small, space.size * 0.9)
    badge = measure(card.badge, space.size * 1.1, "display")
    room = space.width - 2 * pad - (badge + pad if card.badge else 0)
    if room >= space.width / 2:
        size, lines = fit(card.title, room, space.size * 1.6, space.size * 1.15, "bold")
        subtitles = wrap(card.subtitle, space.width - 2 * pad, small) if card.subtitle else []
        below = 4 + size * LEADING * len(lines)
        height = below + small * LEADING * len(subtitles) + 5
        if height <= space.tallest / 3:
            shapes: list[Shape] = [solid(chamfered(0, 0, space.width, height, 6), theme)]
            shapes += stacked(lines, pad, 4, size, "bold", theme.on_solid)
            shapes += stacked(subtitles, pad, below, small, "regular", theme.glow)
            shapes.append(
                Text(space.width - pad, 4 + size, card.badge, space.size * 1.1, "display", theme.glow, "right")
            )
            return [Strip(height, shapes), Strip(space.gap * 0.7)]
    return plain_title(card.title, card.badge, card.subtitle, space)


def _layouts(art: Art | None, blocks: Sequence[Block]) -> Iterator[tuple[Art | None, Sequence[Block]]]:
    """Yield the ways to arrange a card, roomiest first. Each is the art beside the title, and the blocks below."""
    if art and blocks:
        silhouette = Art(plan=art.plan) if art.portrait and art.plan else None
        large = structs.replace(art, plan=None) if silhouette else art
        yield silhouette, [Columns([[large], blocks[:1]], (4, 5)), *blocks[1:]]
    yield art, blocks


def _head_with(art: Art, card: Card, space: Space) -> list[Item]:
    width = _BAND
    if art.plan:
        width *= 2.4 if art.portrait else 1.4
    *title, gap = _head(card, space.narrowed(space.width - width - 3))
    height = min(max(height_of(title), _BAND * 0.8), _BAND * 1.4) / space.size
    frame = lay_out([Art(art.portrait, art.plan, height)], space.narrowed(width))
    return [side_by_side([0, space.width - width], [title, frame]), gap]
