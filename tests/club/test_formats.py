"""What each release stored opens, whole, in this one.

`stores/format-N.db.gz` is a backup in format N, and `format-N.json.gz` holds its members' keys with the export that
each of them got then. Once released they are never made again: a new format adds a new pair, with
`record_format.py`.
"""

import json
import re

import pytest

from starkeeper.club.migrate import formats
from starkeeper.club.verify import read_export, verify
from support.cases import assert_matches
from support.club import Club, Person, ref, starkeeper
from support.stores import STORES, stored_example


def test_every_format_has_a_stored_example():
    assert sorted(path.name for path in STORES.glob("format-*.db.gz")) == [f"format-{one}.db.gz" for one in formats()]


def as_it_reads_today(export, is_gamekeeper):
    """Later releases may add fields, a restore moves on to a new night, and what was undone is the Gamekeeper's."""
    table = {name: value for name, value in export["table"].items() if name != "night"}
    events = export["events"] if is_gamekeeper else list(map(without_what_was_undone, export["events"]))
    export = {**export, "table": table, "nights": {}, "events": events}
    export = without_unset_conditions(export)
    return export if is_gamekeeper else without_concealed_zeros(export)


def without_unset_conditions(value):
    """Format 1's release gave every Serenity event a condition, even one that changed nobody's."""
    if isinstance(value, list):
        return list(map(without_unset_conditions, value))
    if not isinstance(value, dict):
        return value
    return {name: without_unset_conditions(part) for name, part in value.items() if part != "CONDITION_UNSPECIFIED"}


def without_concealed_zeros(value):
    """Format 1's release wrote a concealed figure as 0."""
    if isinstance(value, list):
        return list(map(without_concealed_zeros, value))
    if not isinstance(value, dict):
        return value
    zeros = [name for name, part in value.items() if "secrecy" in value and (not part or "UNSPECIFIED" in str(part))]
    return {name: without_concealed_zeros(part) for name, part in value.items() if name not in zeros}


def with_format_1_ids(export):
    """Its one hidden combatant had an id that was made from their name."""
    return json.loads(re.sub(r"unknown-[0-9a-f]{4}", "spy", json.dumps(export)))


def without_what_was_undone(event):
    if event["undone"]:
        return {"number": event["number"], "undone": True}
    if "undoes" in event:
        return {**event, "changes": [{**change, "name": ""} for change in event["changes"]]}
    return event


@pytest.mark.parametrize("way_in", [["restore"], ["tables", "import"]], ids=["restored", "imported"])
@pytest.mark.parametrize("number", formats())
def test_a_stored_table_reads_as_it_did_and_plays_on(settings, tmp_path, number, way_in):
    backup, then = stored_example(number, tmp_path)
    starkeeper(settings, *way_in, backup)
    with Club(settings) as club:
        people = [Person(club, key, then["table"]) for key in then["exports"]]
        gamekeeper = people[0]
        for person in people:
            export, today = then["exports"][person.key], person.do("GET", ":export")
            assert_matches(
                with_format_1_ids(today) if number == "1" else today, as_it_reads_today(export, person is gamekeeper)
            )
            assert_matches(today["nights"][0], export["nights"][0])
            for version, second_night_ended in ((export, False), (today, True)):
                verdicts = verify(read_export(json.dumps(version).encode()))
                assert [(verdict.dice > 0, verdict.faults) for verdict in verdicts] == [(True, []), (False, [])]
                assert bool(verdicts[1].night.seed) == second_night_ended
        assert gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")["total"] == then["total"]
        for record in gamekeeper.do("GET", "/records?pageSize=500")["records"]:
            system, _, kind = record["kind"].lower().partition(".")
            if kind in ("fight", "battle", "challenge"):
                reply = gamekeeper.play(f"{system}/{kind}s:advance", {kind: ref(record), "autoPlay": "action"})
                assert reply[kind]["step"] == record["value"]["step"] + 1
