"""The book's lists, each with a request's homebrew added."""

from starkeeper.core.messages import copy_of
from starkeeper.core.names import Catalog
from starkeeper.engine.data import load_catalog, load_data
from starkeeper.gen.onedice.v1.catalog_pb import Job, Skill, Species
from starkeeper.gen.onedice.v1.character_options_pb import CharacterOptions
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Era, Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options


def _armed(npc: Character, arms: list[str]) -> Character:
    armed = copy_of(npc)
    armed.weapons += [Weapon(name=name) for name in arms]
    return armed


SKILLS = load_catalog("onedice", "skills", "skill", Skill)
JOBS = load_catalog("onedice", "jobs", "job", Job)
SPECIES = load_catalog("onedice", "species", "species", Species)
WEAPONS = load_catalog("onedice", "weapons", "weapon", Weapon)
GEAR = load_catalog("onedice", "gear", "piece of gear", Gear)
_PRINTED_NPCS = load_catalog("onedice", "npcs", "Gamekeeper's character", Character)
_NPC_ARMS = load_data("onedice", "npc_arms", dict[str, list[str]])
NPCS = _PRINTED_NPCS.plus(_armed(_PRINTED_NPCS.find(name), arms) for name, arms in _NPC_ARMS.items())
MAX_SKILLS = 200
"""The most that `Character.skills` and `Character.skill_abilities` hold."""
MAX_WEAPONS = 100
MAX_GEAR = 200
_AGES = {Era.FEDERATION: "Federation and Imperium", Era.TRANSCENDENCE: "Transcendence"}


def skills(options: Options | None) -> Catalog[Skill]:
    return SKILLS.plus(options.homebrew.skills) if options and options.homebrew else SKILLS


def jobs(options: Options | None) -> Catalog[Job]:
    return JOBS.plus(options.homebrew.jobs) if options and options.homebrew else JOBS


def species(options: Options | None) -> Catalog[Species]:
    return SPECIES.plus(options.homebrew.species) if options and options.homebrew else SPECIES


def weapons(options: Options | None) -> Catalog[Weapon]:
    return WEAPONS.plus(options.homebrew.weapons) if options and options.homebrew else WEAPONS


def gear(options: Options | None) -> Catalog[Gear]:
    return GEAR.plus(options.homebrew.gear) if options and options.homebrew else GEAR


def npcs(options: Options | None, *, armed: bool = True) -> Catalog[Character]:
    """Return the NPCs. Unless `armed`, the book's lack the weapons that ruling `npc-arms` gives them."""
    book = NPCS if armed else _PRINTED_NPCS
    return book.plus(options.homebrew.npcs) if options and options.homebrew else book


def house_rules(options: Options | None) -> CharacterOptions:
    return (options.characters if options else None) or CharacterOptions()


def unavailable(entry: Skill | Job | Species | Weapon | Gear, rules: CharacterOptions) -> str:
    """Return why the game's era or technology lacks this, or nothing if it has it (p.39)."""
    if rules.era and entry.era > rules.era:
        return f"{entry.name} does not exist before the Age of {_AGES[entry.era]}."
    if rules.basic_technology and isinstance(entry, Weapon | Gear) and entry.advanced:
        return f"{entry.name} is too advanced for a setting with basic technology."
    return ""
