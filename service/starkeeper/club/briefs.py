"""What an event did to the table's brief views. It is worked out for each reader once, when the event is logged."""

from starkeeper.club.brief_views import BriefViews
from starkeeper.club.kept import Kept, is_finished
from starkeeper.club.kinds import kinds
from starkeeper.club.places import is_map
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.versions import GAMEKEEPERS, Briefs
from starkeeper.core.messages import name_of
from starkeeper.engine.views.changes import change_between
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.view_pb import Brief, ViewChange
from starkeeper.secrecy.subjects import EVERYONE


def write_briefs(session: Session, records: Records, event: Event) -> Briefs:
    ids = _affected(records)
    earlier = records.as_they_were()
    pairs = {one: (BriefViews(session, earlier, one), BriefViews(session, records, one)) for one in ids}
    readers = {GAMEKEEPERS, EVERYONE}.union(*(views.readers for pair in pairs.values() for views in pair))
    briefs = {}
    for reader in readers:
        changes = (_change(event, reader, record_id, *pair) for record_id, pair in pairs.items())
        briefs[reader] = Brief(changes=[change for change in changes if change is not None]).to_binary()
    return {
        reader: brief
        for reader, brief in briefs.items()
        if reader in (GAMEKEEPERS, EVERYONE) or brief != briefs[EVERYONE]
    }


def _affected(records: Records) -> list[str]:
    """Return the ids of the records whose views may have changed.

    They are the changed records, the records that hold those, and notes that may have come into view or left it. A
    finished scene keeps its final figures, so it counts only if someone in it was renamed, hidden or handed over.
    """
    changed = list(records.before)
    earlier = records.as_they_were()
    is_seen_anew = any(_how_it_is_known(earlier.seen[one]) != _how_it_is_known(records.seen[one]) for one in changed)
    holders = records.all_holders(changed)
    ids = changed + [holder.id for holder in holders if is_seen_anew or not is_finished(holder.parsed)]
    subjects = [one for one in ids if is_seen_anew or is_map(kinds()[records.seen[one].kind].desc())]
    return ids + [note.id for note in records.notes_about(subjects)] if subjects else ids


def _how_it_is_known(kept: Kept) -> tuple[object, ...]:
    value = kept.parsed
    return kept.controllers, kept.pending, name_of(value), value.external_id, value.secrecy


def _change(event: Event, reader: str, record_id: str, before: BriefViews, after: BriefViews) -> ViewChange | None:
    is_withheld = event.visibility != Visibility.PUBLIC and reader != GAMEKEEPERS
    change = change_between(record_id, before.seen_by(reader), after.seen_by(reader), withheld=is_withheld)
    if change is not None and event.kind == EventKind.UNDO and reader != GAMEKEEPERS:
        # An id can spell out a name, and the undo may have just hidden that name again.
        change.reordered = [one for one in change.reordered if one not in change.removed]
        change.removed = []
    return change
