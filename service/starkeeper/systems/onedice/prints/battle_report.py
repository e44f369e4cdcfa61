"""The story of a battle, told from the events of its replies."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from starkeeper.core.collation import sort_key
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleEvent, BattleStatus
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind as Kind
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.reports import known_battle, known_events, ship_called
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.onedice.battle.fates import ending, winners
from starkeeper.systems.onedice.battle.scene import is_active
from starkeeper.systems.onedice.rules.ships.figures import full_crew
from starkeeper_pdf import blocks as b
from starkeeper_pdf.report import Section

MOST_EVENTS = 3000
"""About a hundred pages."""


def players_edition(battle: Battle, events: Sequence[BattleEvent]) -> tuple[Battle, list[BattleEvent]]:
    """Return what players may know of a battle and its events. A fighter shares its carrier's secrecy."""
    battle = copy_of(battle)
    carriers = {who.id: who.ship for who in battle.combatants if who.ship and not withheld_fields(who.ship)}
    for who in battle.combatants:
        if who.carrier in carriers and who.ship and not is_nameless(who.ship) and not record_id(who.ship):
            who.ship.secrecy = carriers[who.carrier].secrecy or who.ship.secrecy
    return known_battle(battle), known_events(battle, battle.combatants, events)


def _out_of(now: int, most: int) -> str:
    return f"{now:,} / {most:,}" if most else "-"


def _hull_and_crew(who: BattleCombatant) -> list[str]:
    if (ship := who.ship) is None:
        return [UNKNOWN, UNKNOWN]
    withheld = withheld_fields(ship)
    hull = _out_of(ship.health, ship.max_health) if ship.has_field("health") else "-"
    crew = _out_of(ship.crew.health, full_crew(ship.crew)) if ship.crew else "-"
    return [UNKNOWN if withheld & {"health", "max_health"} else hull, UNKNOWN if "crew" in withheld else crew]


def _outcome(battle: Battle, events: Sequence[BattleEvent]) -> str:
    """Say how the battle ended. The winner is named only if the report's own contents show who it was."""
    if withheld_fields(battle) & {"over", "stalemate"}:
        return "How the battle stands is not known."
    if not battle.over:
        return "The battle is still being fought."
    if battle.stalemate:
        return ending(battle)
    survivors = [who for who in battle.combatants if is_active(who)]
    if any(who.ship is None or is_known_in_part(who) or is_known_in_part(who.ship) for who in survivors):
        return "The battle is over."
    ends = [event.summary for event in events if event.kind == Kind.END]
    if not ends or ends[-1].endswith(ending(battle)) or (winners(battle) and not ends[-1]):
        return ending(battle)
    return "The battle is over."  # A hidden side may have won.


def _fate(who: BattleCombatant, ship: Ship) -> str:
    if "status" in withheld_fields(who):
        return UNKNOWN
    if who.status in (BattleStatus.ACTIVE, BattleStatus.UNSPECIFIED):
        return enum_words(ship.condition) if ship.condition else "In service"
    if ship.creature and who.status == BattleStatus.DESTROYED:
        return "Dead"
    return enum_words(who.status)


def _hides_damage(event: BattleEvent) -> bool:
    if event.kind == Kind.ATTACK:
        return event.success and not event.weapon
    return event.kind == Kind.DAMAGE and not event.has_field("damage")


def _fleet_table(battle: Battle, events: Sequence[BattleEvent]) -> b.Table:
    shots = Counter[str]()
    hits = Counter[str]()
    dealt = Counter[str]()
    for event in events:
        shots[event.actor] += event.kind == Kind.ATTACK
        hits[event.actor] += event.kind == Kind.ATTACK and event.success
        dealt[event.actor] += event.damage + event.absorbed
    dealt_unknown = {event.actor for event in events if _hides_damage(event)}
    rows = []
    for who in sorted(battle.combatants, key=lambda who: sort_key(who.side)):
        ship = who.ship or Ship()
        damage = UNKNOWN if who.id in dealt_unknown else str(dealt[who.id])
        figures = [*_hull_and_crew(who), _out_of(hits[who.id], shots[who.id]), damage]
        rows.append([ship_called(who), who.side, _fate(who, ship), *figures])
    numbers = [b.Column(title, "right") for title in ("Hull", "Crew", "Hits", "Damage dealt")]
    return b.Table([b.Column("Ship", bold=True), b.Column("Side"), b.Column("Fate"), *numbers], rows)


def report(battle: Battle, events: Sequence[BattleEvent]) -> tuple[Section, list[str]]:
    outcome = _outcome(battle, events)
    blocks: list[b.Block] = [b.Paragraph(outcome, "bold"), b.Heading("Ships"), _fleet_table(battle, events)]
    story = [event for event in events if event.summary and event.kind != Kind.ROUND]
    warnings = []
    if (left_out := len(story) - MOST_EVENTS) > 0:
        story = story[left_out:]
        warnings.append(f"The first {counted(left_out, 'event')} were left out. A report holds only {MOST_EVENTS:,}.")
        blocks.append(b.Paragraph(warnings[0], "italic"))
    columns = [b.Column("", bold=True, weight=1), b.Column("", weight=7.5)]
    for number, happenings in groupby(story, key=lambda event: event.round):
        rows = [[enum_words(event.kind).capitalize(), event.summary] for event in happenings]
        blocks += [b.Heading(f"Round {number}"), b.Table(columns, rows)]
    places = [enum_words(kind) for kind in battle.surroundings.kinds] if battle.surroundings else []
    rounds = [] if "round" in withheld_fields(battle) else [counted(battle.round, "round")]
    subtitle = " · ".join([counted(len(battle.combatants), "ship"), *rounds, *places])
    return Section(battle.name or "Battle report", blocks, subtitle), warnings
