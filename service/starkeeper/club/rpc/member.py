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
from starkeeper.club.schema import invitations, keys, members
from starkeeper.club.session import Caller, Session, denied, not_found, open_table
from starkeeper.core.errors import CallError, Status, invalid, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.gen.v1 import member_service_pb as pb
from starkeeper.gen.v1.club_pb import EventKind, Invitation, Member, Role


def _runs_table(session: Session) -> bool:
    return session.is_gamekeeper or session.is_admin


def _managed_member(session: Session, member_id: str) -> Member:
    if member_id != session.member.id and not _runs_table(session):
        raise denied("Only a Gamekeeper may do this for another member.")
    return session.find_member(member_id)


def _keep_a_gamekeeper(session: Session, leaving: Member) -> None:
    gamekeepers = [member.id for member in members_at(session.db, session.table.id) if member.role == Role.GAMEKEEPER]
    if gamekeepers == [leaving.id]:
        raise not_allowed("LAST_GAMEKEEPER", "A table needs a Gamekeeper. Make someone else one first.")


def _row(session: Session, member: Member) -> tuple[ColumnElement[bool], ...]:
    return members.c.table_id == session.table.id, members.c.id == member.id


def _withdraw_invitations(session: Session, which: ColumnElement[bool]) -> None:
    session.db.execute(update(invitations).where(invitations.c.table_id == session.table.id, which), {"spent": True})


def _shut_out(session: Session, member: Member) -> None:
    """Revoke a member's keys and invitations, including invitations that anyone with their keys could have made."""
    session.db.execute(
        update(keys).where(keys.c.table_id == session.table.id, keys.c.member_id == member.id), {"revoked": True}
    )
    _withdraw_invitations(session, or_(invitations.c.member_id == member.id, invitations.c.made_by == member.id))


def list_members(request: pb.ListMembersRequest, session: Session) -> pb.ListMembersResponse:
    return pb.ListMembersResponse(members=members_at(session.db, session.table.id))


def update_member(request: pb.UpdateMemberRequest, session: Session) -> Member:
    member = _managed_member(session, request.member_id)
    if request.role and request.role != member.role:
        if not _runs_table(session):
            raise denied("Only a Gamekeeper changes roles.")
        _keep_a_gamekeeper(session, member)
        if member.role == Role.GAMEKEEPER:
            _withdraw_invitations(session, invitations.c.made_by == member.id)
        member.role = request.role
        note_role(session.db, member.id, member.role)
        note(session, EventKind.PEOPLE, f"{session.name} made {member.name} a {enum_words(member.role)}.")
    if request.name and (name := shown_name(request.name)) != member.name:
        note(session, EventKind.PEOPLE, f"{session.name} renamed {member.name} to {name}.")
        member.name = name
    session.db.execute(update(members).where(*_row(session, member)), {"name": member.name, "role": int(member.role)})
    return member


def delete_member(request: pb.DeleteMemberRequest, session: Session) -> pb.DeleteMemberResponse:
    member = _managed_member(session, request.member_id)
    _keep_a_gamekeeper(session, member)
    _shut_out(session, member)
    session.db.execute(delete(members).where(*_row(session, member)))
    note_role(session.db, member.id, Role.UNSPECIFIED)
    summary = f"{member.name} left." if member.id == session.member.id else f"{session.name} removed {member.name}."
    note(session, EventKind.PEOPLE, summary)
    return pb.DeleteMemberResponse()


def create_invitation(request: pb.CreateInvitationRequest, session: Session) -> Invitation:
    if request.member_id:
        guest = _managed_member(session, request.member_id)
        summary = f"{session.name} made an invitation that signs in {guest.name}."
    elif not _runs_table(session):
        raise denied("Only a Gamekeeper invites new members. Give your own memberId to add a device.")
    elif request.revoke_keys:
        raise invalid("INVALID_FIELD", "revokeKeys needs the memberId of the member to sign in again.", "revokeKeys")
    else:
        guest = Member(name=request.name.strip(), role=request.role or Role.PLAYER)
        summary = f"{session.name} invited a new {enum_words(guest.role)}."
    note(session, EventKind.PEOPLE, summary)
    made_by = session.member.id or None
    return invite(
        session.db, session.table.id, guest, made_by=made_by, hours=request.hours, revoke_keys=request.revoke_keys
    )


def _usable(db: Connection, *which: ColumnElement[bool]) -> list[AnyRow]:
    query = select(invitations).where(~invitations.c.spent, invitations.c.expires > now(), *which)
    return list(db.execute(query.order_by(invitations.c.expires)))


def list_invitations(request: pb.ListInvitationsRequest, session: Session) -> pb.ListInvitationsResponse:
    rows = _usable(session.db, invitations.c.table_id == session.table.id)
    return pb.ListInvitationsResponse(invitations=[invitation_of(row) for row in rows])


def delete_invitation(request: pb.DeleteInvitationRequest, session: Session) -> pb.DeleteInvitationResponse:
    if not _usable(session.db, invitations.c.table_id == session.table.id, invitations.c.id == request.invitation_id):
        raise not_found("invitation", request.invitation_id)
    _withdraw_invitations(session, invitations.c.id == request.invitation_id)
    note(session, EventKind.PEOPLE, f"{session.name} withdrew an invitation.")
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
    session = open_table(caller.db, _by_code(caller.db, request.code).table_id, lock=True)
    row = _by_code(caller.db, request.code)  # Again under the lock, so that only one of two guests gets in.
    _withdraw_invitations(session, invitations.c.id == row.id)
    if row.member_id:
        session.member = session.find_member(row.member_id)
        if row.revoke_keys:
            _shut_out(session, session.member)
        note(session, EventKind.PEOPLE, f"{session.name} signed in on a new device.")
    elif name := request.name.strip() or row.name:
        session.member = seat(caller.db, row.table_id, name, Role(row.role), session.table.last_event + 1)
        note(session, EventKind.PEOPLE, f"{name} joined as a {enum_words(session.member.role)}.")
    else:
        raise invalid("INVALID_FIELD", "Give the name that the table will know you by.", "name")
    key = make_key(caller.db, request.device, row.table_id, session.member.id)
    return pb.AcceptInvitationResponse(table=whole_table(session), member=session.member, key=key)


def _keys_in_reach(session: Session) -> list[AnyRow]:
    query = select(keys).where(keys.c.table_id == session.table.id, ~keys.c.revoked).order_by(keys.c.created, keys.c.id)
    return list(
        session.db.execute(query if _runs_table(session) else query.where(keys.c.member_id == session.member.id))
    )


def list_keys(request: pb.ListKeysRequest, session: Session) -> pb.ListKeysResponse:
    assert session.key is not None
    return pb.ListKeysResponse(
        keys=[
            pb.Key(
                id=row.id,
                member_id=row.member_id,
                device=row.device,
                create_time=timestamp(row.created),
                current=row.id == session.key.id,
            )
            for row in _keys_in_reach(session)
        ]
    )


def delete_key(request: pb.DeleteKeyRequest, session: Session) -> pb.DeleteKeyResponse:
    row = next((row for row in _keys_in_reach(session) if row.id == request.key_id), None)
    if row is None:
        raise not_found("key", request.key_id)
    session.db.execute(update(keys).where(keys.c.id == row.id), {"revoked": True})
    _withdraw_invitations(session, invitations.c.made_by == row.member_id)
    note(session, EventKind.PEOPLE, f"{session.name} revoked a key of {session.find_member(row.member_id).name}'s.")
    return pb.DeleteKeyResponse()
