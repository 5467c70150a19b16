import json
import pickle
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest
from support import proof_reading as proof
from support import readback as read
from support.proofreading import layout_faults

import tileprint
from tileprint.api.drawing import source_of
from tileprint.pipeline.saving import Purpose

FIVE = [".S...", *["....."] * 4]
CHESSBOARD = ["S.......", *["........"] * 6, ".......S"]
ROOM = ["....#....", "....#....", ".........", "....#...."]
NO_ARRANGEMENT = [".......", ".......", ".....#.", ".......", "....#.#", "......#", "......."]
HARD = ["......#", *["......."] * 2, *["....#.."] * 2, "..#....", ".......", "....#.."]


class Drawn:
    """What ``check -o`` wrote, with every tile that fits the yard."""

    def __init__(self, cli, lines, code, options=""):
        Path("yard.txt").write_text("\n".join(lines))
        done = cli(f"check --map yard.txt --theme mono --json -o why.pdf {options}")
        self.verdict = json.loads(done.out)
        assert self.verdict["reason_code"] == code
        page = read.open_pdf(Path("why.pdf").read_bytes())[0]
        self.text = read.pdf_text(page)
        assert "--statue-map" in options or self.verdict["reason"] in self.text
        self.squares = proof.open_squares(lines)
        self.tiles = list(proof.placements(self.squares, 2 if "domino" in options else 3))
        self.marks = proof.marks_on(page, self.squares)


@pytest.mark.parametrize(
    ("lines", "code", "count"),
    [
        (FIVE, "tight-spot", 9),
        (["........."] * 3, "too-narrow", 10),
        (["#.#.", "....", "...#"], "tight-spot", 4),  # In no regular pattern.
        (["...#..."] * 3, "too-narrow", 4),
    ],
)
def test_a_counting_argument_has_more_marks_than_tiles(cli, lines, code, count):
    drawn = Drawn(cli, lines, code)
    dots, part = drawn.marks["dot"], drawn.marks["shaded"] or drawn.squares
    assert len(dots) == count > len(part) / 3
    assert dots <= part
    assert proof.is_closed(part, drawn.tiles)
    assert max(len(tile & dots) for tile in drawn.tiles) == 1
    assert f"take only {len(part) // 3}." in drawn.text
    assert f"Needs a tile of its own ({count})" in drawn.text


def test_a_remainder_shades_all_that_is_counted(cli):
    drawn = Drawn(cli, ["....", ".S..", "..#."], "area-remainder")
    assert drawn.marks["shaded"] == drawn.squares
    assert "Squares counted (10)" in drawn.text


def test_no_tile_fits_a_walled_off_square(cli):
    drawn = Drawn(cli, [".S...", "S....", ".....", "....."], "walled-off")
    (square,) = drawn.marks["cross"]
    assert not any(square in tile for tile in drawn.tiles)


def test_no_tile_leaves_a_walled_off_part(cli):
    drawn = Drawn(cli, ["..#....."] * 2 + ["###.....", "###....."], "walled-off")
    part = drawn.marks["shaded"]
    assert proof.is_closed(part, drawn.tiles)
    assert len(part) % 3
    assert drawn.marks[len(part)] <= part


@pytest.mark.parametrize("lines", [ROOM, ["#...", "#.#.", "...."]], ids=["one door", "a loop"])
def test_no_sharing_of_the_doors_leaves_even_rooms(cli, lines):
    drawn = Drawn(cli, lines, "doorway")
    doors, shaded = drawn.marks["ring"], drawn.marks["shaded"]
    rooms = proof.parts_joined_by([tile - doors for tile in drawn.tiles], shaded)
    assert doors
    assert proof.is_closed(doors | shaded, drawn.tiles)
    assert proof.no_sharing_comes_out_even(doors, rooms, drawn.tiles)
    assert all(room & drawn.marks[len(room)] for room in rooms)


def test_a_tight_spot_cannot_be_covered(cli):
    drawn = Drawn(cli, ["...S..", "..S...", *["......"] * 2, ".S....", "......"], "tight-spot")
    assert drawn.marks["block"]
    assert not proof.can_cover(drawn.marks["block"], drawn.tiles)


def test_what_was_searched_in_vain_is_shaded(cli):
    drawn = Drawn(cli, NO_ARRANGEMENT, "no-arrangement", "--effort 0.001")
    assert drawn.marks["shaded"] == drawn.squares
    assert not proof.can_cover(drawn.squares, drawn.tiles)


def test_every_domino_covers_one_dark_square_even_where_gray_does_not_copy(cli):
    drawn = Drawn(cli, CHESSBOARD, "color-imbalance", "--piece domino")
    dark = drawn.marks["speck"]
    assert dark == drawn.marks["shaded"]
    assert {len(tile & dark) for tile in drawn.tiles} == {1}
    assert (len(dark), len(drawn.squares - dark)) == (32, 30)
    assert "Dark square (32) Light square (30)" in drawn.text


def test_too_few_neighbors_are_all_the_neighbors(cli):
    drawn = Drawn(cli, [".##.", "....", ".##."], "too-few-neighbors", "--piece domino")
    dots, rings = drawn.marks["dot"], drawn.marks["ring"]
    assert len(dots) > len(rings)
    assert all(tile & rings for tile in drawn.tiles if tile & dots)


def test_undecided_shows_its_gaps_and_claims_nothing(cli):
    drawn = Drawn(cli, HARD, "undecided", "--effort 0.001")
    gaps = drawn.marks["ring"]
    assert len(gaps) == drawn.verdict["fillers"]
    assert proof.can_cover(drawn.squares - gaps, [t for t in drawn.tiles if not t & gaps])
    assert ("prove nothing" in drawn.text, "Impossible" in drawn.text) == (True, False)


def test_a_tileable_yard_shows_the_plan_that_make_gives(cli, folder):
    assert cli("check --size 5 --statue 0,0 -o a.svg").code == 0
    grid, numbers = read.find_grid(read.svg_words((folder / "a.svg").read_bytes()))
    tiling = tileprint.make(size=5, statue=(0, 0)).tiling
    assert len(numbers) == 8
    assert all(tiling.tile_at(*grid.square(n.x, n.y)).number == int(n.text) for n in numbers)


def test_the_statue_map_marks_the_squares_that_leave_a_tiling(cli):
    drawn = Drawn(cli, ["....."] * 5, "area-remainder", "--statue-map")
    rests = {square: drawn.squares - {square} for square in drawn.squares}
    good = {s for s, rest in rests.items() if proof.can_cover(rest, proof.placements(rest))}
    assert good == set(product((0, 2, 4), repeat=2))
    assert drawn.squares - drawn.marks[""] == good
    assert set(map(tuple, drawn.verdict["statue_squares"])) == good


def test_a_large_yard_shows_the_part_that_matters():
    drawing = tileprint.check(size=63, statue=["62,1", "61,0", "9,9"], theme="mono").drawing
    page = read.open_pdf(drawing.render("pdf"))[0]
    assert proof.marks_on(page, product(range(60, 63), range(3)))["cross"] == {(62, 0)}
    assert "rows 57 to 62, columns 0 to 5" in drawing.alt_text


def test_a_close_up_of_a_large_walled_off_part_shows_its_wall():
    verdict = tileprint.check(size="130x61", block="0,30,130x1", statue=["0,0", "0,1", "9,60"])
    assert "columns 17 to 40" in verdict.drawing.alt_text


def test_every_word_comes_from_the_wording(folder):
    keys = tileprint.builtin.load("wording")["proof"]
    Path("w.toml").write_text("[proof]\n" + "".join(f'{key} = "<{key}>"\n' for key in keys))
    verdict = tileprint.check(size="3x5", wording="w.toml", rulers=False)
    text = read.pdf_texts(verdict.drawing.render("pdf"))[0]
    assert text == "<apart> (6) <impossible> <too-narrow> <counting>"
    assert "too narrow" in verdict.reason


@pytest.mark.parametrize(
    "look", [{}, {"layout": "sheet"}, {"paper": "a5"}, {"width": "7cm", "title": "Long " * 30}]
)
@pytest.mark.parametrize(
    "yard", [{"map": FIVE}, {"map": ROOM}, {"size": 1}, {"k": 12}, {"size": 7, "statue_map": True}]
)
def test_the_layout_is_sound(yard, look):
    (page,) = source_of(tileprint.check(**yard, **look).drawing)(Purpose.PAGE).pages
    assert list(layout_faults(page)) == []


def test_a_verdict_is_plain_data_and_its_drawing_can_be_pickled():
    verdict = tileprint.check(map=FIVE, theme="dark")
    assert json.loads(json.dumps(asdict(verdict)))["reason_code"] == "tight-spot"
    assert verdict == tileprint.check(map=FIVE)
    svg = verdict.drawing.render()
    assert pickle.loads(pickle.dumps(verdict)).drawing.render() == svg
    assert verdict.reason in verdict.drawing.alt_text


@pytest.mark.parametrize(("paper", "ratio"), [("16:9", 16 / 9), ("4:3", 4 / 3)])
@pytest.mark.parametrize(
    ("options", "heading"),
    [({"map": FIVE}, "Impossible"), ({"k": 3, "statue": (1, 1)}, "Tileable")],
)
def test_on_a_slide_the_board_fills_the_height_and_the_reason_stands_beside_it(
    paper, ratio, options, heading
):
    verdict = tileprint.check(paper=paper, **options)
    (page,) = read.open_pdf(verdict.drawing.render("pdf"))
    words, (width, height) = read.pdf_words(page), page.get_size()
    grid, side = read.find_grid(words)[0], 5 if "map" in options else 8
    beside = [word.text for word in words if word.box[0] > grid.point(0, side)[0]]
    assert width / height == pytest.approx(ratio, 0.001)
    assert grid.cell * side > 0.7 * height * read.MM
    assert heading in beside
    assert verdict.reason in " ".join(beside)
    assert list(layout_faults(source_of(verdict.drawing)(Purpose.PAGES).pages[0])) == []


def test_a_notebook_shows_a_verdict_as_its_picture():
    verdict = tileprint.check(map=FIVE)
    assert "Impossible" in [word.text for word in read.svg_words(verdict._repr_svg_())]
    assert verdict.reason in read.pdf_texts(verdict._repr_pdf_())[0]
    assert tileprint.Verdict(**asdict(verdict))._repr_svg_() is None


@pytest.mark.parametrize("lines", [FIVE, ROOM, NO_ARRANGEMENT, ["." * 7] * 3, ["." * 5] * 5])
def test_make_gives_the_same_reason_as_check(lines):
    verdict = tileprint.check(map=lines)
    with pytest.raises(tileprint.NoTilingError) as refusal:
        tileprint.make(map=lines)
    assert f"tiled. {verdict.reason} " in str(refusal.value)
