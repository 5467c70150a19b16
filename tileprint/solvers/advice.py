"""Advice to go with a verdict: better squares for the statue, and the textbook's conditions."""

from dataclasses import replace
from itertools import combinations, compress
from math import dist

from tileprint.model.tile import Piece, placement_of
from tileprint.model.yard import Box, Square, Yard
from tileprint.solvers.choose import solve
from tileprint.solvers.recursive import root_blocks

_REACH = 2
_MOST_NAMED = 4
_SQUARES_SOLVED = 2_200_000
"""All trials together solve at most this many squares, which is twice the largest yard."""
_EFFORT_PER_TRIAL = 0.03


def nearby_statue_squares(yard: Yard, piece: Piece, effort: float = 1.0) -> list[Square]:
    """Return a few of the nearest squares where a lone statue would leave the yard tileable."""
    if len(yard.statues) != 1 or yard.area % piece.size:
        return []
    found = []
    for square in _candidates(yard, piece)[: _SQUARES_SOLVED // yard.box.area]:
        moved = replace(yard, statues=(square,))
        if solve(moved, piece, fillers=False, effort=effort * _EFFORT_PER_TRIAL).tileable:
            found.append(square)
        if len(found) == _MOST_NAMED:
            break
    return found


def textbook_conditions(yard: Yard) -> tuple[bool, bool] | None:
    """Return whether four statues lie one in each quadrant, and whether three form a tile.

    Return None unless the yard is a 2^k square whose only holes are four statues. The first
    condition guarantees a tiling. The second does not, as the three may wall off a corner.
    """
    if yard.k is None or not len(yard.statues) == yard.hole_count == 4:
        return None
    three_form_tile = any(placement_of(three) for three in combinations(yard.statues, 3))
    return bool(root_blocks(yard)), three_form_tile


def _candidates(yard: Yard, piece: Piece) -> list[Square]:
    """Return the open squares within reach of the statue, nearest first."""
    row, col = statue = yard.statues[0]
    around = Box(row, col, 1, 1).grown(_REACH)
    squares = list(compress(around.squares(), yard.open_mask(around)))
    if piece is Piece.DOMINO:
        color = _color_to_spare(yard)
        squares = [square for square in squares if sum(square) % 2 == color]
    return sorted(squares, key=lambda square: dist(square, statue))


def _color_to_spare(yard: Yard) -> int:
    """Return the chessboard color with more squares. With dominoes, the statue must take one."""
    lead = yard.box.area % 2 - sum(1 - sum(hole) % 2 * 2 for hole in yard.blocked | yard.outside)
    return 0 if lead > 0 else 1
