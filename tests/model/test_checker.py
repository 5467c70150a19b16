import pytest

from tileprint.model.checker import covers_exactly, find_problems
from tileprint.model.tile import Piece, Tile, TileShape
from tileprint.model.tiling import ListedTiling
from tileprint.model.yard import Yard

YARD = Yard(2, 3)
LEFT = Tile(1, 0, 0, TileShape.NOTCH_BOTTOM_RIGHT)
RIGHT = Tile(2, 0, 1, TileShape.NOTCH_TOP_LEFT)


def verdicts(yard, tiles):
    named = [(tile.number, tile.cells) for tile in tiles]
    codes = {problem.code for problem in find_problems(yard, Piece.TROMINO, named, fillers=True)}
    return covers_exactly(yard, Piece.TROMINO, tiles, yard.box), codes


def test_a_valid_tiling_passes_both_checks():
    assert verdicts(YARD, [LEFT, RIGHT]) == (True, set())


@pytest.mark.parametrize(
    ("yard", "tiles", "codes"),
    [
        (YARD, [LEFT], {"uncovered"}),
        (YARD, [LEFT, RIGHT, RIGHT], {"overlap"}),
        (YARD, [LEFT, RIGHT._replace(left=2)], {"off-yard", "uncovered"}),
        (YARD, [LEFT, RIGHT, LEFT._replace(top=-5)], {"off-yard"}),
        (Yard(2, 3, ((0, 0),)), [LEFT, RIGHT], {"on-hole"}),
        (Yard(1, 2), [Tile(1, 0, 0, TileShape.HORIZONTAL)], {"wrong-shape"}),
    ],
)
def test_each_kind_of_fault_fails_both(yard, tiles, codes):
    assert verdicts(yard, tiles) == (False, codes)


def test_three_in_a_line_are_no_tile():
    line = [(0, 0), (0, 1), (0, 2)]
    (problem,) = find_problems(Yard(1, 3), Piece.TROMINO, [("A", line)], fillers=False)
    assert problem.message == "Tile A is not an L of three squares: it covers 0,0 0,1 0,2."


def test_no_tiling_can_be_made_of_a_wrong_answer():
    with pytest.raises(AssertionError, match="invalid tiling"):
        ListedTiling(YARD, Piece.TROMINO, [LEFT[1:]], "rows")
