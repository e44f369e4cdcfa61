"""Pages bound into one PDF, with a cover, contents and one run of page numbers.

A page's number is its place in the file. Printed on both sides, a sheet of paper never holds pages of two chapters, or
pages with different labels: a blank back is put between them.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, structs

from starkeeper_pdf import blocks as b
from starkeeper_pdf.cover import Cover, cover_page
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.pages import MARGIN, Folio
from starkeeper_pdf.report import Report, Section, report_pages
from starkeeper_pdf.shapes import Anchor, Drawing, Group, PageNumber, Shape, Text
from starkeeper_pdf.text import abridge
from starkeeper_pdf.theme import Theme, theme_for
from starkeeper_pdf.writer import write_pdf

_INSET = MARGIN + 14
"""Words in a margin start this far from the edge, so that they clear the marks for cutting cards."""
_LABEL_WIDTH = 164.0
_LABEL_SIZE = 9.0
_LONGEST_SINGLE_COLUMN = 36


class Label(Struct, frozen=True):
    """The words in a page's top margin, which say who may read it."""

    words: str
    is_secret: bool = False


class Part(Struct, frozen=True):
    title: str
    pages: Sequence[Drawing]
    label: Label
    alone: bool = False
    """It shares no sheet of paper with another part."""
    cut_out: bool = False
    """Each page is cut up or laid flat, so it has a blank back."""
    has_backs: bool = False
    """It is cut up, and every second page is the back of the one before."""
    listed: int | None = None
    """The part's own bookmarks at this level are kept, and listed in the contents. None keeps none."""
    anchor: str = ""
    """A name by which a `Reference` in any part can point here. Other anchors work only inside their own part."""

    @property
    def is_apart(self) -> bool:
        return self.alone or self.cut_out or self.has_backs


class Chapter(Struct, frozen=True):
    title: str
    parts: Sequence[Part]


class Front(Struct, frozen=True):
    """The cover, and the contents on its back."""

    cover: Cover
    label: Label
    page: PageSetup


class _Leaf(NamedTuple):
    """One side of a sheet. A blank one has no label, and so no number."""

    page: Drawing
    label: Label | None


def bind(
    title: str,
    chapters: Sequence[Chapter],
    front: Front | None,
    page: PageSetup,
    *,
    one_sided: bool,
    numbered: bool = True,
) -> Printed:
    """Bind chapters into one PDF. `one_sided` leaves out the blank pages and the backs of cards."""
    binder = _Binder(chapters, one_sided)
    for number, chapter in enumerate(chapters):
        binder.add(chapter, f"chapter {number}")
    leaves = binder.leaves
    if front is not None:
        leaves = [*_opening(front, binder, one_sided), *leaves]
    theme = theme_for(page)
    pages = [_labelled(leaf, number if numbered else None, theme) for number, leaf in enumerate(leaves, 1)]
    return write_pdf(pages, title)


class _Binder:
    def __init__(self, chapters: Sequence[Chapter], one_sided: bool) -> None:
        self._one_sided = one_sided
        self._shared_names = {part.anchor for chapter in chapters for part in chapter.parts}
        self.leaves: list[_Leaf] = []
        self.contents: list[b.Reference] = []

    def add(self, chapter: Chapter, name: str) -> None:
        for place, part in enumerate(chapter.parts):
            own_name = part.anchor or f"{name} part {place}"
            anchors = [] if place else [Anchor(name, chapter.title)]
            if len(chapter.parts) > 1 or part.title != chapter.title:
                anchors.append(Anchor(own_name, part.title, 1))
            else:
                anchors.append(Anchor(own_name))
            if not (place and _may_share_a_sheet(chapter.parts[place - 1], part)):
                self._turn_to_a_new_sheet()
            self._add_part(part, own_name, anchors)
        self._turn_to_a_new_sheet()

    def _add_part(self, part: Part, name: str, opening: list[Anchor]) -> None:
        renamer = _Renamer(name, self._shared_names, part.listed)
        for place, page in enumerate(part.pages):
            if part.has_backs and place % 2:
                if not self._one_sided:
                    self.leaves.append(_Leaf(page, part.label if page.shapes else None))
                continue
            shapes = [*([] if place else opening), *renamer.renamed(page.shapes)]
            self.leaves.append(_Leaf(structs.replace(page, shapes=shapes), part.label))
            if part.cut_out and not part.has_backs:
                self._turn_to_a_new_sheet()
        listed = (anchor for anchor in (*opening, *renamer.bookmarks) if anchor.title)
        self.contents += [b.Reference(anchor.title, anchor.name, anchor.level, not anchor.level) for anchor in listed]

    def _turn_to_a_new_sheet(self) -> None:
        if not self._one_sided:
            self.leaves += _blank_back(self.leaves)


def _may_share_a_sheet(one: Part, other: Part) -> bool:
    return one.label == other.label and not (one.is_apart or other.is_apart)


def _blank_back(leaves: Sequence[_Leaf]) -> list[_Leaf]:
    """Return a blank back if the last sheet has only a front."""
    if len(leaves) % 2 == 0:
        return []
    return [_Leaf(Drawing(leaves[-1].page.width, leaves[-1].page.height, ()), None)]


class _Renamer:
    """Renames a part's anchors so that no other part shares them, and nests its bookmarks under its title."""

    def __init__(self, part_name: str, shared_names: Container[str], listed: int | None) -> None:
        self._part_name = part_name
        self._shared_names = shared_names
        self._listed = listed
        self.bookmarks: list[Anchor] = []

    def renamed(self, shapes: Sequence[Shape]) -> Iterator[Shape]:
        for shape in shapes:
            if isinstance(shape, Group):
                yield structs.replace(shape, shapes=list(self.renamed(shape.shapes)))
            elif isinstance(shape, PageNumber) and shape.anchor not in self._shared_names:
                yield structs.replace(shape, anchor=f"{self._part_name}: {shape.anchor}")
            elif isinstance(shape, Anchor):
                yield from self._anchors(shape)
            else:
                yield shape

    def _anchors(self, anchor: Anchor) -> Iterator[Anchor]:
        if anchor.name:
            yield Anchor(f"{self._part_name}: {anchor.name}")
        if anchor.title and anchor.level == self._listed:
            self.bookmarks.append(Anchor(f"{self._part_name} bookmark {len(self.bookmarks)}", anchor.title, 2))
            yield self.bookmarks[-1]


def _opening(front: Front, binder: _Binder, one_sided: bool) -> list[_Leaf]:
    """Return the cover and the contents.

    The contents give page numbers, which depend on their own length. So they are laid out until that settles.
    """
    length = 2
    while True:
        labels = [*[front.label] * length, *(leaf.label for leaf in binder.leaves)]
        opening = _front_leaves(front, binder.contents, _whose_pages(labels))
        if not one_sided:
            opening += _blank_back(opening)
        if len(opening) <= length:
            return opening
        length = len(opening)


def _whose_pages(labels: Sequence[Label | None]) -> list[tuple[str, str]]:
    """Return each label's words and its runs of pages. A blank back goes with its front."""
    whose = [label or labels[place - 1] for place, label in enumerate(labels)]
    runs: dict[str, list[str]] = defaultdict(list)
    first = 1
    for label, pages in groupby(whose):
        assert label is not None
        last = first + len(list(pages)) - 1
        runs[label.words].append(f"{first}–{last}" if last > first else str(first))
        first = last + 1
    return [(words, ", ".join(numbers)) for words, numbers in runs.items()]


def _front_leaves(front: Front, entries: Sequence[b.Reference], whose: Sequence[tuple[str, str]]) -> list[_Leaf]:
    is_long = len(entries) + len(whose) > _LONGEST_SINGLE_COLUMN
    blocks: list[b.Block] = [b.References(entries, 2 if is_long else 1)]
    if len(whose) > 1:
        columns = [b.Column("The top of the page says", bold=True), b.Column("Pages", "right")]
        blocks += [b.Heading("Dealing it out"), b.Table(columns, whose)]
    contents = Section("Contents", blocks, one_page=True, size=9.5 if is_long else 10.5)
    pages = [cover_page(front.cover, front.page), *report_pages(Report(front.cover.title, [contents]), front.page)]
    return [_Leaf(page, front.label) for page in pages]


def _labelled(leaf: _Leaf, number: int | None, theme: Theme) -> Drawing:
    """Add a page's label and its running number. If `number` is None, the page keeps its own number."""
    page, label = leaf
    if label is None:
        return page
    in_margin = Folio(page.width - _INSET, page.height - 17, "", 7.5, "display", theme.muted, "right")
    folio = next((shape for shape in page.shapes if isinstance(shape, Folio)), in_margin)
    words = abridge(label.words, _LABEL_WIDTH, _LABEL_SIZE, "bold")
    colour = theme.alert if label.is_secret else theme.ink
    shapes = [
        Text(folio.x, 25, words, _LABEL_SIZE, "bold", colour, "right"),
        *(shape for shape in page.shapes if shape is not folio),
        folio if number is None else structs.replace(folio, text=str(number)),
    ]
    return structs.replace(page, shapes=shapes)
