"""A field that the types say is always present really is, both in the examples' replies and in a player's."""

import jsonschema_rs
import pytest

from starkeeper.api.methods import methods
from starkeeper.transport.openapi import openapi
from support.club import GREY, ref


@pytest.fixture(scope="module")
def missing():
    """Return a function that lists the promised fields which a reply lacks."""
    schemas = {name: {**s, "required": s.get("x-always", [])} for name, s in openapi()["components"]["schemas"].items()}
    # One validator serves every route, because compiling the schemas takes far longer than checking a reply.
    replies = {
        f"{verb.upper()} {path}": content["schema"]
        for path, operations in openapi()["paths"].items()
        for verb, operation in operations.items()
        if (content := operation["responses"]["200"]["content"].get("application/json"))
    }
    routes = {"properties": replies, "additionalProperties": False, "components": {"schemas": schemas}}
    validator = jsonschema_rs.Draft202012Validator(routes)

    def find(verb, path, reply):
        return [(error.instance_path, error.message) for error in validator.iter_errors({f"{verb} {path}": reply})]

    return find


def test_no_examples_reply_lacks_a_promised_field(server, missing):
    assert missing("POST", "/v1/dice:roll", {"total": 1, "terms": []})  # The check can fail.
    for method in methods().values():
        if method.body and method.example() is not None and method.desc.output.name != "Document":
            assert not missing("POST", method.path, server.http.post(method.path, json=method.example()).json())


def test_hiding_secrets_from_a_player_removes_no_promised_field(sqlite_club, missing):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ada")
    combatants = [
        {"character": ref(gamekeeper.keep(GREY, controllers=[player]))},
        {"npcName": "Thief", "secrecy": {"revealedFields": ["name"]}},
        {"npcName": "Thief", "secrecy": {"hidden": True}},
    ]
    fight = gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]
    gamekeeper.play("dice:roll", {"expression": "d6"}, visibility="self")
    assert not missing(
        "POST", "/v1/onedice/fights:advance", player.play("onedice/fights:advance", {"fight": ref(fight)})
    )
    for path in ("", ":export", "/events", "/records", "/views", "/members", "/nights"):
        assert not missing("GET", "/v1/tables/{table_id}" + path, player.do("GET", path))
