import shlex
import sys
import webbrowser
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from starkeeper.cli import serve
from starkeeper.cli.main import main
from starkeeper.cli.welcome import key_command, welcome
from starkeeper.config import Settings
from support.club import Club, Person, environment


@pytest.fixture
def started(monkeypatch):
    """The settings that a server would have been started with."""
    found = []
    monkeypatch.setattr(serve, "serve", lambda settings, _on_ready: found.append(settings))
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


@pytest.mark.parametrize(
    ("words", "env", "expected"),
    [
        ([], {}, (False, True)),
        (["--grpc-port", "50051"], {"STARKEEPER_HOST": "127.0.0.1"}, (True, False)),
        (["--host", "127.0.0.1"], {"STARKEEPER_GRPC_PORT": "50051"}, (True, False)),
    ],
)
def test_a_port_or_a_host_that_is_asked_for_is_held_to(started, words, env, expected):
    CliRunner().invoke(main, ["serve", *words], env=env)
    assert [(settings.needs_grpc, settings.may_let_phones_in) for settings in started] == [expected]


@pytest.mark.parametrize(
    ("given", "code", "link"),
    [
        ({}, "adm_1", "http://127.0.0.1:8080/#/claim/adm_1"),
        ({"host": "::"}, "adm_1", "http://[::1]:8080/#/claim/adm_1"),
        ({"public_url": "https://club.example/rpg"}, "adm_1", "https://club.example/rpg/#/claim/adm_1"),
        ({"host": "0.0.0.0"}, None, "http://127.0.0.1:8080"),
    ],
)
def test_the_link_that_is_printed_is_the_one_that_is_opened(monkeypatch, capsys, given, code, link):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    welcome(code, Settings(open_page=True, **given))
    printed = capsys.readouterr()
    assert (opened, link in printed.out.split(), printed.err) == ([link], bool(code), "")


def test_the_command_for_another_key_finds_the_servers_own_store(new_settings, tmp_path):
    settings = replace(new_settings("sqlite"), data_dir=tmp_path / "Vic's club")
    python, _, _, *words = shlex.split(key_command(settings))
    made = CliRunner().invoke(main, words)
    assert (python, str(settings.data_dir) in made.stderr) == (sys.executable, True)
    with Club(settings) as club:
        assert Person(club, made.stdout.strip()).new_table().table_id


def test_output_that_windows_would_encode_in_its_code_page_keeps_every_letter(sqlite_club):
    sqlite_club.table("Łódź")
    listed = CliRunner(charset="cp1252").invoke(main, ["tables", "list"], env=environment(sqlite_club.settings))
    assert "'Łódź'" in listed.stdout_bytes.decode()


@pytest.mark.parametrize(
    ("is_terminal", "flags", "level"),
    [(True, [], "warning"), (True, ["--log-level", "info"], "info"), (False, [], "info")],
)
def test_calls_do_not_scroll_the_link_out_of_a_terminal(is_terminal, flags, level, tmp_path, monkeypatch):
    levels = []
    stream = SimpleNamespace(isatty=lambda: is_terminal)
    monkeypatch.setattr("starkeeper.cli.serve.sys", SimpleNamespace(stdout=stream, stderr=stream))
    monkeypatch.setattr("starkeeper.cli.serve.serve", lambda settings, _: levels.append(settings.log_level))
    CliRunner().invoke(main, ["serve", "--data-dir", str(tmp_path), *flags], catch_exceptions=False)
    assert levels == [level]
