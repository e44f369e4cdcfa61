"""Reads a file that was named on the command line: a game's things, or a star chart."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from starkeeper.cli.game_files import Game, game_in
from starkeeper.cli.local_calls import call_here
from starkeeper.core.errors import within
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.files.formats import binary_format, is_json, text_format
from starkeeper.engine.files.workbooks.text import Source, is_workbook, read_workbook
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice.rules.file_kinds import is_chart
from starkeeper.wire.json_input import decode_json, read_message

_KINDS = {"character": Character, "ship": Ship, "vehicle": Vehicle}
_LONGEST_MAP = 8_000_000
_LONGEST_ROSTER = 1_000_000


class Contents(NamedTuple):
    game: Game
    chart: dict[str, Any]
    """If the file is a map, a request's fields for it: `sector`, or else `systems`, `special_locations` and `grid`."""


def read_contents(data: bytes, *, encoding: str | None, force: bool, system: str | None = None) -> Contents:
    """Read a file, and report its problems on standard error. An unreadable line stops the command, unless forced."""
    if not data.strip():
        raise click.ClickException("The file is empty.")
    if data.startswith(b"%PDF"):
        return Contents(Game(_form_roster(data, force)), {})
    if refusal := binary_format(data):
        raise refusal
    source = read_workbook(data) if is_workbook(data) else Source(_decoded(data, encoding))
    if is_json(source.text) and (game := _json_game(source.text, system)):
        return Contents(game, {})
    if chart := _chart(source, force):
        return Contents(Game([chart["sector"]] if "sector" in chart else []), chart)
    return Contents(Game(_text_roster(source, force)), {})


def _json_game(text: str, system: str | None) -> Game | None:
    content = decode_json(text.encode())
    if isinstance(content, dict) and "Star" in str(content.get("@type")):
        return None  # A star sector, cluster or system is read as a map.
    if game := game_in(content, system):
        return game
    if refusal := text_format(text):
        raise refusal
    roster = _json_roster(content)
    return Game(roster) if roster else None


def _decoded(data: bytes, encoding: str | None) -> str:
    """Windows writes UTF-16 for PowerShell's `>` and Excel's Unicode text, so any form of Unicode needs no flag."""
    try:
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeError:
        advice = "Save it as UTF-8 (a spreadsheet as CSV UTF-8), or give its --encoding, such as cp1252."
        raise click.ClickException(f"The file is not {encoding or 'UTF-8'} text. {advice}") from None
    except LookupError:
        raise click.BadParameter("It is not an encoding. Try cp1252 or utf-16.", param_hint="--encoding") from None


def _report(problems: Sequence[Problem], source: Source, force: bool, unit: str = "line") -> None:
    source.locate(problems)
    for problem in problems:
        place = f"sheet {quoted(problem.sheet)}, row {problem.line}" if problem.sheet else f"{unit} {problem.line}"
        label = f"Warning: {place}" if problem.warning else place[0].upper() + place[1:]
        click.echo(f"{label}: {problem.message}", err=True)
    if any(problem.about_secrecy for problem in problems):
        raise click.ClickException("A line that may hide something could not be read. Mend the file.")
    if (unread := sum(not problem.warning for problem in problems)) and not force:
        raise click.ClickException(f"{counted(unread, unit)} could not be read. Mend the file, or add --force.")


def _refuse_too_long(source: Source, longest: int) -> None:
    if len(source.text) > longest:
        limits = f"{_LONGEST_ROSTER // 10**6} MB of text for a roster, and {_LONGEST_MAP // 10**6} MB for a map"
        raise click.ClickException(f"The file is too long. The most is {limits}. Split it into parts.")


def _chart(source: Source, force: bool) -> dict[str, Any]:
    """Return the star chart in a text, as the fields of a request; nothing if it holds something else."""
    _refuse_too_long(source, _LONGEST_MAP)
    request = {"text": source.text}
    parsed = call_here("onedice/sirs:parse", request)
    if not (parsed.systems or parsed.special_locations or is_json(source.text)):
        return {}
    _report(parsed.problems, source, force)
    imported = call_here("onedice/sectors:import", request)
    if imported.sector is None:
        _report([problem for problem in imported.problems if problem.about_secrecy], source, force)
    kept = sum(len(cluster.systems) for cluster in imported.sector.clusters)
    if kept < len(parsed.systems):
        return {"systems": parsed.systems, "special_locations": parsed.special_locations, "grid": parsed.grid}
    if not imported.sector.clusters:
        raise click.ClickException("The JSON holds no characters, ships or star systems.")
    return {"sector": imported.sector}


def _json_roster(value: Any) -> list[Any]:
    """Find characters, ships and vehicles: alone, in a list, or in a call's request or reply."""
    found: dict[str, list[Any]] = {kind: [] for kind in _KINDS}
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise click.ClickException("Each item of the JSON list must be a character, a ship or a star system.")
        holder = _as_request(item)
        for kind in _KINDS:
            for held in filter(None, (holder.get(kind), holder.get(f"{kind}s"))):
                found[kind] += held if isinstance(held, list) else [held]
    return [_thing(kind, place, item) for kind, items in found.items() for place, item in enumerate(items)]


def _thing(kind: str, place: int, item: Any) -> Any:
    with within(f"{kind}s[{place}]"):
        return read_message(_KINDS[kind], item)


def _as_request(item: dict[str, Any]) -> dict[str, Any]:
    """Put a bare character or ship under its field, as a request would have it. Return anything else as it is."""
    if "@type" in item:
        raise click.ClickException("Only some items of the JSON list have an @type. Give one to each.")
    if "strong" in item or "model" in item or "clever" in item:
        return {"character" if "clever" in item and "size" not in item else "ship": item}
    return item


def _form_roster(pdf: bytes, force: bool) -> list[Any]:
    read = call_here("onedice/sheets:read", {}, pdf=pdf)
    _report(read.problems, Source(""), force or not read.characters, "page")
    if not read.characters:
        raise click.ClickException("The PDF holds no sheet that can be read.")
    return list(read.characters)


def _text_roster(source: Source, force: bool) -> list[Any]:
    _refuse_too_long(source, _LONGEST_ROSTER)
    parsed = call_here("onedice/statBlocks:parse", {"text": source.text})
    found = [*parsed.characters, *parsed.ships, *parsed.vehicles]
    if not found:
        if refusal := text_format(source.text):
            raise refusal
        if is_chart(source.text):
            parsed = call_here("onedice/sirs:parse", {"text": source.text})
        _report(parsed.problems, source, force=True)
        raise click.ClickException("The file holds no character, ship or star system that can be read.")
    _report(parsed.problems, source, force)
    return found
