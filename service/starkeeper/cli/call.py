import json
import sys
from pathlib import Path
from typing import BinaryIO

import click

from starkeeper.api.calls import run
from starkeeper.api.fonts import use_fonts
from starkeeper.api.methods import find_method, methods
from starkeeper.api.status import error_body
from starkeeper.cli.options import font_dirs_option
from starkeeper.cli.output import force_option, read_source, require_replaceable, save_document, write_output
from starkeeper.core.errors import CallError
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.wire.json_input import decode_json, read_message
from starkeeper.wire.json_output import reply_json


def _pretty(value: object) -> bytes:
    return json.dumps(value, indent=2, ensure_ascii=False).encode(errors="replace") + b"\n"


@click.command("call")
@click.argument("name", metavar="[METHOD]", required=False)
@click.argument("file", type=click.File("rb"), required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to save the reply in.",
)
@force_option
@click.option("--example", is_flag=True, help="Print a working request for METHOD, without making the call.")
@font_dirs_option
def command(
    name: str | None,
    file: BinaryIO | None,
    output: Path | None,
    force: bool,
    example: bool,
    font_dirs: tuple[Path, ...],
) -> None:
    """Make one rules or print call, with no server.

    METHOD is a route, such as onedice/checks:resolve, or a gRPC name. Leave it out to list the routes.

    The JSON request is read from FILE, or else from standard input. If the call is refused, the error goes to standard
    error as JSON.
    """
    if name is None:
        click.echo(
            "\n".join(method.path.removeprefix("/v1/") for method in methods().values() if not method.manages_tables)
        )
        return
    method = find_method(name)
    require_replaceable(output, force=force)
    if example:
        write_output(_pretty(method.example()), output)
        return
    if method.is_pooled:
        use_fonts(font_dirs)
    source = file or (sys.stdin.buffer if method.body or not sys.stdin.isatty() else None)
    body = read_source(source, output) if source else b""
    try:
        reply = run(method, read_message(method.request_type, decode_json(body)))
    except CallError as error:
        click.echo(_pretty(error_body(error)), err=True, nl=False)
        sys.exit(1)
    if isinstance(reply, Document):
        save_document(reply, output)
    else:
        write_output(_pretty(json.loads(reply_json(reply))), output)
