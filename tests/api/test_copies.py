"""A count times a sheet is held to a request's own limits, before any copy is made."""

import pytest

from support.calls import call, refusal
from support.club import GREY, ref

WORDY = {**GREY, "notes": "ж" * 20_000, "gamekeeperNotes": "ж" * 20_000}
"""80,000 bytes of notes, so 209 fit in 16 MiB."""
LADEN = {**GREY, "gear": [{"name": "x"}] * 200, "weapons": [{"name": "x", "skill": "Shooting", "damage": 1}] * 100}
HOMEBREW = {
    "combatants": [{"npcName": "Grey Asher", "side": side, "count": 125} for side in "ab"],
    "options": {"homebrew": {"npcs": [WORDY]}},
}


def crowd(character, *counts):
    return {"combatants": [{"character": character, "side": f"{n}", "count": count} for n, count in enumerate(counts)]}


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("onedice/fights:start", crowd(WORDY, 200, 200, 100), "38 MiB, and the limit is 16 MiB"),
        ("onedice/fights:forecast", {"start": crowd(WORDY, 200, 10)}, "the limit is 16 MiB"),
        ("onedice/fights:start", HOMEBREW, "the limit is 16 MiB"),
        ("onedice/fights:start", crowd(LADEN, *[200] * 5), "302,000 objects, and the limit is 300,000"),
    ],
)
def test_too_many_copies_are_refused(route, body, words):
    error = refusal(route, body)
    assert (error.reason, words in error.message) == ("TOO_MUCH_WORK", True), error.message


def test_copies_within_the_limit_are_made():
    assert len(call("onedice/fights:start", crowd(WORDY, 20, 2))["fight"]["combatants"]) == 22


def test_a_stored_sheet_counts_at_its_whole_size(sqlite_club):
    gamekeeper = sqlite_club.table()
    body = crowd(ref(gamekeeper.keep(WORDY)), 200)
    body["combatants"] += crowd(ref(gamekeeper.keep(WORDY)), 200)["combatants"]
    assert gamekeeper.cannot_play("onedice/fights:start", body) == "TOO_MUCH_WORK"
