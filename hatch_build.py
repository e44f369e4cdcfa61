"""Compiles `proto/` and bundles `service/web/` into `starkeeper.gen`: a hatch build hook, and a script for `make`."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import files
from pathlib import Path
from typing import Any

import grpc_tools
from google.api import annotations_pb2
from grpc_tools import protoc
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from protobuf import DescFile
from protobuf.wkt.google.protobuf.compiler.plugin_pb import CodeGeneratorRequest, CodeGeneratorResponse
from protobuf.wkt.google.protobuf.descriptor_pb import DescriptorProto, FileDescriptorSet
from protovalidate._gen.buf.validate import validate_pb

ROOT = Path(__file__).parent
PROTO = ROOT / "proto"
GEN = ROOT / "service" / "starkeeper" / "gen"
WEB = ROOT / "service" / "web"
IMPORTS = "map_imports=buf/:protovalidate._gen,map_imports=google/api/:starkeeper.gen"
NO_DOWNLOAD = """\
Starkeeper could not download its web page's libraries from npm. The cause is above.
- Behind a proxy, set HTTPS_PROXY to its address.
- If your network has its own certificate, set DENO_CERT to that PEM file.
- To use a mirror, set NPM_CONFIG_REGISTRY to its address.
Or run `uv build --wheel` on another machine, and install that wheel here: it needs nothing from npm."""
NO_DENO = """\
Deno, which bundles Starkeeper's web page, cannot run on this system. It has no build for Alpine or for 32-bit systems.
Run `uv build --wheel` on another machine, and install that wheel here."""


def with_dependencies(file: DescFile) -> Iterator[DescFile]:
    for dependency in file.dependencies:
        yield from with_dependencies(dependency)
    yield file


def compile_image() -> bytes:
    """Return every proto and its imports as one `FileDescriptorSet`, comments included."""
    includes = [PROTO, Path(annotations_pb2.__file__).parents[2], Path(grpc_tools.__file__).parent / "_proto"]
    sources = sorted(path.relative_to(PROTO).as_posix() for path in PROTO.rglob("*.proto"))
    # No package ships validate.proto, so protoc gets its descriptor instead.
    known = {file.name: file.proto for file in with_dependencies(validate_pb.desc())}
    with tempfile.TemporaryDirectory() as folder:
        given, image = Path(folder, "given.binpb"), Path(folder, "image.binpb")
        given.write_bytes(FileDescriptorSet(file=list(known.values())).to_binary())
        flags = [f"--descriptor_set_in={given}", f"-o{image}", "--include_imports", "--include_source_info"]
        if protoc.main(["protoc", *(f"-I{path}" for path in includes), *flags, *sources]):
            raise SystemExit("protoc refused the files in proto/")
        return image.read_bytes()


def types_in(scope: str, messages: list[DescriptorProto]) -> Iterator[tuple[str, DescriptorProto | None]]:
    """Yield the full name of each message, with the message, and of each enum inside one."""
    for message in messages:
        name = f"{scope}.{message.name}"
        yield name, message
        yield from ((f"{name}.{enum.name}", None) for enum in message.enum_type)
        yield from types_in(name, message.nested_type)


def without_option_imports(image: FileDescriptorSet) -> FileDescriptorSet:
    """Return a copy in which each of our files imports only the files whose types it uses.

    protobuf-py registers a file's imports once for every path that leads to them. Nearly every file imports
    validate.proto and marks.proto for their options alone, and those paths would add a second to each start.
    """
    lean = FileDescriptorSet.from_binary(image.to_binary())
    homes = {name: file.name for file in lean.file for name, _ in types_in(f".{file.package}", file.message_type)}
    homes |= {f".{file.package}.{enum.name}": file.name for file in lean.file for enum in file.enum_type}
    for file in lean.file:
        if file.name.startswith("starkeeper/"):
            messages = [message for _, message in types_in("", file.message_type) if message]
            methods = [method for service in file.service for method in service.method]
            used = [field.type_name for message in messages for field in message.field]
            used += [name for method in methods for name in (method.input_type, method.output_type)]
            used += [name for extension in file.extension for name in (extension.extendee, extension.type_name)]
            needed = {homes[name] for name in used if name}
            file.dependency = [name for name in file.dependency if name in needed]
    return lean


def generate() -> None:
    image = FileDescriptorSet.from_binary(compile_image())
    for file in image.file:
        if not file.name.startswith("starkeeper/"):
            file.source_code_info = None
        elif info := file.source_code_info:
            # Only comments are read, and the other locations would take 15 MB in every process.
            info.location = [location for location in info.location if location.leading_comments]
    wanted = [file.name for file in image.file if file.name.startswith(("starkeeper/", "google/api/"))]
    lean = without_option_imports(image)
    request = CodeGeneratorRequest(file_to_generate=wanted, proto_file=lean.file, parameter=IMPORTS)
    plugin = [sys.executable, "-c", "import protoc_gen_py; protoc_gen_py.main()"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.run(plugin, input=request.to_binary(), stdout=subprocess.PIPE, check=True, env=env).stdout
    response = CodeGeneratorResponse.from_binary(output)
    if response.error:
        raise SystemExit(response.error)
    shutil.rmtree(GEN, ignore_errors=True)
    for module in response.file:
        path = GEN / module.name.removeprefix("starkeeper/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(module.content, encoding="utf-8")
    own = [file.name for file in image.file if file.name.startswith("starkeeper/")]
    (GEN / "files.txt").write_text("\n".join(own), encoding="utf-8")
    (GEN / "lean-image.binpb").write_bytes(lean.to_binary())
    (GEN / "image.binpb").write_bytes(image.to_binary())


def deno(*arguments: str) -> int:
    """Run Deno in `service/web`. Its own `find_deno_bin` fails in pip's isolated builds."""
    program = next(path for path in files("deno") or () if path.name in ("deno", "deno.exe"))
    env = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", **os.environ}
    try:
        return subprocess.run([str(program.locate()), *arguments], cwd=WEB, env=env, check=False).returncode
    except OSError as error:
        raise SystemExit(f"{error}\n{NO_DENO}") from None


def bundle() -> None:
    if deno("install", "--quiet", "--frozen"):
        raise SystemExit(NO_DOWNLOAD)
    if deno("run", "--quiet", "--frozen", "--allow-all", "build.ts", str(GEN)):
        raise SystemExit("The web page could not be bundled.")


class GenerateHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        generate()
        bundle()


if __name__ == "__main__":
    {"protos": generate, "web": bundle}[sys.argv[1]]()
