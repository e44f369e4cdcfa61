"""The cast at a table: finding and putting away, what players know, approval, and edits that play overtakes."""

import json
import re

from playwright.sync_api import expect

from support.club import GREY, ref
from support.visitor import LAPTOP, MARKUP

VILLAIN = {"name": "Baron Vex", "job": "Tyrant", "npc": True, "strong": 1, "clever": 1, "quick": 1}


def names_known_to(member):
    return [record["name"] for record in member.do("GET", "/records")["records"]]


def test_the_cast_stays_short_and_an_illegal_character_is_approved_only_past_a_warning(visit, keeper):
    pia = keeper.invite("Pia")
    keeper.keep(controllers=[pia])
    keeper.keep({**GREY, "name": MARKUP, "health": 0, "condition": "dead"})
    keeper.keep({"name": "Kestrel", "model": "Lone Trader"}, "onedice.Ship")
    keeper.keep({**VILLAIN, "name": "Zoë"}, visibility="gamekeeper")
    for number in range(1, 13):
        keeper.keep({**VILLAIN, "name": f"Guard {number}"})
        keeper.keep({**VILLAIN, "name": f"Thug {number}", "health": 0, "condition": "dead"})
    cheat = {"@type": "onedice.Character", "name": "Max", "job": "Pilot", "strong": 3, "clever": 3, "quick": 3}
    cheat = pia.do("POST", "/records", {"value": cheat})

    me = visit("#/cast", seat=keeper)
    me.sees("Award Experience")
    me.sees("Show 5 more")
    me.sees_no("Thug")
    me.look("cast-long")
    assert me.page.evaluate("document.documentElement.scrollHeight") < 1800
    me.press(f"Put away: {MARKUP}")
    me.page.get_by_text("The fallen (12)").press("Enter")
    me.press("Put them all away")
    me.sees("Put away (13)")
    me.press("Undo")
    me.sees("The fallen (12)")
    me.sees("Put away (1)")
    me.set({"Search the cast": "zoe"})
    expect(me.page.get_by_role("article")).to_have_count(1)
    me.follow("Zoë")
    me.open("Delete Zoë")
    me.finish("Delete")
    me.sees("Nobody matches that search.")

    me.set({"Search the cast": ""})
    me.follow("Max")
    me.sees("must add up to 6, not 9")
    me.look("approval")
    me.press("Approve anyway")
    me.sees("Approved Max.")
    assert not keeper.do("GET", f"/records/{cheat['id']}").get("pending")

    ship = pia.do("POST", "/records", {"value": {"@type": "onedice.Ship", "name": "Doom", "model": "Battleship"}})
    me.jump("cast", ship["id"])
    me.sees("Starkeeper does not check how this kind of sheet was built")


def test_nothing_is_shown_or_cleared_but_what_the_gamekeeper_chose(visit, keeper):
    abe, ann = keeper.invite("Abe"), keeper.invite("Ann")
    hidden = [GREY, {**VILLAIN, "gamekeeperNotes": "A clone."}, {**GREY, "name": "Mole"}]
    grey, villain, mole = (keeper.keep(value, visibility="gamekeeper") for value in hidden)
    me = visit("#/cast", seat=keeper, viewport=LAPTOP)
    for record, choice in ((grey, {}), (mole, {"Show it to the other players too": False}), (villain, {})):
        me.go("Cast")
        me.follow(record["name"])
        me.answer("Hand to a player", {"Ann": True, **choice})
        me.sees("Played by Ann")
    assert (names_known_to(ann), names_known_to(abe)) == (["Grey Asher", "Baron Vex", "Mole"], ["Grey Asher"])

    me.look("sheet-gamekeeper")
    for sight, knows_job in (("Name only", False), ("Shown", True)):
        radio = me.page.get_by_role("radio", name=sight)
        radio.press("Space")
        expect(radio).to_be_checked()
        seen = json.dumps(abe.value(villain))
        assert ("Baron Vex" in seen, "Tyrant" in seen, "clone" in seen) == (True, knows_job, False)
    me.page.get_by_role("radio", name="Hidden").press("Space")
    expect(me.page.get_by_role("radio", name="Hidden")).to_be_checked()
    assert names_known_to(abe) == ["Grey Asher"]

    me.follow("Edit")
    me.set({"Name": "Count Vex"})
    me.press("Save")
    me.sees("Saved.")
    assert keeper.value(villain)["gamekeeperNotes"] == "A clone."
    me.follow("Edit")
    me.page.get_by_role("navigation", name="Parts of the sheet").get_by_text("Story").click()
    me.set({"Private notes": ""})
    me.press("Save")
    me.sees("What you can do")
    assert not keeper.value(villain).get("gamekeeperNotes")
    assert names_known_to(abe) == ["Grey Asher"]


def test_a_double_tap_rolls_once_and_an_overtaken_edit_loses_nobodys_work(visit, keeper):
    pia = keeper.invite("Pia")
    grey = keeper.keep({**GREY, "credits": 500}, controllers=[pia])
    player = visit(seat=pia)
    tile = player.page.get_by_role("button", name=re.compile("^Bruiser"))
    tile.click(trial=True)
    box, before = tile.bounding_box(), len(keeper.events())
    for tap in (1, 2):
        player.page.mouse.move(box["x"] + 20, box["y"] + 10)
        player.page.mouse.down(click_count=tap)
        player.page.mouse.up(click_count=tap)
    player.sees("Grey Asher rolls Bruiser")
    player.settle()
    assert sum("rolls Bruiser" in event["summary"] for event in keeper.events()[before:]) == 1

    me = visit(f"#/cast/{grey['id']}/edit", seat=keeper)
    me.set({"Name": "Grey the Bold", "Credits": 900})
    pia.play("commands:run", {"recordId": grey["id"], "commandId": "transfer", "inputs": {"amount": 100}})
    pia.play("commands:run", {"recordId": grey["id"], "commandId": "stunt"})
    points = keeper.value(grey)["stuntPoints"]
    me.open("Save")
    me.sees("900")
    me.choose("As it is now")
    me.finish("Save")
    me.sees("Saved.")
    saved = keeper.value(grey)
    assert (saved["name"], saved["credits"], saved["stuntPoints"]) == ("Grey the Bold", 400, points)

    sides = [{"character": ref(grey), "side": "adventurers"}, {"npcName": "Thief", "side": "opponents"}]
    keeper.play("onedice/fights:start", {"name": "The brawl", "combatants": sides})
    player.sees("In play now: The brawl")
    keeper.do("PATCH", f"/records/{grey['id']}", {"visibility": "gamekeeper", "controllers": {}})
    player.sees("This sheet is not here")
