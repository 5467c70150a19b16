"""Keep a revised site's walls where the earlier plan has them, if they have barely moved.

Taping a yard again shifts every corner a little. No cut tile should be lifted for that.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely

from tileprint.model.sites.contour import SLACK, Contour, Point, Side, saved_point
from tileprint.model.sites.site import Site
from tileprint.units import tape_step

_MOST_PLAY = 2
"""The most millimeters of a wall's move that the gap may take up."""
_LEAST_CROSSING = 0.2
"""Two walls fix the place of their corner if the sine of their angle is at least this."""


def play_of(site: Site) -> float:
    """Return the millimeters that a wall may move unnoticed: a tape's step, or a bit of the gap."""
    in_gap = min(float(site.gap), _MOST_PLAY)
    return min(max(float(tape_step(site.cell.imperial)), in_gap), site.crumb) + SLACK


def snapped(site: Site, earlier: Site) -> Site:
    """Return `site` with each wall that is within its play of an `earlier` one moved onto that."""
    play = play_of(site)
    former = _Walls([each.contour for each in earlier.obstacles], play)
    return replace(
        site,
        outline=_Walls([earlier.outline], play).snap(site.outline),
        obstacles=tuple(replace(o, contour=former.snap(o.contour)) for o in site.obstacles),
    )


class _Walls:
    """The sides of some earlier shapes, onto which a new shape's sides can be moved."""

    def __init__(self, contours: Sequence[Contour], play: float):
        self._contours, self._play = contours, play
        self._sides = [side for contour in contours for side in contour.sides]
        self._side_tree = shapely.STRtree([shapely.LineString(side[:2]) for side in self._sides])
        self._ring_tree = shapely.STRtree([shapely.LinearRing(each.points) for each in contours])

    def snap(self, contour: Contour) -> Contour:
        """Return a shape with its sides on these walls, wherever they are within the play."""
        ring = shapely.LinearRing(contour.points)
        band = ring.buffer(self._play, join_style="mitre")
        for index in self._ring_tree.query(band, "covers"):
            if (
                self._ring_tree.geometries[index]
                .buffer(self._play, join_style="mitre")
                .covers(ring)
            ):
                return self._contours[int(index)]
        walls = list(map(self._wall_under, contour.sides))
        corners = list(map(self._corner, contour.corners, [walls[-1], *walls[:-1]], walls))
        bulges = [(wall or side).bulge for wall, side in zip(walls, contour.sides, strict=True)]
        moved = Contour.of_sides(map(Side, corners, [*corners[1:], corners[0]], bulges))
        is_sound = len(moved.corners) == len(corners) and shapely.Polygon(moved.points).is_valid
        return moved if is_sound else contour

    def _wall_under(self, side: Side) -> Side | None:
        """Return the wall that a side all but lies on. A straight one may have another length."""
        near = self._side_tree.query(shapely.LineString(side[:2]), "dwithin", self._play)
        walls = [self._sides[index] for index in sorted(near)]
        walls += [wall.reversed() for wall in walls]
        wall = min(walls, key=lambda each: _stray(side, each), default=None)
        return wall if wall and _stray(side, wall) <= self._play else None

    def _corner(self, corner: Point, before: Side | None, after: Side | None) -> Point:
        """Return the place of a corner, given the walls that the sides at it are to lie on."""
        if before and before.bulge:
            return before.end
        if after and after.bulge:
            return after.start
        if before and after and abs(sine := (_way(after) / _way(before)).imag) >= _LEAST_CROSSING:
            crossing = complex(*after.start) - _way(after) * _aside(after.start, before) / sine
            return saved_point((crossing.real, crossing.imag))
        if not (wall := after or before):
            return corner
        foot = complex(*corner) - 1j * _way(wall) * _aside(corner, wall)
        end = min(wall[:2], key=lambda each: math.dist(each, corner))
        is_at_end = abs(foot - complex(*end)) <= self._play
        return end if is_at_end else saved_point((foot.real, foot.imag))


def _way(side: Side) -> complex:
    """Return the direction from a side's start to its end, as a number of size 1."""
    span = complex(*side.end) - complex(*side.start)
    return span / abs(span)


def _aside(point: Point, wall: Side) -> float:
    """Return the signed distance of a point from the endless line along a straight wall."""
    return ((complex(*point) - complex(*wall.start)) / _way(wall)).imag


def _stray(side: Side, wall: Side) -> float:
    """Return how far a side is from a straight wall's line, or from an arc's ends and middle."""
    if side.bulge or wall.bulge:
        return max(math.dist(side.at(share), wall.at(share)) for share in (0, 0.5, 1))
    return max(abs(_aside(end, wall)) for end in side[:2])
