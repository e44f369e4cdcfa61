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
_ONLY_DROP_PAGES = ("leave_out", "no_cover", "one_sided")
_OTHER_OWN_THINGS = {"Commander", "CrewMember", "Hazard"}


def longest(name, length=100):
    """It starts with the name that it replaces, so two names stay different."""
    return f"{name} {_LONG * 4}".strip()[:length].strip()


def lengthen_names(request):
    """Make every name and title in a request as long as its field allows."""
    renamed = {}
    _lengthened(request, renamed)
    for field in request.desc().fields:
        if isinstance(field.value, DescFieldValueList) and element_of(field) is ScalarType.STRING:
            mentions = getattr(request, field.local_name)
            mentions[:] = [renamed.get(name, name) for name in mentions]
    return request


def _lengthened(thing, renamed):
    if isinstance(thing, Packed):
        return Packed.pack(_lengthened(unpack_given(thing), renamed))
    if not isinstance(thing, Message):
        return thing
    desc = thing.desc()
    if desc.name == "Vehicle" and not thing.has_field("max_health"):  # Its name finds its figures in the book.
        return thing
    is_own = desc.name in _OTHER_OWN_THINGS or _OWN_THINGS & {field.name for field in desc.fields}
    for field in desc.fields:
        value = getattr(thing, field.local_name, None)
        if field.name in ("name", "title") and isinstance(value, str) and is_own:
            value = value or (thing.sir.split(" - ")[1] if getattr(thing, "sir", "") else "")
            renamed[value] = longest(value, field.proto.options[ext_field].type.value.max_len)
            setattr(thing, field.local_name, renamed[value])
        elif isinstance(value, list):
            value[:] = [_lengthened(item, renamed) for item in value]
        elif isinstance(value, Message):
            setattr(thing, field.local_name, _lengthened(value, renamed))
    return thing


def choices(method):
    """Each value of each of a request's own enums and flags, as JSON to lay over its example."""
    for field in method.desc.input.fields:
        kind = element_of(field)
        values = []
        if field.name in _ONLY_DROP_PAGES:
            continue
        if isinstance(kind, DescEnum):
            values = [value.name for value in kind.values if value.number]
        elif kind is ScalarType.BOOL and field.name != "ink_saver":
            values = [True]
        for value in values:
            yield {field.json_name: [value] if isinstance(field.value, DescFieldValueList) else value}
