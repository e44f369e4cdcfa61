import pytest

from starkeeper.club import people
from starkeeper.club.rpc import member
from support.club import Person


def test_an_admin_runs_a_table_that_they_make_for_themselves(club):
    gamekeeper = club.table()
    assert club.admin.at(gamekeeper.table_id).do("GET", "")["member"]["id"] == gamekeeper.id
    assert club.admin.at(gamekeeper.table_id).play("dice:roll", {"expression": "d1"})["total"] == 1


def test_an_admin_makes_a_table_for_someone_else_and_can_replace_them(club):
    made = club.admin.do("POST", "/v1/tables", {"name": "Ada's", "gamekeeperName": "Ada", "inviteGamekeeper": True})
    admin, ada = club.admin.at(made["table"]["id"]), club.admin.accept(made["invitation"])
    assert "key" not in made
    assert admin.refused("GET", "/events") == admin.cannot_play("dice:roll", {"expression": "d6"}) == "FORBIDDEN"
    assert admin.refused("DELETE", f"/members/{ada.id}") == "LAST_GAMEKEEPER"
    ben = admin.invite("Ben", "gamekeeper")
    admin.do("DELETE", f"/members/{ada.id}")
    assert ada.refused("GET", "") == "BAD_KEY"
    assert ben.events()[-1]["summary"] == "An admin removed Ada."
    assert [table["name"] for table in admin.do("GET", "/v1/tables")["tables"]] == ["Ada's"]


def test_an_invitation_works_once_and_a_preview_does_not_use_it(club):
    gamekeeper, guest = club.table(), Person(club, "")
    code = {"code": gamekeeper.do("POST", "/invitations", {"name": "Pia"})["code"]}
    assert guest.do("POST", "/v1/invitations:preview", code)["tableName"] == "Tuesday"
    assert guest.do("POST", "/v1/invitations:accept", code)["member"]["role"] == "ROLE_PLAYER"
    assert guest.refused("POST", "/v1/invitations:accept", code) == "INVITATION_NOT_FOUND"


def test_an_invitation_expires_and_can_be_withdrawn(club, monkeypatch):
    gamekeeper = club.table()
    short, withdrawn, kept = (gamekeeper.do("POST", "/invitations", {"hours": hours}) for hours in (1, 2, 2))
    gamekeeper.do("DELETE", f"/invitations/{withdrawn['id']}")
    monkeypatch.setattr(member, "now", lambda: people.now() + 3_600_001)
    for invitation in (short, withdrawn):
        body = {"code": invitation["code"], "name": "Late"}
        assert gamekeeper.refused("POST", "/v1/invitations:accept", body) == "INVITATION_NOT_FOUND"
    listed = gamekeeper.do("GET", "/invitations")["invitations"]
    assert listed == [{name: value for name, value in kept.items() if name != "code"}]


def test_a_refused_acceptance_leaves_the_invitation_usable(club):
    gamekeeper = club.table()
    invitation = gamekeeper.do("POST", "/invitations")
    assert gamekeeper.refused("POST", "/v1/invitations:accept", {"code": invitation["code"]}) == "INVALID_FIELD"
    assert gamekeeper.accept(invitation, "Pia").table_id == gamekeeper.table_id


def test_a_lost_phone_is_shut_out_with_whatever_it_invited(club):
    gamekeeper = club.table()
    phone = gamekeeper.invite("Pia")
    thiefs_way_back = phone.do("POST", "/invitations", {"memberId": phone.id})
    again = gamekeeper.accept(gamekeeper.do("POST", "/invitations", {"memberId": phone.id, "revokeKeys": True}))
    assert (again.id, again.do("GET", "")["member"]["name"]) == (phone.id, "Pia")
    assert phone.refused("GET", "") == "BAD_KEY"
    assert phone.refused("POST", "/v1/invitations:accept", {"code": thiefs_way_back["code"]}) == "INVITATION_NOT_FOUND"


def test_each_device_has_its_own_key_which_can_be_revoked_alone(club):
    gamekeeper = club.table()
    phone = gamekeeper.invite("Pia")
    laptop = phone.accept(phone.do("POST", "/invitations", {"memberId": phone.id}))
    listed = laptop.do("GET", "/keys")["keys"]
    assert sorted(key["current"] for key in listed) == [False, True]
    laptop.do("DELETE", f"/keys/{next(key['id'] for key in listed if not key['current'])}")
    assert phone.refused("GET", "") == "BAD_KEY"
    gamekeepers_key = next(key for key in gamekeeper.do("GET", "/keys")["keys"] if key["current"])
    assert laptop.refused("DELETE", f"/keys/{gamekeepers_key['id']}") == "KEY_NOT_FOUND"


def test_the_last_gamekeeper_cannot_leave_or_step_down(club):
    gamekeeper = club.table()
    pia, me = gamekeeper.invite("Pia"), f"/members/{gamekeeper.id}"
    assert gamekeeper.refused("DELETE", me) == gamekeeper.refused("PATCH", me, {"role": "player"}) == "LAST_GAMEKEEPER"
    assert pia.refused("PATCH", f"/members/{pia.id}", {"role": "gamekeeper"}) == "FORBIDDEN"
    way_back = gamekeeper.do("POST", "/invitations", {"role": "gamekeeper", "name": "Me again"})
    gamekeeper.do("PATCH", f"/members/{pia.id}", {"role": "gamekeeper"})
    pia.do("PATCH", me, {"role": "spectator"})
    assert gamekeeper.cannot_play("dice:roll", {"expression": "d6"}) == "FORBIDDEN"
    assert pia.refused("POST", "/v1/invitations:accept", {"code": way_back["code"]}) == "INVITATION_NOT_FOUND"
    gamekeeper.do("DELETE", me)
    assert [one["name"] for one in pia.do("GET", "/members")["members"]] == ["Pia"]


def test_a_key_learns_nothing_of_another_table(club):
    mine, other = club.table("Mine"), club.table("Other")
    record = other.keep()
    real, unreal = (mine.at(table_id).send("GET", "/events") for table_id in (other.table_id, "0" * 16))
    assert real.status_code == 404
    assert real.text.replace(other.table_id, "0" * 16) == unreal.text
    assert mine.refused("GET", f"/records/{record['id']}") == "RECORD_NOT_FOUND"
    assert mine.refused("PATCH", f"/members/{other.id}", {"name": "x"}) == "MEMBER_NOT_FOUND"
    assert [table["name"] for table in mine.do("GET", "/v1/tables")["tables"]] == ["Mine"]


def test_an_archived_table_is_read_only_and_only_then_can_be_deleted(club):
    gamekeeper, bystander = club.table(), club.table("Bystander")
    record = gamekeeper.keep()
    admin = club.admin.at(gamekeeper.table_id)
    assert admin.refused("DELETE", "") == "TABLE_NOT_ARCHIVED"
    gamekeeper.do("PATCH", "", {"archived": True})
    assert gamekeeper.cannot_play("dice:roll", {"expression": "d6"}) == "TABLE_ARCHIVED"
    assert gamekeeper.refused("DELETE", f"/records/{record['id']}") == "TABLE_ARCHIVED"
    assert gamekeeper.value(record)["name"] == "Grey Asher"
    assert gamekeeper.refused("DELETE", "") == "FORBIDDEN"
    admin.do("DELETE", "")
    assert gamekeeper.refused("GET", "") == "BAD_KEY"
    assert [table["id"] for table in club.admin.do("GET", "/v1/tables")["tables"]] == [bystander.table_id]


@pytest.mark.parametrize("name", ["Robert'); DROP TABLE members;--", "<b>%s</b> \\ 星"])
def test_a_name_stays_text(club, name):
    gamekeeper = club.table(name)
    assert gamekeeper.invite(name).do("GET", "")["member"]["name"] == gamekeeper.do("GET", "")["table"]["name"] == name
    assert gamekeeper.refused("GET", "/records/%00'") == "RECORD_NOT_FOUND"


def test_keys_and_codes_are_stored_only_as_hashes(sqlite_club):
    gamekeeper = sqlite_club.table("A name that is stored")
    code = gamekeeper.do("POST", "/invitations")["code"]
    stored = b"".join(path.read_bytes() for path in sqlite_club.settings.data_dir.iterdir())
    assert b"A name that is stored" in stored
    assert [secret for secret in (code, gamekeeper.key, sqlite_club.admin.key) if secret.encode() in stored] == []
