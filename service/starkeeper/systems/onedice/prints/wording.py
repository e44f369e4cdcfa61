"""Rules that more than one card or crib states."""

from starkeeper.core.messages import enum_words
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules.checks import TARGETS
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS

TARGET_LADDER = ", ".join(f"{enum_words(level)} {target}" for level, target in TARGETS.items()).capitalize()
MENDING = "{} for half a d6, {} for d6, or {} for d6\xa0×\xa02".format(*MENDING_TARGETS.values())


def to_hit(options: Options) -> str:
    return "Equal or beat" if options.fights and options.fights.tie_hits else "Beat"
