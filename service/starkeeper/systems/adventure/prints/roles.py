"""A character's crib, and a card for each role that they are trained in."""

from collections.abc import Sequence
from typing import Any

from starkeeper.core.wording import counted
from starkeeper.engine.prints import StationCard
from starkeeper.gen.adventure.v1.catalog_service_pb import ChallengeGuide, Role
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.systems.adventure.catalog import GUIDES, ROLES, skills_for
from starkeeper.systems.adventure.challenge.games.slicing import ecm_defence_skill
from starkeeper.systems.adventure.rules import difficulties
from starkeeper.systems.adventure.rules.characters import pool_for, unless_impaired
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.report import Section

DICE = {
    "Red d8": "1-2 Blank, 3-4 Focus, 5-7 Hit, 8 two Hits. Reach the difficulty in Hits.",
    "Green d8": "1-3 Blank, 4-5 Focus, 6-8 Evade. Each Evade cancels one result, with an 8 last.",
}
TOKENS = {"Focus token": "Every Focus in one roll scores.", "Target Lock": "Reroll any dice of an attack, once."}
HARM = "With no Hit Points or no Stun Points you cannot act. A night heals 2 Hit Points, and all stun."
FEATS = {
    "First Aid": "Each Hit restores a Hit Point.",
    "Medicine": f"{difficulties.MEDICINE_DIFFICULTY} Hits treat an Injury.",
    "Repair": "Each Hit restores a point of a hull or a droid.",
    "Assessment": f"Size up an ally against {difficulties.ALLY_ASSESSMENT}, or foes against their best Stealth or "
    "Deception dice.",
    "Coordination": f"Give an ally a Focus token: usually against {difficulties.USUAL_CONDITIONS}, +1 for each "
    "further ally, and -1 for each whom you have assessed.",
}
"""What some skills do outside a challenge."""


def red_dice(character: Character, skill: str, options: Options | None) -> int:
    return pool_for(character, skills_for(options).find(skill))[0]


def roles_of(character: Character) -> list[Role]:
    """Return each role in which the character has at least one skill, with their best role first."""

    def ranks(role: Role) -> int:
        return sum(character.skills.get(skill, 0) for skill in role.skills)

    return sorted(filter(ranks, ROLES), key=ranks, reverse=True)


def figures(character: Character, options: Options | None) -> list[b.Figure]:
    """Return the figures that a player is asked for most often."""
    return [
        b.Figure("Initiative", f"{red_dice(character, 'Alertness', options)} red"),
        b.Figure("Attack", f"{character.attack} red"),
        b.Figure("Defence", f"{unless_impaired(character, character.defence)} green"),
        b.Figure("Movement", str(unless_impaired(character, character.movement))),
        b.Figure("Hit Points", str(character.max_hit_points)),
        b.Figure("Stress limit", str(character.stress_limit)),
    ]


def _house_rules(character: Character, role: Role, options: Options | None) -> dict[str, str]:
    options = options or Options()
    if "slicing" in role.challenges:
        skill = ecm_defence_skill(options)
        return {
            "Against an ECM": f"Defend with {skill}: {counted(red_dice(character, skill, options), 'die', 'dice')}."
        }
    if "helm" in role.challenges:
        return {
            "Slowing": f"It adds {'no' if options.no_defence_from_slowing else 'a'} green die against interceptors."
        }
    if "travel" in role.challenges and options.no_shelter_on_the_move:
        return {"Storms": "You cannot shelter while you track or travel."}
    return {}


def _how_to_play(guide: ChallengeGuide) -> list[b.Block]:
    actions = {name: effect for name, _, effect in (action.partition(": ") for action in guide.actions)}
    return b.entries({"To win": guide.goal, **actions})


def _challenges(character: Character, role: Role, options: Options | None) -> list[b.Block]:
    blocks: list[b.Block] = []
    for guide in map(GUIDES.find, role.challenges):
        blocks += [b.Heading(guide.title, 2), *_how_to_play(guide)]
    return blocks + b.entries(_house_rules(character, role, options))


def _card(character: Character, role: Role, options: Options | None) -> Card:
    blocks: list[b.Block] = [
        b.Figures([b.Figure(skill, f"{red_dice(character, skill, options)} red") for skill in role.skills]),
        *b.entries({skill: FEATS[skill] for skill in role.skills if skill in FEATS}),
        *_challenges(character, role, options),
    ]
    return Card(role.name, blocks, character.name)


def station_cards(character: Character, _company: Sequence[Any], options: Options | None) -> list[StationCard]:
    return [StationCard(character, _card(character, role, options)) for role in roles_of(character)]


def _skill_table(character: Character, options: Options | None) -> b.Table:
    """Give each trained skill a row, and group the untrained skills in one row for each attribute."""
    rows: list[list[str]] = []
    untrained: dict[tuple[str, int], list[str]] = {}
    for skill in skills_for(options):
        count = pool_for(character, skill)[0]
        if character.skills.get(skill.name):
            rows.append([skill.name, str(count), skill.use])
        else:
            untrained.setdefault((skill.attribute.name.title(), count), []).append(skill.name)
    rows += [[attribute, str(count), ", ".join(names)] for (attribute, count), names in untrained.items()]
    columns = [
        b.Column("Roll", bold=True, weight=2.3),
        b.Column("Red", "centre", True, 0.9),
        b.Column("For", weight=4.6),
    ]
    return b.Table(columns, rows)


def _best_roles_challenges(character: Character, options: Options | None) -> list[b.Block]:
    """Return the actions of each challenge of the character's best role. Their other roles are on cards."""
    role = next((role for role in roles_of(character) if role.challenges), None)
    if role is None:
        return []
    blocks: list[b.Block] = []
    for guide in map(GUIDES.find, role.challenges):
        blocks += [b.Heading(guide.title, note=f"As {role.name}"), *_how_to_play(guide)]
    return blocks + b.entries(_house_rules(character, role, options))


def crib(character: Character, options: Options | None) -> Section:
    spending = {
        **TOKENS,
        "Motivation": f"You have {character.motivation}. In some challenges, 1 buys a further action.",
        "Stress": f"Each point past {character.stress_limit} costs a Hit Point. Any rest clears it.",
        "Harm": HARM,
    }
    left = [b.Heading("Trying something"), *b.entries(DICE), _skill_table(character, options)]
    left += [b.Heading("Helping others"), *b.entries(FEATS)]
    right = [b.Heading("Points and tokens"), *b.entries(spending), *_best_roles_challenges(character, options)]
    blocks: list[b.Block] = [
        b.Figures(figures(character, options)),
        b.Columns([left, right]),
        b.Heading("Notes"),
        b.WriteIn(1, fill=True),
    ]
    return Section(character.name or "Crew member", blocks, "What you can do", one_page=True)
