"""Making a starting Adventurer (pp.7-15)."""

from starkeeper.core.data import load_catalog
from starkeeper.core.errors import Problems, invalid
from starkeeper.core.names import name_key
from starkeeper.core.roller import Roller
from starkeeper.core.wording import counted, listing
from starkeeper.gen.onedice.v1.catalog_pb import Job
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest
from starkeeper.systems.onedice.characters import ready
from starkeeper.systems.onedice.skills import ability_for, proper_name

JOBS = load_catalog("onedice", "jobs", "job", Job)
ABILITY_POINTS = 6
ABILITY_RANGE = range(1, 4)
SKILL_POINTS = 4
STARTING_RANK = 2


def build(choices: BuildCharacterRequest, roll: Roller) -> Character:
    problems = Problems()
    _check_abilities(choices, problems)
    job, job_skills = Job(), []
    with problems.catching("job"):
        job = JOBS.find(choices.job)
        job_skills = job.skills
    with problems.catching("jobChoice"):
        job_skills = _chosen_set(job, choices.job_choice)
    skills = _add_skills(job_skills, choices, problems)
    problems.refuse("ILLEGAL_BUILD")

    character = Character(
        name=choices.name,
        external_id=choices.external_id,
        job=job.name,
        strong=choices.strong,
        clever=choices.clever,
        quick=choices.quick,
        skills=skills,
        skill_abilities=choices.skill_abilities,
        experience=0,
        weapons=choices.weapons,
        gear=choices.gear,
        notes=choices.notes,
    )
    ready(character)
    roll.say(f"The job {job.name} gives {listing(f'{skill} 1' for skill in job_skills)}.")
    roll.say(f"Health is 3 × Strong {character.strong} = {character.max_health}.")
    roll.say(f"Defence is 3 × the better of Strong and Quick = {character.defence}.")
    roll.say(f"Move is 10 × Quick {character.quick} = {character.move}.")
    return character


def _check_abilities(choices: BuildCharacterRequest, problems: Problems) -> None:
    scores = {"strong": choices.strong, "clever": choices.clever, "quick": choices.quick}
    for ability, points in scores.items():
        if points not in ABILITY_RANGE:
            problems.add(ability, f"{ability.title()} starts from 1 to 3, not {points}.")
    if (spent := sum(scores.values())) != ABILITY_POINTS:
        problems.add("", f"Strong, Clever and Quick must add up to {ABILITY_POINTS}, not {spent}.")


def _chosen_set(job: Job, choice: str) -> list[str]:
    if not choice or not job.name or proper_name(choice) in job.skills:
        return job.skills
    if proper_name(choice) in job.other_skills:
        return job.other_skills
    sets = listing((listing(skills) for skills in (job.skills, job.other_skills) if skills), "or else")
    raise invalid("ILLEGAL_BUILD", f"The job {job.name} gives {sets}, and not {choice}.")


def _add_skills(job_skills: list[str], choices: BuildCharacterRequest, problems: Problems) -> dict[str, int]:
    skills = dict.fromkeys(job_skills, 1)
    for typed, points in sorted(choices.skills.items()):
        name, field = proper_name(typed), f'skills["{typed}"]'
        name = next((known for known in skills if name_key(known) == name_key(name)), name)
        with problems.catching(field):
            ability_for(name, choices.skill_abilities)
        if points < 0:
            problems.add(field, f"Skill Points cannot be taken out of {name}.")
        elif points:
            skills[name] = skills.get(name, 0) + points
            if skills[name] > STARTING_RANK:
                counting = ", counting the job's 1" if name in job_skills else ""
                problems.add(
                    field, f"No skill starts above {STARTING_RANK}, but {name} would be {skills[name]}{counting}."
                )
    if (spent := sum(choices.skills.values())) != SKILL_POINTS:
        problems.add("skills", f"Add {counted(SKILL_POINTS, 'Skill Point')} to the job's skills, not {spent}.")
    return skills
