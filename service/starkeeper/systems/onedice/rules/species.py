"""What a species gives its members: traits, the abilities of its own skills, and natural weapons and gear."""

import re

from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.catalog_pb import Species
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment

_NPC_TRAITS = {name_key(npc.name): npc.traits for npc in catalog.NPCS if npc.traits and not npc.species}
_MACHINE = re.compile(r"\b(?:android|droid|robot)\b", re.IGNORECASE)


def species_of(character: Character, options: Options | None) -> Species | None:
    return catalog.species(options).get(character.species, "species") if character.species else None


def is_machine(character: Character, options: Options | None) -> bool:
    """Whether the character is a droid. For a species that is not in the catalogue, its name decides."""
    species = catalog.species(options).get(character.species)
    return species.droid if species else bool(_MACHINE.search(character.species))


def take_species(character: Character, options: Options | None) -> None:
    """Give the character whatever their species always has, and they lack."""
    if (species := species_of(character, options)) is None:
        return
    character.species = species.name
    if character.traits is None and species.traits is not None:
        character.traits = copy_of(species.traits)
    for skill, ability in species.skill_abilities.items():
        if skill not in character.skill_abilities and len(character.skill_abilities) < catalog.MAX_SKILLS:
            character.skill_abilities[skill] = ability
    if species.weapons or species.gear:
        weapons, gear = kit_of(species, options)
        add_kit(character, [weapon for weapon in weapons if weapon.natural], [item for item in gear if item.fitted])


def kit_of(species: Species, options: Options | None) -> tuple[list[Weapon], list[Gear]]:
    """Return copies of the weapons and gear that a species comes with, with all their figures."""
    holder = Character(weapons=[*map(copy_of, species.weapons)], gear=[*map(copy_of, species.gear)])
    equipment.fill_in(holder, options)
    return holder.weapons, holder.gear


def add_kit(character: Character, weapons: list[Weapon], gear: list[Gear]) -> None:
    """Put a species' kit at the start of the character's lists, except for things that they have a match for."""
    new_weapons = [weapon for weapon in weapons if not _has_weapon(character, weapon)]
    new_gear = [item for item in gear if not _has_gear(character, item)]
    character.weapons[:0] = new_weapons[: catalog.MAX_WEAPONS - len(character.weapons)]
    character.gear[:0] = new_gear[: catalog.MAX_GEAR - len(character.gear)]


def _has_weapon(character: Character, weapon: Weapon) -> bool:
    """Whether they have this weapon, or another natural one with its skill, such as a droid's better gun."""
    return any(
        name_key(own.name) == name_key(weapon.name) or (own.natural and name_key(own.skill) == name_key(weapon.skill))
        for own in character.weapons
    )


def _has_gear(character: Character, item: Gear) -> bool:
    """Whether they have this gear, or other gear with the same effects, such as a roster's `Plating +2`."""
    return any(
        name_key(own.name) == name_key(item.name) or (item.effects is not None and own.effects == item.effects)
        for own in character.gear
    )


def take_npc_traits(character: Character) -> None:
    """Give an imported NPC the traits of the book's NPC of that name, ignoring any number after it.

    A Space-Remora has traits but no species, so nothing else would supply them.
    """
    if character.npc and character.traits is None:
        traits = _NPC_TRAITS.get(name_key(character.name.rstrip("0123456789 ")))
        character.traits = None if traits is None else copy_of(traits)
