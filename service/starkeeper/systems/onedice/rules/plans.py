"""What a species, a job and the house rules allow a new Adventurer (pp.7-15, 57-81, 90, 108)."""

from collections import Counter
from collections.abc import Collection, Mapping

from starkeeper.core.names import Catalog, name_key
from starkeeper.core.wording import listing
from starkeeper.gen.onedice.v1.catalog_pb import Job, Scores, Skill, SkillLimit, Species
from starkeeper.gen.onedice.v1.character_options_pb import CharacterOptions
from starkeeper.gen.onedice.v1.character_pb import Ability, Traits
from starkeeper.systems.onedice.catalog import unavailable
from starkeeper.systems.onedice.rules.skills import is_alias, proper_name

ABILITIES = ("strong", "clever", "quick", "psi")
ABILITY_POINTS = 6
ABILITY_CAP = 3
SKILL_POINTS = 4
SKILL_CAP = 2
EXPERT_POINTS = 2


def takes_job(species: Species) -> bool:
    return not species.has_field("skill_points")


def skill_entry(name: str, skills: Catalog[Skill], custom: Mapping[str, Ability]) -> Skill | None:
    """Return the catalogue's entry for a skill, or else one made from its ability in `custom`."""
    entry = skills.get(name) or skills.get(name.partition("(")[0])
    is_named_exactly = entry is not None and name_key(entry.name) == name_key(name.partition("(")[0])
    if entry and (is_named_exactly or not is_alias(name)):
        return entry
    abilities = (ability for known, ability in sorted(custom.items()) if name_key(known) == name_key(name))
    return Skill(name=name, ability=ability) if (ability := next(abilities, None)) else entry


def psi_objection(skill: Skill, psi: int, traits: Traits) -> str:
    if skill.ability == Ability.PSI and psi < 1:
        return f"{skill.name} needs at least 1 Psi."
    if skill.ability == Ability.PSI and traits.psi_skills and skill.name not in map(proper_name, traits.psi_skills):
        return f"This species' only psionic skills are {listing(traits.psi_skills)}, so it cannot learn {skill.name}."
    return ""


class Plan:
    """The points, ranges and first skills that a species and a job give.

    `psi` is the Psi that the player has chosen. If the house rules do not say whether the game has psionics, it has
    them when `psi` is above 0.
    """

    def __init__(
        self, species: Species, job: Job, job_skills: list[str], psi: int, rules: CharacterOptions, own: Collection[str]
    ) -> None:
        self.species = species
        self.own = own = [*own, *species.skill_abilities]
        """The names of the skills that are not the book's."""
        self.job = job
        self.rules = rules
        self.traits = species.traits or Traits()
        psionics = rules.psionics if rules.has_field("psionics") else psi > 0
        born_psi = int(species.born_psionic and psionics)
        self.ability_points = (rules.ability_points or ABILITY_POINTS) + species.extra_ability_points + born_psi
        self.ranges = {ability: self._range(ability, born_psi) for ability in ABILITIES}
        if all(len(scores) == 1 for scores in self.ranges.values()):
            self.ability_points = sum(scores[0] for scores in self.ranges.values())

        self.job_skills = [proper_name(skill, own) for skill in job_skills]
        self.skills = Counter(self.job_skills)
        self.skills.update({proper_name(skill, own): rank for skill, rank in sorted(species.skills.items())})
        self.skill_cap = rules.skill_cap or SKILL_CAP
        source = job if takes_job(species) else species
        points = source.skill_points if source.has_field("skill_points") else SKILL_POINTS
        more = rules.skill_points - SKILL_POINTS if rules.has_field("skill_points") else 0
        if rules.experts:
            more += EXPERT_POINTS
        self.skill_points = max(0, points + more) + job.psi_choices

    def _range(self, ability: str, born_psi: int) -> range:
        least = self.species.least or Scores()
        most = self.species.most or Scores()
        usual_low = born_psi if ability == "psi" else 1
        low = getattr(least, ability) if least.has_field(ability) else usual_low  # type: ignore[arg-type]
        high = getattr(most, ability) if most.has_field(ability) else self.rules.ability_cap or ABILITY_CAP  # type: ignore[arg-type]
        if ability == "psi" and (self.traits.no_psi or (self.rules.has_field("psionics") and not self.rules.psionics)):
            high = 0
        high = min(high, getattr(self.traits, f"{ability}_cap", 0) or high)
        return range(low, max(low, high) + 1)

    def cap_for(self, skill: Skill) -> int:
        return min(self.skill_cap, skill.cap or self.skill_cap)

    def objection(self, name: str, skill: Skill, psi: int) -> str:
        """Return why the player may not put a point into this skill, or nothing if they may."""
        species = self.species
        limit = self.species.skill_limit
        natural = any(name_key(weapon.skill) == name_key(name) for weapon in species.weapons)
        if species.droid and name in self.skills:
            return f"A droid's points go on new skills, and a {species.name} already has {name}."
        if limit == SkillLimit.NO_SCIENCE and skill.scientific:
            return f"{species.name} starts with no scientific skill, such as {name}."
        if limit == SkillLimit.NO_COMBAT and skill.combat and not natural:
            return f"{species.name} starts with no combat skill, such as {name}."
        if limit == SkillLimit.ONLY_COMBAT and not skill.combat and not natural:
            return f"{species.name} starts with only combat skills, and {name} is not one."
        return psi_objection(skill, psi, self.traits) or unavailable(skill, self.rules)
