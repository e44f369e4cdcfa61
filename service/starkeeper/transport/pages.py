"""The routes that are not RPCs: health, the OpenAPI document and the pages."""

import gzip
import hashlib
import json
import re
import threading
from collections.abc import Awaitable, Callable
from functools import cache, lru_cache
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
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; frame-src blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Browsers ask again each time, so that an upgrade never leaves a page with modules of two releases.
_HEADERS = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache", "Referrer-Policy": "no-referrer"}
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0\.?0*\s*(,|$))", re.IGNORECASE)
# Building the document takes about a second, and a whole table's phones may ask for it at once.
_BUILDING = threading.Lock()

AnyRequest = Request[Any, Any, Any]


def _find(path: str) -> Traversable | None:
    """Only names that a folder lists are followed, so no path leads out of `web`."""
    found: Traversable | None = _WEB
    for name in path.split("/"):
        found = next((f for f in found.iterdir() if f.name == name), None) if found and found.is_dir() else None
    return found if found and found.is_file() else None


@lru_cache(maxsize=256)
def _tagged_and_zipped(content: bytes) -> tuple[str, bytes]:
    return f'"{hashlib.sha256(content).hexdigest()[:32]}"', gzip.compress(content, mtime=0)


def _page(request: AnyRequest, content: bytes, media_type: str) -> Response[bytes]:
    tag, zipped = _tagged_and_zipped(content)
    # The tag is weak because it stands for both encodings.
    headers = {**_HEADERS, "ETag": f"W/{tag}", "Vary": "Accept-Encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, media_type=media_type, headers=headers)
    if _TAKES_GZIP.search(request.headers.get("accept-encoding", "")):
        return Response(zipped, media_type=media_type, headers={**headers, "Content-Encoding": "gzip"})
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
def openapi_document(request: AnyRequest) -> Response[bytes]:
    with _BUILDING:
        return _page(request, _openapi_bytes(), "application/json")


@get("/")
async def home(request: AnyRequest) -> Response[bytes]:
    return _web_file(request, "app/index.html")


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
    with _BUILDING:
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
