"""Making the Adventure System's characters, and getting them fit between challenges."""

import re

from playwright.sync_api import expect

from page.making import jump_to_maker, open_maker

CHARACTER, VEHICLE = "adventure.Character", "adventure.Vehicle"


def test_a_game_with_no_key_makes_a_party_and_edits_advances_and_rests_it(visit):
    me = visit()
    me.start_game("Adventure System")
    open_maker(me, "Stock specialists")
    me.set({"Pilot": True, "Medic": True, "The Medic's name": "Imre"})
    me.look("adventure-specialists")
    me.press("Add to the cast")
    me.sees("Added 2 sheets.")
    jump_to_maker(me, "adventure", "build")
    me.choose("Guard")
    me.choose("Scout")
    me.follow("Next: Attributes")
    me.press("More: Agility")
    me.follow("Next: Skills")
    me.sees("Rank 2: 5 dice with Agility")
    me.sees_no("Rank 2: 4 dice with Toughness")
    me.look("adventure-build")
    me.follow("Who they are")
    me.set({"Name": "Oya"})
    me.press("Add to the cast")
    me.follow("Advance")
    me.press("More: Stealth")
    me.sees("Stealth to 3")
    me.look("adventure-advance")
    me.press("Advance")
    me.sees("Rank 3: 6 dice with Agility")
    me.follow("Edit")
    me.follow("Health")
    me.set({"Hit Points left": 5, "Stress": 6})
    me.sees("6 Stress is above the maximum of 5.")
    me.set({"Stress": 2})
    me.press("Save")
    me.sees("Saved.")
    jump_to_maker(me, "adventure", "vehicle")
    me.set({"Name": "Skiff", "Most Hull Points": 12})
    me.sees("12 / 12")
    me.press("Add to the cast")
    me.sees("Added Skiff.")
    me.go("Cast")
    me.answer("Rest and recover", {}, "Rest")
    expect(me.card("Oya")).to_contain_text("7 / 10")


def test_the_whole_party_rests_at_once_and_a_player_may_only_treat(visit, keeper):
    player = keeper.invite("Pat")
    oya = keeper.keep({"name": "Oya", "hitPoints": 3, "stress": 4, "injuries": 1}, CHARACTER)
    imre = keeper.keep({"name": "Imre", "stunPoints": 6, "skills": {"First Aid": 2}}, CHARACTER, [player])
    skiff = keeper.keep({"name": "Skiff", "hull": 5, "stress": 2}, VEHICLE)
    droid = keeper.keep({"name": "Droid", "npc": True, "stress": 1}, CHARACTER)
    keeper.keep({"name": "Newcomer"}, CHARACTER, visibility=None)
    keeper.keep({"name": "Lurker", "npc": True}, CHARACTER, visibility=None)
    me = visit("#/campaign", seat=keeper)
    expect(me.page.get_by_role("region", name="Not in the party yet").get_by_role("link")).to_have_text(["Newcomer"])
    me.sees("Repair a vehicle")
    me.look("adventure-campaign")
    me.answer("Rest and recover", {"Nights of sleep": 2}, "Rest")
    rested = keeper.value(oya)
    assert (rested["hitPoints"], rested["stress"], rested["injuries"]) == (7, 0, 1)
    assert (keeper.value(imre)["stunPoints"], keeper.value(skiff)["stress"], keeper.value(droid)["stress"]) == (
        10,
        0,
        1,
    )
    pat = visit("#/campaign", seat=player)
    pat.press(re.compile("^Give First Aid: Oya"))
    pat.sees("Oya regains")
    pat.sees_no(re.compile("Rest and recover|Newcomer"))
    assert "treatedDamage" in keeper.value(oya)
    assert player.cannot_play("adventure/parties:rest", {"characters": [{"record": {"id": imre["id"]}}]}) == "FORBIDDEN"
