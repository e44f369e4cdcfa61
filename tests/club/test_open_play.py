"""What players still see and do while something else is concealed, or while a fight goes on."""

from support.club import GREY, ref

THUG = {**GREY, "name": "Thug", "npc": True, "maxHealth": 100, "health": 100}
HIDDEN, MASKED = {"secrecy": {"hidden": True}}, {"secrecy": {"revealedFields": ["name"]}}
FIGURES = {"total", "against", "chance"}


def start(gamekeeper, pia, *others):
    """Pia's character goes first, then a thug in plain view, then the others."""
    mine = ref(gamekeeper.keep({**GREY, "maxHealth": 100, "health": 100}, controllers=[pia]))
    first = [{"id": "pia", "character": mine, "initiative": 30}, {"id": "thug", "character": THUG, "initiative": 20}]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": [*first, *others], "distance": 0})["fight"]
    return mine, ref(fight["record"])


def attack(person, fight, target):
    action = {"actor": "pia", "target": target, "attack": {}}
    return person.play("onedice/fights:advance", {"fight": fight, "actions": [action]})


def attacks(events):
    return {event["actor"]: event for event in events if event["kind"] == "FIGHT_EVENT_KIND_ATTACK"}


def test_someone_hidden_who_does_nothing_changes_nothing_that_a_player_sees(gamekeeper, pia):
    _, fight = start(gamekeeper, pia, {"character": {**THUG, "name": "Lurker", **HIDDEN}, "position": 500})
    seen, whole = attack(pia, fight, "thug"), gamekeeper.events()[-1]
    assert seen["events"] == whole["result"]["events"]
    assert attacks(seen["events"])["pia"].keys() >= FIGURES
    assert seen["trace"]["lines"] == whole["trace"]["lines"]
    assert [one["initiative"] for one in pia.value(fight["record"])["combatants"]] == [30, 20]


def test_only_what_passed_between_those_in_plain_view_keeps_its_figures(gamekeeper, pia):
    masked = {"id": "masked", "character": {**THUG, "name": "Masked", **MASKED}, "initiative": 1}
    friend = {"id": "friend", "character": {**THUG, "name": "Friend", "npc": False}, "initiative": 2}
    _, fight = start(gamekeeper, pia, masked, friend)
    pairs = (("pia", "masked"), ("thug", "friend"))
    orders = [{"actor": actor, "target": target, "attack": {}} for actor, target in pairs]
    gamekeeper.play("onedice/fights:advance", {"fight": fight, "actions": orders, "autoPlay": "round"})
    seen = attacks(pia.events()[-1]["result"]["events"])
    assert (seen["pia"].keys() & FIGURES, seen["thug"].keys() & FIGURES) == (set(), FIGURES)
    assert "initiative" not in next(one for one in pia.value(fight["record"])["combatants"] if one["id"] == "masked")


def test_a_driver_does_not_give_away_a_concealed_vehicles_quick(gamekeeper, pia):
    car = {"id": "car", "vehicle": {"name": "Small Hover Car", **MASKED}}
    _, fight = start(gamekeeper, pia, car, {"id": "driver", "character": {**THUG, "name": "Driver"}, "aboard": "car"})
    shown = {one["id"]: "initiative" in one for one in pia.value(fight["record"])["combatants"]}
    assert shown == {"pia": True, "thug": True, "driver": False, "car": False}


def test_what_is_rolled_in_secret_for_a_concealed_character_is_told_to_whoever_controls_it(gamekeeper, pia):
    mine = ref(gamekeeper.keep({**GREY, **MASKED}, controllers=[pia]))
    other = ref(gamekeeper.keep({**GREY, "name": "Stranger", **MASKED}))
    ole = gamekeeper.invite("Ole")
    lines = gamekeeper.play("onedice/jumpSickness:roll", {"characters": [mine]})["trace"]["lines"]
    assert "Grey Asher is at -5" in lines[0]
    assert [person.events()[-1]["trace"]["lines"] for person in (pia, ole)] == [lines, []]
    gamekeeper.play("onedice/jumpSickness:roll", {"characters": [mine, other]})
    assert "Stranger" not in str(pia.events()[-1]["trace"])
