"""Tell whether a region splits into tiles. Its squares are joined, and in reading order."""

from collections.abc import Sequence

from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Square, Yard
from tileprint.solvers.budget import Budget
from tileprint.solvers.choose import solve

_SQUARES_SEARCHED = 2_500_000
_SQUARES_PER_START = 100
"""What it takes to start a search, however small its region."""
_EFFORT = 0.25


class Splitter:
    """Splits the regions of one grid. They share a budget, and equal shapes share an answer."""

    def __init__(self, piece: Piece):
        self._piece = piece
        self._budget = Budget(_SQUARES_SEARCHED)
        self._known: dict[tuple[Square, ...], bool | None] = {}

    def splits(self, region: Sequence[Square]) -> bool | None:
        """Whether `region` is made of whole tiles. None if the budget ran out first."""
        size = self._piece.size
        if len(region) == size:  # Joined, so only a straight three can fail.
            (top, left), (bottom, right) = region[0], region[-1]
            return size == 2 or (top != bottom and (left != right or region[1][1] != left))
        if len(region) % size:
            return False
        top, left = region[0][0], min(col for _, col in region)
        shape = tuple([(row - top, col - left) for row, col in region])
        if shape not in self._known:
            self._known[shape] = self._search(shape) if self._budget else None
        return self._known[shape]

    def _search(self, shape: Sequence[Square]) -> bool | None:
        box = Box(0, 0, shape[-1][0] + 1, max(col for _, col in shape) + 1)
        yard = Yard(box.rows, box.cols, outside=frozenset(box.squares()).difference(shape))
        verdict = solve(yard, self._piece, fillers=False, effort=_EFFORT).tileable
        # One search that gives up is slow enough: it ends them all.
        self._budget.spend(_SQUARES_SEARCHED if verdict is None else box.area + _SQUARES_PER_START)
        return verdict
