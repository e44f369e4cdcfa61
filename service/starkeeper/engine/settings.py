"""A system's options in words: `data/house_rules.toml` and `data/homebrew.toml`, with the bounds of its protos."""

from functools import cache
from importlib import import_module
from typing import Any

from msgspec import Struct
from protobuf import DescEnum, DescField, DescFieldValueList, DescFieldValueMap, DescMessage, Message, ScalarType
from protobuf.wkt import Any as Packed
from protovalidate._gen.buf.validate.validate_pb import FieldRules, ext_field

from starkeeper.core.messages import element_of
from starkeeper.engine.about import rulings
from starkeeper.engine.data import load_data
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.gen.v1.options_service_pb import (
    DescribeOptionsResponse,
    HomebrewKind,
    Setting,
    SettingChoice,
    SettingKind,
)
from starkeeper.wire.json_input import read_message

_SCALARS = {
    ScalarType.BOOL: SettingKind.FLAG,
    ScalarType.INT32: SettingKind.NUMBER,
    ScalarType.DOUBLE: SettingKind.DECIMAL,
    ScalarType.STRING: SettingKind.TEXT,
}


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    """What a data file says of a setting."""

    label: str
    help: str = ""
    unset: str = ""
    required: bool = False
    choices: list[str] = []
    """The texts to choose from, or the labels of an enum's values in their order."""
    catalog: str = ""
    items: list[str] = []
    parts: "dict[str, Words]" = {}
    usual: Any = None
    book: str = ""
    ruling: str = ""
    """The id of a ruling that bears on this setting, besides those that name it as their option."""


Subjects = dict[str, dict[str, Words]]


class KindWords(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    noun: str
    settings: Subjects
    field: str = ""
    copied: list[str] = []
    named_in: list[str] = []


@cache
def described_options(system: str) -> DescribeOptionsResponse:
    options: type[Message[Any]] = import_module(f"starkeeper.gen.{system}.v1.options_pb").Options
    subjects = load_data(system, "house_rules", Subjects)
    words = {path: one for subject in subjects.values() for path, one in subject.items()}
    rules = _settings(options.desc(), subjects)
    for rule in rules:
        rule.rulings = [
            one for one in rulings(system) if rule.field == one.option or words[rule.field].ruling == one.id
        ]
    kinds = load_data(system, "homebrew", dict[str, KindWords])
    return DescribeOptionsResponse(
        rules=rules,
        usual=Packed.pack(read_message(options, _usual_values(words))),
        homebrew=[_homebrew_kind(options.desc(), catalog, kind) for catalog, kind in kinds.items()],
    )


def _usual_values(words: dict[str, Words]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path, one in words.items():
        group, _, name = path.rpartition(".")
        if one.usual is not None:
            holder = values.setdefault(group, {}) if group else values
            holder[name] = one.usual
    return values


def _homebrew_kind(options: DescMessage, catalog: str, words: KindWords) -> HomebrewKind:
    path = words.field or f"homebrew.{catalog}"
    field = _field_at(options, path)
    settings = _settings(_message_in(field), words.settings)
    return HomebrewKind(
        field=path,
        catalog=catalog,
        label=words.label,
        noun=words.noun,
        secret=bool(field.proto.options and field.proto.options[ext_secret]),
        max_items=_limits(_rules_of(field)).max_items,
        settings=settings,
        copied=words.copied,
        named_in=words.named_in,
    )


def _settings(message: DescMessage, subjects: Subjects) -> list[Setting]:
    return [_setting(message, path, one, subject) for subject, words in subjects.items() for path, one in words.items()]


def _setting(message: DescMessage, path: str, words: Words, subject: str = "") -> Setting:
    field = _field_at(message, path)
    rules = _rules_of(field)
    setting = Setting(field=path, subject=subject, label=words.label, help=words.help, unset=words.unset)
    setting.required = words.required or rules.required
    setting.catalog = words.catalog
    setting.item_labels = words.items
    setting.book = words.book
    setting.parts = [_setting(_message_in(field), name, part) for name, part in words.parts.items()]
    setting.choices = _choices(field, words)
    setting.kind = _kind(field, setting)
    limits = _limits(rules)
    if isinstance(field.value, DescFieldValueList):
        setting.min_items, setting.max_items = limits.min_items, limits.max_items
        limits = _limits(limits.items)
    elif isinstance(field.value, DescFieldValueMap):
        setting.max_items = limits.max_pairs
        limits = _limits(limits.values)
    if setting.kind == SettingKind.TEXT:
        setting.max, setting.pattern = limits.max_len, limits.pattern
    elif element_of(field) in (ScalarType.INT32, ScalarType.DOUBLE):
        setting.min, setting.max = limits.greater_than.value, limits.less_than.value
    return setting


def _kind(field: DescField, setting: Setting) -> SettingKind:
    element = element_of(field)
    is_chosen = bool(setting.choices or setting.catalog)
    if isinstance(field.value, DescFieldValueMap):
        return SettingKind.RANKS
    if isinstance(element, DescMessage):
        return SettingKind.ENTRIES if is_chosen else SettingKind.ROWS
    if isinstance(field.value, DescFieldValueList):
        return SettingKind.CHOICES if is_chosen else SettingKind.NUMBERS
    return SettingKind.CHOICE if is_chosen or isinstance(element, DescEnum) else _SCALARS[element]


def _choices(field: DescField, words: Words) -> list[SettingChoice]:
    element = element_of(field)
    values = [value.name for value in element.values[1:]] if isinstance(element, DescEnum) else words.choices
    return [SettingChoice(value=value, label=label) for value, label in zip(values, words.choices, strict=True)]


def _field_at(message: DescMessage, path: str) -> DescField:
    name, _, rest = path.partition(".")
    field = {field.json_name: field for field in message.fields}[name]
    return _field_at(_message_in(field), rest) if rest else field


def _message_in(field: DescField) -> DescMessage:
    element = element_of(field)
    assert isinstance(element, DescMessage), f"{field} has no parts"
    return element


def _rules_of(field: DescField) -> FieldRules:
    return (field.proto.options[ext_field] if field.proto.options else None) or FieldRules()


def _limits(rules: FieldRules | None) -> Any:
    """Return the rules of whichever type they are for, such as `Int32Rules`."""
    return rules.type.value if rules and rules.type else None
