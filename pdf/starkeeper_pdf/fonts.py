"""Which font draws each character: the bundled ones, then the configured folders, then the system's.

The choice depends only on the character and the files, never on what was printed before. Nothing is read until needed.
"""

import io
import os
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import pymupdf_fonts
from fontTools import ttLib
from reportlab.pdfbase.ttfonts import TTFont

from starkeeper_pdf.shapes import Font

MISSING_MARK = "▯"

_BUNDLED: dict[Font, tuple[str, ...]] = {
    "regular": ("figo",),
    "bold": ("figbo", "figo"),
    "italic": ("figit", "figo"),
    "display": ("spacembo", "figbo", "figo"),
}
# Plain faces with wide coverage are tried first, so that a missing glyph seldom means reading every font.
_PREFERRED = ("wqy", "droidsansfallback", "msyh", "yugoth", "malgun", "arial unicode", "dejavusans.", "seguisym")
# These draw pictures or placeholders, which would embed as blanks.
_PASSED_OVER = ("lastresort", "coloremoji", "color emoji", "adobeblank")


class Typeface(TTFont):
    def __init__(self, data: bytes) -> None:
        # Two files may claim one name, which a PDF cannot hold twice.
        suffix = f"-{crc32(data):08x}"
        super().__init__(f"typeface{suffix}", io.BytesIO(data), asciiReadable=False)
        self.face.name += suffix.encode()
        self.data = data


@cache
def bundled(name: str) -> Typeface:
    return Typeface(pymupdf_fonts.myfont(name))


def advance(font: Typeface, character: str) -> float:
    """In ems."""
    return float(font.stringWidth(character, 1))


def system_font_dirs() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user who has none)
    windows = Path(os.environ.get("WINDIR", "C:/Windows"))
    return {
        "win32": [windows / "Fonts", home / "AppData/Local/Microsoft/Windows/Fonts"],
        "darwin": [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"],
    }.get(
        sys.platform,
        [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"],
    )


class Library:
    """The fonts in use. Caches elsewhere are keyed by it, so new folders take effect at once."""

    def __init__(self, dirs: Sequence[Path]) -> None:
        self.dirs = tuple(dirs)
        self._files: list[Path] | None = None
        self._coverage: dict[Path, array[int]] = {}
        self._loaded: dict[Path, Typeface | None] = {}

    def font_for(self, character: str, font: Font) -> Typeface | None:
        code = ord(character)
        for name in _BUNDLED[font]:
            if bundled(name).face.charToGlyph.get(code):
                return bundled(name)
        if self._files is None:
            self._files = [*_font_files(self.dirs, ()), *_font_files(system_font_dirs(), _PREFERRED)]
        for path in self._files:
            if self._covers(path, code):
                return self._loaded[path] if path in self._loaded else self._loaded.setdefault(path, _load(path)[0])
        return None

    def _covers(self, path: Path, code: int) -> bool:
        """Only the character list of a font that is passed over stays in memory."""
        if path not in self._coverage:
            font, inked = _load(path)
            if code in inked:
                self._loaded.setdefault(path, font)
            self._coverage[path] = array("L", inked)
        codes = self._coverage[path]
        at = bisect_left(codes, code)
        return at < len(codes) and codes[at] == code


def _font_files(dirs: Sequence[Path], preferred: Sequence[str]) -> Iterator[Path]:
    def rank(path: Path) -> tuple[int, bool, str]:
        name = path.name.lower()
        place = next((i for i, start in enumerate(preferred) if name.startswith(start)), len(preferred))
        return place, any(word in name for word in ("bold", "italic", "oblique", "light", "thin")), str(path)

    for folder in dirs:
        found = (Path(root, name) for root, _, names in os.walk(folder) for name in names)
        for path in sorted(found, key=rank):
            name = path.name.lower()
            if name.endswith((".ttf", ".ttc", ".otf")) and not any(word in name for word in _PASSED_OVER):
                yield path


def _inked_codes(font: Typeface) -> list[int]:
    """A font may list a character and draw nothing for it, as WenQuanYi does for ℃. It then counts as missing."""
    starts = ttLib.TTFont(io.BytesIO(font.data), fontNumber=0, lazy=True)["loca"]
    listed = font.face.charToGlyph.items()
    return sorted(
        code for code, glyph in listed if glyph and (starts[glyph] != starts[glyph + 1] or chr(code).isspace())
    )


def _load(path: Path) -> tuple[Typeface | None, list[int]]:
    """Return a font and the characters that it draws.

    There is no font in a file that cannot be embedded: PostScript outlines, bitmaps, a licence flag, or damage.
    """
    try:
        font = Typeface(path.read_bytes())
        font.face.makeSubset(list(font.face.charToGlyph)[-8:])
        return font, _inked_codes(font)
    except Exception:  # reportlab's parser raises whatever a damaged table happens to cause
        return None, []


_library = Library(())


def library() -> Library:
    return _library


def use_font_dirs(dirs: Sequence[Path]) -> None:
    """Set the folders that this process searches, in order and before the system's, for glyphs that FiraGO lacks."""
    global _library  # noqa: PLW0603
    if tuple(dirs) != _library.dirs:
        _library = Library(dirs)
