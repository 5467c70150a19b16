"""The patterns of the field. Each covers the whole grid, and can be shifted against it."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from tileprint.model.tile import Piece, Placement, TileShape
from tileprint.model.yard import Box, Square, Yard
from tileprint.solvers.recursive import RecursiveTiling


class _Bond(NamedTuple):
    """A pattern that repeats."""

    rows: int
    cols: int
    """Shifts of less than `rows` and `cols` give all its positions."""
    shape_at: Callable[[int, int], TileShape | None]
    """The tile whose box starts at a row and a column, if any."""


def _bricks(row: int, col: int) -> TileShape | None:
    pair = {(0, 0): TileShape.NOTCH_BOTTOM_RIGHT, (0, 1): TileShape.NOTCH_TOP_LEFT}
    return pair.get((row % 2, col % 3))


def _stairs(row: int, col: int) -> TileShape | None:
    return None if (row + col) % 3 else TileShape.NOTCH_TOP_RIGHT


def _basket_weave(row: int, col: int) -> TileShape | None:
    if (row // 2 + col // 2) % 2:
        return None if row % 2 else TileShape.VERTICAL
    return None if col % 2 else TileShape.HORIZONTAL


def _running_bond(row: int, col: int) -> TileShape | None:
    return None if (row + col) % 2 else TileShape.HORIZONTAL


def _herringbone(row: int, col: int) -> TileShape | None:
    return {0: TileShape.HORIZONTAL, 3: TileShape.VERTICAL}.get((col - row) % 4)


_BONDS = {
    (Piece.TROMINO, "bricks"): _Bond(2, 3, _bricks),
    (Piece.TROMINO, "stairs"): _Bond(1, 3, _stairs),
    (Piece.DOMINO, "recursive"): _Bond(2, 2, _basket_weave),
    (Piece.DOMINO, "bricks"): _Bond(1, 2, _running_bond),
    (Piece.DOMINO, "stairs"): _Bond(1, 4, _herringbone),
}


def repeats(pattern: str, piece: Piece) -> bool:
    return (piece, pattern) in _BONDS


def shifts(pattern: str, piece: Piece) -> list[Square]:
    """The moves up and to the left that are worth trying, from none."""
    rows, cols, _ = _BONDS.get((piece, pattern), (2, 2, None))
    return list(product(range(rows), range(cols)))


def pattern_over(
    box: Box, pattern: str, piece: Piece, shift: Square, hole: Square | None
) -> list[Placement]:
    """Tiles that cover `box`. The recursion leaves `hole` bare, which must be in the box."""
    top, left = box.top - shift[0], box.left - shift[1]
    if bond := _BONDS.get((piece, pattern)):
        squares = Box(box.top - 1, box.left - 1, box.rows + 1, box.cols + 1).squares()
        return [
            (row, col, shape)
            for row, col in squares
            if (shape := bond.shape_at(row - top, col - left)) is not None
        ]
    window = Box(*shift, box.rows, box.cols)
    # With no hole to go round, the square is made large enough to have one beyond the box.
    side = 1 << max(1, (max(window.bottom, window.right) - bool(hole)).bit_length())
    statue = (hole[0] - top, hole[1] - left) if hole else (side - 1, side - 1)
    tiles = RecursiveTiling(Yard(side, side, (statue,))).tiles_in(window)
    return [(top + row, left + col, shape) for _, row, col, shape in tiles]
