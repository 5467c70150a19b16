import json
from dataclasses import replace
from itertools import combinations

import pytest
from support.sample_yards import DATA, disc, saved, speckled

import tileprint
from tileprint.model.tile import Piece, TileShape
from tileprint.model.yard import Box, Yard
from tileprint.solvers.choose import solve

VERDICTS = json.loads((DATA / "verdicts.json").read_text())
RECTANGLES = json.loads((DATA / "rectangles.json").read_text())


def tileable(yard):
    return solve(yard, Piece.TROMINO, fillers=False).tileable


@pytest.mark.parametrize("name", sorted(path.stem for path in DATA.glob("*.txt")))
def test_verdict_and_fewest_fillers_are_proven(name):
    yard, known = saved(name), VERDICTS[name]
    plain, filled = (solve(yard, Piece.TROMINO, fillers=fillers) for fillers in (False, True))
    assert plain.tileable is filled.tileable is known["tileable"]
    assert (plain.reason_code, plain.reason) == (filled.reason_code, filled.reason)
    assert filled.fillers == filled.tiling.counts()[TileShape.FILLER] == known["min_fillers"]
    assert filled.fillers_proven


@pytest.mark.parametrize("path", sorted(DATA.glob("*.txt")), ids=lambda path: path.stem)
def test_check_proves_the_fewest_fillers_at_the_default_effort(path):
    verdict = tileprint.check(map=path)
    assert (verdict.fillers, verdict.fillers_proven) == (VERDICTS[path.stem]["min_fillers"], True)


def test_a_large_disc_is_tiled():
    assert tileable(replace(disc(250), statues=((100, 200), (250, 250))))


def test_a_large_yard_with_scattered_holes_is_tiled():
    assert tileable(speckled(500, 500, 0.02))


def test_every_rectangle_up_to_14():
    for size, known in RECTANGLES.items():
        rows, cols = map(int, size.split("x"))
        assert tileable(Yard(rows, cols)) is tileable(Yard(cols, rows)) is known["whole"], size
        for row, col in Box(0, 0, rows, cols).squares() if "bad" in known else ():
            expected = [row, col] not in known["bad"]
            assert tileable(Yard(rows, cols, ((row, col),))) is expected, (size, row, col)


def test_488_of_the_four_statue_sets_at_k_2():
    sets = combinations(Box(0, 0, 4, 4).squares(), 4)
    verdicts = [tileable(Yard(4, 4, statues)) for statues in sets]
    assert (verdicts.count(True), verdicts.count(False)) == (488, 1820 - 488)


@pytest.mark.parametrize(
    ("yard", "fillers"),
    [
        (Yard(3, 10_001), 3),
        (Yard(10_001, 3), 3),
        (Yard(3, 10_000), 0),
        (Yard(1, 3_000), 3_000),
        (Yard(2, 3_002, ((0, 1_502),)), 3),
        (Yard(2, 3_002, ((0, 1_503),)), 0),
        (Yard(5, 3_002, ((2, 1),)), 3),
        (Yard(5, 3_002, ((2, 3_000),)), 3),
        (Yard(5, 3_002, ((2, 1_501),)), 0),
    ],
)
def test_long_thin_yards(yard, fillers):
    solution = solve(yard, Piece.TROMINO, fillers=True)
    assert (solution.fillers, solution.fillers_proven) == (fillers, True)
