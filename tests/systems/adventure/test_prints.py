import pytest

from support import pdf
from support.calls import call, call_message, fields_of, refusal

PRINT = "adventure/aids:print"


@pytest.mark.parametrize("page", [{}, {"paper": "letter", "inkSaver": True}])
def test_each_challenge_fills_one_page_with_its_die_actions_and_tracks(page):
    printed = call_message(PRINT, {"page": page})
    pages, guides = pdf.pages(printed.data), call("adventure/catalog/challenges", {})["challenges"]
    assert len(pages) == 17 + 2
    for text, guide in zip(pages, guides, strict=False):
        wanted = [guide["title"], *(entry["name"] for entry in guide["die"] + guide["tracks"])]
        wanted += [action.partition(":")[0] for action in guide["actions"]]
        assert [words for words in wanted if words.lower() not in text.lower()] == []
    assert printed.warnings == []
    pdf.assert_legible(printed.data)


def test_a_challenge_brings_its_board_once():
    pages = pdf.pages(call_message(PRINT, {"challenges": ["Race", "tracking"], "boards": ["race"]}).data)
    assert len(pages) == 3
    assert {str(space) for space in range(30)} <= set(pages[2].split())


def test_the_reconnaissance_board_names_every_circle():
    (text,) = pdf.pages(call_message(PRINT, {"boards": ["reconnaissance"]}).data)
    assert [f"{band}-{place}" for band in range(6) for place in range(1, 7) if f"{band}-{place}" not in text] == []


@pytest.mark.parametrize("field", ["challenges", "boards"])
def test_an_unknown_name_is_refused_with_the_nearest(field):
    error = refusal(PRINT, {field: ["rase"]})
    assert (error.reason, fields_of(error)) == ("UNKNOWN_NAME", [f"{field}[0]"])
    assert '"race"' in error.message
