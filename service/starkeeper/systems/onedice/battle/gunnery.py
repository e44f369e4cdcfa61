"""Torpedoes, lasers (p.32) and counter barrages (pp.101-102)."""

from functools import lru_cache

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.names import Catalog, name_key
from starkeeper.core.wording import Term, counted, listing, sum_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.battle_pb import BattleRange, BattleRecharge
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipStation, ShipSystem, ShipTechLevel, ShipWeapon, ShipWeaponKind
from starkeeper.systems.onedice.battle import fates, sensors
from starkeeper.systems.onedice.battle.scene import MOST_SHIPS, Act, Scene, Warship, range_words
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.ships import locations, officer_stunts, stations
from starkeeper.systems.onedice.rules.ships.figures import defence_now, faults_in
from starkeeper.systems.onedice.rules.ships.rolls import Attack, Result, beat
from starkeeper.systems.onedice.rules.ships.standards import ARRAYS, TORPEDOES, fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import naming, refusal
from starkeeper.systems.onedice.rules.stunts import ATTACKS, SURE_HITS

RANGES = {
    **dict.fromkeys(TORPEDOES, (BattleRange.LONG, BattleRange.CLOSE)),
    **dict.fromkeys(ARRAYS, (BattleRange.CLOSE, BattleRange.DOCKING)),
    ShipWeaponKind.CONTACT: (BattleRange.DOCKING,),
}
ROCKETS = ShipWeaponKind.CONVENTIONAL_TORPEDOES
STUNTS = (*SURE_HITS, *ATTACKS)
MOST_DAMAGE = 2000
_MOST_EMPTY_TUBES = 2000
_NICKNAMES = {"laser": ARRAYS, "lasers": ARRAYS, "array": ARRAYS, "torpedo": TORPEDOES, "torpedoes": TORPEDOES}


def tie_hits(scene: Scene) -> bool:
    return bool(scene.options.fights and scene.options.fights.tie_hits)


def station_for(weapon: ShipWeapon) -> ShipStation:
    return ShipStation.TORPEDOES if weapon.kind in TORPEDOES else ShipStation.GUNS


def shot(ship: Ship, weapon: ShipWeapon, what: str = "") -> Attempt:
    return stations.strength(ship, what, station_for(weapon))


def shots_ready(who: Warship, weapon: ShipWeapon) -> int:
    if weapon.kind == ROCKETS:
        return weapon.remaining
    return weapon.count - sum(tube.weapon == weapon.name for tube in who.state.recharging)


def works(ship: Ship, weapon: ShipWeapon) -> bool:
    system = ShipSystem.TORPEDO_TUBES if weapon.kind in TORPEDOES else ShipSystem.WEAPON_ARRAY
    return not faults_in(ship, system)


def is_ready(who: Warship, weapon: ShipWeapon) -> bool:
    ship = who.ship
    return (not ship.faults or works(ship, weapon)) and (weapon.kind not in TORPEDOES or shots_ready(who, weapon) > 0)


def _why_unready(ship: Ship, weapon: ShipWeapon) -> CallError:
    if not works(ship, weapon):
        return not_allowed("SYSTEM_DAMAGED", f"{ship.name} cannot use its {weapon.name} until it is repaired.")
    if weapon.kind == ROCKETS:
        return not_allowed("NO_AMMUNITION", f"{ship.name} has no {weapon.name} left.")
    return not_allowed("RECHARGING", f"Every tube of {ship.name}'s {weapon.name} is recharging.")


def barrage_against(ship: Ship, weapon: ShipWeapon) -> int:
    """Return what this ship's barrage, once up, adds to its Defence against a weapon."""
    if fittings_of(ship).barrage_level == ShipTechLevel.ADVANCED:
        return 4 if weapon.kind in TORPEDOES else 0
    return 2 if weapon.kind == ROCKETS else 0


def cover(scene: Scene, who: Warship, foe: Warship, weapon: ShipWeapon) -> list[Term]:
    barrage = barrage_against(foe.ship, weapon) if foe.state.barrage_rounds else 0
    terms = [("counter barrage", barrage)] if barrage else []
    return terms + locations.gravity(scene.where, who.state.black_hole_pull)


def _stunt(act: Act) -> Stunt:
    return act.action.fire.stunt if act.action.fire else Stunt.UNSPECIFIED


def _asked_for(act: Act) -> list[ShipWeapon]:
    """Return the weapons that the action names. For a stunt, leave out those whose officer lacks the Stunt Points."""
    if stunt := _stunt(act):
        return [weapon for weapon in _named(act) if officer_stunts.payer(act.me, station_for(weapon), stunt)]
    return _named(act)


def _named(act: Act) -> list[ShipWeapon]:
    return weapons_called(act.ship, act.action.fire.weapon if act.action.fire else "")


def weapons_called(ship: Ship, name: str) -> list[ShipWeapon]:
    """Return the weapons that fit a name, or a nickname such as `lasers`. An empty name fits every weapon."""
    weapons = ship.weapons
    if not name:
        return weapons
    if exact := [weapon for weapon in weapons if weapon.name == name]:
        return exact
    known = Catalog(f"weapon on {ship.name}", weapons)
    alike = [weapon for weapon in weapons if weapon.kind in _NICKNAMES.get(name_key(name), ())]
    return alike if alike and not known.get(name) else [known.find(name, "fire.weapon")]


def fire_refusal(act: Act) -> CallError | None:
    if not act.ship.weapons:
        return not_allowed("NOT_FITTED", f"{act.ship.name} has no weapons.")
    if (partner := act.scene.partner(act.me)) and act.ship.size <= partner.ship.size:
        return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} cannot fire while it is docked. Cast off first.")
    if not (weapons := _asked_for(act)):
        return officer_stunts.cannot_pay(act.me, station_for(_named(act)[-1]), _stunt(act), "fire.stunt")
    return None if any(is_ready(act.me, weapon) for weapon in weapons) else _why_unready(act.ship, weapons[0])


def _bearing(act: Act) -> list[ShipWeapon]:
    """Return the weapons that the action allows, that are ready, and that reach the target."""
    distance = act.range
    return [arm for arm in _asked_for(act) if distance in RANGES[arm.kind] and is_ready(act.me, arm)]


def fire_target_refusal(act: Act) -> CallError | None:
    if act.me.state.locked_to == act.foe.id:
        return not_allowed("INVALID_TARGET", "Ships that are docked together cannot fire on each other.", "target")
    if _bearing(act):
        return None
    if idle := [weapon for weapon in _asked_for(act) if act.range in RANGES[weapon.kind]]:
        return _why_unready(act.ship, idle[0])
    ready = [weapon for weapon in _asked_for(act) if is_ready(act.me, weapon)]
    reach = listing(dict.fromkeys(step.name.lower() for arm in ready for step in RANGES[arm.kind]), "or")
    message = "{} is {}, and {} can fire that only at {} range."
    return refusal("OUT_OF_RANGE", message, act.foe, range_words(act.range), act.me, reach, field="target")


def defence_against(act: Act, weapon: ShipWeapon) -> int:
    return defence_now(act.foe.ship) + sum_of(cover(act.scene, act.me, act.foe, weapon))


@lru_cache(maxsize=1024)
def mean_damage(lead: int, damage: int, tie_hits: bool) -> float:
    """Return an attack's average damage, counting misses. `lead` is the attack's bonus less the Defence."""
    least = 0 if tie_hits else 1
    return sum(lead + face + damage for face in range(1, 7) if lead + face >= least) / 6


def _worth(act: Act, weapon: ShipWeapon) -> float:
    lead = shot(act.ship, weapon).bonus - defence_against(act, weapon)
    return mean_damage(lead, weapon.damage, tie_hits(act.scene))


def can_hurt(act: Act) -> bool:
    return any(_worth(act, weapon) for weapon in _bearing(act))


def best_weapon(act: Act) -> ShipWeapon:
    """Return the usable weapon with the highest average damage. A tie goes to a gun, which saves torpedoes."""
    weapons = _bearing(act)
    if len(weapons) == 1:
        return weapons[0]
    return max(weapons, key=lambda weapon: (_worth(act, weapon), weapon.kind not in TORPEDOES))


def fire(act: Act, roll: Narrator) -> None:
    weapon = best_weapon(act)
    stunt = _stunt(act)
    sensors.give_away(act.scene, act.me, roll)
    if stunt:
        officer_stunts.pay(act.me, station_for(weapon), stunt, roll)
    for _ in range(ATTACKS.get(stunt, 1)):
        if not (act.foe.is_active and is_ready(act.me, weapon)):
            break
        if stunt in SURE_HITS:
            _land(act, weapon, None, _sure_hit(act, weapon, roll), roll)
        else:
            _land(act, weapon, *_roll_to_hit(act, weapon, roll), roll)


def _roll_to_hit(act: Act, weapon: ShipWeapon, roll: Narrator) -> tuple[Result, int]:
    scene = act.scene
    me = act.me
    foe = act.foe
    noticed = "{} attacks {}" if act.ship.creature else "{} fires at {}"
    attack = Attack(act.own(shot(act.ship, weapon, "attack")), me, foe, f"{weapon.name} at {foe.name}", noticed)
    result = beat(attack, defence_now(foe.ship), cover(scene, me, foe, weapon), tie_hits(scene), roll)
    damage = min(MOST_DAMAGE, result.total - result.against + weapon.damage) if result.success else 0
    if result.success and weapon.damage:
        roll.say(f"The {weapon.name} adds {weapon.damage}, for {damage} damage.", about=act.about)
    return result, damage


def _sure_hit(act: Act, weapon: ShipWeapon, roll: Narrator) -> int:
    with act.me.screened(roll):
        face = roll.die(6, "the damage of a stunt")
    if _stunt(act) == Stunt.TREBLE_DAMAGE:
        damage = face * 3
        working = f"{face} × 3 = {damage}"
    else:
        damage = face + weapon.damage
        working = f"{face} + {weapon.damage} = {damage}" if weapon.damage else str(face)
    line = f"{act.me.name} hits {act.foe.name} with its {weapon.name}, for {working} damage."
    roll.say(line, about=act.about, plain=naming("{} fires at {} and hits.", act.me, act.foe))
    return damage


def _land(act: Act, weapon: ShipWeapon, result: Result | None, damage: int, roll: Narrator) -> None:
    scene = act.scene
    me = act.me
    foe = act.foe
    _spend(act, weapon, roll)
    players = not act.ship.npc and not foe.ship.npc
    at_once = players and me.state.initiative == foe.state.initiative and not (foe.state.acted or me.state.has_surprise)
    if damage and at_once:
        roll.cite("ship-initiative")
        roll.tell(naming("{} acts at the same moment, so the hit lands after its turn.", foe))
        foe.state.pending_hits = [*foe.state.pending_hits, damage][-MOST_SHIPS:]
    act.note(Kind.ATTACK, roll, result, success=result is None or result.success, weapon=weapon.name)
    if damage and not at_once:
        fates.hit(scene, foe, damage, roll, me)


def _spend(act: Act, weapon: ShipWeapon, roll: Narrator) -> None:
    if weapon.kind == ROCKETS:
        weapon.remaining -= 1
        act.me.figures = None
        roll.say(f"{act.ship.name} has {counted(weapon.remaining, 'torpedo', 'torpedoes')} left.", about=[act.me])
    elif weapon.kind == ShipWeaponKind.ENERGY_TORPEDOES:
        with act.me.screened(roll):
            minutes = roll.die(6, "the minutes to recharge the tube")
        roll.cite("ship-round")
        tube = BattleRecharge(weapon=weapon.name, seconds=60 * minutes)
        act.me.state.recharging = [*act.me.state.recharging, tube][-_MOST_EMPTY_TUBES:]
        roll.say(f"The tube will recharge in {counted(minutes, 'minute')}.", about=[act.me])


def barrage_refusal(act: Act) -> CallError | None:
    if not act.ship.barrages:
        return not_allowed("NO_AMMUNITION", f"{act.ship.name} has no counter barrage to fire.")
    return not_allowed("ILLEGAL_ACTION", f"{act.ship.name} has a barrage up.") if act.me.state.barrage_rounds else None


def barrage(act: Act, roll: Narrator) -> None:
    act.ship.barrages -= 1
    act.me.state.barrage_rounds = rounds = roll.die(6, "the rounds that the barrage lasts")
    line = (
        f"{act.ship.name} puts up a counter barrage for {counted(rounds, 'round')}, and has {act.ship.barrages} left."
    )
    roll.say(line, about=[act.me], plain=naming("{} puts up a counter barrage.", act.me))
    act.note(Kind.BARRAGE, roll, amount=rounds)
