"""Prints a game night: its recap, its story and the proof of its dice. It is given only what its reader may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from starkeeper.club.recap.writing import NOTHING
from starkeeper.club.story import is_in_the_story, sentences, workings
from starkeeper.club.time_zones import date_words, local_time
from starkeeper.core.printing import document, page_setup
from starkeeper.gen.v1.club_pb import Event, EventKind, Night
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.night_service_pb import PrintNightRequest
from starkeeper.gen.v1.recap_pb import Recap
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import DiceSource, Trace
from starkeeper_pdf.blocks import Block, Column, Figure, Figures, Heading, KeyValues, Paragraph, Table, Together
from starkeeper_pdf.report import Report, Section, render_report

_PRIVATE = {Visibility.GAMEKEEPER: "private", Visibility.BLIND: "blind", Visibility.SELF: "own eyes only"}
_RECAP = [Column("", bold=True, weight=1), Column("", weight=3.8)]
_STORY = [Column("", weight=1), Column("", weight=14)]
_LOG = [
    Column("No.", "right", weight=1),
    Column("Time", weight=1.3),
    Column("Who", bold=True, weight=3.2),
    Column("What", weight=14),
    Column("Notes", weight=2.4),
]
_TALLY = [Column("Who", bold=True, weight=6), *(Column(title, "right", weight=1) for title in ("Actions", "Dice"))]
_PROOF = "The hash was published before any roll. The command starkeeper verify checks each open die against the seed."


class NightReport(NamedTuple):
    table_name: str
    time_zone: str
    reader: str
    night: Night
    recap: Recap
    events: list[Event]
    chapters: dict[int, str]
    """The scene or the place of each event, by its number; empty where it has neither."""


def print_report(report: NightReport, request: PrintNightRequest) -> Document:
    seen = [event for event in report.events if not event.withheld]
    title = f"Game night {report.night.number}"
    started = report.night.start_time
    date = date_words(local_time(started, report.time_zone)) if started else ""
    subtitle = "  ·  ".join(filter(None, [date, f"as {report.reader} saw it"]))
    blocks = [*_recap(report.recap), *_story(report, seen), *_fair_dice(report, seen)]
    sections = [Section(title, blocks, subtitle=subtitle)]
    if request.arithmetic:
        rows = [(str(one.number), _clock(report, one), one.member_name, workings(one), _notes(one)) for one in seen]
        sections.append(Section("The whole log", [Table(_LOG, rows)], subtitle=f"{title}, with its arithmetic"))
    printed = render_report(
        Report(report.table_name, sections, footer="Printed by Starkeeper."), page_setup(request.page)
    )
    return document(printed, f"{report.table_name[:40]} {title}")


def _recap(recap: Recap) -> Iterator[Block]:
    yield Heading("Recap")
    rows = [
        ("" if place else section.title, line) for section in recap.sections for place, line in enumerate(section.lines)
    ]
    yield Table(_RECAP, rows) if rows else Paragraph(NOTHING)


def _story(report: NightReport, seen: list[Event]) -> Iterator[Block]:
    yield Heading("What happened", note=f"Times are in {report.recap.time_zone}")
    told = list(filter(is_in_the_story, seen))
    if not told:
        yield Paragraph("Nothing yet.")
    for place, (chapter, events) in enumerate(groupby(told, key=lambda event: report.chapters[event.number])):
        if chapter or place:
            yield Heading(chapter or "Between scenes", 2)
        yield Table(_STORY, [(_clock(report, event), _told(event)) for event in _without_repeats(events)])


def _without_repeats(events: Iterable[Event]) -> Iterator[Event]:
    """Leave out repeated edits, so that ten edits in a row to one sheet are told once."""
    for _, alike in groupby(events, key=lambda one: _told(one) if one.kind == EventKind.RECORD else one.number):
        yield next(alike)


def _told(event: Event) -> str:
    """Return an event's words. A roll of plain dice names nobody, so the member's name is put before it."""
    roller = f"{event.member_name}: " if event.method.endswith("/RollDice") else ""
    privacy = f" ({_PRIVATE[event.visibility]})" if event.visibility in _PRIVATE else ""
    return f"{roller}{sentences(event)}{privacy}"


def _clock(report: NightReport, event: Event) -> str:
    """Return an event's time. Preparation may be days before its night, so it gets a date too."""
    assert event.time is not None
    time = local_time(event.time, report.time_zone)
    return f"{time:%H:%M}" if f"{time:%Y-%m-%d}" == report.recap.date else f"{time.day} {time:%b %H:%M}"


def _notes(event: Event) -> str:
    notes = [
        _PRIVATE.get(event.visibility),
        "physical dice" if _had_physical_dice(event) else None,
        "later undone" if event.undone else None,
    ]
    return "\n".join(filter(None, notes))


def _had_physical_dice(event: Event) -> bool:
    return (event.trace or Trace()).source == DiceSource.FACES


def _dice(events: list[Event]) -> int:
    return sum(len(event.trace.rolls) for event in events if event.trace)


def _fair_dice(report: NightReport, seen: list[Event]) -> Iterator[Block]:
    plays = [event for event in seen if event.kind == EventKind.PLAY]
    by_member: dict[str, list[Event]] = defaultdict(list)
    for event in plays:
        by_member[event.member_id].append(event)
    counts = {
        "Actions": len(plays),
        "Dice rolled": _dice(plays),
        "With real dice": sum(map(_had_physical_dice, plays)),
        "Taken back": sum(event.undone for event in seen),
        "Not shown": len(report.events) - len(seen),
    }
    seeds = [("Seed's hash", report.night.seed_hash), ("Seed", report.night.seed or "Revealed when the night ends")]
    figures = Figures([Figure(label, f"{count:,}") for label, count in counts.items()])
    yield Together([Heading("Fair dice"), figures, KeyValues(seeds), Paragraph(_PROOF, "small")])
    tally = [(theirs[-1].member_name, f"{len(theirs):,}", f"{_dice(theirs):,}") for theirs in by_member.values()]
    if tally:
        yield from (Heading("Who played"), Table(_TALLY, tally))
