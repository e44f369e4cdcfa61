"""A character's rolls, kit and traits in words, for printed sheets and for views."""

from starkeeper.core.errors import CallError
from starkeeper.core.wording import listing, sum_of
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Poison, Weapon
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules.characters import effective_defence, score, traits_of
from starkeeper.systems.onedice.rules.checks import weapon_attempt

POISONS = {Poison.LETHAL: "Poison: one die of damage", Poison.STUNNING: "Poison: stuns for one die of rounds"}


def roll_bonus(character: Character, skill: str, ability: Ability) -> int:
    gear = equipment.roll_terms(character, skill, ability, Situation())
    return score(character, ability) + character.skills.get(skill, 0) + sum_of(gear)


def attack_bonus(character: Character, weapon: Weapon, thrown: bool = False) -> int | None:
    """Return None for a weapon that the character has no way to roll for."""
    try:
        attack = weapon_attempt(character, weapon, thrown=thrown)
    except CallError:
        return None
    # Leave out penalties that wear off, so that a printed sheet stays right. It lists them as conditions.
    return attack.bonus - sum_of(afflictions.penalties(character))


def effects_text(effects: GearEffects) -> str:
    figures = [
        ("Defence against energy" if effects.energy_only else "Defence", effects.defence),
        ("Move", effects.move),
        ("Strong", effects.strong),
        ("Strong rolls", effects.strong_rolls),
        *sorted(effects.skills.items()),
        ("Psi rolls", effects.psi_rolls),
        ("enemy psionics", -effects.psi_defence),
        ("against poison", effects.poison_rolls),
    ]
    parts = [f"{value:+} {name}" for name, value in figures if value]
    if effects.fast_healing:
        parts.append("heals twice as fast")
    text = ", ".join(parts)
    return f"{text} for {effects.only_for}" if effects.only_for else text


def traits(character: Character) -> list[tuple[str, str]]:
    """Return the name and the effect of each trait that matters in play."""
    own = traits_of(character)
    shielded = f"Defence {effective_defence(character)} against energy weapons"
    rows = [
        (equipment.energy_shielding(character), "Shielded", shielded),
        (own.psi_defence, "Alien mind", f"-{own.psi_defence} to psionics against them"),
        (own.social_penalty, "Distrusted", f"-{own.social_penalty} to social rolls with other species"),
        (own.light_penalty, "Weak eyes", f"-{own.light_penalty} by sight in the light without glasses"),
        (own.dissolves, "Dissolves", "Any damage destroys it"),
        (own.psi_skills, "Limited psi", f"Only {listing(own.psi_skills)}"),
        (character.high_gravity_native, "High-gravity native", "No penalty there; +1 Strong and +20 Move in less"),
    ]
    return [(name, effect) for applies, name, effect in rows if applies]


def limits(character: Character) -> list[tuple[str, str]]:
    """Return the name and the effect of each limit that their species puts on going up a level."""
    own = traits_of(character)
    rows = [
        (own.no_psi, "No psi", "Can never gain it"),
        (own.strong_cap, "Slight", f"Strong stops at {own.strong_cap}"),
        (own.quick_cap, "Slow", f"Quick stops at {own.quick_cap}"),
    ]
    return [(name, effect) for applies, name, effect in rows if applies]


def gear_details(gear: list[Gear]) -> list[str]:
    """Return a description of each piece of gear: what it changes, and whether it is in use."""
    counting = {name for name, _ in equipment.in_use(gear)}

    def detail(item: Gear) -> str:
        effects = effects_text(item.effects) if item.effects else ""
        if item.stowed or (effects and item.name not in counting):
            effects = f"Not in use: {effects}" if effects else "Stowed"
        return "; ".join(filter(None, (effects, item.notes)))

    return [detail(item) for item in gear]
