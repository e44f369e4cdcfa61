"""Cleaning, measuring and wrapping text. Widths are in the unit of `size`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from starkeeper_pdf.fonts import MISSING_MARK, Library, Typeface, advance, bundled, library
from starkeeper_pdf.progress import step
from starkeeper_pdf.rtl import has_right_to_left, visual_order
from starkeeper_pdf.shapes import Font

SMALLEST = 6.5
"""The smallest type on any page, in points."""

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSERS = "、。，．！？：；）」』】〉》ー々"  # a line of Chinese or Japanese may not start with these
# A line may break after an ideograph, a hyphen between letters, or spaces.
_PIECE = re.compile(rf"[（「『【〈《]*[{_CJK}][{_CLOSERS}]* *|[^ {_CJK}]+?(?:(?<=\w-)(?=[^\W\d])|(?=[ {_CJK}])|$) *| +")
_UNSEEN = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_NEEDS_SHAPING = re.compile("[\u0700-\u074f\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")
_LONGEST_CACHED = 400


class Run(NamedTuple):
    font: Typeface
    text: str


class Shaped(NamedTuple):
    """A line as it is drawn, left to right; `width` is at size 1."""

    runs: tuple[Run, ...]
    width: float
    missing: str
    unshaped: bool


def clean(text: str) -> str:
    """Compose a text's accents (NFC), and drop every control character but the newline."""
    if text.isascii() and text.isprintable():
        return text
    lines = ("".join(map(_printable, line)) for line in _UNSEEN.sub("", text).splitlines())
    return unicodedata.normalize("NFC", "\n".join(lines))


def one_line(text: str) -> str:
    return clean(text).replace("\n", " ")


def _printable(character: str) -> str:
    if character in "\u00a0\u2007\u202f":
        return "\u00a0"
    category = unicodedata.category(character)
    if character == "\t" or category == "Zs":
        return " "
    if category in ("Cc", "Cf"):
        return ""
    return "\ufffd" if category == "Cs" else character


def shape(text: str, font: Font) -> Shaped:
    """Choose a font for each character of one line, and put the characters in the order in which they are drawn."""
    if len(text) > _LONGEST_CACHED:
        return _shape.__wrapped__(text, font, library())
    return _shape(text, font, library())


@lru_cache(maxsize=16384)  # Without it, an atlas takes 16% longer.
def _shape(text: str, font: Font, fonts: Library) -> Shaped:
    line = visual_order(one_line(text))
    glyphs = [_glyph(character, font, fonts) for character in line]
    runs = tuple(Run(face, "".join(glyph[1] for glyph in run)) for face, run in groupby(glyphs, lambda glyph: glyph[0]))
    missing = "".join(character for character, glyph in zip(line, glyphs, strict=True) if glyph[1] != character)
    return Shaped(runs, sum(glyph[2] for glyph in glyphs), missing, bool(_NEEDS_SHAPING.search(line)))


@lru_cache(maxsize=65536)  # Without it, an atlas takes 8% longer.
def _glyph(character: str, font: Font, fonts: Library) -> tuple[Typeface, str, float]:
    face = fonts.font_for(character, font)
    if face is None:
        face, character = bundled("figo"), MISSING_MARK
    return face, character, advance(face, character)


def measure(text: str, size: float, font: Font = "regular") -> float:
    return shape(text, font).width * size


def wrap(text: str, width: float, size: float, font: Font = "regular", indent: float = 0.0) -> list[str]:
    """Break a text into one line or more.

    The first starts at `indent`. Only a lone letter may be wider than `width`.
    """
    step("")
    lines: list[str] = []
    for paragraph in clean(text).strip().split("\n"):
        room = (width - (0.0 if lines else indent)) / size + 1e-6
        if len(paragraph) <= _LONGEST_CACHED and shape(paragraph, font).width <= room:
            lines.append(paragraph.rstrip())
            continue
        full = width / size + 1e-6
        line = ""
        used = 0.0
        for piece in _pieces(paragraph, full, font):
            if used + shape(piece.rstrip(" "), font).width > room and (line or room < full):
                lines.append(line.rstrip(" "))
                line = ""
                used = 0.0
                room = full
            if line or piece.strip(" "):
                line += piece
                used += shape(piece, font).width
        lines.append(line.rstrip(" "))
    return lines


def _pieces(paragraph: str, room: float, font: Font) -> Iterator[str]:
    """Yield the pieces that a line may break between. A word that is wider than `room` is cut into several."""
    for piece in _PIECE.findall(paragraph):
        if shape(piece.rstrip(" "), font).width <= room:
            yield piece
        else:
            yield from _cut_word(piece, room, font)


def _cut_word(piece: str, room: float, font: Font) -> Iterator[str]:
    """Yield the parts of a word, each as long as fits in `room`. The last part keeps the spaces after the word."""
    word = piece.rstrip(" ")
    may_join = has_right_to_left(word)
    part: list[str] = []
    used = 0.0
    for letter in _letters(word):
        # An Arabic letter changes the shape of the letter before it, which also depends on the letter before that.
        before = "".join(part[-2:]) if may_join else ""
        used += shape(before + letter, font).width - shape(before, font).width
        if part and used > room:
            yield "".join(part)
            part = []
            used = shape(letter, font).width
        part.append(letter)
    yield "".join(part) + piece[len(word) :]


def _letters(word: str) -> Iterator[str]:
    """Yield each letter of a word together with its accents."""
    start = 0
    for place in range(1, len(word)):
        if not unicodedata.category(word[place]).startswith("M"):
            yield word[start:place]
            start = place
    yield word[start:]


def fit(
    text: str, width: float, size: float, floor: float, font: Font = "regular", lines: int = 1
) -> tuple[float, list[str]]:
    """Return the largest size at which the text takes at most `lines` lines, and those lines.

    The size stops at `floor`, or at `SMALLEST` if that is larger. The text may then take more lines.
    """
    floor = max(floor, SMALLEST)
    size = max(size, floor)
    longest = max((shape(piece.rstrip(), font).width for piece in _PIECE.findall(one_line(text))), default=0.0)
    if longest * size > width:
        size = max(floor, int(width / longest * 10) / 10)
    while len(wrapped := wrap(text, width, size, font)) > lines and size > floor:
        size = max(floor, round(size * 0.92, 2))
    return size, wrapped


def abridge(text: str, width: float, size: float, font: Font = "regular") -> str:
    """Shorten a text to one line with an ellipsis. Use it only for text that is printed in full elsewhere."""
    line = one_line(text)[:_LONGEST_CACHED]
    if measure(line, size, font) <= width:
        return line
    words = wrap(line, width - size, size, font)[0]
    if measure(words, size, font) < width / 2:  # Whole words would say too little, so the next is cut.
        words = wrap(line.replace(" ", "\u00a0"), width - size, size, font)[0].replace("\u00a0", " ").rstrip()
    return f"{words}…"
