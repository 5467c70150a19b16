import pickle
import re
from itertools import combinations, product

import pytest
from support import proof_reading as proof
from support import readback as read

import tileprint

SIX = set(product(range(6), repeat=2))


def is_tileable(squares, size=3):
    return proof.can_cover(squares, proof.placements(squares, size))


@pytest.mark.parametrize(("piece", "size"), [("tromino", 3), ("domino", 2)])
def test_just_so_many_have_no_tiling_though_their_area_divides(piece, size):
    lesson = tileprint.handouts(size=4 + size % 2 * 2, piece=piece, pupils=12, impossible=5, seed=1)
    yards = [tiling.yard for tiling in lesson.tilings]
    squares = [set(yard.box.squares()) - set(yard.statues) for yard in yards]
    solvable = [is_tileable(each, size) for each in squares]
    assert solvable == [len(tiling) > 0 for tiling in lesson.tilings]
    assert (solvable.count(False), len(set(yards))) == (5, 12)
    assert [len(each) % size for each in squares] == [0] * 12
    assert len({len(yard.statues) for yard in yards}) == 1


def test_any_place_in_the_list_may_get_one():
    lessons = (tileprint.handouts(size=6, pupils=4, impossible=1, seed=seed) for seed in range(16))
    assert {[len(t) for t in lesson.tilings].index(0) for lesson in lessons} == {0, 1, 2, 3}


def test_the_pages_are_alike_but_for_where_things_stand():
    lesson = tileprint.handouts(size=6, pupils=8, impossible=4, hints=2, cutouts=True, seed=2)
    data = lesson.render("pdf")
    pages = list(read.open_pdf(data))
    for same_kind in (pages[::2], pages[1::2]):
        texts = (re.sub(r"[A-Z]{2}\d\d", "", read.pdf_text(page)) for page in same_kind)
        assert len({" ".join(sorted(text.split())) for text in texts}) == 1
    assert (
        len({read.pdf_image(page, 30).crop((0, 25, 240, 340)).tobytes() for page in pages[1::2]})
        == 1
    )
    assert "Tile it, or explain why not" in read.pdf_text(pages[0])
    assert [title for _, title, _ in read.pdf_bookmarks(data)] == list(lesson.codes)
    for page, tiling in zip(pages[::2], lesson.tilings, strict=True):
        squares = SIX - set(tiling.yard.statues)
        hints = proof.marks_on(page, squares)["shaded"]
        assert (len(hints), is_tileable(hints)) == (6, True)
        stranded = [
            each - set().union(*proof.placements(each)) for each in (squares, squares - hints)
        ]
        assert stranded[0] == stranded[1]


def test_the_key_has_the_proof():
    lesson = tileprint.handouts(size=5, statue=(0, 1), pupils=1, impossible=1)
    page = read.open_pdf(pickle.loads(pickle.dumps(lesson.key)).render("pdf"))[0]
    squares = set(product(range(5), repeat=2)) - {(0, 1)}
    dots = proof.marks_on(page, squares)["dot"]
    assert len(dots) == 9
    assert max(len(tile & dots) for tile in proof.placements(squares)) == 1
    assert tileprint.check(size=5, statue=(0, 1)).reason in read.pdf_text(page)


def test_a_mixed_key_has_a_proof_for_each_that_needs_one():
    key = tileprint.handouts(size=6, pupils=10, impossible=3, seed=1).key
    assert " ".join(read.pdf_texts(key.render("pdf"))).count("Impossible") == 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--k 3 --impossible 1", "such as --size 5"),
        ("--size 7 --impossible 1", "every way to place 1 statue can be tiled"),
        ("--size 5 --impossible 5", "Use 4 or fewer"),
        ("--size 5 --impossible -1", "--impossible"),
        ("--size 5 --impossible 1 --fillers", "no puzzle is impossible"),
        ("--size 5 --statue 0,1 --impossible 1", "use --impossible 4"),
        ("--size 5 --statue 0,0 --impossible 4", "take 8 tiles"),
        ("--size 6 --statue 0,0 --impossible 4", "remainder of 2"),
        ("--size 5 --impossible 2 --hints 7", "would show which"),
    ],
)
def test_refusals(cli, folder, options, words):
    done = cli(f"handouts --pupils 4 -o a.pdf {options}")
    assert (done.code, words in done.err, list(folder.iterdir())) == (2, True, [])


@pytest.mark.parametrize("yard", ["--size 5", "--size 6", "--size 6 --piece domino"])
def test_the_yards_that_are_advised_work(cli, yard):
    assert cli(f"handouts {yard} --pupils 24 --impossible 16 --hints 3 --seed 1 -o a.pdf").code == 0


@pytest.mark.parametrize("cutouts", [False, True])
def test_cutouts_are_printed_at_their_true_size(cutouts):
    data = tileprint.handouts(k=2, pupils=1, cutouts=cutouts).render("pdf")
    assert {"Print at 100%." in text for text in read.pdf_texts(data)} == {cutouts}
    assert (b"/PrintScaling" in data) == cutouts


def squares_named(tiling, **yard):
    """By the reason that the puzzle has no tiling."""
    reason = tileprint.check(**yard, statue=tiling.yard.statues).reason
    return len(re.findall(r"\d,\d", reason))


@pytest.mark.parametrize("seed", [1, 2])
def test_pupils_get_the_puzzles_with_a_short_reason(seed):
    lesson = tileprint.handouts(size=6, pupils=30, impossible=10, seed=seed)
    named = [squares_named(tiling, size=6) for tiling in lesson.tilings if not len(tiling)]
    assert len(named) == 10
    assert max(named) <= 4


@pytest.mark.filterwarnings("ignore:This yard gives only")
def test_long_reasons_come_when_the_short_ones_run_out():
    def puzzles(count):
        return tileprint.handouts(size="4x5", pupils=count, impossible=count, seed=1).tilings

    def is_long(tiling):
        reason = tileprint.check(size="4x5", statue=tiling.yard.statues).reason
        if "cannot all be covered" in reason:
            return squares_named(tiling, size="4x5") > 4
        return not re.search("walled off|the door at|No tile covers two", reason)

    squares = set(product(range(4), range(5)))
    every = {
        pair for pair in combinations(sorted(squares), 2) if not is_tileable(squares - {*pair})
    }
    dealt = puzzles(len(every))
    assert {tiling.yard.statues for tiling in dealt} == every
    short = len(every) - sum(map(is_long, dealt))
    assert 0 < short < len(every)
    assert [sum(map(is_long, puzzles(count))) for count in (short, short + 1)] == [0, 1]
