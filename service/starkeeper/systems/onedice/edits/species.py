"""What follows from a change of species, or of the homebrew behind a species or a skill."""

from starkeeper.engine.edits import Edit
from starkeeper.gen.onedice.v1.catalog_pb import Species
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.rules.characters import learn_homebrew_skill
from starkeeper.systems.onedice.rules.species import add_kit, kit_of, species_of


def follow_species(edit: Edit[Character]) -> None:
    """Take away the kit that the old species gave, unless it was altered, and give the new one's."""
    character = edit.value
    before = edit.before
    assert before is not None
    old = species_of(before, edit.options_before)
    new = species_of(character, edit.options)
    is_another = character.species != before.species
    if old == new or (new is None and not is_another):
        return
    old_weapons, old_gear = kit_of(old or Species(), edit.options)
    weapons, gear = kit_of(new or Species(), edit.options)
    if old and new and old.name == new.name:
        # When homebrew is only corrected, kit that they have sold or dropped does not come back.
        weapons = [weapon for weapon in weapons if any(own.name == weapon.name for own in character.weapons)]
        gear = [item for item in gear if any(own.name == item.name for own in character.gear)]
    character.weapons = [weapon for weapon in character.weapons if weapon not in old_weapons]
    character.gear = [item for item in character.gear if item not in old_gear]
    add_kit(character, weapons, gear)


def follow_skill_abilities(edit: Edit[Character]) -> None:
    """Bring up to date the abilities that a species or homebrew gave. One that is still in use is never dropped."""
    character = edit.value
    before = edit.before
    assert before is not None
    given_now = _given_abilities(character, edit.options)
    in_use = {*character.skills, *(weapon.skill for weapon in character.weapons)}
    for skill, ability in _given_abilities(before, edit.options_before).items():
        if character.skill_abilities.get(skill) != ability:
            continue
        if skill in given_now:
            character.skill_abilities[skill] = given_now[skill]
        elif skill not in in_use:
            del character.skill_abilities[skill]


def _given_abilities(character: Character, options: Options | None) -> dict[str, Ability]:
    species = species_of(character, options) or Species()
    learner = Character(skill_abilities=dict(species.skill_abilities))
    for skill in (*character.skills, *(weapon.skill for weapon in character.weapons)):
        learn_homebrew_skill(learner, skill, options)
    return dict(learner.skill_abilities)
