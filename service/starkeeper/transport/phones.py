"""Lets phones in to a server that listens only on loopback, once its admin says so.

Granian cannot add an address while it runs. So this listens on the machine's private addresses, and relays each
connection to it. The choice is a file in the data folder, and outlasts a restart.
"""

import asyncio
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import Literal

from starkeeper.config import MAX_STREAMS, Settings
from starkeeper.transport import network
from starkeeper.transport.asgi import Scope
from starkeeper.transport.logs import log

Reach = Literal["listening", "loopback", "let-in", "kept-out"]
"""The settings fix `listening` and `loopback`. Otherwise the admin chooses between `let-in` and `kept-out`."""

_CHUNK_BYTES = 65_536
_RECHECK_SECONDS = 10


class Phones:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._choice = settings.data_dir / "phones-let-in"
        # A hosted server cannot relay: a relayed call would seem to be its proxy's, and only one worker could hold the
        # port.
        is_hosted = settings.trusted_proxies or settings.public_url or settings.tls_cert or settings.workers > 1
        self._may_choose = settings.may_let_phones_in and not is_hosted
        self._listeners: dict[str, asyncio.Server] = {}
        self._connections: set[asyncio.StreamWriter] = set()
        self._changing = asyncio.Lock()
        self._following: asyncio.Task[None] | None = None
        self.callers: dict[tuple[str, int], str] = {}
        """Each phone's address, by the loopback address and port that its calls seem to come from."""

    @property
    def reach(self) -> Reach:
        if self._may_choose:
            return "let-in" if self._choice.exists() else "kept-out"
        return "loopback" if ip_address(self._settings.host).is_loopback else "listening"

    async def addresses(self) -> list[str]:
        """Return where a phone should find the page, the likeliest first."""
        settings = self._settings
        if settings.public_url:
            return [settings.public_url]
        if ip_address(settings.host).is_unspecified:
            return [settings.url_at(host) for host in network.private_addresses()]
        if self.reach == "listening":
            return [settings.url]
        return [settings.url_at(host) for host in await self._listen()]

    async def choose(self, *, let_in: bool) -> None:
        if let_in:
            self._choice.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._choice.touch()
        else:
            self._choice.unlink(missing_ok=True)
            for connection in self._connections:
                connection.transport.abort()
        await self._listen()

    def name_caller(self, scope: Scope) -> None:
        """Give a relayed request its phone's address, so that each phone has limits of its own."""
        host, port = scope.get("client") or ("", 0)
        if phone := self.callers.get((host, int(port))):
            scope["client"] = (phone, port)

    def start(self) -> None:
        if self._may_choose:
            self._following = asyncio.create_task(self._follow_the_network())

    def stop(self) -> None:
        """Take no more connections. Those in hand end when the server ends them."""
        if self._following:
            self._following.cancel()
        for listener in self._listeners.values():
            listener.close()

    async def _follow_the_network(self) -> None:
        """Keep the listeners up to date, because a laptop's address changes when it joins another network."""
        while True:
            await self._listen()
            await asyncio.sleep(_RECHECK_SECONDS)

    async def _listen(self) -> list[str]:
        """Listen on exactly the addresses that are wanted. Return those where that succeeded."""
        async with self._changing:
            wanted = await asyncio.to_thread(network.private_addresses) if self.reach == "let-in" else []
            for host in self._listeners.keys() - wanted:
                self._listeners.pop(host).close()
            for host in wanted:
                if host not in self._listeners:
                    with suppress(OSError):  # Another program has that port. The page reports it if no address worked.
                        self._listeners[host] = await asyncio.start_server(self._relay, host, self._settings.http_port)
                        log.info("phones let in", http=self._settings.url_at(host))
            return [host for host in wanted if host in self._listeners]

    async def _relay(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        self._connections.add(to_phone)
        try:
            with closing(to_phone), suppress(OSError):
                phone = to_phone.get_extra_info("peername")
                if phone and len(self._connections) <= MAX_STREAMS:
                    await self._connect(phone[0], from_phone, to_phone)
        finally:
            self._connections.discard(to_phone)

    async def _connect(self, phone: str, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(self._settings.host, self._settings.http_port)
        seen_as = to_server.get_extra_info("sockname")[:2]
        self.callers[seen_as] = phone
        try:
            await asyncio.gather(_pass_on(from_phone, to_server), _pass_on(from_server, to_phone))
        finally:
            self.callers.pop(seen_as, None)


async def _pass_on(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    """Copy one direction of a connection. Closing the target also ends the other direction."""
    with closing(target), suppress(OSError):
        while (chunk := await source.read(_CHUNK_BYTES)) and not target.is_closing():
            target.write(chunk)
            await target.drain()
