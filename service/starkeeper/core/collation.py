"""The order in which people expect names: Éloi, Tarn 2, Tarn 10, Zenith.

It is ICU's order for no one language, so it is the same on every server. The page's `byName` is ICU's too.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

Value = TypeVar("Value")


def sort_key(text: str) -> bytes:
    """Return a key for `sorted`. Numbers go by their value, and accents and case only break ties."""
    key: bytes = _collator().getSortKey(text)
    return key


def sorted_items(named: Mapping[str, Value]) -> list[tuple[str, Value]]:
    """Return a mapping's items in the order of their names."""
    return sorted(named.items(), key=lambda item: sort_key(item[0]))


@cache
def _collator() -> Any:
    import icu  # It takes 14 MB, which a process that sorts no names is spared.

    collator = icu.Collator.createInstance(icu.Locale.getRoot())
    collator.setAttribute(icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON)
    collator.setAttribute(icu.UCollAttribute.NORMALIZATION_MODE, icu.UCollAttributeValue.ON)
    return collator
