"""gRPC reflection, as v1 and as v1alpha.

`grpcio-reflection` has only v1alpha. The two differ in nothing but their names, so its servicer answers both.
"""

from collections.abc import AsyncIterator
from functools import cache
from typing import Any

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from starkeeper.wire.schema import image

_SERVICES = ["grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME]


def _v1_file() -> FileDescriptorProto:
    file = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    file.name = "grpc/reflection/v1/reflection.proto"
    file.package = "grpc.reflection.v1"
    file.ClearField("options")
    for message in file.message_type:
        for field in message.field:
            if field.type_name:
                field.type_name = field.type_name.replace(".v1alpha.", ".v1.")
    for method in file.service[0].method:
        method.input_type = method.input_type.replace(".v1alpha.", ".v1.")
        method.output_type = method.output_type.replace(".v1alpha.", ".v1.")
    return file


def _pool() -> descriptor_pool.DescriptorPool:
    pool = descriptor_pool.DescriptorPool()
    added = set()
    for file in image().file:
        pool.AddSerializedFile(file.to_binary())
        added.add(file.name)

    def add(file: FileDescriptor) -> None:
        if file.name not in added:
            added.add(file.name)
            for dependency in file.dependencies:
                add(dependency)
            pool.AddSerializedFile(file.serialized_pb)

    # With the error details here, grpcurl can print them.
    for module in (health_pb2, reflection_pb2, error_details_pb2):
        add(module.DESCRIPTOR)
    pool.AddSerializedFile(_v1_file().SerializeToString())
    return pool


def add_reflection(server: grpc.aio.Server, services: list[str]) -> None:
    @cache
    def servicer() -> Any:
        """Make the servicer at the first call. Its descriptors take over 10 MB, and few servers are ever asked."""
        return reflection.aio.ReflectionServicer([*services, *_SERVICES], pool=_pool())

    async def answer(requests: AsyncIterator[Any], context: Any) -> AsyncIterator[Any]:
        async for response in servicer().ServerReflectionInfo(requests, context):
            yield response

    handler = grpc.stream_stream_rpc_method_handler(
        answer,
        request_deserializer=reflection_pb2.ServerReflectionRequest.FromString,
        response_serializer=reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler}) for name in _SERVICES]
    )
