"""Each test alters the baseline, or today's protos, and sees what the release check makes of it."""

import json

import pytest

from release.check import main, record
from release.protos import bare_image, bound_breaks, bounds, mark_breaks, marks, shape_breaks
from release.replies import reply_breaks, reply_to
from starkeeper.api.methods import find_method

ROLL = find_method("RollDice")
EXPRESSION, CLUSTERS = "v1.RollDiceRequest.expression", "onedice.v1.PrintSirsRequest.clusters"
ATLAS = "onedice.v1.PrintSirsRequest"


@pytest.fixture(scope="module")
def registry():
    return bare_image().to_registry()


@pytest.fixture(scope="module")
def todays():
    return {bound_breaks: bounds(), mark_breaks: marks()}


def dice_image():
    """The dice service and what it imports, which buf reads far sooner than the whole."""
    image, wanted = bare_image(), {"starkeeper/v1/dice_service.proto"}
    for file in reversed(image.file):
        if file.name in wanted:
            wanted.update(file.dependency)
    image.file = [file for file in image.file if file.name in wanted]
    return image


def dice_file(image):
    return next(file for file in image.file if file.name == "starkeeper/v1/dice_service.proto")


def reply_fields(image):
    return next(message for message in dice_file(image).message_type if message.name == "RollDiceResponse").field


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda image: reply_fields(image).pop(0), "was deleted"),
        (lambda image: setattr(reply_fields(image)[0], "name", "sum"), "changed name"),
        (lambda image: setattr(reply_fields(image)[0], "type", type(reply_fields(image)[0].type).STRING), "type"),
        (lambda image: setattr(dice_file(image).service[0].method[0], "name", "Throw"), '"RollDice"'),
        (lambda image: image.file.remove(dice_file(image)), "dice_service.proto"),
    ],
)
def test_a_changed_proto_is_a_break(change, words):
    today = dice_image()
    change(today)
    assert words in " ".join(shape_breaks(dice_image(), today))


def test_an_added_field_is_no_break():
    old = dice_image()
    assert reply_fields(old).pop(0).name == "total"
    assert shape_breaks(old, dice_image()) == []
    reply = reply_to(ROLL, ROLL.example(), old.to_registry())
    assert "total" not in reply
    assert reply_breaks({ROLL.name: {"request": ROLL.example(), "reply": reply}}, old.to_registry()) == []


@pytest.mark.parametrize(
    ("name", "was", "words"),
    [
        (EXPRESSION, {"string.maxLen": "1000000"}, 'string.maxLen was "1000000"'),
        (CLUSTERS, {"repeated.items.int32.gte": 0}, "gte was 0, and is now 1"),
        (CLUSTERS, {"repeated.items.int32.lte": 37}, "lte was 37, and is now 36"),
        (CLUSTERS, None, "maxItems is new"),
        (ATLAS, None, "the choice of sector, cluster"),
        (ATLAS, {"oneof": [{"fields": ["sector", "title"]}]}, "the choice of sector, cluster"),
        (CLUSTERS, {"repeated.maxItems": "4", "repeated.items.int32.gte": 2, "repeated.unique": True}, ""),
        (ATLAS, {"oneof": [{"fields": ["sector", "cluster", "title"], "required": True}]}, ""),
    ],
)
def test_a_tightened_bound_is_a_break_and_a_loosened_one_is_not(registry, todays, name, was, words):
    old = todays[bound_breaks]
    found = " ".join(bound_breaks(old | {name: old[name] | was if was else {}}, registry))
    assert words in found if words else not found


def test_a_new_field_that_cannot_be_left_out_is_a_break(todays):
    old = dice_image()
    request = next(message for message in dice_file(old).message_type if message.name == "RollDiceRequest")
    request.field = [field for field in request.field if field.name not in ("expression", "dice")]
    assert bound_breaks(todays[bound_breaks], old.to_registry()) == [f"{EXPRESSION} is new and required"]


@pytest.mark.parametrize(
    ("name", "was"), [(EXPRESSION, ["secret"]), (f"{ATLAS}.options", None), (ROLL.name, {"effect": "EFFECT_WRITES"})]
)
def test_a_mark_that_is_lost_gained_or_changed_is_a_break(registry, todays, name, was):
    (found,) = mark_breaks(todays[mark_breaks] | {name: was}, registry)
    assert found.startswith(f"{name}: the marks were")


def replayed(route, change, registry):
    method = find_method(route)
    was = {"request": method.example(), "reply": reply_to(method, method.example(), registry)}
    change(was)
    return " ".join(reply_breaks({method.name: was}, registry))


@pytest.mark.parametrize(
    ("route", "change", "words"),
    [
        ("RollDice", lambda was: was["reply"].update(total=-5), "reply.total was -5"),
        ("RollDice", lambda was: was["reply"].pop("total"), "reply.total was null"),
        ("RollDice", lambda was: was["reply"]["trace"]["rolls"][0].update(face=99), "rolls[0].face was 99"),
        ("RollDice", lambda was: was["reply"]["trace"]["rolls"].pop(), "trace.rolls was"),
        ("RollDice", lambda was: was["request"].update(expression="2e6"), "now refused"),
        ("ListSystems", lambda was: was["reply"]["systems"].append({"id": "chess"}), "changed or gone"),
        ("onedice/rosters:export", lambda was: was["reply"].update(contentType="text/plain"), "contentType"),
    ],
)
def test_a_changed_reply_is_a_break(registry, route, change, words):
    assert words in replayed(route, change, registry)


def test_a_new_catalogue_entry_is_no_break(registry):
    assert replayed("ListSystems", lambda was: was["reply"]["systems"].pop(1), registry) == ""


def test_the_command_passes_new_wording_and_fails_each_kind_of_break(tmp_path, monkeypatch, capsys):
    words = ["--baseline", str(tmp_path)]
    with pytest.raises(SystemExit, match="no baseline"):
        main(words)
    record(tmp_path, only="RollDice")
    monkeypatch.setattr("starkeeper.core.roller.Roller.say", lambda *_, **__: None)
    main(words)
    assert "Nothing has broken" in capsys.readouterr().out

    def change(kind, name, value):
        path = tmp_path / f"{kind}.json"
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {name: value}), encoding="utf-8")

    for kind in ("routes", "reasons", "commands", "settings", "client"):
        change(kind, f"one of the {kind}", {})
    change("bounds", CLUSTERS, {})
    change("marks", EXPRESSION, ["secret"])
    change("replies", ROLL.name, {"request": ROLL.example(), "reply": {"total": -5}})
    with pytest.raises(SystemExit, match="would break clients") as caught:
        main(words)
    assert str(caught.value).count("has gone") == 5
    assert [part for part in (CLUSTERS, EXPRESSION, "total was -5") if part not in str(caught.value)] == []
