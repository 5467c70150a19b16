"""A part of a site at a size on paper."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.shapes import Point
from tileprint.model.sites.paving import Paving
from tileprint.model.yard import Square
from tileprint.sheets.picture.view import Sides, View

DATUM_SIZE = 1.4
_NEAR_ON_PAPER = 15.0
_NEAR_SHARE = 1 / 3
"""Of the outline's longer side. A datum farther off than both would leave the plan little room."""


@dataclass(frozen=True)
class SiteView(View):
    paving: Paving = field(kw_only=True)

    @property
    def is_whole(self) -> bool:
        return self.box == self.yard.box

    @property
    def outside(self) -> Collection[Square]:
        """No squares are left out of a site's marks: the scene cuts them off at the true edge."""
        return ()

    @cached_property
    def shrink(self) -> float:
        """Millimeters on paper for each real one."""
        return self.pitch / float(self.paving.site.cell.mm)

    def place(self, point: Point) -> Point:
        """Where an x and y of the site is."""
        x, y = self._datum
        return x + point[0] * self.shrink, y + point[1] * self.shrink

    def polygon(self, ring: Iterable[Point], *holes: Iterable[Point]) -> shapely.Polygon:
        shell, *inner = (list(map(self.place, each)) for each in (ring, *holes))
        return shapely.Polygon(shell, inner)

    @cached_property
    def outline(self) -> shapely.Polygon:
        return self.polygon(self.paving.site.outline.points)

    @cached_property
    def obstacles(self) -> list[shapely.Polygon]:
        return [self.polygon(each.contour.points) for each in self.paving.site.obstacles]

    @cached_property
    def paved(self) -> BaseGeometry:
        paved = shapely.transform(
            self.paving.site.region, lambda xy: xy * self.shrink + self._datum
        )
        shapely.prepare(paved)
        return paved

    @cached_property
    def window(self) -> shapely.Polygon:
        """What is drawn is cut off here."""
        left, top, right, bottom = self.reach
        return shapely.box(-left, -top, self.width + right, self.height + bottom)

    @cached_property
    def reach(self) -> Sides:
        """A whole site ends at its outline, or a square beyond it where an obstacle lies across."""
        if not self.is_whole:
            return Sides(*[self.pitch] * 4)
        near = self.outline.envelope.buffer(self.pitch, join_style="mitre")
        drawn = [self.outline, *shapely.intersection(self.obstacles, near)]
        left, top, right, bottom = map(float, shapely.total_bounds(drawn))
        return Sides(-left, -top, right - self.width, bottom - self.height)

    @cached_property
    def datum(self) -> shapely.Point | None:
        """Where it is drawn, if it is."""
        point = shapely.Point(self._datum)
        near = max(_NEAR_ON_PAPER, _NEAR_SHARE * max(self.paving.site.outline.size) * self.shrink)
        is_near = self.outline.envelope.distance(point) <= near
        return point if is_near and (self.is_whole or self.window.contains(point)) else None

    @cached_property
    def _datum(self) -> Point:
        return self.point(self.paving.corner((0, 0)))
