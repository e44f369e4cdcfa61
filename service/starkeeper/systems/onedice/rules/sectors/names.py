"""Names that can be said aloud, and ids that give nothing away."""

import re
from collections.abc import Iterable

from msgspec import Struct

from starkeeper.core.names import name_key
from starkeeper.engine.data import load_data
from starkeeper.systems.onedice.rules.sectors.dice import MOST_REROLLS, Draw, endless


class _Parts(Struct, frozen=True, forbid_unknown_fields=True):
    stems: str
    middles: str
    endings: str
    systems: list[str]
    clusters: list[str]
    unwanted: str


_PARTS = load_data("onedice", "star_names", _Parts)
_STEMS = _PARTS.stems.split()
_ENDINGS = _PARTS.endings.split()
# Half the names have a middle.
_MIDDLES = _PARTS.middles.split() + [""] * len(_PARTS.middles.split())
_WORD_COUNT = len(_STEMS) * len(_MIDDLES) * len(_ENDINGS)
# An echo, as in "Talalan", or two like consonants close together, as in "Marera", is hard to say.
_AWKWARD = re.compile("|".join([r"([lrmndvs])[aeiou]\1", *_PARTS.unwanted.split()]))
_ID_LETTERS = "bcdfghjkmnpqrstvwxz"

SYSTEM_FORMS = _PARTS.systems + ["{}"] * 7 * len(_PARTS.systems)
CLUSTER_FORMS = _PARTS.clusters
PLAIN = ["{}"]


class Names:
    """Makes up names. It uses each word once, so that no two things in a sector share one."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name_key(part) for name in taken for part in (name, *name.split())}

    def new(self, draw: Draw, forms: list[str]) -> str:
        for _ in range(MOST_REROLLS):
            number = draw(_WORD_COUNT) - 1
            number, stem = divmod(number, len(_STEMS))
            ending, middle = divmod(number, len(_MIDDLES))
            word = _STEMS[stem] + _MIDDLES[middle] + _ENDINGS[ending]
            key = word.lower()
            if key not in self._taken and not _AWKWARD.search(key):
                self._taken.add(key)
                return forms[draw(len(forms)) - 1].format(word)
        raise endless("a name")


def blind_id(position: str, draw: Draw, taken: set[str]) -> str:
    """Return an id made of a position and random letters, which does not show what kind of thing it is for."""
    for _ in range(MOST_REROLLS):
        new = f"{position}-" + "".join([_ID_LETTERS[draw(len(_ID_LETTERS)) - 1] for _ in range(4)])
        if new not in taken:
            taken.add(new)
            return new
    raise endless("an id")
