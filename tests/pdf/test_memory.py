"""A print's memory grows in step with its pages."""

import gc
import tracemalloc

import pytest

from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card, Deck, render_cards
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, render_report
from starkeeper_pdf.shapes import Circle, Drawing
from starkeeper_pdf.tiles import render_tiles
from support import pdf

A4 = PageSetup()


def table(pages):
    rows = [[f"Ship {number}"] for number in range(42 * pages)]
    return render_report(Report("Fleet", [Section("Fleet", [b.Table([b.Column("Name")], rows)])]), A4)


def cards(pages):
    return render_cards(Deck("Foes", [Card(f"Foe {number}", [b.Track("Hull", 5)]) for number in range(4 * pages)]), A4)


def tiles(pages):
    stars = [Circle(step * 20, 300, 1, fill="#000000") for step in range(25 * pages)]
    return render_tiles(Drawing(500 * pages, 740, stars), A4)


@pytest.fixture(autouse=True, scope="module")
def _collect_only_what_is_new():
    """Otherwise each collection walks all that the other tests have left in memory."""
    gc.freeze()
    yield
    gc.unfreeze()


def peak_and_pages(make, size):
    gc.collect()
    tracemalloc.start()
    try:
        data = make(size).data
        return tracemalloc.get_traced_memory()[1], len(pdf.page_sizes(data))
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("make", [table, cards, tiles])
def test_a_page_takes_no_more_memory_in_a_long_print_than_in_a_short_one(make):
    make(14)  # The caches of fonts and words fill first.
    first, second, third = (peak_and_pages(make, size) for size in (2, 6, 14))
    early, late = ((more[0] - fewer[0]) / (more[1] - fewer[1]) for fewer, more in ((first, second), (second, third)))
    assert 0 < late <= 1.5 * early
