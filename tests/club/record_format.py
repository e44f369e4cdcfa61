"""Records an example of today's stored format for test_formats.py.

Run `PYTHONPATH=tests python tests/club/record_format.py`.
"""

import gzip
import json
import tempfile
from contextlib import closing
from pathlib import Path

from starkeeper.api.methods import methods
from starkeeper.club.backup import back_up
from starkeeper.club.migrate import newest_format
from starkeeper.club.upgrade import open_store
from starkeeper.config import Settings
from starkeeper.gen.v1.marks_pb import Effect
from support.club import GREY, Club, ref

STORES = Path(__file__).with_name("stores")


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
    fight = {"combatants": [{"npcName": "Thief"}, {"character": GREY}]}
    gamekeeper.keep(
        {"name": "Ambush", "sceneKind": "onedice.Fight", "start": fight}, "Encounter", visibility="gamekeeper"
    )
    gamekeeper.keep({"name": "Terra", "government": "Democracy", "income": 900}, "empires.Empire")
    for method in methods().values():
        if method.system and method.marks.effect == Effect.CREATES:
            smaller = {"clusters": [1]} if method.path.endswith("/sectors:generate") else {}
            request = {field: value for field, value in method.example().items() if field != "dice"}
            gamekeeper.play(method.path.removeprefix("/v1/"), request | smaller, visibility="public")


def play(club):
    """Return what a later release must still say of the table."""
    gamekeeper = club.table()
    player, spectator = gamekeeper.invite("Pia"), gamekeeper.invite("Sam", "spectator")
    house_rules = [{"@type": "onedice.Options", "halfDieRoundsUp": True, "homebrew": {"npcs": [GREY]}}]
    gamekeeper.do("PATCH", "", {"physicalDice": "players", "options": house_rules})
    club.admin.at(gamekeeper.table_id).do("PATCH", "", {"logLimitMib": 100})
    keep_secrets(gamekeeper, player)
    create_everything(gamekeeper)
    total = gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")["total"]
    gamekeeper.do("POST", "/nights:end")
    player.cannot_play("dice:roll", {"expression": "d6", "dice": {}})
    player.play("dice:roll", {"expression": "d6", "dice": {"faces": [4]}})
    gamekeeper.do("POST", "/invitations")
    exports = {person.key: person.do("GET", ":export") for person in (gamekeeper, player, spectator)}
    return {"table": gamekeeper.table_id, "total": total, "exports": exports}


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings, backup = Settings(data_dir=Path(folder)), Path(folder, "backup.db")
        with Club(settings) as club:
            expected = play(club)
        with closing(open_store(settings)) as store, store.transaction(write=False) as db:
            back_up(db, backup)
        for suffix, data in (("db", backup.read_bytes()), ("json", json.dumps(expected).encode())):
            path = STORES / f"format-{newest_format()}.{suffix}.gz"
            path.write_bytes(gzip.compress(data, mtime=0))
            print(f"Wrote {path}")


if __name__ == "__main__":
    main()
