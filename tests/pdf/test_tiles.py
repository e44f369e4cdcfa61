import pypdfium2
import pytest

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Drawing, Group, Rect, Text
from starkeeper_pdf.tiles import render_tiles
from support import pdf

# Labels 16 points apart across and 20 down, so some lie wholly inside each overlap of 34.
LABELS = [Text(4 + 16 * x, 12 + 20 * y, f"{chr(65 + x // 26)}{chr(97 + x % 26)}") for x in range(62) for y in (0, 34)]


def targets(data, page):
    """The centres of a sheet's round marks, which are 8 points across and stroked."""
    with pypdfium2.PdfDocument(data) as document:
        boxes = [item.get_bounds() for item in document[page].get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    round_ones = [box for box in boxes if 8 <= box[2] - box[0] < 10 and 8 <= box[3] - box[1] < 10]
    return [((left + right) / 2, (bottom + top) / 2) for left, bottom, right, top in round_ones]


@pytest.mark.parametrize(
    ("size", "paper", "sheets"),
    [
        # A4 holds 535 by 746 points, or turned 782 by 499, and each further sheet adds 34 fewer.
        ((535, 745), "A4", [(595, 842)]),
        ((780, 400), "A4", [(842, 595)]),
        ((1036, 745), "A4", [(595, 842)] * 2),
        ((1500, 900), "A4", [(842, 595)] * 4),
        ((535, 745), "Letter", [(612, 792)] * 2),
    ],
)
def test_a_drawing_takes_the_fewest_sheets(size, paper, sheets):
    assert pdf.page_sizes(render_tiles(Drawing(*size, []), PageSetup(paper, booklet=True)).data) == sheets


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_when_the_targets_meet_so_does_the_drawing(paper):
    data = render_tiles(Drawing(1000, 695, [Group([Group(LABELS, scale=0.5)], scale=2)]), PageSetup(paper)).data
    pdf.assert_legible(data)
    offsets = []
    for page, pieces in enumerate(pdf.pieces(data)):
        x, y = max(targets(data, page), key=lambda centre: centre[1])
        labels = sorted((piece for piece in pieces if piece.size == pytest.approx(9)), key=lambda piece: piece.top)
        offsets.append({piece.text: (piece.left - x, piece.right - x, piece.top - y) for piece in labels})
    left, right = offsets
    assert left.keys() | right.keys() >= {label.text for label in LABELS}
    # The seam is at x = 500, where the label Bf starts.
    assert left["Bf"] == pytest.approx(right["Bf"], abs=0.02)
    assert left["Bf"][0] == pytest.approx(0, abs=1)
    assert ("Aa" in right, "Cj" in left) == (False, False)


def test_each_sheet_says_where_it_goes_and_what_it_joins():
    data = render_tiles(Drawing(1500, 1400, [], title="The Rim"), PageSetup()).data
    assert [title for _, title, _ in pdf.bookmarks(data)] == [
        f"Sheet {name}" for name in ["A1", "B1", "C1", "A2", "B2", "C2"]
    ]
    middle = pdf.pages(data)[4]
    for words in ("B2 The Rim", "Row 2 of 2, column 2 of 3", "lay on A2", "lay on B1", "C2 lies on this edge"):
        assert words in middle
    assert "B3" not in middle


def test_nothing_of_the_drawing_reaches_the_margins():
    data = render_tiles(Drawing(1036, 745, [Rect(0, 0, 1036, 745, fill="#ff0000")]), PageSetup()).data
    picture = pdf.image(data)
    assert [picture.getpixel((x, 200)) for x in (28, 32, 563, 567)] == [(255, 255, 255), *[(255, 0, 0)] * 2, (255,) * 3]
