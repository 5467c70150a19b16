import pytest

from tileprint.errors import InputError, UndecidedError
from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Yard
from tileprint.solvers.counting import count_tilings


@pytest.mark.parametrize(
    ("yard", "piece", "tilings"),
    [
        (Yard(8, 8, ((0, 0),)), Piece.TROMINO, 30_355),
        (Yard(2, 300), Piece.TROMINO, 2**100),
        (Yard(300, 2), Piece.TROMINO, 2**100),
        (Yard(8, 8), Piece.DOMINO, 12_988_816),
        (Yard(12, 12), Piece.DOMINO, 53_060_477_521_960_000),
        (Yard(12, 80_000, ((0, 0),)), Piece.TROMINO, 0),
    ],
)
def test_known_counts(yard, piece, tilings):
    assert count_tilings(yard, piece) == tilings


def test_every_4x4_with_one_statue_has_exactly_one_tiling():
    statues = Box(0, 0, 4, 4).squares()
    assert {count_tilings(Yard(4, 4, (statue,)), Piece.TROMINO) for statue in statues} == {1}


def test_a_wide_yard_is_refused_by_the_limit():
    with pytest.raises(InputError, match=r"13 squares across.*limit of 12"):
        count_tilings(Yard(15, 13), Piece.TROMINO)


def test_a_long_count_ends_by_its_budget():
    with pytest.raises(UndecidedError, match="effort="):
        count_tilings(Yard(12, 80_000), Piece.TROMINO, effort=0.01)
