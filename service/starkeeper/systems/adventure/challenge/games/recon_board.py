"""The Reconnaissance board: a start ring and five range bands, of six circles each (ruling `recon-board`)."""

GOAL = 5
PLACES = 6


def ring(band: int) -> list[str]:
    return [f"{band}-{place}" for place in range(1, PLACES + 1)]


def band_of(circle: str) -> int:
    return int(circle[0])


def distance(one: str, other: str) -> int:
    around = abs(int(one[2]) - int(other[2]))
    return abs(band_of(one) - band_of(other)) + min(around, PLACES - around)


CIRCLES = [circle for band in range(GOAL, -1, -1) for circle in ring(band)]
NEIGHBOURS = {circle: [other for other in CIRCLES if distance(circle, other) == 1] for circle in CIRCLES}
"""The circles next to each circle, with the innermost first."""
