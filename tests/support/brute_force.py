"""Answers for small yards by trying everything, sharing no code with the solvers."""

from functools import cache

from tileprint.model.tile import Piece

_PARTNERS = {
    Piece.TROMINO: [
        [(0, 1), (1, 0)],
        [(0, 1), (1, 1)],
        [(1, 0), (1, 1)],
        [(1, 0), (1, -1)],
    ],
    Piece.DOMINO: [[(0, 1)], [(1, 0)]],
}
"""For each way that a tile can lie, the steps from its first square to its others."""


def fewest_fillers_and_tilings(yard, piece):
    @cache
    def search(bare):
        if not bare:
            return 0, 1
        row, col = first = min(bare)
        rest = bare - {first}
        fewest, tilings = search(rest)[0] + 1, 0
        for steps in _PARTNERS[piece]:
            others = {(row + down, col + right) for down, right in steps}
            if others <= rest:
                fillers, count = search(rest - others)
                fewest, tilings = min(fewest, fillers), tilings + count
        return fewest, tilings

    return search(frozenset(yard.box.squares()) - set(yard.holes()))
