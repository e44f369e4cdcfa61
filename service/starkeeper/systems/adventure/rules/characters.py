"""Characters and vehicles: their default figures (ruling `figures`), and their dice pools."""

from starkeeper.core.errors import Problems, invalid, not_allowed, within
from starkeeper.core.messages import enum_words
from starkeeper.core.names import Catalog
from starkeeper.core.wording import quoted
from starkeeper.gen.adventure.v1.character_pb import Attribute, Character, Skill, Vehicle
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.systems.adventure.rules.figures import fill

POINTS = 10
"""The default Hit Points and Stun Points."""
HULL = 8
MOTIVATION = 3
_ATTRIBUTES = {attribute.name.lower(): 2 for attribute in Attribute if attribute}


def ready(character: Character | None, skills: Catalog[Skill], field: str) -> Character:
    """Fill in the defaults and spell the skills as the book does, or refuse figures that contradict each other."""
    character = character or Character()
    fill(character, **_ATTRIBUTES, max_hit_points=POINTS, max_stun_points=POINTS, stress_limit=5)
    fill(character, hit_points=character.max_hit_points, stun_points=character.max_stun_points)
    fill(character, motivation=MOTIVATION, movement=3, attack=3, defence=2)
    _forget_healed(character, character.max_hit_points - character.hit_points)
    if character.stubborn_injuries != character.injuries:
        character.clear_field("stubborn_injuries")
    with within(field), refusals_about(character):
        ranks: dict[str, int] = {}
        for name, rank in sorted(character.skills.items()):
            proper = skills.find(name, "skills").name
            if proper in ranks:
                raise invalid("INVALID_FIELD", f"The skill {quoted(proper)} is given twice. Keep one.", "skills")
            ranks[proper] = rank
        character.skills = ranks
        _refuse_excess(
            ("hitPoints", character.hit_points, "Hit Points", character.max_hit_points),
            ("stunPoints", character.stun_points, "Stun Points", character.max_stun_points),
            ("stress", character.stress, "Stress", character.stress_limit),
        )
    return character


def ready_vehicle(vehicle: Vehicle | None, field: str) -> Vehicle:
    vehicle = vehicle or Vehicle()
    fill(vehicle, max_hull=HULL, stress_limit=5, armour=2, max_speed=4, weapon=3)
    fill(vehicle, hull=vehicle.max_hull)
    _forget_healed(vehicle, vehicle.max_hull - vehicle.hull)
    with within(field), refusals_about(vehicle):
        _refuse_excess(
            ("hull", vehicle.hull, "Hull Points", vehicle.max_hull),
            ("stress", vehicle.stress, "Stress", vehicle.stress_limit),
        )
    return vehicle


def _forget_healed(thing: Character | Vehicle, damage: int) -> None:
    """Stop counting damage as treated once it has healed (ruling `one-try`)."""
    if thing.treated_damage > damage >= 0:
        thing.treated_damage = damage


def _refuse_excess(*figures: tuple[str, int, str, int]) -> None:
    problems = Problems()
    for field, value, words, limit in figures:
        if value > limit:
            problems.add(field, f"{value} {words} is above the maximum of {limit}. Lower it, or raise the maximum.")
    problems.refuse("INVALID_STATE")


def passive_defence(vehicle: Vehicle) -> int:
    """Return the green dice that a vehicle defends with."""
    return max(vehicle.armour + vehicle.manoeuvrability, 0)


def spare_stress(sheet: Character | Vehicle) -> int:
    """Return how much more Stress can be taken before it does damage."""
    return sheet.stress_limit - sheet.stress


def conscious(character: Character) -> bool:
    return character.hit_points > 0 and character.stun_points > 0


def require_conscious(character: Character, field: str) -> None:
    if not conscious(character):
        error = not_allowed("CANNOT_ACT", "A character with no Hit Points or no Stun Points cannot act.", field)
        raise addressed(error, about=())


def heal(character: Character, points: int) -> int:
    """Restore Hit Points, and return how many."""
    restored = min(points, character.max_hit_points - character.hit_points)
    character.hit_points += restored
    _forget_healed(character, character.max_hit_points - character.hit_points)
    return restored


def unless_impaired(character: Character, figure: int) -> int:
    """Return a Movement or Defence figure, halved if the character is impaired (ruling `impaired`)."""
    return figure // 2 if character.impaired else figure


def attribute_score(character: Character, attribute: Attribute) -> int:
    score: int = getattr(character, attribute.name.lower())
    return score


def pool_for(character: Character, skill: Skill, attribute: Attribute = Attribute.UNSPECIFIED) -> tuple[int, str]:
    """Return attribute plus skill, and the sum in words."""
    attribute = attribute or skill.attribute
    score = attribute_score(character, attribute)
    rank = character.skills.get(skill.name, 0)
    return score + rank, f"{enum_words(attribute)} {score} + {skill.name} {rank}"
