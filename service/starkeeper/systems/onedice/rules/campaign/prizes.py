"""Plundering a beaten ship, and keeping it (ruling `prizes`)."""

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleStatus
from starkeeper.gen.onedice.v1.prize_service_pb import KeepPrizeRequest, PlunderPrizeRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCargo, ShipCondition
from starkeeper.secrecy.subjects import SHIPS, Reader, Subject, subject_of
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.rules.campaign import purses
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.campaign.clock import today
from starkeeper.systems.onedice.rules.campaign.trade import hold
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.ships.figures import ready_ship

_GIVEN_UP = (BattleStatus.SURRENDERED, BattleStatus.CAPTURED, BattleStatus.ABANDONED, BattleStatus.ADRIFT)


def is_beaten(state: BattleCombatant) -> bool:
    """Whether a battle has left a ship there for the taking."""
    if state.ship is None or state.kept or is_hidden(state):
        return False
    is_hulk = state.status == BattleStatus.ACTIVE and state.ship.health <= 0
    return is_hulk or state.status in _GIVEN_UP


def can_be_taken(ship: Ship) -> bool:
    return not ship.creature and ship.condition != ShipCondition.EXPLODED


def cargo_words(lots: list[ShipCargo]) -> list[str]:
    return [f"{counted(lot.units, 'unit')} of {hold.lot_name(lot)}" for lot in lots]


def plunder(request: PlunderPrizeRequest, roll: Narrator) -> None:
    ship, prize, state = _ships(request)
    beaten = Subject(state.id, prize.name, prize, state, stand_ins=SHIPS) if state else subject_of(prize)
    takes_all = not (request.goods or request.take_credits)
    if request.has_field("units") and not (takes_all or request.goods):
        raise invalid("INVALID_FIELD", "Say which goods those units are of.", "goods")
    credits = prize.credits if takes_all or request.take_credits else 0
    lots = _shift_cargo(prize, ship, request) if takes_all or request.goods else []
    if not (haul := listing([*cargo_words(lots), *([counted(credits, "credit")] if credits else [])])):
        if prize.cargo and not request.take_credits:
            raise not_allowed("HOLD_FULL", f"{ship.name} has no room for more cargo.")
        raise not_allowed("NOT_ENOUGH", f"{prize.name} has nothing of that kind to take.")

    def words(reader: Reader) -> str:
        deed = f"takes {haul} from" if reader.knows(ship) or reader.knows(beaten) else "plunders"
        return f"{reader.name(ship)} {deed} {reader.name(beaten)}."

    roll.cite("prizes")
    with roll.if_known(request.battle):
        roll.tell(words)
        purses.move(prize, ship, credits, "Plunder", today(request.campaign), roll)
        if prize.cargo:
            roll.say(f"That leaves {listing(cargo_words(prize.cargo))} aboard {prize.name}.", about=[beaten])


def keep(request: KeepPrizeRequest, roll: Narrator) -> Ship:
    ship, prize, state = _ships(request)
    if not prize.npc and (state is None or record_id(prize)):
        raise not_allowed("INVALID_TARGET", f"{prize.name} is one of the party's ships already.", "prize")
    if state is not None and not record_id(prize):
        prize = _take_from_battle(prize, state)
    roll.cite("prizes")
    _clear_out(prize, roll)
    prize.name = request.name.strip() or prize.name
    _bring_alongside(prize, ship, roll)
    roll.tell(lambda reader: f"{reader.name(ship)} takes {reader.name(prize)} as a prize.")
    return ready_ship(prize, request.options, "prize")


def _ships(request: PlunderPrizeRequest | KeepPrizeRequest) -> tuple[Ship, Ship, BattleCombatant | None]:
    """Return the captor, the prize, and the prize's place in the battle if one was given."""
    assert request.ship is not None
    ship = ready_ship(request.ship, request.options, "ship")
    if bool(request.prize_id) != (request.battle is not None):
        raise invalid("INVALID_FIELD", "Give a battle and its prizeId together.", "prizeId")
    state = _beaten_in(request.battle, request.prize_id, ship) if request.battle is not None else None
    prize = request.prize if state is None else state.ship
    assert prize is not None
    ready_ship(prize, request.options, "prize")
    if record_id(prize) and record_id(prize) == record_id(ship):
        raise invalid("INVALID_TARGET", "A ship cannot be its own prize.", "prize")
    if not can_be_taken(prize):
        raise not_allowed("INVALID_TARGET", f"{prize.name} has exploded or is a creature, so it is no prize.", "prize")
    return ship, prize, state


def _beaten_in(battle: Battle, prize_id: str, captor: Ship) -> BattleCombatant:
    """Return the prize's combatant in a finished battle.

    The battle's copy of a stored captor is replaced with the request's own, so that neither is saved over the other.
    """
    if not battle.over:
        raise not_allowed("NOT_OVER", "This battle is not over. Finish it first.", "battle")
    for state in battle.combatants:
        if record_id(captor) and record_id(state.ship) == record_id(captor):
            state.ship = captor
    found = next((state for state in battle.combatants if state.id == prize_id), None)
    if found is None:
        raise invalid("UNKNOWN_ID", f"No ship in this battle has the id {quoted(prize_id)}.", "prizeId")
    if not is_beaten(found):
        message = "That ship was not beaten and left in sight, or has been kept already."
        raise not_allowed("INVALID_TARGET", message, "prizeId")
    return found


def _shift_cargo(prize: Ship, ship: Ship, request: PlunderPrizeRequest) -> list[ShipCargo]:
    """Move the dearest cargo first, and return what was moved."""
    wanted = [lot for lot in prize.cargo if name_key(request.goods) in ("", name_key(hold.lot_name(lot)))]
    held = sum(lot.units for lot in wanted)
    free = hold.free_units(ship)
    if request.units > held or (request.goods and not held):
        raise not_allowed("NOT_ENOUGH", f"{prize.name} has {counted(held, 'unit')} of that.", "units")
    if request.units > free:
        raise not_allowed("HOLD_FULL", f"{ship.name} has room for {counted(free, 'unit')}.", "units")
    room = request.units or free
    moved = []
    for lot in sorted(wanted, key=lambda lot: -lot.grade):
        if units := min(room, lot.units):
            hold.load(ship, _as_plunder(lot, units))
            moved.append(_as_plunder(lot, units))
            lot.units -= units
            room -= units
    prize.cargo = [lot for lot in prize.cargo if lot.units]
    return moved


def _as_plunder(lot: ShipCargo, units: int) -> ShipCargo:
    """Return a lot that cost nothing, without its origin or job, which may be secret."""
    return ShipCargo(name=lot.name, grade=lot.grade, units=units, paid=0)


def _take_from_battle(beaten: Ship, state: BattleCombatant) -> Ship:
    """Return a copy of a beaten ship to keep. The battle's ship loses its cargo and credits, so they exist once."""
    prize = copy_of(beaten)
    state.kept = True
    beaten.cargo = []
    beaten.ledger = None
    beaten.clear_field("credits")
    return prize


def _clear_out(prize: Ship, roll: Narrator) -> None:
    """Remove the old owners' officers, passengers, debts and ledger."""
    leaving = [called(one) for one in people_aboard(prize)]
    leaving += [counted(party.count, "passenger") for party in prize.passengers]
    with roll.secretly():
        if leaving:
            roll.say(f"Taken off {prize.name}: {listing(leaving)}.", about=[prize])
        if prize.debts:
            roll.say(f"Left with its old owners: {listing(debt.name for debt in prize.debts)}.", about=[prize])
    prize.officers = []
    prize.passengers = []
    prize.debts = []
    prize.ledger = None
    prize.market_week = None
    prize.cargo = [_as_plunder(lot, lot.units) for lot in prize.cargo]
    prize.npc = False


def _bring_alongside(prize: Ship, captor: Ship, roll: Narrator) -> None:
    """Move the prize to its captor's position, and make it as secret as the captor."""
    prize.position = captor.position and copy_of(captor.position)
    prize.visit = captor.visit and copy_of(captor.visit)
    if prize.position is not None:
        prize.position.trail = prize.position.trail[-1:]
    if captor.secrecy is not None:
        prize.secrecy = copy_of(captor.secrecy)
    elif not roll.is_whispered:
        prize.secrecy = None
