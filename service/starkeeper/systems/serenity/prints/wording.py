"""Words for dice, which the sheets, cards and cribs share."""

from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Trait
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.pools import Pool, attribute_part, second_part


def dice(character: Character, attribute: Attribute, second: str | Attribute, house: House, steps: int = 0) -> str:
    """Return a roll, such as `d8 + d6`, in armour but with no wound penalty, since that changes in play."""
    other = second_part(character, second)
    pool = Pool(house, attribute_part(character, attribute), other, not isinstance(second, str))
    pool.skill_steps.append(("", steps))
    return str(pool)


def trait_die(trait: Trait) -> str:
    """Return a trait's die with its sign, such as `-d4`."""
    return f"-{trait.die}" if trait.penalty else f"+{trait.die}"
