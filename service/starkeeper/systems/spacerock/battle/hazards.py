"""What collisions and hazards do to ships (Ramming, Hazards)."""

from starkeeper.gen.spacerock.v1.battle_pb import Hazard, HazardKind
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Score
from starkeeper.secrecy.subjects import NOBODY, Words
from starkeeper.systems.spacerock.battle.battlespace import Battlespace, hazard_name, overlaps, towards
from starkeeper.systems.spacerock.rules.attacks import damage_die
from starkeeper.systems.spacerock.rules.damage import critical_damage, damage_hull, lose
from starkeeper.systems.spacerock.rules.scene import Scene, Warship

RAMMING_DIE = 8


def collide(scene: Scene, warship: Warship, other: Warship | Hazard, pilot: CrewMember | None, verb: str) -> None:
    """Damage both parties to a collision, the one that was hit first. A structure that is a hazard takes no damage."""
    if isinstance(other, Warship):
        scene.tell(EventKind.COLLIDED, _meeting(warship, verb, other), warship, other)
        _impact(scene, other, warship.ship.size_class, warship, pilot)
        _impact(scene, warship, other.ship.size_class, warship)
    else:
        scene.tell(EventKind.COLLIDED, warship.sentence(f"{verb} {hazard_name(other)}"), warship, hazard=other.id)
        _impact(scene, warship, other.size_class, warship)


def _meeting(warship: Warship, verb: str, other: Warship) -> Words:
    return lambda reader: f"{reader.name(warship)} {verb} {reader.name(other)}."


def collision_die(size_class: int, other_class: int, *, evading: bool) -> int:
    """Return the sides of the damage die for a ship of `size_class` that collides with something of `other_class`."""
    larger = size_class - other_class
    return damage_die(RAMMING_DIE, impaired=larger > 1 or evading, enhanced=larger < -1)


def _impact(scene: Scene, warship: Warship, size_class: int, roller: Warship, pilot: CrewMember | None = None) -> None:
    if not warship.ship.hull:
        return
    sides = collision_die(warship.ship.size_class, size_class, evading=warship.state.evading)
    face = scene.effect_die(
        sides, f"collision damage {'to' if roller is warship else 'from'} {roller.name}", roller, pilot
    )
    scene.roll.cite("ram-damage")
    scene.say(f"The collision does {face} to {warship.name}'s hull, on a d{sides}.", warship)
    damage_hull(scene, warship, face)


def cross_field(scene: Scene, warship: Warship, field: Hazard) -> None:
    if not warship.ship.hull:
        return
    scene.roll.cite("field-damage")
    if warship.state.evading:
        scene.roll.tell(warship.sentence(f"weaves through {hazard_name(field)} unharmed"))
        return
    words = warship.sentence(f"is battered in {hazard_name(field)}, of level {field.level}")
    scene.tell(EventKind.HAZARD_MET, words, warship, hazard=field.id)
    scene.roll.cite("fields")
    damage_hull(scene, warship, field.level)


def enter_atmosphere(scene: Scene, warship: Warship, pilot: CrewMember, planet: Hazard) -> None:
    if not warship.ship.hull:
        return
    scene.roll.cite("atmosphere")
    words = warship.sentence(f"hits the atmosphere of {hazard_name(planet)} at speed")
    scene.tell(EventKind.HAZARD_MET, words, warship, hazard=planet.id)
    if not scene.save(warship, pilot, pilot.dexterity, f"{warship.who(pilot)}'s DEX save in the atmosphere"):
        scene.roll.cite("forced-critical")
        critical_damage(scene, warship)


def roll_dust_collisions(scene: Scene, space: Battlespace) -> None:
    """Roll a d6 for each dust cloud that holds several ships, after the crew's turn. On a 1 they collide."""
    for cloud in space.hazards(HazardKind.DUST_CLOUD):
        inside = [warship for warship in space.on_the_line() if overlaps(cloud, warship.state.band, warship.state.band)]
        if len(inside) < 2:
            continue
        scene.roll.cite("dust-collisions")
        is_plainly_shared = sum(map(NOBODY.sees, inside)) > 1
        with scene.roll.if_seen(*([] if is_plainly_shared else inside)):
            face = scene.roll.die(6, f"a collision in {hazard_name(cloud)}", by=NOBODY)
            outcome = "collide" if face == 1 else "miss"
            scene.roll.say(f"Ships share {hazard_name(cloud)}: {face} on a d6, so they {outcome}.", about=())
        for warship in inside if face == 1 else ():
            other = max((each for each in inside if each is not warship), key=lambda each: each.ship.size_class)
            scene.tell(EventKind.COLLIDED, _meeting(warship, "collides with", other), warship, other, hazard=cloud.id)
            _impact(scene, warship, other.ship.size_class, warship)


def pull_to_black_holes(scene: Scene, space: Battlespace) -> None:
    holes = space.hazards(HazardKind.BLACK_HOLE)
    for warship in space.on_the_line() if holes else ():
        band = warship.state.band
        hole = min(holes, key=lambda hole: abs(hole.band - band))
        end = space.drift(band, towards(band, hole.band), min(warship.ship.inertia, abs(hole.band - band)))
        if end != band:
            space.put(warship, end)
            scene.roll.cite("black-hole")
            words = warship.sentence(f"is pulled from band {band} to band {end} by {hazard_name(hole)}")
            scene.tell(EventKind.MOVED, words, warship, hazard=hole.id, amount=end)


def pull_in_drifting_ships(scene: Scene, space: Battlespace) -> None:
    """Let a black hole act on this side's surrendered and disabled ships, which take no turn of their own."""
    for warship in space.on_the_line():
        if not warship.is_active and warship.state.side == space.state.side and space.in_black_hole(warship):
            scene.roll.cite("adrift")
            fight_black_hole(scene, space, warship)


def fight_black_hole(scene: Scene, space: Battlespace, warship: Warship) -> None:
    """Roll the pilot's STR save, which is their whole action. The ship is flung clear, or lost with all its crew."""
    band = warship.state.band
    pilot = warship.pilot
    hole = space.at(HazardKind.BLACK_HOLE, band)[0]
    scene.roll.cite("black-hole")
    scene.tell(
        EventKind.HAZARD_MET, warship.sentence(f"is in the grip of {hazard_name(hole)}"), warship, hazard=hole.id
    )
    if (
        pilot
        and warship.ship.engines
        and scene.save(warship, pilot, pilot.strength, f"{warship.who(pilot)}'s STR save")
    ):
        heading = warship.heading if space.is_open(band + warship.heading) else -warship.heading
        space.put(warship, end := space.drift(band, heading, 2 * warship.ship.movement))
        scene.tell(
            EventKind.MOVED, warship.sentence(f"boosts clear, to band {end}"), warship, hazard=hole.id, amount=end
        )
    else:
        scene.roll.tell(warship.sentence("falls in, with all its crew"))
        lose(scene, warship, Score.HULL, warship.ship.hull, survivable=False)
