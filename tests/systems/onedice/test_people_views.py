"""The sheets of people and vehicles. Each chance is worked out by hand, for one die unless it says otherwise."""

from itertools import combinations

import pytest

from support.any_game import Alone, Seated, assert_sound, games_commands
from support.concealed_play import at_a_table
from systems.onedice.people_view_samples import CHARACTER, MOOKS, VEHICLE, person


def held(value, kind=CHARACTER):
    return {"@type": kind, **value}


def commands(seat):
    return {command["id"]: command for command in games_commands(seat.view())}


def choices(command, key):
    (asked,) = (asked for asked in command["inputs"] if asked["key"] == key)
    return {choice["value"]: choice for choice in asked["choices"]}


def chances(listed):
    return [(one["label"], one["chance"]) for one in listed]


def facts(view):
    return {fact["label"]: fact["text"] for section in view["piece"]["facts"] for fact in section["facts"]}


def test_a_check_starts_with_the_best_skill_and_gives_each_chance():
    grey = person("Grey", skills={"Bruiser": 1, "Climb": 1}, gear=[{"name": "Advanced Climbing Kit"}])
    check = commands(Alone(held(grey)))["check"]
    skills = choices(check, "skill")
    assert chances(list(skills.values())[:3]) == [("Climb +5", 1), ("Bruiser +3", 0.6667), ("Strong +2", 0.5)]
    assert not {"Medicine", "Psi", "Telepathy"} & skills.keys()
    by_target = {value: one["chance"] for value, one in choices(check, "difficulty").items()}
    assert by_target == {"3": 1, "6": 1, "8": 0.6667, "10": 0.3333, "12": 0}


def test_a_check_counts_the_tools_the_gravity_and_the_modifier():
    thief = Alone(held(person("Grey", skills={"Security": 1}, gear=[{"name": "Lockpick Set"}])))
    inputs = {"using": "with Lockpick Set", "modifier": -1, "gravity": "zero"}
    reply = thief.run({"commandId": "check", "inputs": inputs, "dice": {"faces": [2]}})
    assert "2 + 2 (Clever) + 1 (Security) + 2 (Lockpick Set) - 1 (circumstances) = 6" in reply["trace"]["lines"][0]


def test_contests_attacks_and_powers_give_a_chance_for_each_target_with_foes_first():
    seer = person("Seer", psi=2, skills={"Telepathy": 1}, weapons=[{"name": "Sword"}])
    others = [held(person("Ally", quick=1, strong=1)), held(person("Thug", npc=True)), held({"count": 3}, MOOKS)]
    offered = commands(Alone(held(seer), others))
    # Of 36 pairs of dice, 15 win when level, 10 when one behind, and 21 when one ahead.
    assert chances(offered["contest"]["targets"]) == [("Thug", 0.4167), ("Mooks", 0.2778), ("Ally", 0.5833)]
    assert chances(offered["attack"]["targets"]) == [("Thug", 0.3333), ("Mooks", 0.3333), ("Ally", 0.8333)]
    # A natural 1 fails, which loses one of the 21.
    assert chances(offered["telepathy-on"]["targets"]) == [("Thug", 0.5556), ("Ally", 0.5556)]
    sizes = choices(offered["telekinesis"], "size").values()
    assert [one["chance"] for one in sizes] == [0.5, 0.1667, 0, 0, 0]
    assert [one["chance"] for one in choices(offered["hazard"], "level").values()] == [1, 0.5, 0, 0]


def test_a_sheet_of_mooks_says_how_many_are_still_standing():
    view = Alone(held({"count": 3}, MOOKS)).view()
    assert facts(view)["Still standing"] == "3"
    assert [bar["label"] for bar in view["piece"]["bars"]] == ["Still standing"]


def test_an_attack_is_finished_in_one_command_and_spends_no_points_unless_asked():
    def after(**inputs):
        thug = Alone(held(person("Thug", npc=True, weapons=[{"name": "Great Sword"}])), [held(person("Grey"))])
        thug.run({"commandId": "attack", "inputs": inputs, "dice": {"faces": [6]}})
        return thug.others[0]["health"], thug.others[0]["stuntPoints"]

    assert (after(), after(resists=True)) == ((0, 6), (6, 5))


def test_a_rifle_grenade_is_offered_last_and_uses_up_its_round():
    grey = person("Grey", weapons=[{"name": "Combat Rifle"}], gear=[{"name": "Standard Rifle Grenade"}])
    sheet = Alone(held(grey), [held(person("Thug", npc=True, maxHealth=20))])
    grenade = list(choices(commands(sheet)["attack"], "weapon").values())[-1]
    # 2 and a die must beat 6. A 6 does so by 2, and the grenade adds 9.
    assert ("Grenade" in grenade["label"], grenade["chance"]) == (True, 0.3333)
    sheet.run({"commandId": "attack", "inputs": {"weapon": grenade["value"]}, "dice": {"faces": [6]}})
    assert (sheet.others[0]["health"], sheet.value["gear"]) == (9, [])


def test_a_crowd_is_cut_to_the_newest_foes_and_friends_and_the_neediest_patients():
    foes = [held(person(f"Foe {number}", npc=True)) for number in range(10, 40)]
    friends = [held(person(f"Pal {number}", maxHealth=50, health=number)) for number in range(10, 30)]
    offered = commands(Alone(held(person("Doc", skills={"Medicine": 1})), [*friends, *foes]))

    def named(word, first, last):
        return [f"{word} {number}" for number in range(first, last + 1)]

    targets = {key: [one["label"] for one in offered[key]["targets"]] for key in ("attack", "contest", "treat")}
    assert targets["attack"] == named("Foe", 24, 39) + named("Pal", 24, 29)
    assert targets["contest"] == named("Foe", 32, 39) + named("Pal", 24, 29)
    assert targets["treat"] == named("Pal", 10, 21)


def test_a_medic_is_offered_the_dying_first_and_never_the_unhurt():
    doc = person("Doc", health=5, skills={"Medicine": 2})
    others = [held(person("Al")), held(person("Bo", health=2)), held(person("Cy", health=0))]
    treat = commands(Alone(held(doc), others))["treat"]
    assert chances(treat["targets"]) == [("Cy", 0.8333), ("Bo", 0.8333), ("Doc", 0.8333)]
    assert not {"treat", "rest", "refill"} & commands(Alone(held({**doc, "health": 6}))).keys()


def test_the_shops_show_prices_and_effects_of_what_can_be_afforded_in_the_era():
    grey = Alone(held(person("Grey", credits=1000, weapons=[{"name": "Laser Rifle"}])))
    offered = commands(grey)
    armour = choices(offered["buy-armour"], "item")
    assert armour["Ablative Combat Armour"]["label"] == "Ablative Combat Armour: 600 credits"
    assert armour["Ablative Combat Armour"]["help"].startswith("+1 Defence, -1 Move.")
    assert "Power Armour" not in armour
    assert choices(offered["sell"], "item")["Laser Rifle"]["label"] == "Laser Rifle: 1,000 credits"
    early = grey.view(options={"@type": "onedice.Options", "characters": {"era": "ERA_EXPLOITATION"}})
    assert "Ablative" not in str([one for one in early["piece"]["commands"] if one["id"] == "buy-armour"])
    grey.run({"commandId": "buy-attachment", "inputs": {"item": "Sights for Laser Rifle"}})
    reply = grey.run({"commandId": "buy", "inputs": {"item": "Medi-Freeze", "quantity": 50}})
    sheet = facts(reply["view"])
    assert (sheet["Money"], "Medi-Freeze × 7" in sheet) == ("0 credits", True)
    assert sheet["Laser Rifle"] == "+4 to hit, damage 6, range 300 m, energy, with Sights"


def test_an_award_reaches_the_party_and_its_point_buys_a_speciality():
    grey = Alone(held(person("Grey")), [held(person("Bo")), held(person("Thug", npc=True))])
    grey.run({"commandId": "award", "inputs": {"reason": "campaign", "party": True}})
    assert [one.get("experience") for one in (grey.value, *grey.others)] == [200, 200, None]
    grey.run({"commandId": "raise-skill", "inputs": {"skill": "Language", "speciality": "Halu"}})
    assert grey.value["skills"] == {"Language (Halu)": 1}


SPY = person("Spy", npc=True, health=5, skills={"Sneaky": 2}, weapons=[{"name": "Dagger"}], gamekeeperNotes="A mole")
SPY |= {"stuntPoints": 1, "gear": [{"name": "Personal Energy Shield +1"}]}


def glimpse(value, kind, *revealed):
    return Alone(held({**value, "secrecy": {"revealedFields": revealed}}, kind)).view(asSpectator=True)


def test_a_sheet_that_is_known_in_part_says_only_what_is_revealed():
    view = glimpse(SPY, CHARACTER, "name", "health", "skills", "weapons")
    assert view["piece"]["bars"] == []
    assert facts(view) == {
        "Health": "5",
        "Sneaky": "Rank 2",
        "Dagger": "Blades, damage 2, hand to hand, or thrown 3 m for each point of Strong",
        "The rest": "The Gamekeeper has not revealed it",
    }


@pytest.mark.parametrize(
    ("value", "kind", "fields"),
    [
        (SPY, CHARACTER, "strong health maxHealth defence effective skills weapons gear level stuntPoints"),
        ({"count": 4, "range": 20}, MOOKS, "count combat defence move range"),
        ({"name": "Gunboat"}, VEHICLE, "strong health maxHealth weapons cost"),
    ],
)
def test_no_part_that_is_concealed_is_shown_as_zero(value, kind, fields):
    for revealed in combinations(fields.split(), 2):
        assert_sound(view := glimpse(value, kind, *revealed))
        assert not [says for says in facts(view).values() if "0" in says.replace("+", "").split()], revealed


def test_a_player_gets_their_own_part_and_no_concealed_target(tmp_path):
    def work(table):
        keep = table.gamekeeper.keep
        grey = keep(person("Grey", health=3, stuntPoints=2, gamekeeperNotes="Cursed"), CHARACTER, [table.pia])
        keep(person("Thug", npc=True), CHARACTER)
        keep(person("Boss", npc=True, stuntPoints=2), CHARACTER)
        keep({**SPY, "secrecy": {"revealedFields": ["name"]}}, CHARACTER)
        player, gamekeeper = Seated(table.pia, grey["id"]), Seated(table.gamekeeper, grey["id"])
        mine = commands(player)
        assert list(mine) == ["check", "contest", "stunt", "attack", "hazard", "jump-sickness"]
        theirs_alone = {"wait", "pay-in", "add-debt", "award", "refill", "give", "dose"}
        theirs_alone |= {"give-own", "give-own-weapon", "start-fight"}
        assert commands(gamekeeper).keys() - mine.keys() == theirs_alone
        assert [[one["label"] for one in mine[key]["targets"]] for key in ("contest", "attack")] == [
            ["Boss", "Thug"],
            ["Thug"],
        ]
        assert ("Cursed" in str(player.view()), "Cursed" in str(gamekeeper.view())) == (False, True)

    at_a_table(tmp_path, "", 1, work)
