"""Where a command's results go."""

import sys
from pathlib import Path

import click

from starkeeper.gen.v1.documents_pb import Document


def write_output(data: bytes, path: Path | None) -> None:
    if path is None or str(path) == "-":
        sys.stdout.buffer.write(data)
        return
    try:
        path.write_bytes(data)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def save_document(document: Document, path: Path | None) -> None:
    """Write a document to a path or a pipe. At a terminal it gets its own name, and replaces no file."""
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
