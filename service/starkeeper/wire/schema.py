"""The compiled protos."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.resources import files

from protobuf import DescFile, Registry
from protobuf.wkt import FileDescriptorSet


@cache
def image() -> FileDescriptorSet:
    """Return every proto file, comments included, each after those that it imports."""
    return FileDescriptorSet.from_binary(files("starkeeper.gen").joinpath("image.binpb").read_bytes())


def commented_registry() -> Registry:
    """Return every type and service with its comments. `hatch_build.py` says why they have an image of their own."""
    data = files("starkeeper.gen").joinpath("lean-image.binpb").read_bytes()
    return FileDescriptorSet.from_binary(data).to_registry()


@cache
def own_files() -> list[DescFile]:
    """Return the project's own files, bound to their generated classes.

    They have a list of their own, since the image takes 10 MB that most processes never need.
    """
    names = files("starkeeper.gen").joinpath("files.txt").read_text(encoding="utf-8").split()
    paths = [name.removeprefix("starkeeper/").removesuffix(".proto").replace("/", ".") for name in names]
    return [import_module(f"starkeeper.gen.{path}_pb").desc() for path in paths]


def _messages_of(chosen: Iterable[DescFile]) -> Registry:
    """Return a registry of some files' messages.

    Given whole files, it would spend a third of a second on their imports.
    """
    return Registry(*(message for file in chosen for message in file.messages))


@cache
def registry() -> Registry:
    """Return the types that a `google.protobuf.Any` may hold."""
    return _messages_of(own_files())


@cache
def input_registry() -> Registry:
    """Return the types that an `Any` in a request may hold.

    None of them holds another `Any`, since nesting multiplies copies.
    """

    @cache
    def reaches_any(file: DescFile) -> bool:
        return file.name == "google/protobuf/any.proto" or any(map(reaches_any, file.dependencies))

    return _messages_of(file for file in own_files() if not reaches_any(file))
