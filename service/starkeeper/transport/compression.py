"""Gzip for the façade's large replies. Litestar's middleware would add its cost to every small one."""

import gzip
import re

from starkeeper.transport.asgi import Headers

LARGE_REPLY = 4096
"""The bytes from which a reply is worth compressing."""
_LEVEL = 3
_TAKES_GZIP = re.compile(rb"\bgzip\b(?! *; *q=0(?![.0]*[1-9]))", re.IGNORECASE)
_VARY = (b"vary", b"Accept-Encoding")


def compressed(headers: Headers, body: bytes, accepted: bytes) -> tuple[Headers, bytes]:
    """`accepted` is the request's `Accept-Encoding`."""
    if not _TAKES_GZIP.search(accepted):
        return [*headers, _VARY], body
    return [*headers, _VARY, (b"content-encoding", b"gzip")], gzip.compress(body, _LEVEL)
