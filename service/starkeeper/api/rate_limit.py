"""Who is calling, and whether they are calling too often. Each worker keeps its own count."""

import math
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from time import monotonic

from starkeeper.config import Settings
from starkeeper.core.errors import CallError, Status

LONG_WORK_WEIGHT = 100
_BURST_SECONDS = 60
_MOST_CALLERS = 20_000


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=4096)  # Without it, a check takes a sixth more instructions.
def client_address(peer: str, forwarded_for: str, trusted_proxies: Sequence[str]) -> str:
    """Return the nearest address that is not a trusted proxy's. Anyone can write the ones before it."""
    address = _parsed(peer)
    for hop in reversed(forwarded_for.split(",")):
        if address is None or not any(address in ip_network(network) for network in trusted_proxies):
            break
        address = _parsed(hop) or address
    # One IPv6 machine has a whole /64 to choose from.
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def _too_often(caller: str | int, wait: int) -> CallError:
    whose = "key" if isinstance(caller, int) else "address"
    message = f"There are too many calls from this {whose}. Try again in {wait} s."
    return CallError(Status.RESOURCE_EXHAUSTED, "RATE_LIMITED", message, metadata={"retryAfter": str(wait)})


class RateLimiter:
    """A leaky bucket for each key that has been shown to work, and otherwise for each address."""

    def __init__(self, settings: Settings) -> None:
        self._rate = settings.rate_limit
        self._proxies = settings.trusted_proxies
        self._empty_at: dict[str | int, float] = {}
        self._good_keys: set[int] = set()

    def admit(self, key: str, peer: str, forwarded_for: str) -> str | int:
        """Count one call, and return whose bucket it went in."""
        if not self._rate:
            return ""
        known = key and hash(key) in self._good_keys
        caller = hash(key) if known else client_address(peer, forwarded_for[-500:], self._proxies)
        now = monotonic()
        empty_at = self._empty_at.get(caller, now)
        if empty_at - now > _BURST_SECONDS:
            raise _too_often(caller, math.ceil(empty_at - now - _BURST_SECONDS))
        self._empty_at[caller] = max(now, empty_at) + 1 / self._rate
        if len(self._empty_at) > _MOST_CALLERS:
            self._forget_the_quietest()
        return caller

    def charge(self, caller: str | int, weight: int) -> None:
        """Add to the bucket of a call that was admitted. Its caller's next call may have to wait for it."""
        if self._rate:
            now = monotonic()
            self._empty_at[caller] = max(self._empty_at.get(caller, now), now) + weight / self._rate

    def _forget_the_quietest(self) -> None:
        self._empty_at = dict(sorted(self._empty_at.items(), key=lambda item: item[1])[_MOST_CALLERS // 2 :])

    def vouch_for(self, key: str) -> None:
        """Made-up keys must not each get a bucket, so a key has one only once the store has accepted it."""
        if len(self._good_keys) >= _MOST_CALLERS:
            self._good_keys.clear()
        self._good_keys.add(hash(key))
