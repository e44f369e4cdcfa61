"""A fight's view: its odds, its words, and what a player is kept from."""

import json

import pytest

from support.any_game import MOST_COMMANDS, Alone, Follower, Seated, commands_in
from support.calls import call
from support.concealed_play import HIDDEN, NAME_ONLY, at_a_table

GREY = {"name": "Grey", "strong": 3, "clever": 2, "quick": 2, "skills": {"Shooting": 2, "Medicine": 1}}
GREY["weapons"] = [{"name": "Laser Pistol"}]
"""Health 9, Defence 9 and Move 20. He shoots at +4, up to 50 m."""
THUG = {"name": "Thug", "npc": True, "strong": 2, "clever": 1, "quick": 1}
"""Health 6 and Defence 6."""


def fight(*combatants):
    """They act in the order given."""
    cast = [{"initiative": 300 - place, **one} for place, one in enumerate(combatants)]
    return Alone({"@type": "onedice.Fight", **call("onedice/fights:start", {"combatants": cast})["fight"]})


def at(character, x, y=0, **more):
    return {"character": character, "place": {"x": x, "y": y}, **more}


def command(view, key):
    return next(one for one in commands_in(view) if one["id"].partition(":")[0] == key)


def chances(listed):
    return {one.get("id") or one["value"]: round(36 * one["chance"]) for one in listed}


def choices(view, key, question):
    return next(one for one in command(view, key)["inputs"] if one["key"] == question)["choices"]


def piece(view, piece_id):
    return next(one for one in view["scene"]["pieces"] if one["id"] == piece_id)


def run(seat, command_id, *targets, faces=(), **inputs):
    dice = {"dice": {"faces": list(faces)}} if faces else {}
    return seat.run({"commandId": command_id, "targets": targets, "inputs": inputs, **dice})["view"]


def test_targets_come_best_first_with_their_chances_and_distances():
    shielded = {**THUG, "name": "Shielded", "gear": [{"name": "Personal Energy Shield +1"}]}
    foes = [at({**THUG, "name": "Ducking"}, 5, cover=True), at(shielded, 10), at(THUG, 30, 40)]
    attack = commands_in(fight(at(GREY, 0), *foes, at({**THUG, "name": "Far"}, 51)).view())[0]
    # At +4 he needs a 3 to beat Defence 6, a 4 to beat 7 and a 5 to beat 8.
    assert list(chances(attack["targets"]).items()) == [("thug", 24), ("shielded", 18), ("ducking", 12)]
    assert attack["targets"][0]["help"] == "50 m away; best weapon: Laser Pistol"


def test_each_stunt_that_can_be_paid_for_has_its_cost_and_its_chance():
    view = fight(at({**GREY, "stuntPoints": 2}, 0), at({**THUG, "defence": 9}, 10)).view()
    stunts = choices(view, "attack", "stunt")
    # Against 9: +4 as usual, 3 + 2 + 2 with Strong and Quick, and 2 more with Clever.
    assert chances(stunts) == {"none": 6, "sure-hit": 36, "twice": 6, "daring": 24, "thrice": 6, "brilliant": 36}
    assert stunts[4]["label"] == "Attack three times (2 Stunt Points)"


def test_one_tap_spends_no_point_and_no_grenade():
    grenadier = {**GREY, "weapons": [{"name": "Combat Rifle"}], "gear": [{"name": "Standard Rifle Grenade"}]}
    seat = fight(at(grenadier, 0), at({**THUG, "maxHealth": 30}, 10))
    view = run(seat, "attack:grey", faces=[3])
    after = seat.value["combatants"][0]["character"]
    assert (after["stuntPoints"], len(after["gear"]), piece(view, "thug")["bars"][0]["value"]) == (6, 1, 30 - 1 - 6)


def test_a_second_attack_may_go_to_another_foe():
    seat = fight(at(GREY, 0), at(THUG, 10), at({**THUG, "name": "Other"}, 20))
    view = run(seat, "attack:grey", "thug", stunt="twice", second="on other", faces=[3, 3])
    assert [piece(view, one)["bars"][0]["value"] for one in ("thug", "other")] == [1, 1]


def test_with_nobody_in_reach_the_first_command_closes_in():
    first = commands_in(fight(at(GREY, 0), at(THUG, 70)).view())[0]
    assert (first["label"], first["targets"][0]["help"]) == ("Move up to someone", "70 m away; it takes 4 turns")


def test_a_move_goes_as_far_as_its_reach_and_leaves_the_mover_off_guard():
    seat = fight(at(GREY, 0), at(THUG, 70))
    assert command(seat.view(), "move")["inputs"][0]["reach"] == 20
    grey = piece(run(seat, "move:grey", place={"x": 30, "y": 40}), "grey")
    assert (grey["place"], grey["conditions"][0]["label"]) == ({"x": 12, "y": 16}, "Off guard")


@pytest.mark.parametrize("place", [{"x": 0, "y": 0}, {"x": 1e8, "y": -1e8}])
def test_no_place_is_refused(place):
    assert run(fight(at(GREY, 0), at(THUG, 70)), "move:grey", place=place)["scene"]["turn"]["actors"] == ["thug"]


def test_a_dying_friend_at_hand_comes_first():
    view = fight(at(GREY, 0), at(THUG, 10), at({**GREY, "name": "Imre", "health": 0}, 0)).view()
    assert commands_in(view)[0]["targets"][0]["help"] == "Dies at the end of round 4"
    # Medicine at +3, against 6, 8 and 10.
    assert chances(choices(view, "aid", "how")) == {"little": 24, "more": 12, "most": 0}


def test_a_psychic_strike_leads_for_someone_with_no_gun():
    kask = {"name": "Kask", "strong": 3, "clever": 2, "quick": 1, "psi": 2, "skills": {"Psychic Strike": 2}}
    first = commands_in(fight(at(kask, 0), at({**THUG, "clever": 3}, 30)).view())[0]
    # +4 against +3 wins on an equal die or better, but not on a 1.
    assert (first["inputs"][0]["default"], chances(first["targets"])["thug"]) == ("psychic strike", 20)


@pytest.mark.parametrize(("health", "first"), [(9, "Take the hit"), (3, "Dodge the hit (1 Stunt Point)")])
def test_a_reaction_says_what_happened_and_paying_leads_only_against_a_felling_hit(health, first):
    seat = fight(at({**THUG, "strong": 6}, 0), at({**GREY, "health": health}, 0))
    before = seat.view()["scene"]["moment"]
    view = run(seat, "attack:thug", faces=[6])
    assert commands_in(view)[0]["label"] == first
    assert commands_in(view)[0]["help"].startswith(f"You are hit for 3 damage, and have {health} Health.")
    assert view["scene"]["moment"] != before


def test_a_standing_answer_and_a_plot_change_are_open_out_of_turn():
    seat = fight(at({**THUG, "strong": 6}, 0), at(GREY, 0))
    assert [one["id"] for one in commands_in(seat.view(focus="grey")) if one["actor"]] == [
        "standing:grey",
        "twist:grey",
    ]
    run(seat, "twist:grey", what="The lights fail")
    run(seat, "standing:grey", reaction="avoid-hit", answer="always")
    assert [bar["value"] for bar in piece(run(seat, "attack:thug", faces=[6]), "grey")["bars"]] == [9, 4]


def test_the_gamekeeper_drags_reveals_brings_in_blasts_and_ends_without_passing_the_turn():
    seat = fight(at({**GREY, "stuntPoints": 0}, 0), at(THUG, 10, secrecy=HIDDEN, id="thug"))
    moment = seat.view()["scene"]["moment"]
    thug = piece(run(seat, "adjust", "thug", place={"x": 30, "y": 4}, change="reveal"), "thug")
    assert (thug["place"], thug["hidden"]) == ({"x": 30, "y": 4}, False)
    run(seat, "bring-in", who="mooks", count=5, place={"x": 33, "y": 0})
    # Both fail the 6: the thug takes 4, and 3 damage takes out two mooks.
    view = run(seat, "hazard", place={"x": 30, "y": 0}, faces=[1, 4, 1, 3])
    assert [one["bars"][0]["value"] for one in view["scene"]["pieces"]] == [9, 2, 3]
    assert (piece(view, "mooks")["side"], view["scene"]["moment"]) == ("opponents", moment)
    assert run(seat, "end", winner="side adventurers")["scene"]["turn"]["winners"] == ["adventurers"]


@pytest.mark.parametrize("seat", [{}, {"aboard": "trike"}], ids=["beside a vehicle", "aboard one"])
def test_a_turn_with_every_command_leaves_the_gamekeeper_fourteen_and_a_way_to_reveal(seat):
    psion = at({**GREY, "psi": 2, "health": 5}, 0, **seat)
    trike = {"id": "trike", "vehicle": {"name": "War-Trike"}, "position": 0}
    view = fight(psion, trike, at(THUG, 10), at({**THUG, "name": "Lurker"}, 20, secrecy=HIDDEN)).view()
    assert len([one for one in commands_in(view) if one["actor"]]) == 9
    assert len(commands_in(view)) == MOST_COMMANDS + 1
    assert "reveal" in [one["id"] for one in commands_in(view)]


def test_a_players_view_does_not_depend_on_what_is_concealed(tmp_path):
    hero = {**GREY, "psi": 2, "weapons": [{"name": "Laser Pistol"}, {"name": "Auto Pistol"}]}

    def seen(folder, secrets, lurker_at):
        def work(table):
            cast = [
                at(table.keep(hero, "onedice.Character", pias=True), 0),
                at({**THUG, **secrets}, 10, secrecy=NAME_ONLY),
                at({**THUG, "name": "Plain"}, 20),
                at({**THUG, "name": "Friend", **secrets}, 0, side="adventurers", secrecy=NAME_ONLY),
                at({**THUG, "name": "Lurker"}, lurker_at, secrecy=HIDDEN),
            ]
            combatants = [{**one, "initiative": 9 - place} for place, one in enumerate(cast)]
            started = table.gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]
            scene = Seated(table.pia, started["record"]["id"]).view()["scene"]
            return scene["commands"], scene["pieces"][1:]

        (tmp_path / folder).mkdir()
        return at_a_table(tmp_path / folder, "", 1, work)

    gear = [{"name": name} for name in ("Personal Energy Shield +2", "Psi Dampener", "Medi-Pack")]
    commands, pieces = seen("weak", {"defence": 1, "health": 1}, 0)
    assert (commands, pieces) == seen("strong", {"defence": 30, "species": "Medi-Droid", "gear": gear}, -5)
    assert {one["id"]: "chance" in one for one in commands[0]["targets"]} == {"thug": False, "plain": True}
    assert (pieces[0]["bars"], "Lurker" in json.dumps(pieces)) == ([], False)


def test_a_new_round_in_a_crowd_is_a_small_event(tmp_path):
    def work(table):
        crowd = [at(GREY, 0, initiative=9), {**at(THUG, 100, initiative=1), "count": 60}]
        started = table.gamekeeper.play("onedice/fights:start", {"combatants": crowd, "surprised": ["opponents"]})
        seat = Seated(table.gamekeeper, started["fight"]["record"]["id"])
        (listed,) = seat.view()["scene"]["board"]["facts"][0]["facts"]
        assert (listed["label"], listed["text"].count("Thug")) == ("Surprised. Loses this round's turn.", 60)
        follower = Follower(table.pia)
        assert run(seat, "wait:grey")["scene"]["turn"]["round"] == 2
        follower.catch_up()
        return follower.sizes

    assert max(at_a_table(tmp_path, "", 1, work)) < 10_000


DYING = {"name": "Wren", "strong": 2, "clever": 2, "quick": 2, "health": 0}


def test_a_medic_is_led_to_a_dying_friend_before_any_foe():
    cast = [at(DYING, 0, 10), at(THUG, 30)]
    first = commands_in(fight(at(GREY, 0), *cast).view())[0]
    assert (first["id"], first["targets"][0]["id"]) == ("approach:grey", "wren")
    no_medic = {**GREY, "skills": {"Shooting": 2}}
    assert commands_in(fight(at(no_medic, 0), *cast).view())[0]["id"] == "attack:grey"


@pytest.mark.parametrize(
    ("remedy", "last_round", "way"),
    [("Medi-Pack", 4, "pack"), ("Medi-Freeze", 4, "little"), ("Medi-Freeze", 1, "freeze")],
)
def test_one_tap_does_not_gamble_with_a_life(remedy, last_round, way):
    seat = fight(at({**GREY, "gear": [{"name": remedy}]}, 0), at(DYING, 0), at(THUG, 30))
    seat.value["combatants"][1]["diesAfterRound"] = last_round
    assert command(seat.view(), "aid")["inputs"][0]["default"] == way


def test_a_power_does_not_lead_when_no_foe_is_in_view():
    pyro = {"name": "Kask", "strong": 2, "clever": 1, "quick": 1, "psi": 2, "skills": {"Pyrokinetic": 2}}
    assert commands_in(fight(at(pyro, 0), at(THUG, 30)).view())[0]["id"] == "power:kask"
    assert commands_in(fight(at(pyro, 0), at(THUG, 30, secrecy=HIDDEN)).view())[0]["id"] == "wait:kask"


@pytest.mark.parametrize(("points", "first"), [(1, "attack:grey"), (0, "wait:grey")])
def test_an_attack_that_cannot_hit_leads_only_if_a_stunt_could_land_it(points, first):
    view = fight(at({**GREY, "stuntPoints": points}, 0), at({**THUG, "defence": 30}, 0)).view()
    assert commands_in(view)[0]["id"] == first


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"change": "stun", "number": 2}, "rounds of stun to 2"),
        ({"change": "cover"}, "cover on and advantage off"),
        ({"change": "health", "number": 3}, "Health to 3"),
        ({"place": {"x": 3, "y": 0}}, "place to (3, 0)"),
    ],
)
def test_an_adjustment_is_told_in_words(inputs, words):
    reply = fight(at(GREY, 0), at(THUG, 30)).run({"commandId": "adjust", "targets": ["thug"], "inputs": inputs})
    assert reply["trace"]["lines"] == [f"The Gamekeeper sets {words} for Thug."]
