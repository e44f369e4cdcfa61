"""What the process that reads a workbook sends back, and its limits. Importing this does not load calamine."""

import msgspec

MOST_MEGABYTES = 400
MOST_SECONDS = 15


class Sheet(msgspec.Struct):
    """Its cells start at A1, and rows and columns count from 0."""

    name: str
    is_hidden: bool
    rows: list[list[str]]
    hidden_rows: set[int]
    hidden_columns: set[int]
    comments: dict[int, list[str]]


class Outcome(msgspec.Struct):
    sheets: list[Sheet] = []
    refusal: tuple[str, str] | None = None
    """Its reason and its message."""
