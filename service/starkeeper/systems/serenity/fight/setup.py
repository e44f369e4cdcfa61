"""Sets up a new fight, and checks one that a caller sends back."""

from collections import Counter

from starkeeper.core.errors import Problems, within
from starkeeper.core.names import name_key
from starkeeper.engine.ids import by_path, participant_id, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.rules import SceneKind
from starkeeper.gen.serenity.v1.fight_action_pb import Position
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Fight, Phase
from starkeeper.gen.serenity.v1.fight_service_pb import LegalAction, StartFightRequest
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.fight.order import announce_round, roll_initiative
from starkeeper.systems.serenity.fight.scene import REACH, sheet
from starkeeper.systems.serenity.fight.turns import FightRules
from starkeeper.systems.serenity.rules.characters import ready
from starkeeper.systems.serenity.rules.gear import UNARMED, weapon_named
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person

STARTING_DISTANCE = 30


def begin(request: StartFightRequest, roll: Narrator) -> FightRules:
    _assign_ids(request.combatants, roll)
    _line_up(request.combatants, request.distance if request.has_field("distance") else STARTING_DISTANCE)
    state = Fight(
        name=request.name,
        external_id=request.external_id,
        secrecy=request.secrecy,
        combatants=request.combatants,
        round=1,
        phase=Phase.DECLARING,
        darkness=request.darkness,
        options=request.options,
    )
    rules = _checked(state, roll)
    roll_initiative(rules.scene)
    announce_round(rules.scene)
    return rules


def resume(state: Fight, roll: Narrator) -> FightRules:
    rules = _checked(state, roll)
    state.combatants.sort(key=lambda combatant: -combatant.initiative)
    return rules


def rerun(checked: FightRules, state: Fight, roll: Narrator) -> FightRules:
    return FightRules(state, checked.scene.house, roll)


FIGHTS = SceneKind("fight", begin, resume, LegalAction)


def _assign_ids(combatants: list[Combatant], roll: Narrator) -> None:
    """Give each an id, spell each side one way, and refuse a weapon in hand that is not carried."""
    taken = {combatant.id for combatant in combatants}
    sides: dict[str, str] = {}
    for index, combatant in enumerate(combatants):
        combatant.id = combatant.id or participant_id(sheet(combatant), taken, "combatant", roll)
        combatant.side = sides.setdefault(name_key(combatant.side), combatant.side)
        if combatant.wielding:
            with within(f"combatants[{index}]"):
                weapon_named(sheet(combatant), combatant.wielding, "wielding")


def _line_up(combatants: list[Combatant], distance: int) -> None:
    """Place the first side opposite the rest, five feet apart. The hidden go last, so that no gap gives them away."""
    rows: Counter[bool] = Counter()
    for combatant in sorted(combatants, key=lambda one: not NOBODY.sees(Person(sheet(one)))):
        first = combatant.side == combatants[0].side
        if combatant.position is None:
            combatant.position = Position(x=0 if first else distance, y=REACH * rows[first])
        rows[first] += 1


def _checked(fight: Fight, roll: Narrator) -> FightRules:
    house = House(fight.options)
    problems = Problems()
    ids = [combatant.id for combatant in fight.combatants]
    by_id = dict(zip(ids, fight.combatants, strict=True))
    for index, combatant in enumerate(fight.combatants):
        field = f"combatants[{index}]"
        _check_weapons(combatant, house, field)
        if not combatant.id or combatant.id in ids[:index]:
            problems.add(f"{field}.id", "Every combatant needs an id of their own.")
        if combatant.position is None:
            problems.add(f"{field}.position", "Every combatant needs a position.")
        holders = {
            "grappling": combatant.grappling,
            "pinnedBy": combatant.pinned_by,
            "engagedWith": combatant.engaged_with,
        }
        for link, other in holders.items():
            if other and (other not in by_id or other == combatant.id):
                problems.add(f"{field}.{link}", f"{link} must be the id of someone else in the fight.")
        if combatant.grappling in by_id and by_id[combatant.grappling].grappling != combatant.id:
            problems.add(f"{field}.grappling", "Two grapplers must each name the other.")
    if len({combatant.side for combatant in fight.combatants}) < 2:
        problems.add("combatants", "A fight needs two sides or more.")
    problems.refuse("INVALID_STATE")
    require_distinct(by_path("combatants", map(sheet, fight.combatants), "character"))
    return FightRules(fight, house, roll)


def _check_weapons(combatant: Combatant, house: House, field: str) -> None:
    """Match the held and dropped weapons to the sheet, from which an edit may have removed one between calls."""
    character = ready(combatant.character, house, f"{field}.character")
    carried = {name_key(weapon.name): weapon.name for weapon in character.weapons}
    combatant.dropped = sorted({carried[key] for key in map(name_key, combatant.dropped) if key in carried})
    held = carried.get(name_key(combatant.wielding) if combatant.wielding else next(iter(carried), ""), UNARMED)
    combatant.wielding = UNARMED if held in combatant.dropped else held
