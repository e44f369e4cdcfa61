"""Finds the stat blocks in a text. Every line ends up in a character, a ship, a vehicle or a problem."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice.rules.amounts import refuse_cut_number
from starkeeper.systems.onedice.rules.stat_blocks.block_marks import BlockMarks, Span
from starkeeper.systems.onedice.rules.stat_blocks.cells import read_weapons
from starkeeper.systems.onedice.rules.stat_blocks.entries import MOST_ENTRIES, MOST_LINES, Reading, require_room
from starkeeper.systems.onedice.rules.stat_blocks.figures import FIGURE, GAP, Block, figure_name
from starkeeper.systems.onedice.rules.stat_blocks.footnotes import LONGEST_NAME, read_footnote
from starkeeper.systems.onedice.rules.stat_blocks.names import name_alone, name_in_prose
from starkeeper.systems.onedice.rules.stat_blocks.ships import is_ship_block, parse_ship
from starkeeper.systems.onedice.rules.stat_blocks.spelling import one_line, tidy
from starkeeper.systems.onedice.rules.stat_blocks.vehicles import (
    VEHICLE,
    heading_length,
    name_doubts,
    parse_vehicle,
)

_QUOTED = re.compile(r'"((?:[^"\n]|""){0,400})"')
_QUOTED_NAME = re.compile(rf"^{_QUOTED.pattern}(?=[ ,:]{{0,3}}[Ss])", re.MULTILINE)
_RUNNING_HEAD = re.compile(
    r"^(?:\d{1,3}\n)?Chapter \d - (?:How to Play|Life Among the Stars|Gamekeeper Sec(?:ti)?on) ?"
    r"|^\d{1,3}(?=\n\n?Chapter \d )",
    re.MULTILINE,
)
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_LIST_MARK = re.compile(r"(?:[-*•·>]|#{1,6}|\d{1,3}[.)]) |name ?: ?", re.IGNORECASE)
_WEAPONS_LINE = re.compile(r"\.?\nweapons? ?: ?(.+)", re.IGNORECASE)
_ENDS_BLOCK = re.compile(r"\bX ?\d")
_OF_A_SHIP = re.compile(r"\b(?:Ju|Ca|Cr|Sz|Lv|Wp|Sys|Cost)\b|Torpedo|Array|Million|\d (?:fi)?ghters|\(Damage")
_SENTENCE_END = re.compile(r" [a-z]{4,20}\)?[.:;!?] ")


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield each unbroken run of figures."""
    run: list[re.Match[str]] = []
    for match in FIGURE.finditer(text):
        if run and not GAP.fullmatch(text, run[-1].end(), match.start()):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _starts(text: str) -> Iterator[int]:
    """Yield the offset of each block's first figure.

    A name can end in something like a figure, as `R2 D2` and `Unit S 7` do. So each run of figures is read backwards,
    and a block starts where its figures are complete.
    """
    for run in _runs(text):
        groups: list[dict[str, re.Match[str]]] = [{}]
        for match in reversed(run):
            name = figure_name(match)
            whole = {"strong", "quick"} <= groups[-1].keys()
            new_line = whole and "\n" in text[match.end() : min(later.start() for later in groups[-1].values())]
            if whole and (
                name in groups[-1] or name == "experience_value" or (new_line and "max_health" in groups[-1])
            ):
                groups.append({})
            groups[-1][name] = match
        for group in reversed(groups):
            if len(group.keys() & {"strong", "clever", "quick"}) > 1:
                first = min(group.values(), key=re.Match.start)
                strong = group.get("strong")
                glued = (
                    strong
                    and " " not in first[0]
                    and " " in strong[0]
                    and figure_name(first) in ("defence", "move", "max_health")
                )
                yield strong.start() if strong and glued else first.start()


def _drop_repeats(weapons: list[Weapon], from_block: int) -> None:
    """Drop the weapons on a `Weapons:` line that only repeat the first `from_block`, which the skills gave."""
    added = weapons[from_block:]
    for weapon in weapons[:from_block]:
        if weapon in added:
            added.remove(weapon)
    weapons[from_block:] = added


class _Reader:
    def __init__(self, text: str, npc: bool, options: Options | None) -> None:
        self.npc = npc
        self.options = options
        self.reading = Reading()
        text = _BOLD.sub(r"\1", tidy(text))
        require_room(text.count("\n") + 1, MOST_LINES, "lines")
        self._marks = BlockMarks(text, self.reading)
        self.text = self._marks.text
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", self.text))]
        for head in _RUNNING_HEAD.finditer(self.text):
            for line in range(self._line(head.start()), self._line(head.end()) + 1):
                self.reading.warn(line, "A page number or running head is skipped.")
        # Spaces replace a running head, so that offsets stay right and a block can cross the page break.
        self.text = _RUNNING_HEAD.sub(lambda head: re.sub(".", " ", head[0]), self.text)
        self._nameless = _QUOTED_NAME.sub(lambda name: "_" * len(name[0]), self.text)
        self._at = 0

    def _line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def _line_start(self, offset: int) -> int:
        return self._line_starts[self._line(offset) - 1]

    def read(self) -> Reading:
        starts = list(islice(_starts(self._nameless), MOST_ENTRIES + 1))
        require_room(len(starts), MOST_ENTRIES, "stat blocks")
        for start, following in zip(starts, [*starts[1:], None], strict=False):
            name, name_start, doubts = self._name(start)
            self._skip_to(name_start)
            limit = self._limit(start, following)
            line = self._line(start)
            thing = None
            try:
                thing = self._read_block(name, start, limit, following, doubts)
                self.reading.warn(line, *(f"{thing.name or 'Unnamed'}: {doubt}" for doubt in doubts))
            except CallError as error:
                self.reading.refuse(line, f"{quoted(name) if name else 'A stat block'} was not read.", error)
                self._pass_over(start, limit, limit == following)
            self._marks.spans.append(Span(self._line(name_start), self._line(max(self._at - 1, start)), thing))
        self._skip_to(len(self.text))
        self._marks.apply()
        self.reading.problems.sort(key=lambda problem: problem.line)
        return self.reading

    def _read_block(
        self, name: str, start: int, limit: int, following: int | None, doubts: list[str]
    ) -> Character | Ship | Vehicle:
        if is_ship_block(self.text[start : min(limit, start + 300)].partition("\n\n")[0]):
            doubts += self._read_ship(name, start, limit, following)
            return self.reading.ships[-1]
        if not (block := VEHICLE.match(self.text, start, limit)):
            doubts += self._read_character(name, start, limit)
            return self.reading.characters[-1]
        refuse_cut_number(self.text, block.end())
        if length := heading_length(name):
            doubts.append(f"The heading {quoted(name[:length].strip())} is left out of its name.")
            name = name[length:]
        doubts += name_doubts(name, block)
        self.reading.vehicles.append(parse_vehicle(name, block, self.options))
        self._at = block.end()
        return self.reading.vehicles[-1]

    def _name(self, start: int) -> tuple[str, int, list[str]]:
        """Return a block's name, its offset and the warnings about it. It is on the figures' line or the one above."""
        before = self.text[self._at : start].rstrip(" \n,:;-|=(")
        offset = before.rfind("\n") + 1
        if self.text.count("\n", self._at + len(before), start) > 2:
            return "", start, []
        typed = before[offset:]
        doubts = []
        if enclosed := _QUOTED.fullmatch(typed):
            return enclosed[1].replace('""', '"'), self._at + offset, []
        if len(typed.strip()) > LONGEST_NAME or _SENTENCE_END.search(_LIST_MARK.sub("", typed, 1)):
            offset += name_in_prose(typed)
            typed = before[offset:]
            doubts = ["The name is picked out of running text. Check it."]
        typed = typed.strip(" ,;.*") if not typed.lstrip().startswith("* ") else typed.strip()
        name = typed[mark.end() :] if (mark := _LIST_MARK.match(typed)) else typed
        if name.count('"') == 1:
            name = name.removeprefix('"')
        name, more = name_alone(name)
        return name, self._at + offset, more or doubts

    def _limit(self, start: int, following: int | None) -> int:
        """Return the offset at which a block must end: the line of the next block's name, unless they share a line."""
        if following is None:
            return len(self.text)
        line = self._line_start(following)
        if line <= start or _ENDS_BLOCK.search(self._nameless, line, following):
            return following
        if not self.text[line:following].strip():
            above = self._line_start(line - 1)
            if above > start and not re.search(r",.|\bX ?\d", self.text[above:line]):
                return above
        return line

    def _read_ship(self, name: str, start: int, limit: int, following: int | None) -> list[str]:
        text = self.text[start:limit].partition("\n\n")[0]
        if limit == following and len(text) == limit - start:
            text = text[: name_in_prose(text.rstrip(" ,:"))]
        lines = text.split("\n")
        last = max((number for number, line in enumerate(lines) if _OF_A_SHIP.search(line)), default=0)
        text = "\n".join(lines[: last + 1])
        ship, warnings = parse_ship(one_line(text), name)
        ship.npc = self.npc
        self.reading.ships.append(ship)
        self._at = start + len(text)
        return warnings

    def _read_character(self, name: str, start: int, limit: int) -> list[str]:
        entry = self.reading.entry(self.npc, self.options)
        entry.character.name = name
        block = Block(self.text[start:limit], entry)
        block.read()
        refuse_cut_number(self.text, start + block.end)
        end, footnote = self._footnote(start + block.end, limit) if block.starred else (start + block.end, "")
        if block.gear_defence:
            entry.character.gear += read_footnote(footnote, block.gear_defence, self.options)
        if footnote and (not block.gear_defence or len(footnote) > LONGEST_NAME):
            entry.note(footnote)
        if not name:
            entry.warnings.append("It has no name.")
        self.reading.characters.append(entry.checked())
        self._at = end
        if line := _WEAPONS_LINE.match(self.text, end, limit):
            self._read_weapons(line)
        return entry.warnings

    def _read_weapons(self, line: re.Match[str]) -> None:
        """Arm the last character from a `Weapons:` line. If the line cannot be read, they are kept without it."""
        number = self._line(line.start(1))
        entry = self.reading.entry(self.npc, self.options)
        entry.character = copy_of(self.reading.characters[-1])
        try:
            if line[1].lower() not in ("none", "-"):
                read_weapons(line[1].removesuffix("."), entry)
            character = entry.checked()
            _drop_repeats(character.weapons, len(self.reading.characters[-1].weapons))
            self.reading.characters[-1] = character
            self.reading.warn(number, *entry.warnings)
        except CallError as error:
            self.reading.refuse(number, "These weapons were not read.", error)
        self._at = line.end()

    def _footnote(self, at: int, limit: int) -> tuple[int, str]:
        if not (match := re.compile(r"[\s.]{0,8}\*+ ?(.*)").match(self.text, at, limit)):
            return at, ""
        note = match[1]
        if match.end() == limit and self.text[limit : limit + 1] not in ("", "\n"):
            note = note[: name_in_prose(note.rstrip(" ,:"))]
        return match.start(1) + len(note), note.strip()

    def _pass_over(self, start: int, limit: int, runs_on: bool) -> None:
        """Skip a refused block's first line, or up to its X. Its other lines are reported later as unread."""
        line = self.text[start:limit].partition("\n")[0]
        last = re.search(r"\bX ?\d+(?:[.,' ]\d{3}\b)*", line)
        if runs_on and len(line) == limit - start:
            line = line[: name_in_prose(line.rstrip(" ,:"))]
        self._at = start + (last.end() if last else len(line))

    def _skip_to(self, end: int) -> None:
        """Move on to an offset, and report each line on the way as unread."""
        line = self._line(self._at)
        for number, text in enumerate(self.text[self._at : end].split("\n"), line):
            if any(char.isalnum() for char in text) and not self._marks.is_banner(number):
                example = "Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1 X 25"
                hint = f" One looks like this: {example}." if FIGURE.search(text) else ""
                self.reading.fail(number, f"{quoted(text.strip())} was not read as part of a stat block.{hint}")
        self._at = end


def read_stat_blocks(text: str, npc: bool, options: Options | None) -> Reading:
    return _Reader(text, npc, options).read()
