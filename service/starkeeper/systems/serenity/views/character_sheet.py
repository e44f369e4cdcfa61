"""A character as a piece and as a sheet. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import bar, piece_of, section
from starkeeper.gen.serenity.v1.character_pb import Attribute, BodyPart, Character, Injuries
from starkeeper.gen.serenity.v1.character_pb import Condition as State
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.gear_pb import Armour, DamageType, Weapon
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Bar, Condition, Piece
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.serenity.fight.hits import MESH_WOUNDS
from starkeeper.systems.serenity.rules.characters import (
    ARMS,
    ATTRIBUTES,
    EARS,
    EYES,
    LEGS,
    MOST_PLOT_POINTS,
    cannot_use,
    die_of,
    has_wound_penalty,
    ready,
)
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.pools import endurance, pool_of, traits_of

_STATES = {
    State.INCAPACITATED: "Awake, but helpless until first aid or surgery succeeds.",
    State.UNCONSCIOUS: "Wakes on the hour, once shock has gone and damage is below Life Points.",
    State.DYING: "Must roll to live each minute, harder each time, until first aid or surgery succeeds.",
    State.DEAD: "Past help.",
}
_CRIPPLED: list[tuple[frozenset[BodyPart], str, str, str]] = [
    (ARMS, "useless_arm", "Useless arm", "Cannot use a gun or bow unless it is small"),
    (LEGS, "useless_leg", "Useless leg", "Cannot run or charge"),
    (EYES, "blinded", "Blinded", "Fights as in darkness"),
    (EARS, "deaf", "Deaf", "In darkness, finds only those next to them"),
]
_DAMAGE = {DamageType.STUN: "stun", DamageType.BASIC: "damage, half stun and half wounds", DamageType.WOUND: "wounds"}
_BEHIND_ROLLS = {
    "agility",
    "alertness",
    "vitality",
    "willpower",
    "skills",
    "armour",
    "life_points",
    "wounds",
    "injuries",
}


def complete(character: Character, options: Options | None) -> None:
    ready(character, House(options))


def piece(character: Character, combatant: Combatant | None = None) -> Piece:
    shown = piece_of(character, combatant)
    withheld = withheld_fields(character)
    if character.minion:
        shown.subtitle = "Minion"
    elif character.level:
        shown.subtitle = enum_words(character.level)
    shown.bars = list(life_bars(character, withheld))
    if character.plot_points or (character.starting_plot_points and "plot_points" not in withheld):
        shown.bars.append(bar("plot_points", "Plot points", character.plot_points, MOST_PLOT_POINTS))
    shown.down = character.condition in _STATES
    shown.conditions = list(_conditions(character, withheld))
    return shown


def life_bars(owner: Character | Ship, withheld: set[str]) -> Iterator[Bar]:
    most = owner.life_points
    if withheld.isdisjoint({"life_points", "wounds", "stun"}):
        yield bar("life", "Life Points", most - owner.wounds - owner.stun, most)
    if withheld.isdisjoint({"life_points", "wounds"}):
        yield bar("wounds", "Wounds left to take", most - owner.wounds, most)


def _conditions(character: Character, withheld: set[str]) -> Iterator[Condition]:
    if state := _STATES.get(character.condition):
        yield Condition(key=character.condition.name.lower(), label=enum_words(character.condition), help=state)
    if character.condition == State.DEAD:
        return
    hurt = character.injuries or Injuries()
    if hurt.bleeding and hurt.pressure:
        help = "Takes d2 damage every ten minutes, or every round while fighting, until first aid succeeds."
        yield Condition(key="bleeding", label="Bleeding, under pressure", help=help)
    elif hurt.bleeding:
        help = "Takes d2 damage every minute, or every round while fighting, until first aid succeeds."
        yield Condition(key="bleeding", label="Bleeding", help=help)
    can_tell = withheld.isdisjoint({"life_points", "wounds"}) or hurt.lingering_penalty or hurt.battered
    if can_tell and has_wound_penalty(character):
        yield Condition(key="wound_penalty", label="Badly hurt", help="Every attribute die is two sizes smaller.")
    if character.shock:
        help = "No stun clears until it has gone. Each hour, an Endurance roll turns a point of it to stun."
        yield Condition(key="shock", label=f"Shock {character.shock}", help=help)
    for parts, key, label, effect in _CRIPPLED:
        if cannot_use(character, parts):
            yield Condition(key=key, label=label, help=f"{effect}, until the wounds heal.")
    if hurt.on_the_mend:
        yield Condition(key="on_the_mend", label="On the mend", help="Each day of rest heals a wound.")


def attributes(owner: Character | Ship) -> Section:
    return section("Attributes", *((name, die_of(owner, attribute)) for attribute, name in ATTRIBUTES.items()))


def facts(character: Character, options: Options | None) -> Iterator[Section]:
    withheld = withheld_fields(character)
    yield attributes(character)
    yield section("Skills", *sorted_items(character.skills))
    styles = ((one.name, f"{one.die}, {'armed' if one.armed else 'unarmed'}") for one in character.styles)
    yield section("Martial arts", *styles)
    traits = traits_of(character).values()
    yield section("Traits", *((one.name, f"{'Takes off' if one.penalty else 'Adds'} a {one.die}") for one in traits))
    if withheld.isdisjoint(_BEHIND_ROLLS):
        yield _usual_rolls(Person(character), House(options))
    yield _health(character, withheld)
    yield section("Weapons", *((weapon.name, weapon_words(weapon)) for weapon in character.weapons))
    yield section("Armour", *((armour.name, _armour_words(armour)) for armour in character.armour))
    yield section(
        "Belongings",
        ("Plot points", None if "plot_points" in withheld else character.plot_points),
        ("Plot points each episode", character.starting_plot_points or None),
        ("Credits", character.credits),
        ("Gear", ", ".join(character.gear)),
    )
    yield section("Notes", ("Notes", character.notes), ("The Gamekeeper's notes", character.gamekeeper_notes))


def _usual_rolls(person: Person, house: House) -> Section:
    return section(
        "Usual rolls, after armour and wounds",
        ("Initiative", pool_of(person, Attribute.AGILITY, Attribute.ALERTNESS, house)),
        ("Dodge", pool_of(person, Attribute.AGILITY, "Athletics", house)),
        ("Endurance", endurance(person, house)),
    )


def _health(character: Character, withheld: set[str]) -> Section:
    hurt = character.injuries or Injuries()
    wait = hurt.second_wind_wait
    return section(
        "Health",
        ("Life Points", character.life_points or None),
        ("Stun", None if "stun" in withheld else character.stun),
        ("Wounds", None if "wounds" in withheld else character.wounds),
        ("Shock", character.shock or None),
        ("Wounds that heal at half speed", hurt.slow_wounds or None),
        ("Next second wind", f"In {wait // 60} h {wait % 60} min" if wait else None),
    )


def weapon_words(weapon: Weapon) -> str:
    parts = [f"{weapon.damage} {_DAMAGE[weapon.damage_type]}", weapon.skill]
    parts.append(f"best within {weapon.range} ft" if weapon.range else "hand to hand")
    if weapon.magazine:
        parts.append(f"{weapon.loaded} of {counted(weapon.magazine, 'shot')} left")
    return "; ".join(filter(None, [*parts, weapon.notes]))


def _armour_words(armour: Armour) -> str:
    parts = [f"Stops {armour.rating} damage to the {'head' if armour.helmet else 'body'}"]
    if armour.mesh:
        parts.append(f"turns up to {MESH_WOUNDS} wounds a hit to stun")
    costs = {"Agility": armour.agility_steps, "Alertness": armour.alertness_steps}
    parts.append(listing(f"{name} die {counted(-steps, 'size')} smaller" for name, steps in costs.items() if steps))
    return "; ".join(filter(None, parts))
