"""Lays out a battle's report. It works nothing out from the state, because a player's copy has gaps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from starkeeper.core.messages import enum_words
from starkeeper.engine.about import about
from starkeeper.gen.empires.v1.battle_pb import Battle, Combatant, Event, EventKind, Fleet, Phase, ShipStatus
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.secrecy.reports import known_battle, known_events, ship_called
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.empires.battle.aftermath import outcome
from starkeeper.systems.empires.prints.wording import class_of, commander_of, condition_of
from starkeeper_pdf.blocks import Block, Column, Heading, Paragraph, Table
from starkeeper_pdf.report import Report, Section

MOST_LINES = 3000
_NOTABLE = (EventKind.CRITICAL, EventKind.STATUS, EventKind.END)
_SCORES = ("Shots", "Hits", "Dealt")
_Scores = Mapping[tuple[str, str], str]


def players_edition(battle: Battle, events: Sequence[Event]) -> tuple[Battle, list[Event]]:
    """Return what players may know of a battle and its events."""
    combatants = [one for fleet in battle.fleets for one in fleet.combatants]
    return known_battle(battle), known_events(battle, combatants, events)


def battle_report(battle: Battle, events: Sequence[Event], brief: bool) -> tuple[Report, list[str]]:
    """Return the report, and a warning if the log had to be cut."""
    scores = _scores(events)
    blocks: list[Block] = [Paragraph(_standing(battle), "bold")]
    for fleet in battle.fleets:
        ships = _fleet_table(fleet, scores) if fleet.combatants else Paragraph("None of its ships is known.")
        blocks += [Heading(fleet.side, note=fleet.government), ships]
    told = [event for event in events if _line(event) and not (brief and event.kind == EventKind.SHOT)]
    warnings = [f"The log stops after {MOST_LINES} of its {len(told)} lines."] if len(told) > MOST_LINES else []
    if told:
        blocks.append(Heading("The battle, round by round"))
    for number, happenings in groupby(told[:MOST_LINES], key=lambda event: event.round):
        blocks.append(Heading(f"Round {number}", 2))
        for event in happenings:
            blocks.append(Paragraph(_line(event), "bold" if event.kind in _NOTABLE else "body"))
    blocks += [Paragraph(warning, "italic") for warning in warnings]
    versus = " against ".join(fleet.side for fleet in battle.fleets)
    title = battle.name or "Battle report"
    return Report(title, [Section(title, blocks, subtitle=versus)], about("empires").notice), warnings


def _scores(events: Sequence[Event]) -> _Scores:
    counts: Counter[tuple[str, str]] = Counter()
    unknown = {}
    for event in events:
        if event.kind == EventKind.SHOT:
            counts[event.actor, "Shots"] += 1
            counts[event.actor, "Hits"] += event.success
        if event.kind in (EventKind.SHOT, EventKind.RAM) and event.success and not event.has_field("total"):
            unknown[event.actor, "Dealt"] = UNKNOWN
        counts[event.actor, "Dealt"] += event.damage
    return {key: str(count) for key, count in counts.items()} | unknown


def _standing(battle: Battle) -> str:
    if withheld_fields(battle) & {"phase", "round", "fleets"}:
        return "How the battle stands is not known."
    if battle.phase != Phase.OVER:
        return f"The battle stands in round {battle.round}."
    if not (battle.winners or battle.stalemate or all(fleet.combatants for fleet in battle.fleets)):
        return f"The battle ends in round {battle.round}."  # A hidden fleet may have won.
    return outcome(battle)


def _line(event: Event) -> str:
    """Return an event's line. Anyone may know the range, even if they may not read how it was reached."""
    if event.range and not event.summary:
        return f"The range is {event.range}."
    return event.summary.removeprefix(f"Round {event.round}: ")


def _fleet_table(fleet: Fleet, scores: _Scores) -> Table:
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.4),
        Column("Fate", weight=2.2),
        *(Column(title, "centre", weight=1.2) for title in ("Boxes", *_SCORES)),
        Column("Commander and damage", weight=4.4),
    ]
    return Table(columns, [_row(combatant, scores) for combatant in fleet.combatants])


def _row(combatant: Combatant, scores: _Scores) -> list[str]:
    ship = combatant.ship or Ship()
    present = combatant.status in (ShipStatus.UNSPECIFIED, ShipStatus.ACTIVE)
    return [
        ship_called(combatant),
        class_of(ship),
        "On the field" if present else enum_words(combatant.status),
        f"{ship.figures.boxes}/{ship.figures.max_boxes}" if ship.figures else UNKNOWN,
        *(scores.get((combatant.id, score), "0") for score in _SCORES),
        "\n".join(filter(None, [commander_of(ship.commander), condition_of(ship)])),
    ]
