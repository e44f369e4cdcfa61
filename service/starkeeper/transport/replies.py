"""An HTTP reply's headers and body. A pool process makes those of the calls that it answers."""

import json
from urllib.parse import quote

from starkeeper.api.methods import AnyMessage
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.transport.asgi import Headers
from starkeeper.transport.compression import compressed
from starkeeper.wire.json_output import reply_json

JSON: Headers = [(b"content-type", b"application/json")]
_WARNINGS_BYTES = 4000


def http_reply(accepted: bytes, reply: AnyMessage) -> tuple[Headers, bytes]:
    """`accepted` is the request's `Accept-Encoding`."""
    headers, body = _as_file(reply) if type(reply) is Document else (JSON, reply_json(reply))
    return compressed(headers, body, accepted)


def _as_file(reply: Document) -> tuple[Headers, bytes]:
    plain_name = quote(reply.file_name.encode("ascii", "replace").replace(b"?", b"_"), safe="")
    disposition = f"inline; filename=\"{plain_name}\"; filename*=UTF-8''{quote(reply.file_name, safe='')}"
    headers = [(b"content-type", reply.content_type.encode()), (b"content-disposition", disposition.encode())]
    if reply.warnings:
        headers.append((b"starkeeper-warnings", _warnings_header(reply.warnings)))
    return headers, reply.data


def _warnings_header(warnings: list[str]) -> bytes:
    """Return an ASCII JSON list, short enough for any proxy."""
    shown: list[str] = []
    for warning in warnings:
        if len(json.dumps([*shown, warning[:300]])) > _WARNINGS_BYTES:
            shown.append(f"And {len(warnings) - len(shown)} more.")
            break
        shown.append(warning[:300])
    return json.dumps(shown).replace("\x7f", "\\u007f").encode()
