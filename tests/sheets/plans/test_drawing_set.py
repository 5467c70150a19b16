import re
from collections import Counter

import pytest
from support import readback as read

import tileprint
from tileprint.api.make import styled_plan_of

SETS = {
    "to scale": {"k": 7, "statue": (40, 90), "cell": "250mm", "joint": "3mm", "order": "rows"},
    "uneven": {"size": "70x83", "statue": (33, 41), "fillers": True, "paper": "letter"},
    "window": {"k": 12, "statue": (1000, 2001), "window": (981, 1975, 45, 51)},
}


@pytest.fixture(scope="module", params=SETS)
def drawn(request):
    plan = tileprint.make(**SETS[request.param])
    data = plan.render("pdf")
    return plan, data, [read.pdf_words(page) for page in read.open_pdf(data)]


def part_of(words):
    text = " ".join(word.text for word in words)
    top, bottom, left, right = map(
        int, re.search(r"rows (\d+) to (\d+), columns (\d+) to (\d+)", text).groups()
    )
    return range(top, bottom + 1), range(left, right + 1)


def test_each_sheet_has_every_tile_that_touches_it_with_its_number_inside(drawn):
    plan, _, sheets = drawn
    covered = Counter()
    for words in sheets[1:]:
        grid, labels = read.find_grid(words)
        rows, cols = part_of(words)
        covered.update((row, col) for row in rows for col in cols)
        tiles = {
            tile.number: tile
            for tile in plan.tiling.tiles_in(
                plan.tiling.yard.box._make((rows[0], cols[0], len(rows), len(cols)))
            )
        }
        assert sorted(int(word.text) for word in labels) == sorted(tiles)
        assert all(grid.squares_under(word) <= set(tiles[int(word.text)].cells) for word in labels)
    assert covered == Counter(styled_plan_of(plan).box.squares())


def test_sheets_are_evenly_divided(drawn):
    for sizes in zip(*(map(len, part_of(words)) for words in drawn[2][1:]), strict=True):
        assert max(sizes) - min(sizes) <= 1


def test_no_text_is_under_the_minimum(drawn):
    assert min(word.size for words in drawn[2] for word in words) * read.CAP_HEIGHT >= 1.8


def test_sheets_are_numbered_bookmarked_and_linked(drawn):
    _, data, sheets = drawn
    pdf, count = read.open_pdf(data), len(sheets)
    assert sorted(read.link_targets(pdf, pdf[0])) == list(range(1, count))
    assert {str(n) for n in range(2, count + 1)} <= {word.text for word in sheets[0]}
    assert [page for _, _, page in read.pdf_bookmarks(data)] == list(range(count))
    for number, words in enumerate(sheets, 1):
        assert any(word.text.startswith(f"Sheet {number} of {count}") for word in words)


def test_match_lines_name_the_true_neighbors(drawn):
    _, data, sheets = drawn
    pdf, parts = read.open_pdf(data), {n: part_of(words) for n, words in enumerate(sheets[1:], 2)}

    def abut(one, other):
        return one.stop == other.start or other.stop == one.start

    for number, (rows, cols) in parts.items():
        neighbors = {
            n
            for n, (r, c) in parts.items()
            if (r == rows and abut(c, cols)) or (c == cols and abut(r, rows))
        }
        named = re.findall(
            r"Match line: see sheet (\d+)", " ".join(w.text for w in sheets[number - 1])
        )
        assert set(map(int, named)) == neighbors
        assert {index + 1 for index in read.link_targets(pdf, pdf[number - 1])} == neighbors | {1}


def test_page_in_the_name_gives_a_file_a_sheet(cli, folder):
    done = cli("make --k 6 --statue 1,1 -o sheets/{page}.svg")
    assert sorted(path.name for path in (folder / "sheets").iterdir()) == [
        f"{n}.svg" for n in range(1, 4)
    ]
    assert "(3 sheets; --paper a3 would need 1)" in done.err
    assert b"Sheet 3 of 3" in (folder / "sheets" / "3.svg").read_bytes()


def test_one_image_becomes_a_larger_sheet_unless_the_paper_was_chosen(cli):
    words = read.svg_words(cli("make --k 6 --statue 1,1 --format svg").data)
    assert {str(n) for n in range(1, 1366)} <= {word.text for word in words}
    assert max(word.x for word in words) > 210
    done = cli("make --k 6 --statue 1,1 --paper a4 -o yard.svg")
    assert (done.code, "{page}" in done.err, "leave out --paper" in done.err) == (2, True, True)


def test_a_part_that_is_wholly_outside_the_yard_gets_no_sheet(folder):
    (folder / "ell.txt").write_text(("." * 12 + "\n") * 108 + ("." * 120 + "\n") * 12)
    plan = tileprint.make(map="ell.txt", cell="300mm")
    sheets = [read.pdf_words(page) for page in read.open_pdf(plan.render("pdf"))][1:]
    labels = [{int(word.text) for word in read.find_grid(words)[1]} for words in sheets]
    assert all(labels)
    assert set().union(*labels) == {tile.number for tile in plan.tiling}


def test_turning_the_paper_is_advised_where_it_gives_one_sheet(cli):
    done = cli("make --size 24x36 --cell 250mm --scale 1:50 -o a.pdf")
    assert "(3 sheets; --landscape would need 1)" in done.err


def test_a_map_with_no_ground_at_all_still_draws(folder):
    (folder / "none.txt").write_text(("#" * 99 + "\n") * 99)
    assert "0 L-tiles" in read.pdf_texts(tileprint.make(map="none.txt").render("pdf"))[0]


def test_a_long_number_takes_two_lines_on_a_filler_and_no_more_sheets():
    options = {"size": "62x61", "start": 100_000}
    plan = tileprint.make(**options, fillers=True)
    pages = read.open_pdf(plan.render("pdf"))
    assert len(pages) == len(
        read.open_pdf(tileprint.make(**options, block="0,0,1x2").render("pdf"))
    )
    for filler in (str(tile.number) for tile in plan.tiling if len(tile.cells) == 1):
        assert any(f"{filler[:3]} {filler[3:]}" in read.pdf_text(page) for page in pages)


def test_a_detail_sheet_lists_only_what_is_on_it():
    plan = tileprint.make(
        size="70x83", statue=(3, 4), block="60,70,2x2", mark="60,3,2x2", highlight=900, fillers=True
    )
    squares = {
        "Statue": [(3, 4)],
        "Not tiled": [(60, 70)],
        "Marked": [(60, 3)],
        "Filler square": [tile.cells[0] for tile in plan.tiling if len(tile.cells) == 1],
        "Highlighted": next(tile.cells for tile in plan.tiling if tile.number == 900),
    }
    details = list(read.open_pdf(plan.render("pdf")))[1:]
    assert len(details) > 2
    for page in details:
        (rows, cols), text = part_of(read.pdf_words(page)), read.pdf_text(page)
        for words, places in squares.items():
            assert (words in text) == any(row in rows and col in cols for row, col in places)


def test_a_slide_is_never_advised_as_paper(cli):
    said = cli("make --size 20x72 --paper letter --landscape -o a.pdf").err
    assert "--paper legal would need 1" in said
