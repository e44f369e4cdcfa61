"""Which font draws each character: the bundled ones, then the configured folders, then the system's.

The choice depends only on the character and the files, never on what was printed before. Nothing is read until needed.
"""

import io
import os
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from zlib import crc32

import pymupdf_fonts
from fontTools import ttLib
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from starkeeper_pdf.reportlab_internals import EMBEDDING_LOCK, add_to_face_name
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
# The flags of OpenType's fsType.
_RESTRICTED = 0x0002
_NO_SUBSETS = 0x0100
_BITMAPS_ONLY = 0x0200


class Typeface(TTFont):
    """One font file. reportlab embeds it, and fontTools reads its characters and outlines."""

    def __init__(self, data: bytes) -> None:
        # Two files may claim one name, so each is named by its contents.
        suffix = f"-{crc32(data):08x}"
        super().__init__(f"typeface{suffix}", io.BytesIO(data), asciiReadable=False)
        add_to_face_name(self, suffix)
        self.data = data

    @cached_property
    def glyph_numbers(self) -> dict[int, int]:
        """The number of each character's glyph, by the character's code point."""
        return _glyph_numbers(font_tables(self.data))


def font_tables(data: bytes) -> ttLib.TTFont:
    """Open a font with fontTools. Each glyph is named by its number, which saves reading its real name."""
    tables = ttLib.TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
    tables.setGlyphOrder([str(number) for number in range(tables["maxp"].numGlyphs)])
    return tables


def _glyph_numbers(tables: ttLib.TTFont) -> dict[int, int]:
    numbers = {code: int(name) for code, name in tables.getBestCmap().items()}
    if ord(" ") in numbers:  # reportlab draws a no-break space as a plain one.
        numbers[ord("\N{NO-BREAK SPACE}")] = numbers[ord(" ")]
    return numbers


@cache
def bundled(name: str) -> Typeface:
    return Typeface(pymupdf_fonts.myfont(name))


def advance(font: Typeface, character: str) -> float:
    """Return a character's width in ems."""
    return float(font.stringWidth(character, 1))


def system_font_dirs() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user who has none)
    system = sys.platform
    if system == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), home / "AppData/Local/Microsoft/Windows/Fonts"]
    if system == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"]


class Library:
    """The fonts in use. Other modules key their caches by it, so a change of folders takes effect at once."""

    def __init__(self, dirs: Sequence[Path]) -> None:
        self.dirs = tuple(dirs)
        self._files: list[Path] | None = None
        self._coverage: dict[Path, array[int]] = {}
        self._loaded: dict[Path, Typeface | None] = {}

    def font_for(self, character: str, font: Font) -> Typeface | None:
        code = ord(character)
        for name in _BUNDLED[font]:
            if code in bundled(name).glyph_numbers:
                return bundled(name)
        if self._files is None:
            self._files = [*_font_files(self.dirs, ()), *_font_files(system_font_dirs(), _PREFERRED)]
        for path in self._files:
            if self._covers(path, code) and (typeface := self._typeface(path)):
                return typeface
        return None

    def _covers(self, path: Path, code: int) -> bool:
        """Whether a font draws a character. Only its list of characters is kept in memory, until it is needed."""
        if path not in self._coverage:
            self._coverage[path] = array("L", _inked_codes(path))
        codes = self._coverage[path]
        at = bisect_left(codes, code)
        return at < len(codes) and codes[at] == code

    def _typeface(self, path: Path) -> Typeface | None:
        if path not in self._loaded:
            self._loaded[path] = _load(path)
        return self._loaded[path]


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


def _forbids_embedding(tables: ttLib.TTFont) -> bool:
    """Whether a font's licence forbids embedding a subset of its outlines. reportlab does not check this."""
    flags: int = tables["OS/2"].fsType if "OS/2" in tables else 0
    return flags == _RESTRICTED or bool(flags & (_NO_SUBSETS | _BITMAPS_ONLY))


def _inked_codes(path: Path) -> list[int]:
    """Return the characters that a font draws, in order. It is empty for a font that cannot be used.

    A font may list a character and draw nothing for it, as WenQuanYi does for ℃. That character counts as missing.
    """
    try:
        tables = font_tables(path.read_bytes())
        if _forbids_embedding(tables):
            return []
        starts = tables["loca"]
        listed = _glyph_numbers(tables).items()
        return sorted(code for code, glyph in listed if starts[glyph] != starts[glyph + 1] or chr(code).isspace())
    except Exception:  # fontTools raises whatever a damaged table happens to cause.
        return []


def _load(path: Path) -> Typeface | None:
    """Load a font, and try it in a small PDF. Return None if it is too damaged for reportlab to embed."""
    try:
        font = Typeface(path.read_bytes())
        registerFont(font)
        canvas = Canvas(io.BytesIO())
        canvas.setFont(font.fontName, 10)
        canvas.drawString(0, 0, "".join(map(chr, sorted(font.glyph_numbers)[-8:])))
        with EMBEDDING_LOCK:
            canvas.save()
    except Exception:  # reportlab raises whatever a damaged table happens to cause.
        return None
    return font


_library = Library(())


def library() -> Library:
    return _library


def use_font_dirs(dirs: Sequence[Path]) -> None:
    """Set the folders that this process searches, in order and before the system's, for glyphs that FiraGO lacks."""
    global _library  # noqa: PLW0603
    if tuple(dirs) != _library.dirs:
        _library = Library(dirs)
