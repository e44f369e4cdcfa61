"""`--allowed-origins`."""

from msgspec.structs import replace

from starkeeper.config import Settings
from starkeeper.core.errors import CallError
from starkeeper.transport.cors import Cors
from support.club import Club
from support.server import reason_of

ALLOWED = ("https://VTT.example:443", "http://plain.example:80", "https://odd.example:80", "https://bücher.example")
CORS = Cors(Settings(allowed_origins=ALLOWED, public_url="https://club.example/rpg"))


def may_call(origin, **headers):
    given = {"origin": origin, "host": "127.0.0.1:8080", **headers}
    try:
        CORS.check({name.replace("_", "-").encode(): value.encode() for name, value in given.items()})
    except CallError:
        return False
    return True


def test_an_origin_is_matched_as_a_browser_writes_it():
    allowed = ["https://vtt.example", "http://plain.example", "https://odd.example:80", "https://xn--bcher-kva.example"]
    others = ["http://vtt.example", "https://odd.example", "https://vtt.example.other.example", "null"]
    assert list(filter(may_call, allowed + others)) == allowed


def test_the_servers_own_page_may_call_through_a_proxy_that_changes_the_host():
    assert may_call("http://127.0.0.1:8080")
    assert may_call("https://club.example")
    assert may_call("https://own.example", sec_fetch_site="same-origin")
    assert may_call("https://own.example", x_forwarded_host="own.example:443")
    assert not may_call("https://other.example", sec_fetch_site="same-site", x_forwarded_host="own.example")


def test_a_refused_page_can_read_why_and_cannot_pass_for_our_own(new_settings):
    with Club(replace(new_settings("sqlite"), allowed_origins=ALLOWED)) as club:

        def send(verb, origin):
            headers = {"origin": origin, "access-control-request-headers": "content-type, x-forwarded-host"}
            response = club.request(verb, "/v1/dice:roll", json={"expression": "d6"}, headers=headers)
            assert response.headers["access-control-allow-origin"] == origin
            return response

        may_send = send("OPTIONS", "https://other.example").headers["access-control-allow-headers"]
        assert ("content-type" in may_send, "x-forwarded-host" in may_send) == (True, False)
        assert reason_of(send("POST", "https://other.example")) == "ORIGIN_NOT_ALLOWED"
        assert send("POST", "https://vtt.example").is_success
