"""Raising a generated character to a level, as play would have (pp.48-49, and ruling `generated-levels`)."""

from collections import Counter
from collections.abc import Sequence

from starkeeper.core.errors import invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.catalog_pb import Scores, Skill
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.experience_service_pb import LevelUpCharacterRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import experience, levels
from starkeeper.systems.onedice.rules.characters import traits_of
from starkeeper.systems.onedice.rules.plans import skill_entry


def require_level(level: int, options: Options | None) -> None:
    if level > 1 and level > (highest := len(levels.table(options)) + 1):
        message = f"The levels stop at {highest}. Choose a lower one, or add your own in options.characters.levels."
        raise invalid("INVALID_FIELD", message, "level")


def raise_to(level: int, character: Character, trade: Sequence[str], options: Options | None, roll: Narrator) -> None:
    """Give a new character a level's Experience, and spend its points. `trade` is their main skills, best first."""
    roll.cite("generated-levels")
    experience.award(character, [("earlier adventures", levels.table(options)[level - 2].experience)], options, roll)
    arms = [weapon.skill for weapon in character.weapons if weapon.skill in character.skills]
    main = _entries(character, [*trade, *arms], options)
    rest = _entries(character, sorted(character.skills), options)
    choices = LevelUpCharacterRequest(
        abilities=_ability_points(character, main),
        skills=_skill_points(character, main, rest, options),
        options=options,
    )
    experience.spend(character, choices, roll)


def _entries(character: Character, names: Sequence[str], options: Options | None) -> dict[str, Skill]:
    known = catalog.skills(options)
    return {name: skill for name in names if (skill := skill_entry(name, known, character.skill_abilities))}


def _ability_points(character: Character, main: dict[str, Skill]) -> Scores:
    """Spread the Ability Points over the abilities of their main skills. Others get any that cannot go there."""
    used = [skill.ability.name.lower() for skill in main.values()]
    traits = traits_of(character)
    added: Counter[str] = Counter()

    def can_rise(ability: str) -> bool:
        score: int = getattr(character, ability)
        cap = getattr(traits, f"{ability}_cap", 0) or experience.HIGHEST
        return 0 < score < cap - added[ability]

    for _ in range(character.unspent_ability_points):
        if open_ones := list(filter(can_rise, used)) or list(filter(can_rise, ("strong", "quick", "clever"))):
            added[min(open_ones, key=lambda ability: added[ability])] += 1
    return Scores(**added)


def _skill_points(
    character: Character, main: dict[str, Skill], rest: dict[str, Skill], options: Options | None
) -> dict[str, int]:
    """Spread the Skill Points evenly over their main skills. The rest get points only once those are capped."""
    rules = catalog.house_rules(options)
    added: Counter[str] = Counter()

    def can_rise(skills: dict[str, Skill]) -> list[str]:
        return [
            name
            for name, skill in skills.items()
            if not experience.why_not_learnt(character, name, skill, added[name] + 1, rules)
        ]

    for _ in range(character.unspent_skill_points):
        if open_ones := can_rise(main) or can_rise(rest):
            added[min(open_ones, key=lambda name: added[name])] += 1
    return dict(added)
