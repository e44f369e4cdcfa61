"""Which web pages may call. Keys travel in a header and never in a cookie, so by default any may."""

import re

from starkeeper.config import Settings
from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.transport.asgi import Headers

_EXPOSED = b"Content-Disposition, Retry-After, Starkeeper-Heartbeat-Seconds, Starkeeper-Warnings, X-Request-Id"
_ALWAYS: Headers = [(b"access-control-expose-headers", _EXPOSED), (b"x-content-type-options", b"nosniff")]
_ANYONE: Headers = [(b"access-control-allow-origin", b"*"), *_ALWAYS]
_PREFLIGHT: Headers = [
    (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"7200"),
]
_USUAL_HEADERS = b"authorization, content-type, last-event-id, x-request-id"
_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


def origin_of(url: str) -> str:
    """Return an address's origin as a browser writes it: in lower case and ASCII, with no default port."""
    scheme, _, rest = url.lower().partition("://")
    host = rest.partition("/")[0]
    if not host.isascii():
        name, colon, port = host.partition(":")
        host = name.encode("idna").decode() + colon + port
    return _DEFAULT_PORT.sub(r"\1\2", f"{scheme}://{host}")


class Cors:
    def __init__(self, settings: Settings) -> None:
        self._allowed = {origin_of(origin).encode() for origin in settings.allowed_origins}
        if self._allowed and settings.public_url:
            self._allowed.add(origin_of(settings.public_url).encode())

    def headers(self, given: dict[bytes, bytes], *, is_checked: bool = False) -> Headers:
        """Return the headers that every reply to this request carries.

        `is_checked` means that `check` guards the call. Any page may then read the reply, which at worst is a refusal.
        """
        if not self._allowed:
            return _ANYONE
        origin = given.get(b"origin")
        may_read = origin in self._allowed or is_checked
        allowed = [(b"access-control-allow-origin", origin)] if origin and may_read else []
        return [*allowed, (b"vary", b"Origin"), *_ALWAYS]

    def preflight(self, given: dict[bytes, bytes]) -> Headers:
        """Answer a preflight.

        A page that is not allowed may still call, to be told why, but not with headers that `_is_own` trusts.
        """
        asked = given.get(b"access-control-request-headers", _USUAL_HEADERS)
        if self._allowed and given.get(b"origin") not in self._allowed:
            asked = _USUAL_HEADERS
        return [*_PREFLIGHT, (b"access-control-allow-headers", asked), *self.headers(given, is_checked=True)]

    def check(self, given: dict[bytes, bytes]) -> None:
        origin = given.get(b"origin")
        if self._allowed and origin and origin not in self._allowed and not _is_own(origin, given):
            message = f"Pages at {quoted(origin.decode('latin-1'))} may not call."
            advice = "Ask the admin to add that address to --allowed-origins."
            raise CallError(Status.PERMISSION_DENIED, "ORIGIN_NOT_ALLOWED", f"{message} {advice}")


def _is_own(origin: bytes, given: dict[bytes, bytes]) -> bool:
    """Whether the page is this server's, even behind a proxy that changes `Host`."""
    if given.get(b"sec-fetch-site") == b"same-origin":
        return True
    scheme, _, host = origin.partition(b"://")
    forwarded_host = given.get(b"x-forwarded-host", b"").partition(b",")[0].strip()
    spellings = {host, host + (b":443" if scheme == b"https" else b":80")}
    return bool(host) and not spellings.isdisjoint({given.get(b"host"), forwarded_host})
