"""A OneDice check from a real server, against its peers: `python tests/bench/serving.py [SECONDS]`.

It needs wrk, h2load and Node, and an otherwise idle machine. Each load is on loopback, and lasts SECONDS.
"""

import re
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from starkeeper.api.methods import find_method  # noqa: E402
from support.server import Server, wait_for  # noqa: E402

CHECK = find_method("onedice/checks:resolve")
BODY = '{"ability": 3, "skill": 2, "target": 8}'
ROUNDS = 15
SECONDS = int(sys.argv[1]) if __name__ == "__main__" and sys.argv[1:] else 1
_MILLISECONDS = {"us": 0.001, "ms": 1, "s": 1000}


@contextmanager
def peer(*command):
    """Run a server whose command ends with its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([*command, str(port)], cwd=HERE, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(listening, 30)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def output_of(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def wrk(folder, url, seconds=SECONDS):
    """Return requests a second, and the 99th percentile in milliseconds."""
    script = folder / "post.lua"
    script.write_text(f"wrk.method = 'POST'\nwrk.body = '{BODY}'\nwrk.headers['Content-Type'] = 'application/json'\n")
    text = output_of("wrk", "-t1", "-c32", f"-d{seconds}s", "--latency", "-s", script, url)
    assert "Non-2xx" not in text, text
    slowest, unit = re.search(r"99%\s+([\d.]+)(\w+)", text).groups()
    return float(re.search(r"Requests/sec:\s+([\d.]+)", text)[1]), float(slowest) * _MILLISECONDS[unit]


def h2load(folder, url):
    message = CHECK.request_type.from_json(BODY).to_binary()
    (folder / "frame").write_bytes(b"\0" + len(message).to_bytes(4, "big") + message)
    headers = ["-H", "content-type: application/grpc", "-H", "te: trailers"]
    text = output_of("h2load", "-c4", "-m8", f"-D{SECONDS}", "-d", folder / "frame", *headers, url)
    assert " 0 failed, 0 errored" in text, text
    return float(re.search(r"([\d.]+) req/s", text)[1])


def compare(title, ours, theirs, unit, target):
    for _ in range(3):  # Node's compiler needs a few seconds to reach its full speed.
        ours(), theirs()
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = sorted(mine / other for mine, other in pairs)
    mine, other = (median(column) for column in zip(*pairs, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{title}: {mine:,.1f} against {other:,.1f} {unit}, a ratio of {median(ratios):.2f} ({spread}; {target})")


@contextmanager
def long_work(server):
    """Keep one atlas and one forecast under way."""
    stop, done = threading.Event(), []
    sector = server.http.post("/v1/onedice/sectors:generate", json={"dice": {"seed": "bench"}}).json()["sector"]
    forecast = {**find_method("onedice/fights:forecast").example(), "runs": 2000}

    def repeat(path, body):
        content = server.http.build_request("POST", path, json=body).content
        while not stop.is_set():
            done.append(server.http.post(path, content=content).status_code)

    jobs = [("/v1/onedice/sirs:print", {"sector": sector}), ("/v1/onedice/fights:forecast", forecast)]
    threads = [threading.Thread(target=repeat, args=job) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    assert set(done) == {200}


@contextmanager
def outside_work():
    """Keep as many processes busy as `long_work` does."""
    spin = f"import time\nend = time.time() + {SECONDS + 1}\nwhile time.time() < end: pass"
    with subprocess.Popen([sys.executable, "-c", spin]), subprocess.Popen([sys.executable, "-c", spin]):
        yield


def worker_megabytes(server):
    children = output_of("ps", "-o", "rss=", "--ppid", server.process.pid).split()
    return max(map(int, children)) / 1024


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # The limiter still counts each call, but one caller may have the whole server.
        server = stack.enter_context(Server(folder, "--rate-limit", "1000000"))
        print(f"An idle worker: {worker_megabytes(server):.0f} MB (under 150)")
        granian = [sys.executable, "-m", "granian", "--interface", "asgi", "--no-ws", "echo:app", "--port"]
        litestar = stack.enter_context(peer(*granian))
        node = stack.enter_context(peer("node", "roller.mjs"))
        grpc = stack.enter_context(peer(sys.executable, "echo.py"))

        def checks():
            return wrk(folder, server.url + CHECK.path)

        def p99_during(work):
            with work:
                return checks()[1]

        rate = "a second"
        compare("HTTP, Litestar", lambda: checks()[0], lambda: wrk(folder, f"{litestar}/echo")[0], rate, "0.7 or more")
        compare("HTTP, Node", lambda: checks()[0], lambda: wrk(folder, node)[0], rate, "1 or more")
        ours, theirs = f"http://{server.grpc_address}/{CHECK.name}", f"{grpc}/Echo/Echo"
        compare("gRPC", lambda: h2load(folder, ours), lambda: h2load(folder, theirs), rate, "0.8 or more")
        for part in ("libraries", "rules"):
            alone = partial(h2load, folder, f"{grpc}/Echo/{part}")
            compare(f"gRPC, the {part} alone", alone, lambda: h2load(folder, theirs), rate, "a ceiling")
        with server.log_file.open(encoding="utf-8") as log:
            assert all('"outcome":"OK"' in line for line in log if '"transport":"grpc"' in line)
        compare(
            "p99 under long work",
            lambda: p99_during(long_work(server)),
            lambda: p99_during(outside_work()),
            "ms",
            "at most 2",
        )


if __name__ == "__main__":
    main()
