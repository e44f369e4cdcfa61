"""Errors as callers see them: Google's AIP-193, the same on both transports."""

from typing import Any

from starkeeper.core.errors import CallError, Status

DOMAIN = "starkeeper"
_HTTP_CODES = {"BODY_TOO_LARGE": 413, "WRONG_HTTP_METHOD": 405}


def http_code(error: CallError) -> int:
    return _HTTP_CODES.get(error.reason, error.status.http_code)


def internal_error(request_id: str) -> CallError:
    message = f"The server failed. Its log has the cause under the request id {request_id}."
    return CallError(Status.INTERNAL, "INTERNAL", message)


def error_details(error: CallError) -> list[dict[str, Any]]:
    """Return `google.rpc.Status.details` in its JSON form."""
    info = {"reason": error.reason, "domain": DOMAIN, "metadata": error.metadata}
    details: list[dict[str, Any]] = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", **info}]
    if error.violations:
        violations = [violation._asdict() for violation in error.violations]
        details.append({"@type": "type.googleapis.com/google.rpc.BadRequest", "fieldViolations": violations})
    return details


def error_body(error: CallError) -> dict[str, Any]:
    status = {"code": http_code(error), "status": error.status.name, "message": error.message}
    return {"error": {**status, "details": error_details(error)}}
