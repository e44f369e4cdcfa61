"""python roll.py [ADDRESS], after `pip install grpcio-reflection grpcio-status`. The server supplies the protos."""

import sys

import grpc
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_status import rpc_status

with grpc.insecure_channel(sys.argv[1] if len(sys.argv) > 1 else "localhost:50051") as channel:
    service = DescriptorPool(ProtoReflectionDescriptorDatabase(channel)).FindServiceByName(
        "starkeeper.onedice.v1.CheckService"
    )
    method = service.methods_by_name["ResolveCheck"]
    Request, Reply = GetMessageClass(method.input_type), GetMessageClass(method.output_type)
    resolve = channel.unary_unary(f"/{service.full_name}/{method.name}", Request.SerializeToString, Reply.FromString)

    # At a table, add table={"id": ...} to the request and metadata=[("authorization", f"Bearer {key}")] to the call.
    check = resolve(Request(ability=3, skill=2, target=8, dice={"faces": [6]}))
    print(f"Total {check.total}", *check.trace.lines, sep="\n")

    try:
        resolve(Request(ability=3, skill=2, target=8, dice={}))
    except grpc.RpcError as error:
        info = ErrorInfo()
        rpc_status.from_call(error).details[0].Unpack(info)
        print(f"{info.reason}: a d{info.metadata['sides']}")
