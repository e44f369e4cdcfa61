"""Silhouettes and portraits, in every game's views and prints."""

import base64
import io
from itertools import combinations, groupby, product
from math import hypot
from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

from starkeeper.engine.art import art_of
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.portrait_pb import Portrait
from starkeeper_pdf.drawing import render_png, render_svg
from starkeeper_pdf.ship_plans import Role, ShipPlan, plan_in
from starkeeper_pdf.silhouettes import MASK, square_silhouette
from support import pdf
from support.calls import call, call_message, refusal
from support.club import GREY
from support.pictures import BLUE, RED, colour_of, colours_in, opened, plain, saved

DICE = dict.fromkeys(("agility", "strength", "vitality", "alertness", "intelligence", "willpower"), "d6")
GUNS = [{"name": "C-Beam"}, {"name": "Railgun"}]
SMALLEST_SHIPS = {
    "onedice": {"model": "Basic Escape Pod"},
    "serenity": DICE,
    "spacerock": {"size": "Fighter"},
    "empires": {"hull": "Cutter"},
}
PORTRAIT = {"portrait": {"image": plain(RED)}}


def code_of(kind, value, **more):
    return call("views:describe", {"value": {"@type": kind, **value}, "brief": True, **more})["piece"]["silhouette"]


@pytest.mark.parametrize(
    ("kind", "value", "role"),
    [
        ("onedice.Ship", {"model": "Fighter"}, "fighter"),
        ("onedice.Ship", {"model": "Lone Trader"}, "freighter"),
        ("onedice.Ship", {"model": "Megatrader"}, "freighter"),
        ("onedice.Ship", {"model": "Battleship"}, "warship"),
        ("onedice.Ship", {"model": "Advanced Huge Battle Spaceship"}, "warship"),
        ("onedice.Ship", {"model": "Executive Yacht"}, "courier"),
        ("onedice.Ship", {"model": "Prospector"}, "explorer"),
        ("onedice.Ship", {"model": "Basic Huge Colonist Ship"}, "colony"),
        ("onedice.Ship", {"model": "Robotic Mining Ship"}, "miner"),
        ("onedice.Ship", {"model": "Battle-Station"}, "station"),
        ("onedice.Ship", {"model": "Ba'len Ship"}, "creature"),
        ("onedice.Ship", {"model": "Basic Shuttle"}, "shuttle"),
        ("onedice.Ship", {"model": "Basic Escape Pod"}, "pod"),
        ("empires.Ship", {"hull": "Battleship"}, "warship"),
        ("empires.Ship", {"hull": "Cruiser", "orbitalBase": True}, "station"),
        ("spacerock.Ship", {"size": "Fighter"}, "fighter"),
        ("spacerock.Ship", {"size": "Medium", "modules": GUNS[:1]}, "freighter"),
        ("spacerock.Ship", {"size": "Medium", "modules": GUNS}, "warship"),
        ("serenity.Ship", {**DICE, "cargoTons": 300}, "freighter"),
        ("serenity.Ship", {**DICE, "cargoTons": 300, "model": "Firefly"}, "transport"),
        ("adventure.Vehicle", {}, "fighter"),
    ],
)
def test_a_ship_looks_like_what_it_is(kind, value, role):
    assert plan_in(code_of(kind, value)).role == role


def test_fittings_change_a_silhouette_and_a_name_or_a_battle_does_not():
    trader = {"model": "Advanced Medium Trade Spaceship"}
    built = call("onedice/ships:build", {**trader, "improvements": [{"name": "Shields 5"}]})["ship"]
    assert [plan_in(code_of("onedice.Ship", ship)).shielded for ship in (trader, built)] == [False, True]
    frigate = call("onedice/ships:build", {"model": "Frigate"})["ship"]
    fresh = code_of("onedice.Ship", frigate)
    frigate["weapons"][0]["remaining"] = frigate["craft"][0]["count"] = 0
    assert code_of("onedice.Ship", {**frigate, "name": "Resolute", "health": 3}) == fresh


@pytest.mark.parametrize(
    ("kind", "size", "ships"),
    [
        ("onedice.Ship", "size", [{"model": "Frigate"}, {"model": "Megatrader"}]),
        ("empires.Ship", "hull", [{"hull": "Cruiser"}, {"hull": "Cruiser", "fittings": [{"name": "Laser"}]}]),
        ("spacerock.Ship", "size", [{"size": "Large"}, {"size": "Large", "modules": GUNS}]),
        ("serenity.Ship", "strength", [{**DICE, "cargoTons": 5}, {**DICE, "cargoTons": 500, "speed": 8}]),
        ("adventure.Vehicle", "maxHull", [{"maxHull": 30}, {"maxHull": 30, "turret": 5, "armour": 4}]),
    ],
)
def test_a_silhouette_shows_nothing_that_its_viewer_may_not_know(kind, size, ships):
    def codes(*revealed, **viewer):
        return {code_of(kind, {**ship, "secrecy": {"revealedFields": revealed}}, **viewer) for ship in ships}

    assert len(codes("name")) == 2
    assert len(codes(size, asSpectator=True)) == 1
    assert {plan_in(code).role for code in codes("name", asSpectator=True)} == {"plain"}


def test_a_fighter_a_freighter_and_a_battleship_differ_on_a_token_24_pixels_wide():
    def mask(model):
        token = opened(render_png(art_of(Ship(model=model))).data)
        return token.getchannel("A").resize((24, 24), Image.Resampling.BOX)

    for one, other in combinations(map(mask, ("Fighter", "Megatrader", "Battleship")), 2):
        differing, covered = ImageChops.difference(one, other), ImageChops.lighter(one, other)
        assert ImageStat.Stat(differing).sum[0] > ImageStat.Stat(covered).sum[0] / 4


@pytest.mark.parametrize("role", get_args(Role))
def test_every_plan_has_a_code_and_can_be_turned_inside_a_round_token(role):
    for size, style, fitted in product((1, 5), range(4), (False, True)):
        plan = ShipPlan(role, size, 4 * fitted, 4 * fitted, 1 + 2 * fitted, style, *[fitted] * 5)
        assert plan_in(plan.code()) == plan
        (group,) = square_silhouette(plan, MASK).shapes
        assert 40 < group.scale * max(hypot(*point) for shape in group.shapes for point in shape.points) < 50


def test_a_portrait_fills_a_round_token_upright_in_png_and_svg():
    picture = Image.new("RGB", (64, 64), BLUE)
    picture.paste(RED, (0, 0, 64, 32))
    token = art_of(Character(portrait=Portrait(image=saved(picture))), is_round=True)
    png = opened(render_png(token).data)
    assert (colour_of(png, (0.5, 0.1)), colour_of(png, (0.5, 0.9))) == (RED, BLUE)
    assert png.getpixel((5, 5))[3] == 0
    svg = ElementTree.fromstring(render_svg(token).data)
    source = svg.find(".//{*}g[@clip-path]/{*}image").get("{http://www.w3.org/1999/xlink}href")
    assert colour_of(opened(source.removeprefix("data:image/jpeg;base64,")), (0.5, 0.1)) == RED


@pytest.mark.parametrize("game", SMALLEST_SHIPS)
def test_even_the_smallest_ship_fills_its_card(game):
    page = pdf.image(call_message(f"{game}/shipCards:print", {"ships": [SMALLEST_SHIPS[game]]}).data).convert("L")
    # The first card is 364 points tall, and its left half is 267 wide.
    rows = (page.crop((40, y, 290, y + 1)).getextrema()[0] < 250 for y in range(62, 416))
    assert max(len(list(run)) for has_ink, run in groupby(rows) if not has_ink) < 30


@pytest.mark.parametrize(("game", "character"), [("onedice", GREY), ("serenity", DICE)])
@pytest.mark.parametrize("page", [{}, {"booklet": True, "paper": "letter"}])
def test_a_sheet_has_its_portrait_or_else_a_frame_to_draw_in(game, character, page):
    def printed(one):
        return call_message(f"{game}/sheets:print", {"characters": [one], "page": page}).data

    bare, pictured = printed(character), printed({**character, **PORTRAIT, "name": "Wolfeschlegelstein " * 10})
    assert ("Portrait" in pdf.text(bare), colours_in(bare)) == (True, set())
    assert ("Portrait" in pdf.text(pictured), colours_in(pictured)) == (False, {RED})
    pdf.assert_legible(pictured)


def test_no_word_is_broken_on_half_a_sheet():
    request = {"ships": [{"model": "Frigate"}], "layout": "sheets", "page": {"booklet": True}}
    text = pdf.text(call_message("onedice/shipCards:print", request).data)
    assert "Communications Communications Hailing" in text
    assert "+10" in text  # Repairs, by a crew of Strong 10.


def test_a_print_holds_a_picture_once_grey_in_ink_saver_and_never_as_it_was_sent():
    sent = saved(Image.new("RGB", (48, 64), RED), "JPEG", comment="SECRET")
    character = {**GREY, "portrait": {"image": base64.b64encode(sent).decode()}}
    data = call_message("onedice/sheets:print", {"characters": [character] * 2}).data
    assert b"SECRET" not in data
    assert (
        len({file.indirect_reference.idnum for page in PdfReader(io.BytesIO(data)).pages for file in page.images}) == 1
    )
    grey = call_message("onedice/sheets:print", {"characters": [character], "page": {"inkSaver": True}}).data
    assert colours_in(grey) == {(80, 80, 80)}  # 0.299 * 200 + 0.587 * 30 + 0.114 * 30
    broken = {**GREY, "portrait": {"image": base64.b64encode(sent[:-40]).decode()}}
    assert refusal("onedice/sheets:print", {"characters": [broken]}).reason == "NOT_A_PICTURE"


def test_art_never_pushes_a_stock_ship_onto_a_second_card():
    stock = call("empires/catalog/ships", {})["ships"]
    ships = [{field: ship[field] for field in ("hull", "orbitalBase", "fittings")} | PORTRAIT for ship in stock]
    assert "2 of 2" not in pdf.text(call_message("empires/shipCards:print", {"ships": ships}).data)
