import io

import segno

from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.qr_code_service_pb import RenderQrCodeRequest


def render_qr_code(request: RenderQrCodeRequest) -> Document:
    picture = io.BytesIO()
    segno.make_qr(request.text, error="m", encoding="utf-8").save(picture, kind="svg", scale=8, light="#fff")
    return Document(data=picture.getvalue(), content_type="image/svg+xml", file_name="qr-code.svg")
