"""Keeps stored records' figures in step with their inputs, and with the table's homebrew and house rules."""

from typing import Any

from msgspec.structs import replace
from protobuf.wkt import Any as Packed

from starkeeper.club.house_rules import options_among, options_for, options_known_to
from starkeeper.club.kept import Kept, is_finished, stored_form
from starkeeper.club.kinds import kind_of, kinds
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.core.errors import CallError, Status
from starkeeper.core.messages import copy_of, system_of
from starkeeper.core.wording import quoted
from starkeeper.engine.edits import Edit, copiers_of, revise
from starkeeper.wire.validation import validate


def revise_given(session: Session, value: Any, before: Any = None) -> None:
    """Work out the figures of a value that is about to be saved, or refuse it."""
    options = options_known_to(session, system_of(value), [])
    revise(Edit(value, before, options, options))
    validate(value)


def refresh_copies(records: Records) -> None:
    """Update the records that hold a copy of part of a record that has just changed."""
    for changed in [records.seen[one] for one in records.before]:
        system, in_a_game, _ = changed.kind.partition(".")
        for copier in copiers_of(system, kinds()[changed.kind]) if in_a_game else ():
            original = changed.message()
            for kept in records.all_of([kind_of(copier.kind.desc())]):
                value = kept.message()
                copier.refresh(value, original)
                if value != kept.message():
                    records.put(replace(kept, data=stored_form(value)))


def follow_house_rules(session: Session, records: Records, earlier: list[Packed]) -> None:
    """Save each record whose figures follow from homebrew or a house rule that has just changed.

    Refuse the change if it would leave a record unplayable, as when it removes a skill that someone has.
    """
    for kept in records.listed():
        system = kept.kind.partition(".")[0]
        options = options_for(session.table, system)
        options_before = options_among(earlier, system)
        if options != options_before:
            _follow(records, kept, options, options_before)


def _follow(records: Records, kept: Kept, options: Any, options_before: Any) -> None:
    before = records.open(kept)
    if is_finished(before):
        return

    def revised_under(rules: Any) -> Any:
        value = copy_of(before)
        revise(Edit(value, before, rules, options_before))
        validate(value)
        return value

    try:
        under_the_old = revised_under(options_before)
    except CallError:
        return  # It was unplayable already, so this change is not to blame.
    try:
        after = revised_under(options)
    except CallError as error:
        if kept.pending:
            return
        named = quoted(before.name) if before.name else "a record with no name"
        message = f"These house rules would leave {named} unplayable, so change or delete that first. {error.message}"
        raise CallError(Status.FAILED_PRECONDITION, "RECORD_IN_USE", message, metadata={"recordId": kept.id}) from None
    if after != under_the_old and (data := stored_form(after)) != kept.data:
        records.put(replace(kept, data=data))
