"""Right-to-left text for a PDF, which draws glyphs left to right as given.

This covers names and phrases: Arabic joining, and the implicit levels of the Unicode bidirectional algorithm (UAX 9).
"""

import re
import unicodedata
from functools import cache

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "ES": ".", "CS": ".", "ET": "%"}
_TATWEEL = "\u0640"
_PLACES = {(False, False): "isolated", (False, True): "initial", (True, False): "final", (True, True): "medial"}
"""A letter's place in a word, by whether it joins the letter before and the letter after."""
_LAM_ALEF = re.compile("\u0644[\u0622\u0623\u0625\u0627]|.")


def has_right_to_left(text: str) -> bool:
    return _RIGHT_TO_LEFT.search(text) is not None


def visual_order(line: str) -> str:
    """Return a line's characters from left to right, with Arabic letters in their joined forms."""
    if not has_right_to_left(line):
        return line
    clusters = _joined(_clusters(line))
    levels = _levels(clusters)
    cells = [
        (level, text.translate(_MIRRORED) if level == 1 else text) for level, text in zip(levels, clusters, strict=True)
    ]
    for floor in (2, 1):
        for run in re.finditer("x+", "".join("x" if level >= floor else " " for level, _ in cells)):
            cells[run.start() : run.end()] = cells[run.start() : run.end()][::-1]
    # A right-to-left vowel mark is drawn from the left edge of its letter, so it goes first.
    return "".join(text[::-1] if level == 1 else text for level, text in cells)


def _clusters(line: str) -> list[str]:
    """Split a line into letters, each with its marks. Lam and alef count as one letter."""
    clusters: list[str] = []
    for piece in _LAM_ALEF.findall(line):
        if clusters and unicodedata.combining(piece[0]):
            clusters[-1] += piece
        else:
            clusters.append(piece)
    return clusters


@cache
def _forms() -> dict[tuple[str, str], str]:
    """Unicode's presentation forms, by the letters they stand for and their place in a word."""
    forms = {}
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)):
        place, *letters = unicodedata.decomposition(chr(code)).split() or [""]
        if len(letters) == 1 or code >= 0xFEF5:
            forms["".join(chr(int(letter, 16)) for letter in letters), place.strip("<>")] = chr(code)
    return forms


def _joined(clusters: list[str]) -> list[str]:
    forms = _forms()
    letters = [cluster[0] + "".join(c for c in cluster[1:] if not unicodedata.combining(c)) for cluster in clusters]

    def link(first: str, second: str) -> bool:
        return (first == _TATWEEL or (first, "initial") in forms) and (second == _TATWEEL or (second, "final") in forms)

    joined = []
    for before, letter, after, cluster in zip(["", *letters], letters, [*letters[1:], ""], clusters, strict=False):
        place = _PLACES[link(before, letter), link(letter, after)]
        plain = place == "isolated" and len(letter) == 1
        joined.append(cluster if plain else forms.get((letter, place), letter) + cluster[len(letter) :])
    return joined


def _levels(clusters: list[str]) -> list[int]:
    """Return each letter's bidirectional level. Odd levels run right to left."""
    kinds = "".join(_CLASSES.get(unicodedata.bidirectional(cluster[0]), " ") for cluster in clusters)
    base = next((kind for kind in kinds if kind in "LR"), "L")
    kinds = re.sub(r"(?:(?<!%)%+)?1+(?:\.1+)*%*", lambda number: "1" * len(number[0]), kinds)
    kinds = re.sub("L[^R]*" if base == "R" else "(?:^|L)[^R]*", lambda run: run[0].replace("1", "L"), kinds)
    sides = list(re.sub("[.%]", " ", kinds).replace("1", "R"))
    # A pair of brackets takes one direction, so that it stays a pair (rule N0).
    for pair in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", "".join(cluster[0] for cluster in clusters)):
        inside = set(sides[pair.start() : pair.end()]) - {" "}
        if inside:
            earlier = (sides[place] for place in reversed(range(pair.start())))
            before = next((side for side in earlier if side != " "), base)
            sides[pair.start()] = sides[pair.end() - 1] = base if base in inside else before
    other = "L" if base == "R" else "R"
    between = re.sub(f"(?<={other}) +(?={other})", lambda gap: other * len(gap[0]), "".join(sides)).replace(" ", base)
    level_of = {"R": 1, "L": 2 if base == "R" else 0}
    return [2 if kind == "1" else level_of[side] for kind, side in zip(kinds, between, strict=True)]
