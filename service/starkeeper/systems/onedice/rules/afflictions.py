"""What stays with a character after a scene: jump sickness (p.52), psi stun and the day's psi (p.107)."""

from starkeeper.core.wording import Term, counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.afflictions_pb import Afflictions
from starkeeper.gen.onedice.v1.character_pb import Character

JUMP_SICKNESS = -5
PSYCORADICATOR_USES = 5


def afflictions_of(character: Character) -> Afflictions:
    character.afflictions = character.afflictions or Afflictions()
    return character.afflictions


def penalties(character: Character) -> list[Term]:
    """Return the penalties to all of a character's skill rolls."""
    ills = character.afflictions
    return [("jump sickness", JUMP_SICKNESS)] if ills and ills.jump_sickness_hours else []


def wear_off(character: Character, hours: int, roll: Narrator) -> None:
    """Let whole hours pass. This does not wake a knocked-out character: `healing` does, as their bruises fade."""
    ills = character.afflictions
    name = character.name or "The character"
    if ills is None or not hours:
        return
    if 0 < ills.psi_stun_hours <= hours:
        roll.say(f"{name} can use psi again.", about=[character])
    if 0 < ills.jump_sickness_hours <= hours:
        roll.say(f"{name} is over the jump sickness.", about=[character])
    ills.psi_stun_hours = max(0, ills.psi_stun_hours - hours)
    ills.jump_sickness_hours = max(0, ills.jump_sickness_hours - hours)
    ills.unconscious_minutes = 0
    if day := ills.psi_day:
        day.hours += hours
        ills.psi_day = day if day.hours < 24 else None
    tidy(character)


def tidy(character: Character) -> None:
    """Remove the character's `afflictions` if nothing is left in them."""
    if not describe(character):
        character.afflictions = None


def describe(character: Character) -> list[str]:
    """Return a short phrase for each affliction, for a sheet."""
    ills = character.afflictions
    if ills is None:
        return []
    phrases = []
    if ills.unconscious_minutes:
        phrases.append(f"Knocked out for {counted(ills.unconscious_minutes, 'minute')}")
    if ills.jump_sickness_hours:
        phrases.append(f"Jump sickness: {JUMP_SICKNESS} to skill rolls for {counted(ills.jump_sickness_hours, 'hour')}")
    if ills.psi_stun_hours:
        phrases.append(f"Psi stun: no psi for {counted(ills.psi_stun_hours, 'hour')}")
    if day := ills.psi_day:
        phrases.append(f"Psi used today: {day.used} of {day.allowed}")
    if ills.psycoradicator_uses:
        phrases.append(f"Psycoradicator: {counted(PSYCORADICATOR_USES - ills.psycoradicator_uses, 'use')} left")
    return phrases
