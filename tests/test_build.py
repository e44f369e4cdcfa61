"""Bundling the page from a checkout."""

import os
import socket
import subprocess
import sys

import pytest

from support.builds import copy_project
from support.project import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("project"))


def test_the_locks_hold_no_address_so_that_any_mirror_serves():
    assert "://" not in (ROOT / "service/web/deno.lock").read_text(encoding="utf-8")
    assert '"resolved"' not in (ROOT / "service/web/checks/package-lock.json").read_text(encoding="utf-8")


def test_a_failed_download_names_its_cause_and_says_what_to_do(project, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = os.environ | {"NPM_CONFIG_REGISTRY": mirror, "NO_PROXY": "127.0.0.1", "DENO_DIR": str(tmp_path)}
        command = [sys.executable, "hatch_build.py", "web"]
        done = subprocess.run(command, cwd=project, env=env, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 1
    for words in (mirror, "could not download", "HTTPS_PROXY", "DENO_CERT", "NPM_CONFIG_REGISTRY"):
        assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_make_bundles_again_only_when_the_page_has_changed(project):
    def make(*flags):
        return subprocess.check_output(
            ["make", *flags, "setup"], cwd=project, env={"PATH": os.environ["PATH"]}, text=True
        )

    for folder in (".venv/bin", "service/starkeeper/gen/web"):
        (project / folder).mkdir(parents=True, exist_ok=True)
    for source in project.rglob("*"):
        os.utime(source, (0, 1000))
    make("--touch")
    assert "hatch_build.py" not in make("--dry-run")
    for made in (".venv/installed", "service/starkeeper/gen/image.binpb", "service/starkeeper/gen/web/index.html"):
        os.utime(project / made, (0, 2000))
    (project / "service/web/kit/words.ts").unlink()
    assert make("--dry-run") == ".venv/bin/python hatch_build.py web\n"
