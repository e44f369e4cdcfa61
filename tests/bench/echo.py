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


def libraries_alone():
    """Return what no check can do without: parse, validate, and build and write a reply. It plays no rule."""
    from protovalidate import Validator

    from starkeeper.gen.onedice.v1.check_service_pb import ResolveCheckRequest, ResolveCheckResponse
    from starkeeper.gen.v1.trace_pb import DiceSource, Roll, Trace

    validate, line = Validator().validate, "The check: 6 + 3 (ability) + 2 (skill) = 11 against 8: success by 3."

    async def answer(data, _context):
        validate(ResolveCheckRequest.from_binary(data), fail_fast=True)
        roll = Roll(sides=6, face=6, purpose="the check")
        trace = Trace(seed="0" * 32, source=DiceSource.SEED, rolls=[roll], lines=[line])
        return ResolveCheckResponse(success=True, total=11, margin=3, chance=2 / 3, target=8, trace=trace).to_binary()

    return answer


def rules_alone():
    """Return the same with the real rules, dice and trace, but with no rate limit, log or metrics."""
    from starkeeper.api.calls import run
    from starkeeper.api.methods import find_method

    check = find_method("onedice/checks:resolve")

    async def answer(data, _context):
        return run(check, check.request_type.from_binary(data)).to_binary()

    return answer


async def serve_grpc(port):
    async def answer(data, _context):
        return data

    server = grpc.aio.server()
    answers = {"Echo": answer, "libraries": libraries_alone(), "rules": rules_alone()}
    handlers = {name: grpc.unary_unary_rpc_method_handler(work) for name, work in answers.items()}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Echo", handlers)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(serve_grpc(sys.argv[1]))
