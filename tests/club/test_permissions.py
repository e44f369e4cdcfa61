"""Who may make each call. The letters: nobody, a stranger from another table, an admin with no seat, then the roles."""

import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.club.kinds import keepables
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.wire.json_input import read_message
from support.club import GREY, Person
from support.server import reason_of

WHO = "nxaSPG"
VALUE = {"value": {"@type": "onedice.Character", **GREY}}
PICTURE = find_method("portraits:prepare").example()
ALLOWED = {
    "CreateTable": ("a", {"name": "New"}),
    "ListTables": ("xaSPG", None),
    "GetTable": ("aSPG", None),
    "UpdateTable": ("aG", {"name": "New"}),
    "DeleteTable": ("a", None),
    "ExportTable": ("SPG", None),
    "ListMembers": ("aSPG", None),
    "UpdateMember": ("aG", {"name": "New"}),
    "DeleteMember": ("aG", None),
    "CreateInvitation": ("aG", {}),
    "ListInvitations": ("aG", None),
    "DeleteInvitation": ("aG", None),
    "PreviewInvitation": (WHO, {"code": "unknown"}),
    "AcceptInvitation": (WHO, {"code": "unknown"}),
    "ClaimAdmin": (WHO, {"code": "unknown"}),
    "ListKeys": ("aSPG", None),
    "DeleteKey": ("aG", None),
    "CreateRecord": ("PG", VALUE),
    "ListRecords": ("SPG", None),
    "GetRecord": ("SPG", None),
    "GetRecordParts": ("SPG", None),
    "GetView": ("SPG", None),
    "ListViews": ("SPG", None),
    "PrintRecord": ("SPG", {}),
    "SearchNotes": ("SPG", None),
    "UpdateRecord": ("G", VALUE),
    "ApproveRecord": ("G", {}),
    "DeleteRecord": ("G", None),
    "RestoreRecord": ("G", {}),
    "SetPortrait": ("PG", PICTURE),
    "GetPortrait": ("SPG", None),
    "DeletePortrait": ("PG", None),
    "ListEvents": ("SPG", None),
    "GetEvent": ("SPG", None),
    "WatchEvents": ("SPG", None),
    "UndoEvent": ("G", {"event": 1}),
    "ListNights": ("SPG", None),
    "StartNight": ("G", {}),
    "EndNight": ("G", {}),
    "RecapNight": ("SPG", None),
    "PrintNight": ("SPG", {"night": 9}),
}
MANAGING = [method for method in methods().values() if method.marks.access]


def was_let_in(response):
    assert response.status_code < 500, response.text
    if response.status_code == 404:
        return reason_of(response) not in ("TABLE_NOT_FOUND", "KEY_NOT_FOUND")
    return response.status_code not in (401, 403)


def everyone(club):
    made = club.admin.do("POST", "/v1/tables", {"name": "Ours", "inviteGamekeeper": True})
    gamekeeper = club.admin.accept(made["invitation"])
    people = [Person(club, ""), club.table("Theirs"), club.admin]
    people += [gamekeeper.invite("Sam", "spectator"), gamekeeper.invite("Pia"), gamekeeper]
    return {letter: person.at(gamekeeper.table_id) for letter, person in zip(WHO, people, strict=True)}


def test_each_call_that_manages_tables_lets_in_only_whom_it_should(club):
    people, found = everyone(club), {}
    gamekeeper = people["G"]
    for method in MANAGING:
        found[method.desc.name] = ""
        for letter, person in people.items():
            ids = {"table_id": person.table_id, "event": 1}
            if "{member_id}" in method.path or "{key_id}" in method.path:
                ids["member_id"] = gamekeeper.invite("Someone else").id
                ids["key_id"] = next(
                    k["id"] for k in gamekeeper.do("GET", "/keys")["keys"] if k["memberId"] == ids["member_id"]
                )
            if "{record_id}" in method.path:
                ids["record_id"] = gamekeeper.keep(controllers=[people["P"], people["S"]])["id"]
            # A stream that starts past the end of the log is refused at once, but only after its key is checked.
            path = method.path.format(invitation_id="unknown", **ids) + "?after=99999" * method.streams
            found[method.desc.name] += letter * was_let_in(person.send(method.verb, path, ALLOWED[method.desc.name][1]))
    assert found == {name: letters for name, (letters, _) in ALLOWED.items()}


@pytest.mark.parametrize("letter", "nxaSP")
def test_no_rules_call_changes_a_table_for_someone_who_controls_nothing(sqlite_club, letter):
    people = everyone(sqlite_club)
    for method in methods().values():
        rolls = method.takes_dice and not method.marks.pooled
        if not method.takes_table:
            continue
        request = {name: value for name, value in method.example().items() if name != "dice"}
        holds_record = any(keepables(read_message(method.request_type, request)))
        writes = method.marks.effect == Effect.CREATES or (method.marks.effect == Effect.WRITES and holds_record)
        if writes or letter in "nxa" or (letter == "S" and rolls):
            assert not was_let_in(people[letter].try_play(method.path.removeprefix("/v1/"), request)), method


def test_every_example_plays_at_a_table_for_its_gamekeeper(sqlite_club):
    gamekeeper = sqlite_club.table()
    spectator = gamekeeper.invite("Sam", "spectator")
    for method in methods().values():
        if method.takes_table and method.desc.name != "RunCommand":  # Its example holds its own value.
            request = {name: value for name, value in method.example().items() if name != "dice"}
            if "actions" in request:
                request["actions"] = request["actions"][:1]  # Whether a later one is legal depends on the dice.
            gamekeeper.play(method.path.removeprefix("/v1/"), request)
    assert len(spectator.do("GET", ":export")["events"]) == len(gamekeeper.events())
