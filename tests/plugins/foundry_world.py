"""A stand-in Foundry world's server. It installs a system from its manifest, and passes each change to every browser.

To try it by hand: `python tests/plugins/foundry_world.py MANIFEST_LINK PORT 13`, or `14`.
"""

import json
import mimetypes
import select
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import httpx

HOST = Path(__file__).with_name("foundry_host")
ROLES = {"Gamemaster": 4, "Pia": 1, "Quin": 1}
USERS = [{"_id": name.ljust(16, "0"), "name": name, "role": role} for name, role in ROLES.items()]


def installed(manifest_link):
    """Return the files of a system by their paths, as Foundry would serve them."""
    with httpx.Client(trust_env=False) as http:
        manifest = http.get(manifest_link).raise_for_status().json()
        archive = ZipFile(BytesIO(http.get(manifest["download"]).raise_for_status().content))
    return {f"/systems/{manifest['id']}/{name}": archive.read(name) for name in archive.namelist()}


class World(ThreadingHTTPServer):
    """`changes` and `files` hold everything that was written to the world, all of which every player can read."""

    def __init__(self, manifest_link, generation, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.changes = []
        self.news = threading.Condition()
        self.files = installed(manifest_link)
        self.files |= {f"/{file.name}": file.read_bytes() for file in HOST.iterdir()}
        self.begin("trial", generation)

    def begin(self, world_id, generation):
        """Launch another world at the same address."""
        self.changes = []
        self.files["/world.json"] = json.dumps({"id": world_id, "generation": generation, "users": USERS}).encode()

    def log(self, changes, change):
        with self.news:
            changes.append(change)
            self.news.notify_all()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        if path == "/changes":
            return self._stream(query.removeprefix("user="))
        path = "/index.html" if path == "/" else path
        if path not in self.server.files:
            return self.send_error(404)
        self._begin(mimetypes.guess_type(path)[0] or "application/octet-stream")
        return self.wfile.write(self.server.files[path])

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        if self.path == "/changes":
            self.server.log(self.server.changes, json.loads(body))
        else:
            self.server.files[self.path] = body
        self._begin("text/plain")

    def _begin(self, content_type):
        self.send_response(200)
        self.send_header("content-type", content_type)
        self.end_headers()

    def _stream(self, user_id):
        changes = self.server.changes
        self._begin("text/event-stream")
        self.server.log(changes, {"action": "presence", "userId": user_id, "active": True})
        with suppress(OSError):
            sent = self._send(changes, 0)
            self.wfile.write(b"event: ready\ndata:\n\n")
            while not self._has_left():
                with self.server.news:
                    self.server.news.wait_for(lambda sent=sent: len(changes) > sent, timeout=0.05)
                sent = self._send(changes, sent)
        self.server.log(changes, {"action": "presence", "userId": user_id, "active": False})

    def _send(self, changes, sent):
        news = changes[sent:]
        self.wfile.write("".join(f"data: {json.dumps(change)}\n\n" for change in news).encode())
        return sent + len(news)

    def _has_left(self):
        return bool(select.select([self.connection], [], [], 0)[0])

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    link, port, version = sys.argv[1:]
    world = World(link, int(version), int(port))
    print(*(f"{world.url}/?user={name}" for name in ROLES), sep="\n", flush=True)
    with suppress(KeyboardInterrupt):
        world.serve_forever()
