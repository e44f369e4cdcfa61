import os
import sys

import pytest
from click.testing import CliRunner

from starkeeper.cli import serve
from starkeeper.cli.main import main
from support.server import Server, wait_for


@pytest.fixture
def started(monkeypatch):
    """The settings that a server would have been started with."""
    found = []
    monkeypatch.setattr(serve, "serve", found.append)
    return found


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("STARKEEPER_WORKERS", "many", "STARKEEPER_WORKERS"),
        ("STARKEEPER_REQUIRE_KEY", "sure", "STARKEEPER_REQUIRE_KEY"),
        ("STARKEEPER_ALLOWED_ORIGINS", ",", "STARKEEPER_ALLOWED_ORIGINS"),
        ("STARKEEPER_DATABASE_URL", "mysql://club", "STARKEEPER_DATABASE_URL"),
        ("STARKEEPER_REQUIRE_KEYS", "true", "Did you mean STARKEEPER_REQUIRE_KEY?"),
        ("STARKEEPER_DATADIR", "tables", "Did you mean STARKEEPER_DATA_DIR?"),
    ],
)
def test_a_bad_or_misspelt_setting_is_refused_by_name(started, name, value, words):
    result = CliRunner().invoke(main, ["serve"], env={name: value})
    assert (result.exit_code > 0, started) == (True, [])
    assert words in result.stderr


def test_other_programs_variables_are_left_alone(started):
    others = dict.fromkeys(("STARKEEPER_URL", "STARKEEPER_KEY", "STARKEEPER_PORT", "STARKEEPER_SERVICE_HOST"), "x")
    CliRunner().invoke(main, ["serve"], env=others | {"STARKEEPER_RATE_LIMIT": "off"})
    assert [settings.rate_limit for settings in started] == [0]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a script")
def test_the_page_is_opened_once_it_can_be_had(tmp_path):
    browser, page = tmp_path / "browser", tmp_path / "page.html"
    fetch = "httpx.get(sys.argv[1], trust_env=False, timeout=120).raise_for_status().content"
    script = f"#!{sys.executable}\nimport httpx, pathlib, sys\npathlib.Path({str(page)!r}).write_bytes({fetch})\n"
    browser.write_text(script, encoding="utf-8")
    browser.chmod(0o700)
    with Server(tmp_path, "--open", env={"BROWSER": str(browser)}) as server:
        assert wait_for(lambda: page.exists() and page.read_bytes()) == server.http.get("/").content
