"""The peers that `serving.py` measures against: a bare Litestar JSON echo, and a bare `grpc.aio` echo."""

import asyncio
import sys
from typing import Any

import grpc
import uvloop
from litestar import Litestar, post


@post("/echo", status_code=200)
async def echo(data: dict[str, Any]) -> dict[str, Any]:
    return data


app = Litestar([echo], openapi_config=None)


async def serve_grpc(port):
    async def answer(data, _context):
        return data

    server = grpc.aio.server()
    handlers = {"Echo": grpc.unary_unary_rpc_method_handler(answer)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Echo", handlers)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(serve_grpc(sys.argv[1]))
