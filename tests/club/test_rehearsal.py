"""Every call that a pool process may rehearse must store just what it stores when the worker runs it."""

import math
import random
from types import SimpleNamespace

from starkeeper.api.methods import methods
from starkeeper.gen.v1.marks_pb import Effect
from support.club import GREY, Club, ref
from support.pictures import RED, plain
from support.stores import rows

REHEARSED_WRITES = {
    method.desc.name
    for method in methods().values()
    if method.manages_tables and method.marks.effect != Effect.READS and not method.needs_the_worker
}


def write_in_every_way(gamekeeper, pia):
    """Make each table call that writes, and rules calls that roll, create, change and are undone."""
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options"}]})
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events")["undoableEvent"]})
    grey = pia.keep({**GREY, "notes": "Long enough to be stored as a delta. " * 40})
    path = f"/records/{grey['id']}"
    gamekeeper.do("POST", f"{path}:approve")
    gamekeeper.do("POST", f"{path}/portrait", {"image": plain(RED)})
    gamekeeper.do("DELETE", f"{path}/portrait")
    gamekeeper.do("PATCH", path, {"setAside": False})
    note = pia.keep({"title": "Debts", "about": grey["id"]}, "Note")
    pia.do("DELETE", f"/records/{note['id']}")
    gamekeeper.do("POST", f"/records/{note['id']}:restore")
    combatants = [{"character": ref(grey)}, {"character": {**GREY, "npc": True}}]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]
    command = {"recordId": fight["id"], "commandId": "auto", "inputs": {"howFar": "end"}}
    played = gamekeeper.play("commands:run", command, requestId="end")
    gamekeeper.do("POST", "/events:undo", {"event": played["trace"]["event"]})


def stored_after(settings, monkeypatch, turn_seconds):
    """Return the export, the number of rows in each SQL table, and the calls that were rehearsed."""
    chance = random.Random(1)
    for module in ("nights", "people", "records"):
        tokens = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
        monkeypatch.setattr(f"starkeeper.club.{module}.secrets", tokens)
    monkeypatch.setattr("starkeeper.club.people.time", SimpleNamespace(time_ns=lambda: 10**18))
    rehearsed = set()

    async def rehearse_in_this_process(work, settings, call, job):
        rehearsed.add(call.method.desc.name)
        return work(settings, call)

    with Club(settings) as club:
        monkeypatch.setattr(club.service._pool, "run", rehearse_in_this_process)
        gamekeeper = club.table()
        pia = gamekeeper.invite("Pia")
        club.give_turns(turn_seconds)
        write_in_every_way(gamekeeper, pia)
        export = gamekeeper.do("GET", ":export")
    return export, {name: len(found) for name, found in rows(settings).items()}, rehearsed


def test_each_call_that_may_be_rehearsed_uses_only_writes_that_a_rehearsal_can_replay(new_settings, monkeypatch):
    """An upsert, `RETURNING`, a row count or a cascade fails, or gives another result, through a rehearsal's views."""
    *in_the_worker, _ = stored_after(new_settings("sqlite"), monkeypatch, math.inf)
    *in_rehearsal, rehearsed = stored_after(new_settings("sqlite"), monkeypatch, 0)
    assert rehearsed >= {*REHEARSED_WRITES, "StartFight", "RunCommand"}
    assert in_rehearsal == in_the_worker
