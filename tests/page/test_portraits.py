"""Portraits and silhouettes on the page: in a game that the browser keeps, and at a table."""

import base64
import json

from playwright.sync_api import expect

from support.club import GREY, ref
from support.pictures import BLUE, RED, colour_of, colours_in, opened, plain


def choose_picture(me, button, colour):
    me.upload(button, "me.png", base64.b64decode(plain(colour)))
    expect(me.page.get_by_text("Saved the portrait.")).to_be_visible()
    expect(me.page.get_by_role("dialog")).to_have_count(0)


def shows(holder):
    expect(holder.locator("img").first).to_have_js_property("naturalWidth", 48)


def test_a_browsers_game_keeps_a_portrait_through_undo_a_print_a_file_and_a_copy_to_a_table(visit, keeper):
    me = visit("#/settings", seat=keeper)
    me.sees("Export the table")
    me.page.goto(f"{me.url}#/")
    grey = {"id": "grey", "kind": "onedice.Character", "value": {**GREY, "portrait": {"image": plain(BLUE)}}}
    game = {"format": "starkeeper-game-2", "title": "Heist", "game": "onedice", "things": [grey]}
    me.upload("Open a file", "heist.json", json.dumps(game).encode())
    shows(me.card("Grey Asher"))
    me.follow("Grey Asher")
    me.open("Portrait")
    me.upload("Choose another picture", "notes.txt", b"Not a picture")
    me.sees("That is not a JPEG, PNG")
    choose_picture(me, "Choose another picture", RED)
    sent = []
    me.page.on("request", lambda request: sent.append(request.post_data or ""))
    me.open("Portrait")
    me.press("Remove the portrait")
    expect(me.page.get_by_text("Removed the portrait.")).to_be_visible()
    expect(me.page.get_by_role("dialog")).to_have_count(0)
    me.press("Undo")
    shows(me.page.get_by_role("button", name="Portrait"))
    assert any("digest" in body for body in sent)
    assert not any('"image"' in body for body in sent)
    me.follow("Print: Grey Asher")
    assert colours_in(me.download("Save the PDF")) == {RED}
    me.go("Settings")
    (saved,) = json.loads(me.download("Save to a file"))["things"]
    assert colour_of(opened(saved["value"]["portrait"]["image"])) == RED
    me.answer("Copy to a table", {}, "Copy")
    me.sees("Copied 1 thing")
    (copy,) = keeper.do("GET", "/records")["records"]
    assert colour_of(opened(keeper.do("GET", f"/records/{copy['id']}/portrait"))) == RED


def test_a_player_gives_their_ship_a_portrait_and_the_board_shows_it_among_silhouettes(visit, keeper):
    pia = keeper.invite("Pia")
    wren = keeper.keep({"name": "Wren", "model": "Lone Trader"}, "onedice.Ship", [pia])
    foes = [
        keeper.keep({"model": model, "npc": True}, "onedice.Ship") for model in ("Battleship", "Megatrader", "Fighter")
    ]
    me = visit(f"#/cast/{wren['id']}", seat=pia)
    me.open("Portrait")
    me.look("portrait", allowing="MiB")
    choose_picture(me, "Choose a picture", RED)
    shows(me.page.get_by_role("button", name="Portrait"))
    me.go("Cast")
    expect(me.card("Battleship").locator(".silhouette")).to_be_visible()
    combatants = [{"ship": ref(ship), "side": "crew" if ship is wren else "foes"} for ship in (wren, *foes)]
    battle = keeper.play("onedice/battles:start", {"combatants": combatants})["battle"]["record"]
    me.page.goto(f"{me.url}#/play/{pia.id}/scenes/{battle['id']}")
    shows(me.page.locator(".token", has_text="Wren").first)
    mask = me.page.locator(".token .silhouette").first.evaluate("one => one.style.maskImage")
    assert "<polygon" in me.page.evaluate("async address => (await fetch(address)).text()", mask.split('"')[1])
    assert me.page.evaluate("async () => (await fetch('client/silhouettes/warship-9.svg')).status") == 404
