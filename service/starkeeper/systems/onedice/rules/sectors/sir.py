"""Writes and reads a SIR, which is one line of the Space Index Reference (p.124, ruling `sir-format`)."""

import re
import unicodedata
from typing import Any, cast

from starkeeper.core.errors import CallError, invalid
from starkeeper.core.messages import enum_words
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, SpecialLocation, StarSystem, SystemStar
from starkeeper.systems.onedice.rules.sectors.grid import DASHES, position
from starkeeper.systems.onedice.rules.sectors.tables import CODES, LOCATION_KINDS, TABLES, WORDS, all_exports

UNKNOWN = "?"
UNKNOWN_LOCATION = "Unknown Location"
SAMPLE = "024 - Excalibur - F-V / M-VII 440A-1-3443 Scout Base, Metal Ore"
SYMBOLS = {field: "0ABCDE" if field == "moons" else "0123456789A"[: len(WORDS.codes[field])] for field in CODES}
"""How each code is written, from 0."""
LONGEST_LINE = 7000
LONGEST_NOTES = 4000
MOST_REMARKS = 20

_SYMBOLS = tuple(SYMBOLS.values())
_KINDS = {name_key(name): kind for name, kind in LOCATION_KINDS.items()}
_KINDS |= {"alienartifact": LocationKind.ALIEN_ARTEFACT, name_key(UNKNOWN_LOCATION): LocationKind.UNSPECIFIED}

_DASH = f"[{DASHES}]"
_GAP = rf"(?: ?(?:{_DASH}{{1,3}}|[:|,;.]) ?| )"
_STAR = rf"([BAFGKM?]) ?{_DASH}? ?(VII|VI|IV|V|III|II|I|\?)"
_STARS = rf"{_STAR}(?: ?[/,+&] ?{_STAR}| {_STAR}){{0,5}}"
_JOIN = rf" ?{_DASH}{{1,2}} ?"
_CODES = rf"[\w?]{{4}}{_JOIN}[\w?]{_JOIN}[\w?]{{3,4}}"
_CELL = rf"(?:(?P<cluster>[0-9]{{1,2}}){_DASH}(?=[0-9]{{3}}\b))?(?P<cell>[0-9]{{1,3}}|\?{{3}})"
_WORLD = rf"(?P<codes>{_CODES}|(?:Space )?Station)(?:{_GAP}(?P<remarks>.*))?"
# The exact form, which `write_sir` writes, is tried first. The loose form could take part of a name for stars.
_EXACT = re.compile(rf"{_CELL} - (?P<name>.{{1,200}}?) - (?P<stars>{_STARS}|\?) {_WORLD}")
_LOOSE = re.compile(
    rf"{_CELL}{_GAP}(?:(?P<name>.{{1,200}}?){_GAP})??(?P<stars>{_STARS}|\?){_GAP}{_WORLD}", re.IGNORECASE
)
_LOCATION = re.compile(
    rf"{_CELL}{_GAP}(?:(?P<name>.{{1,200}}?) ?{_DASH}{{1,3}} ?)??"
    rf"(?P<kind>{'|'.join([*LOCATION_KINDS, 'Alien Artifact', UNKNOWN_LOCATION]).replace(' ', ' ?')})",
    re.IGNORECASE,
)
_ONE_STAR = re.compile(_STAR, re.IGNORECASE)
_REAL_STAR = re.compile(rf"\b([OBAFGKM])[0-9](?:\.[0-9])?(?: ?{_DASH}? ?(VII|VI|IV|V|III|II|I)[abe]{{0,2}}\b|(?= $))")
_ALL_STARS = re.compile(_STARS, re.IGNORECASE)
_ANY_STARS = re.compile(rf"\b[BAFGKM] ?{_DASH} ?(?:VII|VI|IV|V|III|II|I)\b", re.IGNORECASE)
_ANY_CODES = re.compile(rf"(?<![\w?])[0-9?][\w?]{{3}}{_JOIN}[\w?]{_JOIN}[\w?]{{3,4}}(?![\w?])")
_COMMENT = re.compile(r"(?:^|(?<=[ ,]))(?:#(?![0-9])|//) ?")
_OPENING = re.compile(rf"(?:[0-9]{{1,3}}|\?{{3}}) ?{_DASH}|0[0-9]{{2}} ")


def _remark_index() -> dict[str, tuple[str, Any]]:
    index: dict[str, tuple[str, Any]] = {name: ("trade", name) for name in all_exports()}
    index |= {name: ("facilities", name) for name in TABLES.facility}
    index |= {f"{word} Facility": ("facilities", "Science/Research Facility") for word in ("Science", "Research")}
    for suffix in ("", " Atmosphere"):
        index |= {name + suffix: ("exotic_atmosphere", name) for name in WORDS.exotic_atmosphere}
        index[f"Tainted{suffix}"] = ("tainted", True)
    for suffix in ("", " Government"):
        index |= {name + suffix: ("government_nature", name) for name in TABLES.government_nature}
    return {name_key(name): meaning for name, meaning in index.items()}


_REMARKS = _remark_index()


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def known_codes(system: StarSystem) -> list[int | None]:
    # Asking whether a field is set is slow, and only a zero needs it.
    return [getattr(system, field) or (0 if system.has_field(cast(Any, field)) else None) for field in CODES]


def star_code(star: SystemStar) -> str:
    return f"{star.type or UNKNOWN}-{star.size or UNKNOWN}"


def write_stars(system: StarSystem) -> str:
    return " / ".join(map(star_code, system.stars)) or UNKNOWN


def write_codes(system: StarSystem) -> str:
    if system.main_world is MainWorldKind.SPACE_STATION:
        return "Station"
    pairs = zip(_SYMBOLS, known_codes(system), strict=True)
    written = "".join([UNKNOWN if code is None else symbols[code] for symbols, code in pairs])
    return f"{written[:4]}-{written[4]}-{written[5:]}"


def write_remarks(system: StarSystem) -> str:
    remarks = [f"{system.exotic_atmosphere} Atmosphere"] if system.exotic_atmosphere else []
    if system.tainted:
        remarks.append("Tainted Atmosphere")
    if system.government_nature:
        remarks.append(f"{system.government_nature} Government")
    return ", ".join([*remarks, *system.facilities, *system.trade, *system.remarks])


def write_cell(cell: int) -> str:
    return position(0, cell) if cell else UNKNOWN * 3


def write_sir(system: StarSystem) -> str:
    line = f"{write_cell(system.cell)} - {system.name or UNKNOWN} - {write_stars(system)} {write_codes(system)}"
    return f"{line} {remarks}" if (remarks := write_remarks(system)) else line


def kind_words(location: SpecialLocation) -> str:
    return enum_words(location.kind) if location.kind else UNKNOWN_LOCATION


def write_location(location: SpecialLocation) -> str:
    return " - ".join(filter(None, [write_cell(location.cell), location.name, kind_words(location)]))


def unreadable(message: str) -> CallError:
    return invalid("BAD_SIR", message)


def resembles_sir(line: str) -> bool:
    """Whether a line that cannot be read was meant as a SIR, and not as a title."""
    return bool(_OPENING.match(line) or _ANY_CODES.search(line) or _ANY_STARS.search(line))


def split_comment(text: str) -> tuple[str, str]:
    """Return a text without any comment after `#` or `//`, and the comment."""
    rest, *comment = _COMMENT.split(text, maxsplit=1)
    if len("".join(comment)) > LONGEST_NOTES:
        raise unreadable(f"The comment is too long. Keep it to {LONGEST_NOTES:,} characters.")
    return rest.strip(), "".join(comment)


def read_line(line: str, warnings: list[str]) -> StarSystem | SpecialLocation:
    """Read a line that `one_line` has tidied, and add any doubts to `warnings`."""
    if len(line) > LONGEST_LINE:
        raise unreadable(f"The line has over {LONGEST_LINE:,} characters. Put each system on a line of its own.")
    found = _EXACT.fullmatch(line)
    if not found and not _ANY_CODES.search(line) and (location := _location(line)):
        return location
    if not (found := found or _LOOSE.fullmatch(line)):
        raise unreadable(f"{_fault(line)} A SIR looks like this: {SAMPLE}")
    system = StarSystem(name=read_name(found["name"] or ""), stars=read_stars(found["stars"]))
    system.cluster = read_cluster(found["cluster"] or "0")
    system.cell = read_cell(found["cell"])
    read_codes(system, found["codes"], warnings)
    read_remarks_and_comment(system, found["remarks"] or "")
    system.sir = write_sir(system)
    return system


def _location(line: str) -> SpecialLocation | None:
    rest, comment = (line, "") if _LOCATION.fullmatch(line) else split_comment(line)
    if not (place := _LOCATION.fullmatch(rest)):
        return None
    location = SpecialLocation(kind=read_kind(place["kind"]), name=read_name(place["name"] or ""))
    location.cluster = read_cluster(place["cluster"] or "0")
    location.cell = read_cell(place["cell"])
    if comment:
        location.notes = comment
    return location


def _star_fault(text: str) -> str:
    """Explain why a real star class such as `G2 V` is not read. Return nothing if the text has none."""
    if not (star := _REAL_STAR.search(text)):
        return ""
    if star[1] not in "BAFGKM":
        return f"The star {quoted(star[0])} was not read. The game's types are B, A, F, G, K and M."
    return f"The star {quoted(star[0])} was not read. The game's stars have no digit: write {star[1]}-{star[2] or 'V'}."


def _fault(line: str) -> str:
    if not re.match(r"[0-9]{1,3}(?![0-9])|\?{3}", line):
        return f"{quoted(line)} does not start with the number of a cell."
    if fault := _star_fault(line):
        return fault
    if not _ANY_STARS.search(line):
        return f"{quoted(line)} has no star, which is a type (B, A, F, G, K or M) and a size (I to VII)."
    if not _ANY_CODES.search(line):
        return f"In {quoted(line)}, the stars must be followed by four codes, one and four, or by Station."
    return f"{quoted(line)} must have a cell, a name, stars and codes, in that order."


def read_cell(text: str) -> int:
    if not text.strip(UNKNOWN):
        return 0
    if not (text.isascii() and text.isdigit() and len(text) <= 3 and 1 <= int(text) <= 49):
        raise unreadable(f"There is no cell {quoted(text)}. They run from 001 to 036, or to 049 on hexes.")
    return int(text)


def read_cluster(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 3 and int(text) <= 36):
        raise unreadable(f"There is no cluster {quoted(text)}. They run from 01 to 36.")
    return int(text)


def read_name(text: str) -> str:
    if len(text) > 100:
        raise unreadable(f"The name {quoted(text)} is too long. Keep it to 100 characters.")
    return "" if text == UNKNOWN else text


def read_kind(text: str) -> LocationKind:
    if (kind := _KINDS.get(name_key(text))) is None:
        raise unreadable(f"{quoted(text)} is not a special location. Choose from {listing(LOCATION_KINDS, 'or')}.")
    return kind


def read_stars(text: str) -> list[SystemStar]:
    if text not in ("", UNKNOWN) and not _ALL_STARS.fullmatch(text):
        raise unreadable(_star_fault(f"{text} ") or f"{quoted(text)} is not a list of stars, such as F-V / M-VII.")
    found = _ONE_STAR.findall(text.upper().replace("İ", "I"))
    if len(found) > 3:
        raise unreadable(f"{quoted(text)} has {len(found)} stars. A system has at most three.")
    return [SystemStar(type=kind.strip(UNKNOWN), size=size.strip(UNKNOWN)) for kind, size in found]


def read_codes(system: StarSystem, text: str, warnings: list[str]) -> None:
    if text.lower().endswith("station"):
        system.main_world = MainWorldKind.SPACE_STATION
        return
    symbols = re.sub(f"[{DASHES} ]", "", text)
    # The book's own sample has a digit for its moons and lacks its last code (ruling `sir-book-sample`).
    if is_like_the_sample := len(symbols) == len(CODES) - 1 and symbols[3] in "12345":
        symbols += UNKNOWN
    if len(symbols) != len(CODES):
        advice = f"Write {UNKNOWN} for any that is not known."
        raise unreadable(f"{quoted(text)} must be four codes, one and four, such as 440A-1-3443. {advice}")
    for field, symbol in zip(CODES, symbols, strict=True):
        read_code(system, field, symbol)
    if symbols[3] in "12345":
        moons = SYMBOLS["moons"][system.moons]
        short = " and it is one code short, so security is unknown" if is_like_the_sample else ""
        warnings.append(f"In {text}, its moons are a digit, read as {moons}{short}. Write it as {write_codes(system)}.")


def read_code(system: StarSystem, field: str, symbol: str) -> None:
    if symbol in ("", UNKNOWN):
        return
    allowed = SYMBOLS[field]
    lowest = int(field == "government")
    codes = {written: code for code in range(lowest, len(allowed)) for written in (allowed[code], str(code))}
    if symbol.upper() not in codes:
        raise unreadable(f"{quoted(symbol)} is not a code for {field}. Use {listing(allowed[lowest:], 'or')}.")
    setattr(system, field, codes[symbol.upper()])
    if field == "size" and not system.size:
        system.main_world = system.main_world or MainWorldKind.ASTEROID
    if field == "atmosphere":
        system.tainted = False


def read_remarks_and_comment(system: StarSystem, text: str) -> None:
    """Read the remarks, which players see. A comment after `#` or `//` goes in the private notes."""
    remarks, comment = split_comment(text)
    read_remarks(system, remarks)
    if comment:
        system.notes = comment


def read_remarks(system: StarSystem, text: str) -> None:
    for remark in filter(None, map(str.strip, text.split(","))):
        parts = remark.split(";")
        for part in parts if all(name_key(part) in _REMARKS for part in parts) else [remark]:
            field, value = _REMARKS.get(name_key(part), ("remarks", part))
            held = getattr(system, field)
            if isinstance(held, list):
                (held if field == "remarks" or len(held) < 10 else system.remarks).append(value)
            elif held:
                system.remarks.append(part.strip())
            else:
                setattr(system, field, value)
    if len(system.remarks) > MOST_REMARKS or any(len(remark) > 200 for remark in system.remarks):
        raise unreadable(f"A system may have {MOST_REMARKS} remarks of 200 characters. Put the rest on a Note: line.")
