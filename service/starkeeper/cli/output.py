"""Where a command's results go."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

import click

from starkeeper.gen.v1.documents_pb import Document

_PRINTS = (".pdf", ".png", ".svg")
force_option = click.option("--force", is_flag=True, help="Let -o replace a file that is not a PDF or a picture.")


def _holds_something(path: Path) -> bool:
    try:
        return str(path) != "-" and path.is_file() and path.stat().st_size > 0
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def require_replaceable(path: Path | None, *, force: bool) -> None:
    """Refuse to replace a file that someone may have edited. A PDF or a picture can be made again."""
    if path and not force and path.suffix.lower() not in _PRINTS and _holds_something(path):
        raise click.BadParameter(
            f"{path} already exists. Choose another name, or add --force to replace it.", param_hint="-o"
        )


def read_source(source: BinaryIO, output: Path | None) -> bytes:
    """Read a command's input, and refuse an output that would replace it."""
    data = source.read()
    if output and _holds_something(output) and _is_source(output, source, data):
        raise click.BadParameter("It would replace the file that is being read. Choose another name.", param_hint="-o")
    return data


def _is_source(path: Path, source: BinaryIO, data: bytes) -> bool:
    try:
        if source.seekable():
            return os.path.samestat(os.fstat(source.fileno()), path.stat())
    except io.UnsupportedOperation:
        pass
    # A pipe does not say which file feeds it, so only the content can tell.
    return path.stat().st_size == len(data) and path.read_bytes() == data


def write_output(data: bytes, path: Path | None) -> None:
    if path is None or str(path) == "-":
        sys.stdout.buffer.write(data)
        return
    try:
        path.write_bytes(data)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def save_document(document: Document, path: Path | None) -> None:
    """Write a document to a path or a pipe. At a terminal with no path, save it under a name that is not taken."""
    if path is None and sys.stdout.isatty():
        name = path = Path(document.file_name)
        copy = 1
        while path.exists():
            copy += 1
            path = name.with_stem(f"{name.stem}-{copy}")
    write_output(document.data, path)
    for warning in document.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if path is not None and str(path) != "-":
        click.echo(f"Wrote {path}", err=True)
