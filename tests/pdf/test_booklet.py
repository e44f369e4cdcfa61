import io

import pypdf
import pytest

from starkeeper_pdf.blocks import Paragraph
from starkeeper_pdf.booklet import fold, fold_order
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, render_report
from starkeeper_pdf.shapes import Drawing, Text
from starkeeper_pdf.writer import write_pdf
from support import pdf
from support.calls import call_message, refusal

BOOKLET = PageSetup(booklet=True)


def test_pages_go_round_the_fold():
    """Two sheets fold into eight pages: 8 and 1 outside, then 2 and 7, 6 and 3, and 4 and 5 in the middle."""
    assert [(left + 1, right + 1) for left, right in fold_order(6)] == [(8, 1), (2, 7), (6, 3), (4, 5)]
    assert [(left + 1, right + 1) for left, right in fold_order(1)] == [(4, 1), (2, 3)]


@pytest.mark.parametrize(("paper", "size"), [("A4", (842, 595)), ("Letter", (792, 612))])
def test_a_booklet_has_two_pages_to_a_side_at_their_own_size(paper, size):
    page = PageSetup(paper, booklet=True)
    sections = [Section(f"Part{number}", [Paragraph("Words.")], landscape=number == 2) for number in range(1, 6)]
    printed = render_report(Report("Log", sections), page).data
    folded = fold(printed, page)
    assert pdf.page_sizes(folded) == [size] * 4
    parts = [[word for word in text.split() if word.startswith("Part")] for text in pdf.pages(folded)]
    assert parts == [["Part1"], ["Part2"], ["Part3"], ["Part4", "Part5"]]
    assert pdf.image(folded).crop((0, 0, size[0] // 2, size[1])).convert("L").getextrema() == (255, 255)
    reader = pypdf.PdfReader(io.BytesIO(folded))
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Log", "en-GB")
    assert fold(printed, page) == folded


def test_what_takes_the_whole_paper_follows_the_booklet():
    sizes = {"Cards": BOOKLET.sheet_size(), "Story": BOOKLET.size()}
    printed = write_pdf([Drawing(*size, [Text(50, 50, words, 9)]) for words, size in sizes.items()], "Kit").data
    folded = fold(printed, BOOKLET)
    assert pdf.pages(folded) == ["Story", "", "Cards"]
    assert fold(folded, BOOKLET) == folded


def test_any_print_call_folds_but_a_form():
    page = {"booklet": True}
    assert pdf.page_sizes(call_message("onedice/quickReference:print", {"page": page}).data)[0] == (842, 595)
    assert "cannot be a booklet" in refusal("onedice/sheets:print", {"fillable": True, "page": page}).message
