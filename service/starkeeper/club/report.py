"""A game night on paper, from events that are already one member's view."""

from collections import defaultdict

from protobuf.wkt import Timestamp

from starkeeper.core.printing import document, page_setup
from starkeeper.gen.v1.club_pb import Event, EventKind, Night
from starkeeper.gen.v1.documents_pb import Document, Page
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import DiceSource, Trace
from starkeeper_pdf.blocks import Block, Column, Figure, Figures, Heading, KeyValues, Paragraph, Table
from starkeeper_pdf.report import Report, Section, render_report

_PRIVATE = {Visibility.GAMEKEEPER: "private", Visibility.BLIND: "blind", Visibility.SELF: "own eyes only"}
_STORY = [
    Column("No.", "right", weight=1),
    Column("UTC", weight=1.2),
    Column("Who", bold=True, weight=3.2),
    Column("What", weight=14),
    Column("Notes", weight=2.4),
]
_TALLY = [Column("Who", bold=True, weight=6), *(Column(title, "right", weight=1) for title in ("Actions", "Dice"))]
_PROOF = "The hash was published before any roll. The command starkeeper verify checks each open die against the seed."


def _clock(time: Timestamp | None, form: str = "%H:%M") -> str:
    return time.to_datetime().strftime(form) if time else ""


def _story(event: Event) -> str:
    if event.trace and event.trace.lines:
        secret = set(event.trace.secret_lines) if event.visibility == Visibility.PUBLIC else set()
        return "\n".join("Secret: " * (place in secret) + line for place, line in enumerate(event.trace.lines))
    return event.summary


def _notes(event: Event) -> str:
    notes = [
        _PRIVATE.get(event.visibility),
        "physical dice" if (event.trace or Trace()).source == DiceSource.FACES else None,
        "later undone" if event.undone else None,
    ]
    return "\n".join(filter(None, notes))


def _dice(events: list[Event]) -> int:
    return sum(len(event.trace.rolls) for event in events if event.trace)


def print_report(table_name: str, reader: str, night: Night, events: list[Event], page: Page | None) -> Document:
    seen = [event for event in events if not event.withheld]
    plays = [event for event in seen if event.kind == EventKind.PLAY]
    by_member: dict[str, list[Event]] = defaultdict(list)
    for event in plays:
        by_member[event.member_id].append(event)
    counts = {
        "Taking part": len(by_member),
        "Actions": len(plays),
        "Dice rolled": _dice(plays),
        "Not shown": len(events) - len(seen),
    }
    tally = [(theirs[-1].member_name, f"{len(theirs):,}", f"{_dice(theirs):,}") for theirs in by_member.values()]
    story = [(str(one.number), _clock(one.time), one.member_name, _story(one), _notes(one)) for one in seen]
    players: list[Block] = [Heading("Who played"), Table(_TALLY, tally)] if tally else []
    blocks: list[Block] = [
        Figures([Figure(label, f"{count:,}") for label, count in counts.items()]),
        *players,
        Heading("Fair dice"),
        KeyValues([("Seed's hash", night.seed_hash), ("Seed", night.seed or "Revealed when the night ends")]),
        Paragraph(_PROOF, "small"),
        Heading("What happened"),
        Table(_STORY, story) if story else Paragraph("Nothing yet."),
    ]
    title = f"Game night {night.number}"
    subtitle = "  ·  ".join(filter(None, [_clock(night.start_time, "%Y-%m-%d"), f"as {reader} saw it"]))
    report = Report(table_name, [Section(title, blocks, subtitle=subtitle)], footer="Printed by Starkeeper.")
    return document(render_report(report, page_setup(page)), f"{table_name[:40]} {title}")
