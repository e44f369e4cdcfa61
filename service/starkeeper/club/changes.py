"""Lists the records that an event has changed, with what players may know of each change."""

from starkeeper.club.kept import Kept
from starkeeper.club.kinds import NOTE
from starkeeper.club.records import Records
from starkeeper.gen.v1.club_pb import Change
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import EVERYONE, is_nameless
from starkeeper.secrecy.views import is_hidden


def changes_in(records: Records) -> list[Change]:
    return [_change(records, before, records.seen[record_id]) for record_id, before in records.before.items()]


def _change(records: Records, before: Kept, after: Kept) -> Change:
    value = after.parsed
    name = getattr(value, "name", "")  # A note's title stays out of the log, because its subject may be hidden later.
    change = Change(record=after.record(), kind=after.kind, name=name, deleted=after.deleted)
    if after.pending or is_hidden(value) or (after.kind == NOTE and not records.knows_subject(value, EVERYONE)):
        # Players who knew of the record until now are told that it changed, and nothing more.
        change.secrecy = Secrecy(hidden=before.deleted or not records.is_known_to(before, EVERYONE))
    elif is_nameless(value):
        change.secrecy = Secrecy(revealed_fields=["kind", "deleted"])
    return change
