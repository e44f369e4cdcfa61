"""Routes against a search that knows the grid only from the pixels of `maps:layout`."""

from functools import cache
from math import dist, inf
from random import Random

import pytest

from support.calls import call

HAZARDS = {f"LOCATION_KIND_{name}" for name in ("METEOROID_SHOWER", "SPACE_CLOUD", "SPACE_STORM", "BLACK_HOLE")}
CLUSTERS = [2, 3, 8, 9]


@cache
def chart(grid):
    sector = call("onedice/sectors:generate", {"dice": {"seed": "t"}, "grid": grid, "clusters": CLUSTERS})["sector"]
    cells = range(1, 50 if grid == "hex" else 37)
    full = {"grid": grid, "clusters": [{"number": n, "systems": [{"cell": cell} for cell in cells]} for n in CLUSTERS]}
    pins = call("onedice/maps:layout", {"sector": full, "cellSize": 100})["systems"]
    centres = {pin["position"]: (pin["x"], pin["y"]) for pin in pins}
    return sector, {a: {b for b in centres if 1 < dist(centres[a], centres[b]) < 142} for a in centres}


def positions(sector, kind, wanted):
    found = (thing for cluster in sector["clusters"] for thing in cluster[kind] if wanted(thing))
    return {f"{thing['cluster']:02}-{thing['cell']:03}" for thing in found}


def best_routes(origin, rating, neighbours, stops, barred):
    """The fewest jumps to each cell, and then the fewest cells, a jump at a time."""
    best, frontier = {origin: (0, 0)}, [origin]
    while frontier:
        found = {}
        for start in frontier:
            seen, ring = {start}, {start}
            for cells in range(1, rating + 1):
                ring = {ahead for cell in ring if cell not in barred for ahead in neighbours[cell]} - seen
                seen |= ring
                for cell in ring - best.keys():
                    found[cell] = min(found.get(cell, (inf, inf)), (best[start][0] + 1, best[start][1] + cells))
        best |= found
        frontier = [cell for cell in found if cell in stops]
    return best


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("rating", [1, 2, 5])
@pytest.mark.parametrize(("avoid", "fuel"), [(False, False), (True, False), (True, True)])
def test_routes_and_reach_are_the_best_across_cluster_borders(grid, rating, avoid, fuel):
    sector, neighbours = chart(grid)
    systems = positions(sector, "systems", bool)
    stops = positions(sector, "systems", lambda system: not fuel or system.get("port", 6) >= 3)
    stops |= positions(sector, "specialLocations", lambda place: place["kind"].endswith("STATION"))
    barred = positions(sector, "specialLocations", lambda place: avoid and place["kind"] in HAZARDS)
    origin, *destinations = Random(rating).sample(sorted(systems), 5)
    best = best_routes(origin, rating, neighbours, stops, barred)
    ship = {"sector": sector, "origin": origin, "jump": rating, "avoidHazards": avoid, "needsFuel": fuel}

    reached = call("onedice/systems:reach", {**ship, "jumps": 3})["systems"]
    expected = {cell: cost for cell, cost in best.items() if cell in systems and 0 < cost[0] <= 3}
    assert {stop["position"]: (stop["jumps"], stop["distance"]) for stop in reached} == expected

    for destination in destinations:
        route = call("onedice/routes:plan", {**ship, "destination": destination})
        if not route["success"]:
            needed = route["jumpNeeded"]
            assert destination not in best_routes(origin, needed - 1, neighbours, stops, barred)
            assert destination in best_routes(origin, needed, neighbours, stops, barred)
            continue
        assert (route["jumps"], route["distance"]) == best[destination]
        path = [origin, *(cell for stop in route["stops"] for cell in stop["path"])]
        assert all(path[step + 1] in neighbours[path[step]] for step in range(route["distance"]))
        assert path[-1] == destination
        assert not barred & set(path)
        assert {stop["position"] for stop in route["stops"][1:-1]} <= stops
        assert max(len(stop["path"]) for stop in route["stops"]) <= rating


def test_a_ship_in_deep_space_can_stop_anywhere_but_cannot_cross_an_uncharted_cluster():
    ship = {"origin": "01-001", "jump": 2, "deepSpace": True}
    near = call("onedice/routes:plan", {**ship, "sector": {"clusters": [{}, {}]}, "destination": "02-006"})
    assert (near["jumps"], near["distance"]) == (6, 11)
    apart = {"clusters": [{"number": 1}, {"number": 3}]}
    far = call("onedice/routes:plan", {**ship, "sector": apart, "destination": "03-001"})
    assert (far["success"], far.get("jumpNeeded")) == (False, None)
