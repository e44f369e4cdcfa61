"""What gravity does to rolls and to Move (pp.22, 93)."""

from collections.abc import Collection

from starkeeper.core.wording import Term
from starkeeper.gen.onedice.v1.character_pb import Ability, Character, Gravity
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.systems.onedice.rules.skills import book_skill, rank_in

PENALTY = 2
MOVE = 20
_MOVE_CHANGES = {Gravity.HIGH: -MOVE, Gravity.LOW: MOVE, Gravity.ZERO: MOVE}


def _lighter_than_home(character: Character, gravity: Gravity) -> bool:
    return character.high_gravity_native and gravity not in (Gravity.UNSPECIFIED, Gravity.HIGH)


def _at_home(character: Character, gravity: Gravity) -> bool:
    return character.high_gravity_native and gravity == Gravity.HIGH


def strong_bonus(character: Character, gravity: Gravity) -> int:
    return int(_lighter_than_home(character, gravity))


def move_bonus(character: Character, gravity: Gravity) -> int:
    if _at_home(character, gravity):
        return 0
    return _MOVE_CHANGES.get(gravity, 0) + MOVE * _lighter_than_home(character, gravity)


def is_physical(skill: str, ability: Ability, situation: Situation, own: Collection[str] = ()) -> bool:
    if situation.has_field("physical"):
        return situation.physical
    if situation.poison:
        return False
    entry = book_skill(skill, own)
    return entry.physical if entry else ability in (Ability.STRONG, Ability.QUICK)


def penalty(gravity: Gravity) -> list[Term]:
    return [(f"{gravity.name.lower()} gravity", -PENALTY)] if gravity in _MOVE_CHANGES else []


def plain_terms(skill: str, gravity: Gravity, situation: Situation) -> list[Term]:
    """Return the penalty for a roll with no character. It is physical unless its skill or situation says not."""
    return penalty(gravity) if is_physical(skill, Ability.STRONG, situation) else []


def roll_terms(
    character: Character, skill: str, ability: Ability, gravity: Gravity, situation: Situation
) -> list[Term]:
    terms: list[Term] = []
    if ability == Ability.STRONG and _lighter_than_home(character, gravity):
        terms.append(("raised in high gravity", 1))
    if _at_home(character, gravity) or not is_physical(skill, ability, situation, character.skill_abilities):
        return terms
    terms += penalty(gravity)
    counted_already = (entry := book_skill(skill, character.skill_abilities)) is not None and entry.name == "Zero-G"
    if gravity == Gravity.ZERO and not counted_already and (training := rank_in(character, "Zero-G")):
        terms.append(("Zero-G", min(training, PENALTY)))
    return terms
