"""Any game's sheet, in a game that the browser keeps and at a table."""

import re

from playwright.sync_api import expect

from support.club import GREY


def test_a_character_is_made_rolls_and_is_kept_with_no_key(visit):
    me = visit()
    me.look("home-empty")
    me.start_game()
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("Roll up an Adventurer")
    me.set({"Species": "Human", "Job": "Pilot"})
    me.sees("Level 1 Human Pilot")
    me.look("generate")
    me.press("Add to the cast")
    me.open("Roll a check")
    me.look("command")
    me.finish("Roll a check")
    me.sees(re.compile(r"\d \+ \d"))
    me.look("sheet")
    me.page.reload()
    me.press(re.compile("^Delete "))
    me.sees("Nobody is here yet")
    me.press("Undo")
    me.sees("Level 1 Human Pilot")
    me.look("cast")


def test_a_form_keeps_its_answers_while_others_play(visit, keeper):
    player = keeper.invite("Pat")
    grey = keeper.keep(GREY, controllers=[player])
    me = visit(f"#/cast/{grey['id']}", seat=player)
    me.open("Roll a check")
    me.choose("Medicine")
    keeper.do("PATCH", f"/records/{grey['id']}", {"value": {**grey["value"], "name": "Grey the Bold"}})
    expect(me.page.get_by_role("heading", level=1, include_hidden=True)).to_have_text("Grey the Bold")
    me.finish("Roll a check")
    me.sees(re.compile("Grey the Bold rolls Medicine"))


def test_a_draft_keeps_every_change_while_the_browsers_storage_is_full(visit, keeper):
    me = visit("#/cast/add/onedice", seat=keeper)
    me.follow("Roll up an Adventurer")
    me.sees("Level 1")
    me.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    me.set({"Species": "Human", "Job": "Pilot"})
    me.sees("storage is full")
    expect(me.page.get_by_label("Species", exact=True).locator(":checked")).to_have_text("Human")
    me.sees("Level 1 Human Pilot")
