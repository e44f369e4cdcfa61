"""The routes that are not RPCs: health, the OpenAPI document and the pages."""

import json
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from litestar import Litestar, Request, Response, get
from litestar.exceptions import HTTPException

from starkeeper.api.service import Service
from starkeeper.api.status import error_body, http_code
from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.transport.logs import CallLog
from starkeeper.transport.openapi import openapi

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_POLICY = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def _web_file(folder: str, name: str) -> Response[bytes]:
    for file in files("starkeeper").joinpath("web", folder).iterdir():
        if file.name == name and (media_type := _TYPES.get(name.rpartition(".")[2])):
            return Response(file.read_bytes(), media_type=media_type, headers={"Content-Security-Policy": _POLICY})
    raise HTTPException(status_code=404)


@cache
def _openapi_bytes() -> bytes:
    return msgspec.json.encode(openapi())


@get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "SERVING"}


@get("/openapi.json", sync_to_thread=True)
def openapi_document() -> Response[bytes]:
    return Response(_openapi_bytes(), media_type="application/json")


@get(["/", "/docs", "/docs/{name:str}"])
async def docs(name: str = "index.html") -> Response[bytes]:
    return _web_file("docs", name)


def _refuse(request: Request[Any, Any, Any], failure: Exception) -> Response[bytes]:
    if isinstance(failure, HTTPException) and failure.status_code == 405:
        failure = CallError(Status.UNIMPLEMENTED, "WRONG_HTTP_METHOD", f"{quoted(request.url.path)} takes GET.")
    elif isinstance(failure, HTTPException) and failure.status_code < 500:
        message = f"There is no route {quoted(request.url.path)}. See /docs for the routes."
        failure = CallError(Status.NOT_FOUND, "UNKNOWN_METHOD", message)
    error = CallLog("http").failed(failure)
    return Response(json.dumps(error_body(error)).encode(), status_code=http_code(error), media_type="application/json")


def pages(service: Service, start: Callable[[], Awaitable[None]], stop: Callable[[], Awaitable[None]]) -> Litestar:
    @get("/readyz")
    async def ready() -> dict[str, str]:
        await service.check_store()
        return {"status": "SERVING"}

    return Litestar(
        [health, ready, openapi_document, docs],
        on_startup=[start],
        on_shutdown=[stop],
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
    )
