"""Find a site's arcs again in a cut piece, which holds only their chords."""

import cmath
import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sites.site import Site

_OFF_CIRCLE = 0.2
"""Millimeters that a chord may stray from its arc, rounding in a saved plan included."""
_OFF_PER_GAP = 0.0025
"""Further millimeters of stray for each millimeter of gap, as an offset moves corners farther."""
_LEAST_RISE = 0.4
"""An arc that rises fewer millimeters than this from its chord is cut straight."""
_WELL_SET = 2.5
"""Up to this many radians, an arc's ends and radius fix its angle. Nearer π, they do so badly."""


class _Circle(NamedTuple):
    center: complex
    radius: float


class Arcs:
    """The circles that the edge of a site's paving can follow."""

    def __init__(self, site: Site):
        gap = float(site.gap)
        contours = [site.outline, *(obstacle.contour for obstacle in site.obstacles)]
        arcs = [side for contour in contours for side in contour.sides if side.bulge]
        circles = (
            _Circle(complex(*(round(mm, 4) for mm in arc.center)), round(arc.radius + by, 4))
            for arc in arcs
            for by in (gap, -gap)
        )
        self._circles = [circle for circle in dict.fromkeys(circles) if circle.radius > 0]
        self._slack = _OFF_CIRCLE + gap * _OFF_PER_GAP

    def contour(self, ring: Sequence[Point]) -> Contour:
        """Return a ring as a contour, with an arc in place of each run of chords."""
        points = [complex(*point) for point in ring]
        reach = max(abs(point - points[0]) for point in points) + self._slack
        near = [c for c in self._circles if abs(abs(points[0] - c.center) - c.radius) <= reach]
        edges = [
            (start, end, self._under(start, end, near))
            for start, end in zip(points, [*points[1:], points[0]], strict=True)
        ]
        first = next((i for i, edge in enumerate(edges) if edge[2] != edges[i - 1][2]), 0)
        corners: list[complex] = []
        bulges: list[float] = []
        for circle, run in groupby(edges[first:] + edges[:first], key=lambda edge: edge[2]):
            chords = [edge[:2] for edge in run]
            if circle is None:
                corners += [start for start, _ in chords]
                bulges += [0.0] * len(chords)
            elif len(chords) == len(edges):
                return Contour.circle((circle.center.real, circle.center.imag), 2 * circle.radius)
            else:
                corners.append(chords[0][0])
                bulges.append(_bulge(chords, circle))
        if len(corners) < 3 and not any(bulges):
            return Contour(tuple(ring))
        return Contour(tuple((corner.real, corner.imag) for corner in corners), tuple(bulges))

    def _under(self, start: complex, end: complex, circles: Sequence[_Circle]) -> _Circle | None:
        """Return the circle of which an edge is a chord, or None if the edge is on none."""
        probes = (start, end, (start + end) / 2)
        for circle in circles:
            if all(abs(abs(at - circle.center) - circle.radius) <= self._slack for at in probes):
                return circle
        return None


def _bulge(chords: Sequence[tuple[complex, complex]], circle: _Circle) -> float:
    center, span = circle.center, abs(chords[-1][1] - chords[0][0])
    angle = sum(cmath.phase((end - center) / (start - center)) for start, end in chords)
    if abs(angle) < _WELL_SET:  # The ends are a little off the circle: keep its true radius.
        angle = math.copysign(2 * math.asin(min(1, span / 2 / circle.radius)), angle)
    bulge = math.tan(angle / 4)
    return bulge if abs(bulge) * span / 2 >= _LEAST_RISE else 0.0
