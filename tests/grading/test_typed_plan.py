import pytest

from tileprint import InputError, make
from tileprint.grading.typed_plan import parse_typed_plan
from tileprint.model.tile import Piece, TileShape
from tileprint.model.yard import Yard

CORNER, CENTER = (0, 0, TileShape.NOTCH_BOTTOM_RIGHT), (1, 1, TileShape.NOTCH_TOP_LEFT)
HALF_LAID = "7 7 b b\n7 s 2 b\nb 2 2 b\nb b b b"


@pytest.mark.parametrize(
    ("statue", "bare"), [("S", "."), ("S", "0"), ("-1", "0"), ("X", "-1"), ("0", "_"), ("-1", "?")]
)
def test_an_unfinished_grid_gives_its_yard_and_its_tiles_by_number(statue, bare):
    plan = parse_typed_plan(HALF_LAID.replace("s", statue).replace("b", bare), "grid.txt")
    assert (plan.yard, plan.piece) == (Yard(4, 4, ((1, 1),)), Piece.TROMINO)
    assert (plan.placements, plan.numbers) == ((CENTER, CORNER), (2, 7))


def test_letters_give_an_order_but_no_numbers():
    plan = parse_typed_plan(["BB.#", "B A.", ".AA.", "...."], "grid")
    assert plan.yard == Yard(4, 4, ((1, 1),), outside=frozenset({(0, 3)}))
    assert (plan.placements, plan.numbers) == ((CENTER, CORNER), None)


def test_a_map_is_a_plan_with_no_tiles():
    plan = parse_typed_plan("...\n.S.\n", "grid")
    assert (plan.yard, plan.placements) == (Yard(2, 3, ((1, 1),)), ())


@pytest.mark.parametrize("labels", ["numbers", "letters"])
@pytest.mark.parametrize(
    "yard",
    [{"k": 4, "statue": (3, 9)}, {"size": "6x8", "piece": "domino", "block": "2,2,2x2"}],
    ids=str,
)
def test_our_own_text_reads_back(folder, yard, labels):
    plan = make(**yard, labels=labels)
    plan.save("grid.txt")
    typed = parse_typed_plan((folder / "grid.txt").read_text(), "grid.txt")
    assert (typed.yard, typed.piece) == (plan.tiling.yard, plan.tiling.piece)
    arranged = list if labels == "numbers" else sorted
    assert arranged(typed.placements) == arranged(tile[1:] for tile in plan.tiling)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("1 1 1\n. . .", "Tile 1 is not an L of three squares: it covers 0,0 0,1 0,2"),
        ([[1, 1, 1, None], [1, 1, 1, None]], "do not show where the tiles lie"),
        ("1 1\n1 2", "add fillers=True"),
        ("", "is empty"),
    ],
)
def test_what_is_not_made_of_tiles_is_refused(grid, message):
    with pytest.raises(InputError, match=f"^grid .*{message}"):
        parse_typed_plan(grid, "grid")


def test_zeros_that_were_never_filled_in_are_bare():
    plan = parse_typed_plan("1 1 2 2\n1 0 3 2\n4 3 3 0\n4 4 0 0", "grid")
    assert (plan.yard.statues, plan.numbers) == (((1, 1),), (1, 2, 3, 4))
    doubted = parse_typed_plan("1 1 2 2\n1 S 3 2\n4 3 3 0\n4 4 0 0", "grid")
    assert "2,3 3,2 3,3 were read as a tile" in doubted.remarks[0]


@pytest.mark.parametrize(
    "grid",
    [
        "1,1,,\n1,S,2,\n,2,2,\n,,,\n",
        "1\t1\t\t\n1\tS\t2\t\n\t2\t2\t\n\t\t\t\n",
        "1 1 None None\n1 S 2 None\nNone 2 2 None\nNone None None None",
        [[1, 1, None, None], [1, "S", 2, None], [None, 2, 2, None], [None] * 4],
        [[1, 1, "", ""], [1, "S", 2, ""], ["", 2, 2, ""], [""] * 4],
    ],
    ids=repr,
)
def test_empty_cells_at_the_edge_are_bare_squares(grid):
    plan = parse_typed_plan(grid, "grid")
    assert (plan.yard, plan.numbers, plan.remarks) == (Yard(4, 4, ((1, 1),)), (1, 2), ())


def test_a_few_empty_cells_are_statues_with_a_remark_if_a_tile_fits_on_them():
    one = parse_typed_plan([[1, 1], [1, None]], "grid")
    assert (one.yard.statues, one.remarks) == (((1, 1),), ())
    three = parse_typed_plan([[1, 1, None], [1, None, None]], "grid")
    assert three.yard.statues == ((0, 2), (1, 1), (1, 2))
    assert "0,2 1,1 1,2 were read as statues, but may be bare" in three.remarks[0]
    six = parse_typed_plan([[1, 1, None], [1, None, None], [None] * 3], "grid")
    assert (six.yard, six.remarks) == (Yard(3, 3), ())


def test_an_empty_column_that_may_be_a_trailing_separator_gets_a_remark():
    assert "the yard is 3x3" in parse_typed_plan("1,1,,\n1,S,2,\n,2,2,", "grid").remarks[0]
    assert parse_typed_plan("1,1,\n1,S,", "grid").remarks == ()


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("1 1 . . . .\n1 . . . . .\n. . . . . .\n. . .", "Line 4 has 3 squares, but line 1 has 6"),
        ("11....\n1.....\n......\n......\n...", "Line 5 has 3 squares"),
        ("\n1 1 . .\n1 S 2\n. 2 2 .\n. . . .", "Line 3 has 3 squares, but line 2 has 4"),
        ("1 1 . .\n1 S . .\n. . . .\n. . . . .", "Line 4 has 5 squares"),
        ("1,1,.\n1,S,.\n.,.", "Line 3 has 2 squares"),
        ([[1, 1, "."], [1, "S", "."], ["."]], "Row 2 has 1 square,"),
    ],
)
def test_a_row_of_another_length_is_named(grid, message):
    with pytest.raises(InputError, match=message):
        parse_typed_plan(grid, "grid")


def test_a_blank_statue_at_the_end_of_a_row_is_kept():
    typed = parse_typed_plan("AA..\nA.. \n....\n....", "grid")
    assert (typed.yard.statues, typed.remarks) == (((1, 3),), ())
    trimmed = parse_typed_plan("AA\nA", "grid")
    assert trimmed.yard.statues == ((1, 1),)
    assert trimmed.remarks[0].startswith("Line 2 has 1 square")


def test_empty_rows_under_a_finished_grid_get_a_remark():
    plan = parse_typed_plan("1,1\n1,S\n,\n,\n,", "grid")
    assert (plan.yard.rows, "read as part of the yard" in plan.remarks[0]) == (5, True)
