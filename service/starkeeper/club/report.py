"""A game night on paper, from events that are already one member's view."""

from collections import Counter

from protobuf.wkt import Timestamp

from starkeeper.core.printing import document, page_setup
from starkeeper.core.wording import listing
from starkeeper.gen.v1.club_pb import Event, EventKind, Night
from starkeeper.gen.v1.documents_pb import Document, Page
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper_pdf.blocks import Block, Column, Figure, Figures, Heading, KeyValues, Paragraph, Table
from starkeeper_pdf.report import Report, Section, render_report

_PRIVATE = {Visibility.GAMEKEEPER: "private", Visibility.BLIND: "blind", Visibility.SELF: "own eyes only"}


def _clock(time: Timestamp | None, form: str = "%H:%M") -> str:
    return time.to_datetime().strftime(form) if time else ""


def _story(event: Event) -> str:
    lines = event.trace.lines if event.trace and event.trace.lines else [event.summary]
    notes = [_PRIVATE[event.visibility]] if event.visibility in _PRIVATE else []
    if event.trace and any(roll.physical for roll in event.trace.rolls):
        notes.append("physical dice")
    if event.kind != EventKind.PLAY:
        notes += [change.name for change in event.changes if change.name]
    if event.undone:
        notes.append("later undone")
    return "\n".join(lines) + (f" ({listing(notes)})" if notes else "")


def print_report(table_name: str, reader: str, night: Night, events: list[Event], page: Page | None) -> Document:
    seen = [event for event in events if not event.withheld]
    plays = Counter(event.member_name for event in seen if event.kind == EventKind.PLAY)
    dice = sum(len(event.trace.rolls) for event in seen if event.trace)
    counts = {
        "Players": len(plays),
        "Actions": plays.total(),
        "Dice rolled": dice,
        "Not shown": len(events) - len(seen),
    }
    rows = [(str(event.number), _clock(event.time), event.member_name, _story(event)) for event in seen]
    columns = [Column("No.", "right", weight=1), Column("UTC", weight=1.2), Column("Who", bold=True, weight=3)]
    blocks: list[Block] = [
        Figures([Figure(label, f"{count:,}") for label, count in counts.items()]),
        Heading("Fair dice"),
        KeyValues([("Seed's hash", night.seed_hash), ("Seed", night.seed or "Revealed when the night ends")]),
        Paragraph(
            "The hash was published before any roll. `starkeeper verify` checks each open die against the seed.",
            "small",
        ),
        Heading("What happened"),
        Table([*columns, Column("What", weight=14)], rows),
    ]
    title = f"{table_name}: game night {night.number}"
    subtitle = listing(filter(None, [_clock(night.start_time, "%Y-%m-%d"), f"as {reader} saw it"]), "·")
    report = Report(title, [Section(title, blocks, subtitle=subtitle)], footer="Printed by Starkeeper.")
    return document(render_report(report, page_setup(page)), title)
