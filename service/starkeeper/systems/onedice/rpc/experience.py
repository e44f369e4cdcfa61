from starkeeper.core.errors import invalid
from starkeeper.engine.ids import by_path, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.experience_service_pb import (
    AwardExperienceRequest,
    AwardExperienceResponse,
    LevelUpCharacterRequest,
    LevelUpCharacterResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import experience
from starkeeper.systems.onedice.rules.characters import called, ready


def _is_down(foe: Character) -> bool:
    """Whether to mark a foe as paid for.

    One who is still up may stand for any number of their kind, so is not marked.
    """
    return not foe.health if foe.has_field("health") else foe.condition > Condition.ACTIVE


def _share_of_victories(request: AwardExperienceRequest, roll: Narrator) -> int:
    total = 0
    for place, foe in enumerate(request.defeated):
        if not foe.has_field("experience_value"):
            message = f"Give {called(foe)} an experienceValue: the X of a stat block."
            raise invalid("INVALID_FIELD", message, f"defeated[{place}].experienceValue")
        if foe.experience_paid:
            roll.cite("experience-awards")
            roll.say(f"The Experience for defeating {called(foe)} has been paid already.", about=[foe])
            continue
        total += foe.experience_value
        if _is_down(foe):
            foe.experience_paid = True
    npcs = catalog.npcs(request.options)
    for name, count in sorted(request.defeated_npcs.items()):
        total += count * npcs.find(name, f'defeatedNpcs["{name}"]').experience_value
    share, left_over = divmod(total, len(request.characters))
    if left_over:
        roll.cite("experience-awards")
    if total:
        roll.say(
            f"The defeated are worth {total:,} ÷ {len(request.characters)} = {share:,} each.", about=request.defeated
        )
    return share


def award_experience(request: AwardExperienceRequest, roll: Narrator) -> AwardExperienceResponse:
    require_distinct(by_path("characters", request.characters))
    shared = [("award", request.amount), ("victories", _share_of_victories(request, roll))]
    shared += map(experience.goal_term, request.goals)
    gains = []
    for place, character in enumerate(request.characters):
        ready(character, f"characters[{place}]", request.options)
        roleplay = f"roleplay, {request.roleplay} × level {character.level}", request.roleplay * character.level
        gains.append(experience.award(character, [*shared, roleplay], request.options, roll))
    return AwardExperienceResponse(characters=request.characters, gains=gains, defeated=request.defeated)


def level_up_character(request: LevelUpCharacterRequest, roll: Narrator) -> LevelUpCharacterResponse:
    assert request.character is not None
    character = ready(request.character, "character", request.options)
    experience.go_up(character, request.options, roll)
    with refusals_about(character):
        experience.spend(character, request, roll)
    return LevelUpCharacterResponse(character=character)
