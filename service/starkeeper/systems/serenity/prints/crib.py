"""The crib: one page of what a character can do, with their own dice and the table's house rules."""

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.systems.serenity.prints.wording import dice, trait_die
from starkeeper.systems.serenity.rules.characters import MOST_PLOT_POINTS, STORIED_PAST
from starkeeper.systems.serenity.rules.gear import rating
from starkeeper.systems.serenity.rules.harm import overwhelming_damage
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.pools import attribute_part
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES, EXTRAORDINARY, NAMES
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

_BOTCHES = ("1s and one 2", "1s and two 2s", "1s and 2s", "those and one 3", "those and two 3s", "1s, 2s and 3s")
_ATTACK_COLUMNS = [
    b.Column("Attack with", bold=True, weight=2.5),
    b.Column("Roll", bold=True, weight=2.1),
    b.Column("Damage", weight=2.1),
    b.Column("Range", "centre", weight=1.4),
]


def initiative(character: Character, options: Options | None) -> str:
    return dice(character, Attribute.AGILITY, Attribute.ALERTNESS, House(options))


def figures(character: Character, options: Options | None) -> list[b.Figure]:
    """Return what a player is asked for most often."""
    house = House(options)
    return [
        b.Figure("Initiative", initiative(character, options)),
        b.Figure("Dodge", dice(character, Attribute.AGILITY, "Athletics", house)),
        b.Figure("Innate defence", dice(character, Attribute.AGILITY, "", house)),
        b.Figure("Endurance", dice(character, Attribute.VITALITY, Attribute.WILLPOWER, house)),
        b.Figure("Life Points", str(character.life_points)),
    ]


def _better(character: Character, *attributes: Attribute) -> Attribute:
    return max(attributes, key=lambda attribute: attribute_part(character, attribute).step)


def _rolling(character: Character, house: House) -> list[b.Block]:
    ladder = " · ".join(f"{enum_words(name)}\xa0{number}" for name, number in DIFFICULTIES.items())
    traits = [f"{STORIED_PAST} ±{character.storied_past}"] if character.storied_past else []
    traits += [f"{one.name} {trait_die(one)}" for one in character.traits]
    counts = "counts too" if house.bought_die_botches else "does not count"
    risks = [[str(level), NAMES[level], botch] for level, botch in enumerate(_BOTCHES, 1)]
    return [
        b.Heading("Trying something"),
        b.Paragraph(
            f"Add an attribute's die to a skill's, and reach the difficulty. {EXTRAORDINARY} over is extraordinary, "
            "and all 1s is a botch. A step is one size of die."
        ),
        b.Paragraph(ladder, "small"),
        *b.entries({"Your skills": ", ".join(f"{name}\xa0{die}" for name, die in sorted_items(character.skills))}),
        *b.entries({"Your traits": ", ".join(traits)}),
        b.Heading("Plot points and risk", note=f"Start with {character.starting_plot_points}"),
        *b.entries(
            {
                "Before a roll": "Each point is a step of one more die, which counts as at least its steps.",
                "After it": "Each adds 1.",
                "Against damage": "Buy a die in the same way, and take it off wounds first.",
                "Earn them": f"By playing well, or taking an exceptional hit. Hold {MOST_PLOT_POINTS} at most.",
                "Risk": f"It adds free steps to the bought die, and widens the botch, in which that die {counts}.",
            }
        ),
        b.Table(
            [b.Column("Risk", "centre", True), b.Column("Die", "centre"), b.Column("A botch, if you roll only")], risks
        ),
    ]


def _attack_row(character: Character, weapon: Weapon, house: House) -> list[str]:
    attribute = Attribute.AGILITY if weapon.range else _better(character, Attribute.AGILITY, Attribute.STRENGTH)
    damage = f"{weapon.damage} {weapon.damage_type.name.lower()}"
    return [
        weapon.name,
        dice(character, attribute, weapon.skill, house),
        damage,
        f"{weapon.range} ft" if weapon.range else "",
    ]


def _fighting(character: Character, house: House) -> list[b.Block]:
    rows = [_attack_row(character, weapon, house) for weapon in character.weapons]
    unarmed = dice(character, _better(character, Attribute.AGILITY, Attribute.STRENGTH), "Unarmed Combat", house)
    rows.append(["Unarmed", unarmed, "All stun" if house.unarmed_all_stun else "Basic"])
    steps = ", ".join(f"{step:+}" if step else "0" for step in house.ranges.steps)
    run = dice(character, Attribute.STRENGTH, "Athletics", house)
    guard = dice(character, Attribute.AGILITY, "Athletics", house, steps=2)
    entries = {
        "A round": "Declare from the slowest up, and act from the fastest down. You have one action.",
        "Attack": "Reach their defence roll. The margin is half wounds and half stun, with the odd point stun. Add "
        "the weapon's die, and take off their armour.",
        "Range": f"+1 step within {house.ranges.point_blank} ft. Then {steps} at each multiple of the range.",
        "Move": "15 ft. Cover adds 4 to 16 to your defence against shots.",
        "Dodge": "It is free, but a step worse each time in a round.",
        "Total defence": f"Do nothing else, and dodge with {guard}.",
        "Abort": "Give up your next action to take a simple one now.",
        "Give up your dodge": f"To run 30 ft + {run}; charge at -1 step; attack all out at +2; aim, for +1 and "
        "twice the range; reload; grapple; or feint.",
        "Exceptional hit": f"By {EXTRAORDINARY} + their armour: +1 damage step, and one more simple action. "
        "They roll Endurance against 7, or else fall or bleed.",
        "Called shot": "Their defence is 4, 8 or 12 higher, for 2, 4 or 8 more damage steps.",
    }
    return [b.Heading("Your turn in a fight"), b.Table(_ATTACK_COLUMNS, rows), *b.entries(entries)]


def _harm(character: Character, house: House) -> list[b.Block]:
    life = character.life_points
    armour = rating(character)
    dying = f"Roll Endurance each minute or die: {house.dying_difficulty}, then 4 more each time."
    wind = NAMES[attribute_part(character, _better(character, Attribute.VITALITY, Attribute.WILLPOWER)).step]
    first_aid = dice(character, Attribute.ALERTNESS, "Medical Expertise", house)
    mesh = " Then up to 8 wounds become stun." if any(piece.mesh for piece in character.armour) else ""
    entries = {
        "Armour": f"Take {armour} off each hit, wounds first.{mesh}" if armour or mesh else "",
        f"At {(life + 1) // 2} wounds": "Your attributes are 2 steps lower.",
        f"At {overwhelming_damage(character, house)} damage": "Roll Endurance to stay up: 7, then 4 more each turn.",
        f"At {life} wounds": "You die." if house.mortally_wounded == Condition.DEAD else dying,
        "Bleeding": "Take d2 each turn of exertion, or each minute at rest.",
        "Second wind": f"Once a day, clear {wind} stun." if house.second_wind else "",
        "Rest": f"1 stun clears in {counted(house.hours_per_stun, 'hour')}.",
        "First aid": f"Your {first_aid} against 11 stops bleeding.",
    }
    lines = b.entries(entries)
    half = len(lines) // 2
    return [b.Heading("When someone is hurt"), b.Columns([lines[:half], lines[half:]])]


def crib(character: Character, options: Options | None) -> Section:
    house = House(options)
    columns = b.Columns([_rolling(character, house), _fighting(character, house)])
    blocks: list[b.Block] = [
        b.Figures(figures(character, options)),
        columns,
        *_harm(character, house),
        b.Heading("Notes"),
        b.WriteIn(1, fill=True),
    ]
    return Section(Person(character, unnamed="Crew member").name, blocks, "What you can do", one_page=True)
