"""Starts and forecasts a pack's encounters. If one fails, its page says why and the rest of the pack still prints."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.line_up import start_of
from starkeeper.api.methods import Method, method_taking, methods
from starkeeper.club.kinds import keepables
from starkeeper.core.errors import CallError, invalid
from starkeeper.core.messages import copy_of, element_of
from starkeeper.engine.forecast import MOST_WORK, work_limited_to
from starkeeper.engine.packs.encounters import name_the_unnamed
from starkeeper.engine.packs.pack import Prepared
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.secrecy.views import is_scene
from starkeeper_pdf.progress import step

SEED = "pack"
RUNS = 200
MOST_ENCOUNTERS = 100
_FEWEST_SHARES = 8
"""A pack's forecasts together may do the work of one ordinary forecast, and each gets at most an eighth of that."""
_recent: dict[bytes, Forecast] = {}
"""The latest forecasts. They take most of a kit's time, and a preview prints the kit again for every four pages."""


def try_out(
    encounters: Sequence[Encounter], records: Mapping[str, Any], options: Any, *, forecasts: bool
) -> list[Prepared]:
    """Start and forecast each encounter. `records` has the things that the encounters may refer to, by id."""
    if len(encounters) > MOST_ENCOUNTERS:
        message = (
            f"A pack may have {MOST_ENCOUNTERS} encounters, and this has {len(encounters):,}. Choose some of them."
        )
        raise invalid("INVALID_FIELD", message, "values")
    started = [_started(encounter, records, options) for encounter in encounters]
    work = MOST_WORK // max(_FEWEST_SHARES, len(encounters))
    return [_with_forecast(one, work) if forecasts and one.scene is not None else one for one in started]


def _started(encounter: Encounter, records: Mapping[str, Any], options: Any) -> Prepared:
    step("Trying out the encounters")
    try:
        start = start_of(encounter, records)
        start.options = start.options or options
        start.table = None
        start.dice = Dice(seed=SEED)
        reply = run(method_taking(start), copy_of(start))
    except CallError as error:
        return Prepared(encounter, problem=error.message)
    scene = next(value for _, value in keepables(reply) if is_scene(value))
    name_the_unnamed(scene, options)
    return Prepared(encounter, start, scene)


def _forecast_of(start: Any) -> Method | None:
    forecasts = (method for method in methods().values() if method.forecasts)
    return next((one for one in forecasts if start.desc() in map(element_of, one.desc.input.fields)), None)


def _with_forecast(prepared: Prepared, work: int) -> Prepared:
    method = _forecast_of(prepared.start)
    if method is None:
        return prepared
    request: Any = method.request_type()
    request.start = copy_of(prepared.start)
    request.runs = RUNS
    request.dice = Dice(seed=SEED)
    try:
        return prepared._replace(forecast=_forecast(method, request, work))
    except CallError as error:
        return prepared._replace(problem=error.message)


def _forecast(method: Method, request: Any, work: int) -> Forecast:
    key = sha256(f"{method.name} {work} {request.to_json()}".encode()).digest()
    if key not in _recent:
        with work_limited_to(work):
            forecast: Any = run(method, request)
        if len(_recent) >= MOST_ENCOUNTERS:
            del _recent[next(iter(_recent))]
        _recent[key] = forecast
    return _recent[key]
