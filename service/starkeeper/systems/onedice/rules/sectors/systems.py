"""Rolls a star system, in the order of the book, around whatever the Gamekeeper has fixed (pp.119-135)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import Term, arithmetic, counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_options_pb import SectorOptions
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, OrbitContent, StarSystem
from starkeeper.systems.onedice.rules.sectors import stars, worlds
from starkeeper.systems.onedice.rules.sectors.dice import ChartDice, Die
from starkeeper.systems.onedice.rules.sectors.names import SYSTEM_FORMS, Names
from starkeeper.systems.onedice.rules.sectors.sir import star_code, write_sir
from starkeeper.systems.onedice.rules.sectors.tables import CODES, TABLES

Fixed = dict[str, Any]
"""The values to keep, by the names of their fields."""

_PURPOSES = {field: f"the main world's {field}" for field in CODES}


class HouseRules(NamedTuple):
    orbits: bool
    tainted_atmospheres: bool
    government_natures: bool
    facilities: bool
    trade: bool
    diagonal_jumps: bool


def house_rules(options: Options | None) -> HouseRules:
    """Return the optional tables and rules in use. Each is on unless the options switch it off."""
    chosen = (options and options.sectors) or SectorOptions()
    off = {field.name for field in chosen if not chosen[field]}
    return HouseRules(*(name not in off for name in HouseRules._fields))


class SystemMaker:
    """Rolls star systems. If `explain` is given, each step is written to that narrator's trace."""

    def __init__(self, dice: ChartDice, rules: HouseRules, names: Names, explain: Narrator | None = None) -> None:
        self.dice = dice
        self.rules = rules
        self.names = names
        self._explain = explain
        self._fixed: Fixed = {}

    def make(self, label: str, cluster: int, cell: int, fixed: Fixed) -> StarSystem:
        """Roll a system around its `fixed` values. `label` names the system's sub-seed."""
        self._fixed = fixed
        system = StarSystem()
        part = self.dice.part
        for field, value in fixed.items():
            setattr(system, field, value)
        system.cluster = cluster
        system.cell = cell
        self._stars(system, part(f"{label}/stars"))
        world = part(f"{label}/world")
        self._main_world(system, part(f"{label}/orbits"), world)
        if self._explain:
            _say(_stars_line(system), self._explain)
        if system.main_world is not MainWorldKind.SPACE_STATION:
            extras = part(f"{label}/extras")
            self._surface(system, world, part(f"{label}/air"))
            self._people(system, part(f"{label}/people"), extras)
            self._commerce(system, extras)
        # A name is drawn even if one is fixed. Otherwise a later system could draw it, and so change its name.
        name = self.names.new(self.dice.unseen(f"{label}/name"), SYSTEM_FORMS)
        system.name = system.name or name
        system.sir = write_sir(system)
        if self._explain:
            self._tell(system, self._explain)
        return system

    def _die(self, die: Die, field: str) -> Die:
        return self.dice.unless(die, self._fixed, field) if self._fixed else die

    def _code(self, field: str, die: Die, terms: Sequence[Term] = (), highest: int = 10) -> int:
        """Roll a code with its modifiers, unless it is fixed. The result is kept between 0 and `highest`."""
        if field in self._fixed:
            self._die(die, field)(_PURPOSES[field])
            return int(self._fixed[field])
        total = face = die(_PURPOSES[field])
        for _, value in terms:
            total += value
        code = 0 if total < 0 else min(highest, total)
        if self._explain:
            rolled = arithmetic(face, terms, total) if terms else face
            limit = f", which counts as {code}" if code != total else ""
            _say(f"{field.title()}: {rolled}{limit}.", self._explain)
        return code

    def _stars(self, system: StarSystem, die: Die) -> None:
        count = stars.roll_star_count(self._die(die, "stars"))
        if not system.stars:
            system.stars = [stars.roll_star(die) for _ in range(count)]
            return
        for star in system.stars:
            held = [field.name for field in star]
            kind = stars.roll_star_type(self.dice.unless(die, held, "type"))
            size = stars.roll_star_size(self.dice.unless(die, held, "size"))
            star.type, star.size = star.type or kind, star.size or size

    def _main_world(self, system: StarSystem, die: Die, world: Die) -> None:
        fixed = self._fixed
        if self.rules.orbits:
            orbits = stars.roll_orbits(stars.main_star(system.stars), self._die(die, "orbits"))
            system.orbits = fixed.get("orbits", orbits)
        if "main_orbit" in fixed and (self.rules.orbits or system.orbits):
            system.orbits += [OrbitContent.EMPTY] * (system.main_orbit - len(system.orbits))
        kind = system.main_world = self._kind(system, world)
        if kind is MainWorldKind.SPACE_STATION or not (self.rules.orbits or system.orbits):
            return
        if "orbits" in fixed and "main_orbit" in fixed:
            return
        orbits = list(system.orbits)
        body = OrbitContent.ASTEROID_BELT if kind is MainWorldKind.ASTEROID else OrbitContent.PLANET
        if kind is MainWorldKind.MOON:
            body = stars.roll_host(orbits, die)
        if "main_orbit" in fixed:
            orbits[system.main_orbit - 1] = body
        elif body in orbits or "orbits" not in fixed:
            system.main_orbit = stars.place_main_world(orbits, body, die)
        system.orbits = orbits

    def _kind(self, system: StarSystem, die: Die) -> MainWorldKind:
        fixed = self._fixed
        if fixed.get("size") == worlds.ASTEROID:
            fixed.setdefault("main_world", MainWorldKind.ASTEROID)
        kind = stars.roll_main_world(self._die(die, "main_world"))
        if "main_world" in fixed:
            return MainWorldKind(fixed["main_world"])
        if kind is MainWorldKind.ASTEROID:
            beltless = (self.rules.orbits or system.orbits) and OrbitContent.ASTEROID_BELT not in system.orbits
            planetary = any(map(fixed.get, ("size", "atmosphere", "water", "moons", "exotic_atmosphere")))
            return MainWorldKind.PLANET if beltless or planetary else kind
        if kind is MainWorldKind.SPACE_STATION and not fixed.keys().isdisjoint((*CODES, "exotic_atmosphere")):
            return MainWorldKind.PLANET
        return kind

    def _surface(self, system: StarSystem, die: Die, air: Die) -> None:
        fixed = self._fixed
        if system.main_world is MainWorldKind.ASTEROID:
            system.size = fixed.get("size", 0)
            system.atmosphere = fixed.get("atmosphere", 0)
            system.water = fixed.get("water", 0)
            system.moons = fixed.get("moons", 0)
            system.tainted = fixed.get("tainted", False)
            return
        system.size = self._code("size", die)
        if system.exotic_atmosphere:
            fixed.setdefault("atmosphere", worlds.EXOTIC)
        system.atmosphere = self._code("atmosphere", die)
        if system.atmosphere == worlds.EXOTIC and "exotic_atmosphere" not in fixed:
            self._exotic(system, air)
        tainted = False
        if self.rules.tainted_atmospheres and worlds.can_be_tainted(system.atmosphere, system.exotic_atmosphere):
            tainted = self._die(air, "tainted")("whether the air is tainted") <= 2
        system.tainted = fixed.get("tainted", tainted)
        system.water = self._code("water", die, [("", -1)])
        system.moons = self._code("moons", die, worlds.moon_terms(system.size))

    def _exotic(self, system: StarSystem, die: Die) -> None:
        kind = TABLES.exotic_atmosphere[die("the exotic atmosphere (Table 6a)") - 1]
        if kind != "Vacuum":
            system.exotic_atmosphere = kind
        elif "atmosphere" in self._fixed:
            system.exotic_atmosphere = "Exotic"
        else:
            system.atmosphere = 0
            if self._explain:
                _say("The exotic atmosphere is a vacuum, so its code is 0.", self._explain)

    def _people(self, system: StarSystem, die: Die, extras: Die) -> None:
        people = system.population = self._code("population", die, worlds.population_terms(system.size))
        terms = worlds.civilization_terms(system.size, system.atmosphere, system.water, people)
        system.civilization = self._code("civilization", die, terms)
        system.government = self._code("government", die)
        if self.rules.government_natures:
            face = self._die(extras, "government_nature")("the nature of the government (Table 10A)")
            system.government_nature = self._fixed.get("government_nature", TABLES.government_nature[face - 1])
        system.security = self._code("security", die, worlds.security_terms(system.government), highest=6)
        system.port = self._code("port", die, worlds.port_terms(people, system.civilization), highest=6)

    def _commerce(self, system: StarSystem, die: Die) -> None:
        fixed = self._fixed
        if self.rules.facilities:
            system.facilities = fixed.get("facilities", worlds.roll_facilities(self._die(die, "facilities")))
        if self.rules.trade and "trade" not in fixed:
            asteroid = system.size == worlds.ASTEROID
            system.trade = worlds.roll_asteroid_trade(die) if asteroid else worlds.roll_trade(system.water, die)

    def _tell(self, system: StarSystem, roll: Narrator) -> None:
        _say(system.sir, roll)
        station = system.main_world is MainWorldKind.SPACE_STATION
        mattered = {
            "sir-format": True,
            "station-sir": station,
            "main-world-body": bool(system.main_orbit),
            "main-world-orbit": bool(system.main_orbit),
            "optional-tables": not station,
            "exotic-vacuum": system.exotic_atmosphere == "Insidious" or bool(system.size and not system.atmosphere),
            "civ-bonus": not (station or system.water) and (not system.size or system.atmosphere == worlds.EXOTIC),
            "farm-reroll": bool(system.trade and system.size) and system.water <= 2,
            "trade-twice": bool(system.trade),
        }
        for ruling in mattered:
            if mattered[ruling]:
                roll.cite(ruling)


def _say(line: str, roll: Narrator) -> None:
    """Write a line for the Gamekeeper alone, since the system may be hidden later."""
    with roll.secretly():
        roll.say(line, about=())


def _stars_line(system: StarSystem) -> str:
    orbits = f", with {counted(len(system.orbits), 'orbit')}" if system.orbits else ""
    place = f" in orbit {system.main_orbit}" if system.main_orbit else ""
    return (
        f"Stars: {listing(map(star_code, system.stars))}{orbits}. Main world: {enum_words(system.main_world)}{place}."
    )
