"""The shipped Caddyfile, in a real Caddy on loopback, in front of two servers that share a store."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from types import SimpleNamespace

import grpc
import httpx
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from starkeeper.api.methods import find_method
from starkeeper.config import Settings
from starkeeper.wire.json_input import read_message
from support.browser import LAN_HOST
from support.club import Person, admin_key, environment
from support.project import ROOT
from support.server import Server, grpc_details, reason_of, wait_for
from support.visitor import Visitor

CADDYFILE = ROOT / "deploy" / "Caddyfile"
# Caddy's own certificate, trusted by these tests alone. It opens two loopback ports, and contacts nobody.
LOOPBACK = """{{
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	https_port {port}
	local_certs
	ocsp_stapling off
	skip_install_trust
	storage file_system "{folder}"
	servers {{
		protocols h1 h2
	}}
}}
import "{shipped}"

# A site that has other things on it. It does not add a missing slash for Starkeeper.
http://:{shared_port} {{
	handle_path /club* {{
		reverse_proxy {upstream}
	}}
	respond 404
}}
"""
CHECK = {"ability": 3, "skill": 2, "target": 8, "dice": {"faces": [6]}}


class Caddy:
    def __init__(self, stack, folder, servers):
        with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_server(("127.0.0.1", 0)) as other:
            self.port, self.shared_port = probe.getsockname()[1], other.getsockname()[1]
        config, self._log = folder / "Caddyfile", folder / "caddy.log"
        ports = {"port": self.port, "shared_port": self.shared_port, "upstream": servers[-1].url}
        config.write_text(LOOPBACK.format(folder=folder, shipped=CADDYFILE, **ports), encoding="utf-8")
        env = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder)) | {
            "PATH": os.environ["PATH"],
            "DOMAIN": "127.0.0.1",
            "HTTP_UPSTREAMS": " ".join(server.url.removeprefix("http://") for server in servers),
            "GRPC_UPSTREAMS": " ".join(server.grpc_address for server in servers),
        }
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(["caddy", "run", "--config", config], env=env, stdout=log, stderr=log)
        stack.enter_context(self._process)
        stack.callback(self._process.kill)
        wait_for(self._has_certificate)
        root = folder / "pki/authorities/local/root.crt"
        self.tls = ssl.create_default_context(cafile=root)
        address = f"127.0.0.1:{self.port}"
        self.http = stack.enter_context(
            httpx.Client(base_url=f"https://{address}", verify=self.tls, timeout=60, trust_env=False)
        )
        credentials = grpc.ssl_channel_credentials(root.read_bytes())
        self.channel = stack.enter_context(grpc.secure_channel(address, credentials, [("grpc.enable_http_proxy", 0)]))
        wait_for(self._answers)

    def _has_certificate(self):
        log = self._log.read_text(encoding="utf-8")
        assert self._process.poll() is None, log
        return "certificate obtained successfully" in log

    def _answers(self):
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    rpc = Server.rpc


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed")
    folder = tmp_path_factory.mktemp("caddy")
    settings = Settings(data_dir=folder / "data")
    key = admin_key(settings)
    # With heartbeats this rare, only a flush can bring an event in time.
    env = environment(settings) | {"STARKEEPER_HEARTBEAT_SECONDS": "300", "STARKEEPER_TRUSTED_PROXIES": "127.0.0.1"}
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / name, env=env)) for name in ("one", "two")]
        caddy = Caddy(stack, folder, servers)
        caddy.servers, caddy.admin = servers, Person(caddy.http, key)
        yield caddy


def test_http_calls_prints_and_refusals_come_through(site):
    reply = site.http.post("/v1/onedice/checks:resolve", json=CHECK)
    assert reply.json()["total"] == 11
    assert "max-age" in reply.headers["strict-transport-security"]
    sheet = find_method("onedice/sheets:print")
    assert site.http.post(sheet.path, json=sheet.example()).content.startswith(b"%PDF")
    assert reason_of(site.http.get("/v1/tables")) == "KEY_NEEDED"
    assert site.http.get("/openapi.json").headers["content-encoding"] == "gzip"


def test_grpc_calls_refusals_and_reflection_share_the_port(site):
    method = find_method("onedice/checks:resolve")
    assert site.rpc(method, CHECK).total == 11
    with pytest.raises(grpc.RpcError) as caught:
        site.rpc(method, {**CHECK, "dice": {}})
    assert grpc_details(caught.value)[0].reason == "DICE_NEEDED"
    assert "starkeeper.onedice.v1.CheckService" in ProtoReflectionDescriptorDatabase(site.channel).get_services()


@pytest.mark.parametrize(("path", "accept"), [("events:watch", "*/*"), ("events", "text/event-stream")])
def test_server_sent_events_arrive_as_they_happen(site, path, accept):
    keeper = site.admin.new_table()
    headers = {**keeper.headers, "accept": accept, "accept-encoding": "gzip"}
    with site.http.stream("GET", f"/v1/tables/{keeper.table_id}/{path}", headers=headers) as stream:
        lines = stream.iter_lines()
        assert "event: heartbeat" in lines
        number = keeper.play("dice:roll", {"expression": "2d6"})["trace"]["event"]
        assert f"id: {number}" in lines
        assert json.loads(next(lines).removeprefix("data: "))["event"]["number"] == number


def test_a_grpc_stream_arrives_as_it_happens(site):
    keeper, method = site.admin.new_table(), find_method("WatchEvents")
    request = read_message(method.request_type, {"tableId": keeper.table_id}).to_binary()
    watch = site.channel.unary_stream(f"/{method.name}", response_deserializer=method.desc.output.type.from_binary)
    replies = watch(request, timeout=60, metadata=tuple(keeper.headers.items()))
    assert any(reply.event is None for reply in replies)
    number = keeper.play("dice:roll", {"expression": "2d6"})["trace"]["event"]
    assert any(reply.event and reply.event.number == number for reply in replies)
    replies.cancel()


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "//metrics", "/%6detrics", "/metrics?x=1"])
def test_metrics_are_not_passed_on(site, path):
    with closing(http.client.HTTPSConnection("127.0.0.1", site.port, context=site.tls)) as connection:
        connection.request("GET", path)
        reply = connection.getresponse()
        # Starkeeper's own refusals have a body, so this one is Caddy's.
        assert (reply.status, reply.read()) == (404, b"")


def test_the_page_and_the_reference_work_under_a_sub_path(site, new_page):
    origin, missed = f"http://{LAN_HOST}:{site.shared_port}", []
    me = Visitor(new_page(), SimpleNamespace(url=f"{origin}/club"))
    me.page.on("response", lambda reply: reply.status >= 400 and missed.append(reply.url))
    me.start_game()
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("Roll up an Adventurer")
    me.sees("Level 1")
    address = me.page.url.partition("#")[2]
    for path in ("club/docs", "club/docs/"):
        me.page.goto("about:blank")
        me.page.goto(f"{origin}/{path}#rollDice")
        me.press("Send")
        me.sees("Status 200")
    me.sees("a field may have these marks")
    me.page.get_by_role("searchbox").fill("commands:run")
    me.sees("Run a command of a view")
    me.sees_no("a field may have these marks")
    assert (missed, me.faults) == ([], [])
    # Until the slash is added, the browser may look for files above the sub-path.
    me.page.goto(f"{origin}/club#{address}", wait_until="commit")
    me.sees("Level 1")
    assert me.page.url == f"{origin}/club/#{address}"


def test_fonts_are_not_compressed_again(site):
    (styles,) = re.findall(r"web/main-\w+\.css", site.http.get("/").text)
    font = re.search(r"[\w-]+\.woff2", site.http.get(styles).text)[0]
    assert "content-encoding" not in site.http.get(f"/web/{font}").raise_for_status().headers


def test_calls_carry_on_when_one_server_stops(site):
    keeper = site.admin.new_table()
    site.servers[0].stop()
    assert [keeper.do("GET", "")["table"]["name"] for _ in range(4)] == ["Tuesday"] * 4
    # Debian's Caddy 2.6 cannot send a body twice. The replicas' compose file uses the current release.
    if not subprocess.check_output(["caddy", "version"]).lstrip(b"v").startswith(b"2.6."):
        first, *later = [keeper.play("dice:roll", {"expression": "d6"})["trace"]["event"] for _ in range(4)]
        assert later == [first + 1, first + 2, first + 3]
        assert [site.rpc(find_method("onedice/checks:resolve"), CHECK).total for _ in range(4)] == [11] * 4
