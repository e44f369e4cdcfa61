"""Which web pages may call. Keys travel in a header and never in a cookie, so by default any may."""

from collections.abc import Sequence

from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.transport.asgi import Headers

_ALWAYS: Headers = [
    (b"access-control-expose-headers", b"Content-Disposition, Retry-After, Starkeeper-Warnings, X-Request-Id"),
    (b"x-content-type-options", b"nosniff"),
]
_ANYONE: Headers = [(b"access-control-allow-origin", b"*"), *_ALWAYS]
_PREFLIGHT: Headers = [
    (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"7200"),
]


class Cors:
    def __init__(self, allowed_origins: Sequence[str]) -> None:
        self._allowed = {origin.encode() for origin in allowed_origins}

    def headers(self, given: dict[bytes, bytes]) -> Headers:
        """Return the headers that every reply to this request carries."""
        if not self._allowed:
            return _ANYONE
        origin = given.get(b"origin", b"")
        allowed = [(b"access-control-allow-origin", origin)] if origin in self._allowed else []
        return [*allowed, (b"vary", b"Origin"), *_ALWAYS]

    def preflight(self, given: dict[bytes, bytes]) -> Headers:
        asked = given.get(b"access-control-request-headers", b"authorization, content-type")
        return [*_PREFLIGHT, (b"access-control-allow-headers", asked), *self.headers(given)]

    def check(self, given: dict[bytes, bytes]) -> None:
        """A browser sends a plain POST without asking first, so another origin's is refused here."""
        if self._allowed and (origin := given.get(b"origin")) and origin not in self._allowed:  # noqa: SIM102
            if origin.partition(b"://")[2] != given.get(b"host"):
                message = f"Pages at {quoted(origin.decode('latin-1'))} may not call. Ask the admin to allow them."
                raise CallError(Status.PERMISSION_DENIED, "ORIGIN_NOT_ALLOWED", message)
