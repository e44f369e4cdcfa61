from starkeeper.club.admins import use_admin_link
from starkeeper.club.session import Caller
from starkeeper.gen.v1.admin_service_pb import ClaimAdminRequest, ClaimAdminResponse


def claim_admin(request: ClaimAdminRequest, caller: Caller) -> ClaimAdminResponse:
    return ClaimAdminResponse(key=use_admin_link(caller.db, request.code, request.device))
