"""Starting a battle, and taking up one that a caller sends back (Start of Combat)."""

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.gen.spacerock.v1.battle_service_pb import LegalAction, StartBattleRequest
from starkeeper.systems.spacerock.battle.state import new_battle, ready_battle
from starkeeper.systems.spacerock.battle.turns import BattleRules
from starkeeper.systems.spacerock.rules.building import roll_shields


def begin(request: StartBattleRequest, roll: Narrator) -> BattleRules:
    """Each of the crew's ships acts in the first round only if its pilot makes a DEX save."""
    rules = BattleRules(ready_battle(new_battle(request), roll, enlisted=True), roll)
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


def resume(state: Battle, roll: Narrator) -> BattleRules:
    return BattleRules(ready_battle(state, roll), roll)


def rerun(checked: BattleRules, state: Battle, roll: Narrator) -> BattleRules:
    rules = BattleRules(state, roll)
    rules.space.best_courses = checked.space.best_courses
    return rules


BATTLES = SceneKind("battle", begin, resume, LegalAction)
