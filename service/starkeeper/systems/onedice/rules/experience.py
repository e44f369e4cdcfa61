"""Earning Experience (p.94), going up levels and spending what they give (pp.48-49)."""

from collections.abc import Sequence

from starkeeper.core.errors import Problems
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import Term, counted, listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.catalog_pb import Scores, Skill
from starkeeper.gen.onedice.v1.character_options_pb import CharacterOptions, Level
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.experience_service_pb import ExperienceGain, Goal, GoalKind, LevelUpCharacterRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import levels
from starkeeper.systems.onedice.rules.characters import (
    add_max_health,
    called,
    effective_defence,
    effective_move,
    growing,
    person,
    ready,
    traits_of,
)
from starkeeper.systems.onedice.rules.plans import ABILITIES, psi_objection, skill_entry
from starkeeper.systems.onedice.rules.skills import book_skill, own_skills, proper_name
from starkeeper.systems.onedice.rules.telling import tell_figures

GOALS = {GoalKind.MINOR: 20, GoalKind.MAJOR: 50, GoalKind.CAMPAIGN: 200}
MOST_EXPERIENCE = 1_000_000_000
MOST_UNSPENT = 10_000
HIGHEST = 100


def goal_term(goal: Goal) -> Term:
    return f"{goal.kind.name.lower()} goal", goal.amount if goal.has_field("amount") else GOALS[goal.kind]


def is_awarded(options: Options) -> bool:
    """Whether the Experience that a scene earns goes on the winners' sheets."""
    rules = options.fights
    return rules is None or rules.award_experience or not rules.has_field("award_experience")


def award(
    character: Character, terms: Sequence[Term], options: Options | None, roll: Narrator, *, aside: bool = False
) -> ExperienceGain:
    """Add Experience for each reason, and go up any levels reached. With `aside`, summaries leave the award out."""
    gained = min(sum(amount for _, amount in terms), MOST_EXPERIENCE - character.experience)
    character.experience += gained
    earned = [(reason, amount) for reason, amount in terms if amount]
    reasons = [f"{reason}: {amount:,}" if len(earned) > 1 else reason for reason, amount in earned]
    why = f" ({'; '.join(reasons)})" if reasons else ""
    deed = f"gains {gained:,} Experience{why}, and has {character.experience:,}"
    if aside:
        roll.say(f"{called(character)} {deed}.", about=[character])
    else:
        tell_figures(roll, person(character), deed, "gains Experience")
    gain = ExperienceGain(external_id=character.external_id, experience=gained, levels=go_up(character, options, roll))
    if ahead := levels.table(options)[character.level - 1 :]:
        gain.next_level_at = ahead[0].experience
    return gain


def shared_out(earners: Sequence[Character], share: int) -> News:
    """Return one line of news for several awards that were made with `aside`. It names only those the reader knows."""

    def words(reader: Reader) -> str:
        names = [called(one) for one in earners if reader.knows(one)]
        if len(names) > 1:
            return f"{listing(names)} gain {share:,} Experience each."
        return f"{names[0]} gains {share:,} Experience." if names else ""

    return News(Weight.ENDING, words)


def go_up(character: Character, options: Options | None, roll: Narrator) -> int:
    """Take every level that the character's Experience has reached, and return how many there were."""
    table = levels.table(options)
    due = [level for level in table[character.level - 1 :] if level.experience <= character.experience]
    for reached in due:
        character.level += 1
        had_its_points = character.level <= character.rewarded_level
        level = Level(health=reached.health) if had_its_points else reached
        add_max_health(character, level.health)
        character.unspent_ability_points = min(character.unspent_ability_points + level.ability_points, MOST_UNSPENT)
        character.unspent_skill_points = min(character.unspent_skill_points + level.skill_points, MOST_UNSPENT)
        rewards = [
            counted(level.ability_points, "Ability Point"),
            f"{level.health} Health",
            counted(level.skill_points, "Skill Point"),
        ]
        gains = listing(reward for reward in rewards if not reward.startswith("0")) or "nothing more"
        roll.say(f"{called(character)} reaches level {character.level}, and gains {gains}.", about=[character])
    if character.rewarded_level <= character.level:
        character.clear_field("rewarded_level")
    if due and table is levels.DEFAULT:
        roll.cite("level-table")
        roll.say(
            "These rewards are Starkeeper's reading of the book's table. House rules can set others.",
            about=[character],
        )
    return len(due)


def unspent_points(character: Character) -> list[str]:
    points = ((character.unspent_ability_points, "Ability Point"), (character.unspent_skill_points, "Skill Point"))
    return [counted(count, noun) for count, noun in points if count]


def spend(character: Character, choices: LevelUpCharacterRequest, roll: Narrator) -> None:
    problems = Problems()
    with growing(character):
        _raise_abilities(character, choices, problems, roll)
    _raise_skills(character, choices, problems, roll)
    problems.refuse("ILLEGAL_BUILD")
    ready(character, "character", choices.options)
    defence = effective_defence(character)
    move = effective_move(character)
    figures = f"Health {character.max_health}, Defence {defence} and Move {move}"
    left = listing(unspent_points(character)) or "no points"
    tell_figures(roll, person(character), f"has {figures}, with {left} to spend", "trains")


def may_have_psi(character: Character, rules: CharacterOptions) -> bool:
    return not traits_of(character).no_psi and (rules.psionics or not rules.has_field("psionics"))


def _raise_abilities(
    character: Character, choices: LevelUpCharacterRequest, problems: Problems, roll: Narrator
) -> None:
    traits = traits_of(character)
    rules = catalog.house_rules(choices.options)
    added = {ability: getattr(choices.abilities or Scores(), ability) for ability in ABILITIES}
    if (spent := sum(added.values())) > character.unspent_ability_points:
        held = counted(character.unspent_ability_points, "Ability Point")
        problems.add("abilities", f"{called(character)} has {held} to spend, not {spent}.")
    if added["psi"] and not may_have_psi(character, rules):
        problems.add("abilities.psi", f"{called(character)} cannot have Psi.")
    elif added["psi"] and not character.psi and not choices.awaken_psi:
        problems.add("abilities.psi", "A first point of Psi needs the Gamekeeper's leave: awakenPsi.")
    for ability, points in added.items():
        if points:
            score = getattr(character, ability) + points
            cap = getattr(traits, f"{ability}_cap", 0) or HIGHEST
            if score > cap:
                problems.add(f"abilities.{ability}", f"{called(character)}'s {ability.title()} stops at {cap}.")
            setattr(character, ability, score)
            character.unspent_ability_points -= points
            roll.say(f"{ability.title()} rises to {score}.", about=[character])


def why_not_learnt(character: Character, name: str, skill: Skill, points: int, rules: CharacterOptions) -> str:
    """Return why the character may not add these points to the skill called `name`, or nothing if they may."""
    if reason := psi_objection(skill, character.psi, traits_of(character)) or catalog.unavailable(skill, rules):
        return reason
    highest = skill.cap or HIGHEST
    return f"{name} stops at {highest}." if character.skills.get(name, 0) + points > highest else ""


def _raise_skills(character: Character, choices: LevelUpCharacterRequest, problems: Problems, roll: Narrator) -> None:
    known = catalog.skills(choices.options)
    rules = catalog.house_rules(choices.options)
    custom = {**choices.skill_abilities, **character.skill_abilities}
    own = own_skills(choices.options, custom)
    if (spent := sum(choices.skills.values())) > character.unspent_skill_points:
        held = counted(character.unspent_skill_points, "Skill Point")
        problems.add("skills", f"{called(character)} has {held} to spend, not {spent}.")
    for typed, points in sorted(choices.skills.items()):
        name = proper_name(typed, own)
        field = f'skills["{typed}"]'
        name = next((known for known in character.skills if name_key(known) == name_key(name)), name)
        if (skill := skill_entry(name, known, custom)) is None:
            hint = suggestion(name, (entry.name for entry in known))
            problems.add(field, f"{quoted(name)} is not a skill.{hint} A new one needs its ability in skillAbilities.")
        elif reason := why_not_learnt(character, name, skill, points, rules):
            problems.add(field, reason)
        elif points:
            rank = character.skills.get(name, 0) + points
            if name not in character.skills and not book_skill(name, own):
                character.skill_abilities.setdefault(name, skill.ability)
            character.skills[name] = rank
            character.unspent_skill_points -= points
            roll.say(f"{name} rises to {rank}.", about=[character])
    if max(len(character.skills), len(character.skill_abilities)) > catalog.MAX_SKILLS:
        problems.add("skills", f"A character can have {catalog.MAX_SKILLS} skills.")
