"""The estimates that automatic play decides by: the average damage that a ship would deal and take in a round."""

from collections.abc import Iterable

from starkeeper.core.wording import sum_of
from starkeeper.gen.onedice.v1.ship_pb import ShipCondition, ShipCraftKind, ShipWeaponKind
from starkeeper.systems.onedice.battle import arrivals, boarding, gunnery
from starkeeper.systems.onedice.battle.gunnery import mean_damage
from starkeeper.systems.onedice.battle.scene import Figures, Gun, Scene, Warship
from starkeeper.systems.onedice.rules.ships import locations
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.damage import CREW_PER_POINT
from starkeeper.systems.onedice.rules.ships.figures import crew_strong, defence_now, penalties

_EVEN_LEAD = -2
"""A concealed foe is assumed to be an even match, so that each ship hits the other on a 3 or more."""
_ANY_THREAT = 0.1
"""This is added to every foe's threat, so that the weakest of several harmless foes is attacked first."""
_FEWEST_BOARDERS = 2
"""The least Strong with which a crew sets out to board."""
_BOARDING_MARGIN = 2
"""A ship boards only if its crew would win this many times faster than its guns, since docking takes time."""


def _best(guns: Iterable[Gun], defence: int, tie_hits: bool) -> float:
    best = 0.0
    for gun in guns:
        best = max(best, mean_damage(gun.bonus - defence, gun.damage, tie_hits))
    return best


def _measure(scene: Scene, who: Warship) -> Figures:
    ship = who.ship
    guns = []
    losses = sum_of(penalties(ship))
    gravity = sum_of(locations.gravity(scene.where, who.state.black_hole_pull))
    for weapon in ship.weapons:
        spent = weapon.kind == ShipWeaponKind.CONVENTIONAL_TORPEDOES and not weapon.remaining
        if spent or (ship.faults and not gunnery.works(ship, weapon)):
            continue
        station = gunnery.station_for(weapon)
        if station not in who.gunners:
            who.gunners[station] = gunnery.shot(ship, weapon).bonus - losses
        guns.append(Gun(gunnery.RANGES[weapon.kind], who.gunners[station] + losses - gravity, weapon.damage))
    who.figures = Figures(guns, defence_now(ship), ship.health + ship.shields, {}, {})
    return who.figures


class Outlook:
    """One ship's estimates at one moment. A players' ship guesses the figures of a foe that is concealed from them."""

    def __init__(self, scene: Scene, me: Warship) -> None:
        self.scene = scene
        self.me = me
        self._mine = me.figures or _measure(scene, me)
        self._tie_hits = gunnery.tie_hits(scene)
        self._ranges = scene.contacts.ranges[me.id]
        self._is_players = me.id in scene.players

    def knows(self, foe: Warship) -> bool:
        return not self._is_players or foe.ship.secrecy is None

    def _figures(self, who: Warship) -> Figures:
        if who.ship.secrecy is None or who.side == self.me.side or self.knows(who):
            return who.figures or _measure(self.scene, who)
        gun = Gun((), self._mine.defence + _EVEN_LEAD, 0)
        defence = max((gun.bonus for gun in self._mine.guns), default=0) - _EVEN_LEAD
        health = self.me.ship.max_health / (1 if who.ship.condition == ShipCondition.SOUND else 2)
        return Figures([gun], defence, health, {}, {})

    def _damage(self, attacker: Figures, defence: int) -> float:
        if (damage := attacker.damage.get(defence)) is None:
            damage = attacker.damage[defence] = _best(attacker.guns, defence, self._tie_hits)
        return damage

    def health(self, who: Warship) -> float:
        return self._figures(who).health

    def harm(self, foe: Warship, *, bonus: int = 0) -> float:
        """Return the average damage of its best weapon against this foe, at whichever range suits that weapon."""
        return self._damage(self._mine, self._figures(foe).defence - bonus)

    def harm_now(self, foe: Warship) -> float:
        """Return the average damage of its best weapon that reaches this foe at the present range."""
        distance, defence = key = self._ranges[foe.id], self._figures(foe).defence
        if (harm := self._mine.damage_at.get(key)) is None:
            guns = [gun for gun in self._mine.guns if distance in gun.reach]
            harm = self._mine.damage_at[key] = _best(guns, defence, self._tie_hits)
        return harm

    def harm_nearer(self, foe: Warship) -> float:
        """Return the average damage of its best weapon that would reach this foe from a shorter range."""
        distance = self._ranges[foe.id]
        guns = [gun for gun in self._mine.guns if min(gun.reach) < distance]
        return _best(guns, self._figures(foe).defence, self._tie_hits)

    def threat(self, foe: Warship) -> float:
        """Return the average damage of the foe's best weapon against this ship."""
        return self._damage(self._figures(foe), self._mine.defence)

    def urgency(self, foe: Warship) -> float:
        """Rate a target by its threat, times the share of its Health that one shot would take. 0 means it cannot be
        hurt.
        """
        mine = self._mine
        theirs = self._figures(foe)
        return (self._damage(theirs, mine.defence) + _ANY_THREAT) * self._damage(mine, theirs.defence) / theirs.health

    def crew_harm(self, foe: Warship) -> float:
        """Return the average damage of its crew against the foe's crew, or against a creature."""
        target = foe.ship
        if not self.knows(foe):
            return mean_damage(_EVEN_LEAD, 0, self._tie_hits)
        defence = target.crew.defence if target.crew else target.defence
        return mean_damage(boarding.crew_attack(self.me).bonus - defence, boarding.blow(self.me.ship), self._tie_hits)

    def would_board(self, foe: Warship) -> bool:
        """Whether its crew are as strong as the foe's, and would win much sooner than its guns."""
        ship = self.me.ship
        strong = ship.strong if ship.creature else crew_strong(ship)
        if strong < _FEWEST_BOARDERS or not (
            self.knows(foe) and foe.ship.crew and boarding.could_board(ship, foe.ship)
        ):
            return False
        if strong < crew_strong(foe.ship):
            return False
        return self.crew_harm(foe) > _BOARDING_MARGIN * CREW_PER_POINT * self.harm(foe)

    def flight_harm(self, foes: list[Warship]) -> float:
        """Return the total average damage of the fighters in its hangar, against the foe that is easiest to hit."""
        flight = 0.0
        for craft in self.me.ship.craft:
            if craft.kind != ShipCraftKind.FIGHTER or not craft.count:
                continue
            if model := models(self.scene.options).get(craft.model):
                bonus = model.strong + arrivals.pilot_skill(craft, model)
                guns = [Gun((), bonus, weapon.damage) for weapon in model.weapons]
                defence = min(defence_now(foe.ship) if self.knows(foe) else bonus - _EVEN_LEAD for foe in foes)
                flight += craft.count * _best(guns, defence, self._tie_hits)
        return flight

    def is_losing(self, foes: list[Warship]) -> bool:
        """Whether these foes would beat its side in a straight exchange of fire."""
        friends = [who for who in self.scene.ships if who.side == self.me.side and who.can_fight]
        weakest = min(self._figures(foe).defence for foe in foes)
        ours = sum(self._damage(self._figures(who), weakest) for who in friends) + self.flight_harm(foes)
        theirs = sum(map(self.threat, foes))
        return theirs * sum(map(self.health, foes)) > ours * sum(map(self.health, friends))
