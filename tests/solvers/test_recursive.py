from collections import Counter
from itertools import product

import pytest

import tileprint
from tileprint.model.checker import find_problems
from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Yard
from tileprint.solvers.recursive import RecursiveTiling


def textbook(top, left, side, hole, center_first, level=1):
    """The plain recursion, with no cache and no window: each tile's level and squares, in order."""
    if side == 1:
        return []
    half = side // 2
    center, inner = [], []
    for down, right in product((0, 1), repeat=2):
        corner = (top + half - 1 + down, left + half - 1 + right)
        has_hole = (hole[0] >= top + half, hole[1] >= left + half) == (down, right)
        center += [] if has_hole else [corner]
        place = top + down * half, left + right * half
        inner += textbook(*place, half, hole if has_hole else corner, center_first, level + 1)
    return [(level, tuple(center)), *inner] if center_first else [*inner, (level, tuple(center))]


@pytest.mark.parametrize("k", range(5))
def test_every_statue_position_gives_a_valid_tiling(k):
    for statue in product(range(2**k), repeat=2):
        tiling = tileprint.make(k=k, statue=statue).tiling
        tiles = [(tile.number, tile.cells) for tile in tiling]
        assert [number for number, _ in tiles] == list(range(1, (4**k - 1) // 3 + 1))
        assert not list(find_problems(tiling.yard, Piece.TROMINO, tiles, fillers=False))


@pytest.mark.parametrize("order", ["recursive", "center-first"])
@pytest.mark.parametrize("statue", [(0, 0), (10, 3), (31, 32), (63, 17)])
def test_it_is_the_textbook_recursion(order, statue):
    tiling = RecursiveTiling(Yard(64, 64, (statue,)), order)
    expected = textbook(0, 0, 64, statue, order == "center-first")
    assert [(tiling.level_of(tile), tile.cells) for tile in tiling] == expected
    assert tiling.counts() == Counter(tile.shape for tile in tiling)


def test_a_window_of_the_largest_yard_has_its_true_numbers():
    last = 2**24 - 1
    tiling = tileprint.make(k=24, statue=(last, last), window=(0, 0, 4, 4)).tiling
    assert len(tiling) == (4**24 - 1) // 3
    assert tiling.grid(Box(0, 0, 8, 8))[:7] == tileprint.make(k=3, statue=(7, 7)).tiling.grid()[:7]
    assert tiling.tile_at(2**23 - 1, 2**23 - 1).number == len(tiling)
    assert tiling.tile_at(last, last - 1).number == len(tiling) - 23
    with pytest.raises(tileprint.InputError, match="1,048,576"):
        tiling.grid()
