"""The building blocks of reports and cards. All text is plain, prints as typed and wraps; a newline breaks a line."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from starkeeper_pdf.shapes import Align, Drawing
from starkeeper_pdf.ship_plans import ShipPlan


class Heading(Struct, frozen=True, tag=True):
    """A heading stays with what follows. Level 1 is a tab on a rule and gets a bookmark, and level 2 is a bold line."""

    text: str
    level: Literal[1, 2] = 1
    note: str = ""
    """Small print beside the heading."""
    anchor: str = ""
    """A name for a `Reference` to point to."""


class Paragraph(Struct, frozen=True, tag=True):
    text: str
    style: Literal["body", "bold", "italic", "small"] = "body"
    lead: str = ""
    """Bold words that open the first line."""


class Bullets(Struct, frozen=True, tag=True):
    items: Sequence[str]
    numbered: bool = False


class Figure(Struct, frozen=True):
    label: str
    value: str
    note: str = ""


class Figures(Struct, frozen=True, tag=True):
    """Big labelled numbers in a row, or in several if they need them. An empty value is a space to write in."""

    figures: Sequence[Figure]


class KeyValues(Struct, frozen=True, tag=True):
    pairs: Sequence[tuple[str, str]]


class Column(Struct, frozen=True):
    title: str
    align: Align = "left"
    bold: bool = False
    weight: float = 0.0
    """A share of the width, if every column has one. Otherwise columns are sized to their contents."""


class Table(Struct, frozen=True, tag=True):
    """A table's header repeats on each page, or is left out if no column has a title. Short rows are padded."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    spare_rows: int = 0
    fill: bool = False
    """Add empty rows while the page has room."""

    def __post_init__(self) -> None:
        if any(len(row) > len(self.columns) for row in self.rows):
            raise ValueError(f"A row has more cells than the table's {len(self.columns)} columns.")


class Mark(Struct, frozen=True):
    """A threshold, reached when the track comes to `value`."""

    value: int
    label: str


class Track(Struct, frozen=True, tag=True):
    """Numbered boxes to cross off, counting down from `maximum`. On a long track each box stands for several points."""

    label: str
    maximum: int
    current: int | None = None
    """What is left, or with `counts_up` what has been taken. None is an untouched track."""
    marks: Sequence[Mark] = ()
    counts_up: bool = False
    spare: int = 0
    """Unnumbered boxes after the last."""


class Box(Struct, frozen=True):
    label: str
    text: str = ""
    crossed: bool = False
    """Shaded and marked with a cross: destroyed, spent or out of use."""
    weight: float = 1.0


class BoxGrid(Struct, frozen=True, tag=True):
    """Labelled boxes, `columns` to a row, each with room for at least `lines` lines."""

    boxes: Sequence[Box]
    columns: int = 3
    lines: int = 1


class WriteIn(Struct, frozen=True, tag=True):
    """Ruled lines: first those that `text` takes, then `lines` empty ones."""

    lines: int = 3
    text: str = ""
    fill: bool = False
    """Add lines while the page has room."""


class Columns(Struct, frozen=True, tag=True):
    """Lists of blocks side by side, each continuing on the next page. Too narrow a space stacks them."""

    columns: "Sequence[Sequence[Block]]"
    weights: Sequence[float] = ()

    def __post_init__(self) -> None:
        if self.weights and (len(self.weights) != len(self.columns) or min(self.weights) <= 0):
            raise ValueError("Give each column a weight above 0, or give no weights.")


class Picture(Struct, frozen=True, tag=True):
    """A drawing, centred and scaled to the width. It shrinks to fit a page, or what a section's title leaves of one.

    Its type stops shrinking at 6.5 points. If labels would then collide, use a `Diagram`.
    """

    drawing: Drawing
    max_height: float | None = None
    caption: str = ""


class Art(Struct, frozen=True, tag=True):
    """A frame as wide as its space, with a portrait, a ship's silhouette or both. With neither, it is to draw in."""

    portrait: bytes = b""
    """A JPEG."""
    plan: ShipPlan | None = None
    height: float = 6.0
    """The height in ems. It grows to `most` if the page has room. Alone in a column, it matches the other columns."""
    most: float = 0.0
    label: str = "Portrait"
    """The words in an empty frame."""


class Diagram(Struct, frozen=True, tag=True):
    """A drawing that is made to measure, and centred. `draw` takes the most width and height that it may have."""

    draw: Callable[[float, float], Drawing]
    caption: str = ""


class Reference(Struct, frozen=True):
    text: str
    anchor: str
    indent: int = 0
    bold: bool = False


class References(Struct, frozen=True, tag=True):
    """Contents or an index: each entry gets its anchor's page number and a link. Columns read down, page by page."""

    entries: Sequence[Reference]
    columns: int = 1


class Together(Struct, frozen=True, tag=True):
    """Blocks that stay on one page, if any page can hold them."""

    blocks: "Sequence[Block]"


Block = (
    Heading
    | Paragraph
    | Bullets
    | Figures
    | KeyValues
    | Table
    | Track
    | BoxGrid
    | WriteIn
    | Columns
    | Picture
    | Art
    | Diagram
    | References
    | Together
)


def entries(texts: Mapping[str, str]) -> list[Block]:
    """Return a paragraph for each text that is not empty, led by its name."""
    return [Paragraph(text, lead=f"{name}.") for name, text in texts.items() if text]
