"""A portrait is kept with its record, once, and is exactly as secret."""

import base64
from contextlib import closing

from sqlalchemy import select

from starkeeper.club.schema import metadata, portraits
from starkeeper.club.upgrade import open_store
from support.club import GREY, ref, starkeeper
from support.pictures import BLUE, GREEN, RED, colour_of, colours_in, opened, plain

DICE = dict.fromkeys(("agility", "strength", "vitality", "alertness", "intelligence", "willpower"), "d6")
PICTURED = {
    "onedice.Character": GREY,
    "onedice.Mooks": {"name": "Guards"},
    "onedice.Ship": {"model": "Lone Trader"},
    "onedice.Vehicle": {"name": "Cart", "strong": 2, "quick": 1, "maxHealth": 5, "defence": 4, "move": 10},
    "serenity.Character": DICE,
    "serenity.Ship": DICE,
    "spacerock.Ship": {"size": "Small"},
    "empires.Ship": {"hull": "Frigate"},
    "adventure.Character": {},
    "adventure.Vehicle": {},
}


def address(record):
    return f"/records/{record['id']}/portrait"


def upload(person, record, colour):
    return person.do("POST", address(record), {"image": plain(colour)})["value"]["portrait"]["digest"]


def seen(person, record, query=""):
    return colour_of(opened(person.do("GET", address(record) + query)))


def printed(person, record, **more):
    return colours_in(person.do("POST", f"/records/{record['id']}:print", more))


def reveal(gamekeeper, record, *fields):
    gamekeeper.do("PATCH", f"/records/{record['id']}", {"secrecy": {"revealedFields": fields}})


def is_picture(cell):
    return b"JFIF" in cell or plain(RED).encode() in cell


def rows_with_pictures(club):
    """Return the SQL table of each row that holds a JPEG."""
    with closing(open_store(club.settings)) as store, store.transaction(write=False) as db:
        rows = ((name, row) for name, table in metadata.tables.items() for row in db.execute(select(table)))
        return [name for name, row in rows if any(isinstance(cell, bytes) and is_picture(cell) for cell in row)]


def test_every_character_and_ship_shows_its_portrait_in_its_view_and_its_print(sqlite_club):
    gamekeeper = sqlite_club.table()
    for kind, value in PICTURED.items():
        record = gamekeeper.keep(value, kind)
        digest = upload(gamekeeper, record, RED)
        assert gamekeeper.do("GET", f"/records/{record['id']}:view")["piece"]["portrait"] == digest
        assert printed(gamekeeper, record) == {RED}, kind


def test_a_player_changes_only_the_portrait_of_what_they_control_and_undo_brings_one_back(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, sam = gamekeeper.invite("Pia"), gamekeeper.invite("Sam")
    grey = gamekeeper.keep(controllers=[pia])
    upload(pia, grey, RED)
    upload(pia, grey, BLUE)
    assert sam.refused("POST", address(grey), {"image": plain(GREEN)}) == "NOT_YOURS"
    assert sam.refused("DELETE", address(grey)) == "NOT_YOURS"
    assert pia.refused("POST", address(grey), {"image": base64.b64encode(b"text").decode()}) == "NOT_A_PICTURE"
    assert seen(sam, grey) == BLUE
    pia.do("DELETE", address(grey))
    assert sam.refused("GET", address(grey)) == "PORTRAIT_NOT_FOUND"
    *_, replaced, removed = sam.events()
    assert removed["summary"] == "Pia removed the portrait of Grey Asher."
    for event, colour in ((removed, BLUE), (replaced, RED)):
        gamekeeper.do("POST", "/events:undo", {"event": event["number"]})
        assert seen(sam, grey) == colour


def test_a_foe_known_by_name_shows_no_portrait_by_any_way_until_it_is_revealed(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    foe = gamekeeper.keep({**GREY, "name": "Jackal", "npc": True}, visibility="gamekeeper")
    digest = upload(gamekeeper, foe, RED)
    assert pia.refused("GET", address(foe)) == "RECORD_NOT_FOUND"
    reveal(gamekeeper, foe, "name")
    own = gamekeeper.keep(controllers=[pia])
    combatants = [{"character": ref(own), "side": "a"}, {"character": ref(foe), "side": "b"}]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]
    cards = ("onedice/opponentCards:print", {"characters": [ref(foe)]})
    tokens = ("tokens:print", {"values": [{"@type": "onedice.Fight", **ref(fight)}]})
    assert colours_in(pia.play(*tokens)) == set()
    for record in (foe, own, fight):
        assert pia.refused("GET", f"{address(record)}?digest={digest}") == "PORTRAIT_NOT_FOUND"
    for path in ("/records", "/views", "/events", "/events?brief=true", ":export"):
        assert digest not in str(pia.do("GET", path))
    assert printed(pia, foe, withSecrets=True) == printed(gamekeeper, foe) == colours_in(pia.play(*cards)) == set()
    # Someone who has the same picture can work its digest out, which must get them nothing.
    guess = {**GREY, "portrait": {"digest": digest}}
    assert pia.refused("POST", "/records", {"value": {"@type": "onedice.Character", **guess}}) == "UNKNOWN_PORTRAIT"
    assert pia.cannot_play("onedice/sheets:print", {"characters": [guess]}) == "UNKNOWN_PORTRAIT"

    gamekeeper.play("commands:run", {"recordId": foe["id"], "commandId": "table-show-portrait"})
    assert seen(pia, foe) == seen(pia, fight, f"?digest={digest}") == RED
    assert printed(pia, foe) == colours_in(pia.play(*cards)) == {RED}
    assert "strong" not in pia.value(foe)
    assert colours_in(pia.play(*tokens)) == {RED}
    (exported,) = pia.do("GET", ":export")["portraits"]
    assert (exported["digest"], colour_of(opened(exported["image"]))) == (digest, RED)


def test_players_are_not_told_that_a_concealed_portrait_has_changed(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, foe = gamekeeper.invite("Pia"), gamekeeper.keep()
    reveal(gamekeeper, foe, "name")
    upload(gamekeeper, foe, RED)
    assert "portrait" not in str(pia.events()).lower()


def test_a_picture_is_stored_once_whatever_is_then_edited_copied_or_played(club):
    gamekeeper = club.table()
    pictured = {**GREY, "portrait": {"image": plain(RED)}}
    grey = gamekeeper.keep(pictured)
    digest = grey["value"]["portrait"]["digest"]
    gamekeeper.keep({**GREY, "portrait": {"digest": digest}})
    for edit in (pictured, GREY):
        gamekeeper.do("PATCH", f"/records/{grey['id']}", {"value": {"@type": "onedice.Character", **edit}})
    combatants = [{"character": ref(grey), "side": "a"}, {"character": pictured, "side": "b"}]
    gamekeeper.keep(
        {"name": "Ambush", "sceneKind": "onedice.Fight", "start": {"combatants": combatants}},
        "Encounter",
        visibility=None,
    )
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]
    played = gamekeeper.play("onedice/fights:advance", {"fight": ref(fight["record"]), "autoPlay": "to_end"})
    assert [one["character"]["portrait"]["image"] for one in played["fight"]["combatants"]] == ["", ""]
    assert seen(gamekeeper, grey) == RED
    assert rows_with_pictures(club) == [portraits.name]
    cleared = {"value": {"@type": "onedice.Character", **GREY, "portrait": None}}
    assert "portrait" not in gamekeeper.do("PATCH", f"/records/{grey['id']}", cleared)["value"]


def test_a_portrait_belongs_to_its_own_table_and_only_to_a_character_or_a_ship(sqlite_club):
    ours, theirs = sqlite_club.table(), sqlite_club.table("Theirs")
    copy = {"@type": "onedice.Character", **GREY, "portrait": {"digest": upload(ours, ours.keep(), RED)}}
    assert theirs.refused("POST", "/records", {"value": copy}) == "UNKNOWN_PORTRAIT"
    note = ours.keep({"title": "Rumours"}, "Note")
    assert ours.refused("POST", address(note), {"image": plain(RED)}) == "WRONG_RECORD_KIND"


def test_a_backup_and_a_tables_export_bring_the_pictures_back(club, tmp_path):
    gamekeeper, settings = club.table(), club.settings
    grey = gamekeeper.keep()
    upload(gamekeeper, grey, RED)
    starkeeper(settings, "backup", tmp_path / "all.db")
    upload(gamekeeper, grey, BLUE)
    starkeeper(settings, "tables", "export", gamekeeper.table_id, tmp_path / "one.db")
    starkeeper(settings, "restore", tmp_path / "all.db", "--yes")
    assert seen(gamekeeper, grey) == RED
    gamekeeper.do("PATCH", "", {"archived": True})
    club.admin.at(gamekeeper.table_id).do("DELETE", "")
    assert rows_with_pictures(club) == []
    starkeeper(settings, "tables", "import", tmp_path / "one.db")
    assert seen(gamekeeper, grey) == BLUE
