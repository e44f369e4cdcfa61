"""What play itself could give away: whom it waits for, and that the Gamekeeper has touched someone hidden."""

import pytest

from support.club import GREY, ref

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
