"""HTTP and gRPC are one service."""

import json
from functools import cache

import grpc
import jsonschema_rs
import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.transport.openapi import openapi
from starkeeper.wire.schema import registry
from support.server import grpc_details

EXAMPLES = [method for method in methods().values() if method.example() is not None]


@cache
def published():
    return jsonschema_rs.Registry([("urn:openapi", {"components": openapi()["components"]})])


def in_schema(value, schema):
    schema = json.loads(json.dumps(schema).replace('"#/', '"urn:openapi#/'))
    validator = jsonschema_rs.Draft202012Validator(schema, registry=published())
    return [error.message for error in validator.iter_errors(value)] == []


def test_a_value_outside_the_document_is_noticed():
    assert not in_schema({"total": "seven"}, {"$ref": "#/components/schemas/RollDiceResponse"})


@pytest.mark.parametrize("method", EXAMPLES, ids=repr)
def test_each_example_gets_the_same_reply_from_both_and_fits_the_openapi_document(server, method):
    operation = openapi()["paths"][method.path][method.verb.lower()]
    example = method.example()
    if method.body:
        content = operation["requestBody"]["content"]["application/json"]
        assert in_schema(content["example"], content["schema"])
        response = server.http.post(method.path, json=content["example"])
    else:
        query = {name: value for name, value in example.items() if f"{{{name}}}" not in method.path}
        response = server.http.get(method.path.format(**example), params=query)
    assert response.status_code == 200, response.text
    reply, promised = server.rpc(method, example), operation["responses"]["200"]["content"]
    if isinstance(reply, Document):
        assert response.content == reply.data
        assert response.headers["content-type"] == reply.content_type
        assert {reply.content_type, "*/*"} & promised.keys()
    else:
        assert response.json() == json.loads(reply.to_json(always_emit_implicit=True, registry=registry()))
        assert in_schema(response.json(), promised["application/json"]["schema"])


@pytest.mark.parametrize(
    ("route", "request_body", "status", "reason"),
    [
        ("onedice/checks:resolve", {"ability": 101, "target": 3}, "INVALID_ARGUMENT", "INVALID_FIELD"),
        ("onedice/checks:resolve", {"ability": 1, "target": 3, "dice": {}}, "FAILED_PRECONDITION", "DICE_NEEDED"),
        ("onedice/characters:build", {"strong": 9, "job": "Żołnierz"}, "INVALID_ARGUMENT", "ILLEGAL_BUILD"),
        ("onedice/sheets:print", {"characters": [{"name": "x"}]}, "INVALID_ARGUMENT", "INVALID_FIELD"),
    ],
)
def test_a_refusal_is_the_same_from_both(server, route, request_body, status, reason):
    body = server.http.post(f"/v1/{route}", json=request_body).json()
    assert in_schema(body, {"$ref": "#/components/schemas/Error"})
    error = body["error"]
    with pytest.raises(grpc.RpcError) as caught:
        server.rpc(find_method(route), request_body)
    info, bad_request = grpc_details(caught.value)
    assert (error["code"], error["status"], caught.value.code().name) == (400, status, status)
    assert error["message"] == caught.value.details()
    assert error["details"][0]["reason"] == info.reason == reason
    assert error["details"][0]["metadata"] == dict(info.metadata)
    assert [item["field"] for item in error["details"][1]["fieldViolations"]] == [
        item.field for item in bad_request.field_violations
    ]
