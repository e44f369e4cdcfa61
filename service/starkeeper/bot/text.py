"""Escaping and shortening text for Discord, so that a user's text never becomes markup and no message is too long."""

import re
from collections.abc import Iterable
from hashlib import blake2b

MESSAGE = 2000
PAGE = 3800
"""The length of a page of an embed. Discord allows 4,096 characters, and the rest are kept for a footer line."""
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
_LINK_OR_MENTION = re.compile(r"@|:(?=//)|(?<=discord)(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    """Escape text as one line that shows exactly as written, with no markup, link or mention."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LINK_OR_MENTION.sub("\\g<0>\u200b", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**" if text.strip() else ""


def small(line: str) -> str:
    """Make a line small. Use it only in a message's content, because some clients do not draw it in an embed."""
    return f"-# {line}" if line else ""


def aside(line: str) -> str:
    """Set a line of an embed apart, as a remark on the one before it."""
    return f"└ {line}" if line else ""


def joined(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def percent(chance: float) -> str:
    """Format a chance. It shows as 0% or 100% only if it is certain."""
    rounded = round(100 * chance)
    return f"{rounded if chance in (0, 1) else min(max(rounded, 1), 99)}%"


def digest(text: str) -> str:
    """Return a short hash of a text that may be too long for a button's id or a menu's value."""
    return blake2b(text.encode(), digest_size=8).hexdigest()


def pages(lines: Iterable[str], most: int = PAGE) -> list[str]:
    """Split lines into pages of at most `most` characters. The result has at least one page."""
    found = [""]
    for line in lines:
        for part in _parts(line, most):
            if len(found[-1]) + len(part) > most:
                found.append("")
            found[-1] += f"{part}\n"
    return [page.strip() for page in found if page.strip()] or [""]


def _parts(line: str, most: int) -> Iterable[str]:
    """Split a long line, at spaces where it has them."""
    while len(line) > most:
        cut = line.rfind(" ", 1, most)
        if cut < 0:
            cut = len(line[:most].rstrip("\\")) or most - most % 2  # An escape stays with what it escapes.
        yield line[:cut]
        line = _plain_start(line[cut:].lstrip())
    yield line


def _plain_start(line: str) -> str:
    """Escape a dash or plus that a split has moved to the start of a line, where it would begin a list."""
    return f"\\{line}" if line.startswith(("-", "+")) else line


def abridged(lines: list[str], most: int) -> str:
    """Join lines. If they are too long, leave out the middle ones, because the last lines give the outcome."""
    if len(whole := "\n".join(lines)) <= most:
        return whole
    half = most // 2 - 20
    head = pages(lines, half)[0]
    tail = pages((clip(line, half) for line in reversed(lines)), half)[0]
    return "\n".join([head, "…", *reversed(tail.split("\n"))])
