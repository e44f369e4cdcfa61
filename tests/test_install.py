"""The package works as users get it: built in isolation, in a new environment, away from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd, given=None):
    result = subprocess.run([str(word) for word in command], cwd=cwd, input=given, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_rolls_a_check_and_prints_a_sheet(tmp_path, monkeypatch, source):
    # Building compiles the protos in place, so it is done on a copy.
    project = tmp_path / "project"
    for name in ("proto", "service", "pdf"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("gen", "__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, project)
    pins = ROOT / "requirements.lock"
    if source == "wheel":
        run(*UV, "build", "--build-constraints", pins, "--out-dir", tmp_path / "dist", cwd=project)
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
    assert list((tmp_path / "env").rglob("starkeeper/web/docs/index.html"))
