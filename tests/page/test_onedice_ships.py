"""Building, refitting, crewing and editing OneDice's ships, in a browser's own game and at a table."""

import re

from playwright.sync_api import expect

from page.making import jump_to_maker, open_maker, panel, records
from support.club import GREY, ref
from support.visitor import MARKUP

SHIP = "onedice.Ship"
# A basic medium ship at 2,000,000, with Quick 5, Defence 8, Move 3, Health 15 and 2 rockets.
KESTREL = {"name": "Kestrel", "model": "Lone Trader"}
INES = {"name": "Ines", "strong": 2, "clever": 2, "quick": 2, "skills": {"Pilot": 2}}


def listed(me, name):
    return me.here.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first


def pick(me, name):
    expect(listed(me, name)).to_be_enabled()
    listed(me, name).press("Enter")


def test_a_ship_is_built_to_a_budget_follows_its_officer_and_is_refitted_with_no_key(visit):
    me = visit()
    me.start_game()
    open_maker(me, "Import or export")
    me.set({"Paste here": "Name,Strong,Clever,Quick,Skills,Credits\nInes,2,2,2,Pilot 2,9000"})
    me.press("Add to the cast")
    me.sees("Added Ines.")
    jump_to_maker(me, "onedice", "ship")
    expect(listed(me, "Lone Trader")).to_contain_text("2,000,000 cr")
    pick(me, "Lone Trader")
    me.set({"With advanced technology": True})
    me.sees("Energy Torpedoes")
    me.follow("Next: Fittings")
    me.set({"Budget, in credits": 2_600_000})
    pick(me, "Shields 5")
    pick(me, "Fast")
    me.sees("It is 400,000 cr over the budget.")
    me.follow("Model")
    me.set({"With advanced technology": False})
    me.follow("Fittings")
    me.sees("100,000 left")
    expect(me.page.get_by_role("alert")).to_have_text("Shields 5 needs a ship with advanced technology.")
    me.look("ship-fittings")
    me.press("Less: Shields 5")
    me.follow("Next: Officers")
    me.set({"Helm": "Ines (+2)"})
    me.follow("Next: Name")
    me.set({"The ship's name": "Kestrel"})
    me.press("Add to the cast")
    expect(panel(me, "Rolls")).to_contain_text("Chasing, docking and rammingA die +8")

    me.follow("Refit")
    me.press("Less: Fast")
    pick(me, "Fuel Extractor")
    me.sees("245,000 cr comes back.")
    me.press("More: Fast")
    me.set({"Who pays": "Ines (9,000 cr)"})
    me.sees("4,000 left")
    me.press("Refit")
    expect(panel(me, "Improvements")).to_contain_text("Fuel Extractor")

    me.go("Cast")
    me.follow("Ines")
    me.sees("4,000 credits")
    me.follow("Edit")
    me.set({"Name": "Ines Vey"})
    me.follow("Skills")
    me.press("More: Pilot")
    me.press("Save")
    me.sees("Saved.")
    me.go("Cast")
    me.follow("Kestrel")
    expect(panel(me, "Officers")).to_contain_text("Ines VeyHelm")
    expect(panel(me, "Rolls")).to_contain_text("Chasing, docking and rammingA die +9")


def test_an_engineer_orders_what_the_port_can_fit_and_the_purse_can_pay_for(visit, keeper):
    player = keeper.invite("Pat")
    grey = keeper.keep(GREY, controllers=[player])
    spy = keeper.keep({**INES, "name": "The Spy"}, visibility="gamekeeper")
    officers = [{"character": ref(grey), "stations": ["engineering"]}, {"character": ref(spy), "stations": ["helm"]}]
    yard = {"system": {"name": "Tarn", "port": 5}}
    aboard = {"officers": officers, "position": yard, "credits": 600_000, "health": 9, "techLevel": "advanced"}
    ship = keeper.keep({**KESTREL, **aboard}, SHIP)
    me = visit(f"#/cast/{ship['id']}", seat=player)
    me.follow("Refit")
    me.sees("whose shipyard fits only basic technology")
    expect(listed(me, "Shields 5")).to_contain_text("Not here")
    pick(me, "Fast")
    pick(me, "Strengthened Hull")
    me.sees("That purse is 400,000 cr short.")
    expect(me.page.get_by_role("button", name="Refit", exact=True)).to_be_disabled()
    me.press("Less: Strengthened Hull")
    me.sees("It costs 500,000 cr. It takes 3 days.")
    me.look("refit")
    me.open("Refit")
    me.finish("Order it")
    expect(panel(me, "Improvements")).to_contain_text("Fast")
    me.sees_no("The Spy")
    after = keeper.value(ship)
    assert (after["quick"], after["credits"], after["health"], len(after["officers"])) == (6, 100_000, 9, 2)

    me.press("Have the port repair it (24,000 credits)")
    me.sees("15 / 15")


def test_a_gamekeeper_posts_officers_and_edits_a_ship_whose_sheet_shows_what_is_left(visit, keeper):
    ines, grey = keeper.keep(INES), keeper.keep(GREY)
    ship = keeper.keep({**KESTREL, "officers": [{"character": ref(grey), "stations": ["helm", "guns"]}]}, SHIP)
    me = visit(f"#/cast/{ship['id']}", seat=keeper)
    me.follow("Officers")
    me.set({"Helm": "Ines (+2)"})
    me.sees("A die +7")
    me.look("officers")
    me.press("Save")
    me.sees("Saved.")
    posts = [(one["character"]["record"]["id"], one["stations"]) for one in keeper.value(ship)["officers"]]
    assert posts == [(grey["id"], ["SHIP_STATION_GUNS"]), (ines["id"], ["SHIP_STATION_HELM"])]

    me.follow("Edit")
    me.set({"Name": MARKUP, "Defence": 11})
    me.sees("Reset to 8")
    me.look("ship-edit")
    me.follow("Load-out")
    me.open("Add an improvement")
    pick(me, "Strengthened Hull")
    me.answer("Add a weapon", {"Name": "Railgun", "Added to damage": 2}, "Done")
    me.look("ship-load-out")
    me.follow("Damage")
    me.set({"Health now": 40})
    me.sees("can have 15 Health at most, not 40.")
    me.set({"Health now": 9, "Torpedoes left": 1, "Days of fuel": 12, "Engines": True})
    me.follow("Story")
    me.set({"Private notes": "Stolen"})
    me.page.get_by_role("button", name="Save", exact=True).click()  # The last notice is still showing.
    me.sees("Engines hit")
    me.sees("1 of 2 left")
    me.sees("12 of 30 days")
    after = keeper.value(ship)
    assert [after[figure] for figure in ("defence", "move", "health", "gamekeeperNotes")] == [11, 2, 9, "Stolen"]
    assert (after["weapons"][-1]["name"], after["weapons"][-1]["damage"], len(after["officers"])) == ("Railgun", 2, 2)

    keeper.play("onedice/ships:refuel", {"ship": ref(ship), "atPort": True})
    me.sees("30 of 30 days")


def test_opponent_ships_are_numbered_and_hidden_and_a_creature_has_only_what_it_was_given(visit, keeper):
    player = keeper.invite("Pat")
    me = visit("#/cast/add/onedice/opponent-ships", seat=keeper)
    pick(me, "Frigate")
    pick(me, "Frigate")
    me.press("Add to the cast")
    expect(me.card("Frigate 2")).to_be_visible()
    jump_to_maker(me, "onedice", "own-ship")
    me.set({"Name": "Kraken", "A huge creature": True, "Strong": 9, "One of the Gamekeeper's": True})
    me.sees("Huge Creature")
    me.press("Add to the cast")
    me.sees("Added Kraken.")
    expect(me.page.get_by_role("link", name="Print: Kraken")).to_be_visible()
    me.sees_no("Refit")
    ships = [record["value"] for record in records(keeper)]
    assert [(ship["name"], ship["strong"], ship["npc"]) for ship in ships] == [
        ("Frigate 1", 11, True),
        ("Frigate 2", 11, True),
        ("Kraken", 9, True),
    ]
    assert (ships[2]["creature"], ships[2].get("crew"), ships[2]["model"]) == (True, None, "")
    assert player.do("GET", "/records")["records"] == []


def test_a_player_sends_in_a_ship_with_only_what_they_chose(visit, keeper):
    me = visit("#/cast/add/onedice/ship", seat=keeper.invite("Pat"))
    pick(me, "Lone Trader")
    me.follow("Fittings")
    pick(me, "Basic Escape Pod")
    me.follow("Next: Name")
    me.press("Send for approval")
    me.sees("Awaiting approval")
    [record] = records(keeper)
    ship = record["value"]
    assert [(craft["model"], craft["count"]) for craft in ship["craft"]] == [("Basic Escape Pod", 1)]
    assert (record["pending"], ship["officers"], ship["improvements"], ship.get("credits")) == (True, [], [], None)
