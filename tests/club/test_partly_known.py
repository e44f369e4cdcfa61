"""A player's read of something known only in part shows what is known, or is refused as `CONCEALED`."""

import json
import re

import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.api.table_intent import Intent, intent_of
from starkeeper.club.authority import gamekeeper_fields
from starkeeper.club.kinds import become, kind_of
from starkeeper.gen.v1.records_pb import Record, Secrecy
from starkeeper.secrecy.views import children, walk
from starkeeper.wire.json_input import read_message
from support import pdf
from support.calls import call, call_message
from support.club import GREY, ref
from support.server import reason_of

HIDDEN, NAME_ONLY = {"hidden": True}, {"revealedFields": ["name"]}
KESTREL = {"name": "Kestrel", "model": "Frigate"}
MOLE = {**GREY, "name": "Mole", "skills": {"Pilot": 5}}
REPORT = "onedice/battleReports:print"


def example(route):
    return find_method(route).example()


CHALLENGE = call("adventure/challenges:start", example("adventure/challenges:start"))["challenge"]
RUNNER = CHALLENGE["participants"][0]["character"]
EMPIRES_SHIPS = example("empires/shipCards:print")["ships"]
OFFICERED = {**KESTREL, "officers": [{"character": MOLE}]}
MORE = {
    "onedice/odds:calculate": {"character": GREY, "skillName": "Bruiser", "difficulty": "hard"},
    "onedice/cargoes:price": {"ship": OFFICERED, "grade": example("onedice/cargoes:price")["grade"]},
    "onedice/shipCards:print": {"ships": [OFFICERED]},
    "onedice/packs:print": {"ships": [OFFICERED], "characters": [GREY], "opponents": [MOLE]},
    "onedice/opponentCards:print": {"characters": [GREY]},
    "onedice/statBlocks:format": {"ships": [OFFICERED], "vehicles": [{"name": "Airboat", "health": 1}]},
    "serenity/odds:calculate": {
        "character": example("serenity/sheets:print")["characters"][0],
        "attribute": "agility",
        "difficulty": example("serenity/odds:calculate")["difficulty"],
    },
    "serenity/trips:plan": {"ship": example("serenity/shipCards:print")["ships"][0], "distanceAu": 3, "speed": 1},
    "adventure/odds:calculate": {
        "character": RUNNER,
        "skillName": next(iter(RUNNER["skills"])),
        "difficulty": 2,
    },
    "empires/budgets:calculate": {"ships": EMPIRES_SHIPS},
    "empires/journeys:plan": {"ships": EMPIRES_SHIPS, "distance": 3},
}
"""Requests with the kinds of record that a call's example lacks."""


def records_in(request):
    return [part for part in walk(request) if hasattr(part, "record")]


def record_paths(message, path=""):
    """Yield the paths of `records_in`, without their places in lists."""
    if hasattr(message, "record"):
        yield path
    for field, child in children(message):
        yield from record_paths(child, f"{path}.{field.name}")


def reads():
    """Yield each read with each field that holds a record. Of the records in one list, the last stands for all."""
    for method in methods().values():
        route = method.path.removeprefix("/v1/")
        if not (method.system and method.takes_table):
            continue
        for body in filter(None, [method.example(), MORE.get(route)]):
            request = read_message(method.request_type, body)
            if intent_of(method, request) == Intent.READ:
                for path, place in {path: place for place, path in enumerate(record_paths(request))}.items():
                    yield pytest.param(route, body, place, id=f"{route}{path}")


@pytest.mark.parametrize(("route", "body", "place"), list(reads()))
@pytest.mark.slow
def test_each_read_with_each_record_known_by_name_only(gamekeeper, pia, route, body, place):
    request = read_message(find_method(route).request_type, body)
    records = records_in(request)
    records[place].secrecy = Secrecy(revealed_fields=["name"])
    for value in reversed(records):
        stored = gamekeeper.keep(json.loads(value.to_json()), kind_of(value.desc()))
        become(value, type(value)(record=Record(id=stored["id"])))
    for part in walk(request):
        for field in gamekeeper_fields(part.desc()):
            del part[field]
    sent = json.loads(request.to_json())
    sent.pop("dice", None)
    has_editions = hasattr(request, "edition") and "Battle" in kind_of(records[place].desc())
    gamekeeper.play(route, {**sent, "edition": "gamekeeper"} if has_editions else sent)
    response = pia.try_play(route, sent)
    assert response.status_code == 200 or reason_of(response) == "CONCEALED", response.text


def test_the_sweep_has_every_read_that_takes_a_record():
    def takes_a_record(desc):
        inner = [
            getattr(field.value, "message", None) or getattr(field.value, "element", None) for field in desc.fields
        ]
        return any(field.name == "record" for one in inner for field in getattr(one, "fields", ()))

    wanted = {
        method.path.removeprefix("/v1/")
        for method in methods().values()
        if method.system and method.marks.effect.name == "READS" and not method.takes_dice
        if takes_a_record(method.desc.input)
    }
    assert len(wanted) > 20
    assert wanted - {one.values[0] for one in reads()} == set()


def ship_with(gamekeeper, secrecy):
    mole = gamekeeper.keep({**MOLE, "secrecy": secrecy})
    officers = [{"character": ref(mole), "stations": ["helm"]}, {"character": GREY}]
    return gamekeeper.keep({**KESTREL, "officers": officers}, "onedice.Ship")


@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("onedice/shipCards:print", {}),
        ("onedice/shipCards:print", {"layout": "sheets"}),
        ("onedice/packs:print", {}),
        ("onedice/packs:print", {"edition": "player"}),
    ],
)
def test_a_hidden_officer_is_as_if_not_there(gamekeeper, pia, route, more):
    ship = ship_with(gamekeeper, HIDDEN)
    without = gamekeeper.keep({**KESTREL, "officers": [{"character": GREY}]}, "onedice.Ship")
    expected = pia.play(route, {"ships": [ref(without)], **more})
    assert pia.play(route, {"ships": [ref(ship)], **more}) == expected
    view = {key: value for key, value in pia.value(ship).items() if key not in ("@type", "record")}
    assert view["officers"] == pia.value(without)["officers"]
    assert pia.play(route, {"ships": [view], **more}) == expected


@pytest.mark.parametrize("layout", ["large cards", "sheets"])
def test_an_officer_known_by_name_is_named_and_counts_in_no_roll(gamekeeper, pia, layout):
    data = pia.play("onedice/shipCards:print", {"ships": [ref(ship_with(gamekeeper, NAME_ONLY))], "layout": layout})
    pdf.assert_legible(data)
    all_but_helm = ["command", "torpedoes", "guns", "sensors", "navigation", "communications", "engineering", "sickbay"]
    no_pilot = {**KESTREL, "officers": [{"character": GREY, "stations": all_but_helm}]}
    expected = pdf.text(pia.play("onedice/shipCards:print", {"ships": [no_pilot], "layout": layout}))
    assert re.subn(r"Also aboard Mole \(helm\), not counted in these rolls ", "", pdf.text(data)) == (expected, 1)


@pytest.mark.parametrize(
    ("route", "field", "kind", "value", "more"),
    [
        ("packs", "characters", "Character", GREY, {}),
        ("packs", "characters", "Character", GREY, {"edition": "player"}),
        ("packs", "opponents", "Character", GREY, {}),
        ("packs", "ships", "Ship", KESTREL, {}),
        ("opponentCards", "characters", "Character", GREY, {}),
        ("opponentCards", "mooks", "Mooks", example("onedice/opponentCards:print")["mooks"][0], {}),
        ("shipCards", "ships", "Ship", KESTREL, {}),
        ("shipCards", "ships", "Ship", KESTREL, {"layout": "sheets"}),
    ],
)
def test_what_is_known_by_name_prints_with_no_figure(gamekeeper, pia, route, field, kind, value, more):
    stored = gamekeeper.keep({**value, "secrecy": NAME_ONLY}, f"onedice.{kind}")
    only_its_page = {"noCover": True, "oneSided": True} if route == "packs" else {}
    text = pdf.text(pia.play(f"onedice/{route}:print", {field: [ref(stored)], **more, **only_its_page}))
    assert value["name"] in text
    assert "Known in part" in text
    assert re.findall(r"\d+", text.replace("1 / 1", "")) == (["1"] if route == "packs" else [])


def test_a_withheld_skill_is_not_taken_for_none(gamekeeper, pia):
    grey = gamekeeper.keep({**GREY, "secrecy": {"revealedFields": ["name", "strong", "clever", "quick"]}})
    request = {"character": ref(grey), "skillName": "Bruiser", "target": 9}
    assert gamekeeper.play("onedice/odds:calculate", request)["bonus"] == 3 + 2
    response = pia.try_play("onedice/odds:calculate", request)
    assert reason_of(response) == "CONCEALED"
    assert (
        response.json()["error"]["message"]
        == "This needs more of Grey Asher than the Gamekeeper has revealed. Ask them."
    )


def test_a_map_known_by_name_is_not_printed_as_empty(gamekeeper, pia):
    cluster = gamekeeper.keep({**example("onedice/sirs:print")["cluster"], "secrecy": NAME_ONLY}, "onedice.StarCluster")
    assert pia.cannot_play("onedice/sirs:print", {"cluster": ref(cluster)}) == "CONCEALED"


def test_a_mistake_beside_a_gap_is_still_the_callers(gamekeeper, pia):
    grey = ref(gamekeeper.keep({**GREY, "secrecy": NAME_ONLY}))
    too_strong = {"strong": 5000, "secrecy": {"revealedFields": ["strong"]}}
    assert pia.cannot_play("onedice/packs:print", {"characters": [grey, {"name": "Bare"}]}) == "INVALID_FIELD"
    assert gamekeeper.cannot_play("onedice/packs:print", {"characters": [too_strong]}) == "INVALID_FIELD"


def fought(*foes, officers=()):
    ships = [("Crew", {**KESTREL, "officers": list(officers)}), *foes]
    combatants = [{"side": side, "ship": ship} for side, ship in ships]
    start = call("onedice/battles:start", {"combatants": combatants, "detected": True, "dice": {"seed": "a"}})
    end = call("onedice/battles:advance", {"battle": start["battle"], "autoPlay": "to end", "dice": {"seed": "b"}})
    return [start, end]


def report(replies, **more):
    return pdf.text(call_message(REPORT, {"replies": replies, **more}).data)


VULTURE = {
    "name": "Vulture",
    "strong": 11,
    "quick": 6,
    "size": "large",
    "weapons": [{"kind": "energy array"}],
    "maxHealth": 777,
    "defence": 77,
}
WRAITH = {"name": "Wraith", "model": "Frigate"}


def test_a_report_is_for_the_players_unless_it_says_otherwise():
    replies = fought(("Foes", {**VULTURE, "secrecy": NAME_ONLY}), ("Foes", {**WRAITH, "secrecy": HIDDEN}))
    words = "Kestrel|Vulture|Wraith|777"
    assert set(re.findall(words, report(replies, edition="gamekeeper"))) == set(words.split("|"))
    assert set(re.findall(words, report(replies))) == {"Kestrel", "Vulture"}
    assert report(replies) == report(replies, edition="player")


def test_a_concealed_winner_has_no_figure_and_does_not_lose():
    replies = fought(("Foes", {**VULTURE, "secrecy": NAME_ONLY}))
    assert "Foes won" in report(replies, edition="gamekeeper")
    assert re.search(r"The battle is over\. .* Vulture Foes In service \? \? \d+ / \d+ \? ", report(replies))


def test_a_ship_hidden_afterwards_takes_its_events_and_its_side_with_it():
    replies = fought(("Foes", VULTURE))
    assert report(replies) == report(replies, edition="gamekeeper")
    (vulture,) = [one for one in replies[-1]["battle"]["combatants"] if one["id"] == "vulture"]
    vulture["ship"]["secrecy"] = HIDDEN
    assert re.findall("(?i)vulture|Foes|no winner", report(replies)) == []


def test_a_hidden_officer_is_in_no_players_report():
    mole = {**MOLE, "skills": {"Pilot": 5, "Command": 5}, "secrecy": HIDDEN}
    replies = fought(("Foes", WRAITH), officers=[{"character": mole}])
    assert "Mole" in report(replies, edition="gamekeeper")
    assert "Mole" not in report(replies)


def test_a_player_who_asks_for_the_gamekeepers_report_gets_their_own(gamekeeper, pia):
    battle = gamekeeper.keep(fought(("Foes", {**WRAITH, "secrecy": HIDDEN}))[0]["battle"], "onedice.Battle")
    request = {"replies": [{"battle": ref(battle)}], "edition": "gamekeeper"}
    assert "Wraith" in pdf.text(gamekeeper.play(REPORT, request))
    assert "Wraith" not in pdf.text(pia.play(REPORT, request))


@pytest.mark.parametrize("secrecy", [HIDDEN, NAME_ONLY])
def test_a_battle_that_players_cannot_see_into_has_no_players_report(gamekeeper, secrecy):
    request = example(REPORT)
    request["replies"][-1]["battle"]["secrecy"] = secrecy
    assert gamekeeper.cannot_play(REPORT, request) == "CONCEALED"
    assert "Kestrel" in pdf.text(gamekeeper.play(REPORT, {**request, "edition": "gamekeeper"}))


def test_an_empires_battle_known_by_name_is_not_said_to_be_in_round_0():
    request = example("empires/battleReports:print")
    request["replies"][-1]["battle"]["secrecy"] = NAME_ONLY
    text = pdf.text(call_message("empires/battleReports:print", request).data)
    assert "How the battle stands is not known." in text
    assert "round 0" not in text
