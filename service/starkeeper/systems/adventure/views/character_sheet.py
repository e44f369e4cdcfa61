"""Shows a character as a piece and as a sheet. Each function takes a viewer's copy, which lacks concealed figures."""

from collections.abc import Iterator

from starkeeper.core.collation import sorted_items
from starkeeper.core.wording import counted
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.gen.adventure.v1.challenge_pb import Participant
from starkeeper.gen.adventure.v1.character_pb import Attribute, Character
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Condition, Piece
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.characters import pool_for, ready, unless_impaired
from starkeeper.systems.adventure.views.figures import Figures
from starkeeper.systems.adventure.views.wording import dice


def complete(character: Character, options: Options | None) -> None:
    ready(character, skills_for(options), "")


def piece(character: Character, participant: Participant | None = None) -> Piece:
    shown = piece_of(character, participant)
    figures = Figures(character)
    shown.bars = [
        *figures.bar("hit_points", "max_hit_points", "Hit Points"),
        *figures.stress_bar(),
        *figures.bar("stun_points", "max_stun_points", "Stun Points"),
    ]
    shown.down = participant.down if participant else 0 in (figures["hit_points"], figures["stun_points"])
    if shown.down:
        shown.conditions.append(Condition(key="down", label="Out of action", help="They cannot act."))
    shown.conditions += _conditions(character, in_challenge=participant is not None)
    return shown


def _conditions(character: Character, *, in_challenge: bool) -> Iterator[Condition]:
    if character.injuries:
        label = counted(character.injuries, "Injury", "Injuries")
        yield Condition(key="injured", label=label, help="Medicine treats one at a time.")
    if character.impaired:
        help = "Movement and Defence are halved, until Medicine succeeds."
        yield Condition(key="impaired", label="Impaired", help=help)
    if character.motivation and in_challenge:  # Outside a challenge, this would look like an ailment that everyone has.
        help = "In some challenges, a point pays for an extra action."
        yield Condition(key="motivation", label=f"{character.motivation} Motivation", help=help)
    if character.focus_tokens:
        help = "Spend one to make every die that shows Focus count."
        yield Condition(key="focus", label=counted(character.focus_tokens, "Focus token"), help=help)
    if character.target_locks:
        help = "Spend one to reroll the dice of an attack that miss."
        yield Condition(key="target_lock", label=counted(character.target_locks, "Target Lock"), help=help)


def facts(character: Character, options: Options | None) -> Iterator[Section]:
    figures = Figures(character)
    yield section("Attributes", *((one.name.title(), figures[one.name.lower()]) for one in Attribute if one))
    yield section("Skills", *_skills(character, options))
    yield section(
        "Health",
        ("Hit Points", figures.out_of("hit_points", "max_hit_points")),
        ("Stun Points", figures.out_of("stun_points", "max_stun_points")),
        ("Stress", figures.out_of("stress", "stress_limit")),
        ("Injuries", figures["injuries"]),
    )
    attack = figures["attack"]
    yield section(
        "In action",
        ("Motivation", figures["motivation"]),
        ("Movement", _as_it_stands(character, figures["movement"])),
        ("Attack", None if attack is None else dice(attack)),
        ("Defence dice", _as_it_stands(character, figures["defence"])),
        ("Focus tokens", figures["focus_tokens"]),
        ("Target Locks", figures["target_locks"]),
    )


def _as_it_stands(character: Character, figure: int | None) -> int | str | None:
    if figure is not None and character.impaired:
        return f"{unless_impaired(character, figure)}, halved from {figure}"
    return figure


def _skills(character: Character, options: Options | None) -> Iterator[tuple[str, str]]:
    known = {skill.name: skill for skill in skills_for(options)}
    figures = Figures(character)
    for name, rank in sorted_items(character.skills):
        skill = known.get(name)
        if skill is None or figures[skill.attribute.name.lower()] is None:
            yield name, f"Rank {rank}"
        else:
            yield name, f"Rank {rank}: {dice(pool_for(character, skill)[0])} with {skill.attribute.name.title()}"
