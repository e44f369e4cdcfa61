"""Gzip for the façade's large replies. Litestar's middleware would add its cost to every small one."""

import gzip
import re
import zlib

from starkeeper.transport.asgi import Headers, Scope, Send

LARGE_REPLY = 1400
"""The size from which a reply is worth compressing. It is about one packet."""
_COMPRESSIBLE = re.compile(rb"text/|application/json|image/svg\+xml")
_STREAM_WINDOW = 13
_STREAM_MEMORY = 5
"""With this window and memory level, an open stream's compressor takes about 50 KB."""
_LEVEL = 3
_TAKES_GZIP = re.compile(rb"\bgzip\b(?! *; *q=0(?![.0]*[1-9]))", re.IGNORECASE)
_VARY = (b"vary", b"Accept-Encoding")
_GZIPPED = (b"content-encoding", b"gzip")


def compressed(headers: Headers, body: bytes, accepted: bytes) -> tuple[Headers, bytes]:
    """Compress a reply if the request's `Accept-Encoding` allows it. PDFs and pictures are compressed already."""
    if len(body) < LARGE_REPLY or not _COMPRESSIBLE.match(dict(headers)[b"content-type"]):
        return headers, body
    if not _TAKES_GZIP.search(accepted):
        return [*headers, _VARY], body
    return [*headers, _VARY, _GZIPPED], gzip.compress(body, _LEVEL)


def compressing(send: Send, accepted: bytes) -> Send:
    """Return a `send` that compresses each event of a stream by itself, and sends it at once.

    No event is compressed against another. If one were, a player could test guesses at the Gamekeeper's secrets by
    writing them in the log, and watching the size of what the Gamekeeper is sent.
    """
    if not _TAKES_GZIP.search(accepted):
        return send
    compressor = zlib.compressobj(_LEVEL, wbits=16 + _STREAM_WINDOW, memLevel=_STREAM_MEMORY)  # 16 asks for gzip.

    async def send_compressed(part: Scope) -> None:
        if part["type"] == "http.response.start":
            part["headers"] = [*part["headers"], _VARY, _GZIPPED]
        else:
            ending = zlib.Z_FULL_FLUSH if part.get("more_body") else zlib.Z_FINISH
            part["body"] = compressor.compress(part["body"]) + compressor.flush(ending)
        await send(part)

    return send_compressed
