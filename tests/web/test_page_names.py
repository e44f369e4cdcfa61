"""The page ignores a name that the API does not have, so a renamed field would lose its label in silence."""

import re

import pytest

from starkeeper.transport.openapi import openapi
from support.node import ROOT, evaluate

APP = ROOT / "service/starkeeper/web/app"


@pytest.fixture(scope="module")
def tables():
    modules = [(APP / name).as_uri() for name in ("forms/layouts.js", "game/checks.js")]
    return evaluate("return Object.assign({}, ...await Promise.all(modules.map((m) => import(m))));", modules=modules)


def fields_of(message):
    return set(openapi()["components"]["schemas"][message]["properties"])


def test_every_field_that_is_laid_out_or_labelled_exists(tables):
    schemas = openapi()["components"]["schemas"]
    known = {
        name
        for message, schema in schemas.items()
        for field in schema.get("properties", ())
        for name in (field, f"{message}.{field}", f"{message.partition('.')[0]}.{field}")
    }
    laid_out = [f"{name}.{field}" for name, text in tables["LAYOUTS"].items() for field in re.findall(r"\w+", text)]
    named = [*laid_out, *tables["LABELS"], *tables["HINTS"], *tables["CATALOGUES"]]
    assert [name for name in named if name not in known] == []


def test_every_route_and_catalogue_that_is_named_exists(tables):
    source = "".join(file.read_text(encoding="utf-8") for file in APP.rglob("*.js"))
    routes = re.findall(r'"(\w+/\w+:\w+)"', source)
    routes += [f"onedice/{call}" for call in re.findall(r'^    \["[^"]+", "(\w+:\w+)"', source, re.MULTILINE)]
    for name, kinds in tables["CATALOGUES"].items():
        routes += [f"{name.partition('.')[0]}/catalog/{kind}" for kind in kinds.split()]
    assert {"onedice/packs:print", "onedice/gear:buy", "empires/catalog/hulls"} <= set(routes)
    assert [route for route in routes if f"/v1/{route}" not in openapi()["paths"]] == []


def test_every_roll_starts_from_fields_that_its_call_takes(tables):
    for check in tables["CHECKS"].values():
        body = openapi()["paths"][f"/v1/{check['route']}"]["post"]["requestBody"]["content"]["application/json"]
        named = {*check["start"], *check.get("omit", ()), *(name for pair in check.get("either", ()) for name in pair)}
        assert named <= fields_of(body["schema"]["$ref"].rpartition("/")[2]), check["label"]
