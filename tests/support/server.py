"""A real `starkeeper serve` on free loopback ports."""

import json
import os
import signal
import subprocess
import sys
import time

import grpc
import httpx
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from starkeeper.wire.json_input import read_message


class Server:
    def __init__(self, folder, *flags, env=None, verify=False, command=(sys.executable, "-m", "starkeeper")):
        self._verify = verify
        folder.mkdir(parents=True, exist_ok=True)
        self.log_file = folder / f"server-{time.time_ns()}.log"
        self.output_file = self.log_file.with_suffix(".out")
        own = {"STARKEEPER_HTTP_PORT": "0", "STARKEEPER_GRPC_PORT": "0", "STARKEEPER_DATA_DIR": str(folder / "data")}
        own["TMPDIR"] = str(folder)  # A server that is killed cannot tidy up.
        with self.log_file.open("wb") as log, self.output_file.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "serve", *flags],
                env={**os.environ, **own, **(env or {})},
                cwd=folder,
                start_new_session=True,
                stdout=output,
                stderr=log,
            )
        try:
            self._connect()
        except BaseException:
            self.process.kill()
            raise

    def _connect(self):
        serving = wait_for(self._serving)
        self.url, self.grpc_address = serving["http"], serving["grpc"]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False, verify=self._verify)
        self.channel = self.grpc_address and grpc.insecure_channel(self.grpc_address, [("grpc.enable_http_proxy", 0)])
        wait_for(self.answers)

    def _serving(self):
        assert self.process.poll() is None, self.log_text()
        return next((line for line in self.log_lines() if line["event"] == "serving"), None)

    def answers(self):
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def log_text(self):
        return self.log_file.read_text(encoding="utf-8")

    def log_lines(self):
        return [json.loads(line) for line in self.log_text().split("\n")[:-1] if line.startswith("{")]

    def rpc(self, method, request, metadata=(), channel=None):
        data = read_message(method.request_type, request).to_binary()
        reply = (channel or self.channel).unary_unary(f"/{method.name}")(data, timeout=120, metadata=metadata)
        return method.desc.output.type.from_binary(reply)

    def stop(self):
        if self.channel:
            self.channel.close()
        self.http.close()
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        """End all of its processes at once, with no chance to tidy up."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.stop()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def reason_of(response):
    return response.json()["error"]["details"][0]["reason"]


def grpc_details(error):
    """Return the ErrorInfo and the BadRequest of a failed gRPC call."""
    info, bad_request = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in rpc_status.from_call(error).details:
        assert detail.Unpack(info) or detail.Unpack(bad_request)
    return info, bad_request
