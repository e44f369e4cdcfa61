"""An attack before its circumstances are counted, and the dice that a fighter rolls with a weapon or a style."""

from dataclasses import dataclass, field

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import Term, quoted
from starkeeper.gen.serenity.v1.character_pb import Attribute, Stakes, Style
from starkeeper.gen.serenity.v1.fight_action_pb import Deed
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.fight.scene import (
    Scene,
    name,
    sheet,
)
from starkeeper.systems.serenity.rules.gear import UNARMED_COMBAT
from starkeeper.systems.serenity.rules.pools import Part, Pool, attribute_part
from starkeeper.systems.serenity.rules.steps import step_of


@dataclass(slots=True)
class Blow:
    """An attack of any kind, before its circumstances are counted."""

    purpose: str
    weapon: Weapon | None
    deed: Deed
    stakes: Stakes | None
    style: str = ""
    skill_steps: list[Term] = field(default_factory=list)
    attribute_steps: list[Term] = field(default_factory=list)
    harder: list[Term] = field(default_factory=list)
    """What is added to the defence."""
    verb: str = ""
    """The verb for onlookers, such as `grabs at`. It is empty for a plain attack."""
    shots: int = 0
    snapshot: bool = False
    stray: bool = False
    ranged: bool = field(init=False)

    def __post_init__(self) -> None:
        self.ranged = self.weapon is not None and self.weapon.range > 0


def style_of(combatant: Combatant, style: str, *, armed: bool) -> Style | None:
    key = name_key(style)
    return next((own for own in sheet(combatant).styles if name_key(own.name) == key and own.armed == armed), None)


def require_style(combatant: Combatant, style: str, weapon: Weapon | None) -> None:
    if style and (style_of(combatant, style, armed=weapon is not None) is None or (weapon and weapon.range)):
        hint = suggestion(style, (own.name for own in sheet(combatant).styles if own.name != style))
        message = f"{name(combatant)} has no style {quoted(style)} for this kind of attack.{hint}"
        raise invalid("UNKNOWN_NAME", message, "style")


def fighting_pool(
    scene: Scene, fighter: Combatant, weapon: Weapon | None, style: str = "", attribute: Attribute | None = None
) -> Pool:
    if not attribute:
        character = sheet(fighter)
        attribute = Attribute.AGILITY
        if not (weapon and weapon.range):
            strength = attribute_part(character, Attribute.STRENGTH).step
            if strength > attribute_part(character, Attribute.AGILITY).step:
                attribute = Attribute.STRENGTH
    pool = scene.pool(fighter, attribute, weapon.skill if weapon else UNARMED_COMBAT)
    if style and (own := style_of(fighter, style, armed=weapon is not None)):
        pool.second = Part(own.name, step_of(own.die))
    if fighter.prone and not (weapon and weapon.range):
        pool.skill_steps.append(("lying prone", -1))
    return pool
