"""Every call that hands back a character, a ship or a map hands it back as secret as it came, with its notes."""

import pytest

from starkeeper.api.calls import run
from starkeeper.api.methods import methods
from starkeeper.club.kinds import is_keepable
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import walk
from starkeeper.wire.json_input import read_message
from support.calls import call

NOTES = {"Character": "gamekeeper_notes", "Ship": "gamekeeper_notes", "StarSector": "notes", "StarCluster": "notes"}


def things(message):
    return [part for part in walk(message) if is_keepable(part.desc()) and part.desc().name in NOTES]


def example(method):
    return read_message(method.request_type, method.example())


CHANGING = [
    method
    for method in methods().values()
    if method.system == "onedice" and method.marks.effect != Effect.READS and things(example(method))
]


@pytest.mark.parametrize("method", CHANGING, ids=repr)
def test_a_call_keeps_the_secrecy_and_notes_of_what_it_changes(method):
    request, secrecy = example(method), Secrecy(revealed_fields=["name"])
    if hasattr(request, "destination") and hasattr(request, "ship"):
        request.ship.npc = True  # The players' own ship cannot fly on a map that they do not know.
    for number, thing in enumerate(things(request)):
        thing.external_id, thing.secrecy = f"token-{number}", Secrecy(revealed_fields=["name"])
        setattr(thing, NOTES[thing.desc().name], "A clone.")
    back = [thing for thing in things(run(method, request)) if thing.external_id.startswith("token-")]
    assert back
    assert [(thing.secrecy, getattr(thing, NOTES[thing.desc().name])) for thing in back] == [
        (secrecy, "A clone.")
    ] * len(back)


def test_a_fixed_or_rerolled_system_keeps_its_secrecy_notes_and_ids():
    kept = {"id": "den", "externalId": "pin-1", "notes": "Pirates.", "secrecy": {"hidden": True, "revealedFields": []}}
    fixed = {"notes": "At war.", "secrecy": kept["secrecy"], "systems": [{**kept, "cell": 1}]}
    made = call("onedice/clusters:generate", {"fixed": fixed, "dice": {"seed": "x"}})["cluster"]
    edits = [{"id": "den", "reroll": True}]
    edited = call("onedice/sectors:edit", {"cluster": made, "edits": edits, "dice": {"seed": "y"}})["cluster"]
    for cluster in (made, edited):
        assert (cluster["notes"], cluster["secrecy"]) == ("At war.", kept["secrecy"])
        assert kept.items() <= cluster["systems"][0].items()
