"""Turns a question into the `Input` that a client shows, and reads the client's answer."""

from typing import Any

from protobuf.wkt import Value

from starkeeper.core.errors import CallError, invalid, within
from starkeeper.core.wording import quoted
from starkeeper.engine.views.offers import Option, Question
from starkeeper.gen.v1.command_pb import Input, InputKind
from starkeeper.gen.v1.place_pb import Place
from starkeeper.wire.json_input import read_message
from starkeeper.wire.validation import validate

_FLAGS = {True: True, False: False, "true": True, "false": False}


def input_of(question: Question, default: Any) -> Input:
    """Return a question as an `Input`. The menu adds its choices."""
    asked = Input(
        key=question.key,
        label=question.label,
        kind=question.kind,
        min=question.least,
        max=question.most,
        reach=question.reach,
        required=question.is_required,
        rare=question.is_rare or None,
    )
    if default is not None and not question.is_required:
        asked.default = Value.from_python(_written(default))
    return asked


def _written(answer: Any) -> Any:
    if isinstance(answer, Place):
        return {"x": answer.x, "y": answer.y}
    return answer.value if isinstance(answer, Option) else answer


def read_answer(question: Question, written: Any) -> Any:
    """Read decoded JSON. A number or a flag may come as text, as a form or a chat gives it."""
    with within(f"inputs.{question.key}"):
        match question.kind:
            case InputKind.CHOICE:
                return _read_choice(question, written)
            case InputKind.NUMBER:
                return _read_number(question, written)
            case InputKind.TEXT:
                if not isinstance(written, str) or len(written) > (question.most or 0):
                    raise _refusal(question, f"text of at most {question.most} characters")
                return written
            case InputKind.FLAG:
                if not isinstance(written, bool | str) or written not in _FLAGS:
                    raise _refusal(question, "true or false")
                return _FLAGS[written]
            case _:
                return _read_place(question, written)


def _refusal(question: Question, wanted: str) -> CallError:
    return invalid("INVALID_FIELD", f"{quoted(question.label)} takes {wanted}.")


def _read_choice(question: Question, written: Any) -> Option:
    value = f"{written:.15g}" if isinstance(written, float) else written
    for option in question.options:
        if option.value == value:
            return option
    raise _refusal(question, "the value of one of its choices")


def _read_number(question: Question, written: Any) -> int:
    assert question.least is not None
    assert question.most is not None
    refusal = _refusal(question, f"a whole number from {question.least:,} to {question.most:,}")
    try:
        value = float(written)
    except (TypeError, ValueError):
        raise refusal from None
    if isinstance(written, bool) or not value.is_integer() or not question.least <= value <= question.most:
        raise refusal
    return int(value)


def _read_place(question: Question, written: Any) -> Place:
    if not isinstance(written, dict):
        raise _refusal(question, 'a place, such as {"x": 3, "y": 4}')
    place = read_message(Place, written)
    validate(place)
    return place
