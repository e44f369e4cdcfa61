"""Rolls an Adventurer. The choices are made at random, and are then built and checked as a player's would be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.data import load_data
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.catalog_pb import Job, Skill, Species
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest, GenerateCharacterRequest
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.creation import build
from starkeeper.systems.onedice.rules.plans import ABILITIES, Plan, psi_objection, skill_entry, takes_job
from starkeeper.systems.onedice.rules.skills import own_skills, proper_name
from starkeeper.systems.onedice.rules.veterans import raise_to, require_level

T = TypeVar("T")
MOST_PLANS = 2000
"""The most combinations of species and job to try. The book has fewer, so this limits only homebrew."""


class NameParts(Struct, frozen=True, forbid_unknown_fields=True):
    join: str
    first: list[str]
    last: list[str]


NAMES = load_data("onedice", "names", dict[str, NameParts])


@dataclass(slots=True)
class Hints:
    """Preferences for a member of a generated party. Unlike a request's constraints, they need not be met."""

    favoured: Sequence[str] = ()
    """The abilities that get the first points, if they would otherwise start at 1."""
    main_skills: Sequence[str] = ()
    """The skills that get the points of later levels first."""
    names_taken: set[str] = field(default_factory=set)
    """The first and last names that are in use. The new character's are added to it."""


@dataclass(slots=True)
class _Draft:
    """A plan that can meet the request's constraints, with the ability ranges and Skill Points that they fix."""

    plan: Plan
    scores: dict[str, range]
    points: Counter[str]
    open_skills: list[Skill]


def pick(items: Sequence[T], purpose: str, roll: Narrator) -> T:
    return items[roll.die(len(items), purpose) - 1] if len(items) > 1 else items[0]


def in_random_order(items: Sequence[T], purpose: str, roll: Narrator) -> Iterator[T]:
    places = list(range(len(items)))
    while places:
        places.remove(place := pick(places, purpose, roll))
        yield items[place]


class _Generator:
    def __init__(self, wanted: GenerateCharacterRequest, roll: Narrator) -> None:
        self.wanted = wanted
        self.roll = roll
        self.rules = catalog.house_rules(wanted.options)
        self.catalog = catalog.skills(wanted.options)
        self.own = own_skills(wanted.options)
        self.ranks = {proper_name(name, self.own): rank for name, rank in sorted(wanted.skills.items()) if rank}

    def plans(self) -> Iterator[tuple[Species, Job, list[str]]]:
        for species in self._species():
            if not takes_job(species):
                if self.wanted.species or not (self.wanted.job or self.wanted.senior_crew):
                    yield species, Job(), []
                continue
            for job in in_random_order(self._jobs(), "the job", self.roll):
                sets = [job.skills, job.other_skills] if job.other_skills else [job.skills]
                for skills in in_random_order(sets, "the job's skills", self.roll):
                    yield species, job, skills

    def _species(self) -> Iterator[Species]:
        known = catalog.species(self.wanted.options)
        if self.wanted.species:
            yield known.find(self.wanted.species, "species")
            return
        human = known.find("Human")
        others = [species for species in known if species is not human and not catalog.unavailable(species, self.rules)]
        human_first = self.roll.die(2, "human or not") == 1
        if human_first:
            yield human
        yield from in_random_order(others, "the species", self.roll)
        if not human_first:
            yield human

    def _jobs(self) -> list[Job]:
        known = catalog.jobs(self.wanted.options)
        if self.wanted.job:
            return [known.find(self.wanted.job, "job")]
        psionics = self.rules.psionics or self.wanted.psi
        return [
            job
            for job in known
            if job.senior_crew == self.wanted.senior_crew
            and not catalog.unavailable(job, self.rules)
            and (psionics or not (job.psi_choices or self._any_psionic(job.skills)))
        ]

    def _any_psionic(self, names: Sequence[str]) -> bool:
        entries = (skill_entry(name, self.catalog, self.wanted.skill_abilities) for name in names)
        return any(entry and entry.ability == Ability.PSI for entry in entries)

    def draft(self, species: Species, job: Job, job_skills: list[str]) -> _Draft | str:
        """Return a draft, or else why this species and job cannot meet the constraints."""
        needs_psi = bool(job.psi_choices) or self._any_psionic([*job_skills, *species.skills, *self.ranks])
        plan = Plan(species, job, job_skills, self.wanted.psi or needs_psi, self.rules, self.own)
        if reason := catalog.unavailable(species, self.rules) or catalog.unavailable(job, self.rules):
            return reason
        scores = dict(plan.ranges)
        psi = scores["psi"]
        if needs_psi:
            scores["psi"] = range(max(1, psi.start), psi.stop)
        elif not (self.rules.psionics or self.wanted.psi):
            scores["psi"] = psi[:1]
        for ability in ABILITIES:
            if self.wanted.has_field(ability):  # type: ignore[arg-type]
                if (score := getattr(self.wanted, ability)) not in scores[ability]:
                    return f"{species.name} cannot start with {ability.title()} {score} here."
                scores[ability] = range(score, score + 1)
        if not scores["psi"]:
            return f"{species.name} cannot have Psi here."
        if (
            not sum(span[0] for span in scores.values())
            <= plan.ability_points
            <= sum(span[-1] for span in scores.values())
        ):
            return f"The abilities of {species.name} must add up to {plan.ability_points}."
        return self._draft_skills(plan, scores)

    def _draft_skills(self, plan: Plan, scores: dict[str, range]) -> _Draft | str:
        custom = {**plan.species.skill_abilities, **self.wanted.skill_abilities}
        psi = scores["psi"][-1]
        points: Counter[str] = Counter()
        for name in (*plan.skills, *self.ranks):
            if (skill := skill_entry(name, self.catalog, custom)) is None:
                return f"{quoted(name)} is not a skill." + suggestion(name, (entry.name for entry in self.catalog))
            if reason := psi_objection(skill, psi, plan.traits):
                return reason
            if (rank := self.ranks.get(name, 0)) > plan.skills[name]:
                if reason := plan.objection(name, skill, psi):
                    return reason
                if rank > plan.cap_for(skill):
                    return f"{name} cannot start above {plan.cap_for(skill)}."
                points[name] = rank - plan.skills[name]
        psionic = sum(self._any_psionic([name]) for name in points)
        if points.total() + max(0, plan.job.psi_choices - psionic) > plan.skill_points:
            return f"Those skills take more than {counted(plan.skill_points, 'Skill Point')}."
        return _Draft(
            plan, scores, points, [skill for skill in self.catalog if not plan.objection(skill.name, skill, psi)]
        )

    def roll_abilities(self, draft: _Draft, favoured: Sequence[str]) -> dict[str, int]:
        scores = {ability: span[0] for ability, span in draft.scores.items()}
        for ability in favoured:
            if scores[ability] == 1 and 2 in draft.scores[ability] and sum(scores.values()) < draft.plan.ability_points:
                scores[ability] = 2
        for _ in range(draft.plan.ability_points - sum(scores.values())):
            below_cap = [ability for ability in ABILITIES if scores[ability] < draft.scores[ability][-1]]
            scores[pick(below_cap, "an Ability Point", self.roll)] += 1
        return scores

    def roll_skills(self, draft: _Draft, scores: dict[str, int]) -> Counter[str]:
        """Spend the remaining Skill Points. Skills that are already known, or have a high ability, are likelier."""
        plan = draft.plan
        points = draft.points
        for _ in range(plan.skill_points - points.total()):
            skills = [
                skill
                for skill in draft.open_skills
                if plan.skills[skill.name] + points[skill.name] < plan.cap_for(skill)
                and (skill.ability != Ability.PSI or scores["psi"])
            ]
            owed = max(plan.job.psi_choices, int(scores["psi"] > 0 and not self._any_psionic(list(plan.skills))))
            if sum(self._any_psionic([name]) for name in points) < owed:
                skills = [
                    skill for skill in skills if skill.ability == Ability.PSI and not points[skill.name]
                ] or skills
            if not skills:
                break
            known = [skill for skill in skills if plan.skills[skill.name] or points[skill.name]]
            if known and self.roll.die(3, "an old skill or a new one") == 1:
                skills = known
            pair = [pick(skills, "a Skill Point", self.roll) for _ in range(2)]
            points[max(pair, key=lambda skill: scores[skill.ability.name.lower()]).name] += 1
        return points

    def roll_name(self, species: Species, taken: set[str]) -> str:
        style = "Uplifted" if species.era == Era.TRANSCENDENCE else "Human"
        if species.droid:
            style = "Droid"
        parts = NAMES.get(species.name) or NAMES[style]
        unused = ([name for name in names if name not in taken] for names in (parts.first, parts.last))
        halves = [pick(names, "the name", self.roll) for names in unused]
        taken.update(halves)
        return parts.join.join(halves)

    def kit(self, plan: Plan) -> tuple[str, str]:
        """Return the job's weapon and outfit, or plain ones if it names none that the setting has."""
        if plan.species.droid:
            return "", ""
        weapon = catalog.weapons(self.wanted.options).get(plan.job.weapon)
        outfit = catalog.gear(self.wanted.options).get(plan.job.outfit)
        return (
            weapon.name if weapon and not catalog.unavailable(weapon, self.rules) else "Dagger",
            outfit.name if outfit and not catalog.unavailable(outfit, self.rules) else "Rugged Clothing",
        )


def _first_draft(generator: _Generator) -> _Draft:
    reasons: dict[str, str] = {}
    for species, job, skills in islice(generator.plans(), MOST_PLANS):
        draft = generator.draft(species, job, skills)
        if isinstance(draft, _Draft):
            return draft
        reasons.setdefault(name_key(species.name), draft)
    reason = reasons.get("human") or next(iter(reasons.values()), "No job is on offer.")
    raise invalid("ILLEGAL_BUILD", f"No legal Adventurer meets these constraints. {reason}")


def generate(wanted: GenerateCharacterRequest, roll: Narrator, hints: Hints | None = None) -> Character:
    hints = hints or Hints()
    require_level(wanted.level, wanted.options)
    generator = _Generator(wanted, roll)
    draft = _first_draft(generator)
    plan = draft.plan
    scores = generator.roll_abilities(draft, hints.favoured)
    weapon, outfit = generator.kit(plan)
    choices = BuildCharacterRequest(
        species=plan.species.name,
        job=plan.job.name or wanted.job,
        job_choice=next(
            (
                skill
                for skill in plan.job_skills
                if skill not in {proper_name(one, plan.own) for one in plan.job.skills}
            ),
            "",
        ),
        strong=scores["strong"],
        clever=scores["clever"],
        quick=scores["quick"],
        psi=scores["psi"],
        skills=dict(generator.roll_skills(draft, scores)),
        skill_abilities=wanted.skill_abilities,
        name=wanted.name or generator.roll_name(plan.species, hints.names_taken),
        weapon=weapon,
        outfit=outfit,
        roll_credits=True,
        high_gravity_native=wanted.high_gravity_native,
        external_id=wanted.external_id,
        options=wanted.options,
    )
    roll.say(f"{choices.name}: {', '.join(filter(None, (choices.species, choices.job)))}.", about=())
    character, _ = build(choices, roll)
    if wanted.level > 1:
        trade = hints.main_skills or [*generator.ranks, *(plan.job_skills or plan.skills)]
        raise_to(wanted.level, character, trade, wanted.options, roll)
    if wanted.npc:
        character.npc = True
        character.max_stunt_points = 0
        character.stunt_points = 0
    return character
