"""The outline of each role of ship. The roles differ in their masses, so that they can be told apart when tiny."""

from collections.abc import Callable

from starkeeper_pdf.shapes import Point
from starkeeper_pdf.ship_parts import Hull, Part, arc, block, disc, pair, pod, rounded, turned, whole
from starkeeper_pdf.ship_plans import Role, ShipPlan

_WINGS: tuple[list[Point], ...] = (
    [(16, 5), (-16, 36), (-28, 36), (-22, 20), (-28, 6)],
    [(0, 6), (-5, 17), (6, 36), (-6, 36), (-27, 17), (-28, 6)],
    [(6, 6), (-6, 36), (-22, 36), (-28, 6)],
    [(28, 3), (2, 15), (-13, 36), (-26, 36), (-21, 17), (-31, 6)],
)
_WARSHIPS: tuple[list[Point], ...] = (
    [(52, 0.08), (46, 0.2), (8, 0.62), (5, 0.8), (-30, 1.2), (-36, 1.05), (-37, 0.7), (-43, 0.62)],
    [(52, 0.22), (30, 0.5), (28, 0.66), (8, 0.7), (5, 0.92), (-30, 1.0), (-34, 1.15), (-41, 1.15), (-43, 0.62)],
    [(52, 0.1), (38, 0.5), (18, 0.62), (12, 1.0), (-16, 1.0), (-21, 0.7), (-27, 0.7), (-31, 0.95), (-43, 0.8)],
    [(30, 0.14), (52, 0.2), (40, 0.55), (12, 0.75), (-4, 0.75), (-22, 1.2), (-34, 1.2), (-37, 0.7), (-43, 0.62)],
)
"""One side of each hull, with its width in beams."""


def _canopy(x: float, length: float, half: float) -> list[Part]:
    back = x - length
    return whole("light", [(x, half * 0.35), (x - length * 0.45, half), (back + 1.5, half), (back, half * 0.5)])


def _plain(plan: ShipPlan) -> Hull:
    beam = 9 + plan.size * 1.5
    parts = pair("lower", [(2, beam * 0.6), (-30, beam + 13), (-41, beam + 13), (-32, beam * 0.6)], is_rounded=True)
    parts += whole("hull", [(46, 1), (24, beam * 0.6), (-14, beam), (-32, beam * 0.9), (-38, beam * 0.55)])
    return Hull(parts, [(-38, 0)], beam, [(10, 0), (-8, 0), (-24, 0)], [(-30, beam + 12)], (-14, beam))


def _fighter(plan: ShipPlan) -> Hull:
    wing = _WINGS[plan.style]
    tip = max(x for x, y in wing if y == 36)
    parts: list[Part] = []
    for x, y in [(tip - 12, 35.5), (-8, 13)][: (plan.guns + 1) // 2]:
        parts += pair("hull", block(x, x + 34, y, 1.3))
    for y in (22, 28)[: (plan.launchers + 1) // 2]:
        parts += pair("hull", pod(-14, tip + 22 - (y - 22), y, 2.1))
    parts += pair("lower", wing, is_rounded=True)
    parts += pair("hull", pod(tip - 16, tip + 6, 35.5, 2.6))
    parts += pair("hull", pod(-32, 4, 9, 4.4), is_rounded=True)
    parts += whole("hull", [(48, 0.4), (38, 3), (14, 6.2), (-8, 7.5), (-26, 6.5), (-33, 4.5)])
    parts += _canopy(25, 21, 3.4)
    return Hull(parts, [(-32, 9)] if plan.engines > 1 else [(-33, 0)], 0, flank=(-14, 7))


def _courier(plan: ShipPlan) -> Hull:
    reach = 20 + plan.style * 1.5
    lead = (4, -8, 12, -2)[plan.style]
    parts = pair("lower", [(lead + 8, 8), (-12, reach), (-28, reach), (-20, 7)], is_rounded=True)
    parts += pair("hull", pod(-39, lead, reach, 5), is_rounded=True)
    parts += whole("hull", [(50, 0.5), (38, 6), (18, 11.5), (-4, 12), (-24, 8), (-36, 2.5)])
    parts += _canopy(37, 15, 4.4)
    for x in range(3):
        parts += pair("light", block(8 - x * 6, 11.6 - x * 6, 8, 1.1))
    return Hull(parts, [(-39, reach)], 0, [(-14, 0), (6, 0)], [(-12, reach - 7.5)], (-8, 10))


def _shuttle(plan: ShipPlan) -> Hull:
    parts = pair("lower", [(4, 14), (-20, 29), (-31, 29), (-28, 14)], is_rounded=True)
    parts += whole("hull", [(40, 6), (28, 15), (8, 18), (-26, 18), (-32, 13)])
    parts += whole("light", [(34, 4.5), (26, 11), (20, 11), (22, 0)])
    parts += [Part("lower", block(-22, 8, 0, 6 + plan.style, 2.5))]
    return Hull(parts, [(-32, 0)], 24, flank=(-10, 17))


def _pod(_plan: ShipPlan) -> Hull:
    parts = pair("lower", block(-24, -6, 25, 5, 2))
    parts += whole("hull", [(30, 9), (22, 14), (-14, 27), (-22, 27)])
    parts += [Part("lower", block(-28, -21, 0, 23, 3)), Part("light", disc(6, 0, 7.5))]
    return Hull(parts, [(-28, 0)], 16, flank=(-8, 22))


def _explorer(plan: ShipPlan) -> Hull:
    head = 12 + plan.size
    parts = [Part("lower", block(-36, 46, 0, 3))]
    parts += [Part("lower", [*arc(58, 0, 17, 0.36, 0.64, 12), *arc(64, 0, 20, 0.61, 0.39, 12)])]
    parts += [Part("hull", block(42, 52, 0, 1))]
    parts += [Part("hull", block(-12, -9, 0, 24 + plan.size * 2))]
    for panel in range(2 + plan.size // 4):
        parts += pair("lower", block(-19, -2, 13 + panel * 9.2, 4.1))
    parts += [Part("hull", block(-16, -5, 0, 6.5, 2))]
    parts += whole("hull", [(-20, 4), (-25, 11), (-38, 11), (-42, 8)])
    is_round = plan.style % 2 == 0
    parts += [Part("hull", disc(19, 0, head) if is_round else block(19 - head, 19 + head, 0, head, head * 0.58))]
    parts += [Part("light", [*arc(19, 0, head - 3, -0.13, 0.13, 8), *arc(19, 0, head - 6.5, 0.13, -0.13, 8)])]
    return Hull(parts, [(-42, 0)], 16, [(15, 0), (-31, 0)], [(-33, 13.5)], (-30, 10))


def _transport(_plan: ShipPlan) -> Hull:
    parts = pair("lower", [(9, 8), (4, 26), (-8, 26), (-11, 8)])
    parts += pair("hull", block(-17, 13, 29, 6, 3))
    parts += pair("light", block(8, 10.5, 29, 3.4))
    parts += whole("hull", [(50, 2), (44, 6.5), (35, 7), (31, 4), (21, 5), (13, 13), (-13, 14), (-19, 9)])
    parts += [Part("hull", disc(-28, 0, 15)), Part("lower", block(-24, -19, 0, 16, 1.5))]
    parts += [Part("light", [*arc(-28, 0, 12, 0.32, 0.68, 10), *arc(-28, 0, 7.5, 0.68, 0.32, 10)])]
    parts += [Part("lower", block(-10, 9, 0, 5, 2))]
    parts += _canopy(46, 7, 3.4)
    return Hull(parts, [(-17, 29)], 0, [(0, 0)], [(-2, 17)], (-4, 12))


def _freighter(plan: ShipPlan) -> Hull:
    bays = min(max(plan.size, 2), 4)
    rows = 2 if plan.size > 3 else 1
    length = 54 / bays
    depth = 17 if rows == 1 else 11.5
    parts = [Part("hull", block(-34, 34, 0, 4))]
    for bay in range(bays):
        back = -26 + bay * length
        parts += [Part("hull", block(back + length / 2 - 1.6, back + length / 2 + 1.6, 0, depth * rows))]
        for row in range(rows):
            y = 4.6 + depth * (row + 0.5)
            is_tank = plan.style % 2 == 1 and bay == 0
            box = block(back + 1.5, back + length - 1.5, y, depth / 2 - 0.7, 4 if is_tank else 0.8)
            parts += pair("hull" if is_tank or (plan.style == 2 and (bay + row) % 2) else "lower", box)
    parts += whole("hull", [(48, 4), (42, 10), (32, 10), (29, 5)])
    parts += whole("light", [(45, 3), (41.5, 6.6), (39, 6.6), (41, 0)], is_rounded=False)
    parts += whole("hull", [(-27, 6), (-30, 13), (-40, 13), (-43, 10)])
    return Hull(parts, [(-43, 0)], 20, [(-35, 0), (20, 0)], [(36, 12.4)], (-35, 12))


def _warship(plan: ShipPlan) -> Hull:
    beam = 6.5 + plan.size * 2.9
    side = [(x, y * beam) for x, y in _WARSHIPS[plan.style]]
    parts: list[Part] = []
    if plan.size < 4:
        parts += pair("lower", [(-12, beam * 0.6), (-34, beam + 12), (-44, beam + 12), (-38, beam * 0.5)])
    parts += whole("hull", side, is_rounded=plan.size > 3)
    deck = [(19.0, beam * 0.11), (-3, beam * 0.29), (-31.5, beam * 0.4), (-38, beam * 0.29)]
    parts += whole("lower", deck)
    parts += whole("hull", [(-20, 2), (-24, beam * 0.36), (-31, beam * 0.36), (-33, 2)])
    parts += [Part("light", block(-26.5, -24.2, 0, beam * 0.24))]
    centre: list[Point] = [(4, 0), (20, 0), (-11, 0)]
    turrets = [*centre[:2], (-6, beam * 0.72), (-29, beam * 0.8), centre[2]] if plan.size > 3 else centre
    return Hull(parts, [(-43, 0)], beam * 1.24, turrets, [(18, beam * 0.62)], (-18, beam))


def _colony(plan: ShipPlan) -> Hull:
    parts = [Part("hull", block(-36, 30, 0, 4.5))]
    for x, half in ((-15, 31), (2, 36), (17, 24))[: 2 + plan.style % 2]:
        parts += [Part("lower", rounded(block(x - 6, x + 6, 0, half), 5))]
        parts += [Part("hull", block(x - 7.5, x + 7.5, 0, 7, 2.5))]
        for y in range(12, half - 3, 6):
            parts += pair("light", block(x - 2.5, x + 2.5, y, 1.1))
    parts += [Part("hull", disc(35, 0, 13)), Part("light", [*arc(35, 0, 9.5, -0.2, 0.2, 10), (39, 0)])]
    parts += whole("hull", [(-26, 5), (-31, 13), (-40, 13), (-43, 10)])
    return Hull(parts, [(-43, 0)], 20, [(-35, 0), (2, 0)], [(-35, 15.4)], (-35, 12))


def _miner(_plan: ShipPlan) -> Hull:
    teeth: list[Point] = [(38, 11), (36, 16), (31, 10.5), (28, 16), (23, 10), (19, 14), (14, 8)]
    parts = pair("lower", [(8, 22), (26, 27), (42, 20), (49, 8), *teeth])
    parts += whole("hull", [(32, 0), (16, 7)], is_rounded=False)
    parts += whole("hull", [(17, 12), (10, 24), (-6, 24), (-10, 20), (-32, 20), (-39, 13)])
    for x in (-24, -11):
        parts += pair("lower", disc(x, 10, 6))
    parts += [Part("light", block(7, 10.5, 0, 8, 1))]
    return Hull(parts, [(-39, 0)], 26, [(-1, 13)], [(-22, 22.4)], (-20, 19))


def _station(plan: ShipPlan) -> Hull:
    spokes = (6, 4, 6, 8)[plan.style]
    parts: list[Part] = []
    for spoke in range(spokes):
        start, end = spoke / spokes, (spoke + 1) / spokes
        parts += [Part("lower", [*arc(0, 0, 41, start, end, 8), *arc(0, 0, 31, end, start, 8)])]
    for spoke in range(spokes):
        parts += [Part("hull", turned(block(10, 34, 0, 2.6), spoke / spokes))]
        parts += [Part("hull", turned(block(28, 48, 0, 6.5, 2.5), spoke / spokes))]
    parts += [Part("hull", disc(0, 0, 12 + plan.size)), Part("light", disc(0, 0, 5.5))]
    mounts = [turned([(37, 0)], spoke / spokes)[0] for spoke in range(spokes // 2 + 1)]
    return Hull(parts, turrets=[(x, round(y, 6)) for x, y in mounts], flank=(0, 13))


def _creature(_plan: ShipPlan) -> Hull:
    fins = pair("lower", rounded([(26, 10), (8, 30), (-16, 44), (-4, 22), (-6, 8)], 14))
    fins += pair("lower", rounded([(-30, 0), (-40, 14), (-53, 20), (-46, 6), (-46, 0)], 8))
    body = whole("hull", [(50, 5), (38, 17), (12, 17), (-18, 7), (-48, 1)])[0]
    parts = [*fins, Part("hull", rounded(body.points, 14)), *pair("light", disc(36, 9, 2.2))]
    parts += [Part("lower", disc(22 - spot * 9, 0, 3.4 - spot * 0.45)) for spot in range(5)]
    return Hull(parts)


HULLS: dict[Role, Callable[[ShipPlan], Hull]] = {
    "plain": _plain,
    "fighter": _fighter,
    "pod": _pod,
    "shuttle": _shuttle,
    "courier": _courier,
    "explorer": _explorer,
    "transport": _transport,
    "freighter": _freighter,
    "warship": _warship,
    "colony": _colony,
    "miner": _miner,
    "station": _station,
    "creature": _creature,
}
