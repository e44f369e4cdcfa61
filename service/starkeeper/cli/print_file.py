from pathlib import Path
from typing import Any, BinaryIO

import click

from starkeeper.api.fonts import use_fonts
from starkeeper.cli.output import read_source, require_replaceable, save_document
from starkeeper.cli.print_jobs import JOBS, USED_BY, print_game
from starkeeper.cli.progress import showing_progress
from starkeeper.cli.reading import Contents, read_contents
from starkeeper.cli.sector import chart_document, print_options
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems import SYSTEMS

_WHOSE = "For the players, use --as pack. For the Gamekeeper, use --as run-book or --as kit."


@click.command("print")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--as",
    "job",
    type=click.Choice(JOBS),
    metavar="PRINT",
    help=f"What to print: {', '.join(JOBS)}. "
    "By default, a saved game prints as a pack, a map as an atlas, and anything else as sheets.",
)
@print_options
@click.option("--title", help="The title on a pack's cover.")
@click.option(
    "--handout", "handouts", multiple=True, help="A note, world or station to hand out. You can give several."
)
@click.option("--one-sided", is_flag=True, help="Leave the blank pages and the backs of cards out of a pack.")
@click.option("--copies", type=click.IntRange(1, 100), help="How many numbered tokens or standees each thing gets.")
@click.option("--fillable", is_flag=True, help="Make OneDice character sheets that can be filled in on screen.")
@click.option("--ship-sheets", is_flag=True, help="Give each OneDice ship a page, not a card.")
@click.option("--system", type=click.Choice(SYSTEMS), help="Which game to print, if a saved file holds several.")
@click.option("--encoding", help="FILE's encoding, such as cp1252, if it is not Unicode.")
@click.option(
    "--force",
    is_flag=True,
    help="Skip lines that cannot be read. Also let -o replace any file except FILE.",
)
def command(file: BinaryIO, job: str | None, output: Path | None, force: bool, **choices: Any) -> None:
    """Print a game's pack, sheets, pieces or map.

    FILE may be a game that the page saved, or JSON values that each have an @type. Give - for standard input.

    For OneDice Space, FILE may also be stat blocks, a roster, filled-in PDF sheets or a map. A roster or a map may be
    text, CSV, JSON or a workbook (.xlsx, .xls or .ods).

    For a map, the name after -o chooses the result: .pdf is an atlas, .svg or .png is a picture, and .txt, .csv or
    .json converts the file.
    """
    data = read_source(file, output)
    require_replaceable(output, force=force)
    use_fonts(choices["font_dirs"])
    contents = read_contents(data, encoding=choices["encoding"], force=force, system=choices["system"])
    with showing_progress():
        document = _document(contents, job, output, choices)
    save_document(document, output)


def _document(contents: Contents, job: str | None, output: Path | None, choices: dict[str, Any]) -> Document:
    game, chart = contents
    if chart and job is None:
        return chart_document(chart, output, choices)
    job = job or ("pack" if game.is_saved else "sheets")
    for choice, jobs in USED_BY.items():
        # Sheets are printed in full, which is the Gamekeeper's edition.
        if choices[choice] and job not in jobs and (job, choices[choice]) != ("sheets", "gamekeeper"):
            flag = "--" + choice.replace("_", "-").replace("handouts", "handout")
            advice = _WHOSE if choice == "edition" else "Leave it out."
            raise click.UsageError(f"{flag} does nothing with --as {job}. {advice}")
    kind = output.suffix.lower().removeprefix(".") if output else ""
    if kind not in (("", "pdf", "png", "svg") if job == "tokens" else ("", "pdf")):
        raise click.BadParameter("Its name must end in .pdf, or for one token in .png or .svg.", param_hint="-o")
    return print_game(game, job, kind or "pdf", choices)
