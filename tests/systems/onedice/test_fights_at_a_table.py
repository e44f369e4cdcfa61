import json

from support.club import GREY, ref

ADVANCE = "onedice/fights:advance"
BRUTE = {"name": "Brute", "npc": True, "strong": 9, "clever": 1, "quick": 1, "defence": 3, "maxHealth": 30}


def test_a_player_acts_and_reacts_for_their_own_sheet_and_learns_nothing_hidden(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    grey = gamekeeper.keep({**GREY, "maxHealth": 20}, controllers=[ken])
    combatants = [
        {"id": "grey", "character": ref(grey), "initiative": 9},
        {"character": BRUTE, "initiative": 8},
        {"id": "lurker", "npcName": "Corporate Assassin", "secrecy": {"hidden": True}, "initiative": 7, "position": 90},
    ]
    fight = ref(gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"])

    def act(actor, **action):
        return {"fight": fight, "actions": [{"actor": actor, **action}]}

    assert ken.cannot_play(ADVANCE, act("brute", wait={})) == "NOT_YOURS"
    assert ken.cannot_play(ADVANCE, act("grey", target="brute", override={"health": 0})) == "GAMEKEEPER_ONLY"
    assert ken.cannot_play(ADVANCE, act("grey", target="brute", attack={}, distance=0)) == "GAMEKEEPER_ONLY"
    seen = [ken.play(ADVANCE, act("grey", target="brute", attack={}))]
    damage = seen[0]["trace"]["rolls"][0]["face"] + 3 + 2 - 3
    assert f"Brute takes {damage} damage: Health {30 - damage} of 30." in seen[0]["trace"]["lines"]

    hit = gamekeeper.play(ADVANCE, act("brute", target="grey", attack={}))
    assert hit["turn"]["actors"] == ["grey"]
    seen.append(ken.play(ADVANCE, act("grey", react={"choice": "REACTION_DECLINE"})))
    assert gamekeeper.value(grey)["health"] == 20 - hit["trace"]["rolls"][0]["face"]

    gamekeeper.play(ADVANCE, act("lurker", target="grey", move={}))
    told = json.dumps([*seen, *ken.events(), ken.value(fight["record"])])
    assert [word for word in ("lurker", "Assassin") if word in told] == []
