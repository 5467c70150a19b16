"""What makes a cut piece a poor one. Lengths are in the unit of `cell`."""

import shapely
from shapely.geometry.base import BaseGeometry

THIN = 0.25
"""A neck or a nib narrower than this part of a square may snap."""

_ROUNDING = 1e-4
_LONGEST_TIP = 1.5 * THIN
"""From a piece's thick part. It allows a corner of 39°, or a nib as long as `THIN`."""


def is_under(share: float, least: float) -> bool:
    """Whether a part of a tile is less than `least`, by more than rounding could explain."""
    return share < least - _ROUNDING


def is_small(share: float) -> bool:
    return is_under(share, 1 / 3)


def is_fragile(piece: BaseGeometry, cell: float) -> bool:
    """Whether a piece has a thin neck, a thin nib, a sharp tip, or a thin wall round a hole."""
    thick = shapely.buffer(piece, (_ROUNDING - THIN / 2) * cell, quad_segs=3)
    return bool(
        thick.is_empty
        or shapely.get_num_geometries(thick) > 1
        or shapely.get_num_interior_rings(thick) < shapely.get_num_interior_rings(piece)
        or shapely.hausdorff_distance(piece, thick) > _LONGEST_TIP * cell
    )
