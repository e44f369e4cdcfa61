"""Which fields of a message are in every reply that holds it. When in doubt, a field is not promised."""

from functools import cache

from protobuf import DescField, DescFieldValueMessage, DescMessage
from protovalidate._gen.buf.validate.validate_pb import FieldRules, ext_field

from starkeeper.api.methods import methods
from starkeeper.gen.v1.marks_pb import ext_derived, ext_secret
from starkeeper.secrecy.views import ALWAYS_SHOWN

# Exceptions to the rules below: fields that are always present, and fields that are not.
_ALSO = {
    "starkeeper.v1.AcceptInvitationResponse.member",
    "starkeeper.v1.Change.record",
    "starkeeper.v1.Event.time",
    "starkeeper.v1.Invitation.expire_time",
    "starkeeper.v1.PreviewInvitationResponse.invitation",
    "starkeeper.v1.Scene.turn",
    "starkeeper.v1.Table.create_time",
}
_NOT = {
    "starkeeper.v1.Event.trace",
    "starkeeper.v1.RunCommandResponse.view",
    "starkeeper.v1.View.scene",
    "starkeeper.v1.WatchEventsResponse.event",
}


def field_rules(field: DescField) -> FieldRules:
    return (field.proto.options[ext_field] if field.proto.options else None) or FieldRules()


def _named(message: DescMessage, name: str) -> DescField | None:
    return next((field for field in message.fields if field.name == name), None)


@cache
def _requests_for(reply: str) -> list[DescMessage]:
    return [method.desc.input for method in methods().values() if method.desc.output.type_name == reply]


def _always_answered(field: DescField) -> bool:
    """Whether a reply always has this message: its trace, its turn, its first field, or something that its request
    required.
    """
    requests = _requests_for(field.parent.type_name)
    if not requests or _named(field.parent, "record"):
        return False
    sent = [found for request in requests if (found := _named(request, field.name))]
    if field.name in ("trace", "turn") or (field.number == 1 and not sent):
        return True
    required = [found for found in sent if field_rules(found).required]
    return len(required) == len(sent) > 0 and (len(sent) == len(requests) or field.number == 1)


def always_present(field: DescField) -> bool:
    is_message = isinstance(field.value, DescFieldValueMessage)
    if not is_message and not field.proto.proto3_optional:
        # Zero values, and empty lists and maps, are written out, unless they are concealed.
        return field.name in ALWAYS_SHOWN or not _named(field.parent, "secrecy")
    name = f"{field.parent.type_name}.{field.name}"
    options = field.proto.options
    if name in _ALSO or name in _NOT:
        return name in _ALSO
    if _named(field.parent, "secrecy") or (options and (options[ext_secret] or options[ext_derived])):
        return False
    if field_rules(field).required or (field.name == "action" and field.parent.name.endswith("LegalAction")):
        return True
    return is_message and _always_answered(field)
