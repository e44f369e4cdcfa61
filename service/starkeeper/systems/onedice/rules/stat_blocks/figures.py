"""Reads one character's stat block, from its first figure to its last."""

import re
from fractions import Fraction

from starkeeper.core.wording import listing, quoted
from starkeeper.systems.onedice.rules.amounts import ambiguous_number, unreadable
from starkeeper.systems.onedice.rules.skills import book_skill
from starkeeper.systems.onedice.rules.stat_blocks.entries import SKILL, Entry
from starkeeper.systems.onedice.rules.stat_blocks.spelling import one_line, skill_named

_LABELS = {
    "strong": "strong|strength|str|s",
    "clever": "clever|c",
    "quick": "quick|q",
    "psi": "psi",
    "max_health": "health|hp|h",
    "defence": "defence|defense|def|d",
    "move": "move|mv|m",
    "max_stunt_points": r"stunt\spoints|hero\spoints|sp",
    "experience_value": "xp|x",
}
_NUMBER = r"-?(?:\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9}(?:\.\d{1,6})?|\.\d{1,6})"
FIGURE = re.compile(
    rf"(?<![^\W\d_]|['-])(?:{'|'.join(f'(?P<{name}>{labels})' for name, labels in _LABELS.items())})"
    rf"\.?\s?[:=]?\s?(?P<value>{_NUMBER})(?:\s?/\s?(?P<second>\d{{1,9}}))?(?P<star>\*{{0,3}})(?![\d/]|\.\d|\+\d)",
    re.IGNORECASE,
)
GAP = re.compile(r"(?:[\s,;|]|\.(?!\d)){0,40}")
_SKILLS_LABEL = re.compile(r"(?:skills?|sk)\b\.?\s?:?\s?(?P<none>(?:-|none|n/a)(?![^\s,.;]))?", re.IGNORECASE)
_LAST = re.compile(r"(?<![^\W\d_])xp?\s?[:=]?\s?\d", re.IGNORECASE)
_ASIDE = re.compile(r"\+\s?(any\s[^,;]{1,80}?\sat\s\d{1,3})", re.IGNORECASE)
_VEHICLE = re.compile(r"\bCr:? ?\d", re.IGNORECASE)


def figure_name(match: re.Match[str]) -> str:
    return next(name for name in _LABELS if match[name])


class Block:
    """Reads figures and skills into an entry.

    `text` runs from the first figure to the start of the next block. After `read`, `end` is how much of it was used.
    """

    def __init__(self, text: str, entry: Entry) -> None:
        self.text = text
        self.entry = entry
        self.end = 0
        self.starred = False
        self.gear_defence = 0
        self._seen: set[str] = set()

    def read(self) -> None:
        expecting = False  # The label `Sk` has just been read, so a skill must follow.
        closed = False  # The `X` has been read, which usually ends a block.
        while True:
            gap = GAP.match(self.text, self.end)
            assert gap is not None
            at = gap.end()
            listed = expecting or "," in gap[0] or ";" in gap[0]
            expecting = False
            if match := FIGURE.match(self.text, at):
                if closed and figure_name(match) in self._seen:
                    break
                self._read_figure(match)
                closed = closed or figure_name(match) == "experience_value"
            elif not self.entry.character.skills and (match := _SKILLS_LABEL.match(self.text, at)):
                expecting = not match["none"]
                closed = False
            elif closed:
                break
            elif not (match := self._read_other(at, listed)):
                if at < len(self.text) and (self._x_lies_ahead(at) or (listed and "\n\n" not in gap[0])):
                    self._require_abilities(at)
                    raise unreadable(f"{self._shown(at)} is not a figure, or a skill with its rank, such as Pilot 2.")
                break
            self.end = match.end()
        self._require_abilities(at)

    def _shown(self, at: int) -> str:
        return quoted(one_line(re.split(r"[,;\n]", self.text[at : at + 60])[0]) or self.text[at : at + 20])

    def _x_lies_ahead(self, at: int) -> bool:
        return bool(_LAST.search(self.text[at : at + 2000].partition("\n\n")[0]))

    def _read_other(self, at: int, listed: bool) -> re.Match[str] | None:
        if match := _ASIDE.match(self.text, at):
            self.entry.note(one_line(match[1]))
            self.entry.warnings.append(f"{quoted(one_line(match[1]))} is kept as a note. Choose them, and add them.")
        elif (match := SKILL.match(self.text, at)) and self._is_skill(match, listed):
            self.entry.add_skill(match)
        else:
            return None
        return match

    def _is_skill(self, match: re.Match[str], listed: bool) -> bool:
        """Whether a name and a number are a skill, and not prose.

        A name that is not in the book counts only if a comma comes before it, or the block's `X` comes after it.
        """
        name = one_line(match["name"] or "")
        if book_skill(skill_named(name)):
            return True
        # In `Bruiser X 5`, the skill lacks its rank. It must not be read as a skill called `Bruiser X`.
        words = name.split()
        swallowed = len(words) > 1 and FIGURE.match(f"{words[-1]} 1")
        return not swallowed and name.lower() != "cr" and (listed or self._x_lies_ahead(match.end()))

    def _read_figure(self, match: re.Match[str]) -> None:
        name = figure_name(match)
        character = self.entry.character
        label = name.removeprefix("max_").replace("_", " ").title()
        if name in self._seen:
            raise unreadable(f"{label} is given twice. Keep one of them.")
        self._seen.add(name)
        value = Fraction(match["value"].replace(",", ""))
        typed = match["value"]
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed):
            raise ambiguous_number(f"{label} {typed}")
        if match["second"] and name not in ("defence", "max_health", "max_stunt_points"):
            typed = f"{typed}/{match['second']}"
            if not 0 < value < int(match["second"]) or name not in ("strong", "clever", "quick"):
                raise unreadable(f"{label} needs one figure, not {typed}.")
            value /= int(match["second"])
        setattr(character, name, first := self.entry.whole(label, value, typed))
        self.starred = self.starred or bool(match["star"])
        if match["second"] and name == "defence":
            self.gear_defence = int(match["second"]) - first
        elif match["second"] and name.startswith("max_"):
            setattr(character, name.removeprefix("max_"), first)
            setattr(character, name, int(match["second"]))

    def _require_abilities(self, at: int) -> None:
        if missing := [name.title() for name in ("strong", "clever", "quick") if name not in self._seen]:
            if missing == ["Clever"] and _VEHICLE.match(self.text, at):
                raise unreadable("A vehicle's figures go in this order: S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8.")
            stop = f" Reading stopped at {self._shown(at)}." if at < len(self.text) else ""
            raise unreadable(f"It needs {listing(missing)}.{stop}")
