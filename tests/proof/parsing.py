"""What the parsers that are fuzzed have in common."""

import json
from collections.abc import Callable
from typing import NamedTuple

from starkeeper.api.status import error_body
from starkeeper.core.errors import CallError
from support.calls import call


class Parser(NamedTuple):
    read: Callable[[bytes], bool]
    """Returns whether anything was read."""
    samples: list[str | bytes]

    def seeds(self):
        return [sample.encode() if isinstance(sample, str) else sample for sample in self.samples]


def accepted(route, request):
    try:
        return call(route, request)
    except CallError as error:
        json.dumps(error_body(error), ensure_ascii=False).encode()
        return None


def text_in(data):
    return data.decode(errors="ignore")
