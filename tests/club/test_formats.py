"""What each release stored opens, whole, in this one.

`stores/format-N.db.gz` is a backup in format N, and `format-N.json.gz` holds its members' keys with the export that
each of them got then. Once released they are never made again: a new format adds a new pair, with
`record_format.py`.
"""

import gzip
import json
from pathlib import Path

import pytest

from starkeeper.club.backup import restore
from starkeeper.club.migrate import newest_format
from starkeeper.club.verify import read_export, verify
from support.cases import assert_matches
from support.club import Club, Person, ref

STORES = Path(__file__).with_name("stores")
FORMATS = sorted(path.name.removesuffix(".db.gz") for path in STORES.glob("*.db.gz"))


def test_todays_format_has_a_stored_example():
    assert f"format-{newest_format()}" in FORMATS


@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_table_reads_as_it_did_and_plays_on(settings, tmp_path, name):
    backup = tmp_path / "backup.db"
    backup.write_bytes(gzip.decompress((STORES / f"{name}.db.gz").read_bytes()))
    then = json.loads(gzip.decompress((STORES / f"{name}.json.gz").read_bytes()))
    restore(settings, backup, tmp_path / "replaced.db")
    with Club(settings) as club:
        people = [Person(club, key, then["table"]) for key in then["exports"]]
        for person in people:
            # Later releases may add fields, and a restore moves on to a new night.
            export, today = then["exports"][person.key], person.do("GET", ":export")
            settings_then = {name: value for name, value in export["table"].items() if name != "night"}
            assert_matches(today, {**export, "table": settings_then, "nights": {}})
            assert_matches(today["nights"][0], export["nights"][0])
            verdicts = verify(read_export(json.dumps(export).encode()))
            assert [(verdict.dice > 0, verdict.faults) for verdict in verdicts] == [(True, []), (False, [])]
        gamekeeper = people[0]
        assert gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")["total"] == then["total"]
        for record in gamekeeper.do("GET", "/records?pageSize=500")["records"]:
            system, _, kind = record["kind"].lower().partition(".")
            if kind in ("fight", "battle", "challenge"):
                reply = gamekeeper.play(f"{system}/{kind}s:advance", {kind: ref(record), "autoPlay": "action"})
                assert reply[kind]["step"] == record["value"]["step"] + 1
