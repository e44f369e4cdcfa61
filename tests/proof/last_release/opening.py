"""Holds today's code to a table that the last release played: it reads as it did, and play goes on."""

import json
from collections import Counter

from bench.skirmishes import noun_of
from proof.last_release.differences import count_fields, differences, is_blank
from proof.last_release.playing import SECRETS, take_turns
from release.promises import messages_in
from starkeeper.club.verify import read_export, verify
from starkeeper.gen.v1.marks_pb import ext_derived, ext_secret
from starkeeper.wire.schema import own_files
from support import pdf
from support.club import Person, ref

_CONCEALED = {
    field.json_name
    for message in messages_in(own_files())
    for field in message.fields
    if field.proto.options and (field.proto.options[ext_secret] or field.proto.options[ext_derived])
}
"""The fields that players may be refused. The release showed them some that have since been marked."""
_UNDOS = 3


def check_table(http, played, *, is_copy):
    """Return what was checked, by kind. A fault is an `AssertionError`."""
    members = [member.through(http) for member in played.members]
    done = Counter(fields=_compare(members, played.exports, is_copy))
    _use_keys(http, played, members)
    if not is_copy:
        done["prints"] = _print(*members[:2])
    _undo(members[0])
    done["scenes played on"] = _play_on(*members[:2])
    members[0].do("POST", "/nights:end")
    for member in members:
        export = member.send("GET", ":export").content
        verdicts = verify(read_export(export))
        assert [verdict.faults for verdict in verdicts if verdict.faults] == []
        done["dice verified"] += sum(verdict.dice for verdict in verdicts)
        assert member is members[0] or _secrets_in(export.decode()) == []
    return done


def _secrets_in(text):
    return [secret for secret in SECRETS if secret.lower() in text.lower()]


def _compare(members, exports, is_copy):
    """The Gamekeeper loses nothing, and the others are shown nothing new. Return how many fields were compared."""
    renamed = set()
    for member, before in zip(members, exports, strict=True):
        is_gamekeeper = member is members[0]
        now = member.do("GET", ":export")
        old, new = (_comparable(one, before, is_gamekeeper, is_copy) for one in (before, now))
        found = list(differences(old, new))
        if is_gamekeeper:
            renamed = {
                (one.old, one.new) for one in found if one.path.endswith(("combatants[].id", "participants[].id"))
            }
        faults = [one for one in found if not _is_expected(one, renamed, is_gamekeeper)]
        assert faults == [], faults[:5]
    return sum(map(count_fields, exports))


def _comparable(export, before, is_gamekeeper, is_copy):
    """Leave out what was undone, which is now the Gamekeeper's alone, and the night that a restore or import ends."""
    export = dict(export)
    if is_copy:
        export["table"] = export["table"] | {"night": None, "lastEvent": None}
        export["events"] = export["events"][: len(before["events"])]
        export["nights"] = export["nights"][: len(before["nights"]) - 1]
    if not is_gamekeeper:
        export["events"] = [event for event in export["events"] if not event["undone"] and "undoes" not in event]
    return export


def _is_expected(difference, renamed, is_gamekeeper):
    path, old, new = difference
    if isinstance(old, str) and (old, new) in renamed:
        return True
    if path.endswith(".trace.private"):
        return old is None
    return not is_gamekeeper and is_blank(new) and path.rpartition(".")[2] in _CONCEALED


def _use_keys(http, played, members):
    gamekeeper = members[0]
    assert Person(http, played.revoked_key, gamekeeper.table_id).refused("GET", "") == "BAD_KEY"
    assert gamekeeper.accept(played.invitation, "Latecomer").play("dice:roll", {"expression": "d6"})["total"]
    repeated = gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")
    assert list(differences(played.roll, repeated)) == []
    approved = gamekeeper.do("POST", f"/records/{played.submission['id']}:approve", {"etag": played.submission["etag"]})
    assert not approved["pending"]


def _records(member):
    return member.do("GET", "/records?pageSize=500")["records"]


def _print(gamekeeper, player):
    """View every record, and print the last of each kind, each night's report and two battles' reports."""
    texts = {}
    for member in (gamekeeper, player):
        records = _records(member)
        views = [member.do("GET", f"/records/{record['id']}:view") for record in records]
        sheets = {record["kind"]: record for record in records if "step" not in record["value"]}
        prints = [member.do("POST", f"/records/{one['id']}:print", {"withSecrets": True}) for one in sheets.values()]
        prints += [member.do("POST", "/nights:print", {"night": night}) for night in (1, 2)]
        prints += [_battle_report(member, game, member is gamekeeper) for game in ("onedice", "empires")]
        texts[member] = [json.dumps(views), *map(pdf.text, prints)]
    assert {"Duke Traitor", "Pirate Haven"} <= set(_secrets_in(" ".join(texts[gamekeeper])))
    assert _secrets_in(" ".join(texts[player])) == []
    return sum(len(one) - 1 for one in texts.values())


def _battle_report(member, game, is_gamekeeper):
    """Print the finished battle from the replies that the release logged."""
    scene = next(one for one in _records(member) if one["kind"] == f"{game}.Battle" and "Wren" in json.dumps(one))
    played = [event for event in member.events() if any(one["record"]["id"] == scene["id"] for one in event["changes"])]
    replies = [{"events": event["result"]["events"]} for event in played if "result" in event]
    request = {"replies": [*replies, {"battle": ref(scene)}], "edition": "gamekeeper" if is_gamekeeper else "player"}
    report = member.play(f"{game}/battleReports:print", request)
    assert ("round 1" if is_gamekeeper else "wren") in pdf.text(report).lower()
    return report


def _undo(gamekeeper):
    """Take back the approval, and then changes that the release logged."""
    for _ in range(1 + _UNDOS):
        event = gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]
        gamekeeper.do("POST", "/events:undo", {"event": event})
        assert gamekeeper.do("GET", f"/events/{event}")["undone"]


def _play_on(gamekeeper, player):
    """Play a turn of each unfinished scene, and then play each to its end. Return how many there were."""
    scenes = [
        (record["kind"].lower().replace(".", "/") + "s", record)
        for record in _records(gamekeeper)
        if "step" in record["value"]
    ]

    def advance(route, record, **request):
        return gamekeeper.play(f"{route}:advance", {noun_of(route): ref(record), **request})["turn"]

    unfinished = [scene for scene in scenes if not advance(*scene)["over"]]
    for route, record in unfinished:
        take_turns(gamekeeper, player, route, {noun_of(route): ref(record)}, 1)
    for scene in unfinished:
        assert advance(*scene)["over"] or advance(*scene, autoPlay="to end")["over"]
    return len(unfinished)
