"""Fills in a message's default figures, and keeps its counters within the bounds that its proto sets."""

from functools import cache
from typing import Any

from protobuf import DescFieldValueList, DescFieldValueMessage, DescMessage, Message
from protovalidate._gen.buf.validate.validate_pb import Int32Rules, ext_field


def fill(message: Message[Any], **defaults: int | str) -> None:
    """Give each of these fields its default, unless it is set."""
    for name, value in defaults.items():
        if not message.has_field(name):
            setattr(message, name, value)


@cache
def _bounded_parts(desc: DescMessage) -> tuple[list[tuple[str, int]], list[str], list[str]]:
    """Return a message's counters with their upper bounds, its message fields, and its lists of messages."""
    ceilings = []
    children = []
    lists = []
    for field in desc.fields:
        rules = field.proto.options[ext_field] if field.proto.options else None
        if rules and rules.type and isinstance(rule := rules.type.value, Int32Rules) and rule.less_than:
            ceilings.append((field.local_name, rule.less_than.value))
        elif isinstance(field.value, DescFieldValueMessage):
            children.append(field.local_name)
        elif isinstance(field.value, DescFieldValueList) and isinstance(field.value.element, DescMessage):
            lists.append(field.local_name)
    return ceilings, children, lists


def cap_counters(message: Message[Any]) -> None:
    """Stop every counter at its upper bound, so that a state stays valid input however long play goes on."""
    ceilings, children, lists = _bounded_parts(message.desc())
    for name, ceiling in ceilings:
        if getattr(message, name) > ceiling:
            setattr(message, name, ceiling)
    for name in children:
        if (child := getattr(message, name)) is not None:
            cap_counters(child)
    for name in lists:
        for item in getattr(message, name):
            cap_counters(item)
