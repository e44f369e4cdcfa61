"""Starting a battle, and resuming one that a caller sends back (Start of Combat)."""

from starkeeper.core.errors import invalid, within
from starkeeper.core.names import spelt_as
from starkeeper.core.wording import quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.gen.spacerock.v1.battle_service_pb import LegalAction, StartBattleRequest
from starkeeper.systems.spacerock.battle.arrivals import enlist, side_of
from starkeeper.systems.spacerock.battle.consistency import ready_battle
from starkeeper.systems.spacerock.battle.turns import BattleRules
from starkeeper.systems.spacerock.rules.building import roll_shields

STARTING_BANDS = 8


def begin(request: StartBattleRequest, roll: Narrator) -> BattleRules:
    """Start a battle. Each ship of the crew's side acts in the first round only if its pilot passes a DEX save."""
    rules = BattleRules(ready_battle(_new_battle(request), roll, enlisted=True), roll)
    for warship in rules.space.active_ships():
        roll.tell(warship.sentence(f"is in band {warship.state.band}, facing {warship.state.facing.name.lower()}"))
        roll_shields(rules.scene, warship)
    for warship in rules.space.fleet(rules.state.side):
        roll.cite("opening-save")
        if (pilot := warship.pilot) is None or warship.state.surprised:
            warship.state.surprised = True
        else:
            purpose = f"{warship.who(pilot)}'s opening DEX save"
            warship.state.surprised = not rules.scene.save(warship, pilot, pilot.dexterity, purpose)
        if warship.state.surprised:
            roll.tell(warship.sentence("is caught off guard, and does not act in the first round"))
    return rules


def _new_battle(request: StartBattleRequest) -> Battle:
    state = Battle(
        name=request.name,
        external_id=request.external_id,
        secrecy=request.secrecy,
        options=request.options,
        round=1,
        hazards=request.hazards,
        first_band=1,
        last_band=request.bands or STARTING_BANDS,
    )
    named = [side_of(combatant) for combatant in request.combatants]
    sides = list(dict.fromkeys(spelt_as(side, named) for side in named))
    crew = spelt_as(request.crew_side or "crew", sides)
    if crew not in sides and not request.crew_side:
        crew = sides[0]
    if crew not in sides:
        raise invalid("INVALID_FIELD", f"No ship is on the side {quoted(crew)}. Name a side that has one.", "crewSide")
    if len(sides) < 2:
        raise invalid("INVALID_FIELD", "A battle needs two sides. Give some ships another side.", "combatants")
    state.side = crew
    state.sides = [crew]
    for number, combatant in enumerate(request.combatants):
        with within(f"combatants[{number}]"):
            enlist(state, combatant)
    return state


def resume(state: Battle, roll: Narrator) -> BattleRules:
    return BattleRules(ready_battle(state, roll), roll)


def rerun(checked: BattleRules, state: Battle, roll: Narrator) -> BattleRules:
    rules = BattleRules(state, roll)
    rules.space.best_courses = checked.space.best_courses
    return rules


BATTLES = SceneKind("battle", begin, resume, LegalAction)
