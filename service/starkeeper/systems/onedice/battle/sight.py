"""What players see of a battle, which is whatever their ships' sensors detect (p.31). It affects no roll.

While none of their ships detects a ship, its combatant is hidden. If the Gamekeeper has also hidden the ship itself,
detecting it makes it a contact: players know that it is there, but its name and figures stay concealed.
"""

from itertools import count

from starkeeper.core.messages import copy_of
from starkeeper.engine.ids import record_id, slug
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import OPAQUE
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.battle.scene import Scene, Warship


def veil(scene: Scene, who: Warship) -> None:
    """Hide a ship's combatant if none of the players' ships detects it, and show it otherwise."""
    hidden = bool(scene.players) and scene.players <= scene.contacts.unaware[who.id]
    shown = who.state.secrecy.revealed_fields if who.state.secrecy else []
    who.state.secrecy = Secrecy(hidden=hidden, revealed_fields=shown) if hidden or shown else None


def set_detects(scene: Scene, who: Warship, other: Warship, detects: bool) -> None:
    scene.contacts.set_detects(who.id, other.id, detects)
    if who.id in scene.players and detects == is_hidden(other.state):
        veil(scene, other)


def watcher_of(scene: Scene, who: Warship) -> Warship | None:
    """Return a ship of the players' that has this one on its sensors."""
    return next((foe for foe in scene.opposed(who) if foe.id in scene.players and scene.detects(foe, who)), None)


def awaits_contact(scene: Scene, who: Warship) -> bool:
    """Whether the Gamekeeper has hidden this ship, in a battle that the players are watching."""
    return is_hidden(who.ship) and scene.state.secrecy is None


def make_contact(scene: Scene, who: Warship) -> None:
    who.ship.secrecy = Secrecy()
    stem = slug(who.name)
    if stem and who.id.startswith(stem) and not who.id.startswith(OPAQUE):
        _change_id(scene, who, next(made for number in count(1) if (made := f"{OPAQUE}{number}") not in scene.by_id))


def _change_id(scene: Scene, who: Warship, new: str) -> None:
    """Replace an id that spells a concealed name. The old id still works for the rest of this call's orders."""
    scene.contacts.rename(who.id, new)
    for other in scene.ships:
        if other.state.locked_to == who.id:
            other.state.locked_to = new
        if other.state.carrier == who.id:
            other.state.carrier = new
    if who.id in scene.players:
        scene.players ^= {who.id, new}
    who.id = who.state.id = new
    scene.by_id[new] = who


def follow_carrier(scene: Scene, who: Warship) -> None:
    """Give a launched fighter its carrier's secrecy. A fighter that has become a contact stays one."""
    if (carrier := scene.by_id.get(who.state.carrier)) is None or record_id(who.ship):
        return
    if not (is_hidden(carrier.ship) and who.is_nameless() and watcher_of(scene, who)):
        who.ship.secrecy = carrier.ship.secrecy and copy_of(carrier.ship.secrecy)
