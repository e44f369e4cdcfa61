"""Binds each RPC in the descriptors to its route, its function and its example."""

import json
import re
from collections.abc import Callable
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any

from protobuf import DescMethod, Message

from starkeeper.core.errors import CallError, Status
from starkeeper.core.names import nearest
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.copies import can_ask_for_copies
from starkeeper.engine.views.automatic import plays_to_the_end
from starkeeper.gen.google.api.annotations_pb import ext_http
from starkeeper.gen.v1.marks_pb import Access, Call, Effect, ext_call
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.gen.v1.portrait_service_pb import SetPortraitRequest
from starkeeper.gen.v1.view_service_pb import RunCommandRequest
from starkeeper.systems import SYSTEMS
from starkeeper.wire.json_input import read_binary
from starkeeper.wire.schema import own_files

AnyMessage = Message[Any]


class Method:
    def __init__(self, desc: DescMethod) -> None:
        options = desc.proto.options
        assert options is not None, f"{desc} needs a route and a call mark"
        rule = options[ext_http]
        assert rule.pattern is not None
        self.desc = desc
        self.name = f"{desc.parent.type_name}/{desc.name}"
        self.verb: str = rule.pattern.field.upper()
        self.path = str(rule.pattern.value)
        self.body: str = rule.body
        self.marks: Call = options[ext_call]
        self.manages_tables = bool(self.marks.access)
        self.is_pooled = self.marks.pooled
        self.is_generator = self.marks.generator
        self.request_type: type[AnyMessage] = desc.input.type
        self.takes_dice = any(field.name == "dice" for field in desc.input.fields)
        self.takes_table = any(field.name == "table" for field in desc.input.fields)
        self.takes_purpose = any(field.name == "purpose" for field in desc.input.fields)
        self.takes_things = self.takes_table and any(field.name == "values" for field in desc.input.fields)
        """Whether it takes things of any game, as `given.given_things` reads them."""
        self.only_reads = self.takes_table and self.marks.effect == Effect.READS and not self.takes_dice
        """Whether it neither rolls nor writes, so that at a table it runs on the caller's view."""
        self.plays = any(field.name == "auto_play" for field in desc.input.fields)
        self.forecasts = desc.output.type_name == "starkeeper.v1.Forecast"
        self.gives_document = desc.output.type_name == "starkeeper.v1.Document"
        self.gives_trace = any(field.name == "trace" for field in desc.output.fields)
        source = PurePosixPath(desc.parent.file.name)
        self.system = source.parts[1] if source.parts[1] in SYSTEMS else ""
        self.streams = desc.method_kind == "server_streaming"
        self._module = source.stem.removesuffix("_service")
        self.views = self._module == "view"
        """Whether the call gives a view. Views depend on the other calls, so they are in `api` even at a table."""
        self.may_write = self.marks.effect != Effect.READS or (self.takes_table and self.takes_dice)
        self.is_check = self.takes_table and desc.name.endswith("Check")
        is_at_a_table = self.marks.access in (Access.SPECTATOR, Access.PLAYER, Access.GAMEKEEPER)
        can_be_rehearsed = self.marks.effect == Effect.READS or self._module in ("event", "portrait", "record", "table")
        self.needs_the_worker = self.manages_tables and not (is_at_a_table and can_be_rehearsed)
        """Whether no pool process may answer the call, because it is not at a table or it changes keys, seats or
        nights.
        """
        self._package = f"starkeeper.{self._home()}.rpc"
        self._function = re.sub(r"(?<!^)(?=[A-Z])", "_", desc.name).lower()

    def _home(self) -> str:
        if self.system:
            return f"systems.{self.system}"
        return "club" if self.manages_tables and not self.views else "api"

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self.name,)

    @cached_property
    def makes_copies(self) -> bool:
        return can_ask_for_copies(self.desc.input)

    def read_binary(self, data: bytes) -> AnyMessage:
        return read_binary(self.request_type, data)

    @cached_property
    def function(self) -> Callable[..., AnyMessage]:
        """The function that answers the call. It is imported on first use, to keep processes small.

        It takes the request, and then a `Narrator` if the reply has a trace, or the session if the call manages tables.
        """
        found: Callable[..., AnyMessage] = getattr(import_module(f"{self._package}.{self._module}"), self._function)
        return found

    def is_long(self, request: Any) -> bool:
        if isinstance(request, RunCommandRequest):
            return plays_to_the_end(request)
        if isinstance(request, SetPortraitRequest):
            return True
        return self.is_pooled or (self.plays and request.auto_play == AutoPlay.TO_END)

    def example(self) -> Any:
        """Return a working request, as decoded JSON; None if there is none."""
        file = files(self._package).joinpath("examples", f"{self._function}.json")
        return json.loads(file.read_bytes()) if file.is_file() else None


@cache
def methods() -> dict[str, Method]:
    """Return every method by its gRPC name: the shared ones, then each system's."""
    found = [Method(method) for file in own_files() for service in file.services for method in service.methods]
    return {method.name: method for method in sorted(found, key=lambda method: ("", *SYSTEMS).index(method.system))}


def _named(name: str) -> Method:
    return methods()[name]


@cache
def _by_request() -> dict[type, Method]:
    return {method.request_type: method for method in methods().values()}


def method_taking(request: AnyMessage) -> Method:
    return _by_request()[type(request)]


def find_method(name: str) -> Method:
    """Find a method by its route (`onedice/checks:resolve`), its gRPC name, or its own name if that is unique."""
    wanted = name.removeprefix("/").removeprefix("v1/")
    routes = {method: method.path.removeprefix("/v1/") for method in methods().values()}
    found = [method for method, route in routes.items() if wanted in (route, method.name, method.desc.name)]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{quoted(name)} could be {listing((method.name for method in found), 'or')}. Name one."
    else:
        near = nearest(wanted, routes.values())
        message = f"There is no call {quoted(name)}." + (f" Did you mean {quoted(near)}?" if near else "")
    raise CallError(Status.NOT_FOUND, "UNKNOWN_METHOD", message)
