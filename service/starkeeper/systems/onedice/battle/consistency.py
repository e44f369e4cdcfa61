"""Refuses a battle that contradicts itself, so that the rules can trust every id and every pair."""

from starkeeper.core.errors import Problems
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import repeated
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleRange, BattleStatus
from starkeeper.systems.onedice.battle.contacts import count_pairs
from starkeeper.systems.onedice.battle.scene import ship_of
from starkeeper.systems.onedice.rules.ships.figures import record_ids


def check_combatants(state: Battle, *, paths: bool = True) -> None:
    problems = Problems()
    by_id = {who.id: who for who in state.combatants}
    seen = set()
    for place, who in enumerate(state.combatants):
        at = f"combatants[{place}]." if paths else ""
        if not who.id or who.id in seen:
            problems.add(f"{at}id", f"Every ship needs an id of its own, and {quoted(who.id)} is not one.")
        seen.add(who.id)
        partner = by_id.get(who.locked_to)
        docked = partner and partner.locked_to == who.id and partner.side != who.side
        if who.locked_to and not (docked and who.status == BattleStatus.ACTIVE):
            problems.add(f"{at}lockedTo", "Docked ships must be active foes, and each must name the other.")
        if who.boarded and not who.locked_to:
            problems.add(f"{at}boarded", f"{quoted(who.id)} cannot be boarded unless it is docked.")
        if who.carrier and (who.carrier not in by_id or who.carrier == who.id):
            problems.add(f"{at}carrier", f"{quoted(who.carrier)} is not another ship of this battle.")
    if twice := repeated(record for who in state.combatants for record in record_ids(ship_of(who))):
        message = f"The record {quoted(twice)} is in the battle twice. Send a copy with no record."
        problems.add("combatants" if paths else "ship", message)
    problems.refuse("INVALID_STATE")


def check_contacts(state: Battle) -> None:
    problems = Problems()
    by_id = {who.id: who for who in state.combatants}
    pairs = set()
    for place, contact in enumerate(state.contacts):
        one = by_id.get(contact.first)
        other = by_id.get(contact.second)
        pair = frozenset((contact.first, contact.second))
        if one is None or other is None or one.side == other.side:
            fault = "are not the ids of two ships on different sides"
        elif pair in pairs:
            fault = "have two contacts, and need only one"
        elif not contact.range:
            fault = "need a range"
        elif one.locked_to == other.id and contact.range != BattleRange.DOCKING:
            fault = "are docked, so they must be at docking range"
        else:
            fault = ""
        if fault:
            problems.add(f"contacts[{place}]", f"{quoted(contact.first)} and {quoted(contact.second)} {fault}.")
        pairs.add(pair)
    if (usual := state.usual_contact) is None:
        if len(pairs) < count_pairs([who.side for who in state.combatants]):
            problems.add("usualContact", "Some opposing ships have no contact, so give the usual range and detection.")
    elif usual.range != BattleRange.DOCKING:
        for place, who in enumerate(state.combatants):
            if who.locked_to and frozenset((who.id, who.locked_to)) not in pairs:
                message = f"{quoted(who.id)} is docked, so it needs a contact at docking range."
                problems.add(f"combatants[{place}].lockedTo", message)
    problems.refuse("INVALID_STATE")
