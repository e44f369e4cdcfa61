from pathlib import Path
from typing import Any

import click

from starkeeper.api.fonts import use_fonts
from starkeeper.cli.local_calls import call_here
from starkeeper.cli.options import F, font_dirs_option
from starkeeper.cli.output import force_option, require_replaceable, save_document
from starkeeper.cli.progress import showing_progress
from starkeeper.core.wording import listing
from starkeeper.gen.v1.documents_pb import Document

_FILES = {".txt": "sir", ".sir": "sir", ".csv": "csv", ".json": "json"}
_PICTURES = {".svg": "svg", ".png": "png"}


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def print_options(command: F) -> F:
    path = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
    for option in (
        font_dirs_option,
        click.option(
            "--cell-size", type=click.IntRange(10, 1000), help="The width of a map's cell, in pixels or points."
        ),
        click.option(
            "--form",
            type=_choice("full", "listing", "maps", "blank"),
            help="Which pages of an atlas to print. The default is full.",
        ),
        click.option("--edition", type=_choice("gamekeeper", "player"), help="The player edition leaves secrets out."),
        click.option("--tiles", is_flag=True, help="Spread the map over several sheets, in place of an atlas."),
        click.option("--booklet", is_flag=True, help="Put two pages on each side, to print double-sided and fold."),
        click.option("--ink-saver", is_flag=True, help="Print outlines in black and grey, with no colour."),
        click.option("--paper", type=_choice("a4", "letter"), default="a4", show_default=True, help="The paper size."),
        click.option("-o", "--output", type=path, help="The file to write, or - for standard output."),
    ):
        command = option(command)
    return command


def chart_document(chart: dict[str, Any], output: Path | None, choices: dict[str, Any]) -> Document:
    """Print, draw or export a chart, as the output's extension says."""
    suffix = output.suffix.lower() if output else ""
    request = {"edition": choices["edition"]}
    if suffix in _FILES:
        file: Document = call_here("onedice/sectors:export", {**request, "format": _FILES[suffix]}, **chart)
        return file
    if suffix in _PICTURES:
        request |= {"format": _PICTURES[suffix], "cellSize": choices["cell_size"], "inkSaver": choices["ink_saver"]}
        picture: Document = call_here("onedice/maps:render", request, **chart)
        return picture
    if suffix not in ("", ".pdf"):
        raise click.BadParameter(
            f"Its name must end in {listing(['.pdf', *_PICTURES, *_FILES], 'or')}.", param_hint="-o"
        )
    request["page"] = page_of(choices)
    if choices["tiles"]:
        request |= {"format": "tiled pdf", "cellSize": choices["cell_size"]}
        poster: Document = call_here("onedice/maps:render", request, **chart)
        return poster
    atlas: Document = call_here("onedice/sirs:print", {**request, "form": choices["form"]}, **chart)
    return atlas


def page_of(choices: dict[str, Any]) -> dict[str, Any]:
    return {"paper": choices["paper"], "inkSaver": choices["ink_saver"], "booklet": choices["booklet"]}


@click.command("sector")
@click.option("--seed", help="Any text. The same seed gives the same sector within a release. The default is random.")
@click.option("--name", help="The sector's name. By default it is rolled.")
@click.option("--grid", type=_choice("square", "hex"), default="square", show_default=True, help="The shape of a cell.")
@click.option(
    "--cluster",
    "clusters",
    type=click.IntRange(1, 36),
    multiple=True,
    help="Roll only this cluster. You can give several.",
)
@print_options
@force_option
def command(
    seed: str | None, name: str | None, grid: str, clusters: tuple[int, ...], output: Path | None, **choices: Any
) -> None:
    """Roll a OneDice Space sector and print its atlas.

    The name after -o chooses the result: .pdf is the atlas, and .svg or .png is a map. A .txt, .csv or .json file can
    be edited, and then printed with `starkeeper print`.
    """
    require_replaceable(output, force=choices["force"])
    use_fonts(choices["font_dirs"])
    request = {"grid": grid, "clusters": list(clusters), "fixed": {"name": name}}
    reply = call_here("onedice/sectors:generate", {**request, "dice": None if seed is None else {"seed": seed}})
    if seed is None:
        click.echo(f"Seed: {reply.trace.seed}", err=True)
    with showing_progress():
        document = chart_document({"sector": reply.sector}, output, choices)
    save_document(document, output)
