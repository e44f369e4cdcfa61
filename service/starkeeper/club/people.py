"""Keys, members and invitations."""

import secrets
import time
from hashlib import sha256
from typing import Any

from protobuf.wkt import Timestamp
from sqlalchemy import Connection, Row, bindparam, insert, select

from starkeeper.club.schema import invitations, keys, members
from starkeeper.core.errors import CallError, Status, invalid
from starkeeper.gen.v1.club_pb import Invitation, Member, Role

AnyRow = Row[*tuple[Any, ...]]
_HOUR = 3_600_000
_KEY_BY_HASH = select(keys).where(keys.c.hash == bindparam("hash"), ~keys.c.revoked)


def now() -> int:
    return time.time_ns() // 1_000_000


def timestamp(milliseconds: int | None) -> Timestamp | None:
    return None if milliseconds is None else Timestamp.from_nanos(milliseconds * 1_000_000)


def new_id() -> str:
    return secrets.token_hex(8)


def digest(text: str) -> str:
    """Hash a key or a code. They are long and random, so a plain hash is as safe as a slow one."""
    return sha256(text.encode()).hexdigest()


def shown_name(text: str) -> str:
    if not text.strip():
        raise invalid("INVALID_FIELD", "The name is blank. Give one that the table will know.", "name")
    return text.strip()


def make_key(db: Connection, device: str, table_id: str | None = None, member_id: str | None = None) -> str:
    """Return a new key. With no table, it is an admin's."""
    key = f"stk_{secrets.token_hex(24)}"
    row = {"table_id": table_id, "member_id": member_id, "device": device, "created": now(), "revoked": False}
    db.execute(insert(keys), {"id": new_id(), "hash": digest(key), **row})
    return key


def find_key(db: Connection, key: str) -> AnyRow:
    if not key:
        message = "This call needs a key. Send it in the header `Authorization: Bearer KEY`."
        raise CallError(Status.UNAUTHENTICATED, "KEY_NEEDED", message)
    if row := db.execute(_KEY_BY_HASH, {"hash": digest(key)}).first():
        return row
    raise CallError(Status.UNAUTHENTICATED, "BAD_KEY", "This key is unknown or revoked. Ask for a new invitation.")


def member_of(row: AnyRow) -> Member:
    return Member(id=row.id, name=row.name, role=Role(row.role))


def members_at(db: Connection, table_id: str) -> list[Member]:
    rows = db.execute(select(members).where(members.c.table_id == table_id).order_by(members.c.joined))
    return [member_of(row) for row in rows]


def names_told_apart(everyone: list[Member]) -> dict[str, str]:
    """Return what to call each member, by id. Those who share a name are numbered as they joined: Sam (1), Sam (2)."""
    names = {}
    for member in everyone:
        namesakes = [other.id for other in everyone if other.name.lower() == member.name.lower()]
        names[member.id] = f"{member.name} ({namesakes.index(member.id) + 1})" if len(namesakes) > 1 else member.name
    return names


def seat(db: Connection, table_id: str, name: str, role: Role, event: int, admin_key_id: str | None = None) -> Member:
    member = Member(id=new_id(), name=name, role=role)
    row = {"table_id": table_id, "id": member.id, "joined": event, "name": name, "role": int(role)}
    db.execute(insert(members), {**row, "admin_key_id": admin_key_id})
    return member


def invite(
    db: Connection, table_id: str, guest: Member, *, made_by: str | None, hours: int = 0, revoke_keys: bool = False
) -> Invitation:
    """Make an invitation. If the guest has an id, the invitation signs that member in again."""
    code = f"inv_{secrets.token_hex(16)}"
    invitation_id = new_id()
    expires = now() + (hours or 7 * 24) * _HOUR
    who = {"member_id": guest.id or None, "role": int(guest.role), "name": guest.name, "made_by": made_by}
    row = {"table_id": table_id, "hash": digest(code), "revoke_keys": revoke_keys, "expires": expires, "spent": False}
    db.execute(insert(invitations), {"id": invitation_id, **who, **row})
    return Invitation(
        id=invitation_id,
        code=code,
        role=guest.role,
        name=guest.name,
        member_id=guest.id,
        expire_time=timestamp(expires),
    )


def invitation_of(row: AnyRow) -> Invitation:
    expiry = timestamp(row.expires)
    return Invitation(id=row.id, role=Role(row.role), name=row.name, member_id=row.member_id or "", expire_time=expiry)
