"""Gives each member of a party a job, stations, and the skills for them (ruling `party-stations`)."""

from collections import Counter
from dataclasses import dataclass, field

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.generation import pick
from starkeeper.systems.onedice.rules.parties.tables import Role
from starkeeper.systems.onedice.rules.plans import Plan
from starkeeper.systems.onedice.rules.ships.standards import TORPEDOES
from starkeeper.systems.onedice.rules.ships.stations import STATION_SKILLS
from starkeeper.systems.onedice.rules.skills import own_skills

SKILLED = 2
_VITAL = (ShipStation.HELM, ShipStation.NAVIGATION, ShipStation.ENGINEERING)
_USEFUL = (ShipStation.GUNS, ShipStation.SENSORS, ShipStation.SICKBAY, ShipStation.COMMAND, ShipStation.TORPEDOES)


@dataclass
class Berth:
    """One Adventurer's place in the crew."""

    job: str
    trade: list[str]
    """The skills of their role, their own station and their job."""
    ranks: Counter[str]
    """The lowest rank that they will have in each skill."""
    points: int
    """The Skill Points that are still unspent."""
    cap: int
    stations: list[ShipStation] = field(default_factory=list)

    def learn(self, skill: str, rank: int) -> None:
        """Raise a skill towards a rank, as far as the points go."""
        if (added := min(min(rank, self.cap) - self.ranks[skill], self.points)) > 0:
            self.ranks[skill] += added
            self.points -= added


def plan_berths(roles: list[Role], ship: Ship, options: Options | None, roll: Narrator) -> list[Berth]:
    """Plan a berth for each role. Points go on their own station, then vital stations, Shooting and the rest."""
    berths: list[Berth] = []
    vacant = _stations_of(ship)
    for role in roles:
        taken = {berth.job for berth in berths}
        job = pick([name for name in role.jobs if name not in taken], "the job", roll)
        station = ShipStation[role.station.upper()]
        berths.append(berth := _new_berth(job, [*role.skills, STATION_SKILLS[station]], options))
        berth.learn(STATION_SKILLS[station], SKILLED)
        if station in vacant:
            vacant.remove(station)
            berth.stations.append(station)
    _double_up(berths, [station for station in _VITAL if station in vacant], SKILLED if len(berths) > 1 else 1)
    for berth, role in zip(berths, roles, strict=True):
        berth.learn("Shooting", 1)
        for skill in role.skills:
            berth.learn(skill, SKILLED)
    _double_up(berths, [station for station in _USEFUL if station in vacant], 1)
    return berths


def _stations_of(ship: Ship) -> list[ShipStation]:
    armed = {ShipStation.TORPEDOES if weapon.kind in TORPEDOES else ShipStation.GUNS for weapon in ship.weapons}
    unarmed = {ShipStation.TORPEDOES, ShipStation.GUNS} - armed
    return [station for station in STATION_SKILLS if station not in unarmed]


def _new_berth(name: str, skills: list[str], options: Options | None) -> Berth:
    """Plan a berth for a human. That serves for any species, since the others only add skills."""
    job = catalog.jobs(options).find(name)
    human = catalog.species(options).find("Human")
    plan = Plan(human, job, job.skills, 0, catalog.house_rules(options), own_skills(options))
    return Berth(name, [*skills, *plan.job_skills], plan.skills, plan.skill_points - job.psi_choices, plan.skill_cap)


def _double_up(berths: list[Berth], stations: list[ShipStation], rank: int) -> None:
    """Give each vacant station to the member who is best at its skill. Those with no station are chosen first."""
    for station in stations:
        skill = STATION_SKILLS[station]
        if able := [berth for berth in berths if berth.ranks[skill] or berth.points or station in _VITAL]:
            best = max(able, key=lambda berth: (not berth.stations, berth.ranks[skill], -len(berth.stations)))
            best.learn(skill, rank)
            best.stations.append(station)
