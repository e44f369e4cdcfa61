"""Sets up a new battle, and checks one that a caller sends back."""

from collections.abc import Sequence

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.ids import by_path, participant_id, repeated, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.empires.v1.battle_pb import Battle, Combatant, Fleet, LegalAction, Phase
from starkeeper.gen.empires.v1.battle_service_pb import Entrant, Muster, StartBattleRequest
from starkeeper.systems.empires.battle.actions import ORDER_RULES
from starkeeper.systems.empires.battle.fleets import Warship
from starkeeper.systems.empires.battle.turns import BattleRules
from starkeeper.systems.empires.catalog import EXTREME, Chart, shared_chart
from starkeeper.systems.empires.rules.respect import check_respect
from starkeeper.systems.empires.rules.ships import Vessel

MOST_SHIPS = 100


def begin(request: StartBattleRequest, roll: Narrator) -> BattleRules:
    state = Battle(
        name=request.name,
        external_id=request.external_id,
        secrecy=request.secrecy,
        round=1,
        phase=Phase.MANOEUVRE,
        range=request.range or EXTREME.name,
        fleets=_fleets(request.fleets, shared_chart(request.options), roll),
        options=request.options,
    )
    rules = resume(state, roll)
    attacker = rules.sides[0]
    for warning in check_respect(
        attacker.government, "allied", roll, allied=request.allied, waived=request.waive_respect
    ):
        roll.say(warning, about=[attacker])
    roll.cite("battle-range")
    roll.tell(lambda reader: f"{listing(map(reader.name, rules.sides))} meet at {state.range} range.")
    return rules


def resume(state: Battle, roll: Narrator) -> BattleRules:
    rules = BattleRules(state, roll)
    if twice := repeated(ship.id for side in rules.sides for ship in side.ships):
        raise invalid("INVALID_STATE", f"Two ships have the id {quoted(twice)}. Give each its own.", "fleets")
    first, second = ([one.ship for one in fleet.combatants] for fleet in state.fleets)
    require_distinct(by_path("fleets[0].combatants", first, "ship") | by_path("fleets[1].combatants", second, "ship"))
    for ship in rules.ships.values():
        _check_references(ship, rules)
    rules.drop_impossible_orders()
    rules.call_for_choices()
    return rules


def rerun(checked: BattleRules, state: Battle, roll: Narrator) -> BattleRules:
    rules = BattleRules(state, roll, checked)
    rules.call_for_choices()
    return rules


BATTLES = SceneKind("battle", begin, resume, LegalAction)


def _check_references(ship: Warship, rules: BattleRules) -> None:
    order = ship.state.order
    named = [ship.state.towed_by] if ship.state.towed_by else []
    if order and ORDER_RULES[order.kind].suits:
        named += [order.target, *(aim.target for aim in order.aims)]
    for each in named:
        if each not in rules.ships or each == ship.id:
            message = f"The order or tow of {quoted(ship.id)} names {quoted(each)}, which is no other ship here."
            raise invalid("INVALID_STATE", message, "fleets")


def _fleets(listed: Sequence[Muster], chart: Chart, roll: Narrator) -> list[Fleet]:
    """Turn the request's fleets into a battle's, with copies made and an id for every ship."""
    taken = {entrant.id for fleet in listed for entrant in fleet.combatants}
    fleets = []
    for number, fleet in enumerate(listed):
        with within(f"fleets[{number}].combatants"):
            if sum(entrant.count or 1 for entrant in fleet.combatants) > MOST_SHIPS:
                raise invalid("INVALID_FIELD", f"A fleet has at most {MOST_SHIPS} ships. Split the battle.")
            ships = []
            for place, entrant in enumerate(fleet.combatants):
                with within(f"[{place}].ship"):
                    ships += _copies(entrant, taken, chart, roll)
        orders = fleet.standing_orders
        fleets.append(Fleet(side=fleet.side, government=fleet.government, standing_orders=orders, combatants=ships))
    return fleets


def _copies(entrant: Entrant, taken: set[str], chart: Chart, roll: Narrator) -> list[Combatant]:
    ship = entrant.ship
    assert ship is not None
    if Vessel(ship, chart).damage.destroyed:
        raise invalid("INVALID_STATE", f"{quoted(ship.name)} is destroyed. Leave it out.")
    if entrant.count <= 1:
        return [Combatant(id=entrant.id or participant_id(ship, taken, "ship", roll), ship=ship)]
    copies = []
    for number in range(1, entrant.count + 1):
        copy = copy_of(ship)
        copy.record = None
        copy.name = f"{ship.name[:195]} {number}"
        if number > 1:
            copy.commander = None
        own_id = f"{entrant.id}-{number}" if entrant.id else participant_id(copy, taken, "ship", roll)
        taken.add(own_id)
        copies.append(Combatant(id=own_id, ship=copy))
    return copies
