"""Records an example of today's stored format for test_formats.py. It refuses to record an incomplete one.

Run `PYTHONPATH=tests python tests/club/record_format.py`.
"""

import json
import tempfile
from pathlib import Path

from starkeeper.club.kinds import kinds
from starkeeper.club.migrate import newest_format
from starkeeper.config import Settings
from starkeeper.gen.v1.club_pb import EventKind
from support.club import GREY, Club, ref, starkeeper
from support.pictures import RED, plain
from support.stores import BY_HAND, STORES, briefs_of, creating_calls, rows, write_example


def keep_secrets(gamekeeper, player):
    """Store a record in each state, an undone change, and events that each member sees differently."""
    grey = gamekeeper.keep({**GREY, "health": 2, "gamekeeperNotes": "A clone"}, controllers=[player])
    spy = gamekeeper.keep({**GREY, "name": "Spy", "npc": True, "secrecy": {"hidden": True}})
    masked = gamekeeper.keep({**GREY, "name": "Masked", "secrecy": {"revealedFields": ["name"]}}, controllers=[player])
    player.keep({**GREY, "name": "Pending"})
    gamekeeper.do("DELETE", f"/records/{gamekeeper.keep({**GREY, 'name': 'Deleted'})['id']}")
    rested = gamekeeper.play("onedice/patients:rest", {"patients": [ref(grey)], "hours": 24})
    gamekeeper.do("POST", "/events:undo", {"event": rested["trace"]["event"]})
    combatants = [{"character": ref(grey)}, {"character": ref(spy)}, {"npcName": "Thief"}]
    gamekeeper.play("onedice/fights:start", {"combatants": combatants})
    paused = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]
    gamekeeper.do("PATCH", f"/records/{paused['id']}", {"setAside": True})
    gamekeeper.play("onedice/characters:generate", {})
    player.play("onedice/checks:resolve", {"character": ref(masked), "skillName": "Bruiser", "target": 6})
    gamekeeper.play("onedice/jumpSickness:roll", {"characters": [ref(masked)]})
    for visibility in ("gamekeeper", "blind", "self"):
        player.play("dice:roll", {"expression": "d6"}, visibility=visibility)


def create_everything(gamekeeper):
    for kind, value in BY_HAND.items():
        gamekeeper.keep(value, kind, visibility="gamekeeper" if kind == "Encounter" else "public")
    for route, request in creating_calls():
        gamekeeper.play(route, request, visibility="public")
    pictured = gamekeeper.keep({**GREY, "name": "Pictured"})
    gamekeeper.do("POST", f"/records/{pictured['id']}/portrait", {"image": plain(RED)})


def play_a_turn_of_each_scene(gamekeeper):
    """A large scene's later states are stored as deltas."""
    for record in gamekeeper.do("GET", "/records?pageSize=500")["records"]:
        system, _, noun = record["kind"].lower().partition(".")
        if "step" in record["value"] and not record.get("setAside"):
            gamekeeper.play(f"{system}/{noun}s:advance", {noun: ref(record), "autoPlay": "action"})


def play(club):
    """Return what a later release must still say of the table."""
    gamekeeper = club.table()
    player, spectator = gamekeeper.invite("Pia"), gamekeeper.invite("Sam", "spectator")
    house_rules = [{"@type": "onedice.Options", "halfDieRoundsUp": True, "homebrew": {"npcs": [GREY]}}]
    gamekeeper.do("PATCH", "", {"physicalDice": "players", "options": house_rules})
    club.admin.at(gamekeeper.table_id).do("PATCH", "", {"logLimitMib": 100})
    keep_secrets(gamekeeper, player)
    create_everything(gamekeeper)
    play_a_turn_of_each_scene(gamekeeper)
    total = gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")["total"]
    gamekeeper.do("POST", "/nights:end")
    player.cannot_play("dice:roll", {"expression": "d6", "dice": {}})
    player.play("dice:roll", {"expression": "d6", "dice": {"faces": [4]}})
    gamekeeper.do("POST", "/invitations")
    gamekeeper.do("DELETE", f"/members/{gamekeeper.invite('Leaver').id}")
    people = (gamekeeper, player, spectator)
    return {
        "table": gamekeeper.table_id,
        "total": total,
        "exports": {person.key: person.do("GET", ":export") for person in people},
        "briefs": {person.key: briefs_of(person) for person in people},
    }


def check_complete(export, settings):
    """The example needs every kind of record and of event, and a row in every SQL table that a played club fills."""
    event_kinds = {value.name for value in EventKind.desc().values if value.number}
    assert not (missing := kinds().keys() - {record["kind"] for record in export["records"]}), missing
    assert not (missing := event_kinds - {event["kind"] for event in export["events"]}), missing
    # Only a store with no admin has links to make one.
    assert (empty := [name for name, found in rows(settings).items() if not found]) == ["admin_links"], empty


def main():
    number = newest_format()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder))
        with Club(settings) as club:
            expected = play(club)
        check_complete(next(iter(expected["exports"].values())), settings)
        backup = Path(starkeeper(settings, "backup"))
        export = Path(folder, "export.db")
        starkeeper(settings, "tables", "export", expected["table"], export)
        write_example(STORES / f"format-{number}.db.gz", backup.read_bytes())
        write_example(STORES / f"format-{number}.json.gz", json.dumps(expected).encode())
        write_example(STORES / f"export-{number}.db.gz", export.read_bytes())


if __name__ == "__main__":
    main()
