"""Pave a site."""

from math import ceil

import shapely

from tileprint.model.paving import Laid, Paving, yard_of
from tileprint.model.site import Site
from tileprint.model.tile import Piece, Tile, TileShape
from tileprint.model.yard import Yard
from tileprint.solvers.recursive import RecursiveTiling


def pave(site: Site, piece: Piece, *, start: int = 1, effort: float = 1.0) -> Paving:
    """Lay the pattern over the site, and cut it at the edges."""
    cell = float(site.cell.mm)
    left, top, right, bottom = site.paving.bounds
    for x, y in [each.contour.corners[0] for each in site.obstacles if each.takes_square][:1]:
        left, top = left - (left - x) % cell, top - (top - y) % cell
    rows, cols = ceil((bottom - top) / cell), ceil((right - left) / cell)
    yard = yard_of(site, (left, top), rows, cols)
    side = 2 << max(rows, cols).bit_length()
    if piece is Piece.TROMINO:
        hole = (*yard.statues, (side - 1, side - 1))[0]
        tiles = RecursiveTiling(Yard(side, side, (hole,))).tiles_in(yard.box)
    else:
        flat = TileShape.HORIZONTAL
        tiles = [Tile(0, r, c, flat) for r in range(rows) for c in range(-(r % 2), cols, 2)]
    laid = []
    shapely.prepare(site.paving)
    for tile in sorted(tiles, key=lambda tile: tile.cells[-1]):
        whole = shapely.union_all(
            [
                shapely.box(
                    left + c * cell, top + r * cell, left + (c + 1) * cell, top + (r + 1) * cell
                )
                for r, c in tile.cells
            ]
        )
        if site.paving.covers(whole):
            laid.append(Laid(tile[1:]))
            continue
        for part in shapely.get_parts(whole.intersection(site.paving).simplify(1e-6)):
            if part.area > 1e-3:
                rings = tuple(tuple(ring.coords[:-1]) for ring in shapely.get_rings(part))
                laid.append(Laid(tile[1:], rings))
    return Paving(site, (left, top), yard, piece, laid, start)
