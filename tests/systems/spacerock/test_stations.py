"""Three players in three departments of one ship, which a fourth controls."""

from types import SimpleNamespace

import pytest

from support.any_game import Follower, Seated, games_commands
from support.club import ref
from systems.spacerock.view_samples import SHIP, hand, ship

ADVANCE = "spacerock/battles:advance"
CREW = [hand("Ash", "piloting"), hand("Bo", "weapons"), hand("Cy", "engineering"), hand("Di", "command")]
JACKAL = ship("Jackal", "Auto-Gun", npc=True)
FIRE = {"target": "jackal", "attack": {}}


def start(keeper, ours, *theirs):
    request = {"combatants": [{"ship": one} for one in (ref(ours), *theirs)], "dice": {"faces": [1]}}
    return keeper.play("spacerock/battles:start", request)["battle"]["record"]


@pytest.fixture
def aboard(sqlite_club):
    keeper = sqlite_club.table()
    pilot, gunner, engineer, owner = (keeper.invite(name) for name in ("Pia", "Quin", "Raj", "Sol"))
    wren = keeper.keep(ship("Wren", "C-Beam", "Energy Reserves +4", crew=CREW), SHIP, [owner])
    for department, player in (("piloting", pilot), ("weapons", gunner), ("engineering", engineer)):
        inputs = {"department": department, "player": player.id}
        Seated(keeper, wren["id"]).run({"commandId": "assign", "inputs": inputs})
    people = {"keeper": keeper, "pilot": pilot, "gunner": gunner, "engineer": engineer, "owner": owner}
    return SimpleNamespace(**people, wren=wren, battle=start(keeper, wren, JACKAL))


def offered(person, record):
    return {one["id"].partition(":")[0]: one for one in games_commands(Seated(person, record["id"]).view())}


def sends(person, battle, action, **more):
    """Return why it is refused, or nothing."""
    reply = person.try_play(ADVANCE, {"battle": ref(battle), "actions": [{"actor": "wren", **action}], **more})
    return "" if reply.is_success else reply.json()["error"]["details"][0]["reason"]


def test_each_is_offered_their_own_department(aboard):
    people = (aboard.pilot, aboard.gunner, aboard.engineer, aboard.owner)
    assert [list(offered(person, aboard.battle)) for person in people] == [
        ["fly", "fly-attack", "end", "switch"],
        ["fire", "end", "switch"],
        ["boost", "end", "switch"],
        ["encourage", "end", "switch", "surrender"],
    ]
    who = offered(aboard.gunner, aboard.battle)["switch"]["inputs"][0]
    assert [one["label"] for one in who["choices"]] == ["Bo"]


def test_three_players_play_one_turn_and_see_each_others_orders(aboard):
    pilot, gunner, engineer = (
        Seated(one, aboard.battle["id"]) for one in (aboard.pilot, aboard.gunner, aboard.engineer)
    )
    follower, moment = Follower(aboard.engineer), pilot.view()["scene"]["moment"]

    def confirm():
        return offered(aboard.gunner, aboard.battle)["end"]["confirm"]

    assert confirm() == "Piloting, Engineering and Command have given no order yet. End the turn?"
    pilot.run({"commandId": "fly:wren", "moment": moment, "inputs": {"manoeuvre": "none", "course": "5-right"}})
    engineer.run({"commandId": "boost:wren", "moment": moment})
    assert confirm() == "Command has given no order yet. End the turn?"
    assert sends(aboard.owner, aboard.battle, {"encourage": {"crew": "ash"}}) == ""
    assert confirm() == ""
    scene = gunner.run({"commandId": "fire:wren", "moment": moment})["view"]["scene"]
    assert [order["group"] for order in scene["orders"]] == ["Piloting", "Engineering", "Command", "Weapons"]
    follower.catch_up()

    aboard.keeper.do("PATCH", "", {"physicalDice": "PHYSICAL_DICE_PLAYERS"})
    reply = gunner.run({"commandId": "end:wren", "moment": moment, "dice": {"faces": [2, 7]}})
    wren, jackal = reply["view"]["scene"]["pieces"]
    assert (wren["place"]["x"], jackal["bars"][0]["value"]) == (5, 10 - 7)
    follower.catch_up()


def test_a_member_sends_only_the_actions_of_their_own_crew(aboard):
    def refusal(action):
        return sends(aboard.gunner, aboard.battle, action)

    move = {"switchDepartment": {"department": "DEPARTMENT_PILOTING"}}
    assert sends(aboard.pilot, aboard.battle, {"fly": {}}) == ""
    others = [{"fly": {}}, {"crew": "Ash", **FIRE}, {"crew": "cy", **move}, move, {"encourage": {"crew": "bo"}}]
    others += [{"cancelOrders": {}}, {"crew": "ash", "cancelOrders": {}}, {"crew": "bo", "surrender": {}}]
    assert {refusal(action) for action in others} == {"NOT_YOURS"}
    assert refusal({"crew": "bo", "fly": {}}) == "CANNOT_ACT"
    assert [refusal(one) for one in (FIRE, {"crew": "Bo", "cancelOrders": {}}, {"crew": "bo", **move})] == [""] * 3
    legal = aboard.engineer.play(ADVANCE, {"battle": ref(aboard.battle)})["legalActions"]
    assert {one["action"]["crew"] for one in legal} == {"cy", ""}

    assert refusal({"endTurn": {}}) == ""
    aboard.keeper.play(ADVANCE, {"battle": ref(aboard.battle), "actions": [{"actor": "jackal", "endTurn": {}}]})
    assert refusal({"fly": {}}) == "NOT_YOURS", "with two in piloting, it might fall to either"
    assert refusal({"crew": "bo", "fly": {}}) == ""


def test_a_fighters_pilot_works_every_department_but_not_their_gunner(aboard):
    crew = [
        hand("Ash", "piloting", controllers=[aboard.pilot.id]),
        hand("Bo", "weapons", controllers=[aboard.gunner.id]),
    ]
    fighter = aboard.keeper.keep(ship("Wren", "C-Beam", size="Fighter", crew=crew), SHIP)
    battle = start(aboard.keeper, fighter, JACKAL)
    assert {"fly", "fire", "boost", "encourage"} <= offered(aboard.pilot, battle).keys()
    assert sends(aboard.pilot, battle, FIRE) == "NOT_YOURS"
    scene = Seated(aboard.pilot, battle["id"]).run({"commandId": "fire:wren"})["view"]["scene"]
    assert [order["label"] for order in scene["orders"]] == ["Ash, fire the C-Beam, against Jackal"]


def test_only_the_gamekeeper_gives_departments_and_each_rolls_their_own_saves(aboard):
    request = {"ship": ref(aboard.wren), "department": "DEPARTMENT_WEAPONS"}
    assert aboard.owner.try_play("spacerock/crews:assign", request).status_code == 403
    sheet = offered(aboard.gunner, aboard.wren)
    assert (list(sheet), sheet["crew-check"]["inputs"][0]["default"]) == (["check", "crew-check"], "bo")
    save = {"ship": ref(aboard.wren), "crew": "ash", "ability": "ABILITY_DEXTERITY"}
    assert aboard.gunner.cannot_play("spacerock/saves:resolve", save) == "NOT_YOURS"
    follower = Follower(aboard.gunner)
    inputs = {"department": "weapons", "player": "nobody"}
    Seated(aboard.keeper, aboard.wren["id"]).run({"commandId": "assign", "inputs": inputs})
    follower.catch_up()
    assert (offered(aboard.gunner, aboard.battle), "fire" in offered(aboard.owner, aboard.battle)) == ({}, True)


def test_what_is_concealed_does_not_change_a_players_commands(aboard):
    def commands(*theirs):
        battle = start(aboard.keeper, aboard.wren, *theirs)
        return offered(aboard.pilot, battle), offered(aboard.gunner, battle)

    veiled = {"secrecy": {"revealedFields": ["name"]}, "npc": True}
    ghost = ship("Ghost", "Railgun", npc=True, hull=1, secrecy={"hidden": True})
    weak = commands(ship("Jackal", size="Fighter", hull=1, **veiled), ship("Lynx", "Armour +3", **veiled))
    strong = commands(ghost, ship("Jackal", "Chaingun", size="Giant", **veiled), ship("Lynx", hull=1, **veiled))
    assert weak == strong
    assert ["chance" in target for target in weak[1]["fire"]["targets"]] == [False, False]


def test_a_player_is_warned_before_leaving_the_gamekeepers_gunner_with_no_order(sqlite_club):
    keeper = sqlite_club.table()
    pilot = keeper.invite("Pia")
    crew = [{**CREW[0], "controllers": [pilot.id]}, *CREW[1:]]
    battle = start(keeper, keeper.keep(ship("Wren", "C-Beam", crew=crew), SHIP), JACKAL)
    assert offered(pilot, battle)["end"]["confirm"] == "Weapons has given no order yet. End the turn?"
    assert sends(keeper, battle, FIRE) == ""
    assert offered(pilot, battle)["end"]["confirm"] == ""
