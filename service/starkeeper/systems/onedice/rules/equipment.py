"""What a character carries, and what it changes (pp.39-47).

Gear is never added into a character's own figures. Its effects stay on the item and are summed when they are needed,
so a character can pass through any number of calls, and dropping an item takes its effects with it.
"""

from typing import Any, Literal

from protobuf import Message

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog, name_key, suggestion
from starkeeper.core.wording import Term, quoted
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.skills import proper_name

Figure = Literal["defence", "move", "strong", "psi_defence", "fast_healing"]
UNARMED = catalog.WEAPONS.find("Unarmed")


def fill_in(character: Character, options: Options | None) -> None:
    """Give each weapon and piece of gear whatever figures it lacks and the catalogue has."""
    if character.weapons or character.gear:
        weapons = catalog.weapons(options)
        gear = catalog.gear(options)
        for weapon in character.weapons:
            fill_weapon(weapon, weapons, gear)
        for item in character.gear:
            fill_gear(item, gear)


def _take(carried: Message[Any], entry: Message[Any], *figures: str) -> None:
    for figure in figures:
        if entry.has_field(figure) and not carried.has_field(figure):
            setattr(carried, figure, getattr(entry, figure))


def fill_weapon(weapon: Weapon, weapons: Catalog[Weapon], gear: Catalog[Gear]) -> Weapon:
    if entry := weapons.get(weapon.name):
        if name_key(weapon.name) == name_key(entry.name):
            weapon.name = entry.name
        weapon.skill = weapon.skill or entry.skill
        _take(weapon, entry, "damage", "range", "thrown_range", "poison", "natural", "cost")
    weapon.skill = proper_name(weapon.skill)
    for attachment in weapon.attachments:
        fill_gear(attachment, gear)
    return weapon


def fill_gear(item: Gear, gear: Catalog[Gear]) -> Gear:
    item.quantity = item.quantity or 1
    if entry := gear.get(item.name):
        if name_key(item.name) == name_key(entry.name):
            item.name = entry.name
        if item.effects is None and entry.effects is not None:
            item.effects = copy_of(entry.effects)
        _take(item, entry, "fitted", "cost")
    return item


def new_weapon(name: str, options: Options | None = None, field: str = "") -> Weapon:
    """Return the catalogue's weapon, ready to carry."""
    weapons = catalog.weapons(options)
    entry = weapons.find(name, field)
    weapon = Weapon(name=entry.name, notes=entry.notes, attachments=[copy_of(item) for item in entry.attachments])
    return fill_weapon(weapon, weapons, catalog.gear(options))


def _same(name: str, other: str, known: Catalog[Weapon] | Catalog[Gear]) -> bool:
    entry = known.get(name)
    return name_key(name) == name_key(other) or (entry is not None and entry is known.get(other))


def carried_weapon(character: Character, name: str) -> Weapon | None:
    exact = (weapon for weapon in character.weapons if name_key(weapon.name) == name_key(name))
    alike = (weapon for weapon in character.weapons if _same(name, weapon.name, catalog.WEAPONS))
    return next(exact, None) or next(alike, None)


def gear_named(gear: list[Gear], name: str) -> Gear | None:
    return next((item for item in gear if _same(name, item.name, catalog.GEAR)), None)


def carried_gear(character: Character, name: str) -> Gear | None:
    return gear_named(character.gear, name)


def find_weapon(character: Character, name: str, field: str = "") -> Weapon:
    """Return the character's weapon of that name. Everyone has `UNARMED`, which is shared: do not change it."""
    if weapon := carried_weapon(character, name):
        return weapon
    if catalog.WEAPONS.get(name) is UNARMED:
        return UNARMED
    hint = suggestion(name, [*(weapon.name for weapon in character.weapons), UNARMED.name])
    raise not_allowed("NOT_CARRIED", f"{character.name or 'The character'} carries no {quoted(name)}.{hint}", field)


def skill_of(weapon: Weapon) -> str:
    if not weapon.skill:
        hint = suggestion(weapon.name, (entry.name for entry in catalog.WEAPONS))
        message = f"{quoted(weapon.name)} is not in the catalogue, so it needs its own skill and damage.{hint}"
        raise invalid("UNKNOWN_NAME", message)
    return weapon.skill


def in_use(gear: list[Gear]) -> list[tuple[str, GearEffects]]:
    """Return the name and effects of whatever counts: nothing stowed, nothing twice, and the dearest in each slot."""
    best: dict[str, Gear] = {}
    for item in gear:
        if item.effects is not None and not item.stowed:
            slot = name_key(item.effects.slot or item.name)
            if slot not in best or item.cost > best[slot].cost:
                best[slot] = item
    return [(item.name, item.effects) for item in best.values() if item.effects is not None]


def terms(character: Character, figure: Figure) -> list[Term]:
    return [(name, value) for name, effects in in_use(character.gear) if (value := getattr(effects, figure))]


def bonus(character: Character, figure: Figure) -> int:
    return sum([value for _, value in terms(character, figure)]) if character.gear else 0


def _skill_bonus(effects: GearEffects, skill: str) -> int:
    if not skill or not effects.skills:
        return 0
    name = proper_name(skill)
    wanted = name_key(name), name_key(name.partition("(")[0])
    return sum(value for known, value in effects.skills.items() if name_key(proper_name(known)) in wanted)


def roll_terms(character: Character, skill: str, ability: Ability, situation: Situation) -> list[Term]:
    using = set()
    for name in situation.using:
        item = carried_gear(character, name)
        if item is None or item.stowed:
            message = f"{character.name or 'The character'} has no {quoted(name)} to hand. Add or unstow it."
            raise not_allowed("NOT_CARRIED", message, "situation.using")
        using.add(item.name)
    found = []
    for name, effects in in_use(character.gear):
        if (effects.only_for and name not in using) or _is_loose_attachment(name):
            continue
        value = _skill_bonus(effects, skill) + (effects.poison_rolls if situation.poison else 0)
        if ability == Ability.STRONG:
            # Motors in a suit or an arm are no help against poison.
            value += effects.strong + (0 if situation.poison else effects.strong_rolls)
        elif ability == Ability.PSI:
            value += effects.psi_rolls
        if value:
            found.append((name, value))
    return found


def skill_terms(character: Character, skill: str) -> list[Term]:
    """Return what gear adds to a skill itself, whichever ability or ship it is rolled with."""
    return roll_terms(character, skill, Ability.UNSPECIFIED, Situation()) if character.gear else []


def _is_loose_attachment(name: str) -> bool:
    return (entry := catalog.GEAR.get(name)) is not None and entry.category == "Attachment"


def attachment_terms(weapon: Weapon, skill: str) -> list[Term]:
    return [(name, value) for name, effects in in_use(weapon.attachments) if (value := _skill_bonus(effects, skill))]


def spares_friends(weapon: Weapon) -> bool:
    """Whether a Smart Link stops it firing at its owner's side (p.47)."""
    return any(effects.spares_friends for _, effects in in_use(weapon.attachments))
