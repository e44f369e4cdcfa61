"""What each release's page saved or kept opens whole. test_keeping.py has the first format.

`released/game-N.json.gz` is a saved game in format N. `storage-N.json.gz` is the storage of the browser that saved it.
Once released, they are never made again: a new format adds a new pair, with `record_game.py`.
"""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser_storage import write_storage
from support.cases import assert_matches
from support.visitor import LAPTOP, Visitor, page_url

RELEASED = Path(__file__).with_name("released")
FORMATS = sorted(path.name.removeprefix("game-").removesuffix(".json.gz") for path in RELEASED.glob("game-*.json.gz"))


def recorded(name):
    return gzip.decompress((RELEASED / f"{name}.json.gz").read_bytes())


def without_etags(file):
    """A thing gets a new etag when it is read from a file."""
    return json.loads(file, object_hook=lambda fields: {name: fields[name] for name in fields if name != "etag"})


def assert_holds_all_of(me, file):
    me.go("Cast")
    expect(me.card("Pictured").locator("img").first).to_have_js_property("naturalWidth", 48)
    me.go("Settings")
    me.settle()
    me.sees_no("Needs mending")
    before, now = without_etags(file), without_etags(me.download("Save to a file"))
    assert now["format"] == f"starkeeper-game-{FORMATS[-1]}", "Today's format needs a recorded example."
    assert_matches(now, before | {"format": now["format"], "title": now["title"]})


@pytest.mark.parametrize("number", FORMATS)
def test_a_browsers_storage_and_its_saved_file_open_whole(new_page, server, keeper, number):
    file, storage = recorded(f"game-{number}"), recorded(f"storage-{number}").decode()
    (seat,) = json.loads(json.loads(storage)["localStorage"]["starkeeper.seats"])
    for field, value in {"tableId": keeper.table_id, "memberId": keeper.id, "key": keeper.key}.items():
        storage = storage.replace(seat[field], value)
    page = new_page(viewport=LAPTOP)
    write_storage(page, page_url(server), storage)
    me = Visitor(page, server, f"#/play/{keeper.id}/settings")
    me.sees("Export the table")

    page.goto(f"{me.url}#/")
    me.follow("Heist")
    assert_holds_all_of(me, file)
    me.go("Log")
    me.answer("Undo the last change", {}, "Take it back")
    me.go("Cast")
    expect(me.card("Leaver")).to_be_visible()

    page.goto(f"{me.url}#/")
    me.upload("Open a file", "heist.json", file)
    me.sees("Opened Heist (2)")
    assert_holds_all_of(me, file)
    assert me.faults == []
