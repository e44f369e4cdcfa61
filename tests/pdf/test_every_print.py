"""Every print is legible, is light on ink and states its language. A new print call is covered by its example."""

import pytest

from starkeeper.api.calls import run
from starkeeper.core.errors import CallError
from starkeeper.wire.json_input import read_message
from support import pdf
from support.calls import call_message
from support.club import GREY
from support.every_print import FILE_CALLS, PRINT_CALLS, choices, lengthen_names, longest

A4 = {"paper": "PAPER_A4"}
GREY_LETTER = {"paper": "PAPER_LETTER", "inkSaver": True}
BOOKLET = {"paper": "PAPER_LETTER", "booklet": True}
FEWEST_PAGES_IN_A_PACK = 10
"""A pack's choices only rearrange its parts, so to save time they are tried on one paper."""
OFF_A_TABLE = [method for method in PRINT_CALLS if not method.manages_tables]
OTHER_FILES = [method for method in FILE_CALLS if method not in PRINT_CALLS and not method.manages_tables]
AT_A_TABLE = [method for method in PRINT_CALLS if method.manages_tables]


def route_of(method):
    return method.path.removeprefix("/v1/")


def assert_fit_to_print(data, page):
    assert pdf.language(data) == "en-GB"
    on_paper = pdf.flattened(data)
    pdf.assert_legible(on_paper)
    pdf.assert_light(on_paper, grey=page.get("inkSaver", False))


def pdf_of(method, request, *, long_names=True):
    """Return None for a file of another kind."""
    message = read_message(method.request_type, request)
    reply = run(method, lengthen_names(message) if long_names else message)
    return reply.data if reply.content_type == "application/pdf" else None


def makes_a_picture(choice):
    return any(str(value).endswith(("_PNG", "_SVG")) for value in choice.values())


def distinct_prints(method):
    """Yield each request that gives a PDF unlike those before, with that PDF in grey. The first is the plainest."""
    seen = {None}
    formats = [choice for choice in choices(method) if "format" in choice and not makes_a_picture(choice)]
    example = {**method.example(), **(formats[0] if formats else {}), "page": GREY_LETTER}
    yield example, (plain := pdf_of(method, example))
    seen.add(plain)
    for choice in choices(method):
        if makes_a_picture(choice) or choice.items() <= example.items():
            continue
        try:
            data = pdf_of(method, example | choice)
        except CallError:  # The choice needs something that the example lacks.
            continue
        if data not in seen:
            seen.add(data)
            yield example | choice, data


@pytest.mark.slow
@pytest.mark.parametrize("method", OFF_A_TABLE, ids=route_of)
def test_a_print_is_fit_to_print_on_any_paper_with_the_longest_names(method):
    prints = list(distinct_prints(method))
    example, _ = prints[0]
    for request, data in prints:
        assert_fit_to_print(data, GREY_LETTER)
        if request is example or len(pdf.page_sizes(data)) < FEWEST_PAGES_IN_A_PACK:
            assert_fit_to_print(pdf_of(method, request | {"page": A4}), A4)
    assert_fit_to_print(pdf_of(method, example | {"page": BOOKLET}), BOOKLET)
    assert_fit_to_print(pdf_of(method, example | {"page": A4}, long_names=False), A4)


@pytest.mark.parametrize("method", OTHER_FILES, ids=route_of)
def test_a_call_that_takes_no_page_gives_no_pdf(method):
    assert call_message(method.name, method.example()).content_type != "application/pdf"


@pytest.fixture
def table(sqlite_club):
    """A Gamekeeper, and the ids of a note, a character with no printed sheet, and a scene that has been played."""
    gamekeeper = sqlite_club.table(longest("Tuesday", 80))
    note = gamekeeper.keep({"title": longest("Rumours"), "text": longest("The port is shut.", 300)}, "Note")
    hero = gamekeeper.keep({"name": longest("Kara")}, "adventure.Character")
    sides = [{"character": {**GREY, "name": longest(side)}, "side": side} for side in ("Crew", "Pirates")]
    started = gamekeeper.play("onedice/fights:start", {"combatants": sides}, visibility="public")
    fight = {"record": started["fight"]["record"]}
    gamekeeper.play("onedice/fights:advance", {"fight": fight, "autoPlay": "AUTO_PLAY_ROUND"})
    return gamekeeper, [note["id"], hero["id"], fight["record"]["id"]]


@pytest.mark.parametrize("method", AT_A_TABLE, ids=route_of)
def test_a_tables_print_is_fit_to_print_on_any_paper_with_the_longest_names(method, table):
    gamekeeper, record_ids = table
    paths = {method.path.format(table_id=gamekeeper.table_id, record_id=record_id) for record_id in record_ids}
    flags = {name: True for choice in choices(method) for name, value in choice.items() if value is True}
    for path in sorted(paths):
        for page in (A4, GREY_LETTER, BOOKLET):
            assert_fit_to_print(gamekeeper.do("POST", path, {**flags, "page": page}), page)
