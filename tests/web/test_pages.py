from types import SimpleNamespace

import pytest
from litestar.testing import TestClient

from starkeeper.config import Settings
from starkeeper.transport import pages
from starkeeper.transport.openapi import openapi


@pytest.fixture
def site(tmp_path, monkeypatch):
    files = {"web/app/index.html": "app", "web/app/log.js": "log", "web/docs/index.html": "docs", "own.js": "own"}
    files |= {"web/docs/icon.svg": "icon", "web/client/starkeeper.js": "client", "web/client/views.js": "views"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(pages, "_WEB", tmp_path / "web")
    monkeypatch.setattr(pages, "_BUNDLES", tmp_path / "web/app")

    async def nothing():
        pass

    with TestClient(pages.pages(SimpleNamespace(settings=Settings()), nothing, nothing, None)) as client:
        yield client


def test_the_app_is_served_under_a_strict_policy(site):
    assert site.get("/").text == "app"
    module = site.get("/web/log.js")
    assert (module.text, module.headers["content-type"]) == ("log", "text/javascript; charset=utf-8")
    assert module.headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/docs", "text/html"),
        ("/docs/", "text/html"),
        ("/docs/icon.svg", "image/svg+xml"),
        ("/client/starkeeper.js", "text/javascript"),
        ("/client/starkeeper.d.ts", "text/plain"),
        ("/openapi.json", "application/json"),
    ],
)
def test_every_page_has_its_type_and_headers_even_when_it_is_not_sent_again(site, path, media_type):
    first = site.get(path)
    again = site.get(path, headers={"if-none-match": first.headers["etag"]})
    assert (first.status_code, first.headers["content-type"].partition(";")[0]) == (200, media_type)
    assert (again.status_code, again.content) == (304, b"")
    for headers in (first.headers, again.headers):
        assert headers["content-security-policy"].startswith("default-src 'self';")
        assert (headers["cache-control"], headers["referrer-policy"]) == ("no-cache", "no-referrer")


@pytest.mark.parametrize(
    "path", ["play", "log.js/x.js", "..%2F..%2Fown.js", "..%5C..%5Cown.js", "%00.js", "", "x" * 300]
)
def test_nothing_else_is_served(site, path):
    assert site.get(f"/web/{path}").status_code == 404
    assert site.get(f"/docs/a/{path}").status_code == 404


@pytest.mark.parametrize(("accepted", "encoding"), [("br, gzip;q=0.5", "gzip"), ("br", None), ("", None)])
def test_the_openapi_document_is_compressed_for_whoever_asks_and_is_not_sent_twice(site, accepted, encoding):
    response = site.get("/openapi.json", headers={"accept-encoding": accepted})
    assert (response.headers.get("content-encoding"), response.headers["vary"]) == (encoding, "Accept-Encoding")
    assert response.json()["openapi"] == "3.1.0"
    assert site.get("/openapi.json", headers={"if-none-match": response.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    ("message", "field", "marks", "ending"),
    [
        ("onedice.Character", "gamekeeperNotes", {"x-gamekeeper-only", "x-secret"}, ": Gamekeeper only, secret."),
        ("onedice.ResolveCheckRequest", "character", {"x-actor"}, " At a table: actor."),
        ("onedice.ResolveCheckResponse", "total", {"x-derived"}, " At a table: derived."),
        ("onedice.Character", "name", set(), "name."),
    ],
)
def test_the_openapi_document_gives_each_fields_marks(message, field, marks, ending):
    schema = openapi()["components"]["schemas"][message]["properties"][field]
    assert {key for key in schema if key.startswith("x-")} == marks
    assert schema["description"].endswith(ending)


def test_the_openapi_document_says_whose_key_a_call_needs():
    paths = openapi()["paths"]
    assert paths["/v1/tables"]["post"]["description"].endswith(" It needs an admin's key.")
    assert paths["/v1/tables/{table_id}/members"]["get"]["description"].endswith(" a member's key, or an admin's.")


def test_a_file_is_sent_again_only_when_it_has_changed(site, tmp_path):
    known = {"if-none-match": site.get("/").headers["etag"]}
    assert site.get("/", headers=known).status_code == 304
    (tmp_path / "web/app/index.html").write_text("new", encoding="utf-8")
    assert site.get("/", headers=known).text == "new"
