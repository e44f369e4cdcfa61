"""Maps a battle and its events onto a report. It reads the state as it is, since a player's view has gaps."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from starkeeper.core.about import about
from starkeeper.core.messages import enum_words
from starkeeper.gen.empires.v1.battle_pb import Battle, BattleEvent, EventKind, Fleet, Participant, Phase, ShipStatus
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.aftermath import outcome
from starkeeper.systems.empires.ship_prints import class_of, commander_of, condition_of
from starkeeper_pdf.blocks import Block, Column, Heading, Paragraph, Table
from starkeeper_pdf.report import Report, Section

MOST_LINES = 3000
_NOTABLE = (EventKind.CRITICAL, EventKind.STATUS, EventKind.END)
_SCORES = ("Shots", "Hits", "Dealt")


def battle_report(battle: Battle, events: Sequence[BattleEvent], brief: bool) -> tuple[Report, list[str]]:
    """Return the report, and a warning if the log had to be cut."""
    scores: Counter[tuple[str, str]] = Counter()
    for event in events:
        if event.kind == EventKind.SHOT:
            scores[event.actor, "Shots"] += 1
            scores[event.actor, "Hits"] += event.success
        scores[event.actor, "Dealt"] += event.damage
    standing = outcome(battle) if battle.phase == Phase.OVER else f"The battle stands in round {battle.round}."
    blocks: list[Block] = [Paragraph(standing, "bold")]
    for fleet in battle.fleets:
        blocks += [Heading(fleet.side, note=fleet.government), _fleet_table(fleet, scores)]
    told = [event for event in events if event.text and not (brief and event.kind == EventKind.SHOT)]
    warnings = [f"The log stops after {MOST_LINES} of its {len(told)} lines."] if len(told) > MOST_LINES else []
    if told:
        blocks.append(Heading("The battle, round by round"))
    for number, happenings in groupby(told[:MOST_LINES], key=lambda event: event.round):
        blocks.append(Heading(f"Round {number}", 2))
        for event in happenings:
            text = event.text.removeprefix(f"Round {number}: ")
            blocks.append(Paragraph(text, "bold" if event.kind in _NOTABLE else "body"))
    blocks += [Paragraph(warning, "italic") for warning in warnings]
    versus = " against ".join(fleet.side for fleet in battle.fleets)
    title = battle.name or "Battle report"
    return Report(title, [Section(title, blocks, subtitle=versus)], about("empires").notice), warnings


def _fleet_table(fleet: Fleet, scores: Counter[tuple[str, str]]) -> Table:
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.4),
        Column("Fate", weight=2.2),
        *(Column(title, "centre", weight=1.2) for title in ("Boxes", *_SCORES)),
        Column("Commander and damage", weight=4.4),
    ]
    return Table(columns, [_row(participant, scores) for participant in fleet.participants])


def _row(participant: Participant, scores: Counter[tuple[str, str]]) -> list[str]:
    ship = participant.ship or Ship()
    present = participant.status in (ShipStatus.UNSPECIFIED, ShipStatus.ACTIVE)
    return [
        ship.name or participant.id,
        class_of(ship),
        "On the field" if present else enum_words(participant.status),
        f"{ship.figures.boxes}/{ship.figures.max_boxes}" if ship.figures else "?",
        *(str(scores[participant.id, score]) for score in _SCORES),
        "\n".join(filter(None, [commander_of(ship.commander), condition_of(ship)])),
    ]
