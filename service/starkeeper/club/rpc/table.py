from sqlalchemy import delete, insert, select

from starkeeper.club.access_limits import present_limits, store_limits
from starkeeper.club.backup import back_up, dated_path
from starkeeper.club.changes import changes_in
from starkeeper.club.history import keep_revisions
from starkeeper.club.house_rules import checked_options, keep_for_undo
from starkeeper.club.kinds import unpack_stored
from starkeeper.club.log import append, next_event, read_log
from starkeeper.club.nights import night_of, night_row, nights_at, plan_night, whole_table
from starkeeper.club.people import invite, make_key, members_at, new_id, now, seat, shown_name
from starkeeper.club.portraits import portraits_in, stored_pictures
from starkeeper.club.records import Records
from starkeeper.club.revision import follow_house_rules
from starkeeper.club.rpc.record import visible_records
from starkeeper.club.schema import tables
from starkeeper.club.session import Admin, Caller, Session, denied, open_table, save_settings, table_of
from starkeeper.club.time_zones import checked_zone
from starkeeper.core.errors import not_allowed, within
from starkeeper.core.wording import listing
from starkeeper.gen.v1.club_pb import EventKind, Member, PhysicalDice, Role, Table
from starkeeper.gen.v1.portrait_pb import Portrait
from starkeeper.gen.v1.table_service_pb import (
    CreateTableRequest,
    CreateTableResponse,
    DeleteTableRequest,
    DeleteTableResponse,
    ExportTableRequest,
    ExportTableResponse,
    GetTableRequest,
    GetTableResponse,
    ListTablesRequest,
    ListTablesResponse,
    UpdateTableRequest,
)


def create_table(request: CreateTableRequest, caller: Caller) -> CreateTableResponse:
    assert caller.key is not None
    db = caller.db
    table_id = new_id()
    table = Table(name=shown_name(request.name), physical_dice=PhysicalDice.GAMEKEEPERS)
    _set_time_zone(table, request.time_zone)
    settings = table.to_binary()
    db.execute(
        insert(tables),
        {"id": table_id, "created": now(), "last_event": 0, "log_size": 0, "night": 1, "settings": settings},
    )
    night = plan_night(db, table_id, 1)
    admin_key_id = None if request.invite_gamekeeper else caller.key.id
    gamekeeper = seat(db, table_id, request.gamekeeper_name.strip() or "Gamekeeper", Role.GAMEKEEPER, 1, admin_key_id)
    session = open_table(db, table_id, lock=False)
    session.member = Member() if request.invite_gamekeeper else gamekeeper
    event = next_event(session, EventKind.TABLE, f"{session.name} made the table.")
    event.nights = [night]
    append(session, event)
    reply = CreateTableResponse(table=whole_table(session), member=gamekeeper)
    if request.invite_gamekeeper:
        reply.invitation = invite(db, table_id, gamekeeper, made_by=None)
    else:
        reply.key = make_key(db, "first device", table_id, gamekeeper.id)
    return reply


def _set_time_zone(table: Table, name: str) -> None:
    table.time_zone = checked_zone(name)
    if not table.time_zone:
        table.clear_field("time_zone")


def list_tables(request: ListTablesRequest, caller: Caller) -> ListTablesResponse:
    assert caller.key is not None
    query = select(tables).order_by(tables.c.created, tables.c.id)
    found = []
    for row in caller.db.execute(query if caller.is_admin else query.where(tables.c.id == caller.key.table_id)).all():
        table = table_of(row)
        found.append(table)
        table.options = []
        table.night = night_of(night_row(caller.db, row.id, row.night))
    return ListTablesResponse(tables=found)


def get_table(request: GetTableRequest, session: Session) -> GetTableResponse:
    return GetTableResponse(table=whole_table(session), member=session.member if session.member.id else None)


def update_table(request: UpdateTableRequest, session: Session) -> Table:
    table = session.table
    done = []
    sets_rules = request.options or request.physical_dice or request.has_field("trusts_distances")
    if sets_rules and not session.is_gamekeeper:
        raise denied("Only a Gamekeeper sets a table's house rules and dice.")
    if request.log_limit_mib:
        if not session.is_admin:
            raise denied("Only the server's admin sets how much a table may store.")
        table.log_limit_mib = request.log_limit_mib
        done.append(f"let the log hold {table.log_limit_mib:,} MiB")
    if request.has_field("archived") and request.archived != table.archived:
        table.archived = request.archived
        done.append("archived the table" if table.archived else "brought the table back")
    if request.name:
        table.name = shown_name(request.name)
        done.append("renamed the table")
    if request.has_field("time_zone") and checked_zone(request.time_zone) != table.time_zone:
        _set_time_zone(table, request.time_zone)
        done.append(f"set the time zone to {table.time_zone or 'that of the server'}")
    if request.physical_dice:
        table.physical_dice = request.physical_dice
        done.append(f"allowed physical dice to {table.physical_dice.name.lower()}")
    if request.has_field("trusts_distances") and request.trusts_distances != table.trusts_distances:
        table.trusts_distances = request.trusts_distances
        done.append("let players give distances" if table.trusts_distances else "stopped players giving distances")
    earlier = list(table.options)
    by_system = {packed.type_url: packed for packed in earlier}
    for place, given in enumerate(request.options):
        with within(f"options[{place}]"):
            packed = checked_options(given)
        by_system[packed.type_url] = packed
    table.options = [by_system[url] for url in sorted(by_system)]
    if table.options != earlier:
        done.append("changed the house rules")
    if done:
        save_settings(session)
        event = next_event(session, EventKind.TABLE, f"{session.name} {listing(done)}.")
        records = Records(session)
        if table.options != earlier:
            keep_for_undo(session, event, earlier)
            follow_house_rules(session, records, earlier)
            event.changes = changes_in(records)
            keep_revisions(records, event.number)
        append(session, event, records=records)
    return whole_table(session)


def delete_table(request: DeleteTableRequest, admin: Admin) -> DeleteTableResponse:
    db = admin.db
    table = open_table(db, request.table_id, lock=True).table
    if not table.archived:
        raise not_allowed("TABLE_NOT_ARCHIVED", "Only an archived table can be deleted. Archive it first.")
    copy = dated_path(admin.backups, f"deleted-{table.id}")
    back_up(db, copy, table.id)
    store_limits(db, present_limits(db, table.id))
    db.execute(delete(tables).where(tables.c.id == table.id))
    return DeleteTableResponse(backup=copy.name)


def export_table(request: ExportTableRequest, session: Session) -> ExportTableResponse:
    records = list(visible_records(session, deleted=session.is_gamekeeper))
    values = (unpack_stored(record.value) for record in records if record.value)
    pictures = stored_pictures(session, {portrait.digest for value in values for portrait in portraits_in(value)})
    return ExportTableResponse(
        table=whole_table(session),
        members=members_at(session.db, session.table.id),
        records=records,
        portraits=[Portrait(digest=digest, image=pictures[digest]) for digest in sorted(pictures)],
        nights=nights_at(session),
        events=list(read_log(session)),
    )
