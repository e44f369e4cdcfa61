"""The steps of docs/gamekeeper.md, for its test and for the manual's pictures."""

import re

from playwright.sync_api import expect

from page.playing import settle

GAME = "The Kestrel Run"
ENCOUNTER = "Trouble at the docks"
FOES = ("Thugs", "Thief", "Dock Worker")


def make_a_crew(me):
    me.settle()
    me.page.goto(f"{me.url}#/")
    me.start_game(name=GAME)
    me.follow("Add to the cast")
    me.follow("A whole crew")
    me.press("Keep them all")
    me.sees("Added")


def make_a_map(me):
    me.go("Map")
    me.follow("Make a map")
    me.press("Make the map")
    me.page.wait_for_url(lambda url: not url.endswith("/new"))
    me.settle()


def prepare_a_fight(me):
    me.go("Scenes")
    me.follow("Set up a scene")
    me.follow("A fight")
    me.open("Add to Opponents")
    for name in FOES:
        me.press(re.compile(f"^{name} "))
    me.finish("Done")
    me.set({"Name": ENCOUNTER})
    expect(me.page.get_by_role("region", name="Who wins")).to_contain_text("%")
    me.press("Keep for later")
    me.card(ENCOUNTER).wait_for()


def print_the_kit(me):
    """Return the PDF."""
    me.go("Print")
    me.follow("Game pack")
    me.choose("Gamekeeper's")
    me.choose("The whole kit")
    return me.download("Save the PDF")


def copy_to_the_table(me):
    me.go("Settings")
    me.answer("Copy to a table", {}, "Copy")
    me.page.wait_for_url(re.compile("#/play/"))


def party_at(table):
    """Return the names of the characters that a table has."""
    return [view["piece"]["name"] for view in table.do("GET", "/views?kind=onedice.Character")["views"]]


def hand_over(me, character, player):
    """The table has one player, so the page does not ask which."""
    me.go("Cast")
    me.follow(character)
    me.press("Hand to a player")
    me.sees(f"Played by {player}")


def start_the_fight(me):
    me.go("Scenes")
    me.open(f"Start {ENCOUNTER}")
    me.finish("Start")
    settle(me)


def end_the_night(me):
    me.go("Log")
    me.answer("End night 1", {"Print the night's report": False}, re.compile("^End"))
    me.go("Notes")
    me.follow("Recaps")
