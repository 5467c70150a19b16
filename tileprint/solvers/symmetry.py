"""The turns and reflections of a yard."""

from collections.abc import Callable

from tileprint.model.yard import Square, Yard

Symmetry = Callable[[Square], Square]


def symmetries_of(yard: Yard) -> list[Symmetry]:
    """Return the turns and reflections that leave the yard as it is."""

    def symmetry(flip_rows: bool, flip_cols: bool, swap: bool) -> Symmetry:
        def move(square: Square) -> Square:
            row = yard.rows - 1 - square[0] if flip_rows else square[0]
            col = yard.cols - 1 - square[1] if flip_cols else square[1]
            return (col, row) if swap else (row, col)

        return move

    both = (False, True)
    swaps = both if yard.rows == yard.cols else (False,)
    holes = set(yard.holes())
    every = (symmetry(rows, cols, swap) for rows in both for cols in both for swap in swaps)
    return [move for move in every if all(move(hole) in holes for hole in holes)]
