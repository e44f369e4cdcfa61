"""Calls to the Starkeeper server."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import aiohttp
from protobuf import Message

from starkeeper.gen.v1.club_pb import Member
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.event_service_pb import ListEventsResponse
from starkeeper.gen.v1.member_service_pb import ListMembersResponse
from starkeeper.gen.v1.view_pb import View
from starkeeper.gen.v1.view_service_pb import ListViewsResponse

M = TypeVar("M", bound=Message[Any])
UNREACHABLE = "UNREACHABLE"
_CALL_TIMEOUT = aiohttp.ClientTimeout(total=120, sock_connect=10)
_STREAM_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=600)
"""The wait for a stream's data is twice the longest gap between heartbeats that a server can be set to."""
_LEAST_SILENCE = 60
"""A stream that is silent for this many seconds counts as lost, unless the server's heartbeats are rarer."""


class RefusedError(Exception):
    """A refusal, with a plain-text message for the user.

    `reason` is the server's reason code, if the server refused.
    """

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason


def _unreachable() -> RefusedError:
    return RefusedError("The Starkeeper server is not answering. Try again in a moment.", UNREACHABLE)


def _refusal(body: bytes) -> RefusedError:
    """Return the error that a reply's body describes."""
    try:
        error = json.loads(body)["error"]
        return RefusedError(error["message"], error["details"][0]["reason"])
    except (ValueError, LookupError, TypeError):
        return _unreachable()  # A proxy has answered in the server's place.


def read(kind: type[M], reply: Any) -> M:
    """Return a JSON reply as a message. Unknown fields are ignored, because the server may be newer than the bot."""
    return kind.from_json(json.dumps(reply), ignore_unknown_fields=True)


async def _next_chunk(reply: aiohttp.ClientResponse, seconds: float) -> bytes:
    """Return the stream's next bytes. It is not read by the line, because aiohttp limits the length of a line."""
    async with asyncio.timeout(seconds):
        return await reply.content.readany()


def open_session() -> aiohttp.ClientSession:
    """Return the HTTP session for all calls.

    Connections are unlimited, because each linked channel holds one open. None is kept idle, because a restart of
    the server would leave it dead.
    """
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, force_close=True), timeout=_CALL_TIMEOUT)


@dataclass(frozen=True)
class Caller:
    """A client of the server, with one key. A path is relative to its table, unless the path starts with `/v1`."""

    session: aiohttp.ClientSession
    url: str
    key: str = field(default="", repr=False)
    table_id: str = ""
    as_spectator: bool = False
    """Whether to read only what everyone may see. This holds even if the key's member is later given another role."""

    @property
    def _viewpoint(self) -> dict[str, str]:
        return {"asSpectator": "true"} if self.as_spectator else {}

    @asynccontextmanager
    async def _send(self, verb: str, path: str, **details: Any) -> AsyncIterator[aiohttp.ClientResponse]:
        address = self.url + (path if path.startswith("/v1") else f"/v1/tables/{self.table_id}{path}")
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            async with self.session.request(verb, address, headers=headers, allow_redirects=False, **details) as reply:
                if reply.status != 200:
                    raise _refusal(await reply.read())
                yield reply
        except (aiohttp.ClientError, TimeoutError) as error:
            raise _unreachable() from error

    async def _json(self, verb: str, path: str, **details: Any) -> Any:
        async with self._send(verb, path, **details) as reply:
            return await reply.json()

    async def get(self, path: str, **query: str | int) -> Any:
        return await self._json("GET", path, params=query)

    async def post(self, path: str, **body: Any) -> Any:
        return await self._json("POST", path, json=body)

    async def delete(self, path: str) -> None:
        await self._json("DELETE", path)

    async def download(self, path: str, **body: Any) -> Document:
        async with self._send("POST", path, json=body) as reply:
            name = reply.content_disposition.filename if reply.content_disposition else None
            warnings = json.loads(reply.headers.get("Starkeeper-Warnings", "[]"))
            return Document(data=await reply.read(), file_name=name or "print.pdf", warnings=warnings)

    async def watch_log(self, after: int) -> AsyncGenerator[int]:
        """Follow the table's log. Yield each new event's number, and 0 for each heartbeat."""
        query = {"after": str(after), "brief": "true", **self._viewpoint}
        async with self._send("GET", "/events:watch", params=query, timeout=_STREAM_TIMEOUT) as reply:
            unfinished = b""
            silence = max(_LEAST_SILENCE, 2 * float(reply.headers.get("Starkeeper-Heartbeat-Seconds", 0)))
            while chunk := await _next_chunk(reply, silence):
                *frames, unfinished = (unfinished + chunk).split(b"\n\n")
                for frame in frames:
                    heading, _, data = frame.partition(b"\ndata: ")
                    if heading == b"event: error":
                        raise _refusal(data)
                    yield int(heading.removeprefix(b"id: ")) if heading.startswith(b"id: ") else 0
        raise _unreachable()

    async def view(self, record_id: str, focus: str = "") -> View:
        return read(View, await self.get(f"/records/{record_id}:view", focus=focus, **self._viewpoint))

    async def views(self) -> list[View]:
        """Return the brief view of everything at the table."""
        found: list[View] = []
        token = ""
        while True:
            page = read(ListViewsResponse, await self.get("/views", pageSize=500, pageToken=token, **self._viewpoint))
            found += page.views
            if not (token := page.next_page_token):
                return found

    async def events(self, after: int, most: int = 100) -> ListEventsResponse:
        reply = await self.get("/events", after=after, pageSize=most, brief="true", **self._viewpoint)
        for event in reply["events"]:
            event.pop("earlierOptions", None)  # Reading these would need the games' own message types.
        return read(ListEventsResponse, reply)

    async def members(self) -> list[Member]:
        return read(ListMembersResponse, await self.get("/members")).members

    async def own_member(self) -> Member:
        return read(Member, (await self.get(""))["member"])
