"""Where a fight is set, and what the air there does (rulings `world-gravity` and `bad-air`)."""

from collections.abc import Iterable
from typing import Literal

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import enum_words
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_options_pb import FightOptions
from starkeeper.gen.onedice.v1.fight_service_pb import Fight, StartFightRequest
from starkeeper.gen.onedice.v1.fight_setting_pb import BadAir, FightSite, Shelter
from starkeeper.gen.onedice.v1.hazard_pb import Hazard
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import MainWorldKind, StarSystem
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import concealed, is_nameless
from starkeeper.systems.onedice.fight import hazards
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.campaign import ports, worlds
from starkeeper.systems.onedice.rules.sectors.chart import ready_system

_PLACES = {  # The words for a place that has a name, and for one that has none.
    Shelter.OUTDOORS: ("outdoors on {}", "outdoors"),
    Shelter.INDOORS: ("indoors at {}", "indoors"),
    Shelter.ABOARD: ("aboard {}", "aboard a ship"),
    Shelter.SPACE: ("in open space", "in open space"),
}


def _is_on(options: Options | None, rule: Literal["world_gravity", "world_air"]) -> bool:
    rules = (options and options.fights) or FightOptions()
    return not rules.has_field(rule) or bool(getattr(rules, rule))


def shelters_at(world: StarSystem | None) -> list[Shelter]:
    """Return the places where a fight could be at this world, or away from any world. The default is first."""
    if world is None:
        return [Shelter.ABOARD, Shelter.INDOORS, Shelter.SPACE]
    if world.main_world == MainWorldKind.SPACE_STATION:
        return [Shelter.INDOORS, Shelter.ABOARD, Shelter.SPACE]
    return [Shelter.OUTDOORS, Shelter.INDOORS, Shelter.ABOARD, Shelter.SPACE]


def site_at(world: StarSystem | None, ship: Ship | None, shelter: Shelter) -> FightSite:
    """Return a fight's site. Players are not told its name if that is concealed, or if the ship or its position is."""
    site = FightSite(shelter=shelter)
    if shelter == Shelter.SPACE:
        site.air = BadAir.VACUUM
        return site
    if shelter == Shelter.OUTDOORS and world:
        site.air = worlds.air_of(world)
    named = ship if shelter == Shelter.ABOARD else world
    if named and (is_nameless(named) or (named is world and ship and concealed(ship, ship.position))):
        site.concealed_name = named.name
    elif named:
        site.name = named.name
    return site


def gravity_at(world: StarSystem | None, shelter: Shelter, options: Options | None) -> Gravity:
    if not _is_on(options, "world_gravity"):
        return Gravity.UNSPECIFIED
    if shelter == Shelter.SPACE:
        return Gravity.ZERO
    return worlds.gravity_of(world) if world and shelter != Shelter.ABOARD else Gravity.STANDARD


def set_fight(fight: Fight, request: StartFightRequest) -> None:
    """Give a new fight the site and the gravity of its setting."""
    if (setting := request.setting) is None:
        return
    ship = None
    if world := setting.system:
        with within("setting.system"):
            ready_system(world)
    elif ship := setting.ship or next(iter(request.ships), None):
        world = ports.world_at(ship)
    shelters = shelters_at(world)
    if setting.shelter and setting.shelter not in shelters:
        message = "There is no world here to be outdoors on. Give a planet's `system`, or choose another shelter."
        raise invalid("INVALID_FIELD", message, "setting.shelter")
    fight.site = site_at(world, ship, setting.shelter or shelters[0])
    fight.gravity = fight.gravity or gravity_at(world, fight.site.shelter, request.options)


def in_words(site: FightSite, *, concealed_too: bool = True) -> str:
    """Describe a site in a phrase, such as `outdoors on Tarn`."""
    named, nameless = _PLACES.get(site.shelter, ("at {}", "somewhere"))
    name = site.name or (site.concealed_name if concealed_too else "")
    return named.format(name) if name else nameless


def harmful_air(site: FightSite | None, options: Options | None) -> BadAir:
    return site.air if site and site.air and _is_on(options, "world_air") else BadAir.UNSPECIFIED


def hazard_of(air: BadAir, options: Options | None) -> Hazard:
    rules = (options and options.fights) or FightOptions()
    return Hazard(level=rules.air_hazard or worlds.AIRS[air].level, name=worlds.AIRS[air].words, poison=True)


def is_exposed(state: Combatant, ride: Combatant | None, air: BadAir, options: Options | None) -> bool:
    is_sealed_in = ride is not None and ride.vehicle is not None and ride.vehicle.enclosed
    if state.character is None or state.air_safe or is_sealed_in:
        return False
    return worlds.is_exposed(state.character, air, options)


def _exposed(scene: Scene, fighters: Iterable[Fighter], air: BadAir) -> list[Fighter]:
    rides = ((one, scene.field.ride_of(one)) for one in fighters if air and one.up)
    return [one for one, ride in rides if is_exposed(one.state, ride.state if ride else None, air, scene.options)]


def announce(scene: Scene, site: FightSite, *, is_gravity_given: bool) -> None:
    roll = scene.roll
    conditions = [f"{enum_words(scene.gravity).lower()} gravity"] if scene.gravity > Gravity.STANDARD else []
    if air := harmful_air(site, scene.options):
        conditions.append(worlds.AIRS[air].words)
    if scene.gravity and not is_gravity_given:
        roll.cite("world-gravity")
    within_what = f", in {' and '.join(conditions)}" if conditions else ""
    roll.tell(lambda _: f"It is fought {in_words(site, concealed_too=False)}{within_what}.")
    if site.concealed_name:
        with roll.secretly():
            scene.say(f"The players are not told that it is {in_words(site)}.")
    warn(scene, site, scene.field.order)


def warn(scene: Scene, site: FightSite | None, fighters: Iterable[Fighter]) -> None:
    air = harmful_air(site, scene.options)
    for fighter in _exposed(scene, fighters, air):
        scene.roll.cite("bad-air")
        needs = worlds.AIRS[air].needs
        words = worlds.AIRS[air].words
        scene.tell_figures(fighter, f"lacks {needs}, and must resist the {words} at the end of each round")


def breathe(scene: Scene, site: FightSite) -> None:
    """Make everyone who is exposed resist the bad air. This happens once a round, even if reactions interrupt it."""
    air = harmful_air(site, scene.options)
    if not air or site.air_round == scene.round:
        return
    site.air_round = scene.round
    for fighter in _exposed(scene, scene.field.order, air):
        scene.roll.cite("bad-air")
        scene.tell(fighter, f"struggles in the {worlds.AIRS[air].words}")
        hazards.face(scene, fighter, hazard_of(air, scene.options), avoided=False)
