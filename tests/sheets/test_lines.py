"""The lines on the sheets, seen in the pixels of the written files and found by the rulers."""

import math
import re
from dataclasses import dataclass
from itertools import product

import pytest
from support import readback as read
from support.lines import (
    ACCENT,
    DPI,
    HATCH,
    INK,
    THEME,
    cropped,
    link_boxes,
    marks,
    on_page,
    seen,
    upward_words,
)

import tileprint

every_format = pytest.mark.parametrize("format", ["pdf", "svg", "png"])


@pytest.fixture
def look(folder):
    (folder / "lines.toml").write_text(THEME)
    return {"theme": "lines.toml", "color_by": "none", "paper": "a5", "dpi": DPI}


def box_corners(top, left, bottom, right):
    return (top, left), (top, right), (bottom, right), (bottom, left)


def is_dashed(share):
    return 0.3 < share < 0.85


@every_format
def test_the_outline_follows_the_yard(look, folder, format):
    (folder / "ell.txt").write_text("....##\n....##\n....##\n......\n......\n")
    ink = seen(tileprint.make(map="ell.txt", **look), format, INK)
    assert ink.round((0, 0), (0, 4), (3, 4), (3, 6), (5, 6), (5, 0)) == [1] * 6
    assert ink.along((0, 4), (0, 6)) == ink.along((0, 6), (3, 6)) == 0
    assert ink.along((3, 0), (3, 4)) == 0


@every_format
def test_blocked_squares_are_hatched_and_no_others(look, format):
    hatch = seen(tileprint.make(size=(6, 8), block=(2, 3, 2, 3), **look), format, HATCH)
    shares = {square: hatch.inside(*square) for square in product(range(6), range(8))}
    hatched = {square: share for square, share in shares.items() if share}
    assert set(hatched) == set(product((2, 3), (3, 4, 5)))
    assert all(0.04 < share < 0.5 for share in hatched.values())


@every_format
def test_the_real_edges_lie_beyond_the_whole_squares(look, format):
    plan = tileprint.make(size="1.35mx2.04m", cell="300mm", **look)
    ink = seen(plan, format, INK)
    above, beside = 75 / 300, 120 / 300
    assert ink.round(*box_corners(-above, -beside, 4 + above, 6 + beside)) == [1] * 4
    assert (
        max(ink.round(*box_corners(-above / 2, -beside / 2, 4 + above / 2, 6 + beside / 2))) < 0.2
    )


@every_format
@pytest.mark.parametrize(
    ("window", "cut"),
    [((3, 5, 6, 7), [True] * 4), ((0, 9, 6, 7), [False, False, True, True])],
    ids=["middle", "corner"],
)
def test_a_window_is_dashed_where_the_yard_goes_on(look, format, window, cut):
    plan = tileprint.make(k=4, statue=(15, 0), window=window, labels="none", **look)
    top, left, rows, cols = window
    shares = seen(plan, format, ACCENT).round(*box_corners(top, left, top + rows, left + cols))
    assert [is_dashed(share) for share in shares] == cut
    assert [share > 0 for share in shares] == cut


def test_each_step_dashes_the_cuts_between_its_blocks(look):
    pages = read.open_pdf(tileprint.steps(k=3, statue=(2, 2), by="level", **look).render("pdf"))
    for index, cuts in enumerate([[], [4], [2, 4, 6]]):
        ink = on_page(pages[index], INK)
        for start, end in (0, 1), (7, 8):  # No tile lies this near the edge yet.
            across = [n for n in range(1, 8) if is_dashed(ink.along((n, start), (n, end)))]
            down = [n for n in range(1, 8) if is_dashed(ink.along((start, n), (end, n)))]
            assert across == down == cuts


@dataclass
class Detail:
    """A detail sheet, and the squares that its heading gives it."""

    number: int
    page: object
    top: int
    left: int
    bottom: int
    right: int


ROWS, COLS = 78, 72


@pytest.fixture
def details(look):
    pages = read.open_pdf(tileprint.make(size=(ROWS, COLS), **look).render("pdf"))
    sheets = []
    for number, page in enumerate(list(pages)[1:], 2):
        heading = re.search(r"rows (\d+) to (\d+), columns (\d+) to (\d+)", read.pdf_text(page))
        top, last_row, left, last_col = map(int, heading.groups())
        sheets.append(Detail(number, page, top, left, last_row + 1, last_col + 1))
    assert any(0 < s.top < s.bottom < ROWS and 0 < s.left < s.right < COLS for s in sheets)
    return sheets


def test_match_lines_name_the_sheet_on_each_side(details):
    for sheet in details:
        words = read.pdf_words(sheet.page)
        grid, named = read.find_grid(words)[0], {}
        for word in words:
            if match := re.fullmatch(r"Match line: see sheet (\d+)", word.text):
                row, col = grid.square(word.x, word.y)
                down = (row >= sheet.bottom) - (row < sheet.top)
                across = (col >= sheet.right) - (col < sheet.left)
                named[down, across] = int(match[1])
        beyond = {
            (0, -1): (sheet.top, sheet.left - 1),
            (0, 1): (sheet.top, sheet.right),
            (-1, 0): (sheet.top - 1, sheet.left),
            (1, 0): (sheet.bottom, sheet.left),
        }
        assert named == {
            side: other.number
            for (side, (row, col)), other in product(beyond.items(), details)
            if other.top <= row < other.bottom and other.left <= col < other.right
        }


def test_the_key_plan_marks_the_place_of_its_sheet(details):
    for sheet in details:
        (left, top, right, bottom), *_ = link_boxes(sheet.page, target=0)
        key_plan = cropped(read.pdf_image(sheet.page, DPI), left, top, right, bottom)
        mark = marks(key_plan, ACCENT).getbbox()
        assert mark, f"Sheet {sheet.number} is not marked."
        shares = [pixel / whole for pixel, whole in zip(mark, key_plan.size * 2, strict=True)]
        part = [sheet.left / COLS, sheet.top / ROWS, sheet.right / COLS, sheet.bottom / ROWS]
        assert shares == pytest.approx(part, abs=0.05)


def test_turned_text_in_svg_reads_upward_where_the_pdf_has_it(look):
    plan = tileprint.make(size=(6, 5), piece="domino", block=(0, 1, 6, 1), cell="1m", **look)
    (page,) = read.open_pdf(plan.render("pdf"))
    printed, turned = read.pdf_words(page), list(upward_words(plan.render("svg")))
    upright = [str(tile.number) for tile in plan.tiling if tile.cells[0][1] == tile.cells[1][1]]
    assert {"row", *upright} < {text for text, _ in turned}
    for text, middle in turned:
        same = (other for other in printed if other.text.split() == text.split())
        assert min(math.dist(middle, (other.x, other.y)) for other in same) < 1, text
