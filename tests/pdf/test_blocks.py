import random
import re
from itertools import count

import pytest

from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card, Deck, render_cards
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, render_report
from starkeeper_pdf.shapes import Drawing, Rect
from support import pdf
from support.print_samples import blocks_of

A4 = PageSetup()


def report(*blocks, **options):
    return render_report(Report("Title", [Section("Title", blocks, **options)]), A4).data


def test_sections_start_pages_with_numbers_bookmarks_and_contents():
    sections = [
        Section("Contents", [b.References([b.Reference("The map", "map"), b.Reference("Tycho", "tycho")])]),
        Section("Map", [], anchor="map", landscape=True),
        Section("Systems", [b.Heading("Tycho", anchor="tycho"), b.Paragraph("Cold.")]),
    ]
    data = render_report(Report("Atlas", sections, "Credit"), A4).data
    assert pdf.page_sizes(data) == [(595, 842), (842, 595), (595, 842)]
    assert pdf.bookmarks(data) == [(0, "Contents", 1), (0, "Map", 2), (0, "Systems", 3), (1, "Tycho", 3)]
    assert pdf.pages(data)[0] == "Atlas Contents The map 2 Tycho 3 Credit 1 / 3"


def test_a_reference_to_nowhere_is_refused():
    with pytest.raises(ValueError, match="'lost'"):
        report(b.References([b.Reference("x", "lost")]))


def test_an_index_reads_down_each_column_of_each_page():
    entries = [b.Reference(f"e{i}", "top") for i in range(400)]
    data = report(b.References(entries, columns=3), anchor="top")
    assert re.findall(r"e\d+", pdf.text(data)) == [entry.text for entry in entries]
    assert len(pdf.pages(data)) == 3


def test_a_table_repeats_its_header():
    pages = pdf.pages(report(b.Table([b.Column("Ship"), b.Column("Hull")], [[f"s{i}", "9"] for i in range(100)])))
    assert [page.count("Ship Hull") for page in pages] == [1, 1, 1]


@pytest.mark.parametrize("lines", range(38, 44))
def test_a_heading_stays_with_its_table(lines):
    pages = pdf.pages(report(b.WriteIn(lines), b.Heading("Crew"), b.Table([b.Column("Name")], [["Asher"]])))
    assert any("Crew Name Asher" in page for page in pages)


def test_one_page_shrinks_the_text():
    lines = b.Paragraph("line\n" * 66)
    assert [len(pdf.pages(report(lines, one_page=one))) for one in (False, True)] == [2, 1]


def test_a_tall_picture_shares_the_page_with_the_banner():
    assert len(pdf.pages(report(b.Picture(Drawing(100, 900, [Rect(0, 0, 9, 9)]), caption="Map")))) == 1


@pytest.mark.parametrize(
    ("track", "printed"),
    [
        (b.Track("Hull", 3), "3 2 1"),
        (b.Track("Wounds", 4, 1, counts_up=True), "1 2 3 4"),
        (b.Track("Crew", 2000), "1 box = 50"),
        (b.Track("Crew", 2000, marks=[b.Mark(333, "Adrift")]), "400 350 333 300"),
        (b.Track("Crew", 1999, marks=[b.Mark(333, "Adrift")]), "At 333: Adrift"),
    ],
)
def test_tracks_group_their_boxes_and_keep_thresholds_exact(track, printed):
    assert printed in pdf.text(report(track))


@pytest.mark.parametrize(("size", "pages"), [("small", 2), ("medium", 3), ("large", 5)])
def test_cards_share_pages(size, pages):
    data = render_cards(Deck("Foes", [Card("Pirate", [b.Track("Crew", 2000)])] * 10, size), PageSetup("Letter")).data
    assert len(pdf.pages(data)) == pages
    pdf.assert_legible(data)


def test_a_full_card_continues_on_another():
    text = pdf.text(render_cards(Deck("Foes", [Card("Pirate", [b.Paragraph("x\n" * 25 + "end")])], "small"), A4).data)
    assert re.search(r"Pirate 2 of 2 [x ]*end", text)


@pytest.mark.parametrize("words", ["", "W" * 200, "Ễ gjy " * 120, "星" * 60, "a\n" * 70], ids=len)
def test_extreme_text_never_overlaps(words):
    pdf.assert_legible(render_report(Report(words, [Section(words, blocks_of(words), words)], words), A4).data)
    card = Card(words, blocks_of(words), words, words)
    pdf.assert_legible(render_cards(Deck(words, [card], "small", words), A4).data)


class Jumble:
    """Random blocks, in which every word is different."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = count()

    def words(self):
        return " ".join(f"q{next(self.numbers)}z" for _ in range(self.random.choice([0, 1, 1, 1, 2, 3, 8, 30, 150])))

    def some(self, make, most=4):
        return [make() for _ in range(self.random.randint(0, most))]

    def block(self, depth=0):
        words, some, pick = self.words, self.some, self.random.choice
        width = pick([1, 2, 5, 12])
        makers = [
            lambda: b.Heading(words(), pick([1, 2]), words()),
            lambda: b.Paragraph(words(), lead=words()),
            lambda: b.Bullets(some(words)),
            lambda: b.KeyValues(some(lambda: (words(), words()))),
            lambda: b.Figures(some(lambda: b.Figure(words(), words(), words()))),
            lambda: b.BoxGrid(some(lambda: b.Box(words(), words(), pick([True, False]))), width),
            lambda: b.Table([b.Column(words()) for _ in range(width)], some(lambda: some(words, width)), 1, True),
            lambda: b.Track(words(), pick([0, 3, 77, 2000, 10**9]), 2, some(lambda: b.Mark(pick([0, 2, 50]), words()))),
            lambda: b.WriteIn(2, words(), True),
            lambda: b.Picture(Drawing(10, pick([1, 90]), []), caption=words()),
            lambda: b.Together(some(lambda: self.block(depth + 1))),
            lambda: b.Columns(some(lambda: some(lambda: self.block(depth + 1)), 3)),
        ]
        return pick(makers[: 12 if depth < 2 else 10])()


@pytest.mark.parametrize("seed", range(12))
def test_any_blocks_print_whole_and_legibly(seed):
    jumble = Jumble(seed)
    blocks = [jumble.block() for _ in range(6)]
    words = next(jumble.numbers)
    for data in (report(*blocks), render_cards(Deck("", [Card("Title", blocks)], "small"), A4).data):
        pdf.assert_legible(data)
        text = "".join(pdf.text(data).split())
        # A word in a narrow column may be broken between two pages, which leaves its q and its z apart.
        broken = text.count("q") - len(re.findall(r"q\d+z", text))
        assert text.count("q") == text.count("z")
        assert len(set(re.findall(r"q\d+z", text))) + broken >= words
