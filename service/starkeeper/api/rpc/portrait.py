from starkeeper.core.pictures import portrait_from
from starkeeper.gen.v1.portrait_pb import Portrait
from starkeeper.gen.v1.portrait_service_pb import PreparePortraitRequest


def prepare_portrait(request: PreparePortraitRequest) -> Portrait:
    return portrait_from(request.image, "image")
