"""What follows from an edit of Experience, or of the table of levels."""

from typing import Literal

from starkeeper.engine.edits import Edit
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.systems.onedice.rules import levels
from starkeeper.systems.onedice.rules.experience import MOST_UNSPENT

_POINTS: tuple[Literal["unspent_ability_points", "unspent_skill_points"], ...] = (
    "unspent_ability_points",
    "unspent_skill_points",
)


def take_due_levels(edit: Edit[Character]) -> None:
    """If the level lagged behind Experience and Experience has changed, work the level out again, as an award would."""
    character = edit.value
    before = edit.before
    assert before is not None
    lags = before.level < levels.level_for(before.experience, edit.options_before)
    if lags and character.experience != before.experience and character.level == before.level:
        character.clear_field("level")


def follow_points(edit: Edit[Character]) -> None:
    """Give the points of the levels gained, and take back those of levels lost. Spent points are not taken back."""
    character = edit.value
    before = edit.before
    assert before is not None
    earned = levels.rewards(character.level, edit.options)
    if character.level == before.level and earned == levels.rewards(before.level, edit.options_before):
        return
    rewarded_level = max(before.level, before.rewarded_level)
    had = levels.rewards(rewarded_level, edit.options_before)
    gains = (earned.ability_points - had.ability_points, earned.skill_points - had.skill_points)
    totals = {
        points: getattr(character, points) + gain
        for points, gain in zip(_POINTS, gains, strict=True)
        if gain and getattr(character, points) == getattr(before, points)
    }
    if rewarded_level > character.level and any(total < 0 for total in totals.values()):
        character.rewarded_level = rewarded_level
        return
    character.clear_field("rewarded_level")
    for points, total in totals.items():
        character.clear_field(points)
        if total > 0:
            setattr(character, points, min(total, MOST_UNSPENT))
