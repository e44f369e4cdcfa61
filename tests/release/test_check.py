"""Each test alters the baseline, or today's protos, and sees what the release check makes of it."""

import json

import pytest

from release.check import bare_image, main, proto_breaks, record, reply_breaks, reply_to, route_breaks, routes
from starkeeper.api.methods import find_method

ROLL = find_method("RollDice")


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
    today = bare_image()
    change(today)
    assert words in " ".join(proto_breaks(bare_image(), today))


def test_an_added_field_is_no_break():
    old = bare_image()
    assert reply_fields(old).pop(0).name == "total"
    assert proto_breaks(old, bare_image()) == []
    reply = reply_to(ROLL, ROLL.example(), old.to_registry())
    assert "total" not in reply
    assert reply_breaks({ROLL.name: {"request": ROLL.example(), "reply": reply}}, old.to_registry()) == []


@pytest.mark.parametrize("now", ["POST /v1/dice:throw *", "PUT /v1/dice:roll *", "POST /v1/dice:roll", None])
def test_a_changed_route_is_a_break_and_a_new_one_is_not(now):
    old = {ROLL.name: "POST /v1/dice:roll *"}
    assert route_breaks(old, routes()) == []
    assert len(route_breaks(old, {ROLL.name: now} if now else {})) == 1


def replayed(route, change):
    method, registry = find_method(route), bare_image().to_registry()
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
def test_a_changed_reply_is_a_break(route, change, words):
    assert words in replayed(route, change)


def test_a_new_catalogue_entry_is_no_break():
    assert replayed("ListSystems", lambda was: was["reply"]["systems"].pop(1)) == ""


def test_the_command_passes_new_wording_and_fails_new_results(tmp_path, monkeypatch, capsys):
    words = ["--baseline", str(tmp_path)]
    with pytest.raises(SystemExit, match="no baseline"):
        main(words)
    record(tmp_path, only="RollDice")
    monkeypatch.setattr("starkeeper.core.roller.Roller.say", lambda *_, **__: None)
    main(words)
    assert "Nothing has broken" in capsys.readouterr().out
    replies = json.loads((tmp_path / "replies.json").read_bytes())
    replies[ROLL.name]["request"]["dice"]["seed"] = "another"
    (tmp_path / "replies.json").write_text(json.dumps(replies), encoding="utf-8")
    with pytest.raises(SystemExit, match="would break clients"):
        main(words)
