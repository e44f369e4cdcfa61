"""Each test changes today's routes, reasons, command line or client, and sees what the release check makes of it."""

import copy
from importlib.resources import files

import click
import pytest

from release import promises
from release.promises import client, commands, promise_breaks, reasons, routes, settings
from starkeeper.cli import serve

ROLL = "starkeeper.v1.DiceService/RollDice"
SIGNATURES = files("starkeeper").joinpath("web/client/signatures.d.ts").read_text(encoding="utf-8")


@pytest.mark.parametrize("now", ["POST /v1/dice:throw *", "PUT /v1/dice:roll *", "POST /v1/dice:roll", None])
def test_a_changed_route_is_a_break_and_a_new_one_is_not(now):
    old = {ROLL: {"route": "POST /v1/dice:roll *"}, "GET /readyz": {}}
    assert promise_breaks(old, routes()) == []
    assert len(promise_breaks(old, {"GET /readyz": {}} | ({ROLL: {"route": now}} if now else {}))) == 1


def test_a_reason_that_only_the_manual_still_has_is_a_break(tmp_path, monkeypatch):
    old = {"DICE_NEEDED": {}, "UNREACHABLE": {}, "RECORD_NOT_FOUND": {}}
    assert promise_breaks(old, reasons()) == []
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/api.md").write_text("`DICE_NEEDED`, `UNREACHABLE`, `DICE_EATEN`", encoding="utf-8")
    monkeypatch.setattr(promises, "ROOT", tmp_path)
    assert promise_breaks(old | {"DICE_EATEN": {}}, reasons()) == ["DICE_EATEN has gone"]


def command_line(flag="--workers", *, added=(), **changes):
    """Return a command line of `serve` alone, with one of its flags changed."""
    command = copy.copy(serve.command)
    command.params = [*map(copy.copy, command.params), *added]
    vars(next(parameter for parameter in command.params if flag in parameter.opts)).update(changes)
    return click.Group(commands=[command])


@pytest.mark.parametrize(
    ("today", "words"),
    [
        (click.Group(), "starkeeper serve has gone"),
        (command_line(opts=["--processes"]), "--workers has gone"),
        (command_line(default=2), "default was 1, and is now 2"),
        (command_line(type=click.IntRange(1, 8)), "lte was 64, and is now 8"),
        (command_line(required=True), "required is new"),
        (command_line("--log-level", type=click.Choice(["info", "error"])), "in was"),
        (command_line("--font-dir", multiple=False), "repeats was true"),
        (command_line(added=[click.Argument(["folder"])]), "serve #1 is new and required"),
        (command_line(envvar="STARKEEPER_PROCESSES"), "$STARKEEPER_WORKERS has gone"),
        (command_line(type=click.IntRange(0, 100), help="Other words.", added=[click.Option(["--new"])]), ""),
    ],
)
def test_a_command_flag_or_setting_may_only_grow(today, words):
    found = " ".join(
        line for kind in (commands, settings) for line in promise_breaks(kind(command_line()), kind(today))
    )
    assert words in found if words else not found


def test_every_command_and_the_deployments_settings_are_seen():
    assert {"starkeeper tables export #2", "starkeeper print -o", "starkeeper keys create --admin"} <= commands().keys()
    assert {"deploy/Caddyfile $DOMAIN", "deploy/daily-backup.sh $KEEP_BACKUPS"} <= settings().keys()


@pytest.mark.parametrize(
    ("was", "now", "words"),
    [
        ("function chatText", "function toChat", "chatText has gone"),
        ("  with(", "  like(", "Starkeeper with has gone"),
        ("get retryable", "get again", "StarkeeperError retryable has gone"),
        ("  retries?:", "  tries?:", "RetryOptions retries has gone"),
        ("  url?:", "  url:", "Settings url: required is new"),
        ('"html" | "discord"', '"html"', "ChatOptions format: in was"),
        (", options?: ChatOptions", "", "chatText: arguments.lte was 2"),
        ("events(options?:", "events(options:", "Starkeeper events: arguments.gte was 0"),
        ("newRequestId()", "newRequestId(prefix?: string)", ""),
        ('"html" | "discord"', '"html" | "discord" | "slack"', ""),
    ],
)
def test_the_clients_functions_and_options_may_only_grow(was, now, words):
    assert was in SIGNATURES
    found = " ".join(promise_breaks(client(), client(SIGNATURES.replace(was, now))))
    assert words in found if words else not found
