"""Recognises the files that people import by mistake, so that each gets one message that says what it is."""

import re
from contextlib import suppress
from typing import Any

from starkeeper.core.errors import CallError, invalid
from starkeeper.wire.json_input import decode_json

_FIRST_CHARACTERS = 20_000
_COPY = "Copy its text, and paste or save that."
_OTHER_MAP = "Its worlds have other codes than OneDice Space's. To keep the names, list them under Cell and Name."
_OTHER_SHEET = "Starkeeper cannot read its figures. Make the character afresh."
_PICTURE = ("a picture", "Starkeeper cannot read the words in one.")
_SIGNATURES = {
    rb"%PDF-": ("a PDF", _COPY),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avi)": _PICTURE,
    rb"SQLite format 3\0": ("a database", "If it is a backup of Starkeeper's, use starkeeper restore."),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": ("a compressed archive", "Unpack it, and open the file that is inside."),
}
_TEXTS = {
    r"\A\s*\{\\rtf": ("rich text (RTF)", "Save it as plain text."),
    r"\A\s*<(?s:.*)office:spreadsheet": ("a spreadsheet saved as XML", "Save it as .xlsx or .ods."),
    r"\A\s*<(?s:.{0,400})<Sector\b": ("a Traveller Map sector's metadata", _OTHER_MAP),
    r"\A\s*<(?s:.{0,400})<root version=": ("a Fantasy Grounds export", _OTHER_SHEET),
    r"\A\s*(?:<\?xml(?s:.{0,400}))?<svg\b": _PICTURE,
    r"(?i)\A\s*<(?:!doctype html|html|table|meta)\b": ("a web page", "If it shows a table, save that as CSV or .xlsx."),
    r"\A\s*<\?xml": ("an XML file", "Starkeeper reads text, CSV, JSON and workbooks."),
    r"\b[A-HXY][0-9A-Z]{6}-[0-9A-Z]\b(?![-.,]\d)|\bHex\b.{0,200}\bUWP\b": ("a Traveller sector", _OTHER_MAP),
    r"\bArmou?r Class\b(?s:.{0,400})\bHit Points\b|(?i:\bdex(?:terity)?\b.{1,40}\bcon(?:stitution)?\b)": (
        "written for Dungeons & Dragons, or a game like it",
        _OTHER_SHEET,
    ),
    r"\bUPP\b|(?i:\bdex(?:terity)?\b.{1,20}\bend(?:urance)?\b.{1,40}\bedu(?:cation)?\b)": (
        "written for Traveller",
        _OTHER_SHEET,
    ),
}
_SECTORS_WITHOUT_NUMBER = ("a Stars Without Number sector, from Sectors Without Number", _OTHER_MAP)
_FOUNDRY = ("an export from Foundry VTT", _OTHER_SHEET)
_KEYS = {
    ("sector", "system", "planet"): _SECTORS_WITHOUT_NUMBER,
    ("prototypeToken",): _FOUNDRY,
    ("_stats",): _FOUNDRY,
    ("type", "img", "items"): _FOUNDRY,
    ("schema_version",): ("an export from Roll20", _OTHER_SHEET),
    ("attribs",): ("an export from Roll20", _OTHER_SHEET),
    ("Worlds",): ("a list of worlds from Traveller Map", _OTHER_MAP),
    ("UWP",): ("a list of worlds from Traveller Map", _OTHER_MAP),
    ("doc_id", "resource_key"): ("a link to a file in Google Drive", "Download the file as .xlsx, and open that."),
    ("format", "things"): ("a saved game of Starkeeper's", "Open it on the page's first screen, with Open a file."),
    ("table", "nights", "events"): ("the record of a Starkeeper table", "starkeeper verify checks its dice."),
}
_JSON = re.compile(r"""\ufeff?\s*+(?:(?://|```).*+\s*+)*+(?:\[\s*+)?\{\s*+(?:["'“/]|\w++\s*+:)""")


def other_format(what: str, advice: str) -> CallError:
    return invalid("OTHER_FORMAT", f"This is {what}. {advice}")


def is_json(text: str) -> bool:
    """Whether a text is meant as JSON. If so, its faults are reported as faults of JSON."""
    return bool(_JSON.match(text))


def binary_format(data: bytes) -> CallError | None:
    found = (what for signature, what in _SIGNATURES.items() if re.match(signature, data, re.DOTALL))
    return next((other_format(*what) for what in found), None)


def text_format(text: str) -> CallError | None:
    """Return a refusal if this is another tool's text. For anything but JSON, call it only after reading has failed."""
    if is_json(text):
        with suppress(CallError):
            return _json_format(decode_json(text.encode()))
        return None
    start = text[:_FIRST_CHARACTERS].lstrip("\ufeff")
    return next((other_format(*what) for pattern, what in _TEXTS.items() if re.search(pattern, start)), None)


def _json_format(value: Any) -> CallError | None:
    first = value[0] if isinstance(value, list) else value
    systems = first.get("system")
    if isinstance(systems, dict) and any(isinstance(one, dict) and "parentEntity" in one for one in systems.values()):
        return other_format(*_SECTORS_WITHOUT_NUMBER)
    return next((other_format(*what) for keys, what in _KEYS.items() if first.keys() >= set(keys)), None)
