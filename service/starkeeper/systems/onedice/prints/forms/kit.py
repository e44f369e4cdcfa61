"""Reads the weapons and gear on a filled-in sheet."""

import re

from starkeeper.core.names import name_key, one_named
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.prints.forms.answers import Answers, is_nothing, number_in
from starkeeper.systems.onedice.prints.sheets import THROWN, USES_A_ROUND
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.amounts import hold_to_bounds, unreadable
from starkeeper.systems.onedice.rules.characters import effective_strong
from starkeeper.systems.onedice.rules.descriptions import POISONS, attack_bonus, effects_text
from starkeeper.systems.onedice.rules.species import kit_of, species_of
from starkeeper.systems.onedice.rules.stat_blocks.cells import read_gear
from starkeeper.systems.onedice.rules.stat_blocks.entries import Entry

_COUNTED = re.compile(r"(?P<name>.+?)(?: ?×| x)(?P<count>\d{1,3}(?:,?\d{3}){0,2})")
_EFFECT = re.compile(r"([+-]\d{1,4}) (?:to )?(.+)")
_EFFECT_FIELDS = {
    "defence": "defence",
    "defense": "defence",
    "defence against energy": "defence",
    "move": "move",
    "strong": "strong",
    "strong rolls": "strong_rolls",
    "psi rolls": "psi_rolls",
    "against poison": "poison_rolls",
}
_LONGEST_NAME = 100
_IDLE = "Not in use: "
_BY_HAND = ("close", "melee", "touch", "hand")
_RANGED_SKILLS = ("Shooting", "Archery", "Artillery")
_HAND_SKILLS = ("Blades", "Bludgeon", "Bruiser")


def read_gear_rows(answers: Answers) -> None:
    entry = answers.entry
    idle = []
    for row in answers.sheet.rows("Gear"):
        with answers.trying("Gear", row):
            name, detail = [*row, ""][:2]
            if len(name) > _LONGEST_NAME:
                raise unreadable(f"{quoted(name)} is too long for a name, which has up to {_LONGEST_NAME} characters.")
            if not detail and not one_named(name, _species_kit(entry)[1]):
                read_gear(f"{name};", entry)
                continue
            item = _item(name, detail, entry)
            hold_to_bounds(item)
            entry.character.gear.append(item)
            if detail.startswith(_IDLE):
                idle.append(item)
    equipment.fill_in(entry.character, entry.options)
    # Gear that is "Not in use" is stowed, unless a better item in its slot already explains that.
    for item in idle:
        item.stowed = any(name == item.name for name, _ in equipment.in_use(entry.character.gear))


def _species_kit(entry: Entry) -> tuple[list[Weapon], list[Gear]]:
    species = species_of(entry.character, entry.options)
    return kit_of(species, entry.options) if species else ([], [])


def _item(typed: str, detail: str, entry: Entry) -> Gear:
    counted = _COUNTED.fullmatch(typed)
    name = counted["name"] if counted else typed
    item = one_named(name, _species_kit(entry)[1]) or Gear(name=name)
    item.quantity = int(counted["count"].replace(",", "")) if counted else 1
    equipment.fill_gear(item, catalog.gear(entry.options))
    first, _, rest = detail.removeprefix(_IDLE).partition("; ")
    if first.casefold() == "stowed":
        item.stowed = True
    elif item.effects and first == effects_text(item.effects):
        pass
    elif effects := _effects(first, entry):
        item.effects = effects
    else:
        rest = detail
    item.notes = rest
    return item


def _effects(text: str, entry: Entry) -> GearEffects | None:
    """Read what `effects_text` writes. Return None if these are other words."""
    listed, _, task = text.partition(" for ")
    effects = GearEffects(only_for=task) if task else GearEffects()
    for part in listed.split(", "):
        effect = _EFFECT.fullmatch(part)
        value, name = (int(effect[1]), effect[2]) if effect else (0, part)
        if name == "heals twice as fast":
            effects.fast_healing = True
        elif effect and name == "enemy psionics":
            effects.psi_defence = -value
        elif effect and name.casefold() in _EFFECT_FIELDS:
            setattr(effects, _EFFECT_FIELDS[name.casefold()], value)
        elif effect and _is_skill(name, entry):
            effects.skills[entry.named(name)] = value
        else:
            return None
        if name.casefold() == "defence against energy":
            effects.energy_only = True
    return effects


def _is_skill(name: str, entry: Entry) -> bool:
    skill = entry.named(name)
    return skill in entry.character.skills or catalog.skills(entry.options).get(skill.partition(" (")[0]) is not None


def read_weapon_rows(answers: Answers) -> None:
    character = answers.entry.character
    for row in answers.sheet.rows("Weapons"):
        with answers.trying("Weapon", row):
            name, attack, damage, reach, notes = [*row, *[""] * 4][:5]
            if character.weapons and name == character.weapons[-1].name + THROWN:
                _set_thrown_range(character.weapons[-1], _metres(reach), answers.entry)
            elif USES_A_ROUND not in notes:  # Such a row stands for a piece of gear.
                character.weapons.append(_weapon(name, attack, damage, reach, notes, answers.entry))


def _metres(reach: str) -> int | None:
    return None if reach.casefold() in _BY_HAND else number_in("A weapon's range", reach, in_metres=True)


def _weapon(name: str, attack: str, damage: str, reach: str, notes: str, entry: Entry) -> Weapon:
    if is_nothing(name):
        raise unreadable("A weapon needs a name.")
    weapons = catalog.weapons(entry.options)
    gear = catalog.gear(entry.options)
    weapon = one_named(name, _species_kit(entry)[0]) or Weapon(name=name)
    _read_notes(weapon, notes, entry)
    weapon.name = name if weapon.skill else entry.spelt(name, weapons)
    if (figure := number_in(f"The damage of {quoted(name)}", damage)) is not None:
        weapon.damage = figure
    equipment.fill_weapon(weapon, weapons, gear)
    metres = _metres(reach)
    weapon.skill = weapon.skill or _skill_behind(weapon, number_in("Attack", attack), metres, entry)
    if weapon.skill == "Throw" and not weapon.range:
        _set_thrown_range(weapon, metres, entry)
    elif metres:
        weapon.range = metres
    entry.give_range(weapon)
    hold_to_bounds(weapon)
    return weapon


def _read_notes(weapon: Weapon, notes: str, entry: Entry) -> None:
    poisons = {words: poison for poison, words in POISONS.items()}
    attachments = {name_key(name) for one in catalog.weapons(entry.options) for name in one.takes}
    others = []
    for part in notes.split("; "):
        if part in poisons:
            weapon.poison = poisons[part]
        elif name_key(part) in attachments:
            weapon.attachments.append(Gear(name=part))
        elif part and (part == weapon.skill or (not weapon.skill and _is_skill(part, entry))):
            weapon.skill = entry.named(part)
        else:
            others.append(part)
    weapon.notes = "; ".join(others)


def _set_thrown_range(weapon: Weapon, metres: int | None, entry: Entry) -> None:
    """Work out a thrown range from the metres on the sheet.

    A catalogue weapon keeps its own range, because the printed metres go stale when the player changes Strong.
    """
    if metres and not weapon.thrown_range:
        weapon.thrown_range = max(1, metres // max(1, effective_strong(entry.character)))


def _skill_behind(weapon: Weapon, attack: int | None, metres: int | None, entry: Entry) -> str:
    """Return the skill for a weapon of the player's own, by finding one that gives the Attack written."""
    character = entry.character
    usual = _RANGED_SKILLS if metres else _HAND_SKILLS
    skills = [*(skill for skill in usual if skill in character.skills), *usual, *character.skill_abilities]
    for skill in skills if attack is not None else ():
        if attack_bonus(character, Weapon(name=weapon.name, skill=skill, attachments=weapon.attachments)) == attack:
            entry.warnings.append(
                f"{quoted(weapon.name)} is rolled with {skill}, which gives its Attack of {attack:+}."
            )
            return skill
    hint = entry.hint(weapon.name, catalog.weapons(entry.options))
    raise unreadable(
        f"{quoted(weapon.name)} is not in the catalogue.{hint} Write its skill, such as Shooting, under Notes."
    )
