"""A site's tiles are measured from its true edges, and the cut ones have drawings."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import shapely

from tileprint.drawing.screen import Line, Spot
from tileprint.drawing.shapes import Point
from tileprint.model.sites.finished import piece_groups
from tileprint.model.sites.geometry import lines_in
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.site import SLACK
from tileprint.model.tile import reference_square
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.sites.cuts.piece import piece_panel
from tileprint.sheets.sites.tables import place
from tileprint.units import NO_BREAK

_LEAST_CORNER = math.radians(25)


def on_site(plan: StyledPlan, paving: Paving, pitch: float, spots: Sequence[Spot]) -> list[Spot]:
    look, sizes = plan.look, paving.site.sizes
    shrink, edges = pitch / float(sizes.cell), _Edges(paving.site.outline.points)
    cuts: dict[int, Line] = {}
    for group in piece_groups(paving, plan.box):
        name = look.say("cuts.mark", first=group.mark)
        cuts |= dict.fromkeys(group.numbers, Line(name, "", piece_panel(look, sizes, group.piece)))

    def taped(mm: float) -> str:
        return sizes.tape(mm) + ("" if sizes.imperial else f"{NO_BREAK}mm")

    def measured(spot: Spot) -> Spot:
        x, y = whole = paving.point(reference_square(paving.tile(spot.number)))
        if rings := paving.cuts.get(spot.number):
            x, y = _landmark(rings[0], whole)
            spot = spot._replace(
                at=(spot.at[0] + (x - whole[0]) * shrink, spot.at[1] + (y - whole[1]) * shrink),
                rings=tuple(
                    tuple(((a - x) * shrink, (b - y) * shrink) for a, b in ring) for ring in rings
                ),
                cut=cuts[spot.number],
            )
        facts = [
            Line(look.say("screen.from-top"), taped(edges.behind((x, y), axis=1))),
            Line(look.say("screen.from-left"), taped(edges.behind((x, y), axis=0))),
            Line(look.say("screen.from-datum"), place(look, paving.site, (x, y))),
        ]
        return spot._replace(facts=[*spot.facts, *facts])

    return list(map(measured, spots))


def _landmark(ring: Sequence[Point], wanted: Point) -> Point:
    """The point that locates a tile, or if that is cut off the piece's nearest sharp corner."""
    if shapely.LinearRing(ring).distance(shapely.Point(wanted)) <= SLACK:
        return wanted
    points = [complex(*point) for point in ring]
    sides = [end - start for start, end in pairwise([points[-1], *points, points[0]])]
    turns = (abs(cmath.phase(after * before.conjugate())) for before, after in pairwise(sides))
    corners = [point for point, turn in zip(ring, turns, strict=True) if turn >= _LEAST_CORNER]
    return min(corners or ring, key=lambda corner: math.dist(corner, wanted))


class _Edges:
    """An outline, to hook a tape on."""

    def __init__(self, points: Sequence[Point]):
        self._area = shapely.Polygon(points)
        self._starts = cache(self._find_starts)

    def behind(self, point: Point, axis: int) -> float:
        """How far the outline is from a point in it: straight left for axis 0, and up for 1."""
        along, across = point[axis], point[1 - axis]
        starts = [start for start in self._starts(axis, across) if start <= along + SLACK]
        return max(0, along - max(starts, default=along))

    def _find_starts(self, axis: int, across: float) -> list[float]:
        """Where a line of the tape enters the outline. It may run along a wall."""
        ends = [(end, across) for end in self._area.bounds[axis::2]]
        line = shapely.LineString([end[::-1] for end in ends] if axis else ends)
        runs = lines_in(line.intersection(self._area))
        spans = [run.bounds[axis::2] for run in runs]
        joined = {end for _, end in spans}
        return [start for start, _ in spans if start not in joined]
