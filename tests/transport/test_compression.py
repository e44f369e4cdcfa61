"""Which replies are compressed, and for whom."""

import gzip
import json

import pytest

from starkeeper.transport import replies
from starkeeper.transport.compression import LARGE_REPLY
from support.node import new_table

CODES = "/v1/onedice/catalog/codes"
CHECK = "/v1/onedice/checks:resolve"
GZIP = {"accept-encoding": "gzip"}


def as_sent(server, verb, path, accepted, body=None):
    """Return a reply's headers, and its bytes before the client has decoded them."""
    request = server.http.build_request(verb, path, json=body)
    del request.headers["accept-encoding"]
    if accepted is not None:
        request.headers["accept-encoding"] = accepted
    response = server.http.send(request, stream=True)
    return response.raise_for_status().headers, b"".join(response.iter_raw())


@pytest.mark.parametrize(
    "accepted", ["gzip", "GZIP", "br, gzip, deflate", "gzip;q=0.5", "gzip; q=0.001", "br;q=0, gzip"]
)
def test_a_large_reply_is_compressed_for_a_caller_who_asks(server, accepted):
    headers, body = as_sent(server, "GET", CODES, accepted)
    assert (headers["content-encoding"], headers["vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(body) == as_sent(server, "GET", CODES, None)[1]


@pytest.mark.parametrize("accepted", [None, "", "identity", "br, zstd", "gzip;q=0", "gzip; q=0.000, br"])
def test_any_other_caller_gets_plain_json(server, accepted):
    headers, body = as_sent(server, "GET", CODES, accepted)
    assert (headers.get("content-encoding"), headers["vary"]) == (None, "Accept-Encoding")
    assert len(body) > LARGE_REPLY
    assert json.loads(body)["fuellingPort"] == 3


def test_a_sector_shrinks_to_under_a_fifth(server):
    _, body = as_sent(server, "POST", "/v1/onedice/sectors:generate", "gzip", {"dice": {"seed": "x"}})
    whole = gzip.decompress(body)
    assert len(json.loads(whole)["sector"]["clusters"]) == 36
    assert len(body) < len(whole) / 5


def test_a_file_is_sent_as_it_is(server):
    headers, body = as_sent(server, "POST", "/v1/onedice/sirs:print", "gzip", {"form": "blank"})
    assert "content-encoding" not in headers
    assert body.startswith(b"%PDF")
    assert len(body) > LARGE_REPLY


def test_a_stream_is_not_compressed_however_long_its_events(server):
    keeper = new_table(server)
    keeper.play("onedice/clusters:generate", {})
    path = f"/v1/tables/{keeper.table_id}/events:watch?after=0"
    with server.http.stream("GET", path, headers={**keeper.headers, **GZIP}) as stream:
        assert "content-encoding" not in stream.headers
        assert next(line for line in stream.iter_lines() if line.startswith("data:"))


def test_a_check_never_reaches_the_compressor(sqlite_club, monkeypatch):
    monkeypatch.delattr(replies, "compressed")
    response = sqlite_club.request("POST", CHECK, json={"ability": 3, "skill": 2, "target": 8}, headers=GZIP)
    assert response.status_code == 200
    assert not {"content-encoding", "vary"} & set(response.headers)
