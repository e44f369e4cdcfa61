"""States that are well formed but contradict themselves, in each call that takes one."""

from copy import deepcopy
from functools import cache

import pytest

from support.calls import call, fields_of, refusal

DICE = {"dice": {"seed": "hostile"}}
ENTRANTS = {
    "fight": [
        {"id": name, "side": name, "character": {"name": name, "strong": 2, "clever": 2, "quick": 2}} for name in "ab"
    ],
    "battle": [{"id": name, "side": name, "ship": {"model": "Frigate"}} for name in "ab"],
}
LAST_STEP = 2_000_000_000


@cache
def started(noun):
    entrants = [{**entrant, "initiative": 9 - place} for place, entrant in enumerate(ENTRANTS[noun])]
    return call(f"onedice/{noun}s:start", {"combatants": entrants, **DICE})[noun]


def changed(state, changes):
    """Return a copy with a value at each dotted path."""
    state = deepcopy(state)
    for path, value in changes.items():
        *steps, last = path.split(".")
        part = state
        for step in steps:
            part = part[int(step) if step.isdigit() else step]
        part[last] = value
    return state


@pytest.mark.parametrize("verb", ["advance", "forecast"])
@pytest.mark.parametrize(
    ("noun", "changes", "field"),
    [
        ("fight", {"combatants.0.character.health": 7}, "combatants[0].character.health"),
        ("fight", {"combatants.1.id": "a"}, "combatants[1].id"),
        ("fight", {"combatants.0.chasedBy": "ghost"}, "combatants[0].chasedBy"),
        ("fight", {"combatants.0.opponent": "ghost"}, "combatants[0].opponent"),
        ("fight", {"combatants.0.aboard": "ghost"}, "combatants[0].aboard"),
        ("fight", {"pending": [{"stage": "hit", "source": "ghost", "target": "a"}]}, "pending[0]"),
        ("fight", {"pending": [{"stage": "fall", "target": "a"}], "over": True}, "pending"),
        ("fight", {"winners": ["a"]}, "winners"),
        ("fight", {"stalemate": True}, "stalemate"),
        ("fight", {"step": LAST_STEP}, "step"),
        ("battle", {"combatants.0.ship.health": 26}, "combatants[0].ship.health"),
        ("battle", {"combatants.0.ship.crew.health": 101}, "combatants[0].ship.crew.health"),
        ("battle", {"combatants.1.id": "a"}, "combatants[1].id"),
        ("battle", {"combatants.0.carrier": "ghost"}, "combatants[0].carrier"),
        ("battle", {"combatants.0.lockedTo": "ghost"}, "combatants[0].lockedTo"),
        ("battle", {"combatants.0.lockedTo": "b", "combatants.1.lockedTo": "a"}, "combatants[0].lockedTo"),
        ("battle", {"contacts": [{"first": "a", "second": "ghost", "range": "close"}]}, "contacts[0]"),
        ("battle", {"contacts": [{"first": "a", "second": "b", "range": "close"}] * 2}, "contacts[1]"),
        ("battle", {"stalemate": True}, "stalemate"),
        ("battle", {"round": 0}, "round"),
        ("battle", {"step": LAST_STEP}, "step"),
    ],
)
def test_a_fight_or_battle_that_contradicts_itself_is_refused(noun, changes, field, verb):
    error = refusal(f"onedice/{noun}s:{verb}", {noun: changed(started(noun), changes), **DICE})
    assert (error.reason, fields_of(error)[0]) == ("INVALID_STATE", f"{noun}.{field}")


@pytest.mark.parametrize("noun", ENTRANTS)
def test_a_turn_past_the_end_is_refused(noun):
    state, route = started(noun), f"onedice/{noun}s"
    spent = changed(state, {"combatants.0.acted": True, "combatants.1.acted": True})
    assert refusal(f"{route}:advance", {noun: spent}).reason == "INVALID_STATE"
    over = changed(state, {"over": True})
    assert refusal(f"{route}:advance", {noun: over, "autoPlay": "AUTO_PLAY_ACTION"}).reason == "ALREADY_OVER"
    assert refusal(f"{route}:forecast", {noun: over}).reason == "ALREADY_OVER"


@pytest.mark.parametrize("auto", ["AUTO_PLAY_UNSPECIFIED", "AUTO_PLAY_ROUND"])
@pytest.mark.parametrize(("noun", "deed"), [("fight", "wait"), ("battle", "hold")])
def test_an_unknown_actor_is_refused(noun, deed, auto):
    request = {noun: started(noun), "actions": [{"actor": "ghost", deed: {}}], "autoPlay": auto}
    error = refusal(f"onedice/{noun}s:advance", request)
    assert (error.reason, fields_of(error)) == ("UNKNOWN_ID", ["actions[0].actor"])


@pytest.mark.parametrize(
    ("route", "field", "more"),
    [
        ("patients:rest", "patients", {"hours": 1}),
        ("patients:wake", "patients", {}),
        ("jumpSickness:roll", "characters", {}),
        ("stuntPoints:refill", "characters", {}),
        ("experience:award", "characters", {"amount": 1}),
    ],
)
def test_one_stored_character_cannot_be_changed_twice_over(route, field, more):
    grey = {"record": {"id": "grey"}, "strong": 2, "clever": 2, "quick": 2}
    error = refusal(f"onedice/{route}", {field: [grey, grey], **more})
    assert (error.reason, fields_of(error)) == ("INVALID_STATE", [f"{field}[1]"])


SECTOR = {
    "clusters": [
        {"number": 1, "systems": [{"id": "a", "cell": 1, "orbits": ["planet"]}, {"id": "b", "cell": 2}]},
        {"number": 2, "specialLocations": [{"id": "c", "cell": 1, "kind": "nova"}]},
    ]
}


@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("sectors:edit", {"edits": [{"name": "Home"}]}),
        ("sectors:reveal", {"everything": True, "knowledge": "known"}),
        ("sectors:export", {}),
        ("routes:plan", {"origin": "a", "destination": "b", "jump": 1}),
        ("systems:reach", {"origin": "a", "jump": 1}),
        ("maps:layout", {}),
        ("maps:render", {}),
        ("sirs:print", {}),
    ],
)
@pytest.mark.parametrize(
    "changes",
    [
        {"clusters.1.specialLocations.0.id": "a"},
        {"clusters.1.number": 1},
        {"clusters.0.systems.1.cell": 1},
        {"clusters.0.systems.0.mainOrbit": 2},
        {"clusters.0.systems.0.cell": 37, "grid": "square"},
    ],
    ids=["one id", "one number", "one cell", "an orbit past the last", "a cell past the last"],
)
def test_a_sector_that_contradicts_itself_is_refused(route, more, changes):
    assert refusal(f"onedice/{route}", {"sector": changed(SECTOR, changes), **more}).reason == "INVALID_STATE"
