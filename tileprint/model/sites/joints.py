"""Take the joints off a cut piece, whose stored sides run along the middles of the joints."""

from functools import cache

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tileprint.model.sites.contour import Point
from tileprint.model.sites.paving import Paving
from tileprint.model.tile import OFFSETS
from tileprint.model.yard import Box, Square

_STRAIGHT = 0.02
"""A corner within this many millimeters of the line between its neighbors is dropped."""


def less_joints(paving: Paving, number: int) -> list[Polygon]:
    """Return the parts of a cut piece without its joints, largest first.

    They are measured from the top left of the tile's box.
    """
    tile, site = paving.tile(number), paving.site
    cell, joint = float(site.cell.mm), float(site.joint)
    corner, squares = paving.point((tile.top, tile.left)), OFFSETS[tile.shape]

    cut = shapely.transform(paving.polygon(number), lambda points: points - corner)

    def is_cut_off(square: Square) -> bool:
        """Return whether the piece stays out of a square, but needs a joint along its side."""
        if cut.intersects(blank((square,), cell, joint + _STRAIGHT)):
            return False
        place = Box(tile.top + square[0], tile.left + square[1], 1, 1)
        runs_along = cut.intersection(blank((square,), cell, -joint)).length > 10 * joint
        return runs_along or any(other != tile for other in paving.tiles_in(place))

    kept = tuple(square for square in squares if not is_cut_off(square))
    left = cut.intersection(blank(kept or squares, cell, joint))
    whole = blank(squares, cell, joint)
    parts = [_without_steps(part, whole, joint / 2 + _STRAIGHT) for part in _parts(left)] or _parts(
        cut
    )
    return [parts[0], *(part for part in parts[1:] if part.buffer(-site.crumb / 2).area)]


@cache
def blank(squares: tuple[Square, ...], cell: float, joint: float) -> Polygon:
    """Return the shape of a tile on `squares`, less half a joint all round."""
    boxes = [shapely.box(c * cell, r * cell, (c + 1) * cell, (r + 1) * cell) for r, c in squares]
    return shapely.union_all(boxes).simplify(_STRAIGHT).buffer(-joint / 2, join_style="mitre")


def _without_steps(part: Polygon, tile: Polygon, highest: float) -> Polygon:
    """Return `part` without a tiny step where a cut nearly lines up with the tile's edge.

    The cut then goes on straight from that edge. A step is tiny if it is no higher than `highest`.
    """
    ring: list[Point] = [(point[0], point[1]) for point in part.exterior.coords[:-1]]
    for index in range(len(ring) if len(ring) > 4 else 0):
        before, start, end, after = (ring[index - back] for back in (3, 2, 1, 0))
        if 0 < abs(complex(*end) - complex(*start)) <= highest:
            for sawn, across in (((before, start), end), ((after, end), start)):
                strip = shapely.MultiPoint([*sawn, across]).envelope
                side = shapely.LineString(sawn)
                is_thin = strip.area <= side.length * highest
                is_sawn = not tile.exterior.buffer(_STRAIGHT).covers(side)
                if is_thin and is_sawn and strip.area and part.buffer(_STRAIGHT).covers(strip):
                    rest = part.difference(strip.buffer(_STRAIGHT / 10, join_style="mitre"))
                    return next(iter(_parts(rest)), part)
    return part


def _parts(geometry: BaseGeometry) -> list[Polygon]:
    """Return a geometry's polygons, largest first, each running clockwise as it is drawn."""
    parts = (part.simplify(_STRAIGHT) for part in shapely.get_parts(geometry) if part.area)
    return sorted(map(shapely.orient_polygons, parts), key=lambda part: -part.area)
