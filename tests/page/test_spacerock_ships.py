"""Making, refitting, handing out and mending Space Rock's ships."""

import json
import re

from playwright.sync_api import expect

from page.making import jump_to_maker, open_maker, pick, records
from support.visitor import MARKUP

SHIP = "spacerock.Ship"


def test_a_player_builds_a_ship_with_its_holds_and_price_counted(visit, keeper):
    me = visit("#/cast/add/spacerock/build", seat=keeper.invite("Pat"))
    me.choose("Fighter")
    me.follow("Next: Modules")
    pick(me, "Chaingun")
    me.sees("0 left")
    me.sees("Price 5,000")
    expect(me.page.get_by_role("button", name=re.compile("^C-Beam"))).to_contain_text("It needs 1 empty hold.")
    me.look("rock-modules")
    me.follow("Next: Stores")
    me.press("More: Fuel rods")
    me.sees("1 over")
    me.follow("Name and notes")
    me.sees("has 4 holds, but its modules and cargo need 5")
    me.follow("Size")
    me.choose("Small")
    me.follow("Crew")
    me.answer("Add someone", {"Name": MARKUP, "Dexterity": 14}, "Done")
    me.press("Hire a crew mate")
    me.sees("Wages are 50 a week.")
    me.sees("2 aboard.")
    me.look("rock-crew")
    me.follow("Next: Name and notes")
    me.set({"Name": "Wren"})
    me.press("Send for approval")
    me.sees("Sent Wren")
    [record] = records(keeper)
    wren = record["value"]
    assert [module["name"] for module in wren["modules"]] == ["Flak Cannon", "Shield Generator", "Chaingun"]
    assert (record["pending"], wren["cost"], wren["freeHolds"]) == (True, 8 * 500 + 3000, 3)
    crew = [(one["name"], one["department"], one["dexterity"]) for one in wren["crew"]]
    assert crew == [(MARKUP, "DEPARTMENT_PILOTING", 14), ("Gunner", "DEPARTMENT_WEAPONS", 10)]


def test_a_game_with_no_key_takes_stock_rolled_and_imported_ships(visit):
    me = visit()
    me.start_game("Space Rock")
    open_maker(me, "A ready-made ship")
    pick(me, "Interceptor")
    me.set({"How many": 2, "One of the Gamekeeper's": True})
    me.sees("The sheet")
    me.look("rock-stock")
    me.press("Add to the cast")
    expect(me.card("Interceptor 2")).to_be_visible()

    jump_to_maker(me, "spacerock", "generate")
    me.set({"Size": "Medium", "Name": "Heron"})
    me.sees("Medium ship")
    me.press("Add to the cast")
    me.sees("Added Heron.")

    jump_to_maker(me, "spacerock", "import")
    ships = [{"name": "Moth", "size": "Small", "gamekeeperNotes": "A decoy"}, {"name": "Blob", "size": "Vast"}]
    me.upload("Open a file", "ships.json", json.dumps(ships, indent=1).encode())
    me.sees("1 line not read")
    me.press("Add to the cast")
    me.sees("A decoy")
    jump_to_maker(me, "spacerock", "import", "export")
    saved = me.download("Save the ships").decode()
    assert [ship["name"] for ship in json.loads(saved)] == ["Interceptor 1", "Interceptor 2", "Heron", "Moth"]
    assert "decoy" not in saved


def test_a_ship_is_refitted_handed_out_and_repaired(visit, keeper):
    pat, sam = keeper.invite("Pat"), keeper.invite("Sam")
    crew = [{"name": "Ada", "department": "DEPARTMENT_PILOTING"}, {"name": "Bo", "department": "DEPARTMENT_WEAPONS"}]
    built = {"name": "Wren", "size": "Small", "hull": 7, "maxHull": 10, "modules": [{"name": "C-Beam"}], "crew": crew}
    wren = keeper.keep(built, SHIP, visibility=None)
    me = visit(f"#/cast/{wren['id']}", seat=keeper)
    me.follow("Refit")
    me.press("Remove C-Beam")
    pick(me, "Hull +4")
    me.sees("1,000 more than before")
    me.follow("Figures")
    expect(me.page.get_by_label("Hull now")).to_have_value("11")
    me.look("rock-figures")
    me.press("Save")
    me.sees("11 / 14")

    me.follow("Departments")
    me.set({"Who plays Ada": "Pat"})
    me.sees("Pat has that seat now.")
    me.set({"Who takes Engineering": "Sam"})
    me.sees("Who plays Sam")
    me.look("rock-departments")
    assert pat.do("GET", "/records")["records"] == []
    me.press("Show the ship")
    me.sees("The players can see the ship.")
    seats = [(one["name"], one["controllers"]) for one in pat.value(wren)["crew"]]
    assert seats == [("Ada", [pat.id]), ("Bo", []), ("Sam", [sam.id])]

    me.follow("Wren")
    me.answer("Repair", {})
    me.sees("Hull is back at 14")
    me.sees("14 / 14")
