"""Each test changes a copy of the protos, the code or a command line, and sees which breaks are found."""

import click
import pytest
from protobuf.wkt import FileDescriptorSet
from protobuf.wkt.google.protobuf.descriptor_pb import FieldDescriptorProto, OneofDescriptorProto
from protovalidate._gen.buf.validate.validate_pb import FieldRules, ext_field

from release import baselines, promises
from starkeeper.api.methods import Method
from starkeeper.gen.google.api.annotations_pb import ext_http
from starkeeper.gen.google.api.http_pb import HttpRule
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.wire.schema import image, own_files

ROUTE = "POST /v1/dice:roll"


def broken(old, new):
    return [found.name for found in baselines.breaks(old, new)]


def named(parts, name):
    return next(part for part in parts if part.name == name)


class DiceProtos:
    """A copy of the dice service and what it imports, with the parts that the tests change."""

    def __init__(self):
        wanted = {"starkeeper/v1/dice_service.proto"}
        for file in reversed(image().file):
            if file.name in wanted:
                wanted.update(file.dependency)
        chosen = FileDescriptorSet(file=[file for file in image().file if file.name in wanted])
        self.image = FileDescriptorSet.from_binary(chosen.to_binary())
        self.service = named(self.image.file, "starkeeper/v1/dice_service.proto").service[0]
        self.call = named(self.service.method, "RollDice")
        self.trace_file = named(self.image.file, "starkeeper/v1/trace.proto")
        self.source = named(self.trace_file.enum_type, "DiceSource")
        self.roll = named(self.trace_file.message_type, "Roll")
        self.face = named(self.roll.field, "face")

    def promises(self):
        registry = self.image.to_registry()
        files = [registry.file(file.name) for file in self.image.file if file.name.startswith("starkeeper/")]
        calls = [Method(method) for file in files for service in file.services for method in service.methods]
        return {"routes": promises.routes(calls), "messages": promises.messages(files), "enums": promises.enums(files)}


@pytest.fixture(scope="module")
def released():
    return DiceProtos().promises()


@pytest.fixture
def protos():
    return DiceProtos()


@pytest.mark.parametrize(
    ("part", "attribute", "value", "name"),
    [
        ("face", "name", "shown", "v1.Roll.face"),
        ("face", "json_name", "shown", "v1.Roll.face"),
        ("face", "number", 99, "v1.Roll.face"),
        ("face", "type", FieldDescriptorProto.Type.SINT32, "v1.Roll.face"),
        ("face", "label", FieldDescriptorProto.Label.REPEATED, "v1.Roll.face"),
        ("call", "name", "Throw", ROUTE),
        ("call", "input_type", ".starkeeper.v1.Dice", ROUTE),
        ("call", "output_type", ".starkeeper.v1.Trace", ROUTE),
        ("call", "server_streaming", True, ROUTE),
        ("service", "method", [], ROUTE),
    ],
)
def test_a_changed_field_or_call_is_a_break(released, protos, part, attribute, value, name):
    setattr(getattr(protos, part), attribute, value)
    assert name in broken(released, protos.promises())


@pytest.mark.parametrize(
    "rule",
    ['{"post": "/v1/dice:throw", "body": "*"}', '{"put": "/v1/dice:roll", "body": "*"}', '{"post": "/v1/dice:roll"}'],
)
def test_a_changed_path_verb_or_body_is_a_break(released, protos, rule):
    protos.call.options[ext_http] = HttpRule.from_json(rule)
    assert broken(released, protos.promises()) == [ROUTE]


def test_a_removed_field_is_a_break(released, protos):
    protos.roll.field.remove(protos.face)
    assert broken(released, protos.promises()) == ["v1.Roll.face"]


def test_a_renamed_message_is_a_break_and_so_is_each_field_that_holds_it(released, protos):
    protos.roll.name = "Die"
    named(named(protos.trace_file.message_type, "Trace").field, "rolls").type_name = ".starkeeper.v1.Die"
    assert sorted(broken(released, protos.promises())) == ["v1.Roll", "v1.Trace.rolls"]


@pytest.mark.parametrize(("attribute", "value"), [("name", "DICE_SOURCE_TEXT"), ("number", 99)])
def test_a_changed_enum_value_is_a_break(released, protos, attribute, value):
    setattr(named(protos.source.value, "DICE_SOURCE_SEED"), attribute, value)
    assert broken(released, protos.promises()) == ["v1.DiceSource.DICE_SOURCE_SEED"]


def test_a_maps_key_and_value_are_held():
    assert "skills 15 map<string,int32>" in promises.messages(own_files())["onedice.v1.Character"]


def test_a_new_field_value_or_call_is_no_break(released, protos):
    protos.roll.field.remove(protos.face)
    protos.source.value.pop()
    protos.service.method.remove(protos.call)
    earlier = protos.promises()
    assert len(broken(released, earlier)) == 3
    assert broken(earlier, released) == []


def test_a_new_mark_and_a_tighter_bound_are_no_breaks(released, protos):
    protos.face.options[ext_secret] = True
    protos.face.options[ext_field] = FieldRules.from_json('{"int32": {"lte": 6}}')
    assert protos.image.to_binary() != DiceProtos().image.to_binary()
    assert broken(released, protos.promises()) == []


def test_a_field_may_become_optional_as_a_secret_one_must(released, protos):
    protos.face.proto3_optional = True
    protos.face.oneof_index = len(protos.roll.oneof_decl)
    protos.roll.oneof_decl.append(OneofDescriptorProto(name="_face"))
    assert broken(released, protos.promises()) == []


def test_the_pages_are_held_without_their_own_files():
    found = promises.page_routes()
    assert {"GET /docs", "GET /readyz", "GET /client/starkeeper.js"} <= found.keys()
    assert [route for route in found if "{" in route] == []


def test_a_listed_reason_must_stay_in_the_code_that_gives_it(tmp_path):
    (tmp_path / "web/client").mkdir(parents=True)
    server, client = tmp_path / "rules.py", tmp_path / "web/client/starkeeper.js"
    server.write_text('invalid("NO_FUEL"); invalid("UNLISTED"); not_found("key", id); verb = "POST"')
    client.write_text('if (error.reason === "NO_FUEL") throw ownError(0, "UNREACHABLE");')
    (tmp_path / "api.md").write_text("`NO_FUEL`, `UNREACHABLE`, `KEY_`, `POST`, `PAPER_LETTER`")
    old = {"reasons": promises.listed_reasons(promises.reasons(tmp_path), tmp_path)}
    assert sorted(old["reasons"]) == ["KEY_NOT_FOUND", "NO_FUEL", "UNREACHABLE"]

    server.write_text('invalid("TANK_EMPTY"); not_found("key", id)')
    assert broken(old, {"reasons": promises.reasons(tmp_path)}) == ["NO_FUEL"]


DECLARATIONS = """
export interface Options {
  /** after: a comment */
  limit?: number;
}
type Hidden = {
  inner: string;
};
export declare class Client {
  get url(): string;
  call<Route>(
    route: Route,
  ): void;
}
export declare function unpack(
  packed: object,
): void;
"""


def test_the_clients_exports_and_their_members_are_held():
    old = {"client": promises.client(DECLARATIONS)}
    assert old["client"] == {"Options": ["limit"], "Client": ["url", "call"], "unpack": []}
    renamed = DECLARATIONS.replace("limit", "most").replace("unpack", "open").replace("packed", "value")
    assert broken(old, {"client": promises.client(renamed)}) == ["Options.limit", "unpack"]


FILE = click.Argument(["file"])
KEEP = click.Option(["--keep", "-k"], envvar="STARKEEPER_KEEP", default=14, type=click.IntRange(1, 99))


def command_line(*parameters, name="backup"):
    return {"commands": promises.commands(click.Group(commands=[click.Command(name, params=list(parameters))]))}


@pytest.mark.parametrize(
    ("today", "names"),
    [
        (command_line(FILE, KEEP, name="save"), ["starkeeper backup"]),
        (command_line(KEEP), ["starkeeper backup #1"]),
        (command_line(FILE, click.Option(["--last", "-k"], envvar="STARKEEPER_KEEP")), ["starkeeper backup --keep"]),
        (command_line(FILE, click.Option(["--keep"], envvar="STARKEEPER_KEEP")), ["starkeeper backup -k"]),
        (command_line(FILE, click.Option(["--keep", "-k"])), ["starkeeper backup STARKEEPER_KEEP"]),
        (command_line(click.Argument(["path"]), KEEP, click.Option(["--new"], envvar="STARKEEPER_NEW")), []),
        (command_line(FILE, click.Option(["-k", "--keep"], envvar=["STARKEEPER_LAST", "STARKEEPER_KEEP"])), []),
        (command_line(FILE, click.Option(KEEP.opts, envvar=KEEP.envvar, default=7, type=click.IntRange(1, 9))), []),
    ],
)
def test_a_command_keeps_its_arguments_flags_and_variables_but_not_their_defaults(today, names):
    assert broken(command_line(FILE, KEEP), today) == names
