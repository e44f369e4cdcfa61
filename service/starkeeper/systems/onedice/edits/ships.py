"""What follows from an edit of a ship or a battle."""

from starkeeper.core.errors import within
from starkeeper.core.messages import copy_of
from starkeeper.engine.edits import Edit, check_scene
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.battle_pb import Battle
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.battle.setup import BATTLES
from starkeeper.systems.onedice.edits.characters import revise_character
from starkeeper.systems.onedice.edits.money import revise_purse
from starkeeper.systems.onedice.rules.ships.revisions import revise_figures


def revise_ship(edit: Edit[Ship]) -> None:
    officers = _officers(edit.value)
    earlier = _officers(edit.before)
    staying = set(map(_identity, officers))
    by_identity = {_identity(one): one for one in earlier}
    renamed = (one for one in earlier if _identity(one) not in staying and not record_id(one))
    for place, officer in enumerate(officers):
        before = by_identity.get(_identity(officer))
        if before is None and record_id(officer):
            before = copy_of(officer)  # A stored character comes aboard as they are.
        with within(f"officers[{place}].character"):
            revise_character(edit.part(officer, before or next(renamed, None)))
    revise_purse(edit.value, edit.before)
    revise_figures(edit)


def _officers(ship: Ship | None) -> list[Character]:
    return [officer.character for officer in ship.officers if officer.character] if ship else []


def _identity(officer: Character) -> tuple[str, str]:
    return (stored, "") if (stored := record_id(officer)) else ("", officer.name)


def revise_battle(edit: Edit[Battle]) -> None:
    earlier = {who.id: who.ship for who in edit.before.combatants} if edit.before else {}
    for place, who in enumerate(edit.value.combatants):
        assert who.ship is not None
        before = earlier.get(who.id)
        if before is None or record_id(before) != record_id(who.ship):
            before = copy_of(who.ship) if record_id(who.ship) else None
        with within(f"combatants[{place}].ship"):
            revise_ship(edit.part(who.ship, before))
    check_scene(BATTLES, edit)
