"""What a newcomer reads of a fight or a battle: each action's summary, and the ending."""

from support.any_game import Alone, commands_in
from support.calls import call
from support.concealed_play import HIDDEN, NAME_ONLY
from systems.onedice.test_fight_views import GREY, THUG, at, command, fight, piece
from systems.spacerock.test_views import battle


def play(game, command_id, *targets, faces=(), **inputs):
    dice = {"dice": {"faces": list(faces)}} if faces else {}
    return game.run({"commandId": command_id, "targets": targets, "inputs": inputs, **dice})


def test_an_ending_says_who_is_out_and_what_was_earned():
    game = fight(at(GREY, 0), at({**THUG, "health": 1, "experienceValue": 30}, 10))
    reply = play(game, "attack:grey", faces=[6])
    assert reply["view"]["scene"]["turn"]["summary"] == "The fight is won by adventurers. Dead: Thug."
    assert reply["summary"].endswith("Grey gains 30 Experience.")


def test_an_ending_names_nobody_hidden_to_players():
    lurker = at({**THUG, "name": "Lurker", "secrecy": HIDDEN}, 20)
    game = fight(at(GREY, 0), at(THUG, 10), lurker)
    play(game, "adjust", command(game.view(), "reveal")["targets"][0]["id"], change="remove")
    play(game, "end")
    assert game.view()["scene"]["turn"]["summary"] == "Nobody wins the fight. Got away: Lurker."
    assert game.view(asSpectator=True)["scene"]["turn"]["summary"] == "Nobody wins the fight."


def test_a_move_is_summed_up_by_whom_it_reaches():
    reply = play(fight(at(GREY, 0), at(THUG, 10)), "adjust", "thug", place={"x": 15, "y": 0})
    game = Alone(reply["value"])
    approach = next(one for one in commands_in(game.view()) if one["label"] == "Move up to someone")
    assert play(game, approach["id"])["summary"] == "Grey moves 15 m, up to Thug."


def test_a_newcomer_is_as_concealed_as_the_other_foes():
    for secrecy, has_bars in ((None, True), (NAME_ONLY, False)):
        game = fight(at(GREY, 0), at({**THUG, "secrecy": secrecy}, 10))
        play(game, "bring-in", name="Gang")
        assert bool(piece(game.view(asSpectator=True), "gang").get("bars")) == has_bars


def test_revealing_is_offered_only_for_the_concealed_and_shows_figures_last():
    game = fight(at(GREY, 0), at(THUG, 10), at({**THUG, "name": "Lurker", "secrecy": HIDDEN | NAME_ONLY}, 20))
    (lurker,) = command(game.view(), "reveal")["targets"]
    play(game, "reveal")
    seen = piece(game.view(asSpectator=True), lurker["id"])
    assert (seen["name"], seen.get("bars", [])) == ("Lurker", [])
    play(game, "reveal")
    assert piece(game.view(asSpectator=True), lurker["id"])["bars"]
    assert "reveal" not in [one["id"] for one in commands_in(game.view())]


def test_a_space_rock_hit_says_what_it_did():
    def fire(*faces):
        game = battle()
        waiting = play(game, "fire:wren")["view"]["scene"]["turn"]["summary"]
        assert waiting == "Round 1: waiting for Wren to give more orders or end its turn."
        return play(game, "end:wren", faces=faces)["summary"]

    # The Jackal has armour 2, no shields and 10 Hull. A 1 passes its save.
    assert fire(2).endswith("Jackal's armour stops it.")
    assert fire(5, 1).endswith("Jackal loses 3 Hull, and has 7 left.")


def test_a_sealed_order_is_summed_up_without_the_state_of_play():
    fleets = [
        {"side": name, "combatants": [{"ship": {"name": name, "hull": "Frigate", "drive": "Fusion-2"}}]}
        for name in ("Kestrel", "Wasp")
    ]
    started = call("empires/battles:start", {"fleets": fleets})
    game = Alone({"@type": "empires.Battle", **started["battle"]})
    assert play(game, commands_in(game.view())[0]["id"])["summary"].startswith("Kestrel is ordered to")
