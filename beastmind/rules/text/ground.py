"""Fitting a map to the page. Lengths are in the units of a picture that is WIDTH across."""

from itertools import combinations
from math import ceil, cos, floor, hypot, sin
from typing import NamedTuple

from beastmind.rules.text.field import Map

WIDTH, LOWEST, HIGHEST = 600, 380, 440
MARKER = 25  # its radius
LEAST_SPAN = 14  # in the map's own unit
GRID_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
MOST_LINES, SPREADING_PASSES = 16, 30

Point = tuple[float, float]


class Ground(NamedTuple):
    map: Map
    height: float
    west: float  # of the top left corner, in the map's own unit
    north: float
    scale: float  # the length of one of that unit
    step: int  # between the lines of the grid
    markers: dict[str, Point]  # moved apart where they would overlap

    def place(self, x: float, y: float) -> Point:
        return round((x - self.west) * self.scale, 1), round((self.north - y) * self.scale, 1)

    @property
    def grid_origin(self) -> Point:
        step = self.step
        return self.place(floor(self.west / step) * step, ceil(self.north / step) * step)


def _spread(points: dict[str, Point], height: float) -> dict[str, Point]:
    # A small offset for each parts those who are on one spot, or in one line.
    spots = [[x + cos(2.4 * at), y + sin(2.4 * at)] for at, (x, y) in enumerate(points.values())]
    for _ in range(SPREADING_PASSES):
        overlaps = False
        for one, other in combinations(spots, 2):
            across, down = other[0] - one[0], other[1] - one[1]
            if (gap := hypot(across, down)) < 2 * MARKER:
                push, overlaps = (2 * MARKER + 3 - gap) / 2 / max(gap, 0.01), True
                one[:] = one[0] - across * push, one[1] - down * push
                other[:] = other[0] + across * push, other[1] + down * push
        if not overlaps:
            break
    return {
        name: (
            round(min(max(x, MARKER), WIDTH - MARKER)),
            round(min(max(y, MARKER), height - MARKER)),
        )
        for name, (x, y) in zip(points, spots, strict=True)
    }


def ground_of(drawn: Map) -> Ground:
    """It shows everyone, and any area that matters, with room around them."""
    points = [*drawn.spots.values()]
    points += [
        (one.x + way * one.radius, one.y + way * one.radius)
        for one in drawn.areas
        for way in (-1, 1)
    ]
    xs, ys = zip(*points, strict=True)
    across = max(LEAST_SPAN, 1.25 * (max(xs) - min(xs)) + 6)
    along = 1.25 * (max(ys) - min(ys)) + 6
    scale = min(WIDTH / across, HIGHEST / along)
    height = round(max(LOWEST, along * scale))
    west, north = (max(xs) + min(xs) - WIDTH / scale) / 2, (max(ys) + min(ys) + height / scale) / 2
    step = next((one for one in GRID_STEPS if WIDTH / scale / one <= MOST_LINES), GRID_STEPS[-1])
    ground = Ground(drawn, height, west, north, scale, step, {})
    placed = {name: ground.place(*spot) for name, spot in drawn.spots.items()}
    return ground._replace(markers=_spread(placed, height))
