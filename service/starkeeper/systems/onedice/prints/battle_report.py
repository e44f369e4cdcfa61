"""The story of a battle, told from the events of its replies."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleEvent, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.onedice.battle.fates import ending, winners
from starkeeper.systems.onedice.battle.scene import is_active
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

MOST_EVENTS = 3000
"""About a hundred pages."""


def _out_of(now: int, most: int) -> str:
    return f"{now:,} / {most:,}" if most else "-"


def _hull_and_crew(who: BattleCombatant) -> list[str]:
    if (ship := who.ship) is None:
        return [UNKNOWN, UNKNOWN]
    withheld = withheld_fields(ship)
    hull = _out_of(ship.health, ship.max_health) if ship.has_field("health") else "-"
    crew = _out_of(ship.crew.health, ship.crew.max_health) if ship.crew else "-"
    return [UNKNOWN if withheld & {"health", "max_health"} else hull, UNKNOWN if "crew" in withheld else crew]


def _outcome(battle: Battle, events: Sequence[BattleEvent]) -> str:
    """Say who won only if that follows from what is shown."""
    if withheld_fields(battle) & {"over", "stalemate"}:
        return "How the battle stands is not known."
    if not battle.over:
        return "The battle is still being fought."
    if battle.stalemate:
        return ending(battle)
    survivors = [who for who in battle.combatants if is_active(who)]
    if any(who.ship is None or is_known_in_part(who) or is_known_in_part(who.ship) for who in survivors):
        return "The battle is over."
    end_is_veiled = any(event.kind == Kind.END and not event.summary for event in events)
    return "The battle is over." if end_is_veiled and not winners(battle) else ending(battle)


def _fate(who: BattleCombatant, ship: Ship) -> str:
    if "status" in withheld_fields(who):
        return UNKNOWN
    if who.status in (BattleStatus.ACTIVE, BattleStatus.UNSPECIFIED):
        return enum_words(ship.condition) if ship.condition else "In service"
    return enum_words(who.status)


def _fleet_table(battle: Battle, events: Sequence[BattleEvent]) -> b.Table:
    shots, hits, dealt = Counter[str](), Counter[str](), Counter[str]()
    for event in events:
        shots[event.actor] += event.kind == Kind.ATTACK
        hits[event.actor] += event.kind == Kind.ATTACK and event.success
        dealt[event.actor] += event.damage + event.absorbed
    dealt_unknown = {event.actor for event in events if event.kind == Kind.DAMAGE and not event.has_field("damage")}
    rows = []
    for who in sorted(battle.combatants, key=lambda who: who.side):
        ship = who.ship or Ship()
        damage = UNKNOWN if who.id in dealt_unknown else str(dealt[who.id])
        figures = [*_hull_and_crew(who), _out_of(hits[who.id], shots[who.id]), damage]
        rows.append([ship.name or who.id, who.side, _fate(who, ship), *figures])
    numbers = [b.Column(title, "right") for title in ("Hull", "Crew", "Hits", "Damage dealt")]
    return b.Table([b.Column("Ship", bold=True), b.Column("Side"), b.Column("Fate"), *numbers], rows)


def _told(event: BattleEvent, names: dict[str, str]) -> str:
    if event.summary:
        return event.summary
    if event.kind == Kind.END:
        return "The battle ends."
    who = " and ".join(names.get(one, one) for one in (event.actor, event.target) if one)
    outcome = enum_words(event.status) if event.status else "Success" if event.success else "Failure"
    return f"{who}: {outcome.lower()}." if event.status or event.has_field("success") else who


def report(battle: Battle, events: Sequence[BattleEvent]) -> tuple[Section, list[str]]:
    names = {who.id: who.ship.name for who in battle.combatants if who.ship and who.ship.name}
    outcome = _outcome(battle, events)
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
    rounds = [] if "round" in withheld_fields(battle) else [counted(battle.round, "round")]
    subtitle = " · ".join([counted(len(battle.combatants), "ship"), *rounds, *places])
    return Section(battle.name or "Battle report", blocks, subtitle), warnings
