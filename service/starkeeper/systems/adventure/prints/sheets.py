"""Maps a character onto a printed sheet, with the dice for every skill added up."""

from starkeeper.core.collation import sort_key
from starkeeper.core.messages import enum_words
from starkeeper.core.names import Catalog
from starkeeper.core.wording import listing
from starkeeper.engine.art import art_block
from starkeeper.gen.adventure.v1.character_pb import Attribute, Character, Skill
from starkeeper.secrecy.withheld import UNKNOWN
from starkeeper.systems.adventure.catalog import ROLES
from starkeeper.systems.adventure.rules.characters import attribute_score, pool_for, unless_impaired
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

ATTRIBUTES = [attribute for attribute in Attribute if attribute]
_BLANK_BOXES = 10
_SKILL_COLUMNS = [
    b.Column("Skill", weight=3.1),
    b.Column("Attribute", weight=2.2),
    b.Column("Rank", "centre", weight=1.1),
    b.Column("Dice", "centre", bold=True, weight=1.1),
]
_HOW_TO_ROLL = (
    "Roll a red d8 for each point of attribute and skill: 5 to 7 is a Hit, and 8 is two. Meet the difficulty to "
    "succeed. A Focus token turns every 3 and 4 into a Hit. On a green d8, 6 to 8 cancels one result."
)


def role_names(character: Character) -> str:
    """Return the names of the roles in which the character has every skill."""
    return listing(role.name for role in ROLES if all(character.skills.get(skill) for skill in role.skills))


def character_sheet(character: Character | None, skills: Catalog[Skill]) -> Section:
    """Return a character's sheet, or a blank sheet to fill in by hand if `character` is None."""
    scores = [str(attribute_score(character, one)) if character else "" for one in ATTRIBUTES]
    rows = [_skill_row(character, skill) for skill in sorted(skills, key=lambda skill: sort_key(skill.name))]
    half = (len(rows) + 1) // 2
    blocks: list[b.Block] = [
        b.Figures([b.Figure(enum_words(one), score) for one, score in zip(ATTRIBUTES, scores, strict=True)]),
        b.Columns([[*_tracks(character), _in_action(character)], [art_block(character or Character(), 13)]], (3, 1)),
        b.Heading("Skills", note="Roll as many red dice as the last column says."),
        b.Columns([[b.Table(_SKILL_COLUMNS, rows[:half])], [b.Table(_SKILL_COLUMNS, rows[half:])]]),
        b.Heading("Gear, injuries and notes"),
        b.WriteIn(2, "Impaired: Movement and Defence are halved." if character and character.impaired else "", True),
        b.Paragraph(_HOW_TO_ROLL, "small", lead="How to roll."),
    ]
    if not (character and character.name):
        blocks.insert(0, b.BoxGrid([b.Box("Name", weight=2), b.Box("Role")], 2))
    title = (character and character.name) or "Adventurer"
    return Section(title, blocks, role_names(character) if character else "", one_page=True)


def _skill_row(character: Character | None, skill: Skill) -> list[str]:
    row = [skill.name, enum_words(skill.attribute)]
    if character is None:
        return row
    return [*row, str(character.skills.get(skill.name) or ""), str(pool_for(character, skill)[0])]


def _tracks(character: Character | None) -> list[b.Block]:
    if character is None:
        hit_points = b.Track("Hit Points", 0, spare=_BLANK_BOXES)
        stun_points = b.Track("Stun Points", 0, spare=_BLANK_BOXES)
        stress = b.Track("Stress", 0, spare=_BLANK_BOXES)
        motivation = b.Track("Motivation", 0, spare=_BLANK_BOXES)
    else:
        hit_points = b.Track("Hit Points", character.max_hit_points, character.hit_points)
        stun_points = b.Track("Stun Points", character.max_stun_points, character.stun_points)
        stress = b.Track("Stress", character.stress_limit, character.stress or None, counts_up=True)
        motivation = b.Track("Motivation", character.motivation, character.motivation, spare=3)
    return [b.Columns([[hit_points, stress], [stun_points, motivation]])]


def _in_action(character: Character | None) -> b.Block:
    labels = ("Movement", "Attack dice", "Defence dice", "Focus tokens", "Target Locks", "Injuries")
    values = [""] * len(labels)
    if character is not None:
        movement = unless_impaired(character, character.movement)
        defence = unless_impaired(character, character.defence)
        in_hand = (character.focus_tokens, character.target_locks, character.injuries)
        values = [str(movement), f"{character.attack} red", f"{defence} green", *(str(one or "") for one in in_hand)]
    return b.BoxGrid([b.Box(label, value) for label, value in zip(labels, values, strict=True)], len(labels))


def character_glimpse(view: Character) -> Section:
    """Return a sheet for a character whom the reader knows only in part.

    It shows only given figures, and works none out.
    """

    known = {field.name for field in view}

    def shown(field: str) -> str:
        return str(getattr(view, field)) if field in known else UNKNOWN

    points = {"Hit Points": "hit_points", "Stun Points": "stun_points", "Movement": "movement"}
    ranks = ", ".join(f"{name} {view.skills[name]}" for name in sorted(view.skills, key=sort_key))
    blocks: list[b.Block] = [
        b.Figures([b.Figure(enum_words(one), shown(one.name.lower())) for one in ATTRIBUTES]),
        b.BoxGrid([b.Box(label, shown(field)) for label, field in points.items()], len(points)),
        b.Paragraph(ranks or UNKNOWN, lead="Skills:"),
        b.WriteIn(2, fill=True),
    ]
    return Section(view.name or "A stranger", blocks, "Known in part", one_page=True)
