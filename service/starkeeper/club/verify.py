"""Checks a table's open dice against the seeds that it revealed. It needs only what any member can export."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from protobuf import message_from_json_value

from starkeeper.club.nights import call_seed
from starkeeper.club.people import digest
from starkeeper.core.dice import SeededDice
from starkeeper.core.errors import invalid
from starkeeper.gen.v1.club_pb import Event, Night
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.table_service_pb import ExportTableResponse


@dataclass
class Verdict:
    night: Night
    dice: int = 0
    physical: int = 0
    faults: list[str] = field(default_factory=list)


def read_export(data: bytes) -> ExportTableResponse:
    """Read the parts of a JSON export that concern its dice.

    The export may be of any size, and from a later release.
    """
    try:
        whole = json.loads(data)
        parts = {
            "table": {"name": whole["table"]["name"]},
            "nights": whole["nights"],
            "events": [{**event, "result": None} for event in whole["events"]],
        }
        return message_from_json_value(ExportTableResponse, parts, ignore_unknown_fields=True)
    except json.JSONDecodeError as error:
        cause = f"it is cut short, or is not JSON at line {error.lineno}, column {error.colno}"
        raise invalid("BAD_JSON", f"This is not a table's export: {cause}.") from None
    except UnicodeDecodeError:
        raise invalid("BAD_JSON", "This is not a table's export: it is not UTF-8 text. Export it again.") from None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else f"a value is wrong ({str(error)[:120]})"
        message = f"This is not a table's export: {cause}. Give all that GET /v1/tables/ID:export returns."
        raise invalid("BAD_JSON", message) from None


def verify(export: ExportTableResponse) -> list[Verdict]:
    """Return a verdict on each night. One that has not ended has no seed, and so no dice checked."""
    events: dict[int, list[Event]] = defaultdict(list)
    hashes: dict[int, set[str]] = defaultdict(set)
    for event in export.events:
        events[event.night].append(event)
        for said in event.nights:
            hashes[said.number].add(said.seed_hash)
    played = (night for night in export.nights if night.start_time or night.calls)
    return [_verify_night(night, events[night.number], hashes[night.number]) for night in played]


def _verify_night(night: Night, events: Sequence[Event], published: set[str]) -> Verdict:
    verdict = Verdict(night)
    if published - {night.seed_hash}:
        verdict.faults.append("The log published another hash for its seed.")
    if night.seed and digest(night.seed) != night.seed_hash:
        verdict.faults.append("The revealed seed does not have the published hash.")
    calls = []
    for event in events:
        if event.trace is None or event.visibility != Visibility.PUBLIC:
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
    if len(calls) != night.calls or calls != list(range(1, len(calls) + 1)):
        verdict.faults.append(f"The log does not show each of its {night.calls} calls once and in order.")
    return verdict
