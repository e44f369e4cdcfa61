"""The compiled protos, comments included."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files

from protobuf import DescFile
from protobuf.wkt import FileDescriptorSet


@cache
def image() -> FileDescriptorSet:
    """Return every proto file, each after those that it imports."""
    return FileDescriptorSet.from_binary(files("starkeeper.gen").joinpath("image.binpb").read_bytes())


def service_files() -> Iterator[DescFile]:
    """Yield each file that declares a service, bound to its generated classes."""
    for file in image().file:
        if file.service:
            path = file.name.removeprefix("starkeeper/").removesuffix(".proto").replace("/", ".")
            yield import_module(f"starkeeper.gen.{path}_pb").desc()
