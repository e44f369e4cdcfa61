"""The routes that tell the page about the server's machine: how phones reach it, and its backups.

These are not RPCs. They describe one machine rather than the store, and a backup is too large to be a message.
"""

import asyncio
from pathlib import Path
from typing import Any

from litestar import Request, Router, delete, get, post, put
from litestar.datastructures import CacheControlHeader
from litestar.params import FromPath
from litestar.response import File

from starkeeper.api.service import Service
from starkeeper.club.daily_backup import back_up_on_request, whole_backups
from starkeeper.club.session import denied, not_found
from starkeeper.core.errors import not_allowed
from starkeeper.transport.cors import Cors
from starkeeper.transport.logs import log
from starkeeper.transport.phones import Phones
from starkeeper.transport.routes import bearer_key


def host_routes(service: Service, phones: Phones) -> Router:
    cors = Cors(service.settings)

    async def is_admin(request: Request[Any, Any, Any]) -> bool:
        cors.check(dict(request.scope["headers"]))
        return await service.is_admin(bearer_key(request.headers.get("authorization", "")))

    async def any_key(request: Any, _handler: object) -> None:
        await is_admin(request)

    async def admin_only(request: Any, _handler: object) -> None:
        if not await is_admin(request):
            raise denied("Only an admin may do this.")

    @get("/phones", guards=[any_key])
    async def reach() -> dict[str, Any]:
        return await _reach(phones)

    for_admins = Router("/", route_handlers=[*_choosing(phones), *_backups(service)], guards=[admin_only])
    return Router("/host", route_handlers=[reach, for_admins], cache_control=CacheControlHeader(no_store=True))


async def _reach(phones: Phones) -> dict[str, Any]:
    return {"reach": phones.reach, "addresses": await phones.addresses()}


def _choosing(phones: Phones) -> list[Any]:
    async def choose(*, let_in: bool) -> dict[str, Any]:
        if phones.reach not in ("let-in", "kept-out"):
            raise not_allowed("BAD_SETTING", "This server's settings fix who can reach it. Change its --host.")
        try:
            await phones.choose(let_in=let_in)
        except OSError as error:
            raise not_allowed(
                "BAD_SETTING", f"The choice cannot be kept in the data folder: {error.strerror}."
            ) from None
        return await _reach(phones)

    @put("/phones/let-in")
    async def let_in() -> dict[str, Any]:
        return await choose(let_in=True)

    @delete("/phones/let-in", status_code=200)
    async def keep_out() -> dict[str, Any]:
        return await choose(let_in=False)

    return [let_in, keep_out]


def _described(backup: Path) -> dict[str, Any]:
    found = backup.stat()
    return {"name": backup.name, "time": round(found.st_mtime * 1000), "bytes": found.st_size}


def _backups(service: Service) -> list[Any]:
    settings = service.settings
    one_at_a_time = asyncio.Lock()

    @get("/backups", sync_to_thread=True)
    def last() -> dict[str, Any]:
        found = whole_backups(settings)
        return {"last": _described(found[-1]) if found else None, "daysKept": settings.keep_backups}

    @post("/backups", status_code=200)
    async def make() -> dict[str, Any]:
        async with one_at_a_time:
            return _described(await asyncio.to_thread(back_up_on_request, settings))

    @get("/backups/{name:str}", sync_to_thread=True)
    def download(name: FromPath[str]) -> File:
        for backup in whole_backups(settings):
            if backup.name == name:
                log.info("backup downloaded", file=name)
                return File(backup, filename=name, media_type="application/vnd.sqlite3")
        raise not_found("backup", name)

    return [last, make, download]
