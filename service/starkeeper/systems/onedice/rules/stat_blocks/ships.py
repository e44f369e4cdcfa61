"""Reads a ship's stat block (p.95): `Frigate, S 11 Q 6 H 25 D 10 Mv 5 Ju -/3 Ca 100 Cr 10/100 Sz large ...`.

Text copied from the book's PDF has lost its ligatures, so the book's names are known without them too.
"""

import re
import unicodedata

from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipCraft,
    ShipCraftKind,
    ShipCrew,
    ShipFittings,
    ShipSize,
    ShipTechLevel,
    ShipWeapon,
    ShipWeaponKind,
)
from starkeeper.systems.onedice.rules.amounts import (
    NUMBER,
    PRICE,
    hold_to_bounds,
    read_number,
    read_price,
    refuse_cut_number,
    unreadable,
)
from starkeeper.systems.onedice.rules.ships.catalog import MODELS
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.ships.standards import (
    ARRAYS,
    TORPEDOES,
    WEAPON_NAMES,
    tech_level,
)

ERA_CODES = {Era.EXPLOITATION: "E", Era.FEDERATION: "FI", Era.TRANSCENDENCE: "T"}
_START = re.compile(r"(?<![\w'’])S:? ?\d+[,; ]+[QC]:? ?\d", re.IGNORECASE)
_SHIP_ONLY = re.compile(r"\bSz:? ?(?:small|med|large|huge)|\d[,; ]+Ju:? ?[-\d]", re.IGNORECASE)
_FIGURES = {"s": "strong", "q": "quick", "c": "clever", "h": "max_health", "d": "defence", "mv": "move"}
_VALUES = {
    "mv": r"\d{1,9}",
    "ju": r"(?:- ?/ ?)?\d{1,9}|-|n/a",
    "ca": rf"{NUMBER}|-|n/a",
    "cr": rf"{NUMBER}(?: ?(?:/|-|or) ?{NUMBER})?(?: ?\([^()]{{0,80}}\))?|-|n/a",
    "sz": r"small|medium|med|large|huge",
    "lv": r"(?:basic|advanced|adv)(?: ?/ ?(?:E|FI|T)\b)*",
    "cost": PRICE,
    "wp": r"",
    "sys": r"\([^()]*\)",
    **dict.fromkeys("sqchd", r"\d{1,9}"),
}
_FIELDS = {key: re.compile(rf"[,;. ]*{key}(?![a-z]):? ?({value})", re.IGNORECASE) for key, value in _VALUES.items()}
_WEAPON = re.compile(
    r"(?:(?P<count>\d{1,9}) )?(?P<name>(?:(?!Cost\b|Lv\b|Sys\b)[^\W\d][\w'’-]* ){0,3}?"
    r"(?:(?P<torpedo>torpedo(?:es|s)?|missiles?|rockets?)|(?P<array>array|beams?|lasers?(?: cannons?)?|cannons?|guns?)"
    r"|(?P<fighter>(?:fi)?ghters?)|(?P<shuttle>shu(?:tt)?les?)|(?P<pod>pods?)|[\w'’-]+(?= ?\((?:Damage|Con|Ene)))\b)"
    r"(?: ?\((?P<kind>(?:Conventional|Energy) (?:Torpedoes|Weapon Array)|Contact Weapon)\))?"
    r"(?: ?\(Damage (?P<damage>\d{1,9})\))?",
    re.IGNORECASE,
)
_BETWEEN_WEAPONS = re.compile(r" ?(?:/|,|and\b) ?", re.IGNORECASE)
_CONVENTIONAL = re.compile("conven|rocket|missile", re.IGNORECASE)
_ENERGY = re.compile("energy|laser|beam|plasma|photon|sonic|particle", re.IGNORECASE)
_CONTACT = re.compile("chewer|claw|drill|jaw|ram|saw|tentacle", re.IGNORECASE)
_CRAFT = {"fighter": ShipCraftKind.FIGHTER, "shuttle": ShipCraftKind.SHUTTLE, "pod": ShipCraftKind.ESCAPE_POD}
SYSTEMS = {
    "Sensors": "sensors",
    "Shields": "max_shields",
    "Cloaking": "cloaking",
    "Tractor Beam": "tractor_beam",
    "Tractor Bonus": "tractor_bonus",
    "Barrages": "max_barrages",
    "Barrage Level": "barrage_level",
    "Auto-Repair": "auto_repair",
    "Fuel Extractor": "fuel_extractor",
    "Warp Reactor": "warp_reactor",
    "Sickbay": "sickbay",
}
_OWN_FIGURES = {"Creature": "creature", "Skill": "skill"}
"""These are written in `Sys (...)` too, but are fields of the ship and not of its fittings."""


def _spellings(name: str) -> set[str]:
    """Return the keys of a name, as it is spelt and as the PDF gives it: `Battleship` and `Baleship`."""
    return {name_key(name), name_key(re.sub("tt|ti|fi", "", name)), name_key(re.sub("tt|ti|fi", "", name.lower()))}


_BOOK_MODELS = {key: model for model in MODELS for key in _spellings(model.name)}
_BOOK_WEAPONS = {
    key: kind for kind, name in WEAPON_NAMES.items() for key in _spellings(name) | _spellings(name.removesuffix("es"))
}


def _tidy(text: str) -> str:
    text = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    text = " ".join(re.sub("[\u2010-\u2015\u2212]", "-", text).split())
    return re.sub(r"\bWeap-? on\b", "Weapon", text)


def is_ship_block(text: str) -> bool:
    """Whether a stat block is a ship's. Only a ship has a size or a jump."""
    return bool(_SHIP_ONLY.search(_tidy(text)))


def parse_ship(text: str, name: str = "") -> tuple[Ship, list[str]]:
    """Read a ship's block, and return the ship and any warnings.

    If `name` is given, `text` is what follows it. Any text after the figures becomes the ship's notes.
    """
    text = _tidy(text)
    if not (start := _START.search(text)):
        raise unreadable(f"{quoted(text)} does not start its figures as a ship does, such as S 5 Q 5 H 15 D 8.")
    name = ", ".join(filter(None, [name, text[: start.start()].strip(" ,:;-")]))
    book = _BOOK_MODELS.get(name_key(name))
    ship = Ship(name=book.name if book else name, model=book.name if book else "")
    warnings: list[str] = []
    seen = set()
    at = start.start()
    while found := next(((key, m) for key in _FIELDS if key not in seen and (m := _FIELDS[key].match(text, at))), None):
        key, match = found
        seen.add(key)
        at = _read_weapons(ship, text, match.end(), warnings) if key == "wp" else match.end()
        refuse_cut_number(text, match.end())
        _read_value(ship, key, match[1].lower())
    ship.notes = text[at:].strip(" ,;")
    if missing := [key.title() for key in ("s", "q", "h", "d", "sz") if key not in seen]:
        stop = f" Reading stopped at {quoted(ship.notes)}." if ship.notes else ""
        raise unreadable(f"{ship.name or 'The ship'} needs {listing(missing)}.{stop}")
    unseen = "|".join(label for label in ("Mv", "Ju", "Ca", "Cr", "Lv", "Wp", "Cost") if label.lower() not in seen)
    if re.match(r"[./-]? ?\d|(?:Mv|Ju|Ca|Cr|Sz|Lv|Wp|Sys|Cost)\b", ship.notes) or (
        unseen and re.search(rf"\b(?:{unseen})\b:? ?\S", ship.notes)
    ):
        example = "Mv 3 Ju -/1 Ca 1,000 Cr 4-10 Sz med Lv Basic Wp 2 Rockets Cost 1.5 Million"
        raise unreadable(f"Its figures cannot be read from {quoted(ship.notes[:30])} on. Write them like {example}.")
    if not ship.tech_level:
        ship.tech_level = book.tech_level if book else tech_level(ship)
    for craft, listed in zip(ship.craft, book.craft if book else [], strict=False):
        craft.model = listed.model if craft.kind == listed.kind else ""
    if ship.model == "Advanced Medium Military Spaceship" and ship.size == ShipSize.SMALL:
        ship.size = ShipSize.MEDIUM
        warnings.append("The book prints this ship as small. It is read as medium (ruling medium-military).")
    if ship.model == "Fighter" and ship.crew == ShipCrew(strong=1, max_health=2):
        ship.crew = ShipCrew(fewest=1, max_health=2)  # Its `1/2` is one or two people (ruling `crew-line`).
    hold_to_bounds(ship)
    return ready_ship(ship), warnings


def _read_value(ship: Ship, key: str, value: str) -> None:
    if value in ("", "-", "n/a"):
        return
    if key in _FIGURES:
        setattr(ship, _FIGURES[key], int(value))
    elif key == "ju":
        ship.jump = int(value.rpartition("/")[2])
        ship.early_jump = "/" in value
    elif key == "ca":
        ship.cargo_capacity = read_number(value)
    elif key == "cr":
        ship.crew = _crew(value)
    elif key == "sz":
        ship.size = next(size for size in ShipSize if size.name.lower().startswith(value))
    elif key == "lv":
        level, *codes = value.replace(" ", "").upper().split("/")
        ship.tech_level = ShipTechLevel.BASIC if level == "BASIC" else ShipTechLevel.ADVANCED
        ship.eras = [era for era, code in ERA_CODES.items() if code in codes]
    elif key == "cost":
        ship.cost = read_price(value)
    else:
        _read_systems(ship, value[1:-1])


def _crew(value: str) -> ShipCrew:
    figures, _, aside = value.partition("(")
    *first, heads = [read_number(number) for number in re.findall(NUMBER, figures)]
    crew = ShipCrew(max_health=heads)
    if first:
        setattr(crew, "strong" if "/" in figures else "fewest", first[0])
    if others := re.search(NUMBER, aside):
        crew.population = read_number(others[0])
    return crew


def _read_systems(ship: Ship, listed: str) -> None:
    fittings = ship.fittings = ShipFittings()
    fields = {name_key(label): field for label, field in (SYSTEMS | _OWN_FIGURES).items()}
    for item in filter(str.strip, listed.split(",")):
        parts = re.fullmatch(r"(no )?(.*?)(?: (\d{1,9}|basic|advanced))?", item.strip())
        assert parts is not None
        field = fields.get(name_key(parts[2]), "")
        value = parts[3] or ""
        holder = ship if field in _OWN_FIGURES.values() else fittings
        blank = getattr(type(holder)(), field, None)
        if isinstance(blank, bool) and not value:
            setattr(holder, field, not parts[1])
        elif isinstance(blank, ShipTechLevel) and value.isalpha():
            setattr(holder, field, ShipTechLevel[value.upper()])
        elif type(blank) is int and value.isdecimal():
            setattr(holder, field, int(value))
        else:
            example = "Sys (Shields 10, Sensors advanced, Warp Reactor, no Auto-Repair)"
            raise unreadable(f"{quoted(item.strip())} is not a system. Write them like this: {example}.")


def _read_weapons(ship: Ship, text: str, at: int, warnings: list[str]) -> int:
    """Read the list after `Wp`, and return where it ends."""
    if none := re.compile(r"-|n/a|none\b", re.IGNORECASE).match(text, at):
        return none.end()
    end = at
    while match := _WEAPON.match(text, at):
        if craft := next((kind for group, kind in _CRAFT.items() if match[group]), None):
            ship.craft.append(ShipCraft(kind=craft, count=int(match["count"] or 1)))
        else:
            ship.weapons.append(_weapon(match, warnings))
        end = match.end()
        if not (gap := _BETWEEN_WEAPONS.match(text, end)):
            return end
        at = gap.end()
    if end == at or "/" in text[end:at]:
        hint = "Name it as torpedoes or an array, or follow it with (Damage n)."
        raise unreadable(f"The weapon at {quoted(text[at : at + 30])} could not be read. {hint}")
    return end


def _kind_by_name(match: re.Match[str]) -> ShipWeaponKind:
    """Return the kind of weapon that a name implies, or refuse to guess.

    The kind decides the weapon's ranges, and can decide the ship's technology.
    """
    name = match["name"]
    kinds = TORPEDOES if match["torpedo"] else ARRAYS
    conventional, energy = kinds
    if _CONVENTIONAL.search(name):
        return conventional
    if _ENERGY.search(name):
        return energy
    if _CONTACT.search(name) and not (match["torpedo"] or match["array"]):
        return ShipWeaponKind.CONTACT
    choices = listing([f"({WEAPON_NAMES[kind]})" for kind in (*kinds, ShipWeaponKind.CONTACT)], "or")
    raise unreadable(f"It is not clear what kind of weapon {quoted(name)} is. Follow its name with {choices}.")


def _weapon(match: re.Match[str], warnings: list[str]) -> ShipWeapon:
    standard = _BOOK_WEAPONS.get(name_key(match["name"]))
    kind = _BOOK_WEAPONS.get(name_key(match["kind"] or "")) or standard
    if kind is None:
        kind = _kind_by_name(match)
        warnings.append(f"{quoted(match['name'])} is read as: {WEAPON_NAMES[kind]}.")
    weapon = ShipWeapon(kind=kind, name=WEAPON_NAMES[standard] if standard else match["name"])
    if kind in TORPEDOES:
        weapon.count = int(match["count"] or 6)
        if not match["count"]:
            warnings.append(f"{quoted(weapon.name)} has no number, so it is given 6 (ruling ship-weapons).")
    elif int(match["count"] or 1) != 1:
        warnings.append(f"{quoted(match[0])} is read as one weapon, since only torpedoes have a number.")
    if match["damage"]:
        weapon.damage = int(match["damage"])
    return weapon
