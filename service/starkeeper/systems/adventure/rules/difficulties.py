"""The difficulties of the checks that are made between challenges."""

from collections.abc import Iterable

from starkeeper.core.names import Catalog
from starkeeper.gen.adventure.v1.character_pb import Character, Skill
from starkeeper.systems.adventure.rules.characters import pool_for

ALLY_ASSESSMENT = 3
MEDICINE_DIFFICULTY = 2
USUAL_CONDITIONS = 2
"""The default difficulty of Coordination."""
DISPOSITION = 2
"""A droid's default Disposition."""


def assessment_difficulty(opponents: Iterable[Character], skills: Catalog[Skill]) -> int:
    """Return the difficulty of assessing some opponents: their best Stealth or Deception pool (ruling `assessment`)."""
    return max(pool_for(one, skills.find(name))[0] for one in opponents for name in ("Stealth", "Deception"))


def coordination_difficulty(conditions: int, allies: int, assessed: int) -> int:
    return conditions + allies - 1 - assessed


def reprogramming_difficulty(droid: Character, disposition: int, mood: int) -> int:
    return max(droid.confidence + disposition + mood, 1)
