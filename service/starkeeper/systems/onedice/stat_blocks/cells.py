"""The lists in a roster's cells: `Bruiser 2; Pilot 1`, `Laser Rifle (with Sights)`, `Medi-Pack x2`."""

import re

from starkeeper.core.names import Catalog
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.systems.onedice.people import catalogs, equipment
from starkeeper.systems.onedice.stat_blocks.amounts import unreadable
from starkeeper.systems.onedice.stat_blocks.entries import SKILL, Entry
from starkeeper.systems.onedice.stat_blocks.figures import GAP
from starkeeper.systems.onedice.stat_blocks.spelling import skill_named, tidy

_UNIT = r"(?:[ckm]?m|kg|ft|foot|feet|met(?:re|er)s?|lit(?:re|er)s?|days?) "
_COUNTED = re.compile(
    rf"(?:(?P<before>\d{{1,9}}) ?[x×]? (?!{_UNIT}))?(?P<name>.+?)(?:(?: [x×]|×) ?(?P<after>\d{{1,9}}))?", re.IGNORECASE
)
_ASIDE = re.compile(r"(.+) ?\(([^()]*)\)")
_DETAIL = re.compile(r"(damage|range|thrown|defen[cs]e|move):? ?([+-]?\d{1,9})(?: ?m)?", re.IGNORECASE)


def read_skills(cell: str, entry: Entry) -> None:
    text, at = tidy(cell), 0
    while (gap := GAP.match(text, at)) and (at := gap.end()) < len(text):
        if not (match := SKILL.match(text, at)):
            raise unreadable(f"{quoted(re.split('[,;]', text[at:])[0])} is not a skill with its rank, such as Pilot 2.")
        entry.add_skill(match)
        at = match.end()


def _items(cell: str, catalog: Catalog[Weapon] | Catalog[Gear]) -> list[tuple[str, int, list[str]]]:
    """Return the name, count and bracketed details of each thing. Commas divide them only if nothing else does."""
    text = tidy(cell)
    marks = ";\n" if re.search("[;\n]", text) or catalog.get(text) else ","
    found = []
    for piece in filter(None, map(str.strip, re.findall(rf"(?:\([^()]{{0,1200}}\)|[^{marks}])+", text))):
        if len(piece) > 1500:
            raise unreadable(f"{quoted(piece)} is too long for the name of something carried.")
        counted = _COUNTED.fullmatch(piece)
        assert counted is not None
        name, count, details = counted["name"], counted["after"] or counted["before"], []
        if not catalog.get(name) and (aside := _ASIDE.fullmatch(name)):
            name, details = aside[1].strip(), [detail.strip() for detail in aside[2].split(",") if detail.strip()]
        if not count and len(details) == 1 and details[0].lower().lstrip("x×").isdecimal():
            count = details.pop().lower().lstrip("x×")[:9]
        found.append((name, int(count or 1), details))
    return found


def read_weapons(cell: str, entry: Entry) -> None:
    weapons, skills = catalogs.weapons(entry.options), catalogs.skills(entry.options)
    species = catalogs.species(entry.options).get(entry.character.species)
    own_skills = {*entry.character.skills, *(species.skill_abilities if species else ())}
    for name, count, details in _items(cell, weapons):
        if not 0 < count <= 100 - len(entry.character.weapons):
            raise unreadable(f"A character can have up to 100 weapons, and cannot have {count} more of {quoted(name)}.")
        for _ in range(count):
            weapon, notes = Weapon(name=name), []
            for detail in details:
                figure = _DETAIL.fullmatch(detail)
                if figure and (label := figure[1].lower()) in ("damage", "range", "thrown"):
                    setattr(weapon, "thrown_range" if label == "thrown" else label, int(figure[2]))
                elif detail.lower().startswith("with "):
                    weapon.attachments.append(Gear(name=detail[5:]))
                elif detail.lower() == "natural":
                    weapon.natural = True
                elif skills.get(skill := skill_named(detail)) or skill in own_skills:
                    weapon.skill = skill
                else:
                    notes.append(detail)
            weapon.notes = ", ".join(notes)
            entry.character.weapons.append(weapon)
            entry.give_range(weapon)
        if not weapon.skill and not weapons.get(name):
            hint = entry.hint(name, weapons) or " Write it like Zapper (Shooting, Damage 4, Range 30)."
            entry.warnings.append(
                f"{quoted(name)} is not in the catalogue and has no skill, so it cannot attack.{hint}"
            )


def read_gear(cell: str, entry: Entry) -> None:
    catalog = catalogs.gear(entry.options)
    for name, count, details in _items(cell, catalog):
        if not count or len(entry.character.gear) >= 200:
            raise unreadable(f"A character can have 200 kinds of gear, and at least one of each: see {quoted(name)}.")
        item, notes = Gear(name=name, quantity=count), []
        for detail in details:
            figure = _DETAIL.fullmatch(detail)
            if figure and (label := figure[1].lower().replace("se", "ce")) in ("defence", "move"):
                item.effects = item.effects or GearEffects()
                setattr(item.effects, label, int(figure[2]))
            elif detail.lower() in ("stowed", "fitted"):
                setattr(item, detail.lower(), True)
            else:
                notes.append(detail)
        item.notes = ", ".join(notes)
        entry.character.gear.append(item)
        if catalogs.weapons(entry.options).get(name):
            entry.warnings.append(f"{quoted(name)} is a weapon, and can attack only from the Weapons column.")
        elif not item.effects and not catalog.get(name) and (hint := entry.hint(name, catalog)):
            entry.warnings.append(f"{quoted(name)} is not in the catalogue, so it changes no figure.{hint}")


def _with_details(name: str, details: list[str], catalog: Catalog[Weapon] | Catalog[Gear]) -> str:
    shown = ", ".join(filter(None, details))
    return f"{name} ({shown})" if shown or (name.endswith(")") and not catalog.get(name)) else name


def weapon_text(weapon: Weapon) -> str:
    usual = equipment.fill_weapon(Weapon(name=weapon.name), catalogs.WEAPONS, catalogs.GEAR)
    details = [weapon.skill if weapon.skill != usual.skill else ""]
    for label, figure in (("Damage", "damage"), ("Range", "range"), ("Thrown", "thrown_range")):
        if getattr(weapon, figure) != getattr(usual, figure):
            details.append(f"{label} {getattr(weapon, figure)}")
    details += [f"with {item.name}" for item in weapon.attachments]
    details += ["natural" if weapon.natural and not usual.natural else "", weapon.notes]
    return _with_details(weapon.name, details, catalogs.WEAPONS)


def gear_text(item: Gear) -> str:
    usual, details = equipment.fill_gear(Gear(name=item.name), catalogs.GEAR), []
    if item.effects and item.effects != usual.effects:
        figures = (("Defence", item.effects.defence), ("Move", item.effects.move))
        details = [f"{label} {value:+}" for label, value in figures if value]
    details += ["fitted" if item.fitted and not usual.fitted else "", "stowed" if item.stowed else "", item.notes]
    text = _with_details(item.name, details, catalogs.GEAR)
    return f"{text} x{item.quantity}" if item.quantity > 1 else text


def list_text(items: list[str]) -> str:
    text = "; ".join(items)
    return f"{text};" if len(items) == 1 and "," in re.sub(r"\([^()]*\)", "", text) else text
