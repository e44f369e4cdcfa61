"""A server on a fixed loopback port that can be killed, and started again at once."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

from support.club import environment
from support.server import wait_for


class RevivingServer:
    def __init__(self, settings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._address = probe.getsockname()
        self.url = f"http://127.0.0.1:{self._address[1]}"
        command = [sys.executable, Path(__file__).with_name("reviving_server.py"), str(self._address[1])]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._reviver = subprocess.Popen(command, env=os.environ | environment(settings), **pipes)
        self._process_id = None

    def start(self):
        print(file=self._reviver.stdin, flush=True)
        self._process_id = int(self._reviver.stdout.readline())
        wait_for(self._is_listening)

    def _is_listening(self):
        with socket.socket() as client:
            return client.connect_ex(self._address) == 0

    def kill(self):
        if self._process_id is not None:
            os.kill(self._process_id, signal.SIGKILL)
        self._process_id = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._reviver.stdin.close()
        self._reviver.wait(60)
        self._reviver.stdout.close()
