"""Stops a restore or an import from bringing back revoked keys, spent invitations, or roles and seats that were lost.

A limit is the highest role that a key, an invitation or a member may have. A revoked key, a spent invitation and a
member who has left may have no role at all. If one member has two limits, the one that was decided later applies.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, inspect, select, update

from starkeeper.club.people import now
from starkeeper.club.schema import access_limits, invitations, keys, members
from starkeeper.gen.v1.club_pb import Role


class Limit(NamedTuple):
    role: int
    decided: int = 0
    """When the role was changed, in milliseconds. It is 0 if the limit only records the role that a member had."""


Limits = dict[str, Limit]
_SHUT_OUT = Limit(Role.UNSPECIFIED.value)


def note_role(db: Connection, member_id: str, role: Role) -> None:
    """Note a member's new role, which is unspecified if they have left."""
    db.execute(delete(access_limits).where(access_limits.c.id == member_id))
    db.execute(insert(access_limits), {"id": member_id, "role": role.value, "decided": now()})


def _has_limits(db: Connection) -> bool:
    """Whether the store has the SQL table of limits. Format 1 lacks it, and a restore may leave a store in format 1."""
    return inspect(db).has_table(access_limits.name)


def stored_limits(db: Connection) -> Limits:
    rows = db.execute(select(access_limits)) if _has_limits(db) else ()
    return {row.id: Limit(row.role, row.decided) for row in rows}


def present_limits(db: Connection, table_id: str = "") -> Limits:
    """Return the stored limits, and those that follow from the present rows of one table or of all."""
    revoked = select(keys.c.id).where(keys.c.revoked)
    spent = select(invitations.c.id).where(invitations.c.spent)
    seated = select(members.c.id, members.c.role)
    if table_id:
        revoked = revoked.where(keys.c.table_id == table_id)
        spent = spent.where(invitations.c.table_id == table_id)
        seated = seated.where(members.c.table_id == table_id)
    limits = dict.fromkeys([*db.scalars(revoked), *db.scalars(spent)], _SHUT_OUT)
    limits |= {row.id: Limit(row.role) for row in db.execute(seated)}
    return limits | stored_limits(db)


def latest_limits(first: Limits, second: Limits) -> Limits:
    return first | {one: limit for one, limit in second.items() if limit.decided >= first.get(one, limit).decided}


def store_limits(db: Connection, limits: Limits) -> None:
    """Store the limits that are new, or that were decided later than the stored ones."""
    if not _has_limits(db):
        return
    stored = stored_limits(db)
    for one, limit in limits.items():
        if one not in stored or limit.decided > stored[one].decided:
            db.execute(delete(access_limits).where(access_limits.c.id == one))
            db.execute(insert(access_limits), {"id": one, **limit._asdict()})


def enforce_limits(db: Connection, limits: Limits, table_ids: Iterable[str]) -> None:
    """Apply the limits to rows that have just been copied in."""
    for key_id in db.scalars(select(keys.c.id).where(~keys.c.revoked)).all():
        if key_id in limits:
            db.execute(update(keys).where(keys.c.id == key_id), {"revoked": True})
    for invitation_id in db.scalars(select(invitations.c.id).where(~invitations.c.spent)).all():
        if invitation_id in limits:
            db.execute(update(invitations).where(invitations.c.id == invitation_id), {"spent": True})
    for table_id in table_ids:
        _limit_members(db, limits, table_id)


def _limit_members(db: Connection, limits: Limits, table_id: str) -> None:
    here = members.c.table_id == table_id
    copied = {row.id: row.role for row in db.execute(select(members.c.id, members.c.role).where(here))}
    highest = {one: limits[one].role if one in limits else role for one, role in copied.items()}
    roles = {one: min(role, highest[one]) for one, role in copied.items()}
    if Role.GAMEKEEPER not in roles.values():
        # The table has been handed over, so its new Gamekeepers keep it.
        roles |= {one: role for one, role in highest.items() if role == Role.GAMEKEEPER}
    for member_id, role in roles.items():
        if not role:
            db.execute(delete(members).where(here, members.c.id == member_id))
        elif role != copied[member_id]:
            db.execute(update(members).where(here, members.c.id == member_id), {"role": role})
