"""Reads a file that was named on the command line: characters and ships, or a star chart."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from starkeeper.cli.sector import onedice
from starkeeper.core.wording import counted
from starkeeper.gen.v1.documents_pb import Problem
from starkeeper.systems.onedice.rules.sectors.sir import resembles_sir
from starkeeper.wire.json_input import decode_json

Roster = dict[str, list[Any]]
"""Things as JSON, under `characters`, `ships` and `vehicles`."""

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


class Contents(NamedTuple):
    """Exactly one of the two holds something."""

    roster: Roster
    chart: dict[str, Any]
    """The messages for a request's fields: `sector`, or else `systems`, `special_locations` and `grid`."""


def read_contents(data: bytes, *, encoding: str | None, force: bool) -> Contents:
    """Problems go to standard error. A line that cannot be read stops the command, unless `force` is given."""
    text = _decoded(data, encoding)
    roster = _json_roster(decode_json(text.encode())) if _JSON.match(text) else {}
    if not roster and (chart := _chart(text, force)):
        return Contents({}, chart)
    return Contents(roster or _text_roster(text, force), {})


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeError:
        advice = "Save it as UTF-8 (a spreadsheet as CSV UTF-8), or name its encoding, as in --encoding cp1252."
        raise click.ClickException(f"The file is not {encoding or 'UTF-8'} text. {advice}") from None
    except LookupError:
        raise click.BadParameter("It is not an encoding. Try cp1252 or utf-16.", param_hint="--encoding") from None


def _report(problems: Sequence[Problem], force: bool) -> None:
    for problem in problems:
        click.echo(f"{'Warning: line' if problem.warning else 'Line'} {problem.line}: {problem.message}", err=True)
    if (unread := sum(not problem.warning for problem in problems)) and not force:
        raise click.ClickException(f"{counted(unread, 'line')} could not be read. Mend the file, or add --force.")


def _chart(text: str, force: bool) -> dict[str, Any]:
    """Return the star chart in a text, as the fields of a request; nothing if it holds something else."""
    parsed = onedice("sirs:parse", {"text": text})
    if not (parsed.systems or parsed.special_locations or _JSON.match(text)):
        return {}
    _report(parsed.problems, force)
    imported = onedice("sectors:import", {"text": text})
    kept = sum(len(cluster.systems) for cluster in imported.sector.clusters)
    if kept < len(parsed.systems):
        return {"systems": parsed.systems, "special_locations": parsed.special_locations, "grid": parsed.grid}
    if not imported.sector.clusters:
        raise click.ClickException("The JSON holds no characters, ships or star systems.")
    return {"sector": imported.sector}


def _json_roster(value: Any) -> Roster:
    """Find characters and ships: alone, in a list, or in a call's request or reply."""
    roster: Roster = {}
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise click.ClickException("Each item of the JSON list must be a character, a ship or a star system.")
        if "strong" in item or "model" in item or "clever" in item:
            item = {"character" if "clever" in item else "ship": item}  # noqa: PLW2901
        for one, many in (("character", "characters"), ("ship", "ships")):
            for found in filter(None, (item.get(one), item.get(many))):
                roster.setdefault(many, []).extend(found if isinstance(found, list) else [found])
    return roster


def _text_roster(text: str, force: bool) -> Roster:
    parsed = onedice("statBlocks:parse", {"text": text})
    if not (parsed.characters or parsed.ships):
        if any(resembles_sir(line.strip()) for line in text.splitlines()):
            parsed = onedice("sirs:parse", {"text": text})
        _report(parsed.problems, force=True)
        raise click.ClickException("The file holds no character, ship or star system that can be read.")
    _report(parsed.problems, force)
    return {kind: [json.loads(found.to_json()) for found in getattr(parsed, kind)] for kind in ("characters", "ships")}
