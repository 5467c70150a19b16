"""The two square lines that a crew sets out from, and the diagonal that checks them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress, product

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.model.outline import LABEL_SPOTS
from tileprint.model.sites.contour import Point
from tileprint.model.sites.geometry import lines_in
from tileprint.model.sites.site import SLACK, Site
from tileprint.model.tiling import Tiling
from tileprint.units import INCH

_METRIC_STEPS = (6000, 5000, 4000, 3000, 2000, 1500, 1000, 800, 600, 500, 400, 300, 200, 100, 50)
_INCH_STEPS = (240, 180, 120, 96, 72, 60, 48, 36, 24, 12, 6, 3)
"""The check is a 3-4-5 triangle in one of these steps, so that all its sides are round."""
_LINES_TRIED = 12
_ROUND_LABEL = 0.45
"""In squares."""
_FROM_EDGE = 1.5
"""In squares: nearer lines would run through the cut tiles."""


@dataclass(frozen=True)
class Baselines:
    """Line A runs across and line B down, each along the middles of joints."""

    crossing: Point
    legs: Point | None
    """From the crossing to the check marks: along A, and along B. None if there is no room."""

    @property
    def diagonal(self) -> float:
        return math.hypot(*self.legs or ())

    @property
    def points(self) -> list[Point]:
        """The crossing, and any marks: on A, and on B."""
        x, y = self.crossing
        return [(x, y), (x + self.legs[0], y), (x, y + self.legs[1])] if self.legs else [(x, y)]

    def are_clear_on(self, site: Site) -> bool:
        """Whether the crossing and the triangle that checks it lie on the site's paving."""
        check = shapely.LinearRing(self.points) if self.legs else shapely.Point(self.crossing)
        return site.region.covers(check)

    def moved_from(self, old: "Baselines") -> list[bool]:
        """Whether the crossing's x has changed, and whether its y has."""
        return [abs(a - b) > SLACK for a, b in zip(self.crossing, old.crossing, strict=True)]


def baselines_for(
    site: Site, origin: Point, tiles: Tiling, old: Baselines | None = None
) -> Baselines:
    """Long, unbroken lines near the datum, with a large triangle clear of obstacles.

    Each of the `old` lines stays, if a triangle can be found on it.
    """
    area = site.region
    left, top, right, bottom = site.outline.bounds
    cell = float(site.cell.mm)
    xs = _grid_lines(left, right, origin[0], cell)
    ys = _grid_lines(top, bottom, origin[1], cell)
    if old:
        xs, ys = [old.crossing[0], *xs], [old.crossing[1], *ys]
    field = area.buffer(-0.9 * cell)  # Clear of the cut tiles.
    across = {y: _longest_run(field, (left, y), (right, y)) for y in ys}
    down = {x: _longest_run(field, (x, top), (x, bottom)) for x in xs}
    inches = [float(step * INCH) for step in _INCH_STEPS]
    steps = inches if site.cell.imperial else list(map(float, _METRIC_STEPS))
    steps = [step for step in steps if 3 * step < min(site.outline.size)]

    clear = area.buffer(-cell / 4)
    shapely.prepare(clear)

    spots = {(top + LABEL_SPOTS[s][0], left + LABEL_SPOTS[s][1]) for _, top, left, s in tiles}

    def is_labeled(point: Point) -> bool:
        row, col = (point[1] - origin[1]) / cell, (point[0] - origin[0]) / cell
        near = ((math.floor(row) + 0.5, round(col)), (round(row), math.floor(col) + 0.5))
        return any(spot in spots and math.dist(spot, (row, col)) < _ROUND_LABEL for spot in near)

    def merit(lines: Baselines) -> tuple[float, ...]:
        x, y = lines.crossing
        runs = round(across[y] / cell + 1) * round(down[x] / cell + 1)
        kept = lines.moved_from(old).count(False) if old and lines.legs else 0
        return kept, runs * math.sqrt(lines.diagonal), runs, -math.hypot(x, y)

    return max(
        (Baselines(at, _legs(clear, at, steps, is_labeled)) for at in product(xs, ys)), key=merit
    )


def _grid_lines(low: float, high: float, origin: float, cell: float) -> list[float]:
    first = math.ceil((low - origin) / cell + _FROM_EDGE)
    last = math.floor((high - origin) / cell - _FROM_EDGE)
    indexes = range(first, last + 1) or [round(((low + high) / 2 - origin) / cell)]
    return [origin + index * cell for index in indexes[:: math.ceil(len(indexes) / _LINES_TRIED)]]


def _longest_run(area: BaseGeometry, start: Point, end: Point) -> float:
    runs = lines_in(area.intersection(shapely.LineString([start, end])))
    return max((run.length for run in runs), default=0)


def _legs(
    area: shapely.Geometry, crossing: Point, steps: list[float], is_labeled: Callable[[Point], bool]
) -> Point | None:
    """The largest triangle that lies in `area`, and has no tile's label on a mark."""
    x, y = crossing
    choices = [
        (step * along_a * right, step * along_b * down)
        for step, right, down in product(steps, (1, -1), (1, -1))
        for along_a, along_b in ((4, 3), (3, 4))
    ]
    triangles = [[(x, y), (x + a, y), (x, y + b), (x, y)] for a, b in choices]
    clear = shapely.covers(area, shapely.linestrings(triangles)) if triangles else ()
    fitting = compress(choices, clear)
    return next(
        ((a, b) for a, b in fitting if not (is_labeled((x + a, y)) or is_labeled((x, y + b)))), None
    )
