"""Skills: their names, their abilities, and what a character adds with one (pp.12-16)."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key, nearest
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.catalog_pb import Skill
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.catalog import SKILLS

ABILITY_NAMES = {ability.name.lower(): ability for ability in Ability if ability}
"""Each ability, by its name in lower case."""
_SPECIALITY = re.compile(r"([^()]+)\((.+)\)")


def homebrew_skills(options: Options | None) -> Sequence[Skill]:
    return options.homebrew.skills if options and options.homebrew else ()


def own_skills(options: Options | None, *more: Collection[str]) -> list[str]:
    """Return the names of the homebrew skills, and of any `more` that someone has made up."""
    names = [skill.name for skill in homebrew_skills(options)]
    for made_up in more:
        names += made_up
    return names


@lru_cache(maxsize=4096)
def is_alias(name: str) -> bool:
    """Whether it is another name for a skill of the book's, as `Shooter` is for Shooting."""
    plain = name.partition("(")[0]
    return (skill := SKILLS.get(plain)) is not None and name_key(skill.name) != name_key(plain)


def _own_spelling(name: str, own: Collection[str]) -> str:
    """Return the homebrew skill in `own` whose name is this alias of a book skill, or nothing.

    A table's own Shooter is a separate skill, though the book also uses that name for Shooting.
    """
    if own and is_alias(name):
        plain, bracket, speciality = " ".join(name.split()).partition("(")
        for known in own:
            if name_key(known) == name_key(name):
                return known
            if name_key(known) == name_key(plain):
                return f"{known} {bracket}{speciality}"
    return ""


def book_skill(name: str, own: Collection[str] = ()) -> Skill | None:
    """Return the book's entry for a skill, ignoring any speciality. `own` holds the names of homebrew skills."""
    return None if _own_spelling(name, own) else SKILLS.get(name) or SKILLS.get(name.partition("(")[0])


def proper_name(name: str, own: Collection[str] = ()) -> str:
    """Spell a skill as the book does: `navigation` is `Navigate`, and `craft(Mining)` is `Craft (Mining)`."""
    return _own_spelling(name, own) or _book_spelling(name)


@lru_cache(maxsize=4096)
def _book_spelling(name: str) -> str:
    name = " ".join(name.split())
    if skill := SKILLS.get(name):
        return skill.name
    if (match := _SPECIALITY.fullmatch(name)) and (skill := SKILLS.get(match[1])):
        return f"{skill.name} ({match[2].strip()})"
    return name


def ability_for(name: str, custom: Mapping[str, Ability], field: str = "") -> Ability:
    """Return the ability rolled with a skill. `custom` is a character's own list, which comes before the book's."""
    for custom_name, ability in custom.items():
        if name_key(proper_name(custom_name, custom)) == name_key(proper_name(name, custom)):
            return ability
    if skill := book_skill(name):
        return skill.ability
    near = nearest(name, [*(skill.name for skill in SKILLS), *custom])
    hint = f"Did you mean {quoted(near)}? If not, give" if near else "To make it one, give"
    raise invalid("UNKNOWN_NAME", f"{quoted(name)} is not a skill. {hint} its ability in skillAbilities.", field)


def best_skill(character: Character, name: str) -> tuple[str, int]:
    """Return the skill of theirs that serves for this one, and its rank: 0 if they are untrained.

    Pilot serves for Drive (p.15). A speciality serves for its plain skill, but not the other way round,
    except that a protocol droid's Language serves for every language.
    """
    name = proper_name(name, character.skill_abilities)
    wanted = name_key(name)
    translates = character.species == "Protocol Droid" and name.startswith("Language (")
    best = name, 0
    for known, rank in character.skills.items():
        plain = known.partition(" (")[0]
        serves = wanted in (name_key(known), name_key(plain)) or (name == "Drive" and plain == "Pilot")
        serves = serves or (translates and known == "Language")
        if serves and rank > best[1]:
            best = known, rank
    return best


def rank_in(character: Character, name: str) -> int:
    return best_skill(character, name)[1]
