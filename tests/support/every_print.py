"""Every call that can give a file, found from the descriptors, and requests that make it print all that it can."""

from protobuf import DescEnum, DescFieldValueList, Message, ScalarType
from protobuf.wkt import Any as Packed
from protovalidate._gen.buf.validate.validate_pb import ext_field

from starkeeper.api.methods import methods
from starkeeper.club.kinds import unpack_given
from starkeeper.core.messages import element_of

FILE_CALLS = [method for method in methods().values() if method.desc.output.type_name == "starkeeper.v1.Document"]
PRINT_CALLS = [method for method in FILE_CALLS if "page" in {field.name for field in method.desc.input.fields}]
_LONG = "Wolfgang-Ỹvés Mountbatten of the Grand Quay, WWWWWWWWWWWWWWWWWWWWWWWW gjpqy and Ễ "
# A message with one of these is someone or something whose name is the user's own, and not a catalogue's.
_OWN_THINGS = {"record", "secrecy", "external_id", "page"}
_OTHER_OWN_THINGS = {"Commander", "CrewMember", "Hazard"}


def longest(name, length=100):
    """It starts with the name that it replaces, so two names stay different."""
    return f"{name} {_LONG * 4}".strip()[:length].strip()


def lengthen_names(message):
    """Make every name and title in a message as long as its field allows."""
    desc = message.desc()
    is_own = desc.name in _OTHER_OWN_THINGS or _OWN_THINGS & {field.name for field in desc.fields}
    if desc.name == "Vehicle" and not message.has_field("max_health"):  # Its name finds its figures in the book.
        return message
    for field in desc.fields:
        value = getattr(message, field.local_name, None)
        if field.name in ("name", "title") and isinstance(value, str) and is_own:
            setattr(message, field.local_name, longest(value, field.proto.options[ext_field].type.value.max_len))
        elif isinstance(value, list):
            value[:] = map(_lengthened, value)
        elif isinstance(value, Message):
            setattr(message, field.local_name, _lengthened(value))
    return message


def _lengthened(value):
    if isinstance(value, Packed):
        return Packed.pack(lengthen_names(unpack_given(value)))
    return lengthen_names(value) if isinstance(value, Message) else value


def choices(method):
    """Each value of each of a request's own enums and flags, as JSON to lay over its example."""
    for field in method.desc.input.fields:
        kind = element_of(field)
        values = []
        if isinstance(kind, DescEnum):
            values = [value.name for value in kind.values if value.number]
        elif kind is ScalarType.BOOL and field.name != "ink_saver":
            values = [True]
        for value in values:
            yield {field.json_name: [value] if isinstance(field.value, DescFieldValueList) else value}
