"""The Dockerfile's own steps, with a clean folder standing in for the image's root. No Docker is needed."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from support.builds import path_without_node
from support.project import ROOT
from support.server import wait_for


def stages():
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text(encoding="utf-8")).replace("\\\n", " ")
    return [[line.split(" ", 1) for line in stage.splitlines()[1:] if line] for stage in text.split("FROM ")[1:]]


def left_out_of_context(folder, names):
    patterns = (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
    inside = Path(folder).relative_to(ROOT).as_posix()
    return [name for name in names if f"**/{name}" in patterns or f"{inside}/{name}" in patterns]


class Image:
    def __init__(self, root):
        self.root = self.folder = root
        self.env = os.environ | {"PATH": path_without_node(root / "bin")}
        (root / "bin/python").unlink(missing_ok=True)
        (root / "bin/python").symlink_to(sys.executable)
        self.commands = {}
        build, final = stages()
        for word, rest in build:
            self._step(word, rest)
        shutil.rmtree(self.folder)
        shutil.rmtree(root / "opt/uv")
        # The last stage's RUN would change this machine's packages and users.
        for word, rest in final:
            if word != "RUN" and not rest.startswith("--from"):
                self._step(word, rest)

    def _step(self, word, rest):
        rest = re.sub(r"""(?<=[ ="])(?=/(opt|src|data)\b)""", str(self.root), f" {rest}").strip()
        match word:
            case "WORKDIR":
                self.folder = Path(rest)
                self.folder.mkdir()
            case "COPY":
                self._copy(*rest.split())
            case "RUN":
                # These flags only spend time, to make the image smaller and quicker to start.
                done = self.run("sh", "-c", re.sub(r" --(no-cache\S*|compile-bytecode)", "", rest))
                assert done.returncode == 0, done.stderr
            case "ENV":
                self.env |= dict(pair.replace("$PATH", self.env["PATH"]).split("=", 1) for pair in rest.split())
            case "CMD" | "HEALTHCHECK":
                self.commands[word] = json.loads(rest[rest.index("[") :])

    def _copy(self, *paths):
        *sources, target = paths
        for source in sources:
            assert f"!{source}" in (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
            if (ROOT / source).is_dir():
                copy = shutil.copytree(ROOT / source, self.folder / target, ignore=left_out_of_context)
                assert [*copy.rglob("node_modules"), *copy.rglob("gen")] == []
            else:
                shutil.copy(ROOT / source, self.folder / target)

    def run(self, *command, **env):
        return subprocess.run(
            command, cwd=self.folder, env=self.env | env, capture_output=True, encoding="utf-8", check=False
        )


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return Image(tmp_path_factory.mktemp("image"))


def test_it_serves_is_healthy_and_holds_only_pinned_packages(image, tmp_path):
    pins = set(re.findall(r"(?m)^\S+", (ROOT / "requirements.lock").read_text(encoding="utf-8")))
    found = [path.stem.lower().split("-") for path in image.root.glob("opt/starkeeper/lib/*/site-packages/*.dist-info")]
    installed = {name.replace("_", "-"): version for name, version in found}
    assert [name for name, version in installed.items() if f"{name}=={version}" not in pins] == ["starkeeper"]
    assert not installed.keys() & {"pytest", "grpcio-tools", "uv"}

    log = tmp_path / "log"
    loopback = {"STARKEEPER_HOST": "127.0.0.1", "STARKEEPER_HTTP_PORT": "0", "STARKEEPER_GRPC_PORT": "0"}
    with (
        log.open("wb") as file,
        subprocess.Popen(image.commands["CMD"], cwd=image.folder, env=image.env | loopback, stderr=file) as server,
    ):
        try:
            url = wait_for(lambda: re.search(r"http://127.0.0.1:(\d+)", log.read_text(encoding="utf-8")))
            wait_for(lambda: image.run(*image.commands["HEALTHCHECK"], STARKEEPER_HTTP_PORT=url[1]).returncode == 0)
            for path in ("docs", "web/index.html"):
                assert httpx.get(f"{url[0]}/{path}", trust_env=False).is_success
        finally:
            server.terminate()
    assert image.run(*image.commands["HEALTHCHECK"], STARKEEPER_HTTP_PORT=url[1]).returncode == 1
