"""What each release stored opens, whole, in this one.

`stores/format-N.db.gz` is a backup in format N, and `export-N.db.gz` is the export of its table. `format-N.json.gz`
holds the members' keys, with all that each member could read then. Once released, these files are never made again:
a new format adds three more, with `record_format.py`.
"""

import json
import re

import pytest

from starkeeper.club.migrate import formats
from starkeeper.club.verify import read_export, verify
from support.cases import assert_matches
from support.club import Club, Person, ref, starkeeper
from support.pictures import RED, colour_of, opened
from support.stores import STORES, briefs_of, stored_example, unpacked


def test_every_format_has_a_stored_example():
    assert sorted(path.name for path in STORES.glob("format-*.db.gz")) == [f"format-{one}.db.gz" for one in formats()]


def without_the_night(export):
    """A restore or an import moves on to a new night."""
    table = {name: value for name, value in export["table"].items() if name != "night"}
    return {**export, "table": table, "nights": {}}


def as_format_1_reads_today(export, is_gamekeeper):
    export = without_unset_conditions(export)
    if is_gamekeeper:
        return export
    return without_concealed_zeros({**export, "events": list(map(without_what_was_undone, export["events"]))})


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
    """Format 1's release showed players what was undone."""
    if event["undone"]:
        return {"number": event["number"], "undone": True}
    if "undoes" in event:
        return {**event, "changes": [{**change, "name": ""} for change in event["changes"]]}
    return event


def assert_reads_as_before(person, then, number, is_gamekeeper):
    """A later release may add fields."""
    before, today = then["exports"][person.key], person.do("GET", ":export")
    if number == "1":
        assert_matches(with_format_1_ids(today), as_format_1_reads_today(without_the_night(before), is_gamekeeper))
    else:
        assert_matches(today, without_the_night(before))
    if "briefs" in then:
        assert_matches(briefs_of(person), then["briefs"][person.key])
    assert_matches(today["nights"][0], before["nights"][0])
    for export, second_night_ended in ((before, False), (today, True)):
        verdicts = verify(read_export(json.dumps(export).encode()))
        assert [(verdict.dice > 0, verdict.faults) for verdict in verdicts] == [(True, []), (False, [])]
        assert bool(verdicts[1].night.seed) == second_night_ended


def assert_plays_on(gamekeeper, record):
    system, _, noun = record["kind"].lower().partition(".")
    route, scene = f"{system}/{noun}s:advance", {noun: ref(record)}
    if not gamekeeper.play(route, scene)["turn"]["over"]:
        assert gamekeeper.play(route, {**scene, "autoPlay": "action"})[noun]["step"] == record["value"]["step"] + 1


@pytest.mark.parametrize("way_in", ["restored", "imported"])
@pytest.mark.parametrize("number", formats())
def test_a_stored_table_reads_as_it_did_and_plays_on(settings, tmp_path, number, way_in):
    backup, then = stored_example(number, tmp_path)
    if way_in == "restored":
        starkeeper(settings, "restore", backup)
    else:
        starkeeper(settings, "tables", "import", unpacked(f"export-{number}", tmp_path))
    with Club(settings) as club:
        people = [Person(club, key, then["table"]) for key in then["exports"]]
        gamekeeper = people[0]
        for person in people:
            assert_reads_as_before(person, then, number, person is gamekeeper)
        assert gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")["total"] == then["total"]
        for record in gamekeeper.do("GET", "/records?pageSize=500")["records"]:
            if "portrait" in record["value"]:
                assert colour_of(opened(gamekeeper.do("GET", f"/records/{record['id']}/portrait"))) == RED
            if "step" in record["value"]:
                assert_plays_on(gamekeeper, record)
