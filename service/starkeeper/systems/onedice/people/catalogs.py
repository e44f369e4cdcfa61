"""The book's lists, each with a request's homebrew added."""

from starkeeper.core.data import load_catalog
from starkeeper.core.names import Catalog
from starkeeper.gen.onedice.v1.catalog_pb import Job, Skill, Species
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice.skills import SKILLS

JOBS = load_catalog("onedice", "jobs", "job", Job)
SPECIES = load_catalog("onedice", "species", "species", Species)
WEAPONS = load_catalog("onedice", "weapons", "weapon", Weapon)
GEAR = load_catalog("onedice", "gear", "piece of gear", Gear)
MAX_SKILLS = 200
"""The most that `Character.skills` and `Character.skill_abilities` hold."""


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
