"""Workbooks, filled-in sheets, other tools' files and marks of secrecy, in the page's importers."""

import json

from playwright.sync_api import expect

from support.calls import call_message
from support.club import GREY
from support.workbooks import Sheet, ods, xlsx

HEADER = ["Name", "Strong", "Clever", "Quick", "Hidden"]


def test_files_are_opened_at_a_table_and_their_secrets_are_kept(visit, keeper):
    player = keeper.invite("Pat")
    me = visit("#/cast/add/onedice/import", seat=keeper)
    crew = Sheet("Crew", [HEADER, ["Ada", 2.0, 2, 2], ["Bo", 1, 2, 3, "later"]])
    me.upload("Open a file", "party.xlsx", xlsx(crew, Sheet("Foes", [HEADER, ["Jackal", 3, 1, 2]], is_hidden=True)))
    me.sees("Nothing can be added until it is mended")
    expect(me.page.get_by_role("button", name="Add to the cast")).to_be_disabled()
    box = me.page.get_by_label("Paste here")
    box.fill(box.input_value().replace("later", "no"))
    me.sees("3 of 3 to add")
    me.page.get_by_label("Show to players").check()
    me.press("Add to the cast")
    me.sees("Added 3 sheets")
    assert sorted(record["value"]["name"] for record in player.do("GET", "/records")["records"]) == ["Ada", "Bo"]

    me.follow("Add to the cast")
    me.follow("Import or export")
    form = call_message("onedice/sheets:print", {"characters": [GREY], "fillable": True}).data
    me.upload("Open a file", "grey.pdf", form)
    me.sees("1 of 1 to add")
    me.sees("The sheets are read from grey.pdf")

    me.go("Map")
    me.follow("Import a map")
    me.upload(
        "Open a file", "rim.ods", ods(Sheet("Rim", [["Cell", "Name"], [8, "Tarn"], [9, "Lair"]], hidden_rows=(2,)))
    )
    me.sees("2 places in 1 cluster. 1 hidden from players.")
    me.sees("Known to players: Tarn")
    me.sees("Hidden: Lair")


def test_a_ship_file_keeps_its_secrecy_and_another_tools_file_is_named(visit, keeper):
    player = keeper.invite("Pat")
    me = visit("#/cast/add/spacerock/import", seat=keeper)
    me.set({"Paste here": json.dumps({"name": "Ada", "prototypeToken": {}})})
    me.sees("This is an export from Foundry VTT")
    me.set({"Paste here": json.dumps({"name": "Moth", "size": "Small", "secrecy": {"hidden": True}})})
    me.sees("It stays hidden from players")
    me.page.get_by_label("Show to players").check()
    me.press("Add to the cast")
    me.sees("Added Moth")
    assert player.do("GET", "/records")["records"] == []
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("Import or export")
    me.follow("Export")
    me.page.get_by_role("checkbox", name="Moth").check()
    assert json.loads(me.download("Save the ships"))[0]["secrecy"]["hidden"]
