"""Making a starting Adventurer (pp.7-15, 38)."""

from starkeeper.core.errors import Problems, invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.catalog_pb import Job, Species
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest
from starkeeper.gen.onedice.v1.equipment_pb import Gear
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment, shopping
from starkeeper.systems.onedice.rules.characters import called, person, ready
from starkeeper.systems.onedice.rules.checks import require_usable_weapons
from starkeeper.systems.onedice.rules.plans import ABILITIES, Plan, psi_objection, skill_entry, takes_job
from starkeeper.systems.onedice.rules.skills import book_skill, own_skills, proper_name

LOWLY_WEALTH = 100


def build(choices: BuildCharacterRequest, roll: Narrator) -> tuple[Character, list[str]]:
    """Return a new Adventurer, and a warning for each rule that the Gamekeeper has let them break."""
    # The Gamekeeper can waive a breach of the rules, but not a choice that makes no sense.
    breaches = Problems()
    nonsense = Problems()
    plan = plan_for(choices, breaches, nonsense)
    scores = _check_abilities(choices, plan, breaches, nonsense)
    skills = _add_skills(choices, plan, scores["psi"], breaches, nonsense)
    _check_skill_abilities(choices, plan, breaches)
    character = Character(
        name=choices.name,
        external_id=choices.external_id,
        job=plan.job.name or choices.job,
        species=plan.species.name,
        strong=scores["strong"],
        clever=scores["clever"],
        quick=scores["quick"],
        skills=skills,
        skill_abilities=choices.skill_abilities,
        experience=0,
        weapons=[*map(copy_of, plan.species.weapons), *choices.weapons],
        gear=[*map(copy_of, plan.species.gear), *choices.gear],
        high_gravity_native=choices.high_gravity_native,
        notes=choices.notes,
    )
    if scores["psi"]:
        character.psi = scores["psi"]
    _take_kit(character, choices, plan, breaches, nonsense)
    Problems(nonsense if choices.allow_illegal else nonsense + breaches).refuse("ILLEGAL_BUILD")

    ready(character, options=choices.options)
    require_usable_weapons(character)
    _explain(character, plan, roll)
    _take_money(character, choices, plan.job, roll)
    if choices.purchases:
        with within("purchases"):
            shopping.buy(character, choices.purchases, choices.options, roll)
    warnings = [breach.description for breach in breaches]
    for warning in warnings:
        roll.say(f"The Gamekeeper waives a rule. {warning}", about=[character])
    return character, warnings


def plan_for(choices: BuildCharacterRequest, breaches: Problems, nonsense: Problems) -> Plan:
    rules = catalog.house_rules(choices.options)
    jobs = catalog.jobs(choices.options)
    species = Species()
    job = Job()
    job_skills = []
    with nonsense.catching("species"):
        species = catalog.species(choices.options).find(choices.species or "Human")
    if takes_job(species):
        if not choices.job:
            breaches.add("job", "An Adventurer needs a job." + suggestion("", (job.name for job in jobs)))
        else:
            with breaches.catching("job"):
                job = jobs.find(choices.job)
                job_skills = job.skills
        with nonsense.catching("jobChoice"):
            job_skills = _chosen_set(job, choices.job_choice)
    for field, entry in (("species", species), ("job", job)):
        if reason := catalog.unavailable(entry, rules):
            breaches.add(field, reason)
    return Plan(species, job, job_skills, choices.psi, rules, own_skills(choices.options, choices.skill_abilities))


def _chosen_set(job: Job, choice: str) -> list[str]:
    if not choice or not job.name:
        return job.skills
    for skills in (job.skills, job.other_skills):
        if name_key(proper_name(choice)) in (name_key(proper_name(skill)) for skill in skills):
            return skills
    sets = listing((listing(skills) for skills in (job.skills, job.other_skills) if skills), "or else")
    raise invalid("ILLEGAL_BUILD", f"The job {job.name} gives {sets}, and not {choice}.")


def _check_abilities(
    choices: BuildCharacterRequest, plan: Plan, breaches: Problems, nonsense: Problems
) -> dict[str, int]:
    scores = {}
    for ability, allowed in plan.ranges.items():
        points = scores[ability] = getattr(choices, ability) or (allowed[0] if len(allowed) == 1 else 0)
        if points not in allowed:
            span = f"from {allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"at {allowed[0]}"
            whose = "" if plan.species.name in ("", "Human") else f" for {plan.species.name}"
            (nonsense if points < 0 else breaches).add(
                ability, f"{ability.title()} starts {span}{whose}, not {points}."
            )
    if (spent := sum(scores.values())) != plan.ability_points:
        names = listing(ability.title() for ability in ABILITIES if ability != "psi" or scores["psi"])
        breaches.add("", f"{names} must add up to {plan.ability_points}, not {spent}.")
    return scores


def _add_skills(
    choices: BuildCharacterRequest, plan: Plan, psi: int, breaches: Problems, nonsense: Problems
) -> dict[str, int]:
    known = catalog.skills(choices.options)
    custom = {**plan.species.skill_abilities, **choices.skill_abilities}
    skills = dict(plan.skills)
    psi_skills = set()
    for name in plan.skills:
        if (skill := skill_entry(name, known, custom)) is None:
            nonsense.add("job", f"{quoted(name)} is not a skill. Add it to options.homebrew.skills.")
        elif reason := psi_objection(skill, psi, plan.traits):
            breaches.add("job", reason)
    for typed, points in sorted(choices.skills.items()):
        name = proper_name(typed, plan.own)
        field = f'skills["{typed}"]'
        name = next((known for known in skills if name_key(known) == name_key(name)), name)
        if (skill := skill_entry(name, known, custom)) is None:
            hint = suggestion(name, (entry.name for entry in known))
            nonsense.add(field, f"{quoted(name)} is not a skill.{hint} A new one needs its ability in skillAbilities.")
        elif points < 0:
            nonsense.add(field, f"Skill Points cannot be taken out of {name}.")
        elif points:
            skills[name] = rank = skills.get(name, 0) + points
            psi_skills |= {name} if skill.ability == Ability.PSI else set()
            if rank > (skill.cap or 100):
                nonsense.add(field, f"{name} stops at {skill.cap or 100}, so it cannot be {rank}.")
            elif rank > plan.skill_cap:
                counting = f", counting the {plan.skills[name]} that it starts with" if name in plan.skills else ""
                breaches.add(field, f"No skill starts above {plan.skill_cap}, but {name} would be {rank}{counting}.")
            if reason := plan.objection(name, skill, psi):
                breaches.add(field, reason)
    if len(psi_skills) < plan.job.psi_choices:
        breaches.add("skills", f"A {plan.job.name} starts with {counted(plan.job.psi_choices, 'psionic skill')}.")
    if (spent := sum(choices.skills.values())) != plan.skill_points:
        breaches.add("skills", f"Add {counted(plan.skill_points, 'Skill Point')} to the first skills, not {spent}.")
    return {name: min(rank, _cap(name, plan)) for name, rank in skills.items()}


def _check_skill_abilities(choices: BuildCharacterRequest, plan: Plan, breaches: Problems) -> None:
    known = catalog.skills(choices.options)
    for name, ability in sorted(choices.skill_abilities.items()):
        if (skill := skill_entry(name, known, plan.species.skill_abilities)) and skill.ability != ability:
            breaches.add(f'skillAbilities["{name}"]', f"{skill.name} is rolled with {skill.ability.name.title()}.")


def _cap(name: str, plan: Plan) -> int:
    return (skill.cap if (skill := book_skill(name, plan.own)) else 0) or 100


def _take_kit(
    character: Character, choices: BuildCharacterRequest, plan: Plan, breaches: Problems, nonsense: Problems
) -> None:
    """Give the character the free weapon and outfit that everyone starts with (p.38)."""
    if choices.weapon:
        with nonsense.catching("weapon"):
            character.weapons.append(equipment.new_weapon(choices.weapon, choices.options))
            if reason := catalog.unavailable(catalog.weapons(choices.options).find(choices.weapon), plan.rules):
                breaches.add("weapon", reason)
    if choices.outfit:
        with nonsense.catching("outfit"):
            outfit = catalog.gear(choices.options).find(choices.outfit)
            character.gear.append(Gear(name=outfit.name, notes=outfit.notes))
            if reason := catalog.unavailable(outfit, plan.rules):
                breaches.add("outfit", reason)
            if name_key(outfit.category) != "clothing" and name_key(outfit.name) != name_key(plan.job.outfit):
                breaches.add("outfit", f"The free outfit is clothing, and {outfit.name} is not. Put it in purchases.")


def _explain(character: Character, plan: Plan, roll: Narrator) -> None:
    if plan.job_skills:
        roll.say(
            f"The job {plan.job.name} gives {listing(f'{skill} 1' for skill in plan.job_skills)}.", about=[character]
        )
    if given := sorted(plan.species.skills.items()):
        roll.cite("species-builds")
        roll.say(f"{plan.species.name} gives {listing(f'{skill} {rank}' for skill, rank in given)}.", about=[character])
    assert character.effective is not None
    health = f"Health is 3 × Strong {character.effective.strong} = {character.max_health}."
    roll.say(health, about=[character], plain=lambda reader: f"{reader.name(person(character))} is ready to play.")
    roll.say(f"Defence is 3 × the better of Strong and Quick = {character.defence}.", about=[character])
    roll.say(
        f"Move is {plan.traits.move_per_quick or 10} × Quick {character.quick} = {character.move}.", about=[character]
    )
    if (character.effective.defence, character.effective.move) != (character.defence, character.move):
        roll.say(
            f"With gear, Defence is {character.effective.defence} and Move is {character.effective.move}.",
            about=[character],
        )


def _take_money(character: Character, choices: BuildCharacterRequest, job: Job, roll: Narrator) -> None:
    if choices.has_field("credits"):
        character.credits = choices.credits
    elif choices.roll_credits or choices.purchases or choices.has_field("wealth"):
        wealth = choices.wealth
        if not choices.has_field("wealth"):
            roll.cite("starting-kit")
            wealth = job.wealth if job.has_field("wealth") else LOWLY_WEALTH
        face = roll.die(6, "starting money")
        character.credits = face * wealth
        roll.say(
            f"{called(character)} starts with {face} × {wealth:,} = {character.credits:,} credits.", about=[character]
        )
