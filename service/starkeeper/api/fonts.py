"""Tells the print kit where its fallback fonts are."""

from collections.abc import Sequence
from pathlib import Path


def use_fonts(font_dirs: Sequence[Path]) -> None:
    from starkeeper_pdf.fonts import use_font_dirs  # Only processes that print pay for reportlab.

    use_font_dirs(font_dirs)
