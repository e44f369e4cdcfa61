"""The last release, as it is installed in a folder of its own."""

import os
import subprocess

from support.club import environment
from support.server import Server


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.command = [folder / ".venv/bin/python", "-B", "-m", "starkeeper"]

    def run(self, settings, *words):
        """Run one of its commands on a store, and return what it printed."""
        env = os.environ | environment(settings)
        return subprocess.check_output([*self.command, *words], env=env, encoding="utf-8").strip()

    def serve(self, settings):
        return serve(settings, command=self.command)


def serve(settings, *flags, **details):
    env = environment(settings) | {"STARKEEPER_RATE_LIMIT": "off", "STARKEEPER_POOL_SIZE": "1"}
    return Server(settings.data_dir.with_suffix(".logs"), *flags, env=env, **details)


def examples(server):
    """Return the request that a server's `/docs` offers for each call, by its route."""
    found = {}
    for path, operations in server.http.get("/openapi.json").json()["paths"].items():
        body = operations.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json", {})
        if "example" in body and not path.startswith(("/v1/tables", "/v1/invitations")):
            found[path.removeprefix("/v1/")] = body["example"]
    return found
