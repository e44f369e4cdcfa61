"""What a view tells the screen that draws a scene."""

import pytest

from bench.skirmishes import noun_of
from support.any_game import Alone
from support.calls import call
from support.club import GREY, ref
from systems.test_views import Cast, kind_of, samples


def test_a_gamekeeper_can_get_just_the_view_that_a_player_gets(sqlite_club):
    keeper = sqlite_club.table()
    pia, quin = keeper.invite("Pia"), keeper.invite("Quin")
    hero = {"character": ref(keeper.keep(controllers=[pia])), "initiative": 20}
    foes = [{"npcName": "Thief"}, {"npcName": "Bounty Hunter", "secrecy": {"hidden": True}, "initiative": 1}]
    fight = keeper.play("onedice/fights:start", {"combatants": [hero, *foes]})["fight"]
    view = f"/records/{fight['record']['id']}:view"
    for player in (pia, quin):
        assert keeper.do("GET", f"{view}?asMember={player.id}") == player.do("GET", view) != keeper.do("GET", view)
    assert quin.refused("GET", f"{view}?asMember={keeper.id}") == "FORBIDDEN"
    assert keeper.refused("GET", f"{view}?asMember={sqlite_club.table().id}") == "MEMBER_NOT_FOUND"


def test_a_command_off_a_table_is_summed_up_with_no_arithmetic():
    sides = [{"id": "grey", "character": GREY, "initiative": 20}, {"npcName": "Thief", "position": 0}]
    fight = call("onedice/fights:start", {"combatants": sides, "dice": {"seed": "1"}})["fight"]
    asked = {"value": {"@type": "onedice.Fight", **fight}, "commandId": "attack:grey", "dice": {"faces": [1]}}
    reply = call("commands:run", asked)
    assert "Grey Asher" in reply["summary"]
    assert "+" in " ".join(reply["trace"]["lines"])
    assert "+" not in reply["summary"]


@pytest.mark.parametrize("make", [one for one in samples("SCENES") if not one.id.startswith(("adventure", "empires"))])
def test_a_command_that_drags_puts_its_target_there_and_changes_no_bar(make):
    route, start = make(Cast())
    state = call(f"{route}:start", {**start, "dice": {"seed": "1"}})[noun_of(route)]
    alone = Alone({"@type": kind_of(route), **state})
    before = alone.view()["scene"]
    dragging = [command for command in before["commands"] if command.get("drags")]
    assert len(dragging) == (route != "onedice/battles")
    for command in dragging:
        target = command["targets"][0]["id"]
        asked = {"commandId": command["id"], "targets": [target], "inputs": {"place": {"x": 3, "y": 0}}}
        after = {piece["id"]: piece for piece in alone.run(asked)["view"]["scene"]["pieces"]}
        assert after[target]["place"] == {"x": 3, "y": 0}
        assert all(after[piece["id"]]["bars"] == piece["bars"] for piece in before["pieces"])


def test_a_piece_has_the_range_of_its_longest_weapon_unless_that_is_concealed():
    weapons = [{"name": "Popgun", "skill": "Shooting", "damage": 1, "range": 12}]
    weapons.append({"name": "Spanner", "skill": "Throw", "damage": 1, "thrownRange": 5})
    armed = {"character": {**GREY, "weapons": weapons}}
    veiled = {"character": {**GREY, "weapons": weapons, "secrecy": {"revealedFields": ["name"]}}, "side": "foes"}
    fight = call("onedice/fights:start", {"combatants": [{**armed, "initiative": 9}, {**veiled, "initiative": 1}]})
    alone = Alone({"@type": "onedice.Fight", **fight["fight"]})
    # Strong 3 throws the spanner 15 m.
    assert [piece.get("range") for piece in alone.view()["scene"]["pieces"]] == [15, 15]
    assert [piece.get("range") for piece in alone.view(asSpectator=True)["scene"]["pieces"]] == [15, None]


class LoneCast(Cast):
    players = ("me", "me")

    def keep(self, value, kind, player=None):
        self.kept.append(value)
        return {**value, "record": {"id": f"kept{len(self.kept)}", "controllers": [] if player is None else ["me"]}}


@pytest.mark.parametrize("make", samples("SCENES"))
def test_someone_alone_plays_a_scene_to_its_end_with_their_own_commands_and_the_automatic_one(make):
    route, start = make(LoneCast())
    state = call(f"{route}:start", {**start, "dice": {"seed": "1"}})[noun_of(route)]
    value = {"@type": kind_of(route), **state}
    scene = call("views:describe", {"value": value, "aloneAs": "me"})["scene"]
    for turn in range(7):
        if scene["turn"]["over"]:
            break
        mine = {piece["id"] for piece in scene["pieces"] if "me" in piece["controllers"]}
        assert [one["id"] for one in scene["commands"] if one["actor"] not in mine] == ["auto"]
        command = next(one for one in scene["commands"] if not any(asked["required"] for asked in one["inputs"]))
        asked = {"commandId": "auto", "inputs": {"howFar": "end"}} if turn == 6 else {"commandId": command["id"]}
        reply = call("commands:run", {"value": value, "aloneAs": "me", "dice": {"seed": str(turn)}, **asked})
        value, scene = reply["value"], reply["view"]["scene"]
    assert scene["turn"]["over"]


def test_someone_alone_is_not_told_the_gamekeepers_secrets():
    hero = {"id": "grey", "character": LoneCast().keep(GREY, "", player=0), "initiative": 1}
    lurker = {"npcName": "Bounty Hunter", "secrecy": {"hidden": True}, "initiative": 20, "position": 5}
    fight = call("onedice/fights:start", {"combatants": [hero, lurker], "dice": {"seed": "1"}})["fight"]
    asked = {"value": {"@type": "onedice.Fight", **fight}, "commandId": "auto", "dice": {"seed": "1"}}
    told, untold = (call("commands:run", {**asked, **who}) for who in ({}, {"aloneAs": "me"}))
    assert "Bounty Hunter" in told["summary"]
    assert "Bounty Hunter" not in f"{untold['summary']} {untold['view']}"
