"""What play itself could give away: whom it waits for, and that the Gamekeeper has touched someone hidden."""

import pytest

from support.club import GREY, ref
from support.concealed_play import HIDDEN, NAME_ONLY, at_a_table

PISTOL = {"skills": {"Shooting": 1}, "weapons": [{"name": "Auto Pistol"}]}
FOE = {"name": "Jackal", "npc": True, "strong": 2, "clever": 3, "quick": 1, **PISTOL}
"""Defence 6."""


def start_fight(gamekeeper, hero, *foes):
    """The hero goes first."""
    cast = [{"id": "grey", "character": ref(hero)}, *foes]
    combatants = [{**one, "initiative": 9 - place} for place, one in enumerate(cast)]
    return gamekeeper.play("onedice/fights:start", {"combatants": combatants, "distance": 10})["fight"]["record"]


def awaited(person, fight):
    """Return whom play waits for, by a look, a view, the last event, and that event's brief."""
    last = person.events()[-1]
    (brief,) = person.do("GET", f"/events?brief=true&after={last['number'] - 1}")["events"]
    (change,) = (one for one in brief["brief"]["changes"] if one["recordId"] == fight["id"])
    look = person.play("onedice/fights:advance", {"fight": ref(fight)})
    view = person.do("GET", f"/records/{fight['id']}:view")
    return [one["turn"]["actors"] for one in (look, view["scene"], last["result"], change["scene"])]


@pytest.mark.parametrize(("secrecy", "known_to_pia"), [({"revealedFields": ["name"]}, []), (None, ["jackal"])])
def test_only_those_who_know_a_foes_figures_learn_that_it_can_react(gamekeeper, pia, secrecy, known_to_pia):
    ole = gamekeeper.invite("Ole")
    grey = gamekeeper.keep({**GREY, **PISTOL, "maxStuntPoints": 0}, controllers=[pia])
    jackal = gamekeeper.keep({**FOE, "stuntPoints": 1, "secrecy": secrecy}, controllers=[ole])
    fight = start_fight(gamekeeper, grey, {"id": "jackal", "character": ref(jackal)})
    hit = {"actions": [{"actor": "grey", "target": "jackal", "attack": {}}], "dice": {"faces": [5]}}
    gamekeeper.play("onedice/fights:advance", {"fight": ref(fight), **hit})
    assert awaited(gamekeeper, fight) == awaited(ole, fight) == [["jackal"]] * 4
    assert awaited(pia, fight) == [known_to_pia] * 4


def pias_share(folder, foes, action, *, distance=10, hero=GREY):
    """Return all that Pia gets from one action of Grey's, at a table whose dice and ids are always the same."""

    def work(table):
        grey = {"id": "grey", "character": table.keep({**hero, **PISTOL}, "onedice.Character", pias=True)}
        cast = [{**one, "initiative": 9 - place} for place, one in enumerate([grey, *foes])]
        table.start({"combatants": cast, "distance": distance})
        reply = table.advance(table.pia, actions=[{"actor": "grey", **action}])
        return reply, table.pia.events()[-1], table.pia.do("GET", f"/records/{table.scene['record']['id']}:view")

    return at_a_table(folder, "onedice/fights", 1, work)


def jackal(**figures):
    """Any shot of Grey's hits it, and none fells it."""
    return {"id": "jackal", "character": {**FOE, "defence": 1, "maxHealth": 50, "secrecy": NAME_ONLY, **figures}}


SHOT = {"target": "jackal", "attack": {}}


@pytest.mark.parametrize("action", [SHOT, {**SHOT, "stunt": "STUNT_IGNORE_DEFENCE"}], ids=["shot", "stunt"])
def test_a_concealed_foes_unspent_stunt_points_and_standing_choices_change_nothing_for_a_player(tmp_path, action):
    with_points = {**jackal(stuntPoints=2), "standing": {"avoidDeath": "always"}}
    seen = pias_share(tmp_path / "some", [with_points], action)
    assert seen == pias_share(tmp_path / "none", [jackal()], action)
    assert seen[0]["turn"]["summary"] == "Round 1. It is Jackal's turn."


def test_a_concealed_foe_dodges_a_hit_that_would_fell_it_with_no_pause(tmp_path):
    reply, *_ = pias_share(tmp_path, [jackal(stuntPoints=1, health=1)], SHOT, hero={**GREY, "maxStuntPoints": 0})
    assert reply["trace"]["lines"][-1] == "Jackal pays to turn the hit into a miss."
    assert reply["turn"]["actors"] == ["jackal"]


def test_a_concealed_foes_points_do_not_stop_a_foe_in_plain_view_being_asked_to_cancel(tmp_path):
    boss = {"id": "boss", "character": {**FOE, "name": "Boss", "stuntPoints": 1}}
    reply, *_ = pias_share(tmp_path, [jackal(stuntPoints=1), boss], {**SHOT, "stunt": "STUNT_IGNORE_DEFENCE"})
    assert reply["turn"]["actors"] == ["boss"]


def test_a_player_walks_away_from_a_hidden_foe_as_if_it_were_far_off(tmp_path):
    def walk(folder, position, **more):
        duke = {"id": "duke", "character": {**FOE, "name": "Duke", "secrecy": HIDDEN}, "position": position, **more}
        return pias_share(tmp_path / folder, [jackal() | {"position": 30}, duke], {"move": {"to": -5}})

    assert walk("beside", 0) == walk("far", 50)
    reply, *_ = walk("told to strike", 0, standing={"freeAttack": "always"})
    assert any(line.startswith("Someone unseen attacks Grey") for line in reply["trace"]["lines"])


def test_a_hidden_characters_play_and_its_undo_are_told_only_to_their_own_player(gamekeeper, pia):
    ole = gamekeeper.invite("Ole")
    spy = gamekeeper.keep({**GREY, "name": "Spy", "secrecy": HIDDEN}, controllers=[ole], visibility="gamekeeper")
    others = [{"id": "spy", "character": ref(spy)}, {"id": "jackal", "character": FOE}]
    fight = start_fight(gamekeeper, gamekeeper.keep(controllers=[pia]), *others)
    pia.play("onedice/fights:advance", {"fight": ref(fight), "actions": [{"actor": "grey", "wait": {}}]})
    waited = ole.play("onedice/fights:advance", {"fight": ref(fight), "actions": [{"actor": "spy", "wait": {}}]})
    assert (ole.events()[-1]["summary"], pia.events()[-1]["withheld"]) == ("Spy waits.", True)
    gamekeeper.do("POST", "/events:undo", {"event": waited["trace"]["event"]})
    assert ole.events()[-1]["summary"] == "Gamekeeper took back Ole's last action."
    assert [event["withheld"] for event in pia.events()[-3:]] == [False, True, True]


def test_dragging_a_hidden_piece_is_withheld_and_dragging_one_in_view_is_not(gamekeeper, pia):
    duke = {"id": "duke", "character": {**FOE, "name": "Duke", "secrecy": {"hidden": True}}}
    fight = start_fight(gamekeeper, gamekeeper.keep(controllers=[pia]), {"id": "jackal", "character": FOE}, duke)
    for target in ("duke", "jackal"):
        drag = {"commandId": "adjust", "targets": [target], "inputs": {"place": {"x": 3, "y": 4}}}
        gamekeeper.play("commands:run", {"recordId": fight["id"], **drag})
    hidden, in_view = pia.events()[-2:]
    assert (hidden["withheld"], hidden["summary"], hidden["method"]) == (True, "", "")
    assert in_view["summary"] == "The Gamekeeper moves Jackal."
    assert gamekeeper.events()[-2]["summary"] == "The Gamekeeper moves Duke."
