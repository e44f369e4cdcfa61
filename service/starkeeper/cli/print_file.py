import io
from pathlib import Path
from typing import Any, BinaryIO

import click
import pypdfium2

from starkeeper.api.pool_process import use_fonts
from starkeeper.cli.output import read_source, require_replaceable, save_document
from starkeeper.cli.reading import Roster, read_contents
from starkeeper.cli.sector import chart_document, onedice, page_of, print_options
from starkeeper.gen.v1.documents_pb import Document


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
    roster, chart = read_contents(data, encoding=encoding, force=force)
    if chart:
        save_document(chart_document(chart, output, choices), output)
        return
    if choices["edition"] == "player" or choices["form"] or (output and output.suffix.lower() not in ("", ".pdf")):
        raise click.UsageError(
            "Characters and ships print in full, as PDF. Leave out --edition and --form, and use .pdf."
        )
    save_document(_joined(_roster_documents(roster, choices)), output)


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
