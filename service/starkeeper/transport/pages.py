"""The routes that are not RPCs: health, the OpenAPI document and the pages."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from litestar import Litestar, Request, Response, get
from litestar.exceptions import HTTPException

from starkeeper.api.service import Service
from starkeeper.api.status import error_body, http_code
from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.transport import metrics
from starkeeper.transport.logs import CallLog
from starkeeper.transport.openapi import openapi
from starkeeper.transport.typescript import declarations

_WEB = files("starkeeper").joinpath("web")
_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
    "woff2": "font/woff2",
}
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; frame-src blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Browsers ask again each time, so that an upgrade never leaves a page with modules of two releases.
_HEADERS = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache", "Referrer-Policy": "no-referrer"}

AnyRequest = Request[Any, Any, Any]


def _find(path: str) -> Traversable | None:
    """Only names that a folder lists are followed, so no path leads out of `web`."""
    found: Traversable | None = _WEB
    for name in path.split("/"):
        found = next((f for f in found.iterdir() if f.name == name), None) if found and found.is_dir() else None
    return found if found and found.is_file() else None


def _page(request: AnyRequest, content: bytes, media_type: str) -> Response[bytes]:
    headers = {**_HEADERS, "ETag": f'"{hashlib.sha256(content).hexdigest()[:32]}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, media_type=media_type, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


def _web_file(request: AnyRequest, path: str) -> Response[bytes]:
    if (file := _find(path)) is None or (media_type := _TYPES.get(path.rpartition(".")[2])) is None:
        raise HTTPException(status_code=404)
    return _page(request, file.read_bytes(), media_type)


@cache
def _openapi_bytes() -> bytes:
    return msgspec.json.encode(openapi())


@cache
def _declarations_bytes() -> bytes:
    return declarations(openapi()).encode()


@get("/metrics", sync_to_thread=True)
def prometheus() -> Response[bytes]:
    return Response(metrics.exposition(), media_type="text/plain; version=0.0.4")


@get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "SERVING"}


@get("/openapi.json", sync_to_thread=True)
def openapi_document() -> Response[bytes]:
    return Response(_openapi_bytes(), media_type="application/json")


@get("/")
async def home(request: AnyRequest) -> Response[bytes]:
    return _web_file(request, "app/index.html" if _find("app/index.html") else "docs/index.html")


@get("/app/{path:path}")
async def app(request: AnyRequest) -> Response[bytes]:
    return _web_file(request, "app" + request.path_params["path"])


@get(["/docs", "/docs/{name:str}"])
async def docs(request: AnyRequest) -> Response[bytes]:
    return _web_file(request, "docs/" + request.path_params.get("name", "index.html"))


@get("/client/starkeeper.js")
async def client(request: AnyRequest) -> Response[bytes]:
    return _web_file(request, "client/starkeeper.js")


@get("/client/starkeeper.d.ts", sync_to_thread=True)
def client_types(request: AnyRequest) -> Response[bytes]:
    return _page(request, _declarations_bytes(), "text/plain")


def _refuse(request: AnyRequest, failure: Exception) -> Response[bytes]:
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
        [health, ready, prometheus, openapi_document, home, app, docs, client, client_types],
        on_startup=[start],
        on_shutdown=[stop],
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
    )
