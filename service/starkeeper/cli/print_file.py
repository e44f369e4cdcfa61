import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click
import pypdfium2

from starkeeper.api.pool import use_fonts
from starkeeper.cli.output import read_source, require_replaceable, save_document
from starkeeper.cli.sector import chart_document, onedice, page_of, print_options
from starkeeper.core.wording import counted
from starkeeper.gen.v1.documents_pb import Document, Problem
from starkeeper.systems.onedice.rules.sectors.sir import resembles_sir
from starkeeper.wire.json_input import decode_json

Roster = dict[str, list[Any]]
"""Characters and ships, as JSON."""

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


@click.command("print")
@click.argument("file", type=click.File("rb"))
@print_options
@click.option("--fillable", is_flag=True, help="Make character sheets that can be filled in on screen.")
@click.option("--ship-sheets", is_flag=True, help="Give each ship a page, not a card.")
@click.option("--encoding", help="The file's encoding, such as cp1252, if it is not Unicode.")
@click.option(
    "--force",
    is_flag=True,
    help="Print the rest even if some lines cannot be read, and let -o replace any file but FILE.",
)
def command(file: BinaryIO, output: Path | None, encoding: str | None, force: bool, **choices: Any) -> None:
    """Print OneDice Space characters, ships or star systems.

    FILE may be - for standard input. Characters and ships may be JSON or stat blocks, and characters a CSV roster.

    Star systems may be SIR text, CSV or JSON. For them, an output that ends in .svg or .png is a map, and one that ends
    in .txt, .csv or .json is a converted file.
    """
    data = read_source(file, output)
    require_replaceable(output, force=force)
    use_fonts(choices["font_dirs"])
    text = _decoded(data, encoding)
    roster = _json_roster(decode_json(text.encode())) if _JSON.match(text) else {}
    if not roster and (chart := _chart(text, force)):
        save_document(chart_document(chart, output, choices), output)
        return
    roster = roster or _text_roster(text, force)
    if choices["edition"] == "player" or choices["form"] or (output and output.suffix.lower() not in ("", ".pdf")):
        raise click.UsageError(
            "Characters and ships print in full, as PDF. Leave out --edition and --form, and use .pdf."
        )
    save_document(_joined(_roster_documents(roster, choices)), output)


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


def _roster_documents(roster: Roster, choices: dict[str, Any]) -> list[Document]:
    documents, page = [], page_of(choices)
    if characters := roster.get("characters"):
        documents.append(
            onedice("sheets:print", {"characters": characters, "fillable": choices["fillable"], "page": page})
        )
    if ships := roster.get("ships"):
        layout = "sheets" if choices["ship_sheets"] else None
        documents.append(onedice("shipCards:print", {"ships": ships, "layout": layout, "page": page}))
    return documents


def _joined(documents: list[Document]) -> Document:
    first, *rest = documents
    for document in rest:
        both = io.BytesIO()
        with pypdfium2.PdfDocument(first.data) as front, pypdfium2.PdfDocument(document.data) as back:
            front.import_pages(back)
            front.save(both)
        first.data, first.warnings = both.getvalue(), [*dict.fromkeys([*first.warnings, *document.warnings])]
    return first
