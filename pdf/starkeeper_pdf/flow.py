"""Dealing strips onto pages. A strip is never split, so whatever may be long is laid out as many strips."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from msgspec import Struct

from starkeeper_pdf.progress import step
from starkeeper_pdf.shapes import Group, Shape

_SLACK = 0.01
_TALLER_THAN_ANY_PAGE = 1000.0


class Strip(Struct, frozen=True):
    """A slice of the page, with its shapes measured from its own top left. One with no shapes is a gap."""

    height: float
    shapes: Sequence[Shape] = ()
    keep: bool = False
    """Stay on the page of whatever follows."""
    header: "Sequence[Strip]" = ()
    """Repeated above this strip when it opens a page."""


class Filler(Struct, frozen=True):
    """A strip repeated to use up the room left on the last page."""

    strip: Strip
    height: float = 0.0
    keep: bool = False


class Stretch(Struct, frozen=True):
    """A strip that grows into the room left on the last page, as far as `most`."""

    height: float
    most: float
    draw: Callable[[float], Sequence[Shape]]
    """Takes the height that it is given."""
    keep: bool = False
    header: Sequence[Strip] = ()


class Parallel(Struct, frozen=True):
    """Flows side by side, each at its own x. With `snake` there is one flow, which runs down each x in turn."""

    lefts: Sequence[float]
    flows: "Sequence[Sequence[Item]]"
    height: float
    snake: bool = False
    keep: bool = False
    header: Sequence[Strip] = ()


Item = Strip | Filler | Stretch | Parallel


class Taken(NamedTuple):
    shapes: list[Shape]
    height: float
    rest: Sequence[Item]


def height_of(items: Sequence[Item]) -> float:
    return sum([item.height for item in items])


def side_by_side(lefts: Sequence[float], flows: Sequence[Sequence[Item]], header: Sequence[Strip] = ()) -> Parallel:
    return Parallel(lefts, flows, max(map(height_of, flows), default=0.0), header=header)


def snaking(lefts: Sequence[float], items: Sequence[Item]) -> Parallel:
    """Run items down several columns in turn, and make the columns as short as will hold them."""
    room = height_of(items) / len(lefts)
    while len(lefts) > 1 and _snake(lefts, items, room, fresh=False).rest:
        room += max(4.0, room / 50)
    return Parallel(lefts, [items], room, snake=True)


def paginate(items: Sequence[Item], first_room: float, room: float) -> list[list[Shape]]:
    pages: list[list[Shape]] = []
    while items or not pages:
        step()
        shapes, _, items = take(items, room if pages else first_room)
        pages.append(shapes)
    return pages


def take(items: Sequence[Item], room: float, fresh: bool = True) -> Taken:
    """Place as many items as fit in `room`, and return the rest.

    On a `fresh` page something is always placed, even if that separates items that should stay together.
    """
    used = 0.0
    count = 0
    last_break = 0
    for item in items:
        if used + item.height > room + _SLACK:
            break
        used += item.height
        count += 1
        if not item.keep:
            last_break = count
    else:
        return Taken(*_place(items, room - used), ())
    blocked = items[count]
    if isinstance(blocked, Parallel):
        part = _split(blocked, room - used, fresh and last_break == 0)
        if part.shapes and (count <= len(blocked.header) or part.height <= room - used + _SLACK):
            shapes, _ = _place(items[:count], 0.0)
            rest = [*part.rest, *items[count + 1 :]]
            return Taken([*shapes, Group(part.shapes, 0, used)], used + part.height, _opening(rest))
    if last_break == 0 and not fresh:
        return Taken([], 0.0, items)
    if last_break == 0:
        headers = len(blocked.header) if not isinstance(blocked, Filler) else 0
        last_break = count if count > headers else count + 1
    return Taken(*_place(items[:last_break], 0.0), _opening(items[last_break:]))


def _opening(items: Sequence[Item]) -> Sequence[Item]:
    """Prepare the remaining items to start a page: drop leading gaps and fillers, and repeat any header."""
    for start, item in enumerate(items):
        if isinstance(item, Parallel | Stretch) or (isinstance(item, Strip) and item.shapes):
            return [*item.header, *items[start:]]
    return ()


def _split(item: Parallel, room: float, fresh: bool) -> Taken:
    if item.snake:
        shapes, height, rest = _snake(item.lefts, item.flows[0], room, fresh)
        return Taken(shapes, height, [_continued(item, [rest])] if rest else ())
    parts = [take(flow, room, fresh) for flow in item.flows]
    if any(part.rest and not part.shapes for part in parts):
        return Taken([], 0.0, [item])
    rests = [part.rest for part in parts]
    return Taken(
        [Group(part.shapes, left) for left, part in zip(item.lefts, parts, strict=True) if part.shapes],
        max(part.height for part in parts),
        [_continued(item, rests)] if any(rests) else (),
    )


def _continued(item: Parallel, rests: Sequence[Sequence[Item]]) -> Parallel:
    """Return what a page has left of some columns.

    They are measured only once they might fit on a page. Measuring a long index after each page would be quadratic.
    """
    most = _TALLER_THAN_ANY_PAGE * (len(item.lefts) if item.snake else 1)
    if any(height > most for rest in rests for height in accumulate(part.height for part in rest)):
        return Parallel(item.lefts, rests, inf, item.snake, header=item.header)
    return snaking(item.lefts, rests[0]) if item.snake else side_by_side(item.lefts, rests, item.header)


def _snake(lefts: Sequence[float], items: Sequence[Item], room: float, fresh: bool) -> Taken:
    shapes: list[Shape] = []
    for left in lefts:
        column, _, items = take(items, room, fresh)
        if column:
            shapes.append(Group(column, left))
    return Taken(shapes, room, items)


def _grows(item: Item) -> bool:
    if isinstance(item, Parallel):
        return any(_grows(part) for flow in item.flows for part in flow)
    return isinstance(item, Filler) or (isinstance(item, Stretch) and item.most > item.height)


def _place(items: Sequence[Item], spare: float) -> tuple[list[Shape], float]:
    """Stack the items, sharing `spare` height among those that grow."""
    shapes: list[Shape] = []
    y = 0.0
    growing = sum(map(_grows, items))
    for item in items:
        start = y
        if isinstance(item, Strip):
            if item.shapes:
                shapes.append(Group(item.shapes, 0, y))
            y += item.height
            continue
        grows = _grows(item)
        share = spare / growing if grows else 0.0
        if isinstance(item, Filler):
            for _ in range(int((share + _SLACK) / item.strip.height)):
                shapes.append(Group(item.strip.shapes, 0, y))
                y += item.strip.height
        elif isinstance(item, Stretch):
            height = min(item.most, item.height + max(0.0, share))
            shapes.append(Group(item.draw(height), 0, y))
            y += height
        else:
            part = _split(item, item.height + share, fresh=True)
            shapes.append(Group(part.shapes, 0, y))
            y += max(part.height, item.height)
        if grows:
            growing -= 1
            spare -= y - start - item.height
    return shapes, y
