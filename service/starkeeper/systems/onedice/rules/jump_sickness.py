"""Coming out of hyperspace with no jump drug (p.52)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.systems.onedice.rules.afflictions import JUMP_SICKNESS, afflictions_of
from starkeeper.systems.onedice.rules.characters import called, person
from starkeeper.systems.onedice.rules.telling import tell_figures


def sicken(character: Character, field: str, roll: Narrator) -> None:
    """Roll a character's hours of jump sickness. `field` is the part of the request that holds them."""
    ills = afflictions_of(character)
    traveller = person(character, field)
    hours = roll.die(6, f"{called(character)}'s hours of jump sickness", by=traveller, about=[traveller])
    if ills.jump_sickness_hours:
        roll.cite("jump-sickness")
    ills.jump_sickness_hours = max(ills.jump_sickness_hours, hours)
    duration = counted(ills.jump_sickness_hours, "hour")
    tell_figures(roll, traveller, f"is at {JUMP_SICKNESS} on all skill rolls for {duration}")
