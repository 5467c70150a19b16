"""What a crew can hook a tape on, and the measurements that start there.

A corner of the outline, a wall and the center of a round yard are on the ground. The corner of a
box round the outline is not, and nor is a point where two short sides of a curve meet.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Literal, NamedTuple

import shapely

from tileprint.model.sites.baselines import Baselines, runs_of
from tileprint.model.sites.contour import SLACK, Contour, Point, Side
from tileprint.model.sites.geometry import polygons_in
from tileprint.model.sites.site import Obstacle, Site

_ON_LINE = 0.5
"""A point within this many millimeters of a line is on that line."""
_LEAST_CORNER = math.radians(10)
_SHARPEST_IN_CURVE = math.radians(40)
_LONGEST_IN_CURVE = 1 / 6
"""The longest side that can be part of a curve, as a share of the outline's longer extent."""
_FEWEST_IN_CURVE = 4
_MOST_CORNERS_LISTED = 12
_STEPS_ALONG_CURVE = 8
_STEPS = [factor * 10**power for power in range(7) for factor in (1, 2, 4)]
"""The distances between offsets, in squares."""
_LEAST_SLOPE = 0.6
"""An offset must meet its curve at an angle with at least this sine, or it locates nothing."""


class Zero(NamedTuple):
    """The point from which the sheets give every x and y."""

    kind: Literal["datum", "center", "crossing"]
    point: Point

    def to(self, point: Point) -> Point:
        return point[0] - self.point[0], point[1] - self.point[1]


class Tie(NamedTuple):
    """A measurement from something on the ground to one end of a baseline."""

    hook: Point
    """A corner of the outline, or the center of a round yard."""
    end: Point
    axis: int
    """0 for baseline A, which runs across, and 1 for B."""
    wall: Side | None
    """The straight wall that the tape lies along. With none, the tape is square to the baseline."""

    @property
    def length(self) -> float:
        across = 1 - self.axis
        square = abs(self.end[across] - self.hook[across])
        return math.dist(self.hook, self.end) if self.wall else square


class Offset(NamedTuple):
    """A measurement from a baseline to a curve, square to that baseline."""

    foot: Point
    end: Point
    axis: int
    """0 if the foot is on baseline A, and 1 if it is on B."""


def has_real_datum(site: Site) -> bool:
    """Return whether the datum is more than the top left of a box round the outline."""
    is_box_corner = math.hypot(*site.outline.bounds[:2]) < _ON_LINE
    return not is_box_corner or any(math.hypot(*at) < _ON_LINE for at in site.outline.points)


def zero_of(site: Site, lines: Baselines) -> Zero:
    if site.outline.is_circle:
        return Zero("center", site.outline.center)
    return Zero("datum", (0, 0)) if has_real_datum(site) else Zero("crossing", lines.crossing)


@lru_cache(maxsize=2)
def curves_of(outline: Contour) -> list[list[Side]]:
    """List the runs of short, nearly aligned sides, such as a spline becomes."""
    longest = _LONGEST_IN_CURVE * max(outline.size)

    def are_joined(before: Side, after: Side) -> bool:
        is_short = max(before.length, after.length) < longest
        return is_short and _turn(before, after) < _SHARPEST_IN_CURVE

    sides = outline.sides
    starts = [i for i in range(len(sides)) if not are_joined(sides[i - 1], sides[i])] or [0]
    twice = [*sides, *sides]
    runs = (twice[start:stop] for start, stop in pairwise([*starts, starts[0] + len(sides)]))
    return [run for run in runs if len(run) >= _FEWEST_IN_CURVE]


def walls_of(outline: Contour) -> list[Side]:
    """List the outline's walls: its sides, except a circle's and those in `curves_of`."""
    in_curves = {side for curve in curves_of(outline) for side in curve}
    return [] if outline.is_circle else [side for side in outline.sides if side not in in_curves]


def corners_of(outline: Contour) -> list[Point]:
    """List the corners that can be seen on the ground."""
    walls = set(walls_of(outline))
    return [
        after.start
        for before, after in pairwise([outline.sides[-1], *outline.sides])
        if _turn(before, after)
        >= (_LEAST_CORNER if walls & {before, after} else _SHARPEST_IN_CURVE)
    ]


def ties_of(site: Site, lines: Baselines) -> Iterator[Tie]:
    """Yield a tie for each end of each baseline. An outline with no corner gets offsets instead."""
    outline = site.outline
    corners = corners_of(outline)
    straight = [wall for wall in walls_of(outline) if not wall.bulge]
    for axis, run in enumerate(runs_of(site, lines.crossing)):
        for end in run:
            if outline.is_circle:
                yield Tie(outline.center, end, axis, None)
                continue
            along = [
                Tie(hook, end, axis, wall)
                for wall in straight
                if _is_on(end, wall)
                for hook in wall[:2]
                if hook in corners and abs(hook[1 - axis] - end[1 - axis]) > _ON_LINE
            ]
            ties = along or [Tie(hook, end, axis, None) for hook in corners]
            if ties:
                yield min(ties, key=lambda tie: math.dist(tie.hook, end))


def offsets_of(site: Site, lines: Baselines) -> Iterator[Offset]:
    """Yield a few offsets to each curve, at round distances from the baselines' crossing."""
    outline, cell = site.outline, float(site.cell.mm)
    if outline.is_circle:
        return
    for curve in curves_of(outline) if corners_of(outline) else [outline.sides]:
        points = [*(point for side in curve for point in side.points()), curve[-1].end]
        spans = [(min(places), max(places)) for places in zip(*points, strict=True)]
        longest = max(high - low for low, high in spans)
        step = next(cell * n for n in _STEPS if cell * n * _STEPS_ALONG_CURVE >= longest)
        for axis, (low, high) in enumerate(spans):
            zero = lines.crossing[axis]
            for index in range(
                math.ceil((low - zero) / step), math.floor((high - zero) / step) + 1
            ):
                station = zero + index * step
                foot = (station, lines.crossing[1]) if axis == 0 else (lines.crossing[0], station)
                for end in _crossings(points, axis, station):
                    if math.dist(foot, end) > _ON_LINE:
                        yield Offset(foot, end, axis)


def rectangle_sides(contour: Contour) -> Point | None:
    """Return the side lengths of a rectangle at any angle, or None if the shape is not one.

    The side that is nearer to level comes first.
    """
    if len(contour.corners) != 4 or contour.bulges:
        return None
    a, b, c, d = (complex(*corner) for corner in contour.corners)
    if max(abs(a + c - b - d), abs(abs(a - c) - abs(b - d))) > 2 * _ON_LINE:
        return None
    level, upright = sorted((b - a, c - b), key=lambda side: abs(side.imag / abs(side)))
    return abs(level), abs(upright)


def landmarks(obstacle: Obstacle) -> tuple[Literal["center", "corner", "edge"], Sequence[Point]]:
    """Return the points that locate an obstacle, and what kind of points they are."""
    contour = obstacle.contour
    if contour.is_circle or contour.is_rectangle:
        return "center", [contour.center]
    if len(contour.corners) <= _MOST_CORNERS_LISTED:
        return "corner", contour.corners
    extremes = product((min, max), (lambda at: at[0], lambda at: at[1]))
    return "edge", list(dict.fromkeys(pick(contour.points, key=key) for pick, key in extremes))


def uncut_gaps(site: Site, origin: Point) -> list[float]:
    """List the distances between a wall or an obstacle and the uncut edges of tiles along it.

    A cut edge leaves exactly the gap. An uncut edge stands half a joint behind a line of the grid.
    """
    cell, gaps = float(site.cell.mm), set()
    squares = [shapely.box(*each.contour.bounds) for each in site.obstacles if each.takes_square]
    for part in polygons_in(shapely.orient_polygons(site.region)):
        for ring in (part.exterior, *part.interiors):
            for start, end in pairwise((x, y) for x, y in ring.coords):
                side = Side(start, end)
                if not side.is_upright or side.length < cell / 2:
                    continue
                across = int(abs(end[0] - start[0]) > abs(end[1] - start[1]))
                inward = math.copysign(1, end[0] - start[0] if across else start[1] - end[1])
                to_grid = inward * math.remainder(origin[across] - start[across], cell)
                is_uncut = -site.hair - SLACK <= to_grid <= site.crumb + SLACK
                if is_uncut and not shapely.dwithin(shapely.Point(side.at(0.5)), squares, 1).any():
                    gaps.add(max(0.0, float(site.gap + site.joint / 2) + to_grid))
    return sorted(gaps)


def _turn(before: Side, after: Side) -> float:
    """Return the angle by which a line turns where one side ends and the next starts."""
    chords = [complex(*side.end) - complex(*side.start) for side in (before, after)]
    turn = cmath.phase(chords[1] / chords[0]) - (before.angle + after.angle) / 2
    return abs(math.remainder(turn, math.tau))


def _is_on(point: Point, wall: Side) -> bool:
    return shapely.LineString(wall[:2]).distance(shapely.Point(point)) < _ON_LINE


def _crossings(points: Sequence[Point], axis: int, at: float) -> Iterator[Point]:
    """Yield the places where a line through `points` has `at` as its x (axis 0) or its y."""
    for start, end in pairwise(points):
        run = end[axis] - start[axis]
        if (start[axis] <= at) != (end[axis] <= at) and abs(run) >= _LEAST_SLOPE * math.dist(
            start, end
        ):
            yield Side(start, end).at((at - start[axis]) / run)
