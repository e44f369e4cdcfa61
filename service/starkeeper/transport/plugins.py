"""The plugins that a host installs from this server. Their manifests are filled in with its address."""

import json
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from litestar import Request, Response, Router, get
from litestar.static_files import create_static_files_router

from starkeeper.api.rpc.system import VERSION
from starkeeper.transport.page_headers import as_page, tagged

_BUILT = Path(__file__).parent.parent / "gen" / "plugins"
_FOUNDRY_MANIFEST = "system.json"


def _address(request: Request[Any, Any, Any], public_url: str) -> str:
    """Return the server's address as this caller used it.

    Their headers can be trusted, because only they get the answer.
    """
    is_proxied_over_tls = request.headers.get("x-forwarded-proto", "").startswith("https")
    return public_url or f"{'https' if is_proxied_over_tls else request.scope['scheme']}://{request.url.netloc}"


def _manifest(file: Path, address: str) -> bytes:
    """In a built manifest's texts, `$SERVER` and `$VERSION` stand for this server's."""
    quoted = json.dumps(address)[1:-1]
    return file.read_text(encoding="utf-8").replace("$VERSION", VERSION).replace("$SERVER", quoted).encode()


@lru_cache(maxsize=2)
def _foundry_zip(address: str) -> bytes:
    folder = _BUILT / "foundry"
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = file.relative_to(folder).as_posix()
            content = _manifest(file, address) if name == _FOUNDRY_MANIFEST else file.read_bytes()
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()


def plugins(public_url: str, path_faults: Any) -> Router:
    """Return the plugins' routes. `path_faults` are the exception handlers for a folder of static files."""

    @get(f"/foundry/{_FOUNDRY_MANIFEST}", sync_to_thread=True)
    def foundry_manifest(request: Request[Any, Any, Any]) -> Response[bytes]:
        return tagged(
            _manifest(_BUILT / "foundry" / _FOUNDRY_MANIFEST, _address(request, public_url)), "application/json"
        )

    @get("/foundry/starkeeper.zip", sync_to_thread=True)
    def foundry_system(request: Request[Any, Any, Any]) -> Response[bytes]:
        return tagged(_foundry_zip(_address(request, public_url)), "application/zip")

    @get("/owlbear/manifest.json", sync_to_thread=True)
    def owlbear_manifest(request: Request[Any, Any, Any]) -> Response[bytes]:
        return tagged(_manifest(_BUILT / "owlbear/manifest.json", _address(request, public_url)), "application/json")

    owlbear = create_static_files_router(
        "/owlbear", [_BUILT / "owlbear"], name="owlbear", exception_handlers=path_faults
    )
    # A browser keeps a frame's storage apart for each site that frames it, so another site's frame has no seat.
    in_any_frame = partial(as_page, ancestors="*")
    handlers: list[Any] = [foundry_manifest, foundry_system, owlbear_manifest, owlbear]
    return Router("/plugins", route_handlers=handlers, middleware=[in_any_frame])
