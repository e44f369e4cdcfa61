"""Refuses combatants who contradict each other, so that the rules can trust every id and every seat."""

from starkeeper.core.errors import Problems, invalid
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.systems.onedice.fight.fighters import body_of
from starkeeper.systems.onedice.fight.reactions import destination_of
from starkeeper.systems.onedice.fight.scene import Scene


def check_combatants(combatants: list[Combatant], paths: list[str]) -> None:
    """Refuse clashing ids, records and seats. `paths` gives each combatant's field in the request."""
    problems = Problems()
    by_id = {state.id: state for state in combatants}
    records = set()
    seen: set[str] = set()
    drivers: set[str] = set()
    for state, path in zip(combatants, paths, strict=True):
        body = body_of(state)
        if not state.id or not state.side:
            problems.add(path, "A combatant in a fight has an id and a side. Bring in new ones with `join`.")
        if state.id in seen:
            problems.add(f"{path}.id", f"Two combatants have the id {quoted(state.id)}. Give each its own.")
        seen.add(state.id)
        if stored := record_id(body):
            if stored in records:
                problems.add(path, f"{body.name} is in the fight twice. For copies, use `count`.")
            records.add(stored)
        if state.count > 1:
            problems.add(f"{path}.count", "`count` is only for those entering a fight. Use `join`.")
        if state.chased_by and (state.chased_by not in by_id or state.chased_by == state.id):
            problems.add(f"{path}.chasedBy", f"{quoted(state.chased_by)} is not another combatant.")
        if fault := _seating_fault(state, by_id.get(state.aboard), drivers):
            problems.add(f"{path}.aboard", fault)
    problems.refuse("INVALID_STATE")


def check_progress(fight: Fight) -> None:
    """Refuse a fight whose winners or pending steps do not fit its `over`, or that names an unknown `opponent`."""
    problems = Problems()
    ids = {state.id for state in fight.combatants}
    if not fight.over and fight.winners:
        problems.add("winners", "Only a fight that is over has winners.")
    if fight.over and fight.pending:
        problems.add("pending", "Nothing can be waiting in a fight that is over.")
    for place, state in enumerate(fight.combatants):
        if state.opponent and state.opponent not in ids:
            problems.add(f"combatants[{place}].opponent", f"{quoted(state.opponent)} is not another combatant.")
    problems.refuse("INVALID_STATE")


def require_turn_left(fight: Fight) -> None:
    """Refuse a fight in which everyone has acted.

    A forecast skips this check, because a player's view may leave out the hidden combatant whose turn it is.
    """
    if not (fight.over or fight.pending) and all(state.acted for state in fight.combatants):
        message = "Everyone has acted, so it is nobody's turn. Send the fight back as it came."
        raise invalid("INVALID_STATE", message, "combatants")


def _seating_fault(state: Combatant, ride: Combatant | None, drivers: set[str]) -> str:
    if not state.aboard:
        return f"{quoted(state.id)} is driving, but aboard nothing." if state.driving else ""
    if ride is None or ride.vehicle is None or state.vehicle:
        return f"{quoted(state.id)} cannot be aboard {quoted(state.aboard)}: people ride in vehicles, named by id."
    if state.driving and ride.id in drivers:
        return f"{quoted(ride.id)} has two drivers."
    if state.driving:
        drivers.add(ride.id)
    return ""


def check_room(scene: Scene, field: str) -> None:
    """Refuse a vehicle that has more riders than seats."""
    aboard: dict[str, int] = {}
    for rider in scene.field.order:
        if rider.state.aboard and rider.up:
            aboard[rider.state.aboard] = aboard.get(rider.state.aboard, 0) + rider.heads
    for ride_id, heads in aboard.items():
        vehicle = scene.field.by_id[ride_id].vehicle
        assert vehicle is not None
        if heads > (room := vehicle.crew + vehicle.passengers if vehicle.health else 0):
            raise invalid("INVALID_STATE", f"{vehicle.name} has room for {room}, not {heads}.", field)


def check_pending(scene: Scene) -> None:
    """Refuse pending steps that do not fit the combatants, as happens when a caller has changed them."""
    problems = Problems()
    known = scene.field.by_id
    sourceless = (FightStage.FALL, FightStage.BACKLASH, FightStage.HAZARD, FightStage.GETTING_AWAY)
    for place, step in enumerate(scene.pending):
        action = step.action or FightAction()
        source = known.get(step.source)
        sound = step.target in known and (source is not None or (not step.source and step.stage in sourceless))
        if step.stage in (FightStage.STUNT, FightStage.ATTACK):
            deed = action.attack or (action.power if step.stage == FightStage.STUNT else None)
            stunted = bool(action.stunt) == (step.stage == FightStage.STUNT)
            doer = source is not None and (source.character or (source.mooks and not action.stunt))
            sound = sound and bool(deed and stunted and doer) and action.target == step.target
        with problems.catching(f"pending[{place}]"):
            destination_of(step)
        if not sound or step.source == step.target or (step.stage == FightStage.HAZARD and action.hazard is None):
            problems.add(f"pending[{place}]", "This does not fit the combatants. Send `pending` back as it came.")
    problems.refuse("INVALID_STATE")
