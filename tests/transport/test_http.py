import gzip
import json

import pytest

from starkeeper.config import MAX_BODY_BYTES
from support.node import new_table
from support.server import reason_of, wait_for

CHECK = "/v1/onedice/checks:resolve"
PRINT = "/v1/onedice/sheets:print"
REQUEST = {"ability": 3, "skill": 2, "target": 8, "dice": {"faces": [1]}}


def test_zero_values_are_written_out(server):
    reply = server.http.post(CHECK, json=REQUEST).json()
    assert (reply["success"], reply["total"], reply["margin"]) == (False, 6, -2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it_and_as_curl_labels_it(server, encoding):
    body = json.dumps(REQUEST, indent=1).replace("\n", "\r\n").encode(encoding)
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert server.http.post(CHECK, content=body, headers=headers).json()["total"] == 6


@pytest.mark.parametrize(
    ("verb", "path", "code", "reason", "hint"),
    [
        ("POST", "/v1/onedice/check:resolve", 404, "UNKNOWN_METHOD", CHECK),
        ("GET", CHECK, 405, "WRONG_HTTP_METHOD", "POST"),
        ("POST", "/healthz", 405, "WRONG_HTTP_METHOD", "GET"),
        ("GET", "/nowhere", 404, "UNKNOWN_METHOD", "/docs"),
        ("GET", "/docs/..%2F..%2Fconfig.py", 404, "UNKNOWN_METHOD", "/docs"),
        ("GET", "/v1/onedise/rulings", 404, "UNKNOWN_SYSTEM", "onedice"),
        ("GET", "/v1/systems?colour=red", 400, "INVALID_FIELD", "colour"),
        ("POST", f"{CHECK}?target=3", 400, "INVALID_FIELD", "JSON body"),
    ],
)
def test_a_wrong_address_is_explained(server, verb, path, code, reason, hint):
    response = server.http.request(verb, path)
    assert (response.status_code, response.json()["error"]["code"], reason_of(response)) == (code, code, reason)
    assert hint in response.json()["error"]["message"]
    assert response.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/openapi.json", "/docs", "/docs/docs.js", "/v1/systems"])
def test_pages_answer_any_origin(server, path):
    response = server.http.get(path, headers={"origin": "https://tabletop.example"})
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, "*")


def test_a_preflight_lets_a_public_page_reach_a_private_server(server):
    asked = {"access-control-request-headers": "content-type", "access-control-request-private-network": "true"}
    headers = server.http.options(CHECK, headers=asked).headers
    assert headers["access-control-allow-private-network"] == "true"
    assert headers["access-control-allow-headers"] == "content-type"
    assert "POST" in headers["access-control-allow-methods"]


def test_a_body_past_the_limit_is_refused(server):
    response = server.http.post(CHECK, content=b" " * (MAX_BODY_BYTES + 1))
    assert (response.status_code, reason_of(response)) == (413, "BODY_TOO_LARGE")


def test_a_document_is_its_own_bytes_and_a_name_cannot_write_headers(server):
    character = {"name": 'Żaneta"\r\nX-Evil: 1 \U0010fffd', "strong": 2, "clever": 2, "quick": 2}
    response = server.http.post(PRINT, json={"characters": [character]})
    assert response.content.startswith(b"%PDF")
    assert response.headers["content-disposition"].endswith("filename*=UTF-8''%C5%BCaneta-x-evil-1.pdf")
    assert "x-evil" not in response.headers
    assert "10FFFD" in json.loads(response.headers["starkeeper-warnings"])[0]
    assert "Starkeeper-Warnings" in response.headers["access-control-expose-headers"]


def test_systems_and_rulings_are_listed(server):
    flagship = server.http.get("/v1/systems").json()["systems"][0]
    assert flagship["id"] == "onedice"
    assert f"POST {CHECK}" in flagship["routes"]
    assert "check-tie" in [ruling["id"] for ruling in server.http.get("/v1/onedice/rulings").json()["rulings"]]


def test_a_call_is_logged_under_its_request_id_without_its_contents(server):
    request = {"expression": "d6", "label": "a private label"}
    assert (
        server.http.post("/v1/dice:roll", json=request, headers={"x-request-id": "mine-1"}).headers["x-request-id"]
        == "mine-1"
    )
    line = wait_for(lambda: [line for line in server.log_lines() if line.get("request_id") == "mine-1"])[0]
    assert (line["method"], line["outcome"]) == ("starkeeper.v1.DiceService/RollDice", "OK")
    assert "a private label" not in server.log_text()
    odd = server.http.post("/v1/dice:roll", json=request, headers={"x-request-id": '"} {"'})
    assert '"' not in odd.headers["x-request-id"]


@pytest.mark.parametrize("path", ["/", "/healthz", "/readyz", "/docs/docs.js", "/v1/systems", "/v1/tables", "/nowhere"])
def test_head_is_get_without_the_body(server, path):
    head, get = (server.http.request(verb, path, headers={"accept-encoding": "identity"}) for verb in ("HEAD", "GET"))
    assert (head.status_code, head.headers["content-type"]) == (get.status_code, get.headers["content-type"])
    assert (head.content, int(head.headers["content-length"])) == (b"", len(get.content))


def test_head_of_a_stream_ends_and_says_how_far_apart_heartbeats_are(server):
    gamekeeper = new_table(server)
    headers = {**gamekeeper.headers, "x-request-id": "head-1"}
    head = server.http.head(f"/v1/tables/{gamekeeper.table_id}/events:watch", headers=headers)
    assert (head.headers["content-type"], head.headers["starkeeper-heartbeat-seconds"]) == ("text/event-stream", "15")
    assert wait_for(lambda: "head-1" in server.log_text())


def test_a_compressed_request_is_told_so(server):
    body = gzip.compress(json.dumps(REQUEST).encode())
    response = server.http.post(CHECK, content=body, headers={"content-encoding": "gzip"})
    assert "Send it uncompressed" in response.json()["error"]["message"]


def test_openapi_lists_the_pdf_of_each_picture_that_can_be_one(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = ["/v1/onedice/maps:render", "/v1/spacerock/battles:render", "/v1/qrCodes:render"]
    found = ["application/pdf" in paths[route]["post"]["responses"]["200"]["content"] for route in routes]
    assert found == [True, True, False]
