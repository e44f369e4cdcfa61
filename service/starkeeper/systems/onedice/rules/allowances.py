"""The points that a new Adventurer or a level gives, and where they may go."""

from collections.abc import Iterable, Iterator, Mapping

from starkeeper.core.errors import Problems
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.catalog_pb import Skill
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest
from starkeeper.gen.onedice.v1.choice_service_pb import AbilityLimits, Allowance, SkillChoice
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import experience
from starkeeper.systems.onedice.rules.characters import traits_of
from starkeeper.systems.onedice.rules.creation import plan_for
from starkeeper.systems.onedice.rules.plans import skill_entry


def at_creation(choices: BuildCharacterRequest, specialities: Iterable[str]) -> Allowance:
    nonsense = Problems()
    plan = plan_for(choices, Problems(), nonsense)
    nonsense.refuse("ILLEGAL_BUILD")
    allowance = Allowance(
        ability_points=plan.ability_points,
        least=AbilityLimits(**{ability: scores[0] for ability, scores in plan.ranges.items()}),
        most=AbilityLimits(**{ability: scores[-1] for ability, scores in plan.ranges.items()}),
        skill_points=plan.skill_points,
    )
    for choice, skill in _skills(plan.skills, specialities, plan.species.skill_abilities, choices.options):
        choice.most = max(plan.cap_for(skill), choice.rank)
        choice.why_not = plan.objection(choice.name, skill, choices.psi)
        allowance.skills.append(choice)
    return allowance


def from_levels(character: Character, specialities: Iterable[str], options: Options | None) -> Allowance:
    rules = catalog.house_rules(options)
    traits = traits_of(character)
    allowance = Allowance(
        ability_points=character.unspent_ability_points,
        most=AbilityLimits(
            strong=traits.strong_cap or None,
            quick=traits.quick_cap or None,
            psi=None if experience.may_have_psi(character, rules) else 0,
        ),
        skill_points=character.unspent_skill_points,
    )
    for choice, skill in _skills(character.skills, specialities, character.skill_abilities, options):
        choice.most = skill.cap or experience.HIGHEST
        choice.why_not = experience.why_not_learnt(character, choice.name, skill, 1, rules)
        allowance.skills.append(choice)
    return allowance


def _skills(
    ranks: Mapping[str, int], specialities: Iterable[str], custom: Mapping[str, Ability], options: Options | None
) -> Iterator[tuple[SkillChoice, Skill]]:
    known = catalog.skills(options)
    names: dict[str, str] = {}
    for name in (*sorted(ranks), *specialities, *(skill.name for skill in known)):
        names.setdefault(name_key(name), name)
    for name in names.values():
        if skill := skill_entry(name, known, custom):
            rank = ranks.get(name, 0)
            yield SkillChoice(name=name, ability=skill.ability, description=skill.description, rank=rank), skill
