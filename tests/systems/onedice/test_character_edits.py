"""Edits of characters, mooks and vehicles: figures follow their inputs, but for those set by hand."""

import random

import pytest

from support.calls import call, call_message, fields_of, refusal
from support.club import ref
from support.edits import edited, refused_edit, saved

KIND = "onedice.Character"
VEHICLE = "onedice.Vehicle"
GREY = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2}
SPECIES = [entry["name"] for entry in call("onedice/catalog/species", {})["species"]]
WEAPONS = [entry["name"] for entry in call("onedice/catalog/weapons", {})["weapons"]]
GEAR = [entry["name"] for entry in call("onedice/catalog/gear", {})["gear"] if "effects" in entry]
VEHICLES = [entry["name"] for entry in call("onedice/catalog/vehicles", {})["vehicles"]]
NPCS = {entry["name"]: entry for entry in call("onedice/catalog/npcs", {})["npcs"]}
POINTS = ("unspentAbilityPoints", "unspentSkillPoints")


def inputs(rng):
    return {
        "name": "Wren",
        "species": rng.choice(SPECIES),
        "npc": rng.random() < 0.3,
        "strong": rng.randint(1, 2),
        "clever": rng.randint(1, 4),
        "quick": 1,
        "experience": rng.choice([0, 400, 1500, 30000]),
        "weapons": [{"name": rng.choice(WEAPONS)}],
        "gear": [{"name": rng.choice(GEAR)}],
    }


def turned_into(before, wanted):
    """Change the inputs as a form does: each last item is renamed, and keeps its stale figures."""
    kit = {
        field: [*before[field][:-1], {**before[field][-1], "name": wanted[field][0]["name"]}]
        for field in ("weapons", "gear")
    }
    return edited(KIND, before, **{**wanted, **kit})


def but_for_points(character):
    """Levels gained by an edit give points. A character who arrives with their levels has spent theirs."""
    return {key: value for key, value in character.items() if key not in (*POINTS, "rewardedLevel")}


def pairs():
    rng = random.Random(20)
    found = [(inputs(rng), inputs(rng)) for _ in range(80)]
    # Loose kit comes only with building or a change of species, and a droid's own gun and tools are not had twice.
    clash = ("Temberain", "Laser Carbine", "Advanced Engineering Kit")
    return [pair for pair in found if not any(word in str(pair) for word in clash)]


def test_editing_one_character_into_another_equals_making_that_one_and_can_be_reversed():
    for first, second in pairs():
        before = saved(KIND, first)
        after = turned_into(before, second)
        assert but_for_points(after) == but_for_points(saved(KIND, second))
        assert turned_into(after, first) == before
        assert edited(KIND, after) == after


def test_whatever_is_accepted_can_be_played_and_printed():
    characters = [turned_into(saved(KIND, first), second) for first, second in pairs()[:12]]
    combatants = [{"character": one, "side": f"side {place % 2}"} for place, one in enumerate(characters)]
    fight = call("onedice/fights:start", {"combatants": combatants, "dice": {"seed": "edits"}})["fight"]
    assert len(fight["combatants"]) == 12
    for route in ("sheets", "opponentCards"):
        assert call_message(f"onedice/{route}:print", {"characters": characters}).data.startswith(b"%PDF")


@pytest.mark.parametrize("name", NPCS)
def test_a_character_of_the_catalogue_keeps_its_printed_figures(name):
    npc = NPCS[name]
    assert edited(KIND, npc) == npc
    for stored in (npc, {**npc, "name": "Jackal"}, {**npc, "name": f"{name} 2", "setByHand": []}):
        changed = edited(KIND, stored, strong=npc["strong"] + 1, quick=npc["quick"] + 2)
        back = edited(KIND, changed, strong=npc["strong"], quick=npc["quick"])
        for figure in ("maxHealth", "health", "defence", "move"):
            assert changed[figure] == back[figure] == npc[figure]


def test_a_pasted_stat_block_keeps_its_figures_and_those_it_lacked_follow():
    (guard,) = call("onedice/statBlocks:parse", {"text": "Guard S 2, C 2, Q 2, H 6"})["characters"]
    stronger = edited(KIND, guard, strong=4)
    assert (stronger["maxHealth"], stronger["defence"]) == (6, 12)


def test_damage_and_spent_stunt_points_are_kept():
    grey = saved(KIND, {**GREY, "health": 5, "stuntPoints": 4, "credits": 70})
    changed = edited(KIND, grey, strong=4, species="Skriff")
    assert [changed[key] for key in ("health", "maxHealth", "stuntPoints", "credits")] == [8, 12, 2, 70]
    assert edited(KIND, grey, strong=1)["health"] == 1
    assert edited(KIND, edited(KIND, grey, health=0), strong=4)["condition"] == "CONDITION_DYING"


def test_a_figure_set_by_hand_stays_even_where_the_rules_pass_through_it():
    grey = edited(KIND, saved(KIND, GREY), defence=12)
    for strong in (4, 5, 3):
        grey = edited(KIND, grey, strong=strong)
        assert (grey["defence"], grey["maxHealth"]) == (12, 3 * strong)
    assert saved(KIND, {key: value for key, value in grey.items() if key != "defence"}, grey)["defence"] == 9


def test_experience_by_an_edit_gives_what_an_award_gives_and_only_once():
    grey = saved(KIND, {**GREY, "experience": 0})
    veteran = edited(KIND, grey, experience=1500)
    assert veteran == call("onedice/experience:award", {"characters": [grey], "amount": 1500})["characters"][0]
    trained = call("onedice/characters:levelUp", {"character": veteran, "abilities": {"strong": 1}})["character"]
    demoted = edited(KIND, trained, experience=0)
    assert [demoted[key] for key in ("level", "strong", "maxHealth")] == [1, 4, 12]
    assert edited(KIND, demoted, experience=1500) == trained
    assert call("onedice/experience:award", {"characters": [demoted], "amount": 1500})["characters"] == [trained]


def test_a_result_of_play_is_saved_as_it_is():
    grey = saved(KIND, GREY)
    (played,) = call("onedice/experience:award", {"characters": [grey], "amount": 400})["characters"]
    played = call("onedice/characters:levelUp", {"character": played, "skills": {"Climb": 1}})["character"]
    assert saved(KIND, played, grey) == played


def brewed(damage, defence, ability="ABILITY_CLEVER"):
    zapper = {"name": "Zapper", "skill": "Zap", "damage": damage, "range": 10 * damage}
    vest = {"name": "Vest", "effects": {"defence": defence}}
    return {"homebrew": {"weapons": [zapper], "gear": [vest], "skills": [{"name": "Zap", "ability": ability}]}}


def test_corrected_homebrew_reaches_its_owners_but_for_figures_set_by_hand():
    kit = {"weapons": [{"name": "Zapper"}, {"name": "Zapper", "damage": 5}], "gear": [{"name": "Vest"}]}
    rules = brewed(4, 1)
    grey = saved(KIND, {**GREY, **kit}, options=rules)
    for damage, defence in ((5, 3), (6, 2)):
        rules, rules_before = brewed(damage, defence, "ABILITY_QUICK"), rules
        grey = saved(KIND, grey, grey, options=rules, options_before=rules_before)
        assert [(one["damage"], one["range"]) for one in grey["weapons"]] == [(damage, 10 * damage), (5, 10 * damage)]
        assert (grey["effective"]["defence"], grey["skillAbilities"]) == (9 + defence, {"Zap": "ABILITY_QUICK"})
    assert saved(KIND, grey, grey, options={}, options_before=rules) == grey


def test_a_corrected_species_or_house_rule_reaches_a_character():
    def rules(pace, damage, stunts):
        sting = {"name": "Sting", "skill": "Bruiser", "damage": damage, "natural": True}
        species = {"name": "Wasp", "traits": {"movePerQuick": pace}, "weapons": [sting]}
        return {"homebrew": {"species": [species]}, "characters": {"stuntPoints": stunts}}

    wasp = saved(KIND, {**GREY, "species": "Wasp"}, options=rules(20, 1, 8))
    wasp = saved(KIND, wasp, wasp, options=rules(30, 2, 5), options_before=rules(20, 1, 8))
    assert (wasp["move"], [one["damage"] for one in wasp["weapons"]], wasp["maxStuntPoints"]) == (60, [2], 5)
    assert saved(KIND, wasp, wasp, options={"characters": {"stuntPoints": 5}}, options_before=rules(30, 2, 5)) == wasp


def test_a_weapon_with_a_name_of_its_own_keeps_its_figures():
    grey = saved(KIND, {**GREY, "weapons": [{"name": "Laser Pistol"}]})
    betsy = {**grey["weapons"][0], "name": "Betsy"}
    renamed = edited(KIND, grey, weapons=[betsy])
    assert renamed["weapons"] == [betsy]
    assert edited(KIND, renamed, weapons=grey["weapons"]) == grey


def test_a_shield_stored_without_its_limit_follows_like_any_other():
    shield = {"name": "Personal Energy Shield +1", "cost": 1000, "effects": {"slot": "shield", "defence": 1}}
    changed = edited(KIND, {**GREY, "gear": [shield]}, gear=[{**shield, "name": "Personal Energy Shield +2"}])
    assert changed["effective"] == {"strong": 3, "defence": 11, "move": 20, "unshieldedDefence": 9}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"health": 10}, "health"),
        ({"stuntPoints": 7}, "stuntPoints"),
        ({"skills": {"Zero-G": 3}}, 'skills["Zero-G"]'),
        ({"skills": {"Shootin": 1}}, 'skills["Shootin"]'),
        ({"weapons": [{"name": "Sword"}, {"name": "Lazer Pistol"}]}, "weapons[1]"),
        ({"condition": "CONDITION_DEAD"}, "condition"),
        ({"species": "Chor"}, "strong"),
        ({"species": "Halu", "psi": 1}, "psi"),
    ],
)
def test_an_impossible_edit_is_refused_at_its_field(change, field):
    assert fields_of(refused_edit(KIND, saved(KIND, GREY), **change)) == [f"value.{field}"]


def test_an_impossible_record_can_be_mended():
    stored = {**GREY, "health": 20, "maxHealth": 9, "skills": {"Zero-G": 3}, "weapons": [{"name": "Heirloom"}]}
    mended = edited(KIND, stored, health=7, skills={"Zero-G": 2}, strong=4)
    assert (mended["health"], mended["maxHealth"], mended["weapons"][0]["name"]) == (7, 12, "Heirloom")


def test_a_saved_character_is_added_only_as_one_who_can_fight():
    grey = saved(KIND, GREY)
    added = saved(KIND, {**grey, "weapons": [{"name": "Heirloom"}, {"name": "Sword"}]})
    assert [[item["name"] for item in added[kit]] for kit in ("weapons", "gear")] == [["Sword"], ["Heirloom"]]
    fight = call("onedice/fights:start", {"combatants": [{"character": added}, {"npcName": "Thief"}]})["fight"]
    assert len(fight["combatants"]) == 2
    value = {**grey, "weapons": [{"name": "Zapper", "damage": 3}], "@type": KIND}
    assert fields_of(refusal("edits:apply", {"value": value})) == ["value.weapons[0]"]


def test_a_stored_weapon_with_no_skill_stops_no_other_edit():
    stored = {**saved(KIND, GREY), "weapons": [{"name": "Zapper", "damage": 3}]}
    renamed = edited(KIND, stored, name="Ash")
    assert (renamed["name"], renamed["weapons"][0]["damage"]) == ("Ash", 3)


def test_a_vehicle_follows_its_model_and_keeps_its_damage():
    rng = random.Random(20)
    for _ in range(30):
        first, second = rng.sample(VEHICLES, 2)
        before = saved(VEHICLE, {"name": first})
        before = edited(VEHICLE, before, health=before["maxHealth"] - 2)
        after = edited(VEHICLE, before, name=second)
        built = saved(VEHICLE, {"name": second})
        assert after == {**built, "health": built["maxHealth"] - 2}
        assert edited(VEHICLE, after, name=first) == edited(VEHICLE, before) == before
        assert edited(VEHICLE, before, name="Betsy") == {**before, "name": "Betsy"}


def test_a_vehicle_keeps_a_figure_set_by_hand_and_refuses_the_impossible():
    vehicle = saved(VEHICLE, {"name": "Airboat", "move": 120})
    for name in ("Small Hover Car", "Rowboat"):
        vehicle = edited(VEHICLE, vehicle, name=name)
    assert (vehicle["move"], vehicle["maxHealth"]) == (120, 6)
    assert fields_of(refused_edit(VEHICLE, vehicle, health=7)) == ["value.health"]
    assert fields_of(refused_edit(VEHICLE, vehicle, weapons=[{"name": "Harpoon"}])) == ["value.weapons[0]"]
    assert fields_of(refusal("edits:apply", {"value": {"@type": VEHICLE, "name": "Mule"}})) == ["value.name"]


def test_mooks_are_saved_with_an_ordinary_mooks_figures():
    guards = saved("onedice.Mooks", {"count": 0, "combat": 4})
    assert [guards[key] for key in ("count", "combat", "everythingElse", "defence", "move")] == [0, 4, 3, 6, 20]


def patched(gamekeeper, record, **changes):
    value = {**gamekeeper.value(record), **changes, "@type": KIND}
    gamekeeper.do("PATCH", f"/records/{record['id']}", {"value": value})
    return gamekeeper.value(record)


def test_figures_follow_a_patch_at_a_table(sqlite_club):
    gamekeeper = sqlite_club.table()
    veteran = gamekeeper.keep({**GREY, "strong": 4, "level": 5, "experience": 1500, "maxHealth": 13})
    assert [patched(gamekeeper, veteran, strong=strong)["maxHealth"] for strong in (5, 4)] == [16, 13]

    human = patched(gamekeeper, gamekeeper.keep({**GREY, "species": "Mantid"}), species="Human")
    assert (human.get("traits"), human["maxStuntPoints"], human["stuntPoints"]) == (None, 6, 6)

    grey = patched(gamekeeper, gamekeeper.keep(GREY), experience=1500)
    assert [grey[key] for key in ("level", "maxHealth", *POINTS)] == [5, 10, 1, 2]

    thief = patched(gamekeeper, gamekeeper.keep(NPCS["Thief"]), strong=1)
    assert [thief[key] for key in ("maxHealth", "defence", "move")] == [6, 8, 30]


def test_a_stored_foe_pays_once_at_a_table(sqlite_club):
    gamekeeper = sqlite_club.table()
    grey = gamekeeper.keep(GREY)
    thief = gamekeeper.keep({**NPCS["Thief"], "health": 0})
    for _ in range(2):
        gamekeeper.play("onedice/experience:award", {"characters": [ref(grey)], "defeated": [ref(thief)]})
    assert gamekeeper.value(grey)["experience"] == 40


def test_a_weapon_with_a_pet_name_becomes_the_one_that_it_is_next_named_after():
    kind, person = "onedice.Character", {"strong": 2, "clever": 2, "quick": 2}

    def renamed(character, name):
        return edited(kind, character, weapons=[{**character["weapons"][0], "name": name}])

    betsy = renamed(saved(kind, {**person, "weapons": [{"name": "Heavy Pistol"}]}), "Old Betsy")
    assert (betsy["weapons"][0]["damage"], betsy["weapons"][0]["range"]) == (4, 25)
    assert renamed(betsy, "Dagger") == saved(kind, {**person, "weapons": [{"name": "Dagger"}]})
