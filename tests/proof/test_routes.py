import copy

import pytest

from proof.routes import Sweep
from proof.serving import serving
from starkeeper.api.methods import find_method, methods

SHORT = {"variants": 4, "inside": 1, "outside": 1}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("routes")) as (server, admin):
        yield server, admin, server.http.get("/openapi.json").json()


def test_no_route_fails_or_replies_outside_its_schema(club):
    sweep = Sweep(*club)
    # Building a generator is most of the cost, so only some routes get one here. `proof.routes` gives each its own.
    for place, method in enumerate(methods().values()):
        sweep.route(method, 1, variants=2, inside=int(place % 8 == 0), outside=int(place % 8 == 4))
    assert not sweep.faults, "\n\n".join(sweep.faults)
    assert sweep.statuses[200] > 1.5 * len(methods())


@pytest.mark.parametrize(
    ("route", "message", "field"), [("RollDice", "RollDiceResponse", "total"), ("WatchEvents", "Event", "number")]
)
def test_a_reply_outside_the_schema_is_noticed(club, route, message, field):
    server, admin, document = club
    document = copy.deepcopy(document)
    schema = document["components"]["schemas"][message]
    del schema["properties"][field]
    schema["required"].remove(field)
    sweep = Sweep(server, admin, document)
    sweep.route(find_method(route), 1, **SHORT)
    assert f"'{field}' was unexpected" in sweep.faults[0] or "oneOf" in sweep.faults[0]
