"""Who is calling, and how much they have asked of the server. Each worker keeps its own count."""

import asyncio
import math
from collections.abc import Hashable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from time import monotonic

from starkeeper.config import Settings
from starkeeper.core.errors import CallError, Status

_BURST_SECONDS = 60
_MOST_CALLERS = 20_000
_CALLS_FOR_A_SECOND_OF_WORK = 500
_SELDOM = 100
"""An address that is past its limit may still call each method at the limit's rate divided by this."""
_LEAST_SECONDS = 0.0005
"""The least work that a call counts as, even if it is refused."""
_SHARE = 0.25
"""The share of one core that a caller can use for ever without counting as busy."""
_BUSY_SECONDS = 0.25
"""A caller is busy once it has had this much work beyond its share."""
_GREEDY_SECONDS = 2
"""A caller is greedy once it has had this much work beyond its share."""
_MOST_SECONDS = 4
"""Work beyond this is not counted, so that any caller is soon forgiven."""
_NEARLY_FULL = (_MOST_SECONDS - 1) / _SHARE
"""Once a caller's load is past this, further calls are not added to it. That makes a flood cheaper to refuse."""
_GREEDY_CALLS = 12


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=4096)  # Without it, a check takes a sixth more instructions.
def client_address(peer: str, forwarded_for: str, trusted_proxies: Sequence[str]) -> str:
    """Return the last address in the chain that is not a trusted proxy's. Anyone could have forged those before it."""
    address = _parsed(peer)
    for hop in reversed(forwarded_for.split(",")):
        if address is None or not any(address in ip_network(network) for network in trusted_proxies):
            break
        address = _parsed(hop) or address
    # One IPv6 machine has a whole /64 to choose from.
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


class Caller:
    """One caller: a key that the store has accepted, or else an address.

    Each `_until` is a leaky bucket, kept as the time at which it will be empty.
    """

    def __init__(self, *, is_address: bool = False) -> None:
        self.is_address = is_address
        """An address may stand for a whole club behind one router."""
        self.calls_until = 0.0
        self.method_until: dict[str, float] = {}
        """Its calls of each method."""
        self.work_until: dict[str, float] = {}
        """Its work on each method."""
        self.load_until = 0.0
        self.costs: dict[Hashable, float] = {}
        """The seconds that each kind of call last took."""
        self.in_hand = 0
        """How many of its calls are running in the worker, or waiting to."""
        self.lines = {False: asyncio.Lock(), True: asyncio.Lock()}
        """One queue for reads and one for writes, so that a write that waits for the database holds up no read."""
        self.rests_until = 0.0
        self.next_call_at: dict[Hashable, float] = {}
        """When each kind of call may next be read, while this caller's calls are being spread out."""

    def add_load(self, seconds: float, now: float) -> None:
        self.load_until = min(max(self.load_until, now) + seconds / _SHARE, now + _MOST_SECONDS / _SHARE)

    def is_busy(self) -> bool:
        return (self.load_until - monotonic()) * _SHARE > _BUSY_SECONDS

    def is_greedy(self) -> bool:
        return (self.load_until - monotonic()) * _SHARE > _GREEDY_SECONDS or self.in_hand > _GREEDY_CALLS


def _limited(caller: Caller, cause: str, over: float) -> CallError:
    wait = math.ceil(over - _BURST_SECONDS)
    message = f"{cause} from this {'address' if caller.is_address else 'key'}. Try again in {wait} s."
    return CallError(Status.RESOURCE_EXHAUSTED, "RATE_LIMITED", message, metadata={"retryAfter": str(wait)})


class RateLimiter:
    def __init__(self, settings: Settings) -> None:
        self._rate = settings.rate_limit
        self._proxies = settings.trusted_proxies
        self._callers: dict[str | int, Caller] = {}
        self._good_keys: set[int] = set()

    def identify(self, key: str, peer: str, forwarded_for: str) -> Caller:
        """Return who is calling. A key that is not known yet counts under its address, apart from calls with no key."""
        if key and (holder := self.holder_of(key)):
            return holder
        address = client_address(peer, forwarded_for[-500:], self._proxies)
        name = f"new keys at {address}" if key else address
        return self._callers.get(name) or self._new_caller(name)

    def holder_of(self, key: str) -> Caller | None:
        if (name := hash(key)) not in self._good_keys:
            return None
        return self._callers.get(name) or self._new_caller(name)

    def _new_caller(self, name: str | int) -> Caller:
        if len(self._callers) >= _MOST_CALLERS:
            self._forget_the_quietest()
        caller = self._callers[name] = Caller(is_address=isinstance(name, str))
        return caller

    def admit(self, caller: Caller, method: str) -> None:
        """Count one call. An address that is past its limit may still make the calls that it makes seldom."""
        now = monotonic()
        if caller.load_until < now + _NEARLY_FULL:
            caller.add_load(_LEAST_SECONDS, now)
        if not self._rate:
            return
        ahead = caller.calls_until - now
        method_ahead = caller.method_until.get(method, now) - now
        if ahead <= _BURST_SECONDS:
            caller.calls_until = (caller.calls_until if ahead > 0 else now) + 1 / self._rate
        elif method_ahead > _BURST_SECONDS or not caller.is_address:
            raise _limited(caller, f"There are more than {self._rate:,} calls a second", ahead)
        if method_ahead < 2 * _BURST_SECONDS:
            caller.method_until[method] = now + max(method_ahead, 0) + _SELDOM / self._rate

    def admit_long_work(self, caller: Caller, method: str) -> None:
        """Refuse a long call if its caller has used too much work on that method.

        Each method is counted separately, so that one person's forecasts do not stop a whole club's printing.
        """
        if (ahead := caller.work_until.get(method, 0) - monotonic()) > _BURST_SECONDS:
            allowed = f"{self._rate * 60 / _CALLS_FOR_A_SECOND_OF_WORK:g} seconds"
            raise _limited(caller, f"This call has had more than {allowed} of work a minute", ahead)

    def charge(self, caller: Caller, method: str, seconds: float) -> None:
        """Count the work that a call took."""
        now = monotonic()
        caller.add_load(seconds, now)
        if self._rate:
            calls = seconds * _CALLS_FOR_A_SECOND_OF_WORK
            caller.work_until[method] = max(caller.work_until.get(method, 0), now) + calls / self._rate

    def _forget_the_quietest(self) -> None:
        by_use = sorted(self._callers.items(), key=lambda item: max(item[1].calls_until, item[1].load_until))
        self._callers = dict(by_use[_MOST_CALLERS // 2 :])

    def vouch_for(self, key: str) -> None:
        """Give a key limits of its own, now that the store has accepted it.

        Made-up keys must not each get a fresh allowance.
        """
        if len(self._good_keys) >= _MOST_CALLERS:
            self._good_keys.clear()
        self._good_keys.add(hash(key))
