"""A part of a site at a size on paper."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.shapes import Point
from tileprint.model.sites.geometry import area_of
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.setting_out import has_real_datum
from tileprint.model.yard import Square
from tileprint.sheets.picture.view import Sides, View

DATUM_SIZE = 1.4
_NEAR_ON_PAPER = 15.0
_NEAR_SHARE = 1 / 3
"""Limits on how far from the yard a datum is drawn, since a far one leaves the plan little room.

It must be within `_NEAR_ON_PAPER` millimeters on paper, or this share of the outline's longer side.
"""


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
        """Return where an x and y of the site is on paper."""
        x, y = self._datum
        return x + point[0] * self.shrink, y + point[1] * self.shrink

    def polygon(self, ring: Iterable[Point], *holes: Iterable[Point]) -> shapely.Polygon:
        shell, *inner = (shapely.linearrings([*map(self.place, r)]) for r in (ring, *holes))
        return shapely.Polygon(shell, inner)

    @cached_property
    def outline(self) -> shapely.Polygon:
        outline = self.polygon(self.paving.site.outline.points)
        shapely.prepare(outline)
        return outline

    @cached_property
    def obstacles(self) -> list[shapely.MultiPolygon]:
        """The part of each statue and block that is inside the walls."""
        areas = (self.polygon(each.contour.points) for each in self.paving.site.obstacles)
        return [area_of(area & self.outline) for area in areas]

    @cached_property
    def paved(self) -> BaseGeometry:
        paved = shapely.transform(
            self.paving.site.region, lambda xy: xy * self.shrink + self._datum
        )
        shapely.prepare(paved)
        return paved

    @cached_property
    def window(self) -> shapely.Polygon:
        """The rectangle at which the picture is cut off."""
        left, top, right, bottom = self.reach
        return shapely.box(-left, -top, self.width + right, self.height + bottom)

    @cached_property
    def reach(self) -> Sides:
        """How far the picture passes its box.

        A whole site ends at its outline, and a part of a site ends one square beyond its box.
        """
        if not self.is_whole:
            return Sides(*[self.pitch] * 4)
        left, top, right, bottom = self.outline.bounds
        return Sides(-left, -top, right - self.width, bottom - self.height)

    @cached_property
    def datum(self) -> shapely.Point | None:
        """The datum's place on paper, or None if it is far off or marks nothing on the ground."""
        if not has_real_datum(self.paving.site):
            return None
        point = shapely.Point(self._datum)
        near = max(_NEAR_ON_PAPER, _NEAR_SHARE * max(self.paving.site.outline.size) * self.shrink)
        is_near = self.outline.envelope.distance(point) <= near
        return point if is_near and (self.is_whole or self.window.contains(point)) else None

    @cached_property
    def _datum(self) -> Point:
        return self.point(self.paving.corner((0, 0)))
