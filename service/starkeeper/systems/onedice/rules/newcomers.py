"""Whether a finished sheet is one that a player could have built (pp.7-15, 38)."""

from collections.abc import Iterator

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.creation import LOWLY_WEALTH, build

_FIGURES = {"max_health": "Health", "defence": "Defence", "move": "Move", "max_stunt_points": "Stunt Points"}
_HIGHEST_FACE = 6


def breaches(character: Character, options: Options | None) -> Iterator[str]:
    """Yield the rules for a starting Adventurer that a sheet breaks. What its kit is worth is not checked."""
    if character.level > 1 or character.experience:
        given = f"level {character.level} with {character.experience:,}"
        yield f"An Adventurer starts at level 1 with no Experience, not {given}."
    job = catalog.jobs(options).get(character.job)
    job_choices = ["", *(job.other_skills if job else ())]
    yield from min((_in_the_build(character, one, options) for one in job_choices), key=len)
    most = _HIGHEST_FACE * (job.wealth if job and job.has_field("wealth") else LOWLY_WEALTH)
    if character.credits > most:
        yield f"They could start with {most:,} credits at most, not {character.credits:,}."
    yield from _in_the_figures(character, options)


def _in_the_build(character: Character, job_choice: str, options: Options | None) -> list[str]:
    """Build the character again from the choices that their sheet shows, and return the rules that this breaks."""
    choices = BuildCharacterRequest(
        strong=character.strong,
        clever=character.clever,
        quick=character.quick,
        psi=character.psi,
        job=character.job,
        job_choice=job_choice,
        species=character.species,
        skill_abilities=character.skill_abilities,
        options=options,
        allow_illegal=True,
    )
    try:
        first, _ = build(copy_of(choices), Narrator.for_trial())
        names = {*first.skills, *character.skills}
        added = {name: character.skills.get(name, 0) - first.skills.get(name, 0) for name in names}
        choices.skills = {name: points for name, points in added.items() if points > 0}
        _, broken = build(choices, Narrator.for_trial())
    except CallError as error:
        return [error.message]
    lacking = sorted(name for name, points in added.items() if points < 0)
    return [*broken, *(f"They should start with {name} {first.skills[name]} or more." for name in lacking)]


def _in_the_figures(character: Character, options: Options | None) -> Iterator[str]:
    usual = copy_of(character)
    for field in usual.desc().fields:
        if field.name in (*_FIGURES, "health", "stunt_points", "effective", "set_by_hand"):
            del usual[field]
    ready(usual, options=options)
    for name, label in _FIGURES.items():
        if getattr(character, name) != getattr(usual, name):
            yield f"The rules give them {label} {getattr(usual, name):,}, not {getattr(character, name):,}."
