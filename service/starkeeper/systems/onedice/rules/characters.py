"""Works out a character's figures from their abilities (p.9), and checks that the figures agree."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from starkeeper.core.errors import Problems, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.core.wording import Term
from starkeeper.gen.onedice.v1.character_pb import (
    Ability,
    Character,
    Condition,
    EffectiveFigures,
    Gravity,
    Injuries,
    Traits,
)
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Subject
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment, levels
from starkeeper.systems.onedice.rules import gravity as gravities
from starkeeper.systems.onedice.rules.skills import ability_for, book_skill, is_alias, own_skills, proper_name
from starkeeper.systems.onedice.rules.species import take_npc_traits, take_species

STUNT_POINTS = 6
MOVE_PER_QUICK = 10
PRINTED_FIGURES: dict[Literal["max_health", "defence", "move"], str] = {
    "max_health": "maxHealth",
    "defence": "defence",
    "move": "move",
}
"""The figures that a stat block lists and `derived_figures` returns, each with its name in `set_by_hand`."""
_HUMAN = Traits()


def called(character: Character) -> str:
    return character.name or "The character"


def person(character: Character, field: str = "") -> Subject:
    """Return the narrator's subject for a character outside a scene. Their dice are listed under `field`."""
    return Subject(field, called(character), character)


def score(character: Character, ability: Ability) -> int:
    return (0, character.strong, character.clever, character.quick, character.psi)[ability]


def traits_of(character: Character) -> Traits:
    return character.traits or _HUMAN


def effective_strong(character: Character, gravity: Gravity = Gravity.UNSPECIFIED) -> int:
    return character.strong + equipment.bonus(character, "strong") + gravities.strong_bonus(character, gravity)


def effective_defence(character: Character) -> int:
    """Return Defence with all the gear in use, which is the total that an energy weapon must beat."""
    return max(0, character.defence + equipment.bonus(character, "defence"))


def unshielded_defence(character: Character) -> int:
    """Return the total that any other attack must beat (ruling `energy-shield`)."""
    return max(0, character.defence + equipment.bonus(character, "defence") - equipment.energy_shielding(character))


def defence_against(character: Character, weapon: Weapon) -> int:
    return effective_defence(character) if equipment.is_energy(weapon) else unshielded_defence(character)


def effective_move(character: Character, gravity: Gravity = Gravity.UNSPECIFIED) -> int:
    """Return the metres moved in a round, with gear and gravity. Penalties leave at least 1."""
    move = character.move + equipment.bonus(character, "move") + gravities.move_bonus(character, gravity)
    return max(move, min(character.move, 1))


def weapon_range(character: Character, weapon: Weapon, gravity: Gravity = Gravity.UNSPECIFIED) -> int:
    """Return how many metres the character can shoot or throw it: 0 if it is only for hand-to-hand (pp.46-47)."""
    return weapon.range or weapon.thrown_range * effective_strong(character, gravity)


def psi_defences(target: Character) -> list[Term]:
    """Return the penalties to a psionic roll against this character: their species' and a Psi Dampener's."""
    terms = [(name, -value) for name, value in equipment.terms(target, "psi_defence")]
    if penalty := traits_of(target).psi_defence:
        terms.append((f"{target.species or 'alien'} mind", -penalty))
    return terms


def derived_figures(character: Character, options: Options | None = None) -> tuple[int, int, int]:
    """Return the Health, Defence and Move that follow from the abilities (p.9) and the level (p.48)."""
    strong = effective_strong(character)
    traits = traits_of(character)
    pace = traits.move_per_quick if traits.has_field("move_per_quick") else MOVE_PER_QUICK
    earned = levels.rewards(character.level, options).health if character.level > 1 else 0
    return max(1, 3 * strong) + earned, 3 * max(strong, character.quick), pace * character.quick


def work_out(character: Character, options: Options | None) -> None:
    """Fill in every figure that the character lacks. Building, importing, editing and play all come through here."""
    equipment.fill_in(character, options)
    take_species(character, options)
    take_npc_traits(character)
    character.level = character.level or levels.level_for(character.experience, options)
    _derive(character, options)


def ready(character: Character, field: str = "", options: Options | None = None) -> Character:
    """Fill in every figure that the caller left out, and refuse a character who contradicts themselves.

    Every RPC does this to each character that it is given, so rules can read any figure without asking if it is set.
    Pass the request's `options`, or homebrew that is given by name alone will not be found.
    """
    is_new_npc = character.npc and character.effective is None
    printed = [figure for figure in PRINTED_FIGURES if character.has_field(figure)] if is_new_npc else []
    work_out(character, options)
    if printed:
        keep_as_printed(character, printed, options)
    problems = Problems()
    _spell_skills(character, options, problems)
    _check_state(character, problems)
    if problems:
        with within(field):
            problems.refuse("INVALID_STATE")
    character.effective = EffectiveFigures(
        strong=effective_strong(character), defence=effective_defence(character), move=effective_move(character)
    )
    if character.gear and equipment.energy_shielding(character):
        character.effective.unshielded_defence = unshielded_defence(character)
    return character


def keep_as_printed(character: Character, figures: Collection[str], options: Options | None) -> None:
    """Mark these figures as set by hand, so that edits leave them alone (ruling `listed-stats`).

    Only a figure that equals what the abilities give needs the mark.
    """
    for (figure, mark), derived in zip(PRINTED_FIGURES.items(), derived_figures(character, options), strict=True):
        if figure in figures and getattr(character, figure) == derived:
            character.set_by_hand = [*(other for other in character.set_by_hand[-20:] if other != mark), mark]


def ready_all(characters: Sequence[Character], field: str, options: Options | None) -> list[Character]:
    return [ready(character, f"{field}[{place}]", options) for place, character in enumerate(characters)]


def new_npc(name: str, options: Options | None = None, field: str = "", *, armed: bool = True) -> Character:
    """Return a copy of one of the catalogue's characters, ready to play. See `catalog.npcs` for `armed`."""
    npc = copy_of(catalog.npcs(options, armed=armed).find(name, field))
    npc.npc = True
    npc.record = None
    return ready(npc, field, options)


@contextmanager
def growing(character: Character) -> Iterator[None]:
    """Change Health, Defence and Move by as much as the `with` block changes what the abilities give (p.48)."""
    before = derived_figures(character)
    yield
    health, defence, move = (after - was for after, was in zip(derived_figures(character), before, strict=True))
    add_max_health(character, health)
    character.defence = min(max(character.defence + defence, 0), 1000)
    character.move = min(max(character.move + move, 0), 10000)


def add_max_health(character: Character, amount: int) -> None:
    """Change full Health, and current Health with it. This never takes anyone to 0 Health, or up from it."""
    character.max_health = min(max(character.max_health + amount, 1), 1000)
    if character.health:
        character.health = min(max(character.health + amount, 1), character.max_health)


def _derive(character: Character, options: Options | None) -> None:
    if not (character.max_health and character.defence and character.move):
        health, defence, move = derived_figures(character, options)
        character.max_health = character.max_health or min(health, 1000)
        if not character.has_field("defence"):
            character.defence = min(defence, 1000)
        if not character.has_field("move"):
            character.move = move
    if not character.health and not character.has_field("health"):
        character.health = 0 if character.condition in (Condition.DYING, Condition.DEAD) else character.max_health
    if not character.max_stunt_points and not character.has_field("max_stunt_points"):
        character.max_stunt_points = max(usual_stunt_points(character, options), character.stunt_points)
    if not character.stunt_points and not character.has_field("stunt_points"):
        character.stunt_points = character.max_stunt_points
    if character.traits:
        character.max_stunt_points = stunt_points_for(character.traits, character.max_stunt_points)
        character.stunt_points = stunt_points_for(character.traits, character.stunt_points)
    if not character.condition:
        fallen = Condition.DEAD if character.npc else Condition.DYING
        character.condition = Condition.ACTIVE if character.health else fallen


def usual_stunt_points(character: Character, options: Options | None) -> int:
    if character.npc:
        return 0
    rules = catalog.house_rules(options)
    return rules.stunt_points if rules.has_field("stunt_points") else STUNT_POINTS


def stunt_points_for(traits: Traits, allowance: int) -> int:
    return min(allowance, traits.stunt_point_cap) if traits.has_field("stunt_point_cap") else allowance


def learn_homebrew_skill(character: Character, name: str, options: Options | None) -> None:
    """Note on the character the ability of a homebrew skill, so that later calls need no homebrew."""
    if options and options.homebrew and len(character.skill_abilities) < catalog.MAX_SKILLS:
        name = proper_name(name, own_skills(options))
        plain = name_key(name.partition("(")[0])
        for skill in options.homebrew.skills:
            if name_key(skill.name) in (name_key(name), plain) and name not in character.skill_abilities:
                character.skill_abilities[name] = skill.ability


def _spell_skills(character: Character, options: Options | None, problems: Problems) -> None:
    skills: dict[str, tuple[str, int]] = {}
    own = own_skills(options, character.skill_abilities)
    for typed, rank in character.skills.items():
        name = proper_name(typed, own)
        field = f'skills["{typed}"]'
        learn_homebrew_skill(character, name, options)
        if name_key(name) in skills:
            problems.add(field, f"{called(character)} has {name} twice. Keep one of them.")
        if (skill := book_skill(name, own)) is None:
            with problems.catching(field):
                ability_for(name, character.skill_abilities)
        elif skill.cap and rank > skill.cap:
            problems.add(field, f"{name} stops at {skill.cap}, so {called(character)} cannot have {rank}.")
        skills[name_key(name)] = name, rank
    character.skills = dict(sorted(skills.values()))
    for weapon in character.weapons:
        weapon.skill = proper_name(weapon.skill, own)
        learn_homebrew_skill(character, weapon.skill, options)
    if any(map(is_alias, character.skill_abilities)):
        _spell_abilities(character, options)


def _spell_abilities(character: Character, options: Options | None) -> None:
    """Move an ability from an alias to the book's skill, if the character uses only the book's skill."""
    in_use = {
        name_key(name) for name in own_skills(options, character.skills, [one.skill for one in character.weapons])
    }
    for name in list(character.skill_abilities):
        if name_key(name) not in in_use and proper_name(name) in character.skills:
            character.skill_abilities.setdefault(proper_name(name), character.skill_abilities.pop(name))


def _check_state(character: Character, problems: Problems) -> None:
    name = called(character)
    health = character.health
    condition = character.condition
    if health > character.max_health:
        problems.add("health", f"{name} has Health {health}, above their full Health of {character.max_health}.")
    if character.stunt_points > character.max_stunt_points:
        problems.add(
            "stuntPoints",
            f"{name} has more Stunt Points left than the {character.max_stunt_points} that they start with.",
        )
    if condition in (Condition.DYING, Condition.DEAD) and health and character.effective is None:
        problems.add("condition", f"{name} cannot be {condition.name.lower()} with Health {health}. Change either.")
    _follow_health(character)


def _follow_health(character: Character) -> None:
    """Make the condition and injuries agree with Health.

    A virtual tabletop may change only Health, and send everything else back as it came.
    """
    health = character.health
    condition = character.condition
    if not health and condition == Condition.ACTIVE:
        character.condition = Condition.DEAD if character.npc else Condition.DYING
    elif not health and condition == Condition.UNCONSCIOUS:
        character.injuries = character.injuries or Injuries()
    elif health and condition != Condition.ACTIVE and (condition != Condition.UNCONSCIOUS or character.injuries):
        wake(character)
    trim_injuries(character)


def trim_injuries(character: Character) -> None:
    """Limit non-lethal damage to the Health lost. At full Health, drop all injuries but the healers' waits."""
    health = character.health
    if injuries := character.injuries:
        injuries.non_lethal = max(0, min(injuries.non_lethal, character.max_health - health))
        if health == character.max_health:
            character.injuries = Injuries(healer_waits=injuries.healer_waits) if injuries.healer_waits else None


def wake(character: Character) -> None:
    character.condition = Condition.ACTIVE
    if character.afflictions:
        character.afflictions.unconscious_minutes = 0


def require_active(character: Character, field: str = "") -> None:
    if character.condition != Condition.ACTIVE:
        message = f"{called(character)} is {character.condition.name.lower()} and cannot act."
        raise addressed(not_allowed("CANNOT_ACT", message, field), about=[character])
