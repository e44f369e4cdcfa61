"""Compares two JSON values, field by field."""

from typing import NamedTuple


class Difference(NamedTuple):
    path: str
    """Such as `.events[].summary`."""
    old: object
    new: object
    """Either is None where the field is absent."""


def is_blank(value):
    """Whether a value says nothing. Releases differ in which of these they leave out."""
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    return not value or str(value).endswith("_UNSPECIFIED")


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for field in old | new:
            yield from differences(old.get(field), new.get(field), f"{path}.{field}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, f"{path}[]")
    elif old != new and not (is_blank(old) and is_blank(new)):
        yield Difference(path, old, new)


def count_fields(value):
    if isinstance(value, dict | list):
        return sum(map(count_fields, value.values() if isinstance(value, dict) else value))
    return 1
