"""Lays blocks out as strips, which `flow` then deals onto pages."""

from collections.abc import Sequence
from itertools import accumulate
from typing import assert_never

from msgspec import structs

from starkeeper_pdf import blocks as b
from starkeeper_pdf import panels, prose
from starkeeper_pdf.art import art
from starkeeper_pdf.flow import Item, Stretch, Strip, height_of, side_by_side
from starkeeper_pdf.shapes import Group
from starkeeper_pdf.tables import table
from starkeeper_pdf.tracks import track
from starkeeper_pdf.transforms import fitted, with_background
from starkeeper_pdf.widgets import Space, kept

_NARROWEST_COLUMN = 7.0
"""Columns that would be narrower than this many ems are stacked."""
_TALLEST_FRAME = 1.6
"""A picture's frame may be this many times as tall as it is wide."""


def lay_out(blocks: Sequence[b.Block], space: Space) -> list[Item]:
    items: list[Item] = []
    previous: b.Block | None = None
    topic = ""
    for block in blocks:
        if isinstance(block, b.Heading):
            topic = block.text
        if laid := _block(block, space, topic):
            if previous is not None:
                items.append(_gap(previous, block, space))
            items += laid
            previous = block
    return items


def _gap(above: b.Block, below: b.Block, space: Space) -> Strip:
    if isinstance(above, b.Heading):
        ruled = isinstance(below, b.Table | b.WriteIn)
        return Strip(0 if ruled or above.level == 2 else space.gap * 0.4, keep=True)
    if isinstance(above, b.Paragraph) and isinstance(below, b.Paragraph):
        return Strip(space.gap * 0.5)
    return Strip(space.gap * (1.3 if isinstance(below, b.Heading | b.Columns | b.Together) else 0.9))


def _block(block: b.Block, space: Space, topic: str) -> list[Item]:
    """`topic` is the heading above, which names any form fields."""
    match block:
        case b.Heading():
            return prose.heading(block, space)
        case b.Paragraph():
            return prose.paragraph(block, space) if block.text or block.lead else []
        case b.Bullets():
            return prose.bullets(block, space)
        case b.KeyValues():
            return prose.key_values(block, space)
        case b.WriteIn():
            return prose.write_in(block, space, topic)
        case b.References():
            return prose.references(block, space)
        case b.Figures():
            return panels.figures(block, space)
        case b.BoxGrid():
            return panels.box_grid(block, space)
        case b.Table():
            return table(block, space, topic)
        case b.Track():
            return track(block, space)
        case b.Columns():
            return _columns(block, space)
        case b.Picture() | b.Diagram() | b.Art():
            return art(block, space) if isinstance(block, b.Art) else _picture(block, space)
        case b.Together():
            return _together(lay_out(block.blocks, space), space)
        case _:
            assert_never(block)


def _together(items: list[Item], space: Space) -> list[Item]:
    if height_of(items) > space.tallest:
        return items
    return [*kept(items[:-1]), *items[-1:]]


def _columns(block: b.Columns, space: Space) -> list[Item]:
    if not any(block.columns):
        return []
    weights = block.weights or [1.0] * len(block.columns)
    gutter = space.gap * 1.7
    widths = [(space.width - gutter * (len(weights) - 1)) * weight / sum(weights) for weight in weights]
    if min(widths) < space.size * _NARROWEST_COLUMN:
        return lay_out([part for column in block.columns for part in column], space)
    lefts = [0.0, *accumulate(width + gutter for width in widths[:-1])]
    flows = [lay_out(column, space.narrowed(width)) for column, width in zip(block.columns, widths, strict=True)]
    tallest = min(max(map(height_of, flows)), space.tallest)
    return [side_by_side(lefts, [_levelled(flow, tallest, width) for flow, width in zip(flows, widths, strict=True)])]


def _levelled(flow: list[Item], tallest: float, width: float) -> list[Item]:
    """Make a frame that is alone in its column as tall as the other columns, up to `_TALLEST_FRAME`."""
    if len(flow) != 1 or not isinstance(frame := flow[0], Stretch):
        return flow
    height = max(frame.height, min(tallest, width * _TALLEST_FRAME))
    return [structs.replace(frame, height=height, most=max(height, frame.most))]


def _picture(block: b.Picture | b.Diagram, space: Space) -> list[Item]:
    caption = prose.paragraph(b.Paragraph(block.caption, "small"), space) if block.caption else []
    tallest = space.tallest - min(height_of(caption) + 3, space.tallest / 3) if caption else space.tallest
    if isinstance(block, b.Diagram):
        drawing = block.draw(space.width, tallest)
    else:
        drawing = fitted(block.drawing, space.width, min(block.max_height or tallest, tallest))
    picture = Group(with_background(drawing), (space.width - drawing.width) / 2)
    return [Strip(drawing.height + (3 if caption else 0), [picture], keep=bool(caption)), *caption]
