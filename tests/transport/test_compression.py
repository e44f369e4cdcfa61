"""Which replies are compressed, and for whom."""

import gzip
import json
import zlib

import pytest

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


def test_a_pdf_is_sent_as_it_is(server):
    headers, body = as_sent(server, "POST", "/v1/onedice/sirs:print", "gzip", {"form": "blank"})
    assert "content-encoding" not in headers
    assert body.startswith(b"%PDF")
    assert len(body) > LARGE_REPLY


def test_a_file_of_text_is_compressed(server):
    headers, body = as_sent(server, "POST", "/v1/onedice/maps:render", "gzip", {"cluster": {"name": "Reach"}})
    assert (headers["content-type"], headers["content-encoding"]) == ("image/svg+xml", "gzip")
    assert gzip.decompress(body).rstrip().endswith(b"</svg>")


def test_brief_events_are_compressed_each_by_itself_and_none_is_held_back(server):
    keeper = new_table(server)
    after = keeper.play("dice:roll", {"expression": "d6"})["trace"]["event"]
    path = f"/v1/tables/{keeper.table_id}/events:watch?brief=true&after={after}"
    with server.http.stream("GET", path, headers={**keeper.headers, **GZIP}) as stream:
        assert stream.headers["content-encoding"] == "gzip"
        parts = stream.iter_raw()
        assert zlib.decompressobj(wbits=31).decompress(next(parts)).startswith(b"event: heartbeat")
        for _ in range(2):
            number = keeper.play("dice:roll", {"expression": "20d6"})["trace"]["event"]
            # A new decompressor fails on any reference to an earlier event.
            alone, sent, text = zlib.decompressobj(wbits=-15), b"", b""
            while f"id: {number}".encode() not in text or not text.endswith(b"\n\n"):
                sent += (part := next(parts))
                text += alone.decompress(part)
            assert len(sent) < len(text) / 2


def test_a_stream_of_whole_events_is_not_compressed(server):
    keeper = new_table(server)
    keeper.play("onedice/clusters:generate", {})
    path = f"/v1/tables/{keeper.table_id}/events:watch?after=0"
    with server.http.stream("GET", path, headers={**keeper.headers, **GZIP}) as stream:
        assert "content-encoding" not in stream.headers
        assert next(line for line in stream.iter_lines() if line.startswith("data:"))


def test_a_small_reply_is_sent_as_it_is(sqlite_club):
    response = sqlite_club.request("POST", CHECK, json={"ability": 3, "skill": 2, "target": 8}, headers=GZIP)
    assert response.status_code == 200
    assert not {"content-encoding", "vary"} & set(response.headers)
