"""The story of a battle, told from the events of its replies."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleEvent, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

MOST_EVENTS = 3000
"""About a hundred pages."""


def _out_of(now: int, most: int) -> str:
    return f"{now:,} / {most:,}" if most else "-"


def _fate(who: BattleCombatant, ship: Ship) -> str:
    if who.status in (BattleStatus.ACTIVE, BattleStatus.UNSPECIFIED):
        return enum_words(ship.condition) if ship.condition else "In service"
    return enum_words(who.status)


def _fleet_table(battle: Battle, events: Sequence[BattleEvent]) -> b.Table:
    """A figure that the players' view has taken out is left blank."""
    shots, hits, dealt = Counter[str](), Counter[str](), Counter[str]()
    for event in events:
        shots[event.actor] += event.kind == Kind.ATTACK
        hits[event.actor] += event.kind == Kind.ATTACK and event.success
        dealt[event.actor] += event.damage + event.absorbed
    rows = []
    for who in sorted(battle.combatants, key=lambda who: who.side):
        ship = who.ship or Ship()
        crew = _out_of(ship.crew.health, ship.crew.max_health) if ship.crew else "-"
        figures = [
            _out_of(ship.health, ship.max_health) if ship.has_field("health") else "-",
            crew,
            _out_of(hits[who.id], shots[who.id]),
            str(dealt[who.id]),
        ]
        rows.append([ship.name or who.id, who.side, _fate(who, ship), *figures])
    numbers = [b.Column(title, "right") for title in ("Hull", "Crew", "Hits", "Damage dealt")]
    return b.Table([b.Column("Ship", bold=True), b.Column("Side"), b.Column("Fate"), *numbers], rows)


def _told(event: BattleEvent, names: dict[str, str]) -> str:
    if event.summary:
        return event.summary
    who = " and ".join(names.get(one, one) for one in (event.actor, event.target) if one)
    outcome = enum_words(event.status) if event.status else "Success" if event.success else "Failure"
    return f"{who}: {outcome.lower()}." if event.status or event.has_field("success") else who


def report(battle: Battle, events: Sequence[BattleEvent], outcome: str) -> tuple[Section, list[str]]:
    names = {who.id: who.ship.name for who in battle.combatants if who.ship and who.ship.name}
    blocks: list[b.Block] = [b.Paragraph(outcome, "bold"), b.Heading("Ships"), _fleet_table(battle, events)]
    story = [event for event in events if event.kind != Kind.ROUND]
    warnings = []
    if (left_out := len(story) - MOST_EVENTS) > 0:
        story = story[left_out:]
        warnings.append(f"The first {counted(left_out, 'event')} were left out. Print fewer replies at a time.")
        blocks.append(b.Paragraph(warnings[0], "italic"))
    columns = [b.Column("", bold=True, weight=1), b.Column("", weight=7.5)]
    for number, happenings in groupby(story, key=lambda event: event.round):
        rows = [[enum_words(event.kind).capitalize(), _told(event, names)] for event in happenings]
        blocks += [b.Heading(f"Round {number}"), b.Table(columns, rows)]
    places = [enum_words(kind) for kind in battle.surroundings.kinds] if battle.surroundings else []
    subtitle = " · ".join([counted(len(battle.combatants), "ship"), counted(battle.round, "round"), *places])
    return Section(battle.name or "Battle report", blocks, subtitle), warnings
