"""What a character carries, and what it changes (pp.39-47).

Gear is never added into a character's own figures. Its effects stay on the item and are summed when they are needed,
so a character can pass through any number of calls, and dropping an item takes its effects with it.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeVar

from protobuf import Message

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog, name_key, one_named, suggestion
from starkeeper.core.wording import Term, quoted, sum_of
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.check_service_pb import Situation
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.skills import is_alias, proper_name

Figure = Literal["defence", "move", "strong", "psi_defence", "fast_healing"]
Kit = TypeVar("Kit", Weapon, Gear)
UNARMED = catalog.WEAPONS.find("Unarmed")
WEAPON_FIGURES = ("skill", "damage", "range", "thrown_range", "poison", "natural", "cost", "energy")
GEAR_FIGURES = ("effects", "fitted", "cost")
ENERGY_SHIELD = re.compile(r"(?:personal )?energy[ -]shield(?: ?\+?\d+)?", re.IGNORECASE)
_ENERGY_WEAPON = re.compile(r"\b(?:laser|plasma|anti-?matter|energy)", re.IGNORECASE)
_RIFLE = re.compile(r"\b(?:rifle|ACR)\b(?! grenade)", re.IGNORECASE)
_GRENADES = [weapon for weapon in catalog.WEAPONS if weapon.round]


def fill_in(character: Character, options: Options | None) -> None:
    """Fill in the missing figures of each weapon and piece of gear from the catalogue."""
    if character.weapons or character.gear:
        weapons = catalog.weapons(options)
        gear = catalog.gear(options)
        for weapon in character.weapons:
            fill_weapon(weapon, weapons, gear)
        for item in character.gear:
            fill_gear(item, gear)


def _take(carried: Message[Any], entry: Message[Any], *figures: str) -> None:
    for figure in figures:
        # Reading a figure is ten times as quick as `has_field`, and any that is not zero is set.
        if not getattr(carried, figure) and entry.has_field(figure) and not carried.has_field(figure):
            setattr(carried, figure, getattr(entry, figure))


def fill_weapon(weapon: Weapon, weapons: Catalog[Weapon], gear: Catalog[Gear]) -> Weapon:
    if entry := weapons.get(weapon.name):
        if name_key(weapon.name) == name_key(entry.name):
            weapon.name = entry.name
        _take(weapon, entry, *WEAPON_FIGURES)
    if not is_alias(weapon.skill):  # Whoever wields it may have a skill of their own by that name.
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
    effects = item.effects
    if effects and effects.defence and ENERGY_SHIELD.fullmatch(item.name) and not effects.has_field("energy_only"):
        effects.energy_only = True
    return item


def new_weapon(name: str, options: Options | None = None, field: str = "") -> Weapon:
    """Return the catalogue's weapon, ready to carry."""
    weapons = catalog.weapons(options)
    entry = weapons.find(name, field)
    weapon = Weapon(name=entry.name, notes=entry.notes, attachments=[copy_of(item) for item in entry.attachments])
    return fill_weapon(weapon, weapons, catalog.gear(options))


def _named(things: Sequence[Kit], name: str, known: Catalog[Kit]) -> Kit | None:
    """Return the thing with this name, or with the book's other name for it: `Pistol` finds an Auto Pistol."""
    if found := one_named(name, things):
        return found
    entry = known.get(name)
    return next((thing for thing in things if known.get(thing.name) is entry), None) if entry else None


def carried_weapon(character: Character, name: str) -> Weapon | None:
    return _named(character.weapons, name, catalog.WEAPONS)


def gear_named(gear: list[Gear], name: str) -> Gear | None:
    return _named(gear, name, catalog.GEAR)


def carried_gear(character: Character, name: str) -> Gear | None:
    return gear_named(character.gear, name)


def use_up(character: Character, item: Gear) -> None:
    item.quantity -= 1
    character.gear = [kept for kept in character.gear if kept.quantity]


def _grenades(character: Character, options: Options | None) -> list[Weapon]:
    """Return a weapon for each kind of rifle grenade that they have to hand. Its `round` names the gear."""
    if not character.gear:
        return []
    kinds = catalog.weapons(options) if options and options.homebrew else _GRENADES
    found = []
    for kind in kinds:
        if kind.round and (item := carried_gear(character, kind.round)) and not item.stowed:
            grenade = new_weapon(kind.name, options)
            grenade.round = item.name
            found.append(grenade)
    return found


def weapons_to_hand(character: Character, options: Options | None = None) -> list[Weapon]:
    """Return their weapons, and the grenades that they have a round and a rifle for (ruling `rifle-grenades`)."""
    grenades = _grenades(character, options)
    if grenades and any(_RIFLE.search(weapon.name) for weapon in character.weapons):
        return character.weapons + [one for one in grenades if not carried_weapon(character, one.name)]
    return list(character.weapons)


def spend_round(character: Character, weapon: Weapon) -> bool:
    """Use up a round if the weapon is a rifle grenade, and return whether it is one."""
    item = carried_gear(character, weapon.round) if weapon.round else None
    if item is not None:
        use_up(character, item)
    return item is not None


def find_weapon(character: Character, name: str, field: str = "", options: Options | None = None) -> Weapon:
    """Return the weapon to hand of that name. Everyone has `UNARMED`, which is shared: do not change it."""
    if weapon := carried_weapon(character, name):
        return weapon
    if catalog.WEAPONS.get(name) is UNARMED:
        return UNARMED
    who = character.name or "The character"
    to_hand = weapons_to_hand(character, options)
    for grenade in _grenades(character, options):
        if name_key(name) in (name_key(grenade.name), name_key(grenade.round)):
            if weapon := one_named(grenade.name, to_hand):
                return weapon
            raise not_allowed("NOT_CARRIED", f"{who} carries no rifle to fire a {grenade.name} from.", field)
    hint = suggestion(name, [*(weapon.name for weapon in to_hand), UNARMED.name])
    raise not_allowed("NOT_CARRIED", f"{who} carries no {quoted(name)}.{hint}", field)


def is_energy(weapon: Weapon) -> bool:
    """Whether an energy shield counts against it (ruling `energy-shield`)."""
    return weapon.energy if weapon.has_field("energy") else bool(_ENERGY_WEAPON.search(weapon.name))


def skill_of(weapon: Weapon) -> str:
    if not weapon.skill:
        hint = suggestion(weapon.name, (entry.name for entry in catalog.WEAPONS))
        message = f"{quoted(weapon.name)} is not in the catalogue, so it needs its own skill and damage.{hint}"
        raise invalid("UNKNOWN_NAME", message)
    return weapon.skill


def slot_of(item: Gear) -> str:
    """Return the key of an item's slot. Items with the same key do not stack."""
    return name_key((item.effects and item.effects.slot) or item.name)


def _worth(item: Gear) -> tuple[int, int, int, str]:
    """Return an item's rank within its slot, so that the order of the list never matters (ruling `one-suit`)."""
    effects = item.effects
    assert effects is not None
    to_rolls = effects.strong_rolls + effects.psi_rolls + effects.poison_rolls + sum(effects.skills.values())
    return item.cost, effects.defence, effects.move + effects.strong + effects.psi_defence + to_rolls, item.name


def counting(gear: list[Gear]) -> list[Gear]:
    """Return the gear whose effects count: the best item in each slot that is not stowed."""
    best: dict[str, Gear] = {}
    for item in gear:
        if item.effects is not None and not item.stowed:
            slot = slot_of(item)
            if slot not in best or _worth(item) > _worth(best[slot]):
                best[slot] = item
    return list(best.values())


def in_use(gear: list[Gear]) -> list[tuple[str, GearEffects]]:
    """Return the name and the effects of each item that counts."""
    return [(item.name, item.effects) for item in counting(gear) if item.effects is not None]


def terms(character: Character, figure: Figure) -> list[Term]:
    """Return what each piece of gear adds to a figure. Strong stops at the species' limit (p.58)."""
    found = [(name, value) for name, effects in in_use(character.gear) if (value := getattr(effects, figure))]
    return _within_strong_cap(character, found) if figure == "strong" else found


def _within_strong_cap(character: Character, gains: list[Term]) -> list[Term]:
    if not (character.traits and character.traits.strong_cap):
        return gains
    room = character.traits.strong_cap - character.strong
    allowed = []
    for name, value in gains:
        if room > 0:
            allowed.append((name, min(value, room)))
        room -= value
    return allowed


def bonus(character: Character, figure: Figure) -> int:
    return sum_of(terms(character, figure)) if character.gear else 0


def energy_shielding(character: Character) -> int:
    """Return how much of their gear's Defence counts only against energy weapons."""
    return sum([effects.defence for _, effects in in_use(character.gear) if effects.energy_only])


def _skill_bonus(effects: GearEffects, skill: str, own: Collection[str]) -> int:
    if not skill or not effects.skills:
        return 0
    name = proper_name(skill, own)
    wanted = name_key(name), name_key(name.partition("(")[0])
    return sum(value for known, value in effects.skills.items() if name_key(proper_name(known, own)) in wanted)


def roll_terms(character: Character, skill: str, ability: Ability, situation: Situation) -> list[Term]:
    using = set()
    for name in situation.using:
        item = carried_gear(character, name)
        if item is None or item.stowed:
            message = f"{character.name or 'The character'} has no {quoted(name)} to hand. Add or unstow it."
            raise not_allowed("NOT_CARRIED", message, "situation.using")
        using.add(item.name)
    suited = [item for item in character.gear if item.effects and (not item.effects.only_for or item.name in using)]
    muscle = dict(terms(character, "strong")) if ability == Ability.STRONG else {}
    found = []
    for name, effects in in_use(suited):
        if _is_loose_attachment(name):
            continue
        value = _skill_bonus(effects, skill, character.skill_abilities) + (
            effects.poison_rolls if situation.poison else 0
        )
        if ability == Ability.STRONG:
            # Motors in a suit or an arm are no help against poison.
            value += muscle.get(name, 0) + (0 if situation.poison else effects.strong_rolls)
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


def attachment_terms(weapon: Weapon, skill: str, own: Collection[str] = ()) -> list[Term]:
    bonuses = ((name, _skill_bonus(effects, skill, own)) for name, effects in in_use(weapon.attachments))
    return [(name, value) for name, value in bonuses if value]


def spares_friends(weapon: Weapon) -> bool:
    """Whether a Smart Link stops it firing at its owner's side (p.47)."""
    return any(effects.spares_friends for _, effects in in_use(weapon.attachments))
