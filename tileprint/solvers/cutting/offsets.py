"""Where the grid may lie. Only walls that run along it care much, so x and y are judged apart."""

from collections import defaultdict
from itertools import pairwise, product
from math import ceil

import shapely

from tileprint.model.sites.pieces import THIN
from tileprint.model.sites.site import SLACK, Site
from tileprint.model.sites.site_grid import SiteGrid
from tileprint.model.tile import Piece

_SPREAD = 8
"""Offsets that are tried across a square, besides those that put a joint on a wall."""
_LONGEST_WALLS = 12
_Walls = dict[tuple[float, int], float]
"""The squares of wall at each place, by the side that the paving is on: 1 after it, -1 before."""


def grids(site: Site, piece: Piece) -> list[SiteGrid]:
    """Grids that cover the site, from the one that promises the fewest cuts."""
    fixed = [each.contour.bounds for each in site.obstacles if each.takes_square]
    if fixed:
        return [_grid(site, *fixed[0][:2])]
    pairs = product(enumerate(_lines(site, piece, 0)), enumerate(_lines(site, piece, 1)))
    ranked = sorted((x[0] + y[0], i + j, x[1], y[1]) for (i, x), (j, y) in pairs)
    return [_grid(site, x, y) for _, _, x, y in ranked]


def _grid(site: Site, x: float, y: float) -> SiteGrid:
    """The least grid over the outline that has a corner at x and y."""
    cell = float(site.cell.mm)
    left, top, right, bottom = site.outline.bounds
    x, y = x - cell * ceil((x - left - SLACK) / cell), y - cell * ceil((y - top - SLACK) / cell)
    rows, cols = ceil((bottom - y - SLACK) / cell), ceil((right - x - SLACK) / cell)
    return SiteGrid(site, (round(x, 3) + 0.0, round(y, 3) + 0.0), rows, cols)


def _lines(site: Site, piece: Piece, axis: int) -> list[tuple[float, float]]:
    """Places for a line of the grid on one axis, each after its likely cost, from the cheapest."""
    cell = float(site.cell.mm)
    walls = _walls(site, axis)
    low, high = site.region.bounds[axis::2]
    if _is_symmetric(site, axis):
        places = [(low + high) / 2, (low + high + cell) / 2]
    else:
        longest = sorted(walls, key=walls.__getitem__, reverse=True)[:_LONGEST_WALLS]
        places = [place for place, _ in longest]
        # A joint a little way in from one wall may be what lets the opposite one go uncut too.
        places += [p + side * by for by in (site.crumb, -site.hair) for p, side in longest]
        places += [low + cell * step / _SPREAD for step in range(_SPREAD)]
    costs: dict[tuple[int, ...] | float, tuple[float, float]] = {}
    for line in places:
        strips = [(line - place) * side % cell for place, side in walls]
        each = [_strip_cost(site, piece, strip) for strip in strips]
        # Each wall counts a square longer, as a thin strip makes a nib where it turns a corner.
        cost = sum(price * (length + 1) for price, length in zip(each, walls.values(), strict=True))
        # Lines that leave the same walls uncut are all but the same line.
        uncut = tuple(index for index, value in enumerate(each) if not value)
        costs.setdefault(uncut or round(line % cell, 2), (round(cost, 6), line))
    return sorted(costs.values(), key=lambda found: found[0])


def _strip_cost(site: Site, piece: Piece, strip: float) -> float:
    """Roughly what each square of a wall adds, at the prices of the mending."""
    cell = float(site.cell.mm)
    if strip <= site.crumb + SLACK / 2 or strip >= cell - site.hair - SLACK / 2:
        return 0
    width = strip / cell
    # One tile takes two squares of a wide strip. A thin one needs a tile for each.
    if piece is Piece.DOMINO:
        return (5 if width >= 1 / 2 else 10) + 5 * (1 - width)
    return 5 + 3 * (1 - width) if width >= THIN else 24 - 3 * width


def _walls(site: Site, axis: int) -> _Walls:
    walls: _Walls = defaultdict(float)
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(site.region))):
        for start, end in pairwise(ring.coords):
            run = end[1 - axis] - start[1 - axis]
            if abs(end[axis] - start[axis]) < SLACK < abs(run):
                side = 1 if (run > 0) == (axis == 1) else -1
                walls[round(start[axis], 4), side] += abs(run) / float(site.cell.mm)
    return walls


def _is_symmetric(site: Site, axis: int) -> bool:
    """Whether the paving is its own mirror image, as nearly as a tape can tell."""
    low, high = site.region.bounds[axis::2]
    flip, shift = ((-1, 1), (low + high, 0)) if axis == 0 else ((1, -1), (0, low + high))
    mirrored = shapely.transform(site.core, lambda points: points * flip + shift)
    return site.region.covers(mirrored)
