"""Earning plot points (Plot Points)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_service_pb import Award
from starkeeper.gen.serenity.v1.gear_pb import DamageType
from starkeeper.secrecy.subjects import Words
from starkeeper.systems.serenity.rules.characters import MOST_PLOT_POINTS
from starkeeper.systems.serenity.rules.people import Person

FOR_EXCEPTIONAL_HIT = {DamageType.STUN: 1, DamageType.BASIC: 2, DamageType.WOUND: 3}
WORTH = {
    Award.EXCEPTIONAL_STUN_HIT: FOR_EXCEPTIONAL_HIT[DamageType.STUN],
    Award.EXCEPTIONAL_BASIC_HIT: FOR_EXCEPTIONAL_HIT[DamageType.BASIC],
    Award.EXCEPTIONAL_WOUND_HIT: FOR_EXCEPTIONAL_HIT[DamageType.WOUND],
}
BEST_CHANCE_CARD = 3


def award(person: Person, points: int, reason: str, roll: Narrator, plain: Words | None = None) -> int:
    """Give plot points, up to the most that anyone may hold, and return how many were gained."""
    character = person.sheet
    gained = min(points, MOST_PLOT_POINTS - character.plot_points)
    character.plot_points += gained
    held = f"{character.plot_points}{', the most allowed' if gained < points else ''}"
    line = f"{person.name} earns {counted(points, 'plot point')} ({reason}) and holds {held}."
    roll.say(line, about=[person], plain=plain)
    roll.cite("plot-points")
    return gained
