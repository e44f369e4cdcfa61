"""The routes that are not RPCs: health, the descriptions of the API, and the pages."""

import json
import mimetypes
import re
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from litestar import Litestar, Request, Response, Router, get
from litestar.config.compression import CompressionConfig
from litestar.exceptions import HTTPException, InternalServerException, NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

from starkeeper.api.service import Service
from starkeeper.api.status import error_body, http_code
from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.transport.host import host_routes
from starkeeper.transport.logs import CallLog
from starkeeper.transport.metrics import metrics
from starkeeper.transport.openapi import described_once, openapi
from starkeeper.transport.page_headers import as_page, tagged
from starkeeper.transport.phones import Phones
from starkeeper.transport.plugins import plugins
from starkeeper.transport.typescript import declarations

_WEB = Path(__file__).parent.parent / "web"
_BUNDLES = Path(__file__).parent.parent / "gen" / "web"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
# Building the document takes about a second, and a whole table's phones may ask for it at once.
_BUILDING = threading.Lock()

AnyRequest = Request[Any, Any, Any]


def _generated(build: Callable[[], bytes], media_type: str) -> Response[bytes]:
    with _BUILDING:
        content = build()
    return tagged(content, media_type)


@cache
def _openapi_bytes() -> bytes:
    return msgspec.json.encode(openapi())


@cache
def _declarations_bytes() -> bytes:
    return declarations(described_once()).encode()


@get("/metrics")
async def prometheus() -> Response[bytes]:
    return Response(metrics.exposition(), media_type="text/plain; version=0.0.4")


@get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "SERVING"}


@get("/openapi.json", sync_to_thread=True)
def openapi_document() -> Response[bytes]:
    return _generated(_openapi_bytes, "application/json")


@get("/client/starkeeper.d.ts", sync_to_thread=True)
def client_types() -> Response[bytes]:
    return _generated(_declarations_bytes, "text/plain")


@get("/client/starkeeper.binpb", sync_to_thread=True)
def descriptor_set() -> Response[bytes]:
    return _generated(files("starkeeper.gen").joinpath("image.binpb").read_bytes, "application/octet-stream")


@get("/client/starkeeper.js", sync_to_thread=True)
def client() -> Response[bytes]:
    """Two files make the one module, so the second's import of the first is left out."""
    calls, views = ((_WEB / "client" / name).read_text(encoding="utf-8") for name in ("starkeeper.js", "views.js"))
    views = re.sub(r"(?s)\A.*?\nimport .*?;\n", "", views)
    return tagged((calls + views).encode(), "text/javascript")


@get("/client/star-symbols.svg", sync_to_thread=True)
def star_symbols() -> Response[bytes]:
    from starkeeper_pdf.star_sprites import star_sprites  # A worker loads reportlab only if it must.

    return tagged(star_sprites(), "image/svg+xml")


@get("/client/silhouettes/{file_name:str}", sync_to_thread=True)
def silhouette(file_name: FromPath[str]) -> Response[bytes]:
    """White on nothing, with black lines, for use as a luminance mask."""
    from starkeeper_pdf.drawing import render_svg
    from starkeeper_pdf.ship_plans import plan_in
    from starkeeper_pdf.silhouettes import MASK, square_silhouette

    if (plan := plan_in(file_name.removesuffix(".svg"))) is None:
        raise NotFoundException()
    return tagged(render_svg(square_silhouette(plan, MASK)).data, "image/svg+xml")


@get("/", sync_to_thread=True)
def home(request: AnyRequest) -> Response[bytes]:
    """The page asks for its first script at its own address, which is the only one that it can be sure of."""
    if "first-paint" in request.query_params:
        return tagged((_BUNDLES / "first-paint.js").read_bytes(), "text/javascript")
    return _page(request, _BUNDLES / "index.html")


@get("/docs", sync_to_thread=True)
def reference(request: AnyRequest) -> Response[bytes]:
    return _page(request, _WEB / "docs/index.html")


def _page(request: AnyRequest, file: Path) -> Response[bytes]:
    """A page's links are relative, to work under a proxy's sub-path, so a slash after its name is taken off."""
    name = request.url.path.strip("/")
    if name and request.scope["raw_path"].partition(b"?")[0].endswith(b"/"):
        return Redirect(f"../{name}")
    return tagged(file.read_bytes(), "text/html")


def _refuse(request: AnyRequest, failure: Exception) -> Response[bytes]:
    if isinstance(failure, HTTPException) and failure.status_code == 405:
        verbs = "other methods" if request.url.path.startswith("/host/") else "GET"
        failure = CallError(Status.UNIMPLEMENTED, "WRONG_HTTP_METHOD", f"{quoted(request.url.path)} takes {verbs}.")
    elif isinstance(failure, HTTPException) and failure.status_code < 500:
        message = f"There is no route {quoted(request.url.path)}. See /docs for the routes."
        failure = CallError(Status.NOT_FOUND, "UNKNOWN_METHOD", message)
    error = CallLog("http").failed(failure)
    return Response(json.dumps(error_body(error)).encode(), status_code=http_code(error), media_type="application/json")


def _no_such_file(request: AnyRequest, _failure: Exception) -> Response[bytes]:
    return _refuse(request, NotFoundException())


# Litestar raises these for a path that no file could have, such as one with a NUL in it.
_IMPOSSIBLE_PATHS: Any = {InternalServerException: _no_such_file, ValueError: _no_such_file}


def _site() -> Router:
    # Windows' registry may give these other types, and a browser then refuses them.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    docs = create_static_files_router("/docs", [_WEB / "docs"], exception_handlers=_IMPOSSIBLE_PATHS)
    bundles = create_static_files_router("/web", [_BUNDLES], name="web", exception_handlers=_IMPOSSIBLE_PATHS)
    described = [client_types, descriptor_set, openapi_document, silhouette, star_symbols]
    return Router("/", route_handlers=[home, reference, bundles, docs, client, *described], middleware=[as_page])


def pages(
    service: Service, start: Callable[[], Awaitable[None]], stop: Callable[[], Awaitable[None]], phones: Phones
) -> Litestar:
    @get("/readyz")
    async def ready() -> dict[str, str]:
        await service.check_store()
        return {"status": "SERVING"}

    manifests = plugins(service.settings.public_url, _IMPOSSIBLE_PATHS)
    return Litestar(
        [health, ready, prometheus, _site(), host_routes(service, phones), manifests],
        # Compression holds up the event loop, and the higher levels take five times as long to save a seventh more.
        compression_config=CompressionConfig("gzip", gzip_compress_level=3, exclude=r"\.(woff2|zip|db)$"),
        on_startup=[start],
        on_shutdown=[stop],
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
    )
