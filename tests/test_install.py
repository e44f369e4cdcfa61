"""The package works as users get it: built in isolation, in a new environment, away from the checkout."""

import json
import re
import subprocess
import sys
import sysconfig
import tarfile
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest

from support.builds import copy_project, path_without_node
from support.project import ROOT
from support.server import Server

pytestmark = pytest.mark.slow

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd, given=None):
    result = subprocess.run([str(word) for word in command], cwd=cwd, input=given, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


@pytest.mark.parametrize("source", ["pip", "git"])
def test_an_install_rolls_a_check_and_prints_a_sheet(tmp_path, monkeypatch, source):
    project = copy_project(tmp_path / "project")
    monkeypatch.setenv("PATH", path_without_node(tmp_path / "programs"))
    pins = ROOT / "requirements.lock"
    if source == "pip":
        for folder in ("service/web/node_modules", "service/web/checks/node_modules"):
            (project / folder).mkdir()
            (project / folder / "library.js").touch()
        run(*UV, "build", "--sdist", "--build-constraints", pins, "--out-dir", tmp_path / "dist", cwd=project)
        (sdist,) = (tmp_path / "dist").glob("*.tar.gz")
        with tarfile.open(sdist) as archive:
            assert [name for name in archive.getnames() if "node_modules" in name] == []
        # Older pips read the first of these, and newer ones the second.
        monkeypatch.setenv("PIP_CONSTRAINT", pins.as_uri())
        monkeypatch.setenv("PIP_BUILD_CONSTRAINT", pins.as_uri())
        monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads its negative flags backwards. This saves time.
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", sdist, cwd=tmp_path / "dist")
        run(*UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
        run(*UV, "pip", "install", "--python", "env", "--no-deps", *(tmp_path / "dist").glob("*.whl"), cwd=tmp_path)
        # It borrows the compiled dependencies, but not the checkout. The git install fetches its own.
        packages = next((tmp_path / "env").rglob("site-packages"))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
        command = tmp_path / "env" / Path(sysconfig.get_path("scripts")).name / "starkeeper"
    else:
        run("git", "init", cwd=project)
        run("git", "add", ".", cwd=project)
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Copy", cwd=project)
        monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "env"))
        monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
        pinned = ["--constraints", pins, "--build-constraints", pins]
        run(*UV, "tool", "install", "--python", sys.executable, *pinned, f"git+{project.as_uri()}", cwd=tmp_path)
        command = tmp_path / "bin" / "starkeeper"

    check = b'{"ability": 3, "skill": 2, "target": 8, "dice": {"faces": [6]}}'
    assert json.loads(run(command, "call", "onedice/checks:resolve", cwd=tmp_path, given=check))["total"] == 11
    assert run(command, "call", "onedice/sheets:print", cwd=tmp_path, given=b"{}").startswith(b"%PDF")
    assert list((tmp_path / "env").rglob("onedice/rpc/examples/*.json"))
    (installed,) = (tmp_path / "env").rglob("site-packages/starkeeper")
    for name in ("web/docs/index.html", "gen/web/index.html", "gen/web/main-*.js", "gen/web/licences.txt"):
        assert list(installed.glob(name))
    assert [path for path in installed.rglob("*") if path.name == "node_modules" or path.suffix == ".map"] == []
    if source == "pip":
        with Server(tmp_path / "club", command=[command]) as server:
            assert_plugins_install(server)


def assert_plugins_install(server):
    """Fetch each as its host does, from its manifest alone."""
    system = server.http.get("/plugins/foundry/system.json").json()
    with ZipFile(BytesIO(server.http.get(system["download"]).raise_for_status().content)) as archive:
        assert json.loads(archive.read("system.json")) == system
        assert all(archive.read(name) for name in system["esmodules"])
    extension = server.http.get("/plugins/owlbear/manifest.json").json()
    for page in (extension["action"]["popover"], extension["background_url"]):
        (script,) = re.findall(r'<script[^>]* src="(.*?)"', server.http.get(page).raise_for_status().text)
        assert server.http.get(urljoin(page, script)).raise_for_status().content
