from sqlalchemy import ColumnElement, Connection, delete, or_, select, update

from starkeeper.club.access_limits import note_role
from starkeeper.club.log import note
from starkeeper.club.nights import whole_table
from starkeeper.club.people import (
    AnyRow,
    digest,
    invitation_of,
    invite,
    make_key,
    members_at,
    now,
    seat,
    shown_name,
    timestamp,
)
from starkeeper.club.tables import invitations, keys, members
from starkeeper.club.visit import Caller, Visit, denied, not_found, open_table
from starkeeper.core.errors import CallError, Status, invalid, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.gen.v1 import member_service_pb as pb
from starkeeper.gen.v1.club_pb import EventKind, Invitation, Member, Role


def _runs_table(visit: Visit) -> bool:
    return visit.is_gamekeeper or visit.is_admin


def _member(visit: Visit, member_id: str) -> Member:
    for member in members_at(visit.db, visit.table.id):
        if member.id == member_id:
            return member
    raise not_found("member", member_id)


def _managed_member(visit: Visit, member_id: str) -> Member:
    if member_id != visit.member.id and not _runs_table(visit):
        raise denied("Only a Gamekeeper may do this for another member.")
    return _member(visit, member_id)


def _keep_a_gamekeeper(visit: Visit, leaving: Member) -> None:
    gamekeepers = [member.id for member in members_at(visit.db, visit.table.id) if member.role == Role.GAMEKEEPER]
    if gamekeepers == [leaving.id]:
        raise not_allowed("LAST_GAMEKEEPER", "A table needs a Gamekeeper. Make someone else one first.")


def _row(visit: Visit, member: Member) -> tuple[ColumnElement[bool], ...]:
    return members.c.table_id == visit.table.id, members.c.id == member.id


def _withdraw_invitations(visit: Visit, which: ColumnElement[bool]) -> None:
    visit.db.execute(update(invitations).where(invitations.c.table_id == visit.table.id, which), {"spent": True})


def _shut_out(visit: Visit, member: Member) -> None:
    """End every way in that a member has, or that whoever had their keys could have made."""
    visit.db.execute(
        update(keys).where(keys.c.table_id == visit.table.id, keys.c.member_id == member.id), {"revoked": True}
    )
    _withdraw_invitations(visit, or_(invitations.c.member_id == member.id, invitations.c.made_by == member.id))


def list_members(request: pb.ListMembersRequest, visit: Visit) -> pb.ListMembersResponse:
    return pb.ListMembersResponse(members=members_at(visit.db, visit.table.id))


def update_member(request: pb.UpdateMemberRequest, visit: Visit) -> Member:
    member = _managed_member(visit, request.member_id)
    if request.role and request.role != member.role:
        if not _runs_table(visit):
            raise denied("Only a Gamekeeper changes roles.")
        _keep_a_gamekeeper(visit, member)
        if member.role == Role.GAMEKEEPER:
            _withdraw_invitations(visit, invitations.c.made_by == member.id)
        member.role = request.role
        note_role(visit.db, member.id, member.role)
        note(visit, EventKind.PEOPLE, f"{visit.name} made {member.name} a {enum_words(member.role)}.")
    if request.name and (name := shown_name(request.name)) != member.name:
        note(visit, EventKind.PEOPLE, f"{visit.name} renamed {member.name} to {name}.")
        member.name = name
    visit.db.execute(update(members).where(*_row(visit, member)), {"name": member.name, "role": int(member.role)})
    return member


def delete_member(request: pb.DeleteMemberRequest, visit: Visit) -> pb.DeleteMemberResponse:
    member = _managed_member(visit, request.member_id)
    _keep_a_gamekeeper(visit, member)
    _shut_out(visit, member)
    visit.db.execute(delete(members).where(*_row(visit, member)))
    note_role(visit.db, member.id, Role.UNSPECIFIED)
    summary = f"{member.name} left." if member.id == visit.member.id else f"{visit.name} removed {member.name}."
    note(visit, EventKind.PEOPLE, summary)
    return pb.DeleteMemberResponse()


def create_invitation(request: pb.CreateInvitationRequest, visit: Visit) -> Invitation:
    if request.member_id:
        guest = _managed_member(visit, request.member_id)
        summary = f"{visit.name} made an invitation that signs in {guest.name}."
    elif not _runs_table(visit):
        raise denied("Only a Gamekeeper invites new members. Give your own memberId to add a device.")
    elif request.revoke_keys:
        raise invalid("INVALID_FIELD", "revokeKeys needs the memberId of the member to sign in again.", "revokeKeys")
    else:
        guest = Member(name=request.name.strip(), role=request.role or Role.PLAYER)
        summary = f"{visit.name} invited a new {enum_words(guest.role)}."
    note(visit, EventKind.PEOPLE, summary)
    made_by = visit.member.id or None
    return invite(
        visit.db, visit.table.id, guest, made_by=made_by, hours=request.hours, revoke_keys=request.revoke_keys
    )


def _usable(db: Connection, *which: ColumnElement[bool]) -> list[AnyRow]:
    query = select(invitations).where(~invitations.c.spent, invitations.c.expires > now(), *which)
    return list(db.execute(query.order_by(invitations.c.expires)))


def list_invitations(request: pb.ListInvitationsRequest, visit: Visit) -> pb.ListInvitationsResponse:
    rows = _usable(visit.db, invitations.c.table_id == visit.table.id)
    return pb.ListInvitationsResponse(invitations=[invitation_of(row) for row in rows])


def delete_invitation(request: pb.DeleteInvitationRequest, visit: Visit) -> pb.DeleteInvitationResponse:
    if not _usable(visit.db, invitations.c.table_id == visit.table.id, invitations.c.id == request.invitation_id):
        raise not_found("invitation", request.invitation_id)
    _withdraw_invitations(visit, invitations.c.id == request.invitation_id)
    note(visit, EventKind.PEOPLE, f"{visit.name} withdrew an invitation.")
    return pb.DeleteInvitationResponse()


def _by_code(db: Connection, code: str) -> AnyRow:
    if found := _usable(db, invitations.c.hash == digest(code.strip().lower())):
        return found[0]
    message = "This invitation is unknown, used or expired. Ask the Gamekeeper for a new one."
    raise CallError(Status.NOT_FOUND, "INVITATION_NOT_FOUND", message)


def preview_invitation(request: pb.PreviewInvitationRequest, caller: Caller) -> pb.PreviewInvitationResponse:
    row = _by_code(caller.db, request.code)
    table = open_table(caller.db, row.table_id, lock=False).table
    return pb.PreviewInvitationResponse(table_name=table.name, invitation=invitation_of(row))


def accept_invitation(request: pb.AcceptInvitationRequest, caller: Caller) -> pb.AcceptInvitationResponse:
    visit = open_table(caller.db, _by_code(caller.db, request.code).table_id, lock=True)
    row = _by_code(caller.db, request.code)  # Again under the lock, so that only one of two guests gets in.
    _withdraw_invitations(visit, invitations.c.id == row.id)
    if row.member_id:
        visit.member = _member(visit, row.member_id)
        if row.revoke_keys:
            _shut_out(visit, visit.member)
        note(visit, EventKind.PEOPLE, f"{visit.name} signed in on a new device.")
    elif name := request.name.strip() or row.name:
        visit.member = seat(caller.db, row.table_id, name, Role(row.role), visit.table.last_event + 1)
        note(visit, EventKind.PEOPLE, f"{name} joined as a {enum_words(visit.member.role)}.")
    else:
        raise invalid("INVALID_FIELD", "Give the name that the table will know you by.", "name")
    key = make_key(caller.db, request.device, row.table_id, visit.member.id)
    return pb.AcceptInvitationResponse(table=whole_table(visit), member=visit.member, key=key)


def _keys_in_reach(visit: Visit) -> list[AnyRow]:
    query = select(keys).where(keys.c.table_id == visit.table.id, ~keys.c.revoked).order_by(keys.c.created, keys.c.id)
    return list(visit.db.execute(query if _runs_table(visit) else query.where(keys.c.member_id == visit.member.id)))


def list_keys(request: pb.ListKeysRequest, visit: Visit) -> pb.ListKeysResponse:
    assert visit.key is not None
    return pb.ListKeysResponse(
        keys=[
            pb.Key(
                id=row.id,
                member_id=row.member_id,
                device=row.device,
                create_time=timestamp(row.created),
                current=row.id == visit.key.id,
            )
            for row in _keys_in_reach(visit)
        ]
    )


def delete_key(request: pb.DeleteKeyRequest, visit: Visit) -> pb.DeleteKeyResponse:
    row = next((row for row in _keys_in_reach(visit) if row.id == request.key_id), None)
    if row is None:
        raise not_found("key", request.key_id)
    visit.db.execute(update(keys).where(keys.c.id == row.id), {"revoked": True})
    _withdraw_invitations(visit, invitations.c.made_by == row.member_id)
    note(visit, EventKind.PEOPLE, f"{visit.name} revoked a key of {_member(visit, row.member_id).name}'s.")
    return pb.DeleteKeyResponse()
