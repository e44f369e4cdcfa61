"""Finding trouble by commands alone, and what it leaves on everyone's sheets."""

import json

import pytest

from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.fight_setting_pb import BadAir
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.systems.onedice.rules.campaign.worlds import air_of, gravity_of
from support.any_game import Alone, Seated, assert_sound, commands_in
from support.calls import call
from support.club import ref

SHIP = "onedice.Ship"
INES = {"name": "Ines", "strong": 1, "clever": 3, "quick": 2, "skills": {"Shooting": 2}}
ODUYA = {"name": "Oduya", "strong": 3, "clever": 1, "quick": 2}
TARN = {"name": "Tarn", "size": 1, "atmosphere": 0}
KESTREL = {"name": "Kestrel", "model": "Lone Trader", "position": {"system": TARN}}


def command(view, key):
    return next(one for one in commands_in(view) if one["id"].partition(":")[0] == key)


def overrule(seat, target, ruling, amount=1):
    return seat.run({"commandId": "overrule", "targets": [target], "inputs": {"ruling": ruling, "amount": amount}})


@pytest.fixture
def party(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia, ken = gamekeeper.invite("Pia"), gamekeeper.invite("Ken")
    ines, oduya = gamekeeper.keep(INES, controllers=[pia]), gamekeeper.keep(ODUYA, controllers=[ken])
    officers = [{"character": ref(ines), "stations": ["command"]}, {"character": ref(oduya), "stations": ["helm"]}]
    return gamekeeper, ken, ines, gamekeeper.keep({**KESTREL, "officers": officers}, SHIP)


def test_gravity_and_air_follow_the_codes():
    by_size = [gravity_of(StarSystem(size=size)).name for size in range(7)]
    assert by_size == ["ZERO", "LOW", "STANDARD", "STANDARD", "STANDARD", "HIGH", "HIGH"]
    assert gravity_of(StarSystem(main_world=MainWorldKind.SPACE_STATION)) == Gravity.STANDARD
    assert gravity_of(StarSystem()) == Gravity.UNSPECIFIED
    tainted = [air_of(StarSystem(atmosphere=code, tainted=True)).name for code in range(1, 7)]
    assert tainted == ["THIN", "TAINTED", "TAINTED", "TAINTED", "TAINTED", "EXOTIC"]
    assert air_of(StarSystem(atmosphere=6, exotic_atmosphere="High")) == BadAir.UNSPECIFIED


def test_a_battle_by_commands_hurts_an_officer_pays_experience_and_leaves_a_prize(party):
    gamekeeper, ken, ines, ship = party
    sheet = Seated(gamekeeper, ship["id"])
    inputs = {"foe": "Lone Trader", "name": "Raider", "range": "close", "detected": True}
    start = {"commandId": "start-battle", "inputs": inputs}
    [battle_id] = sheet.run(start, requestId="once")["newRecordIds"]
    assert sheet.run(start, requestId="once")["newRecordIds"] == [battle_id]
    battle = Seated(gamekeeper, battle_id)

    # Of 8 casualties, two are the hands, and the officers take three each.
    hit = overrule(battle, "kestrel", "damage", 4)
    assert hit["newRecordIds"] == []
    assert gamekeeper.value(ines)["condition"] == "CONDITION_UNCONSCIOUS"
    assert "Ines falls unconscious" in ken.events()[-1]["summary"]
    overrule(battle, "raider", "skip")
    offered = ken.play("onedice/battles:advance", {"battle": ref({"id": battle_id})})["legalActions"]
    assert any("surrender" in one["action"] for one in offered), "the captain is down, so the pilot may command"

    overrule(battle, "raider", "surrenders")
    assert gamekeeper.value(ines)["experience"] == 5 * 15 // 2
    gamekeeper.play("onedice/patients:rest", {"patients": [ref(ines)], "hours": 12})
    crew = next(bar for bar in sheet.view()["piece"]["bars"] if bar["key"] == "crew")
    assert (crew["value"], crew["max"]) == (2, 4)

    [prize_id] = sheet.run({"commandId": "keep-prize"})["newRecordIds"]
    assert command(Seated(gamekeeper, prize_id).view(), "post")


def test_a_fight_by_command_is_set_where_the_ship_is(party):
    gamekeeper, ken, _, ship = party
    boss = gamekeeper.keep({**ODUYA, "name": "Vex", "npc": True}, visibility="gamekeeper")
    sheet = Seated(gamekeeper, ship["id"])
    assert "start-fight" not in json.dumps(Seated(ken, ship["id"]).view())
    where = next(one for one in command(sheet.view(), "start-fight")["inputs"] if one["key"] == "where")
    assert (where["default"], where["choices"][0]["help"]) == (
        "indoors",
        "Low gravity. The vacuum would harm Ines and Oduya.",
    )
    started = sheet.run({"commandId": "start-fight", "inputs": {"foe": boss["id"], "where": "outdoors"}})
    assert_sound(view := Seated(ken, started["newRecordIds"][0]).view())
    conditions = {one["name"]: [each["key"] for each in one["conditions"]] for one in view["scene"]["pieces"]}
    assert conditions == {"Ines": ["bad-air"], "Oduya": ["bad-air"], "Vex": []}
    assert "Outdoors on Tarn" in json.dumps(view["scene"]["board"])


@pytest.mark.parametrize("by_ship", [False, True])
def test_a_scene_names_no_hidden_world_or_foe(sqlite_club, by_ship):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    oduya = gamekeeper.keep(ODUYA, controllers=[ken])
    setting = {"system": {**TARN, "secrecy": {"hidden": True}}}
    if by_ship:
        setting = {"ship": ref(gamekeeper.keep(KESTREL, SHIP, visibility="gamekeeper"))}
    foe = {"npcName": "Thief", "name": "Vex", "secrecy": {"revealedFields": []}}
    start = {"combatants": [{"character": ref(oduya)}, foe], "setting": setting}
    fight = gamekeeper.play("onedice/fights:start", start)["fight"]["record"]
    told = json.dumps([Seated(ken, fight["id"]).view(), ken.events(), ken.do("GET", ":export")]).lower()
    assert [word for word in ("tarn", "kestrel", "vex", "thief", "vacuum") if word in told] == ["vacuum"]
    assert "Outdoors on Tarn" in json.dumps(Seated(gamekeeper, fight["id"]).view())


def test_the_officers_of_a_concealed_ship_are_hurt_out_of_sight(party):
    gamekeeper, ken, _, ship = party
    officers = [{"character": {**INES, "name": "Vex", "npc": True}}]
    raider = {"model": "Lone Trader", "npc": True, "officers": officers, "secrecy": {"revealedFields": ["name"]}}
    ships = [{"side": "Us", "ship": ref(ship)}, {"id": "foe", "side": "Them", "ship": raider}]
    battle = gamekeeper.play("onedice/battles:start", {"combatants": ships, "detected": True})["battle"]["record"]
    hit = overrule(Seated(gamekeeper, battle["id"]), "foe", "damage", 4)
    assert "Vex falls unconscious" in " ".join(hit["trace"]["lines"])
    told = json.dumps(ken.events())
    assert "Oduya gains 37 Experience" in told
    assert [word for word in ("Vex", "(Strong) \\u00d7", "casualties,") if word in told] == []


def test_off_a_table_a_fight_is_carried_back_to_the_ship():
    ship = {"@type": SHIP, **KESTREL, "officers": [{"character": {**ODUYA, "externalId": "oduya"}}]}
    sheet = Alone(ship)
    sheet.run({"commandId": "start-fight", "inputs": {"foe": "npc Thief", "name": "Vex"}})
    fight = Alone(sheet.others[-1], [sheet.value])
    fight.run({"commandId": "end", "inputs": {"winner": "side adventurers"}})
    assert fight.others[0]["officers"][0]["character"]["experience"] == 40


def test_a_party_with_no_ship_starts_a_fight_from_a_characters_sheet():
    ines, oduya = ({"@type": "onedice.Character", **one} for one in (INES, ODUYA))
    fight = Alone(ines, [oduya]).run({"commandId": "start-fight"})["others"][-1]
    assert {one["id"]: one.get("mooks", {}).get("count") for one in fight["combatants"]} == {
        "ines": None,
        "oduya": None,
        "mooks": 2,
    }


def test_a_forecast_feels_the_air():
    def chance(**more):
        start = {"combatants": [{"character": ODUYA}, {"npcName": "Thief"}], "distance": 100, **more}
        forecast = call("onedice/fights:forecast", {"start": start, "runs": 30, "dice": {"seed": "air"}})
        return next(side["win"]["chance"] for side in forecast["sides"] if side["side"] == "adventurers")

    assert chance(setting={"system": {**TARN, "size": 3}}) < chance() - 0.3
