"""Reads the lists in a roster's cells: `Bruiser 2; Pilot 1`, `Laser Rifle (with Sights)`, `Medi-Pack x2`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog, name_key
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.amounts import NUMBER, read_number, unreadable
from starkeeper.systems.onedice.rules.slips import lookalike
from starkeeper.systems.onedice.rules.stat_blocks.entries import SKILL, Entry
from starkeeper.systems.onedice.rules.stat_blocks.figures import GAP
from starkeeper.systems.onedice.rules.stat_blocks.spelling import tidy

_UNIT = r"(?:[ckm]?m|kg|ft|foot|feet|met(?:re|er)s?|lit(?:re|er)s?|days?) "
_COUNTED = re.compile(
    rf"(?:(?P<before>{NUMBER}) ?[x×]? (?!{_UNIT}))?(?P<name>.+?)(?:(?: [x×]|×) ?(?P<after>{NUMBER}))?", re.IGNORECASE
)
_ASIDE = re.compile(r"(.+) ?\(([^()]*)\)")
_FIGURE_LABEL = "damage|dmg|range|thrown|defen[cs]e|def|move"
_DETAIL = re.compile(rf"({_FIGURE_LABEL}):? ?([+-]?)({NUMBER})(?: ?m)?", re.IGNORECASE)
_LIKE_A_FIGURE = re.compile(rf"\b(?:{_FIGURE_LABEL})\b:? ?[+-]?d?\d|\d (?:to )?(?:{_FIGURE_LABEL})\b", re.IGNORECASE)
_THOUSANDS_COMMA = r"(?<=\d),\d{3}(?!\d)"
_ONE_DETAIL = re.compile(rf"(?:{_THOUSANDS_COMMA}|[^,])+")
_LABELS = {"dmg": "damage", "thrown": "thrown_range", "defense": "defence", "def": "defence"}
_BONUS = re.compile(r"[+-]\d{1,3}")
_NAMED_BONUS = re.compile(r"(?:(?P<name>.+?) ?)??(?P<bonus>\+\d{1,3})(?: (?:to )?def(?:en[cs]e)?)?", re.IGNORECASE)
_ARMS_AND_ARMOUR = re.compile(r"\b(?:rifle|pistol|shotgun|carbine|blaster|sword|armou?r)s?(?: \+\d+)?$", re.IGNORECASE)
NO_EFFECT = "no effect"
ENERGY_ONLY = "energy only"


def read_skills(cell: str, entry: Entry) -> None:
    text = tidy(cell)
    at = 0
    while (gap := GAP.match(text, at)) and (at := gap.end()) < len(text):
        if not (match := SKILL.match(text, at)):
            raise unreadable(f"{quoted(re.split('[,;]', text[at:])[0])} is not a skill with its rank, such as Pilot 2.")
        entry.add_skill(match)
        at = match.end()


class _Item(NamedTuple):
    """One weapon or piece of gear, as it is written."""

    name: str
    quantity: int
    details: list[str]
    """The comma-separated parts in its brackets."""


def _items(cell: str, *lists: Catalog[Weapon] | Catalog[Gear]) -> list[_Item]:
    """Split a cell into its items, at semicolons and line breaks, or else at commas."""
    text = tidy(cell)
    separators = ";\n" if re.search("[;\n]", text) or _is_listed(text, lists) else ","
    pieces = re.findall(rf"(?:\([^()]{{0,1200}}\)|{_THOUSANDS_COMMA}|[^{separators}])+", text)
    return [_item(piece.strip(), lists) for piece in pieces if piece.strip()]


def _is_listed(name: str, lists: Sequence[Catalog[Weapon] | Catalog[Gear]]) -> bool:
    return any(entries.get(name) for entries in lists)


def _item(piece: str, lists: Sequence[Catalog[Weapon] | Catalog[Gear]]) -> _Item:
    """Read `Medi-Pack x2`, `2 Medi-Pack`, `Medi-Pack (2)` or `Laser Rifle (with Sights)`."""
    if len(piece) > 1500:
        raise unreadable(f"{quoted(piece)} is too long for the name of something carried.")
    counted = _COUNTED.fullmatch(piece)
    assert counted is not None
    name = counted["name"]
    count = counted["after"] or counted["before"]
    details = []
    if not _is_listed(name, lists) and (aside := _ASIDE.fullmatch(name)):
        name = aside[1].strip()
        details = [detail.strip() for detail in _ONE_DETAIL.findall(aside[2]) if detail.strip()]
    if not count and len(details) == 1 and (in_brackets := re.fullmatch(f"[xX×]?({NUMBER})", details[0])):
        return _Item(name, read_number(in_brackets[1]), [])
    return _Item(name, read_number(count or "1"), details)


def read_weapons(cell: str, entry: Entry) -> None:
    weapons = catalog.weapons(entry.options)
    gear = catalog.gear(entry.options)
    for typed, count, details in _items(cell, weapons, gear):
        described = any(_is_skill(detail, entry) or detail.lower() == NO_EFFECT for detail in details)
        name = typed if described else entry.spelt(typed, weapons, gear)
        weapon = weapons.get(name)
        if weapon and weapon.round and count > 1 and not described:
            _add_gear(weapon.round, count, details, entry)
        elif gear.get(name) and not (described or weapon):
            _add_gear(name, count, details, entry)
        elif NO_EFFECT in map(str.lower, details) or (entry.exported and not (described or weapon)):
            entry.warnings.append(f"{quoted(name)} cannot attack, so it is listed with the gear.")
            _add_gear(name, count, [*details, NO_EFFECT], entry)
        else:
            _add_weapons(name, count, details, entry)


def read_gear(cell: str, entry: Entry) -> None:
    weapons = catalog.weapons(entry.options)
    gear = catalog.gear(entry.options)
    for typed, count, details in _items(cell, gear, weapons):
        name = typed if _is_described(details) else entry.spelt(typed, gear, weapons)
        if _is_described(details) or gear.get(name):
            _add_gear(name, count, details, entry)
        elif weapons.get(name) or any(_figure(detail)[0] == "damage" for detail in details):
            _add_weapons(name, count, details, entry)
        elif opposite := _opposite(name, gear):
            entry.warnings.append(f"{quoted(name)} is not the catalogue's {opposite.name}, and changes no figure.")
            _add_gear(name, count, details, entry)
        elif not entry.exported and (doubt := gear_doubt(name, weapons, gear)):
            raise unreadable(
                f"{quoted(name)} is not in the catalogue. {doubt} If it changes no figure, add ({NO_EFFECT})."
            )
        else:
            _add_gear(name, count, details, entry)


def read_armour(cell: str, entry: Entry) -> None:
    """Read `Power Armour`, `Plating (Defence +2)`, `Plating +2` or `+2`."""
    gear = catalog.gear(entry.options)
    for typed, count, asides in _items(cell, gear):
        details = [f"Defence {aside}" if _BONUS.fullmatch(aside) else aside for aside in asides]
        name = typed if _is_described(details) else entry.spelt(typed, gear)
        if not gear.get(name) and (bonus := _NAMED_BONUS.fullmatch(name)):
            _add_gear(bonus["name"] or "Armour", count, [f"Defence {bonus['bonus']}", *details], entry)
        elif gear.get(name) or _is_described(details):
            _add_gear(name, count, details, entry)
        else:
            advice = f"{entry.hint(name, gear)} For your own, write what it adds to Defence: Plating +2."
            raise unreadable(f"{quoted(name)} is not armour from the catalogue.{advice}")


def names_kit_or_skill(cell: str, options: Options | None) -> bool:
    """Whether a cell holds a weapon, gear with an effect, or a skill with its rank."""
    for piece in re.split("[,;\n]", tidy(cell[:500])):
        name = piece.partition("(")[0].strip()
        item = catalog.gear(options).get(name)
        skill = SKILL.fullmatch(name)
        if catalog.weapons(options).get(name) or (item and item.effects):
            return True
        if skill and skill["name"] and catalog.skills(options).get(skill["name"]):
            return True
    return False


def _opposite(name: str, gear: Catalog[Gear]) -> Gear | None:
    """Return the catalogue's `Shield +1` for a name such as `Shield -1`."""
    return gear.get(name.replace(" -", " +")) if " -" in name else None


def gear_doubt(name: str, weapons: Catalog[Weapon], gear: Catalog[Gear]) -> str:
    """Return advice for unknown gear that looks meant to change a figure. For other gear, return nothing."""
    own = "Write your own like Plating (Defence +2) or Zapper (Shooting, Damage 4, Range 30)."
    if near := lookalike(name, [*(item.name for item in gear if item.effects), *(weapon.name for weapon in weapons)]):
        return f"Did you mean {quoted(near)}? {own}"
    return own if _ARMS_AND_ARMOUR.search(name) else ""


def _figure(detail: str) -> tuple[str, int]:
    """Return the label and the value of a detail such as `Damage 4`. For any other detail, the label is empty."""
    figure = _DETAIL.fullmatch(detail)
    if figure is None:
        return "", 0
    label, sign, digits = figure.groups()
    value = -read_number(digits) if sign == "-" else read_number(digits)
    return _LABELS.get(label.lower(), label.lower()), value


def _effects(details: list[str]) -> dict[str, int]:
    return {label: value for label, value in map(_figure, details) if label in ("defence", "move")}


def _is_described(details: list[str]) -> bool:
    """Whether the writer has said what a piece of gear does."""
    return bool(_effects(details)) or NO_EFFECT in map(str.lower, details)


def _is_skill(detail: str, entry: Entry) -> bool:
    species = catalog.species(entry.options).get(entry.character.species)
    own_skills = {*entry.character.skills, *(species.skill_abilities if species else ())}
    skill = entry.named(detail)
    return skill in own_skills or catalog.skills(entry.options).get(skill) is not None


def _add_weapons(name: str, count: int, details: list[str], entry: Entry) -> None:
    weapons = catalog.weapons(entry.options)
    if not 0 < count <= catalog.MAX_WEAPONS - len(entry.character.weapons):
        limit = f"A character can have up to {catalog.MAX_WEAPONS} weapons"
        raise unreadable(f"{limit}, and cannot have {count} more of {quoted(name)}.")
    weapon = Weapon(name=name)
    notes = []
    for detail in details:
        label, value = _figure(detail)
        if label in ("damage", "range", "thrown_range"):
            setattr(weapon, label, value)
        elif attachments := _attachments(detail, entry):
            weapon.attachments += attachments
        elif detail.lower() in ("natural", "energy"):
            setattr(weapon, detail.lower(), True)
        elif _is_skill(detail, entry):
            weapon.skill = entry.named(detail)
        else:
            notes.append(detail)
    weapon.notes = _as_notes(notes, weapons.get(name), entry)
    if not (weapon.skill or weapons.get(name)):
        advice = f"{entry.hint(name, weapons)} Write your own like Zapper (Shooting, Damage 4, Range 30)."
        raise unreadable(f"{quoted(name)} is not in the catalogue and has no skill, so it could not attack.{advice}")
    entry.give_range(weapon)
    entry.character.weapons += [copy_of(weapon) for _ in range(count)]


def _attachments(detail: str, entry: Entry) -> list[Gear]:
    """Read `with Sights`, `with Sights and Smart Link`, or the bare name of an attachment from the catalogue."""
    gear = catalog.gear(entry.options)
    has_with = detail.lower().startswith("with ")
    text = detail[len("with ") :] if has_with else detail
    names = [text] if gear.get(text) else text.split(" and ")
    known = (gear.get(name) for name in names)
    if not entry.exported and all(item and name_key(item.category) == "attachment" for item in known):
        return [Gear(name=name) for name in names]
    return [Gear(name=entry.spelt(text, gear))] if has_with else []


def _as_notes(details: list[str], usual: Weapon | Gear | None, entry: Entry) -> str:
    """Join the details that were not understood, and warn of any that look meant to change a figure."""
    for detail in details:
        if _LIKE_A_FIGURE.search(detail) and not (usual and detail in usual.notes):
            advice = "Write a figure like Damage 4, Range 30 or Defence +2."
            entry.warnings.append(f"{quoted(detail)} is kept as a note, and changes no figure. {advice}")
    return ", ".join(details)


def _add_gear(name: str, count: int, details: list[str], entry: Entry) -> None:
    if not count or len(entry.character.gear) >= catalog.MAX_GEAR:
        limit = f"A character can have {catalog.MAX_GEAR} kinds of gear, and at least one of each"
        raise unreadable(f"{limit}: see {quoted(name)}.")
    item = Gear(name=name, quantity=count)
    notes = []
    if effects := _effects(details):
        item.effects = GearEffects()
        for label, value in effects.items():
            setattr(item.effects, label, value)
    elif NO_EFFECT in map(str.lower, details) and (usual := catalog.gear(entry.options).get(name)) and usual.effects:
        item.effects = GearEffects()
    for detail in details:
        if detail.lower() in ("stowed", "fitted"):
            setattr(item, detail.lower(), True)
        elif item.effects and detail.lower() == ENERGY_ONLY:
            item.effects.energy_only = True
        elif _figure(detail)[0] not in effects and detail.lower() != NO_EFFECT:
            notes.append(detail)
    item.notes = _as_notes(notes, catalog.gear(entry.options).get(name), entry)
    entry.character.gear.append(item)
