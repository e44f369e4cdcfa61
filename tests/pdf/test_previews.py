"""A preview is pictures of the PDF that the same request would give."""

import base64
import io
import json

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from starkeeper.api.methods import methods
from support import pdf
from support.calls import call_message
from support.club import GREY, ref

MARKUP = '<b>Zed</b> &amp; <img src="x">'
PRINTS = [method for method in methods().values() if method.system and method.path.endswith(":print")]


def preview(route, request, first=1):
    document = call_message(route, {**request, "page": {**request.get("page", {}), "previewFrom": first}})
    assert (document.content_type, document.file_name[-5:]) == ("application/vnd.starkeeper.preview+json", ".json")
    return json.loads(document.data)


def shows(picture, data):
    """Whether a picture is that page of a PDF, but for the grain of its compression."""
    place = picture["number"] - 1
    image = Image.open(io.BytesIO(base64.b64decode(picture["image"])))
    assert (image.format, image.size) == ("WEBP", (picture["width"], picture["height"]))
    with pypdfium2.PdfDocument(data) as document:
        longest = max(document[place].get_size())
    page = pdf.image(data, place, 1400 / longest).convert("L")
    difference = ImageChops.difference(image.convert("L"), page).filter(ImageFilter.BoxBlur(1))
    return difference.getextrema()[1] < 40


@pytest.mark.parametrize("method", PRINTS, ids=lambda method: method.path)
def test_a_preview_is_the_same_drawing_as_the_pdf(method):
    data = call_message(method.name, method.example()).data
    shown = preview(method.name, method.example())
    assert shown["pageCount"] == len(pdf.page_sizes(data))
    assert shows(shown["pages"][0], data)


def test_pages_come_four_at_a_time():
    def numbers(first):
        return [page["number"] for page in preview("onedice/sheets:print", {"blanks": 6}, first).get("pages", [])]

    assert [numbers(1), numbers(5), numbers(7)] == [[1, 2, 3, 4], [5, 6], []]


@pytest.mark.parametrize("fillable", [False, True])
def test_a_users_markup_is_drawn_as_they_typed_it(fillable):
    def named(name):
        return {"characters": [{**GREY, "name": name}], "fillable": fillable}

    data = call_message("onedice/sheets:print", named(MARKUP)).data
    [picture] = preview("onedice/sheets:print", named(MARKUP))["pages"]
    assert MARKUP in (pdf.fields(data).values() if fillable else pdf.text(data))
    assert shows(picture, data)
    assert not shows(picture, call_message("onedice/sheets:print", named("Zed")).data)


def test_a_players_preview_and_a_nights_are_of_their_own_pdfs(sqlite_club):
    keeper = sqlite_club.table()
    player = keeper.invite("Pat")
    mole = keeper.keep({**GREY, "name": "Mole"}, visibility="gamekeeper")
    ship = keeper.keep({"name": "Kestrel", "model": "Frigate", "officers": [{"character": ref(mole)}]}, "onedice.Ship")
    keeper.do("POST", "/nights:start")
    cards = {"ships": [ref(ship)], "table": {"id": keeper.table_id}}
    for path, request in [("/v1/onedice/shipCards:print", cards), ("/nights:print", {})]:
        data = player.do("POST", path, request)
        assert "Mole" not in pdf.text(data)
        assert shows(player.do("POST", path, {**request, "page": {"previewFrom": 1}})["pages"][0], data)
