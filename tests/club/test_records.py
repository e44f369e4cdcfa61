import pytest

from support.club import GREY, ref

HURT = {**GREY, "health": 2}
PACK = {"remedy": "medi pack"}
CHECK = {"skillName": "Bruiser", "target": 6}


def as_value(character):
    return {"value": {"@type": "onedice.Character", **character}}


def test_records_are_listed_in_pages_by_kind(club):
    gamekeeper = club.table()
    for number in range(5):
        gamekeeper.keep({**GREY, "name": str(number)})
    pages, token = [], ""
    while token or not pages:
        page = gamekeeper.do("GET", f"/records?pageSize=2&kind=onedice.Character&pageToken={token}")
        pages.append([record["name"] for record in page["records"]])
        token = page["nextPageToken"]
    assert pages == [["0", "1"], ["2", "3"], ["4"]]
    assert gamekeeper.do("GET", "/records?kind=onedice.Ship")["records"] == []


def test_a_record_is_checked_before_it_is_kept(sqlite_club):
    gamekeeper = sqlite_club.table()
    response = gamekeeper.send("POST", "/records", as_value({**GREY, "strong": 101}))
    assert response.json()["error"]["details"][1]["fieldViolations"][0]["field"] == "value.strong"
    assert gamekeeper.refused("POST", "/records", {"value": {"@type": "onedice.Options"}}) == "INVALID_FIELD"
    assert gamekeeper.refused("POST", "/records", {"value": GREY}) == "INVALID_FIELD"


def test_a_stale_etag_is_refused_everywhere(club):
    gamekeeper = club.table()
    old = gamekeeper.keep(HURT)
    path = f"/records/{old['id']}"
    new = gamekeeper.do("PATCH", path, {"etag": old["etag"], **as_value({**HURT, "health": 3})})
    assert gamekeeper.refused("PATCH", path, {"etag": old["etag"], **as_value(GREY)}) == "STALE_ETAG"
    assert gamekeeper.refused("PATCH", path, {"value": old["value"]}) == "STALE_ETAG"
    assert gamekeeper.refused("DELETE", f"{path}?etag={old['etag']}") == "STALE_ETAG"
    assert (
        gamekeeper.cannot_play("onedice/patients:dose", {"patient": ref(old, etag=old["etag"]), **PACK}) == "STALE_ETAG"
    )
    healed = gamekeeper.play("onedice/patients:dose", {"patient": ref(new, etag=new["etag"]), **PACK})["patient"]
    assert healed["record"]["etag"] == gamekeeper.do("GET", path)["etag"] != new["etag"]
    assert gamekeeper.value(old)["health"] == 5


def test_a_deleted_record_can_be_restored(club):
    gamekeeper = club.table()
    grey = gamekeeper.keep()
    gamekeeper.do("DELETE", f"/records/{grey['id']}")
    assert gamekeeper.do("GET", "/records")["records"] == []
    assert gamekeeper.do("GET", "/records?showDeleted=true")["records"][0]["deleted"]
    assert gamekeeper.cannot_play("onedice/checks:resolve", {"character": ref(grey), **CHECK}) == "RECORD_DELETED"
    assert gamekeeper.do("POST", f"/records/{grey['id']}:restore")["name"] == "Grey Asher"


def test_only_a_creating_call_stores_inline_values(sqlite_club):
    gamekeeper = sqlite_club.table()
    assert "record" not in gamekeeper.play("onedice/patients:dose", {"patient": HURT, **PACK})["patient"]
    choices = {"strong": 3, "clever": 1, "quick": 2, "job": "Bodyguard", "skills": {"Climb": 2, "Swim": 2}}
    built = gamekeeper.play("onedice/characters:build", choices)["character"]
    assert [record["id"] for record in gamekeeper.do("GET", "/records")["records"]] == [built["record"]["id"]]


def test_a_player_submits_a_character_and_cannot_change_it_once_approved(club):
    gamekeeper = club.table()
    pia, ole = gamekeeper.invite("Pia"), gamekeeper.invite("Ole")
    mine = pia.keep()
    path, check = f"/records/{mine['id']}", {"character": ref(mine), **CHECK}
    assert (mine["pending"], mine["controllers"]) == (True, [pia.id])
    assert ole.refused("GET", path) == "RECORD_NOT_FOUND"
    assert pia.cannot_play("onedice/checks:resolve", check) == "RECORD_PENDING"
    swapped = pia.do("PATCH", path, as_value({**GREY, "quick": 3}))
    assert gamekeeper.refused("POST", f"{path}:approve", {"etag": mine["etag"]}) == "STALE_ETAG"
    gamekeeper.do("POST", f"{path}:approve", {"etag": swapped["etag"]})
    assert pia.refused("PATCH", path, as_value({**GREY, "strong": 99})) == pia.refused("DELETE", path) == "FORBIDDEN"
    assert "3 (Strong) + 2 (Bruiser)" in pia.play("onedice/checks:resolve", check)["trace"]["lines"][0]
    assert ole.cannot_play("onedice/checks:resolve", check) == "NOT_YOURS"
    gamekeeper.do("PATCH", path, {"controllers": {"memberIds": [ole.id]}})
    assert ole.play("onedice/checks:resolve", check)["total"] >= 6
    assert pia.cannot_play("onedice/checks:resolve", check) == "NOT_YOURS"


def test_a_player_cannot_forge_a_figure(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    mine, theirs = gamekeeper.keep(HURT, controllers=[pia]), gamekeeper.keep(HURT)
    forged = {**GREY, "strong": 99, **ref(mine)}
    assert pia.play("onedice/checks:resolve", {"character": forged, **CHECK})["total"] <= 11
    treat = {"patient": ref(mine), "mending": "one die"}
    claimed = ref(theirs, controllers=[pia.id])
    assert pia.cannot_play("onedice/patients:treat", {"healer": claimed, **treat}) == "NOT_YOURS"
    assert pia.cannot_play("onedice/patients:treat", {"healer": GREY, **treat}) == "RECORD_NEEDED"
    assert pia.cannot_play("onedice/patients:dose", {"patient": ref(mine), **PACK}) == "FORBIDDEN"
    assert pia.cannot_play("onedice/patients:rest", {"patients": [ref(mine)], "hours": 99}) == "FORBIDDEN"
    rules = {"options": {"halfDieRoundsUp": True}}
    assert pia.cannot_play("onedice/patients:treat", {"healer": ref(mine), **treat, **rules}) == "GAMEKEEPER_ONLY"
    assert pia.refused("POST", "/records", as_value({**GREY, "secrecy": {"hidden": True}})) == "GAMEKEEPER_ONLY"
    assert gamekeeper.value(mine)["health"] == 2


def test_one_record_cannot_be_changed_twice_in_a_call(sqlite_club):
    gamekeeper = sqlite_club.table()
    grey = gamekeeper.keep(HURT)
    assert (
        gamekeeper.cannot_play("onedice/patients:rest", {"patients": [ref(grey)] * 2, "hours": 12}) == "RECORD_REPEATED"
    )


def test_house_rules_are_set_once_for_the_table(club):
    gamekeeper = club.table()
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", "halfDieRoundsUp": True}]})
    treat = {"healer": ref(gamekeeper.keep(HURT)), "mending": "half die", "dice": {"faces": [6, 5]}}
    assert gamekeeper.play("onedice/patients:treat", treat)["healed"] == 3
    assert gamekeeper.refused("PATCH", "", {"options": [{"@type": "onedice.Character"}]}) == "INVALID_FIELD"


def test_a_repeated_request_acts_once_whoever_sends_it(club):
    gamekeeper = club.table()
    pia, spectator = gamekeeper.invite("Pia"), gamekeeper.invite("Sam", "spectator")
    grey = gamekeeper.keep({**HURT, "gamekeeperNotes": "a clone"})
    dose, request_id = {"patient": ref(grey), **PACK}, "any text \0 " + "é" * 200
    first = gamekeeper.play("onedice/patients:dose", dose, requestId=request_id)
    assert gamekeeper.play("onedice/patients:dose", dose, requestId=request_id) == first
    del first["patient"]["gamekeeperNotes"]
    assert pia.play("onedice/patients:dose", dose, requestId=request_id) == first
    assert spectator.play("onedice/patients:dose", dose, requestId=request_id) == first
    assert gamekeeper.value(grey)["health"] == 4
    assert gamekeeper.cannot_play("dice:roll", {"expression": "d6"}, requestId=request_id) == "REQUEST_ID_REUSED"
    assert club.table("Other").play("dice:roll", {"expression": "d1"}, requestId=request_id)["total"] == 1


def test_the_order_of_a_map_does_not_make_a_request_different(sqlite_club):
    gamekeeper = sqlite_club.table()
    skills = [{"Climb": 1, "Swim": 1}, {"Swim": 1, "Climb": 1}]
    made = [
        gamekeeper.do("POST", "/records", {**as_value({**GREY, "skills": one}), "requestId": "r"}) for one in skills
    ]
    assert made[0] == made[1]
    assert len(gamekeeper.do("GET", "/records")["records"]) == 1


def test_undo_takes_back_the_latest_change_and_then_the_one_before(club):
    gamekeeper = club.table()
    one, two = gamekeeper.keep(HURT), gamekeeper.keep(HURT)
    rest = gamekeeper.play("onedice/patients:rest", {"patients": [ref(one), ref(two)], "hours": 24})
    roll = gamekeeper.play("dice:roll", {"expression": "d6"})["trace"]
    pia, rested = gamekeeper.invite("Pia"), rest["trace"]["event"]
    assert gamekeeper.do("GET", "/events")["undoableEvent"] == rested
    assert gamekeeper.refused("POST", "/events:undo", {"event": roll["event"]}) == "NOT_LATEST_CHANGE"
    gamekeeper.do("POST", "/events:undo", {"event": rested})
    assert gamekeeper.refused("POST", "/events:undo", {"event": rested}) == "NOT_LATEST_CHANGE"
    for before, after in zip((one, two), rest["patients"], strict=True):
        assert pia.value(before)["health"] == 2
        assert pia.value(before)["record"]["etag"] not in (before["etag"], after["record"]["etag"])
    assert pia.events()[rested - 1]["undone"]
    assert pia.events()[-1]["undoes"] == rested
    assert pia.play("dice:roll", {"expression": "d6"})["trace"]["call"] == roll["call"] + 1
    gamekeeper.do("POST", "/events:undo", {"event": rested - 1})
    assert [record["id"] for record in pia.do("GET", "/records")["records"]] == [one["id"]]


@pytest.mark.parametrize("route", ["onedice/odds:calculate", "onedice/sheets:print"])
def test_a_call_that_neither_rolls_nor_saves_is_no_event(sqlite_club, route):
    gamekeeper = sqlite_club.table()
    grey, spectator = ref(gamekeeper.keep()), gamekeeper.invite("Sam", "spectator")
    before = spectator.events()
    assert spectator.play(route, {"characters": [grey]} if "print" in route else {"character": grey, **CHECK})
    assert spectator.events() == before


def test_a_stored_fight_lands_its_hits_on_the_stored_sheet_and_holds_on_to_it(club):
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")
    grey = gamekeeper.keep({**GREY, "quick": 20}, controllers=[pia])
    ogre = gamekeeper.keep(
        {"name": "Ogre", "npc": True, "strong": 1, "clever": 1, "quick": 1, "maxHealth": 50, "health": 40}
    )
    combatants = [{"id": "grey", "character": ref(grey)}, {"id": "ogre", "character": ref(ogre)}]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]

    def advance(*actions):
        return "onedice/fights:advance", {"fight": ref(fight), "actions": list(actions)}

    punch = {"actor": "grey", "target": "ogre", "attack": {}}
    assert pia.cannot_play(*advance({"actor": "ogre", "wait": {}})) == "NOT_YOURS"
    assert pia.cannot_play(*advance({"wait": {}})) == "NOT_YOURS"
    assert pia.cannot_play(*advance(punch, punch)) == "NOT_YOUR_TURN"
    assert gamekeeper.events()[-1]["kind"] == "EVENT_KIND_ATTEMPT", "the first punch was rolled before the refusal"
    (face,) = [roll["face"] for roll in pia.play(*advance(punch))["trace"]["rolls"]]
    left = 40 - (face + 3 + 2 - 3)  # Strong 3 and Bruiser 2 against Defence 3.
    assert pia.value(ogre)["health"] == left
    gamekeeper.play("onedice/patients:dose", {"patient": ref(ogre), **PACK})
    assert pia.play(*advance())["fight"]["combatants"][1]["character"]["health"] == left + 2

    assert gamekeeper.refused("DELETE", f"/records/{ogre['id']}") == "RECORD_IN_USE"
    for record in (fight, ogre):
        gamekeeper.do("DELETE", f"/records/{record['id']}")
    assert gamekeeper.refused("POST", f"/records/{fight['id']}:restore") == "RECORD_DELETED"
