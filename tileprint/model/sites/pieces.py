"""Tell whether a cut piece is too small or too fragile. Lengths are in the unit of `cell`."""

import shapely
from shapely.geometry.base import BaseGeometry

THIN = 0.25
"""A neck or a nib narrower than this part of a square may snap."""

_ROUNDING = 1e-4
_LONGEST_TIP = 1.5 * THIN
"""A sound piece's tips stay this near its thick part, as a 39° corner or a nib of `THIN` does."""
_SQUARE_TIP = 0.75 * THIN
"""A square corner's tip is just within this many squares of the thick part. A nib's is farther."""
_ONLY_A_NIB = 0.25
"""The fragility of a piece with only a short nib, where one that may break in two has 1."""
_LEAST_NIB = 0.1
"""A nib shorter than this part of a square may chip off unnoticed, so it does not count."""


def is_under(share: float, least: float) -> bool:
    """Return whether a part of a tile is less than `least`, by more than rounding could explain."""
    return share < least - _ROUNDING


def is_small(share: float) -> bool:
    return is_under(share, 1 / 3)


def is_fragile(piece: BaseGeometry, cell: float) -> bool:
    """Say whether a piece has a thin neck, a thin nib, a sharp tip, or a thin wall round a hole."""
    return fragility(piece, cell) > 0


def fragility(piece: BaseGeometry, cell: float) -> float:
    """Return 1 for a piece that may snap, less if only a short nib may, and 0 for a sound one."""
    thick = shapely.buffer(piece, (_ROUNDING - THIN / 2) * cell, quad_segs=3)
    if (
        thick.is_empty
        or shapely.get_num_geometries(thick) > 1
        or shapely.get_num_interior_rings(thick) < shapely.get_num_interior_rings(piece)
    ):
        return 1
    tip = float(shapely.hausdorff_distance(piece, thick)) / cell
    if tip > _LONGEST_TIP:
        return 1
    return _ONLY_A_NIB if tip > _SQUARE_TIP and _has_slender_nib(piece, cell) else 0


def _has_slender_nib(piece: BaseGeometry, cell: float) -> bool:
    """Return whether a thin part stands out farther than it is wide where it joins the rest."""
    reach, slack = THIN / 2 * cell, _ROUNDING * cell
    thick = shapely.buffer(piece, slack - reach, join_style="mitre")
    body = shapely.buffer(thick, reach, join_style="mitre")
    if body.covers(piece):
        return False
    for nib in shapely.get_parts(piece.difference(body)):
        if nib.length > 2 * _LEAST_NIB * cell:
            root = nib.boundary.intersection(body.buffer(slack, join_style="mitre")).length
            if nib.length / 2 - root > max(root, _LEAST_NIB * cell):
                return True
    return False
