"""Records what today's page saves to a file and keeps in a browser, for test_released_games.py.

Run `PYTHONPATH=tests python tests/page/record_game.py` when a release changes either.
"""

import json
import tempfile
from pathlib import Path

from starkeeper.api.methods import find_method
from starkeeper.club.kinds import kind_of, kinds
from starkeeper.core.messages import element_of
from support.browser import browser_tab
from support.browser_storage import read_storage
from support.calls import call
from support.club import GREY, ref
from support.node import new_table
from support.pictures import RED, plain
from support.server import Server
from support.stores import BY_HAND, creating_calls, write_example
from support.visitor import LAPTOP, Visitor

RELEASED = Path(__file__).with_name("released")


def one_of_each_kind():
    values = dict(BY_HAND)
    for route, request in creating_calls():
        reply = call(route, request | {"dice": {"seed": "kept"}} if find_method(route).takes_dice else request)
        for field in find_method(route).desc.output.fields:
            element = element_of(field)
            if hasattr(element, "fields") and isinstance(reply.get(field.json_name), dict):
                values.setdefault(kind_of(element), reply[field.json_name])
    return [{"id": kind.replace(".", "-"), "kind": kind, "value": values[kind]} for kind in kinds()]


def game_file():
    ship = {"name": "Wasp", "model": "Lone Trader", "officers": [{"character": ref({"id": "pictured"})}]}
    things = [
        {
            "id": "pictured",
            "kind": "onedice.Character",
            "value": {**GREY, "name": "Pictured", "portrait": {"image": plain(RED)}},
        },
        {"id": "wasp", "kind": "onedice.Ship", "value": ship},
        {"id": "spy", "kind": "onedice.Character", "value": {**GREY, "name": "Spy", "secrecy": {"hidden": True}}},
        {"id": "tom", "kind": "onedice.Character", "value": {**GREY, "name": "Old Tom"}},
        {"id": "leaver", "kind": "onedice.Character", "value": {**GREY, "name": "Leaver"}},
        *one_of_each_kind(),
    ]
    options = {"onedice": {"halfDieRoundsUp": True, "homebrew": {"weapons": [{"name": "Zapper", "skill": "Bruiser"}]}}}
    game = {"format": "starkeeper-game-2", "title": "Heist", "game": "onedice", "things": things, "options": options}
    return json.dumps(game | {"setAside": ["tom"], "alone": ["onedice-Fight"]}).encode()


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        file, invitation = game_file(), new_table(server).do("POST", "/invitations", {"name": "Pat"})
        with browser_tab(viewport=LAPTOP) as page:
            me = Visitor(page, server, f"#/join/{invitation['code']}")
            me.press("Join")
            page.wait_for_url("**/#/play/**")
            page.goto(f"{me.url}#/")
            me.upload("Open a file", "heist.json", file)
            me.go("Cast")
            me.follow("Leaver")
            me.press("Delete Leaver")
            me.sees("Deleted Leaver")
            me.go("Settings")
            me.settle()
            me.sees_no("Needs mending")
            saved = me.download("Save to a file")
            me.sees("Last saved to a file")
            storage = read_storage(page)
    number = json.loads(saved)["format"].rpartition("-")[2]
    write_example(RELEASED / f"game-{number}.json.gz", saved)
    write_example(RELEASED / f"storage-{number}.json.gz", storage.encode())


if __name__ == "__main__":
    main()
