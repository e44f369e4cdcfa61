"""Oversize requests to a server that it starts. Each must be refused, with the server under a memory cap."""

import argparse
import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import grpc
import httpx

from proof.memory import mebibytes
from proof.serving import serving
from starkeeper.api.methods import find_method
from starkeeper.config import MAX_BODY_BYTES
from support.server import reason_of

CAP_MIB = 1024
_ROOM = MAX_BODY_BYTES - 100


def _post(route, body):
    def send(server):
        try:
            reply = server.http.post(f"/v1/{route}", content=body())
        except (httpx.ReadError, httpx.WriteError):
            return True, "closed while it was being sent"
        if reply.is_success:
            return False, "accepted"
        return reply.is_client_error, f"{reply.status_code} {reason_of(reply)}"

    return send


def _rpc(route, body, compression=None):
    def send(server):
        try:
            server.channel.unary_unary(f"/{find_method(route).name}")(body(), timeout=120, compression=compression)
        except grpc.RpcError as error:
            return error.code().name in ("INVALID_ARGUMENT", "RESOURCE_EXHAUSTED"), error.code().name
        return False, "accepted"

    return send


def _filled(start, item, end):
    return lambda: start + item * (_ROOM // len(item)) + end


def _text(text):
    return lambda: json.dumps({"text": text}).encode()


def _many_keys(start, end):
    return lambda: start + b",".join(b'"%x":1' % number for number in range(_ROOM // 11)) + end


_CHECK, _LIST = "onedice/checks:resolve", "onedice/statBlocks:format"
CASES = {
    "a body of 2 GiB": _post(_CHECK, lambda: (b" " * 2**20 for _ in range(2048))),
    "a long text": _post("dice:roll", _filled(b'{"expression": "', b"d6+", b'1"}')),
    "a long number": _post(_CHECK, _filled(b'{"ability": ', b"9", b"}")),
    "a long field name": _post(_CHECK, _filled(b'{"', b"ability", b'": 1}')),
    "deep nesting": _post(_CHECK, _filled(b"", b"[", b"")),
    "millions of faces": _post(_CHECK, _filled(b'{"dice": {"faces": [', b"0,", b"0]}}")),
    "millions of characters": _post(_LIST, _filled(b'{"characters": [', b"{},", b"{}]}")),
    "a million unknown fields": _post(_CHECK, _many_keys(b"{", b"}")),
    "a million skills": _post(_CHECK, _many_keys(b'{"character": {"skills": {', b"}}}")),
    "a billion dice": _post("dice:roll", lambda: b'{"expression": "1000000000d1000"}'),
    "millions of SIR lines": _post("onedice/sectors:import", _text("x\n" * 3_000_000)),
    "gRPC, a long message": _rpc(_CHECK, lambda: bytes(4 * MAX_BODY_BYTES)),
    "gRPC, a long message compressed": _rpc(_CHECK, lambda: bytes(16 * MAX_BODY_BYTES), grpc.Compression.Gzip),
    "gRPC, millions of characters": _rpc(_LIST, _filled(b"", b"\x0a\x00", b"")),
    "gRPC, millions of unknown fields": _rpc(_CHECK, _filled(b"", b"\xf8\x7f\x00", b"")),
}


def try_case(server, name, cap=CAP_MIB):
    """Return whether it was refused under the cap, and what happened. A server that passes the cap is killed."""
    started, peak = time.monotonic(), mebibytes(server)
    with ThreadPoolExecutor(1) as thread:
        sending = thread.submit(CASES[name], server)
        while peak <= cap and not wait([sending], 0.02).done:
            peak = max(peak, mebibytes(server))
        if peak > cap:
            server.kill()
            return False, f"killed on passing {cap} MiB, after {time.monotonic() - started:.1f} s"
    refused, outcome = sending.result()
    outcome += f" in {time.monotonic() - started:.1f} s, with a peak of {peak} MiB"
    return refused and server.http.post("/v1/dice:roll", json={"expression": "d6"}).is_success, outcome


def try_all(folder, names, cap=CAP_MIB):
    """Yield (name, sound, outcome) for each case, with a new server after any that fails."""
    waiting = list(names)
    while waiting:
        with serving(folder) as (server, _):
            sound = True
            while waiting and sound:
                sound, outcome = try_case(server, waiting[0], cap)
                yield waiting.pop(0), sound, outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=int, default=CAP_MIB, help="in MiB, for all of the server's processes")
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, sound, outcome in try_all(Path(folder), CASES, parser.parse_args().cap):
            print(f"{'ok   ' if sound else 'FAULT'} {name}: {outcome}", flush=True)
            failed |= not sound
    sys.exit(failed)


if __name__ == "__main__":
    main()
