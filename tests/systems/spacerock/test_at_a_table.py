"""A battle at a club table: two players' ships against a masked raider and a hidden one."""

import json
from types import SimpleNamespace

import pytest

from support import pdf
from support.club import ref

ADVANCE = "spacerock/battles:advance"
SECRETS = ("ghost", "chaingun", "railgun", "stolen")


@pytest.fixture
def night(sqlite_club):
    keeper = sqlite_club.table()
    pia, raj = keeper.invite("Pia"), keeper.invite("Raj")

    def kept(name, *modules, controllers=(), **more):
        plan = {"name": name, "size": "Small", "modules": modules, "hiredCrew": 5, "dice": {"seed": name}, **more}
        ship = keeper.do("POST", "/v1/spacerock/ships:build", plan)["ship"]
        ship["gamekeeperNotes"] = "Stolen"
        return keeper.keep(ship, "spacerock.Ship", controllers)

    ships = {
        "wren": kept("Wren", "C-Beam", controllers=[pia]),
        "lark": kept("Lark", "Auto-Gun", controllers=[raj]),
        "jackal": kept("Jackal", "Railgun", "Hull +4", npc=True, secrecy={"revealedFields": ["name"]}),
        "ghost": kept("Ghost", "Chaingun", npc=True, secrecy={"hidden": True}),
    }
    start = {"combatants": [{"id": name, "ship": ref(ship)} for name, ship in ships.items()], "dice": {"faces": [1, 1]}}
    battle = ref(keeper.play("spacerock/battles:start", start)["battle"]["record"])
    return SimpleNamespace(keeper=keeper, pia=pia, raj=raj, ships=ships, battle=battle)


def orders(night, *actions, **more):
    return {"battle": night.battle, "actions": actions, **more}


def assert_no_secret(seen):
    text = (seen if isinstance(seen, str) else json.dumps(seen)).lower()
    assert [word for word in SECRETS if word in text] == []


def test_two_players_fight_a_battle_and_the_damage_lands_on_the_stored_ships(night):
    keeper, pia, raj = night.keeper, night.pia, night.raj
    fire = {"actor": "wren", "crew": "gunner", "target": "jackal", "attack": {"module": "c-beam"}}
    assert pia.play(ADVANCE, orders(night, fire, {"actor": "wren", "endTurn": {}}))["turn"]["actors"] == ["lark"]

    # A 1 on the C-Beam's d8 takes one shield, since a generator gives at least that.
    before = keeper.value(night.ships["jackal"])["shields"]
    keeper.play(ADVANCE, orders(night, {"actor": "lark", "endTurn": {}}, dice={"faces": [1]}))
    assert keeper.value(night.ships["jackal"])["shields"] == before - 1
    assert raj.play(ADVANCE, orders(night))["turn"]["actors"] == ["jackal"]

    end = keeper.play(ADVANCE, orders(night, autoPlay="AUTO_PLAY_TO_END"))
    assert end["turn"]["over"]
    for place in end["battle"]["combatants"]:
        assert keeper.value(night.ships[place["id"]])["hull"] == place["ship"]["hull"]
    assert_no_secret([raj.events(), raj.do("GET", ":export"), raj.do("GET", "/records")])


def test_a_player_sees_their_whole_ship_and_can_send_what_is_offered(night):
    seen = night.pia.play(ADVANCE, orders(night))
    assert_no_secret(seen)
    wren, _, jackal = (place["ship"] for place in seen["battle"]["combatants"])
    assert [module["id"] for module in wren["modules"]] == ["flak-cannon", "shield-generator", "c-beam"]
    assert [member["name"] for member in wren["crew"]] == ["Pilot", "Gunner", "Engineer", "Operator", "Captain"]
    assert (jackal["name"], "hull" in jackal) == ("Jackal", False)
    assert {legal["actor"] for legal in seen["legalActions"]} == {"wren"}
    flak = next(legal for legal in seen["legalActions"] if legal["label"] == "Pilot, fire the Flak Cannon")
    assert flak["targets"] == ["jackal"]
    night.pia.play(ADVANCE, orders(night, flak["action"]))


def test_a_player_commands_only_their_own_ship_against_what_they_can_see(night):
    def refusal(action, **more):
        return night.pia.cannot_play(ADVANCE, orders(night, action, **more))

    assert refusal({"actor": "lark", "endTurn": {}}) == "NOT_YOURS"
    assert refusal({"actor": "wren", "override": {"hull": 9}}) == "GAMEKEEPER_ONLY"
    assert refusal({"actor": "wren", "endTurn": {}}, autoPlay="AUTO_PLAY_ROUND") == "GAMEKEEPER_ONLY"
    assert refusal({"actor": "wren", "target": "ghost", "attack": {}}) == "UNKNOWN_ID"


def test_aiming_does_not_tell_a_player_what_a_concealed_ship_carries(night):
    def guess(name):
        shot = {"actor": "wren", "target": "jackal", "attack": {"targetedModule": name}}
        lines = night.pia.play(ADVANCE, orders(night, shot, {"actor": "wren", "cancelOrders": {}}))["trace"]["lines"]
        return [line.replace(name, "GUESS") for line in lines]

    assert guess("railgun") == guess("jammers")
    assert guess("railgun")[0] == "Order on Wren: Gunner, fire the C-Beam, aiming at the GUESS."


def test_a_players_prints_show_only_what_they_know(night):
    cards = {"ships": [ref(night.ships["wren"]), ref(night.ships["jackal"])]}
    picture = {"battle": night.battle, "format": "PICTURE_FORMAT_PDF", "edition": "EDITION_GAMEKEEPER"}
    for route, request in (("spacerock/shipCards:print", cards), ("spacerock/battles:render", picture)):
        whole, seen = (pdf.text(person.play(route, request)) for person in (night.keeper, night.pia))
        assert "14" in whole
        assert ["Wren" in seen, "Jackal" in seen, "14" in seen] == [True, True, False]
        assert_no_secret(seen)


def test_a_gamekeepers_picture_is_the_players_unless_they_ask_for_their_own(night):
    picture = {"battle": night.battle, "format": "PICTURE_FORMAT_PDF"}
    assert night.keeper.play("spacerock/battles:render", picture) == night.pia.play("spacerock/battles:render", picture)
