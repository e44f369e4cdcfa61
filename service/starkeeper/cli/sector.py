import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import structs

from starkeeper.api.calls import run
from starkeeper.api.methods import find_method
from starkeeper.api.pool_process import use_fonts
from starkeeper.cli.options import font_dirs_option
from starkeeper.cli.output import force_option, require_replaceable, save_document
from starkeeper.core.wording import listing
from starkeeper.gen.onedice.v1.atlas_service_pb import PrintSirsRequest
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.systems.onedice.rpc.atlas import atlas_report, print_atlas
from starkeeper.wire.json_input import read_message
from starkeeper.wire.validation import validate
from starkeeper_pdf.report import Section

F = TypeVar("F", bound=Callable[..., Any])
_FILES = {".txt": "sir", ".sir": "sir", ".csv": "csv", ".json": "json"}
_PICTURES = {".svg": "svg", ".png": "png"}
_FEWEST_SECTIONS_FOR_A_BAR = 4


def onedice(route: str, request: dict[str, Any], **messages: Any) -> Any:
    """Make a call in this process, from JSON values and ready messages."""
    method = find_method(f"onedice/{route}")
    return run(method, _request(method.request_type, request, messages))


def _request(kind: Any, values: dict[str, Any], messages: dict[str, Any]) -> Any:
    request = read_message(kind, values)
    for field, value in messages.items():
        setattr(request, field, value)
    return request


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def print_options(command: F) -> F:
    path = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
    for option in (
        font_dirs_option,
        click.option("--cell-size", type=click.IntRange(10, 1000), help="Pixels across a cell of an SVG or PNG map."),
        click.option(
            "--form",
            type=_choice("full", "listing", "maps", "blank"),
            help="How much of an atlas to print; full by default.",
        ),
        click.option("--edition", type=_choice("gamekeeper", "player"), help="A player's chart leaves secrets out."),
        click.option("--ink-saver", is_flag=True, help="Leave out filled backgrounds."),
        click.option("--paper", type=_choice("a4", "letter"), default="a4", show_default=True, help="The paper size."),
        click.option("-o", "--output", type=path, help="The file to write; - for standard output."),
    ):
        command = option(command)
    return command


def chart_document(chart: dict[str, Any], output: Path | None, choices: dict[str, Any]) -> Document:
    """Print, draw or export a chart, as the output's extension says."""
    suffix = output.suffix.lower() if output else ""
    request = {"edition": choices["edition"]}
    if suffix in _FILES:
        file: Document = onedice("sectors:export", {**request, "format": _FILES[suffix]}, **chart)
        return file
    if suffix in _PICTURES:
        request |= {"format": _PICTURES[suffix], "cellSize": choices["cell_size"], "inkSaver": choices["ink_saver"]}
        picture: Document = onedice("maps:render", request, **chart)
        return picture
    if suffix not in ("", ".pdf"):
        raise click.BadParameter(
            f"Its name must end in {listing(['.pdf', *_PICTURES, *_FILES], 'or')}.", param_hint="-o"
        )
    request |= {"form": choices["form"], "page": page_of(choices)}
    return _atlas(_request(PrintSirsRequest, request, chart))


def page_of(choices: dict[str, Any]) -> dict[str, Any]:
    return {"paper": choices["paper"], "inkSaver": choices["ink_saver"]}


def _atlas(request: PrintSirsRequest) -> Document:
    validate(request)
    report = atlas_report(request)
    count, screen = len(report.sections), sys.stderr
    hidden = count < _FEWEST_SECTIONS_FOR_A_BAR or not screen.isatty()
    # The bar follows the sections as they are laid out. Writing the file is its last part.
    with click.progressbar(length=count * 2, label="Printing", file=screen, hidden=hidden, show_eta=False) as bar:

        class Watched(list[Section]):
            def __iter__(self) -> Iterator[Section]:
                for section in super().__iter__():
                    yield section
                    bar.update(1)

        document = print_atlas(request, structs.replace(report, sections=Watched(report.sections)))
        bar.update(count)
    return document


@click.command("sector")
@click.option("--seed", help="Any text, which gives one sector within a release. By default a fresh one is shown.")
@click.option("--name", help="A name in place of the rolled one.")
@click.option("--grid", type=_choice("square", "hex"), default="square", show_default=True, help="The shape of a cell.")
@click.option(
    "--cluster", "clusters", type=click.IntRange(1, 36), multiple=True, help="Make only this cluster; repeatable."
)
@print_options
@force_option
def command(
    seed: str | None, name: str | None, grid: str, clusters: tuple[int, ...], output: Path | None, **choices: Any
) -> None:
    """Roll a OneDice Space sector and print its atlas.

    An output that ends in .svg or .png is a map. One in .txt, .csv or .json can be edited and given to
    `starkeeper print`.
    """
    require_replaceable(output, force=choices["force"])
    use_fonts(choices["font_dirs"])
    request = {"grid": grid, "clusters": list(clusters), "fixed": {"name": name}}
    reply = onedice("sectors:generate", {**request, "dice": None if seed is None else {"seed": seed}})
    if seed is None:
        click.echo(f"Seed: {reply.trace.seed}", err=True)
    save_document(chart_document({"sector": reply.sector}, output, choices), output)
