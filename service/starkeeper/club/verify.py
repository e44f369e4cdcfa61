"""Checks a table's open dice against the seeds that it revealed. It needs only what any member can export."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from starkeeper.club.nights import call_seed
from starkeeper.club.people import digest
from starkeeper.core.dice import SeededDice
from starkeeper.gen.v1.club_pb import Event, Night
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.table_service_pb import ExportTableResponse


@dataclass
class Verdict:
    night: Night
    dice: int = 0
    physical: int = 0
    faults: list[str] = field(default_factory=list)


def verify(export: ExportTableResponse) -> list[Verdict]:
    """Return a verdict on each night. One that has not ended has no seed, and so no dice checked."""
    return [_verify_night(night, export.events) for night in export.nights if night.start_time or night.calls]


def _verify_night(night: Night, events: Sequence[Event]) -> Verdict:
    verdict = Verdict(night)
    published = {said.seed_hash for event in events for said in event.nights if said.number == night.number}
    if published - {night.seed_hash}:
        verdict.faults.append("The log published another hash for its seed.")
    if night.seed and digest(night.seed) != night.seed_hash:
        verdict.faults.append("The revealed seed does not have the published hash.")
    calls = []
    for event in events:
        if event.night != night.number or event.trace is None or event.visibility != Visibility.PUBLIC:
            continue
        shown = [roll for roll in event.trace.rolls if not roll.secret]
        seeded = [roll for roll in shown if not roll.physical]
        verdict.physical += len(shown) - len(seeded)
        if seeded:
            calls.append(event.trace.call)
        if seeded and night.seed:
            dice = SeededDice(call_seed(night.seed, event.trace.call))
            if any(roll.sides < 1 or roll.face != dice.draw(roll.sides) for roll in seeded):
                verdict.faults.append(f"Event {event.number} shows dice that its seed does not give.")
            verdict.dice += len(seeded)
    if calls != list(range(1, night.calls + 1)):
        verdict.faults.append(f"The log does not show each of its {night.calls} calls once and in order.")
    return verdict
