"""Recovering between challenges (ruling `rest`)."""

from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.systems.adventure.rules.characters import MOTIVATION, heal
from starkeeper.systems.adventure.rules.checks import named, tell_outcome

HIT_POINTS_A_NIGHT = 2


def rest(character: Character, nights: int, roll: Narrator, *, renews_motivation: bool) -> None:
    gains = _shed_stress(character)
    if healed := heal(character, HIT_POINTS_A_NIGHT * nights):
        gains.append(f"regains {counted(healed, 'Hit Point')}")
    if nights and (stun := character.max_stun_points - character.stun_points):
        character.stun_points += stun
        gains.append(f"regains {counted(stun, 'Stun Point')}")
    if renews_motivation and character.motivation < MOTIVATION:
        character.motivation = MOTIVATION
        gains.append(f"has {MOTIVATION} Motivation again")
    tell_outcome(named(character, "The character"), listing(gains) or "rests", "rests", roll)


def stand_idle(vehicle: Vehicle, roll: Narrator) -> None:
    gains = _shed_stress(vehicle)
    tell_outcome(named(vehicle, "The vehicle"), listing(gains) or "stands idle", "stands idle", roll)


def _shed_stress(thing: Character | Vehicle) -> list[str]:
    gains = [f"sheds {thing.stress} Stress"] if thing.stress else []
    thing.stress = 0
    return gains
