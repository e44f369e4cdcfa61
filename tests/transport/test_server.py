import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from starkeeper.api.methods import find_method
from support import laptop
from support.server import Server, wait_for

pytestmark = pytest.mark.slow


def listening(address):
    host, port = address.removeprefix("http://").split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


@pytest.mark.parametrize("flag", ["--http-port", "--grpc-port"])
def test_a_taken_port_is_said_in_one_line(server, tmp_path, flag):
    port = (server.url if flag == "--http-port" else server.grpc_address).rpartition(":")[2]
    flags = {"--http-port": "0", "--grpc-port": "0", flag: port}
    command = [sys.executable, "-m", "starkeeper", "serve", *(word for pair in flags.items() for word in pair)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, cwd=tmp_path)
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    assert port in line
    assert flag in line


def test_two_workers_serve_both_transports_and_finish_their_calls_when_terminated(tmp_path):
    server = Server(tmp_path, "--workers", "2", "--host", "localhost")
    try:
        wait_for(lambda: sum(line["event"] == "serving" for line in server.log_lines()) == 2)
        assert server.rpc(find_method("dice:roll"), {"expression": "d1+1"}).total == 2
        host, port = server.url.removeprefix("http://").split(":")
        with socket.create_connection((host, int(port)), timeout=60) as slow, ThreadPoolExecutor() as pool:
            body = b'{"expression": "d1+6"}'
            slow.sendall(
                b"POST /v1/dice:roll HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
                % len(body)
            )
            assert b"100 Continue" in slow.recv(100)
            stopping = pool.submit(server.stop)
            wait_for(lambda: not listening(server.url))
            slow.sendall(body)
            assert b'"total":7' in slow.makefile("rb").read().replace(b" ", b"")
            assert stopping.result() == 0
    finally:
        server.process.kill()
    assert sum(line["event"] == "stopped" for line in server.log_lines()) == 2
    assert len(server.log_lines()) == len(server.log_text().splitlines()), "every line is JSON"
    assert not listening(server.grpc_address)


def test_workers_do_not_outlive_a_killed_server_and_the_next_clears_its_metrics(tmp_path):
    server = Server(tmp_path)
    server.process.kill()
    assert wait_for(lambda: not listening(server.url) and not listening(server.grpc_address))
    server.stop()
    (left,) = tmp_path.glob("starkeeper-metrics-*")
    with Server(tmp_path, "--http-port", server.url.rpartition(":")[2]):
        assert not left.exists()


@pytest.mark.parametrize(("before", "outcome"), [("SIG_DFL", "stopped"), ("SIG_IGN", "carried on")])
def test_closing_its_terminal_stops_a_server_unless_it_runs_under_nohup(before, outcome):
    script = f"""
import os
from signal import *
from starkeeper.transport.hang_up import hang_up_handling
window, terminal = os.openpty()
os.dup2(terminal, 0)
signal(SIGHUP, {before})
hang_up_handling()()
signal(SIGTERM, lambda *_: exit(print("stopped")))
raise_signal(SIGHUP)
print("open")
os.close(window)
raise_signal(SIGHUP)
print("carried on")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines() == ["open", outcome]


def test_a_server_does_without_its_default_grpc_port_and_outlasts_a_hang_up(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        env = {"TAKEN_PORT": port, "STARKEEPER_GRPC_PORT": ""}
        with Server(tmp_path, command=(sys.executable, "-P", laptop.__file__), env=env) as server:
            first = psutil.Process(server.process.pid)
            workers = first.children()
            os.killpg(first.pid, signal.SIGHUP)
            assert server.http.post("/v1/dice:roll", json={"expression": "d1"}).json()["total"] == 1
            assert first.children() == workers
    assert server.process.returncode == 0
    (warning,) = [line for line in server.log_lines() if line["level"] != "info"]
    assert (port in warning["cause"], "--grpc-port" in warning["cause"], server.grpc_address) == (True, True, None)
    assert len(server.log_lines()) == len(server.log_text().splitlines())
