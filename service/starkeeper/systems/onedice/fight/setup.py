"""Starting a fight, and resuming one that a caller sends back."""

from itertools import pairwise

from starkeeper.core.errors import invalid, within
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightLegalAction
from starkeeper.gen.onedice.v1.fight_service_pb import Fight, StartFightRequest
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import arrivals, consistency, crews, harm, places, sites
from starkeeper.systems.onedice.fight.arms import arms_of
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.fight.turns import FightRules, find_sides
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.skills import rank_in


def begin(request: StartFightRequest, roll: Narrator) -> FightRules:
    roster = arrivals.Roster([], request.combatants, request.options or Options(), roll)
    combatants: list[Combatant] = []
    paths = []
    crews.ready_ships(request.ships, request.options)
    for place, entrant in enumerate(request.combatants):
        with within(f"combatants[{place}]"):
            copies = roster.enlist(entrant)
            for state in copies:
                crews.sign_on(state, request.ships)
        combatants += copies
        paths += [f"combatants[{place}]"] * len(copies)
    _take_sides(combatants, roster)
    first_side = next((state.side for state in combatants if state.vehicle is None), "")
    for state in combatants:
        if state.place is None:
            places.put(state, (0 if state.side == first_side else request.distance, 0))
    arrivals.seat(combatants, combatants)
    consistency.check_combatants(combatants, paths)
    _surprise(combatants, find_sides(combatants, request.surprised, "surprised"))
    fight = Fight(name=request.name, external_id=request.external_id, secrecy=request.secrecy, round=1)
    fight.combatants = combatants
    fight.ships = request.ships
    fight.gravity = request.gravity
    fight.options = request.options
    sites.set_fight(fight, request)
    rules = FightRules(fight, roll)
    scene = rules.scene
    consistency.check_room(scene, "combatants")
    if len(scene.field.standing) < 2:
        message = "A fight needs someone standing on each of two sides. Give each a `side`, or mark opponents `npc`."
        raise invalid("INVALID_FIELD", message, "combatants")
    roll.tell(lambda reader: _line_up(rules, reader))
    if fight.site:
        sites.announce(scene, fight.site, is_gravity_given=bool(request.gravity))
    for fighter in scene.field.order:
        arrivals.roll_initiative(scene, fighter)
        harm.start_clock(scene, fighter)
    rules.put_in_order()
    people = [state for state in fight.combatants if state.vehicle is None]
    if any(first.initiative == second.initiative for first, second in pairwise(people)):
        roll.cite("initiative-tie")
    if len({fighter.spot for fighter in scene.field.order}) > 1:
        roll.cite("fight-line")
    rules.announce_round()
    return rules


def _line_up(rules: FightRules, reader: Reader) -> str:
    seen = ([reader.name(one) for one in side.members if reader.sees(one)] for side in rules.sides())
    return f"The fight begins with {' against '.join(_first_few(names) for names in seen if names)}."


def _first_few(names: list[str]) -> str:
    return listing(names if len(names) < 6 else [*names[:4], f"{len(names) - 4} more"])


def _take_sides(combatants: list[Combatant], roster: arrivals.Roster) -> None:
    people = [state for state in combatants if state.vehicle is None]
    unsided = len(people) == 2 and not any(state.side for state in people)
    duel = unsided and arrivals.usual_side(people[0]) == arrivals.usual_side(people[1])
    for state in people:
        state.side = state.side or roster.side(state.id if duel else arrivals.usual_side(state))
    riders = {state.aboard: state.side for state in reversed(people)}
    for state in combatants:
        state.side = state.side or riders.get(state.id) or (people[0].side if people else "opponents")


def _surprise(combatants: list[Combatant], sides: list[str]) -> None:
    """Surprise on every side cancels out (p.23)."""
    people = [state for state in combatants if state.vehicle is None]
    for state in people:
        state.surprised = state.surprised or state.side in sides
    if all(state.surprised for state in people):
        for state in people:
            state.surprised = False


def oversights(fight: Fight) -> list[str]:
    """Warn of characters who have skill with weapons but carry none.

    Stat blocks seldom list weapons, so it is common.
    """
    characters = (state.character for state in fight.combatants if state.character and not state.aboard)
    unarmed = [
        called(character)
        for character in characters
        if not character.weapons and any(rank_in(character, skill) for skill in ("Shooting", "Blades", "Bludgeon"))
    ]
    if not unarmed:
        return []
    return [f"{_first_few(unarmed)} will fight unarmed, despite skill with weapons. Hand some out with armedWith."]


def resume(fight: Fight, roll: Narrator) -> FightRules:
    rules = _check_and_resume(fight, roll)
    consistency.require_turn_left(fight)
    return rules


def _resume_reseated(fight: Fight, roll: Narrator) -> FightRules:
    rules = resume(fight, roll)
    consistency.check_room(rules.scene, "combatants")
    return rules


def _resume_for_forecast(fight: Fight, roll: Narrator) -> FightRules:
    if not any(state.has_field("initiative") for state in fight.combatants):
        # A player's view may lack the numbers, but it lists everyone in the order of their turns.
        for place, state in enumerate(fight.combatants):
            state.initiative = -place
    return _check_and_resume(fight, roll)


def _check_and_resume(fight: Fight, roll: Narrator) -> FightRules:
    """Check a fight's state, and catch it up with any changes to its sheets since the last call."""
    options = fight.options or Options()
    paths = [f"combatants[{place}]" for place in range(len(fight.combatants))]
    for state, path in zip(fight.combatants, paths, strict=True):
        with within(path):
            arrivals.ready_body(state, options)
    locate(fight)
    consistency.check_combatants(fight.combatants, paths)
    consistency.check_progress(fight)
    crews.ready_ships(fight.ships, options)
    crews.check_crews(fight.combatants, fight.ships)
    rides = {state.id: state for state in fight.combatants if state.vehicle}
    for state in fight.combatants:
        if (ride := rides.get(state.aboard)) and ride.vehicle and not ride.vehicle.health:
            state.aboard = ""
            state.driving = False
        state.last_blow = state.last_blow and state.character is not None
    if fight.pending:
        unchecked = Scene(fight.combatants, options, roll)
        unchecked.pending = fight.pending
        consistency.check_pending(unchecked)
    rules = FightRules(fight, roll)
    for fighter in rules.scene.field.order:
        harm.start_clock(rules.scene, fighter)
        if not fighter.dying:
            fighter.state.dies_after_round = 0
        fighter.note_if_risen()
    rules.put_in_order()
    return rules


def locate(fight: Fight) -> None:
    """Give everyone a `place` and a `position` that agree. Riders are where their vehicles are."""
    for number, state in enumerate(fight.combatants):
        with within(f"combatants[{number}]"):
            places.reconcile(state)
    rides = {state.id: state for state in fight.combatants if state.vehicle}
    for state in fight.combatants:
        if state.place is None or state.aboard:
            places.put(state, places.spot_of(rides.get(state.aboard, state)))


def rerun(checked: FightRules, fight: Fight, roll: Narrator) -> FightRules:
    rules = FightRules(fight, roll)
    for fighter, model in zip(rules.scene.field.order, checked.scene.field.order, strict=True):
        fighter.arms = arms_of(checked.scene, model)  # Worked out once for all the runs.
        fighter.moves = model.moves
    return rules


FIGHTS = SceneKind("fight", begin, resume, FightLegalAction)
RESEATED_FIGHTS = SceneKind("fight", begin, _resume_reseated, FightLegalAction)
"""For an edit that changes who is aboard a vehicle. It also checks that every vehicle has room."""
FORECAST_FIGHTS = SceneKind("fight", begin, _resume_for_forecast, FightLegalAction)
