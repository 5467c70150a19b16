"""Tell a tile numbered 0 from squares that a program never reached: its board starts as zeros."""

from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from tileprint.grading.grid import NEVER_LABELS, UNFILLED, Grid
from tileprint.grading.patches import is_tile
from tileprint.model.checker import name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Square

_FEWEST_TILES = 3
"""Fewer numbers than this show no run."""


class Zeros(NamedTuple):
    """What the other labels say of zeros that have a tile's shape."""

    unfilled: tuple[Square, ...] = ()
    remarks: tuple[str, ...] = ()


def judge_zeros(grid: Grid, holes: Collection[Square], piece: Piece) -> Zeros:
    """The zeros that are clearly not filled in, or a remark on those that may not be."""
    if next(grid.squares_with(frozenset("0")), None) is None:
        return Zeros()
    tiles = grid.blanked(holes)
    uses = Counter(chain.from_iterable(tiles.labels))
    labels = uses.keys() - NEVER_LABELS - {"0"}
    is_numbered = all(label.isdecimal() and uses[label] <= piece.size for label in labels)
    has_other_bare_mark = sum(1 for _ in grid.squares_with(UNFILLED)) > 1
    if len(labels) < _FEWEST_TILES or not is_numbered or has_other_bare_mark:
        return Zeros()
    zeros = [patch for _, patch in tiles.patches(labels | NEVER_LABELS) if is_tile(patch, piece)]
    if not zeros:
        return Zeros()
    squares = tuple(sorted(chain.from_iterable(zeros)))
    marks = {grid[square] for square in holes}
    highest = max(map(int, labels))
    taken = {int(label) for label in labels | marks if label.isdecimal()}
    missing = highest - sum(0 < number <= highest for number in taken)
    on_statue, is_last = "0" in marks, _ends_the_run(tiles)
    if missing == len(zeros) or len(zeros) > 1 or (on_statue and is_last):
        return Zeros(squares)
    if not (missing or on_statue or is_last):
        return Zeros()
    remark = f"The zeros at {name_squares(squares)} were read as a tile, but may not be filled in."
    return Zeros((), (remark,))


def _ends_the_run(tiles: Grid) -> bool:
    """Whether the numbers start at the top and 0 is at the end, where the highest would be."""
    labels = [label for label in chain.from_iterable(tiles.labels) if label not in NEVER_LABELS]
    numbers = sorted(set(labels) - {"0"}, key=int)
    return labels[-1] == "0" and labels.index(numbers[0]) < labels.index(numbers[-1])
