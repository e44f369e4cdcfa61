import json

from support.club import GREY, ref

ADVANCE = "onedice/fights:advance"
BRUTE = {"name": "Brute", "npc": True, "strong": 9, "clever": 1, "quick": 1, "defence": 3, "maxHealth": 30}
GUNNER = {"strong": 2, "clever": 3, "quick": 1}
APHRODITE = {**GUNNER, "name": "Aphrodite", "skills": {"Shooting": 1}, "weapons": [{"name": "Auto Pistol"}]}
SNIPER = {**GUNNER, "name": "Sniper", "npc": True, "skills": {"Shooting": 3}, "weapons": [{"name": "Revolver Pistol"}]}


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
    assert ken.cannot_play(ADVANCE, act("grey", target="brute", attack={}, distance=0)) == "DISTANCE_NOT_ALLOWED"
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


def test_two_players_are_ambushed_by_a_hidden_sniper_and_each_answers_for_themselves(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken, helen = gamekeeper.invite("Ken"), gamekeeper.invite("Helen")
    grey = gamekeeper.keep(GREY, controllers=[ken])
    aphrodite = gamekeeper.keep(APHRODITE, controllers=[helen])
    combatants = [
        {"id": "sniper", "character": SNIPER, "secrecy": {"hidden": True}, "initiative": 9, "position": 5},
        {"id": "grey", "character": ref(grey), "initiative": 8, "position": 0},
        {"id": "aphrodite", "character": ref(aphrodite), "initiative": 7, "position": 0},
        {
            "mooks": {"name": "Guards", "count": 9},
            "secrecy": {"revealedFields": ["name"]},
            "initiative": 1,
            "position": 20,
        },
    ]
    fight = ref(gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"])

    def act(actor, **action):
        return {"fight": fight, "actions": [{"actor": actor, **action}]}

    def lines(reply):
        return reply["trace"]["lines"]

    # 4 + 3 (Clever) + 3 (Shooting) beats Grey's Defence of 9 by 1, and the pistol adds 3.
    gamekeeper.play(ADVANCE, {**act("sniper", target="grey", attack={}), "dice": {"faces": [4]}})
    his, hers = (player.play(ADVANCE, {"fight": fight}) for player in (ken, helen))
    assert his["turn"] == hers["turn"]
    assert his["turn"]["summary"].startswith("Round 1. Someone unseen has hit Grey Asher for 4 damage.")
    choices = [legal["action"]["react"]["choice"] for legal in his["legalActions"]]
    assert (choices, hers["legalActions"]) == (["REACTION_AVOID_HIT", "REACTION_DECLINE"], [])
    decline = {"choice": "REACTION_DECLINE"}
    assert helen.cannot_play(ADVANCE, act("grey", react=decline)) == "NOT_YOURS"
    assert helen.cannot_play(ADVANCE, act("aphrodite", react=decline)) == "NOT_YOUR_TURN"
    hurt = ken.play(ADVANCE, act("grey", react=decline))
    assert "Grey Asher takes 4 damage: Health 5 of 9." in lines(hurt)
    assert [event["target"] for event in hurt["events"] if event["kind"] == "FIGHT_EVENT_KIND_DAMAGE"] == ["grey"]
    assert gamekeeper.value(grey)["health"] == 5

    assert ken.cannot_play(ADVANCE, act("grey", target="sniper", move={})) == "UNKNOWN_ID"
    ken.play(ADVANCE, act("grey", wait={}))
    shot = helen.play(ADVANCE, act("aphrodite", target="guards", attack={}))
    (die,) = shot["trace"]["rolls"]
    verb = "hits" if die["face"] + 3 + 1 > 6 else "misses"
    assert lines(shot)[0] == f"Aphrodite fires at Guards with Auto Pistol and {verb}."
    assert not any("Defence" in line for line in lines(shot))

    gamekeeper.play(ADVANCE, act("guards", wait={}))
    gamekeeper.play(ADVANCE, {**act("sniper", target="aphrodite", attack={}), "dice": {"faces": [6]}})
    dodge = helen.play(ADVANCE, act("aphrodite", react={"choice": "REACTION_AVOID_HIT"}))
    assert lines(dodge) == ["Aphrodite spends 1 Stunt Point to turn the hit into a miss, and has 5 left."]
    assert [gamekeeper.value(aphrodite)[figure] for figure in ("health", "stuntPoints")] == [6, 5]

    told = json.dumps([his, hers, hurt, shot, dodge, ken.events(), helen.do("GET", ":export")]).lower()
    assert [word for word in ("sniper", "revolver") if word in told] == []
    gamekeeper.play(ADVANCE, {"fight": fight, "actions": [{"target": "sniper", "override": {"hidden": False}}]})
    moves = next(
        legal for legal in ken.play(ADVANCE, {"fight": fight})["legalActions"] if legal["label"] == "Move towards"
    )
    assert moves["targets"] == ["sniper", "guards"]


def test_a_concealed_adventurers_player_is_still_offered_their_actions(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    grey = gamekeeper.keep({**GREY, "secrecy": {"revealedFields": ["name"]}}, controllers=[ken])
    combatants = [{"character": ref(grey), "initiative": 9}, {"character": BRUTE, "initiative": 1}]
    fight = ref(gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"])
    assert "Attack unarmed" in [legal["label"] for legal in ken.play(ADVANCE, {"fight": fight})["legalActions"]]


def test_a_players_npc_attacks_a_concealed_foe_however_unlikely_a_hit_seems(sqlite_club):
    """With no bonus, a die cannot beat the Defence of 6 that is guessed in round 1. The true Defence is 3."""
    gamekeeper = sqlite_club.table()
    porter = {"name": "Porter", "npc": True, "strong": 0, "clever": 1, "quick": 1, "maxHealth": 3}
    porter = gamekeeper.keep(porter, controllers=[gamekeeper.invite("Ken")])
    combatants = [
        {"character": ref(porter), "side": "adventurers", "initiative": 9},
        {"character": BRUTE, "secrecy": {"revealedFields": ["name"]}, "initiative": 1},
    ]
    fight = ref(gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"])
    played = gamekeeper.play(ADVANCE, {"fight": fight, "autoPlay": "AUTO_PLAY_ACTION"})
    assert played["events"][0]["kind"] == "FIGHT_EVENT_KIND_ATTACK"


def test_a_player_cannot_claim_the_targets_dice_by_renaming_it(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    attacker, target = (
        {"character": ref(gamekeeper.keep(controllers=[ken]))},
        {"character": ref(gamekeeper.keep(BRUTE))},
    )
    ken.play("onedice/attacks:resolve", {"attacker": attacker, "target": target})
    swapped = {"attacker": {**attacker, "id": "x"}, "target": {**target, "id": "attacker"}}
    assert ken.cannot_play("onedice/attacks:resolve", swapped) == "GAMEKEEPER_ONLY"


def test_a_sickbay_is_the_gamekeepers_to_grant(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    medic = gamekeeper.keep({**GREY, "health": 2, "skills": {"Medicine": 1}}, controllers=[ken])
    request = {"healer": ref(medic), "mending": "MENDING_HALF_DIE"}
    assert ken.cannot_play("onedice/patients:treat", {**request, "sickbay": "SICKBAY_ADVANCED"}) == "GAMEKEEPER_ONLY"
    assert "success" in ken.play("onedice/patients:treat", request)
