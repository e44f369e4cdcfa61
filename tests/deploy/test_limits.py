"""Each limit in docs/running.md, passed over HTTP and over gRPC. Those that would take long to reach are lowered."""

import asyncio
import socket

import grpc
import pytest
from msgspec.structs import replace
from protobuf.wkt import Any

from starkeeper.api import rate_limit, schedule, streams
from starkeeper.api.methods import find_method
from starkeeper.club import log
from starkeeper.config import MAX_BODY_BYTES
from starkeeper.engine import narrator
from starkeeper.gen.v1.club_pb import Event
from starkeeper.transport.grpc import GrpcServer
from starkeeper.wire import size_limits
from starkeeper.wire.json_input import read_message
from support import pdf
from support.calls import call
from support.club import GREY, Club, Person
from support.server import grpc_details, reason_of

ROLL = {"expression": "d6"}


class BothWays(Club):
    """A club in process that serves gRPC too."""

    def __init__(self, settings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            super().__init__(replace(settings, grpc_port=probe.getsockname()[1]))
        self._grpc = GrpcServer(self.service, self.settings)
        self._runner.run(self._grpc.start())

    def rpc(self, method, request, key):
        address = f"127.0.0.1:{self.settings.grpc_port}"
        data = (read_message(method.request_type, request) if isinstance(request, dict) else request).to_binary()

        def send():
            with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
                replies = channel.unary_stream(f"/{method.name}")(
                    data, 120, [("authorization", f"Bearer {key}")] if key else []
                )
                return list(replies)

        return self._runner.run(asyncio.to_thread(send))

    def refusal(self, route, request, key=""):
        """Return the reason and the seconds to wait, which must be the same both ways."""
        method = find_method(route)
        path = method.path.format(table_id=request.get("tableId"))
        response = Person(self, key).send(method.verb, path, request if method.body else None)
        assert response.is_client_error, response.text
        with pytest.raises(grpc.RpcError) as caught:
            self.rpc(method, request, key)
        info = grpc_details(caught.value)[0]
        assert caught.value.code().name == response.json()["error"]["status"]
        assert (info.reason, info.metadata.get("retryAfter")) == (
            reason_of(response),
            response.headers.get("retry-after"),
        )
        assert dict(caught.value.trailing_metadata()).get("retry-after") == response.headers.get("retry-after")
        return info.reason, info.metadata.get("retryAfter")

    def __exit__(self, *_):
        self._runner.run(self._grpc.stop())
        super().__exit__()


@pytest.fixture
def both(new_settings):
    with BothWays(new_settings("sqlite")) as club:
        yield club


def test_a_request_too_large(both, monkeypatch):
    request = {"expression": "1" * MAX_BODY_BYTES}
    assert Person(both, "").refused("POST", "/v1/dice:roll", request) == "BODY_TOO_LARGE"
    with pytest.raises(grpc.RpcError, match=f"RESOURCE_EXHAUSTED(?s:.*){MAX_BODY_BYTES}"):
        both.rpc(find_method("dice:roll"), request, "")
    many = {"dice": {"faces": [1] * (size_limits.MAX_VALUES + 2)}}
    assert both.refusal("dice:roll", many) == ("BODY_TOO_LARGE", None)


def test_lists_texts_dice_and_pixels(both, monkeypatch):
    cluster = call("onedice/clusters:generate", {"dice": {"seed": "x"}})["cluster"]
    corners = {"clusters": [cluster | {"number": 1}, {"number": 36}]}
    monkeypatch.setattr(narrator, "MAX_DICE", 99)
    for route, request, reason in [
        ("onedice/sheets:print", {"characters": [GREY] * 201}, "INVALID_FIELD"),
        ("dice:roll", {"expression": "1" * 100_000}, "INVALID_FIELD"),
        ("dice:roll", {"expression": "100d6"}, "TOO_MANY_DICE"),
        ("onedice/maps:render", {"sector": corners, "format": "png", "cellSize": 1000}, "INVALID_FIELD"),
    ]:
        assert both.refusal(route, request) == (reason, None), route


def test_a_message_of_any_type_inside_another(both):
    gamekeeper, method = both.table(), find_method("CreateRecord")
    nested = {"@type": "type.googleapis.com/starkeeper.v1.Event", "result": {"@type": "onedice.Character"}}
    assert gamekeeper.refused("POST", "/records", {"value": nested}) == "INVALID_FIELD"
    request = method.request_type(table_id=gamekeeper.table_id, value=Any.pack(Event(result=Any.pack(Event()))))
    with pytest.raises(grpc.RpcError) as caught:
        both.rpc(method, request, gamekeeper.key)
    assert grpc_details(caught.value)[0].reason == "INVALID_FIELD"


def test_a_full_table(both, monkeypatch):
    gamekeeper = both.table()
    monkeypatch.setattr(log, "MAX_TABLE_BYTES", 0)
    request = ROLL | {"table": {"id": gamekeeper.table_id}}
    assert both.refusal("dice:roll", request, gamekeeper.key) == ("TABLE_FULL", None)


@pytest.mark.parametrize("limit", ["MAX_STREAMS", "MAX_STREAMS_FOR_A_KEY"])
def test_too_many_streams(both, monkeypatch, limit):
    gamekeeper = both.table()
    monkeypatch.setattr(streams, limit, 0)
    assert both.refusal("WatchEvents", {"tableId": gamekeeper.table_id}, gamekeeper.key) == ("TOO_MANY_STREAMS", "15")


def test_too_much_long_work_waiting(new_settings, monkeypatch):
    with BothWays(new_settings("sqlite")) as both:
        monkeypatch.setattr(schedule, "MAX_WAITING_ALIKE", 0)
        assert both.refusal("onedice/sheets:print", {}) == ("BUSY", "5")
        assert Person(both, "").do("POST", "/v1/dice:roll", ROLL)["total"] >= 1


def test_calls_over_both_transports_share_one_rate(new_settings, monkeypatch):
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 1000.0)
    with BothWays(replace(new_settings("sqlite"), rate_limit=1)) as both:
        for _ in range(60):
            Person(both, "").do("POST", "/v1/dice:roll", ROLL)
        both.rpc(find_method("dice:roll"), ROLL, "")
        assert both.refusal("dice:roll", ROLL) == ("RATE_LIMITED", "1")


def test_a_whole_sectors_atlas_reaches_a_grpc_client_with_default_settings(server):
    sector = call("onedice/sectors:generate", {"dice": {"seed": "x"}})["sector"]
    assert len(sector["clusters"]) == 36
    assert len(pdf.pages(server.rpc(find_method("onedice/sirs:print"), {"sector": sector}).data)) > 36
