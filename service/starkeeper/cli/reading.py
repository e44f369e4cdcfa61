"""Reads a file that was named on the command line: characters and ships, or a star chart."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from starkeeper.cli.sector import onedice
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.files.formats import binary_format, is_json, other_format, text_format
from starkeeper.engine.files.workbooks.text import Source, is_workbook, read_workbook
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice.rules.file_kinds import is_chart
from starkeeper.wire.json_input import decode_json

Roster = dict[str, list[Any]]
"""Things as JSON, under `characters`, `ships` and `vehicles`."""

_KINDS = ("character", "ship", "vehicle")
_TYPE = re.compile(r"(\w+)\.(?:v1\.)?(Character|Ship|Vehicle)$")


class Contents(NamedTuple):
    """Exactly one of the two holds something."""

    roster: Roster
    chart: dict[str, Any]
    """The messages for a request's fields: `sector`, or else `systems`, `special_locations` and `grid`."""


def read_contents(data: bytes, *, encoding: str | None, force: bool) -> Contents:
    """Problems go to standard error. A line that cannot be read stops the command, unless `force` is given."""
    if not data.strip():
        raise click.ClickException("The file is empty.")
    if data.startswith(b"%PDF"):
        return Contents(_form_roster(data, force), {})
    if refusal := binary_format(data):
        raise refusal
    source = read_workbook(data) if is_workbook(data) else Source(_decoded(data, encoding))
    if is_json(source.text) and (refusal := text_format(source.text)):
        raise refusal
    roster = _json_roster(decode_json(source.text.encode())) if is_json(source.text) else {}
    if not roster and (chart := _chart(source, force)):
        return Contents({}, chart)
    return Contents(roster or _text_roster(source, force), {})


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeError:
        advice = "Save it as UTF-8 (a spreadsheet as CSV UTF-8), or name its encoding, as in --encoding cp1252."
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


def _chart(source: Source, force: bool) -> dict[str, Any]:
    """Return the star chart in a text, as the fields of a request; nothing if it holds something else."""
    request = {"text": source.text}
    parsed = onedice("sirs:parse", request)
    if not (parsed.systems or parsed.special_locations or is_json(source.text)):
        return {}
    _report(parsed.problems, source, force)
    imported = onedice("sectors:import", request)
    if imported.sector is None:
        _report([problem for problem in imported.problems if problem.about_secrecy], source, force)
    kept = sum(len(cluster.systems) for cluster in imported.sector.clusters)
    if kept < len(parsed.systems):
        return {"systems": parsed.systems, "special_locations": parsed.special_locations, "grid": parsed.grid}
    if not imported.sector.clusters:
        raise click.ClickException("The JSON holds no characters, ships or star systems.")
    return {"sector": imported.sector}


def _json_roster(value: Any) -> Roster:
    """Find characters, ships and vehicles: alone, in a list, or in a call's request or reply."""
    roster: Roster = {}
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise click.ClickException("Each item of the JSON list must be a character, a ship or a star system.")
        holder = _held(item)
        for kind in _KINDS:
            for found in filter(None, (holder.get(kind), holder.get(f"{kind}s"))):
                roster.setdefault(f"{kind}s", []).extend(found if isinstance(found, list) else [found])
    return roster


def _held(item: dict[str, Any]) -> dict[str, Any]:
    """Return a bare sheet under the field that a request has for its kind, and anything else as it is."""
    if typed := _TYPE.search(str(item.get("@type", ""))):
        game, kind = typed.groups()
        if game != "onedice":
            raise other_format(f"a sheet of another game ({game}.{kind})", "Import it on the page, and print it there.")
        return {kind.lower(): {field: part for field, part in item.items() if field != "@type"}}
    if "strong" in item or "model" in item or "clever" in item:
        return {"character" if "clever" in item and "size" not in item else "ship": item}
    return item


def _form_roster(pdf: bytes, force: bool) -> Roster:
    read = onedice("sheets:read", {}, pdf=pdf)
    _report(read.problems, Source(""), force or not read.characters, "page")
    if not read.characters:
        raise click.ClickException("The PDF holds no sheet that can be read.")
    return {"characters": [json.loads(character.to_json()) for character in read.characters]}


def _text_roster(source: Source, force: bool) -> Roster:
    parsed = onedice("statBlocks:parse", {"text": source.text})
    found = {f"{kind}s": getattr(parsed, f"{kind}s") for kind in _KINDS}
    if not any(found.values()):
        if refusal := text_format(source.text):
            raise refusal
        if is_chart(source.text):
            parsed = onedice("sirs:parse", {"text": source.text})
        _report(parsed.problems, source, force=True)
        raise click.ClickException("The file holds no character, ship or star system that can be read.")
    _report(parsed.problems, source, force)
    return {kind: [json.loads(one.to_json()) for one in things] for kind, things in found.items()}
