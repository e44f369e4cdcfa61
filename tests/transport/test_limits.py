import shutil
import ssl
import subprocess

import grpc
import httpx
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from proof.memory import mebibytes
from starkeeper.api import rate_limit, streams
from starkeeper.api.methods import find_method
from starkeeper.api.rate_limit import client_address
from starkeeper.cli.main import main
from starkeeper.core.errors import CallError
from starkeeper.gen.onedice.v1.healing_service_pb import RestPatientsRequest
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.transport.metrics import Metrics
from starkeeper.wire.json_input import decode_json, read_binary
from starkeeper.wire.size_limits import MAX_PARTS
from support.calls import refusal
from support.club import Club, Person
from support.server import Server, grpc_details, reason_of, wait_for

ROLL = ("POST", "/v1/dice:roll", {"expression": "d6"})


@pytest.fixture
def club_with(new_settings):
    return lambda **changes: Club(replace(new_settings("sqlite"), **changes))


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.2", "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("::ffff:10.0.0.2", "203.0.113.9, 10.0.0.3", "203.0.113.9"),
        ("10.0.0.2", "nonsense", "10.0.0.2"),
        ("10.0.0.2", "2001:db8::1:2", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(peer, forwarded, expected):
    assert client_address(peer, forwarded, ("10.0.0.0/24",)) == expected


def test_each_caller_has_a_minutes_burst(club_with, monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr(rate_limit, "monotonic", lambda: clock[0])
    with club_with(rate_limit=1) as club:
        gamekeeper, nobody = club.table(), Person(club, "")
        assert [nobody.send(*ROLL).status_code for _ in range(62)] == [200] * 61 + [429]
        gamekeeper.do("GET", "")  # Its key is new, and the address's calls with no key do not stand in its way.
        # The admin's key and the Gamekeeper's have each been new once.
        assert [Person(club, f"made up {n}").send(*ROLL).status_code for n in range(60)] == [200] * 59 + [429]
        refused = nobody.send(*ROLL)
        assert (reason_of(refused), refused.headers["retry-after"]) == ("RATE_LIMITED", "1")
        gamekeeper.do(*ROLL)
        clock[0] += 1
        nobody.do(*ROLL)


def test_a_key_can_be_required_for_every_call(club_with):
    with club_with(require_key=True) as club:
        assert Person(club, "").refused(*ROLL) == "KEY_NEEDED"
        assert Person(club, "wrong").refused("GET", "/v1/systems") == "BAD_KEY"
        assert club.table().invite("Sam", "spectator").do(*ROLL)["total"] >= 1


def test_streams_are_counted_for_each_key(sqlite_club, monkeypatch):
    monkeypatch.setattr(streams, "MAX_STREAMS_FOR_A_KEY", 1)
    gamekeeper = sqlite_club.table()
    with sqlite_club.service._streams._counted(gamekeeper.key):
        assert gamekeeper.refused("GET", "/events:watch?after=99") == "TOO_MANY_STREAMS"
    assert gamekeeper.refused("GET", "/events:watch?after=99") == "PAST_THE_LOG"


def test_a_small_request_of_countless_parts_is_refused_unread():
    with pytest.raises(CallError, match="300,000 objects"):
        decode_json(b'{"patients": [' + b"{}," * MAX_PARTS + b"{}]}")
    with pytest.raises(CallError, match="300,000 objects"):
        read_binary(RestPatientsRequest, b"\x0a\x00" * (MAX_PARTS + 1))
    with pytest.raises(CallError, match="1,000,000 values"):
        decode_json(b'{"faces": [' + b"0," * 1_000_001 + b"0]}")
    with pytest.raises(CallError, match="1,000,000 values"):
        read_binary(Dice, Dice(faces=[0] * 1_000_001).to_binary())
    assert len(refusal("dice:roll", {"expression": "d6", "dice": {"faces": [0] * 900_000}}).violations) == 1
    assert len(read_binary(RestPatientsRequest, b"\x0a\x02\x38\x03" * 100_000).patients) == 100_000


def test_punctuation_in_text_is_not_counted_as_parts():
    notes = '[{,\\"' * 1_000_001
    assert len(decode_json(f'{{"notes": "{notes}"}}'.encode())["notes"]) == 4_000_004
    with pytest.raises(CallError, match="300,000 objects"):
        decode_json(b'["\\\\",' + b"{}," * MAX_PARTS + b'""]')


@pytest.mark.slow
@pytest.mark.parametrize("transport", ["http", "grpc"])
def test_refused_requests_do_not_pile_up_in_memory(server, transport):
    method, request = find_method("dice:roll"), {"expression": "x" * 8 * 2**20}

    def refuse(times):
        for _ in range(times):
            if transport == "http":
                assert reason_of(server.http.post(method.path, json=request)) == "INVALID_FIELD"
            else:
                with pytest.raises(grpc.RpcError, match="INVALID_ARGUMENT"):
                    server.rpc(method, request)
        return mebibytes(server)

    settled = refuse(5)
    assert refuse(20) - settled < 20 * 8  # One kept copy of each would pass this, and a refusal makes two or more.


def test_a_reply_too_large_for_a_grpc_client_says_what_to_set(server):
    patients = [{"name": "x", "strong": 1, "clever": 1, "quick": 1, "notes": "ж" * 20_000}] * 120
    method, request = find_method("onedice/patients:rest"), {"patients": patients, "hours": 1}
    with pytest.raises(grpc.RpcError, match="max_receive_message_length") as caught:
        server.rpc(method, request)
    assert grpc_details(caught.value)[0].reason == "REPLY_TOO_LARGE"
    options = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(server.grpc_address, options) as roomy:
        reply = server.rpc(method, request, [("starkeeper-large-replies", "true")], roomy)
    assert len(reply.patients) == 120


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RATE_LIMIT", "lots"),
        ("ALLOWED_ORIGINS", "vtt.example/play"),
        ("TRUSTED_PROXIES", "caddy"),
        ("TLS_CERT", "gone"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    result = CliRunner().invoke(main, ["serve"], env={f"STARKEEPER_{name}": value})
    assert result.exit_code == 2
    assert f"STARKEEPER_{name}" in result.stderr


@pytest.mark.slow
def test_metrics_add_up_across_workers_even_after_the_temporary_folder_is_cleaned(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        wait_for(lambda: sum(line["event"] == "serving" for line in server.log_lines()) == 2)
        for _ in range(2):
            for _ in range(15):
                server.http.post(ROLL[1], json=ROLL[2], headers={"connection": "close"})
            for folder in tmp_path.glob("starkeeper-metrics-*"):
                shutil.rmtree(folder, ignore_errors=True)
        line = 'starkeeper_calls_total{method="starkeeper.v1.DiceService/RollDice",outcome="OK",transport="http"} 30.0'
        assert wait_for(lambda: line in server.http.get("/metrics").raise_for_status().text, 30)
        assert wait_for(lambda: sum(line["event"] == "call" for line in server.log_lines()) == 30, 30)


def test_batches_of_times_fall_into_the_right_buckets():
    metrics = Metrics()
    for batch in ((30_000, 0.5, 3, 1), (4, 100)):
        metrics.count([{"transport": "http", "method": "batch", "outcome": "OK", "ms": ms} for ms in batch])
    families = {family.name: family for family in text_string_to_metric_families(metrics.exposition().decode())}
    types = {name: family.type for name, family in families.items()}
    assert types == {"starkeeper_calls": "counter", "starkeeper_call_seconds": "histogram"}

    def sample(name, **labels):
        wanted = (f"starkeeper_call_seconds_{name}", {"method": "batch", **labels})
        return next(one.value for one in families["starkeeper_call_seconds"].samples if one[:2] == wanted)

    buckets = [sample("bucket", le=bound) for bound in ("0.001", "0.005", "0.025", "0.1", "10.0", "+Inf")]
    assert buckets == [2, 4, 4, 5, 5, 6]
    assert (sample("count"), sample("sum")) == (6, pytest.approx(30.1085))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_both_ports_serve_tls(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", cert, "-keyout", key, *subject]
    subprocess.run(command, check=True, capture_output=True)
    with Server(
        tmp_path, "--tls-cert", cert, "--tls-key", key, verify=ssl.create_default_context(cafile=cert)
    ) as server:
        assert server.url.startswith("https://")
        assert server.http.post(ROLL[1], json=ROLL[2]).is_success
        with pytest.raises(httpx.TransportError):
            server.http.get(server.url.replace("https", "http") + "/healthz")
        credentials = grpc.ssl_channel_credentials(cert.read_bytes())
        with grpc.secure_channel(server.grpc_address, credentials, [("grpc.enable_http_proxy", 0)]) as channel:
            assert server.rpc(find_method("dice:roll"), {"expression": "d1"}, channel=channel).total == 1
