"""Maps a battle and its events onto a report."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from starkeeper.core.about import about
from starkeeper.core.messages import enum_words
from starkeeper.gen.empires.v1.battle_pb import BattleEvent, EventKind, ShipStatus
from starkeeper.systems.empires.battles import FleetBattle
from starkeeper.systems.empires.fleets import Side
from starkeeper.systems.empires.ship_prints import class_of, commander_of, condition_of
from starkeeper_pdf.blocks import Block, Column, Heading, Paragraph, Table
from starkeeper_pdf.report import Report, Section

MOST_LINES = 3000
_NOTABLE = (EventKind.CRITICAL, EventKind.STATUS, EventKind.END)
_SCORES = ("Shots", "Hits", "Dealt")


def battle_report(battle: FleetBattle, events: Sequence[BattleEvent], brief: bool) -> tuple[Report, list[str]]:
    """Return the report, and a warning if the log had to be cut."""
    scores: Counter[tuple[str, str]] = Counter()
    for event in events:
        if event.kind == EventKind.SHOT:
            scores[event.actor, "Shots"] += 1
            scores[event.actor, "Hits"] += event.success
        scores[event.actor, "Dealt"] += event.damage
    blocks: list[Block] = [Paragraph(battle.turn().summary, "bold")]
    for side in battle.sides:
        blocks += [Heading(side.name, note=side.government.name), _fleet_table(side, scores)]
    told = [event for event in events if event.text and not (brief and event.kind == EventKind.SHOT)]
    warnings = [f"The log stops after {MOST_LINES} of its {len(told)} lines."] if len(told) > MOST_LINES else []
    if told:
        blocks.append(Heading("The battle, round by round"))
    for number, happenings in groupby(told[:MOST_LINES], key=lambda event: event.round):
        lines = [Paragraph(event.text, "bold" if event.kind in _NOTABLE else "body") for event in happenings]
        blocks += [Heading(f"Round {number}", 2), *lines]
    blocks += [Paragraph(warning, "italic") for warning in warnings]
    versus = " against ".join(side.name for side in battle.sides)
    title = battle.state.name or "Battle report"
    return Report(title, [Section(title, blocks, subtitle=versus)], about("empires").notice), warnings


def _fleet_table(side: Side, scores: Counter[tuple[str, str]]) -> Table:
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.4),
        Column("Fate", weight=2.2),
        *(Column(title, "right", weight=1.2) for title in ("Boxes", *_SCORES)),
        Column("Commander and damage", weight=4.4),
    ]
    rows = [
        [
            ship.name,
            class_of(ship),
            "On the field" if ship.state.status == ShipStatus.ACTIVE else enum_words(ship.state.status),
            f"{ship.figures.boxes}/{ship.figures.max_boxes}",
            *(str(scores[ship.id, score]) for score in _SCORES),
            "\n".join(filter(None, [commander_of(ship.ship.commander), condition_of(ship)])),
        ]
        for ship in side.ships
    ]
    return Table(columns, rows)
