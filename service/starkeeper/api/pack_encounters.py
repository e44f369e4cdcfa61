"""Tries a pack's encounters out, by their games' own calls. One that fails says why, and stops nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.methods import Method, method_taking, methods
from starkeeper.club.encounters import request_in
from starkeeper.club.kinds import become, id_of, is_bare, keepables, references
from starkeeper.core.errors import CallError, invalid
from starkeeper.core.messages import copy_of, element_of
from starkeeper.engine.forecast import MOST_WORK, work_limited_to
from starkeeper.engine.packs.pack import Prepared
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.secrecy.views import is_scene
from starkeeper_pdf.progress import step

SEED = "pack"
RUNS = 200
MOST_ENCOUNTERS = 100
_FEWEST_SHARES = 8
"""All of a pack's forecasts share the work that one may do by itself, and none gets more than an eighth."""


def try_out(
    encounters: Sequence[Encounter], records: Mapping[str, Any], options: Any, *, forecasts: bool
) -> list[Prepared]:
    """`records` are the things that the encounters may refer to, by id."""
    if len(encounters) > MOST_ENCOUNTERS:
        message = (
            f"A pack may have {MOST_ENCOUNTERS} encounters, and this has {len(encounters):,}. Choose some of them."
        )
        raise invalid("INVALID_FIELD", message, "values")
    started = [_started(encounter, records, options) for encounter in encounters]
    with work_limited_to(MOST_WORK // max(_FEWEST_SHARES, len(encounters))):
        return [_with_forecast(one) if forecasts and one.scene is not None else one for one in started]


def _started(encounter: Encounter, records: Mapping[str, Any], options: Any) -> Prepared:
    step("Trying out the encounters")
    try:
        start = request_in(encounter)
        for _, reference in list(references(start)):
            if is_bare(reference):
                become(reference, _referred_to(reference, records))
        start.options = start.options or options
        start.table = None
        start.dice = Dice(seed=SEED)
        reply = run(method_taking(start), copy_of(start))
    except CallError as error:
        return Prepared(encounter, problem=error.message)
    return Prepared(encounter, start, next(value for _, value in keepables(reply) if is_scene(value)))


def _referred_to(reference: Any, records: Mapping[str, Any]) -> Any:
    found = records.get(id_of(reference))
    if found is None or type(found) is not type(reference):
        noun = reference.desc().name.lower()
        message = f"It needs a stored {noun} that has been deleted, awaits approval, or was not sent with the pack."
        raise invalid("UNKNOWN_ID", f"{message} Edit the encounter.")
    return copy_of(found)


def _forecast_of(start: Any) -> Method | None:
    forecasts = (method for method in methods().values() if method.forecasts)
    return next((one for one in forecasts if start.desc() in map(element_of, one.desc.input.fields)), None)


def _with_forecast(prepared: Prepared) -> Prepared:
    method = _forecast_of(prepared.start)
    if method is None:
        return prepared
    request: Any = method.request_type()
    request.start = copy_of(prepared.start)
    request.runs = RUNS
    request.dice = Dice(seed=SEED)
    try:
        forecast: Any = run(method, request)
    except CallError as error:
        return prepared._replace(problem=error.message)
    return prepared._replace(forecast=forecast)
