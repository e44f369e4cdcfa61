"""Maps characters onto printed sheets, and ships onto cards."""

from fractions import Fraction

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.art import beside_art, card_art
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition, Injuries
from starkeeper.gen.serenity.v1.gear_pb import Armour, Weapon
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.prints.wording import dice, trait_die
from starkeeper.systems.serenity.rules.characters import (
    ATTRIBUTES,
    LOST_SENSES,
    MOST_PLOT_POINTS,
    STORIED_PAST,
    die_of,
    has_wound_penalty,
)
from starkeeper.systems.serenity.rules.gear import rating
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import figure
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES, EXTRAORDINARY
from starkeeper.systems.serenity.rules.travel import DAY, HOURS_PER_LEG, cargo_room, range_hours
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.report import Section

_BLANK_TRACK = 24
_SHOCK_BOXES = 12
_RISKS = (
    "1, d2: 1s and one 2 · 2, d4: 1s and two 2s · 3, d6: 1s and 2s · "
    "4, d8: those and one 3 · 5, d10: those and two 3s · 6, d12: 1s to 3s"
)
_CREW_ROLLS = (
    ("Pilot", "Ship's Agility + Pilot"),
    ("Co-pilot", "The same; the better one flies"),
    ("Navigator", "Ship's Alertness + Pilot"),
    ("Sensors", "Ship's Alertness + Technical Eng."),
    ("Captain", "Willpower + Influence, for either"),
    ("Engineer", "Intelligence + Mechanical Eng. against stun"),
    ("Mechanic", "The same; the better one leads"),
    ("Helping hands", "Attribute by d6 + Discipline"),
    ("Damage control", "Agility + Alertness"),
)


def _attributes(owner: Character | Ship | None) -> b.Figures:
    return b.Figures([b.Figure(name, die_of(owner, which) if owner else "") for which, name in ATTRIBUTES.items()])


def _damage_tracks(owner: Character | Ship | None) -> list[b.Block]:
    if owner is None:
        return [b.Track(label, 0, spare=_BLANK_TRACK) for label in ("Wounds", "Stun")]
    life = owner.life_points
    marks = [b.Mark((life + 1) // 2, "-2 attribute steps")]
    if isinstance(owner, Character):
        marks.append(b.Mark(life, "Dying"))
    return [
        b.Track("Wounds", max(life, owner.wounds), owner.wounds or None, marks, counts_up=True),
        b.Track("Stun", max(life, owner.stun), owner.stun or None, counts_up=True),
    ]


def usual_rolls(character: Character) -> dict[str, str]:
    house = House(None)  # No house rule changes these dice.
    return {
        "Initiative": dice(character, Attribute.AGILITY, Attribute.ALERTNESS, house),
        "Endurance": dice(character, Attribute.VITALITY, Attribute.WILLPOWER, house),
        "Dodge": dice(character, Attribute.AGILITY, "Athletics", house),
    }


def _rolls(character: Character | None) -> b.Block:
    labels = ("Life Points", "Initiative", "Endurance", "Dodge", "Exceptional at", "Credits")
    values = [""] * len(labels)
    if character is not None:
        exceptional = f"+{EXTRAORDINARY + rating(character) + rating(character, helmet=True)}"
        values = [str(character.life_points), *usual_rolls(character).values(), exceptional, character.credits]
    return b.BoxGrid([b.Box(label, value) for label, value in zip(labels, values, strict=True)], 3)


def weapon_row(character: Character, weapon: Weapon) -> list[str]:
    return [
        f"{weapon.name} ({weapon.notes})" if weapon.notes else weapon.name,
        character.skills.get(weapon.skill, "none"),
        f"{weapon.damage} {weapon.damage_type.name[0]}",
        f"{weapon.range} ft" if weapon.range else "Close",
        f"{weapon.loaded}/{weapon.magazine}" if weapon.magazine else "",
    ]


def armour_words(armour: Armour) -> str:
    steps = {"Agility": armour.agility_steps, "Alertness": armour.alertness_steps}
    effects = [f"rating {armour.rating}", *(f"{value} {name}" for name, value in steps.items() if value)]
    if armour.mesh:
        effects.append("8 wounds become stun")
    return f"{armour.name}: {', '.join(effects)}"


def _ailments(character: Character) -> list[str]:
    hurt = character.injuries or Injuries()
    found = {
        enum_words(character.condition): character.condition != Condition.ACTIVE,
        "Wound penalty": has_wound_penalty(character),
        "Bleeding": hurt.bleeding,
        "Lasting injury": hurt.lasting_injury,
        "Head wound": hurt.head_wound,
        "On the mend": hurt.on_the_mend,
    }
    losses = [LOST_SENSES.get(part, f"useless {part.name.lower()}").capitalize() for part in hurt.disabled]
    return [words for words, holds in found.items() if holds] + losses


def character_sheet(character: Character | None, house: House) -> Section:
    """Lay out a character's sheet, or for None a blank one to fill in by hand."""
    known = character or Character()
    spare = 1 if character else 3
    skills = [[skill.name, known.skills.get(skill.name, "")] for skill in house.skills]
    skills += [[f"{style.name} (style)", style.die] for style in known.styles]
    left: list[b.Block] = [
        b.Heading("Skills"),
        b.Table([b.Column("Skill", weight=3), b.Column("Die", "centre", bold=True, weight=1.3)], skills),
    ]
    traits = [[STORIED_PAST, f"±{known.storied_past}" if known.storied_past else ""]]
    traits += [[trait.name, trait_die(trait)] for trait in known.traits]
    weapon_columns = [b.Column("Weapon", bold=True, weight=2.6)]
    weapon_columns += [b.Column(title, "centre", weight=1.1) for title in ("Skill", "Damage", "Range", "Shots")]
    ailments = _ailments(character) if character else []
    notes = "\n".join(filter(None, [". ".join(ailments), known.notes]))
    right: list[b.Block] = [
        b.Heading("Weapons", note="S stun, B basic, W wounds"),
        b.Table(weapon_columns, [weapon_row(known, weapon) for weapon in known.weapons], spare),
        b.Heading("Traits"),
        b.Table([b.Column("", weight=4), b.Column("", "centre", bold=True, weight=1)], traits, spare),
        b.Heading("Armour and gear"),
        b.WriteIn(spare + 1, "\n".join(filter(None, [*map(armour_words, known.armour), ", ".join(known.gear)]))),
        b.Heading("Injuries and notes"),
        b.WriteIn(spare + 1, notes, fill=True),
    ]
    points = b.Track("Plot points", MOST_PLOT_POINTS, known.plot_points if character else None)
    shock = b.Track("Shock", max(_SHOCK_BOXES, known.shock), known.shock or None, counts_up=True)
    ladder = " · ".join(f"{enum_words(name)} {number}" for name, number in DIFFICULTIES.items())
    name = [] if known.name else [b.BoxGrid([b.Box("Name", weight=3), b.Box("Level")], 2)]
    blocks: list[b.Block] = [
        beside_art(character, [*name, _attributes(character), _rolls(character)], 0.21),
        b.Columns([_damage_tracks(character), [points, shock]], (4, 3)),
        b.Columns([left, right], (1, 1.7)),
        b.Paragraph(ladder, "small", lead="Difficulty"),
        b.Paragraph(_RISKS, "small", lead="Risk, its die and its botch"),
    ]
    level = enum_words(known.level) if known.level else ""
    return Section(known.name or "Crew member", blocks, subtitle=level, one_page=True)


def _cargo(ship: Ship) -> str:
    if not ship.has_field("cargo_tons"):
        return ""
    free = f"{max(0, cargo_room(ship)):,} of " if ship.fuel_pods else ""
    return f"{free}{ship.cargo_tons:,} t"


def ship_card(ship: Ship | None) -> Card:
    """Lay out a ship's card, or for None a blank one to fill in by hand."""
    labels = ("Life Points", "Speed Class", "AU a day", "Fuel", "Range", "Cargo")
    values = [""] * len(labels)
    if ship is not None:
        values = [
            str(ship.life_points),
            str(ship.speed or ""),
            figure(round(Fraction(ship.speed * DAY, HOURS_PER_LEG), 1)) if ship.speed else "",
            f"{ship.tank_tons:,} t" + (f" + {counted(ship.fuel_pods, 'pod')}" if ship.fuel_pods else ""),
            f"{range_hours(ship.tank_tons, ship.fuel_pods):,} hours",
            _cargo(ship),
        ]
    notes = "\n".join(filter(None, [", ".join(ship.crew), ship.notes])) if ship else ""
    left = [
        *_damage_tracks(ship),
        b.Heading("Crew and notes" if ship else "Name, crew and notes", 2),
        b.WriteIn(1 if notes else 3, notes, fill=True),
    ]
    right: list[b.Block] = [
        card_art(ship),
        b.KeyValues(_CREW_ROLLS),
        b.Paragraph("Support is Hard (11): botch -1 step, success +1, extraordinary +2.", "small"),
    ]
    blocks: list[b.Block] = [
        _attributes(ship),
        b.BoxGrid([b.Box(label, value) for label, value in zip(labels, values, strict=True)], len(labels)),
        b.Columns([left, right]),
    ]
    return Card((ship and ship.name) or "Ship", blocks, subtitle=ship.model if ship else "")
