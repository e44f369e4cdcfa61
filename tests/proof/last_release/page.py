"""Prepares games on the last release's page, and opens them on today's, in one browser at one address."""

import json

from playwright.sync_api import expect

from proof.last_release.differences import differences
from support import pdf
from support.visitor import Visitor

_MAPS = [{"Name": "Avalon Reach"}, {"Name": "Logres", "Size": "A sector: 36 clusters", "Cells": "Hex"}]


def _answer(me, address, button, fields, verb):
    me.page.goto(f"{me.url}#/prepare/{address}")
    me.open(button)
    me.set(fields)
    me.press(verb)
    expect(me.page.locator("dialog[open]")).to_have_count(0)


def prepare(tab, server, gamekeeper):
    """Join a table and save a game with each kind of map. Return the files, of which the browser keeps the last."""
    me = Visitor(tab, server, f"#/join/{gamekeeper.do('POST', '/invitations', {'name': 'Bo'})['code']}")
    me.press("Join")
    tab.wait_for_url("**/#/play/**")
    files = []
    for fields in _MAPS:
        if files:
            _answer(me, "party", "New game…", {}, "Empty the page")
        tab.goto(f"{me.url}#/prepare/homebrew")
        me.set({"Kind": "Weapons", "Start from": "Laser Pistol"})
        _answer(me, "homebrew", "Copy and change…", {"Name": "Zapper", "Damage": 11}, "Save")
        _answer(me, "party", "Generate…", {"How many": 4}, "Generate")
        _answer(me, "ships", "Add a ship…", {"Name": "Kestrel", "Model": "Lone Trader"}, "Add")
        thieves = {"Opponent": "Thief", "How many": 2, "Also armed with": "Zapper"}
        _answer(me, "opponents", "From the catalogue…", thieves, "Add")
        _answer(me, "opponents", "Add mooks…", {"Name": "Guards"}, "Add")
        _answer(me, "map", "Generate a map…", fields, "Generate")
        files.append(me.download("Save to a file"))
    return files


def check_page(tab, server, gamekeeper, files, invitation):
    tab.goto("about:blank")
    me = Visitor(tab, server, "#/prepare/party")
    me.follow("Tonight's game")
    _check_game(me, files[-1])
    for file in files:
        tab.goto(f"{me.url}#/")
        me.upload("Open a file", "game.json", file)
        _check_game(me, file)
    (bo,) = [member for member in gamekeeper.do("GET", "/members")["members"] if member["name"] == "Bo"]
    tab.goto(f"{me.url}#/play/{bo['id']}/cast")
    expect(me.card("Wren").first).to_be_visible()
    tab.goto(f"{me.url}#/join/{invitation['code']}")
    me.press("Join")
    tab.wait_for_url("**/#/play/**")
    assert me.faults == []


def _check_game(me, file):
    """The open game saves all that the release's file held, and prints."""
    me.go("Cast")
    expect(me.card("Kestrel")).to_be_visible()
    me.go("Settings")
    me.settle()
    me.sees("Save to a file")
    me.sees_no("Needs mending")
    old, new = json.loads(file), json.loads(me.download("Save to a file"))
    assert new["options"] == {"onedice": old["options"]}
    assert [one for one in differences(old["things"], new["things"]) if one.old is not None] == []
    me.go("Cast")
    me.follow("Kestrel")
    me.follow("Print: Kestrel")
    assert "Kestrel" in pdf.text(me.download("Save the PDF"))
