"""Small things that rules need of generated messages."""

from copy import deepcopy
from functools import cache
from typing import Any, TypeVar

from protobuf import (
    DescEnum,
    DescField,
    DescFieldValueEnum,
    DescFieldValueList,
    DescFieldValueMap,
    DescFieldValueMessage,
    DescMessage,
    Enum,
    Message,
    ScalarType,
)
from protovalidate._gen.buf.validate.validate_pb import ext_message

from starkeeper.core.cancellation import stop_if_unwanted

M = TypeVar("M", bound=Message[Any])
Element = DescMessage | DescEnum | ScalarType


def copy_of(message: M) -> M:
    """Return a copy that shares nothing. A constructor shares its children, so copy what you put in two places."""
    stop_if_unwanted()
    return deepcopy(message)


def system_of(message: Message[Any]) -> str:
    """Return the game that a message belongs to, such as `onedice`; nothing for one that all games share."""
    folder = message.desc().file.name.split("/")[1]
    return "" if folder == "v1" else folder


def name_of(message: Message[Any]) -> str:
    """Return a thing's name, or a note's title."""
    return getattr(message, "name", "") or getattr(message, "title", "")


def element_of(field: DescField) -> Element:
    """Return the type of a field, or of each item if it is a list or a map."""
    match field.value:
        case DescFieldValueList(element=element) | DescFieldValueMap(value=element):
            return element
        case DescFieldValueMessage(message=message):
            return message
        case DescFieldValueEnum(enum=enum):
            return enum
        case _:
            return field.value.scalar


def enum_words(value: Enum) -> str:
    """Return `Very Difficult` for `DIFFICULTY_VERY_DIFFICULT`."""
    return value.name.replace("_", " ").title()


@cache
def _choices(desc: DescMessage) -> tuple[str, ...]:
    options = desc.proto.options
    assert options is not None
    names = options[ext_message].oneof[0].fields
    fields = (field for field in desc.fields if isinstance(field.value, DescFieldValueMessage))
    return tuple(field.local_name for field in fields if field.name in names)


def chosen(message: Message[Any]) -> Message[Any] | None:
    """Return whichever member of the message's first `(buf.validate.message).oneof` is set, for use in a `match`."""
    for name in _choices(message.desc()):
        member: Message[Any] | None = getattr(message, name)
        if member is not None:
            return member
    return None
