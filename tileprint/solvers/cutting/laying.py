"""Turn groups of patches into tiles with their cuts, in the order to lay them."""

from collections.abc import Iterable
from math import dist

import shapely

from tileprint.model.sites.bonds import Bond
from tileprint.model.sites.contour import SLACK, Point
from tileprint.model.sites.paving import Laid, Rings
from tileprint.model.tile import OFFSETS, Placement, cells_of
from tileprint.solvers.cutting.patchwork import Group, Patch
from tileprint.solvers.cutting.prices import Prices

Placed = tuple[Patch, Laid]
"""The last patch that a tile covers, in reading order, and the tile."""


def in_order(tiles: Iterable[Placed]) -> list[Laid]:
    """Sort tiles by the last patch that each covers, in reading order.

    What lies below that patch is still bare then, so no tile goes into a closed gap.
    """
    return [laid for _, laid in sorted(tiles, key=lambda placed: placed[0])]


def uncut(placement: Placement) -> Placed:
    top, left, shape = placement
    down, right = OFFSETS[shape][-1]
    return (top + down, left + right, 0), Laid(placement)


def tile_for(group: Group, prices: Prices, bond: Bond | None) -> Placed:
    """Return the tile that covers a group. A piece of a `bond` is cut from that bond's tile."""
    if placement := prices.whole(group):
        return group[-1], Laid(placement)
    places = {bond.tile_on(patch[:2]) for patch in group} if bond else set()
    blank = places.pop() if len(places) == 1 else _blank(group, prices)
    return group[-1], Laid(blank, _rings(group, prices))


def _blank(group: Group, prices: Prices) -> Placement:
    """Return the whole tile to cut a group's piece from.

    Of the tiles that contain the piece, it is the one whose offcut covers the least paved area.
    """
    squares = {patch[:2] for patch in group}
    row, col, _ = group[0]
    fitting = []
    for shape in prices.piece.shapes:
        for top, left in [(row - down, col - right) for down, right in OFFSETS[shape]]:
            cells = cells_of((top, left, shape))
            if squares.issubset(cells):
                paved = sum(
                    prices.patchwork.size(prices.patchwork.patches(*cell)) for cell in cells
                )
                fitting.append((round(paved, 6), (top, left, shape)))
    return min(fitting)[1]


def _rings(group: Group, prices: Prices) -> Rings:
    grid = prices.patchwork.grid
    polygon = shapely.orient_polygons(prices.patchwork.polygon(group))
    return tuple(
        _corners([(x, y) for x, y in (points[:-1] * grid.cell + grid.origin).tolist()])
        for points in map(shapely.get_coordinates, shapely.get_rings(polygon))
    )


def _corners(points: list[Point]) -> tuple[Point, ...]:
    """Return a ring from its top left corner, without the points where it runs straight on."""
    for point in points.copy():
        index = points.index(point)
        before, after = points[index - 1], points[(index + 1) % len(points)]
        (x0, y0), (x1, y1), (x2, y2) = before, point, after
        aside = abs((x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0))
        if len(points) > 3 and aside <= SLACK / 10 * dist(before, after):
            del points[index]
    first = points.index(min(points, key=lambda point: (round(point[1], 3), point[0])))
    return (*points[first:], *points[:first])
