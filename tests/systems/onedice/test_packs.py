import io

import pypdf
import pytest

from starkeeper.api.methods import find_method
from support import pdf
from support.calls import call, call_message, fields_of, refusal

ROUTE = "onedice/packs:print"
EXAMPLE = find_method(ROUTE).example()


def printed(**changes):
    return call_message(ROUTE, {**EXAMPLE, **changes})


def test_each_part_has_a_bookmark_on_its_first_page():
    pack = printed()
    pages, marks = pdf.pages(pack.data), pdf.bookmarks(pack.data)
    parts = {title: pages[page - 1] for level, title, page in marks if level == 0}
    assert list(parts) == ["Characters", "Ships", "Opponents", "Atlas", "Rules"]
    for text, name in zip(
        parts.values(), ["Grey Asher", "Kestrel", "Dock guards", "Avalon Reach", "Stunt"], strict=True
    ):
        assert name in text
    assert (1, "Grey Asher", 1) in marks
    assert pack.file_name == "the-excalibur-job.pdf"
    pdf.assert_legible(pack.data)


def test_secrets_change_no_byte_of_the_players_edition():
    known = {"sir": EXAMPLE["cluster"]["systems"][0]["sir"]}
    assert printed().data == printed(cluster={"name": "Avalon Reach", "systems": [known]}).data
    text = pdf.text(printed(edition="gamekeeper").data)
    assert "Lyonesse" in text
    assert "smugglers" in text


def test_the_paper_is_that_of_every_part():
    assert {tuple(sorted(size)) for size in pdf.page_sizes(printed(page={"paper": "letter"}).data)} == {(612, 792)}


def test_an_atlas_keeps_its_links_behind_other_parts():
    sector = call("onedice/sectors:generate", {"clusters": [1, 2], "dice": {"seed": "x"}})["sector"]

    def links(route, request):
        reader = pypdf.PdfReader(io.BytesIO(call_message(route, request).data))
        notes = [note.get_object() for page in reader.pages for note in page.get("/Annots", [])]
        return [reader.get_page_number(note["/Dest"][0].get_object()) for note in notes]

    alone = links("onedice/sirs:print", {"sector": sector})
    assert alone
    assert links(ROUTE, {"sector": sector, "blanks": 2}) == [page + 2 for page in alone]


def test_a_warning_that_two_parts_share_is_given_once():
    odd = {"name": "\U0010fffd", "strong": 2, "clever": 2, "quick": 2}
    (warning,) = call_message(ROUTE, {"characters": [odd], "opponents": [odd]}).warnings
    assert "U+10FFFD" in warning


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({}, "characters"),
        ({"opponents": [{"strong": 1, "clever": 1, "quick": 1, "health": 9}]}, "opponents[0].health"),
        ({"ships": [{"model": "Teapot"}]}, "ships[0].model"),
        ({"npcs": ["Thief", "Teapot"]}, "npcs[1]"),
    ],
)
def test_a_refusal_names_the_packs_own_field(request_, field):
    assert fields_of(refusal(ROUTE, request_)) == [field]
