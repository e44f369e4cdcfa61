"""Tokens and standees: their true size, their numbers, their sides, and what they keep from players."""

import base64
import io
import re
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from support import pdf
from support.calls import call, call_message, fields_of, refusal

GREY = {"name": "Grey Asher", "strong": 3, "clever": 1, "quick": 2}
VEX = {**GREY, "name": "Baron Vex", "npc": True}
HIDDEN = {"hidden": True}
KEEP_BACK = "to keep back"
PIXELS_TO_A_MILLIMETRE = 4


def value(fields, kind="onedice.Character"):
    return {"@type": kind, **fields}


def printed(*values, **request):
    return call_message("tokens:print", {"values": values, **request}).data


def picture(thing, **request):
    return Image.open(io.BytesIO(call_message("tokens:render", {"values": [thing], **request}).data))


def ink(data, top, bottom=280, page=0):
    """Return the left, top, right and bottom of the ink between two heights, all in millimetres."""
    image = pdf.image(data, page, PIXELS_TO_A_MILLIMETRE * 25.4 / 72).convert("L")
    band = image.crop(
        (0, top * PIXELS_TO_A_MILLIMETRE, image.width, min(image.height, bottom * PIXELS_TO_A_MILLIMETRE))
    )
    return [edge / PIXELS_TO_A_MILLIMETRE for edge in ImageChops.invert(band).getbbox()]


@pytest.mark.parametrize(
    ("thing", "request_", "size"),
    [
        (value(GREY), {}, (25, 25)),
        (value(GREY), {"millimetres": 38, "page": {"paper": "PAPER_LETTER"}}, (38, 38)),
        (value({"name": "War-Trike"}, "onedice.Vehicle"), {}, (50, 50)),
        (value(GREY), {"standees": True}, (25, 100)),
    ],
)
def test_a_piece_has_its_true_size(thing, request_, size):
    left, top, right, bottom = ink(printed(thing, **request_), top=35)
    assert (right - left, bottom - top) == pytest.approx(size, abs=0.8)


def test_the_ruler_is_two_inches_long():
    scale = 4
    image = pdf.image(printed(value(GREY)), scale=scale).convert("L")
    below_the_line = image.crop((380 * scale, 51 * scale, 540 * scale, 52 * scale))
    left, _, right, _ = ImageChops.invert(below_the_line).getbbox()
    assert (right - left) / scale == pytest.approx(144, abs=1)


def test_a_back_lies_behind_its_token():
    data = printed(value(GREY), backs=True)
    front, back = ink(data, 35), ink(data, 35, page=1)
    assert (210 - back[2], back[1]) == pytest.approx((front[0], front[1]), abs=0.5)
    assert "Down" in pdf.pages(data)[1]


def test_each_mook_and_each_copy_has_a_number():
    text = pdf.text(printed(value({"name": "Guards", "count": 3}, "onedice.Mooks"), value(VEX), copies=2))
    assert re.findall(r"\b(?:Gu|BV)\d+", text) == ["BV1", "BV2", "Gu1", "Gu2", "Gu3", "Gu4", "Gu5", "Gu6"]


def test_a_piece_on_the_board_has_the_initials_of_its_printed_token():
    party = {"Grey Asher": "GA", "Wren": "Wr", "Ada Voss III": "AV"}
    foes = {"Gil Abbot": "GAb", "The Wolf": "Wo", "Palace Guard 2": "PG2", "Pirate 2": "Pi2"}
    combatants = [{"character": {**GREY, "name": name}} for name in party]
    combatants += [{"character": {**VEX, "name": name}} for name in foes]
    combatants.append({"character": {**VEX, "secrecy": {}}})
    fight = value(call("onedice/fights:start", {"combatants": combatants})["fight"], "onedice.Fight")
    pieces = call("views:describe", {"value": fight, "asSpectator": True})["scene"]["pieces"]
    on_screen = {piece["name"]: piece["initials"] for piece in pieces}
    (stranger,) = on_screen.keys() - party.keys() - foes.keys()
    assert on_screen == {**party, **foes, stranger: "?"}
    on_paper = pdf.text(printed(fight))
    assert [name for name, letters in on_screen.items() if f"{letters} {name.split()[0]}" not in on_paper] == []


def test_a_name_that_is_cut_short_keeps_its_number():
    data = printed(*(value({**GREY, "name": f"Basic Medium Military Spaceship Crew {n}"}) for n in (2, 3)))
    assert re.findall(r"… (\d)", pdf.text(data)) == ["2", "3"]


@pytest.mark.parametrize("request_", [{"millimetres": 20}, {"millimetres": 50}, {"standees": True, "millimetres": 20}])
def test_long_names_stay_legible(request_):
    names = ["W" * 200, "Her Most Excellent Majesty " * 7, "<b>&", "…"]
    pdf.assert_legible(printed(*(value({**GREY, "name": name}) for name in names), copies=2, **request_))


def test_every_side_has_a_rim_of_its_own_in_black_and_white():
    rims = [
        picture(value(GREY), side=side, inkSaver=True).convert("L").point(lambda grey: grey > 160)
        for side in range(1, 7)
    ]
    for one, other in combinations(rims, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 0.04


def test_a_picture_is_round_on_a_transparent_ground():
    file = io.BytesIO()
    Image.new("RGB", (64, 64), (200, 0, 0)).save(file, "JPEG")
    image = picture(value({**GREY, "portrait": {"image": base64.b64encode(file.getvalue()).decode()}}), pixels=100)
    assert image.size == (100, 100)
    assert [image.getpixel(corner)[3] for corner in ((10, 10), (89, 10), (10, 89), (89, 89))] == [0] * 4
    assert image.getpixel((50, 40)) == pytest.approx((200, 0, 0, 255), abs=6)


def test_an_svg_has_its_name_as_text_and_never_as_markup():
    request = {"values": [value({**GREY, "name": "<b>Al"})], "format": "TOKEN_FORMAT_SVG"}
    svg = call_message("tokens:render", request).data.decode()
    assert "&lt;b&gt;Al" in svg
    assert "<b>" not in svg


@pytest.mark.parametrize("secrecy", [HIDDEN, {"revealedFields": ["health"]}])
def test_a_picture_shows_a_concealed_name_only_when_asked(secrecy):
    request = {"values": [value({**VEX, "secrecy": secrecy})], "format": "TOKEN_FORMAT_SVG"}
    file = call_message("tokens:render", request)
    assert (b"Vex" in file.data, file.file_name) == (False, "stranger-token.svg")
    assert b"Baron Vex" in call_message("tokens:render", {**request, "withSecrets": True}).data


@pytest.fixture(scope="module")
def ambush():
    combatants = [
        {"character": GREY},
        {"character": {**VEX, "secrecy": HIDDEN}, "side": "traitors"},
        {"character": {**VEX, "name": "Jackal", "secrecy": {"revealedFields": ["health"]}}},
        {"mooks": {"name": "Guards", "count": 3, "secrecy": {"revealedFields": ["name"]}}},
    ]
    return value(
        call("onedice/fights:start", {"combatants": combatants, "dice": {"seed": "1"}})["fight"], "onedice.Fight"
    )


def test_by_default_no_sheet_shows_a_concealed_name(ambush):
    in_view, kept = pdf.pages(printed(ambush))
    assert (in_view.count("Guards"), in_view.count("Stranger"), in_view.count("Grey Asher")) == (1, 1, 1)
    assert KEEP_BACK in kept
    assert (kept.count("Guards"), kept.count("Stranger")) == (2, 1)
    assert not re.search("Vex|Jackal|raitors", in_view + kept)


def test_secrets_go_only_on_the_sheet_to_keep_back(ambush):
    in_view, kept = pdf.pages(printed(ambush, withSecrets=True))
    assert [in_view] == pdf.pages(printed(ambush, inViewOnly=True))
    assert ("Baron Vex" in kept, "Jackal" in kept, "Traitors" in kept) == (True, True, True)


def test_pieces_serve_again_in_a_second_encounter():
    def encounter(thieves):
        start = {"combatants": [{"character": GREY}, {"npcName": "Thief", "count": thieves}]}
        return value({"name": "Ambush", "sceneKind": "onedice.Fight", "start": start}, "Encounter")

    in_view, kept = pdf.pages(printed(value(GREY), encounter(2), encounter(3)))
    assert re.findall(r"Grey Asher|Thief \d", in_view) == ["Grey Asher"]
    assert re.findall(r"Grey Asher|Thief \d", kept) == ["Thief 1", "Thief 2", "Thief 3"]


@pytest.mark.parametrize(
    ("route", "request_", "field", "words"),
    [
        ("tokens:print", {"values": [value({"count": 20}, "onedice.Mooks")], "copies": 51}, "values", "1,020 tokens"),
        ("tokens:print", {"values": [value({"title": "Map"}, "Note")]}, "values[0]", "has no pieces"),
        ("tokens:print", {"values": [value({"model": "Frigat"}, "onedice.Ship")]}, "values[0].model", "Frigate"),
        ("tokens:print", {"values": [value({**VEX, "secrecy": HIDDEN})], "inViewOnly": True}, "values", "in view"),
    ],
)
def test_what_cannot_be_printed_is_refused(route, request_, field, words):
    error = refusal(route, request_)
    assert fields_of(error) == [field]
    assert words in error.message


def test_a_scene_is_not_one_picture(ambush):
    assert "tokens:print" in refusal("tokens:render", {"values": [ambush]}).message
