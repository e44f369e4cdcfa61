"""A heavy call at a table is rehearsed in the pool and saved by the worker, with the result that it would have had."""

import asyncio
import json
import math
from functools import partial

import pytest

from starkeeper.api.dispatch import Call, answer_in_pool
from starkeeper.api.methods import find_method
from starkeeper.api.rate_limit import Caller
from starkeeper.api.table_calls import TableCall
from starkeeper.club.verify import read_export, verify
from starkeeper.gen.v1.event_service_pb import WatchEventsRequest
from starkeeper.wire.json_input import read_message
from support.club import GREY, ref

ROLL = {"expression": "3d6"}
DUEL = {"combatants": [{"character": {**GREY, "npc": npc}} for npc in (False, True)]}


@pytest.fixture
def jobs(club, monkeypatch):
    """The calls that have gone to the pool. Each is followed by the next function in `jobs.meanwhile`, if any."""

    class Jobs(list):
        meanwhile = iter(())

    pool, done = club.service._pool, Jobs()
    run = pool.run

    async def run_and_note(work, settings, call, **details):
        done.append(call.method.desc.name)
        outcome = await run(work, settings, call, **details)
        next(done.meanwhile, tuple)()
        return outcome

    monkeypatch.setattr(pool, "run", run_and_note)
    return done


def roll_from_another_server(club, person):
    dice = find_method("dice:roll")
    request = read_message(dice.request_type, {**ROLL, "table": {"id": person.table_id}})
    TableCall(club.service._store, dice, request, person.key).run_here()


def test_play_in_the_pool_is_stored_whole_and_can_be_repeated_and_undone(club, jobs):
    gamekeeper = club.table()
    club.give_turns(0)
    fight = gamekeeper.play("onedice/fights:start", DUEL)["fight"]["record"]
    before = gamekeeper.value(fight)
    command = {"recordId": fight["id"], "commandId": "auto", "inputs": {"howFar": "end"}}
    reply = gamekeeper.play("commands:run", command, requestId="end")
    assert reply["view"]["scene"]["turn"]["over"]  # The view was read after the change, and before it was saved.
    assert jobs == ["StartFight", "GetRecord", "RunCommand"]
    club.give_turns(math.inf)
    assert gamekeeper.play("commands:run", command, requestId="end") == reply
    club.give_turns(0)
    gamekeeper.do("POST", "/events:undo", {"event": reply["trace"]["event"]})
    club.give_turns(math.inf)
    assert gamekeeper.value(fight)["combatants"][0]["initiative"] == before["combatants"][0]["initiative"]
    assert gamekeeper.value(fight)["step"] == before["step"]


@pytest.mark.parametrize("rolls_meanwhile", [1, 4])
def test_a_long_call_lets_others_play_and_its_dice_can_still_be_verified(club, jobs, rolls_meanwhile):
    gamekeeper = club.table()
    fight = gamekeeper.play("onedice/fights:start", DUEL)["fight"]["record"]
    move = {"fight": ref(fight), "autoPlay": "to end"}
    jobs.meanwhile = iter([partial(roll_from_another_server, club, gamekeeper)] * rolls_meanwhile)
    club.give_turns(0)
    if rolls_meanwhile == 4:
        assert gamekeeper.cannot_play("onedice/fights:advance", move, requestId="end") == "TABLE_BUSY"
    reply = gamekeeper.play("onedice/fights:advance", move, requestId="end")
    club.give_turns(math.inf)
    assert jobs == ["AdvanceFight"] * (rolls_meanwhile + 1)
    assert (reply["turn"]["over"], reply["trace"]["call"]) == (True, 2 + rolls_meanwhile)
    assert gamekeeper.value(fight)["record"] == reply["fight"]["record"] != fight
    assert gamekeeper.play("onedice/fights:advance", move, requestId="end") == reply
    gamekeeper.do("POST", "/nights:end")
    (verdict,) = verify(read_export(gamekeeper.send("GET", ":export").content))
    assert (verdict.dice, verdict.faults) == (2 + 3 * rolls_meanwhile + len(reply["trace"]["rolls"]), [])


def test_a_rehearsal_needs_no_write_lock_and_saves_nothing_by_itself(sqlite_club):
    gamekeeper, start = sqlite_club.table(), find_method("onedice/fights:start")
    before = gamekeeper.events()
    read = partial(read_message, start.request_type, {**DUEL, "table": {"id": gamekeeper.table_id}})
    with sqlite_club.service._store.transaction(write=True):
        outcome = answer_in_pool(sqlite_club.settings, Call(start, gamekeeper.key, 0, read, lambda reply: reply))
    assert gamekeeper.events() == before
    outcome.changes.save(sqlite_club.service._store, gamekeeper.key)
    assert gamekeeper.events()[-1]["number"] == outcome.reply.trace.event > len(before)
    assert gamekeeper.value({"id": outcome.reply.fight.record.id})["round"] == 1


def test_a_refusal_in_the_pool_still_leaves_its_note(club, jobs):
    gamekeeper = club.table()
    gamekeeper.do("PATCH", "", {"physicalDice": "players"})
    pia = gamekeeper.invite("Pia")
    club.give_turns(0)
    assert pia.cannot_play("dice:roll", {**ROLL, "dice": {"faces": [4]}}) == "DICE_NEEDED"
    club.give_turns(math.inf)
    assert (jobs, gamekeeper.events()[-1]["kind"]) == (["RollDice"], "EVENT_KIND_ATTEMPT")


def test_a_large_request_or_record_is_never_read_in_the_worker_and_a_roll_is(club, jobs):
    gamekeeper = club.table()
    sheet = gamekeeper.keep({**GREY, "notes": "x" * 20_000})
    club.give_turns(1000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("starkeeper.api.turns._BYTES_A_SECOND", 10)
        gamekeeper.play("dice:roll", ROLL)
        assert gamekeeper.value(sheet)["name"] == GREY["name"]
        assert gamekeeper.refused("POST", "/v1/dice:roll", {"expression": "1" * 20_000}) == "INVALID_FIELD"
    assert jobs == ["GetRecord", "RollDice"]


def test_a_call_that_has_saved_is_not_stopped_and_done_again(club, jobs, monkeypatch):
    gamekeeper = club.table()
    fight = gamekeeper.play("onedice/fights:start", DUEL)["fight"]["record"]
    last = len(gamekeeper.events())
    club.give_turns(1000)

    def clock():
        """The turn runs out just as the change is committed."""
        return 1e6 * (club.service._last_events([gamekeeper.table_id])[gamekeeper.table_id] > last)

    with monkeypatch.context() as patch:
        patch.setattr("starkeeper.api.turns.perf_counter", clock)
        patch.setattr("starkeeper.api.turns.thread_time", clock)
        gamekeeper.play("commands:run", {"recordId": fight["id"], "commandId": "auto", "inputs": {"howFar": "action"}})
    assert (jobs, len(gamekeeper.events())) == ([], last + 1)


def test_only_the_worker_reads_an_invitation_so_it_must_be_small(sqlite_club):
    refused = sqlite_club.admin.send("POST", "/v1/invitations:accept", {"code": "x" * 70_000})
    assert (refused.status_code, "64 KiB" in json.dumps(refused.json())) == (413, True)


def test_a_stream_that_is_dropped_just_as_an_event_wakes_it_ends(sqlite_club):
    gamekeeper, service = sqlite_club.table(), sqlite_club.service
    request = WatchEventsRequest(table_id=gamekeeper.table_id, after=len(gamekeeper.events()))

    async def drop(steps_after_waking):
        stream = service.stream(find_method("WatchEvents"), request, gamekeeper.key, Caller(), repr)
        await anext(stream)
        waiting = asyncio.ensure_future(anext(stream))
        for _ in range(5):
            await asyncio.sleep(0)
        service._watchers.wake(gamekeeper.table_id)
        for _ in range(steps_after_waking):
            await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        return waiting.cancelled(), service._streams._open.total()

    assert [sqlite_club.run(drop(steps)) for steps in range(4)] == [(True, 0)] * 4
