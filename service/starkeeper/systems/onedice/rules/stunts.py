"""Stunt Points: what they cost and how they are paid (pp.36-38)."""

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Subject
from starkeeper.systems.onedice.rules.characters import called, person
from starkeeper.systems.onedice.rules.healing import injuries_of
from starkeeper.systems.onedice.rules.telling import tell_figures

STUNTS = {
    Stunt.SUCCEED: (1, "succeed with no roll"),
    Stunt.IGNORE_DEFENCE: (1, "ignore Defence"),
    Stunt.TWO_ATTACKS: (1, "attack twice"),
    Stunt.ACTION: (1, "make a stunt action"),
    Stunt.ADVANCED_ACTION: (2, "make an advanced stunt action"),
    Stunt.THREE_ATTACKS: (2, "attack three times"),
    Stunt.TREBLE_DAMAGE: (3, "ignore Defence for a die trebled"),
}
"""The cost of each, and the words that complete "spends it to …"."""
PLOT_CHANGES = {False: (1, "make a minor plot change"), True: (5, "make a major plot change")}
"""The same, by whether the change is major."""


ATTACKS = {Stunt.TWO_ATTACKS: 2, Stunt.THREE_ATTACKS: 3}
"""The stunts that buy several attacks, with how many each buys."""
SURE_HITS = (Stunt.IGNORE_DEFENCE, Stunt.TREBLE_DAMAGE)
"""The stunts that hit with no roll."""


def points(count: int) -> str:
    return counted(count, "Stunt Point")


def require_points(character: Character | None, cost: int, field: str = "") -> Character:
    if character is None:
        raise not_allowed("NO_STUNT_POINTS", "Mooks have no Stunt Points.", field)
    if character.stunt_points < cost:
        has = character.stunt_points or "none"
        message = f"That costs {points(cost)}, and {called(character)} has {has}. They come back with the next game."
        raise addressed(not_allowed("NO_STUNT_POINTS", message, field), about=[character])
    return character


def spend(
    character: Character | None,
    cost: int,
    purpose: str,
    roll: Narrator,
    field: str = "",
    *,
    by: Subject | None = None,
    description: str = "",
) -> None:
    """Spend Stunt Points. Every reader is told the purpose, but `description` is as secret as the spender's figures."""
    spender = require_points(character, cost, field)
    spender.stunt_points -= cost
    if roll.explains:
        described = f"{purpose} ({description})" if description else purpose
        deed = f"spends {points(cost)} to {described}, and has {spender.stunt_points} left"
        tell_figures(roll, by or person(spender), deed, f"pays to {purpose}")


def plot_change(major: bool, options: Options, field: str = "") -> tuple[int, str]:
    """Return the cost and the words of a plot change, if the table plays with them (p.38)."""
    if options.fights and options.fights.has_field("plot_changes") and not options.fights.plot_changes:
        raise not_allowed("ILLEGAL_ACTION", "Plot changes are switched off in options.fights.plotChanges.", field)
    return PLOT_CHANGES[major]


def cheat_death(character: Character) -> None:
    character.condition = Condition.UNCONSCIOUS
    injuries_of(character)
