"""Setting a fight up, and checking one that comes back."""

from starkeeper.core.errors import Problems, within
from starkeeper.core.names import name_key
from starkeeper.engine.ids import by_path, new_id, require_distinct
from starkeeper.gen.serenity.v1.character_pb import Attribute, Condition
from starkeeper.gen.serenity.v1.fight_action_pb import Position
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Fight
from starkeeper.systems.serenity.fight.scene import REACH, Scene, hidden, name, sheet
from starkeeper.systems.serenity.rules.characters import ready
from starkeeper.systems.serenity.rules.gear import UNARMED, weapon_named
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.rolls import throw
from starkeeper.systems.serenity.rules.steps import step_of

STARTING_DISTANCE = 30


def line_up(combatants: list[Combatant], distance: int) -> None:
    """Give newcomers an id and a place, and spell each side one way. A side stands in a line, five feet apart."""
    taken = {combatant.id for combatant in combatants}
    sides: dict[str, list[Combatant]] = {}
    for index, combatant in enumerate(combatants):
        if not combatant.id:
            # Everyone at a table sees ids, so a concealed name must not become one.
            public = sheet(combatant).name if sheet(combatant).secrecy is None else ""
            combatant.id = new_id(public, taken, "combatant")
        side = sides.setdefault(name_key(combatant.side), [])
        side.append(combatant)
        combatant.side = side[0].side
        if combatant.position is None:
            first = combatant.side == combatants[0].side
            row = len(side) - 1 if first else index - len(sides[name_key(combatants[0].side)])
            combatant.position = Position(x=0 if first else distance, y=REACH * row)
        if combatant.wielding:
            with within(f"combatants[{index}]"):
                weapon_named(sheet(combatant), combatant.wielding, "wielding")


def check_fight(fight: Fight, house: House) -> None:
    problems, ids = Problems(), [combatant.id for combatant in fight.combatants]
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


def _check_weapons(combatant: Combatant, house: House, field: str) -> None:
    """A stored sheet can lose a weapon between calls, which leaves the hand empty."""
    character = ready(combatant.character, house, f"{field}.character")
    carried = {name_key(weapon.name): weapon.name for weapon in character.weapons}
    combatant.dropped = sorted({carried[key] for key in map(name_key, combatant.dropped) if key in carried})
    held = carried.get(name_key(combatant.wielding) if combatant.wielding else next(iter(carried), ""), UNARMED)
    combatant.wielding = UNARMED if held in combatant.dropped else held


def roll_initiative(scene: Scene, *, again: bool = False) -> None:
    scene.roll.cite("initiative")
    for combatant in scene.fight.combatants:
        if again or not combatant.has_field("initiative"):
            able = sheet(combatant).condition == Condition.ACTIVE and not combatant.withdrawn
            pool = scene.pool(combatant, Attribute.AGILITY, Attribute.ALERTNESS)
            combatant.initiative = throw(pool, "initiative", scene.roll).total if able else 0
    scene.fight.combatants.sort(key=lambda one: (-one.initiative, -step_of(sheet(one).agility), sheet(one).npc))
    seen = (name(one) if sheet(one).secrecy is None else one.id for one in scene.fight.combatants if not hidden(one))
    scene.roll.say(f"The order is {', '.join(seen)}.")
