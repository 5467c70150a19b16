import shlex
from collections import Counter

import pytest
from support import readback as read

import tileprint
from tileprint import builtin

USUAL = {"k": 5, "statue": (10, 3)}


def text_of(**options):
    (text,) = read.pdf_texts(tileprint.make(**options).render("pdf"))
    return text


def upright_lines(page):
    """The lengths in millimeters of the page's straight two-point lines, with their middles."""
    for item in page.get_objects([read.pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = (value * read.MM for value in item.get_bounds())
        if top - bottom < 0.5:  # The bounds allow a line's width at each end.
            yield right - left - (top - bottom), page.get_height() * read.MM - top


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("cell", [None, "250mm", "1ft"])
def test_k5_fits_one_page(paper, cell):
    assert "1 of 1" in text_of(paper=paper, cell=cell, **USUAL)


def test_a_filler_of_three_digits_fits_a_square_of_5_mm():
    assert "1:50 on A4 Sheet 1 of 1" in text_of(size=29, cell="250mm", fillers=True)


def test_the_legend_and_the_materials_are_true():
    text = text_of(
        cell="250mm",
        joint="3mm",
        per_box=12,
        note="Mind the drain.",
        field={"Job": "C-101"},
        **USUAL,
    )
    counts = Counter(tile.shape.slug for tile in tileprint.make(**USUAL).tiling)
    phrases = [f"{slug.replace('-', ' ').capitalize()} {count}" for slug, count in counts.items()]
    phrases += [
        "Statue: row 10, column 3",
        "L-tiles to lay 341 Spare, 10% 35 To order 376 Boxes of 12 32 Tiled area 63.9 m²",
        "497 mm across, arms 247 mm wide",
        "2 500 mm from the top edge, 750 mm from the left edge",
        "The numbers are not a laying order.",
        "Mind the drain.",
        "Job C-101",
        "1:50 on A4",
    ]
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_without_a_cell_no_size_is_invented():
    text = text_of(**USUAL)
    assert [word for word in (" mm", "m²", "Scale", "laying order") if word in text] == []


def test_in_rows_order_the_numbers_are_the_laying_order():
    assert "Lay the tiles in the order" in text_of(cell="250mm", order="rows", **USUAL)


@pytest.mark.parametrize(
    ("options", "scale", "words", "mm"),
    [
        (USUAL | {"cell": "250mm"}, 50, "8 000 mm", 8000),
        (USUAL | {"cell": "250mm", "paper": "a1"}, 20, "8 000 mm", 8000),
        ({"k": 3, "statue": (0, 0), "cell": "300mm", "scale": "1:40"}, 40, "2 400 mm", 2400),
        ({"k": 4, "statue": (0, 0), "cell": "1ft6in", "paper": "letter"}, 48, "24 ft", 7315.2),
        ({"size": "4.5mx6.1m", "cell": "300mm"}, 50, "6 100 mm", 6100),
        ({"k": 7, "statue": (40, 90), "cell": "250mm"}, 200, "32 000 mm", 32000),
    ],
)
def test_a_dimension_measures_true_to_the_stated_scale(options, scale, words, mm):
    page = read.open_pdf(tileprint.make(**options).render("pdf"))[0]
    found = read.pdf_words(page)
    assert any(word.text.startswith(f"1:{scale} ") for word in found)
    label = max((word for word in found if word.text == words), key=lambda word: word.y)
    under = [length for length, y in upright_lines(page) if 0 < y - label.y < 3]
    assert under == [pytest.approx(mm / scale, abs=0.05)]


@pytest.mark.parametrize("paper", ["a4", "a2"])
def test_the_scale_bar_is_true(paper):
    words = read.pdf_words(
        read.open_pdf(
            tileprint.make(cell="250mm", scale="1:50", paper=paper, **USUAL).render("pdf")
        )[0]
    )
    end = next(word for word in words if word.text == "2 m")
    zero = next(word for word in words if word.text == "0" and abs(word.y - end.y) < 0.5)
    assert end.x - zero.x == pytest.approx(2000 / 50, abs=0.15)


def test_a_measured_yard_gives_its_border_and_measures_from_the_real_edges():
    text = text_of(size="4.6mx6.1m", cell="300mm", statue=(2, 3), fillers=True)
    assert "15 × 20 squares" in text
    assert "50 mm at top and bottom, 50 mm at each side" in text
    assert "650 mm from the top edge, 950 mm from the left edge" in text
    assert "Filler square 2" in text
    assert "Fillers to lay 2" in text
    assert "No plan has fewer fillers." in text


def test_blocked_squares_are_in_the_legend_and_outside_ones_are_not():
    assert "Not tiled 11" in text_of(map=builtin.templates()["pond"])
    assert "Not tiled" not in text_of(map=builtin.templates()["round"])


@pytest.mark.parametrize(
    ("color_by", "phrase"),
    [
        ("level", "Level 1 1 Level 2 4 Level 3 16"),
        ("number", "Tile 1 to 21"),
        ("contrast", "Neighbors differ"),
        ("none", "L-tile 21"),
    ],
)
def test_the_legend_follows_the_coloring(color_by, phrase):
    assert phrase in text_of(k=3, statue=(0, 0), color_by=color_by)


def test_parts_can_be_left_out():
    text = text_of(k=1, statue=(0, 0), legend=False, no_rulers=True, labels="none", layout="figure")
    assert text == ""


@pytest.mark.parametrize(
    "line",
    [
        "--k 3 --statue random --order center-first --start 0 --labels letters",
        "--size 4.5mx6.1m --cell 1'2\" --joint 1/8in --statue centre --block 1,1,2x2 "
        "--fillers --spare 7.5 --per-box 8 --scale 1:48",
        "--map a.txt --piece domino --fillers --window 1,1,5x5 --effort 2",
    ],
)
def test_the_title_blocks_command_remakes_the_drawing(cli, folder, line):
    (folder / "a.txt").write_bytes(builtin.templates()["pond"].read_bytes())
    words = [str(folder / word) if word == "a.txt" else word for word in line.split()]
    first = cli("make --format pdf", *words).data
    command = read.pdf_texts(first)[0].split("Made with ")[1].split(" Scale")[0].split(" Sheet")[0]
    assert cli("", *shlex.split(command)[1:], "--format", "pdf").data == first


def test_a_maps_blank_margin_is_not_measured(folder):
    (folder / "a.txt").write_text(
        "########\n########\n##....##\n##.S..##\n##....##\n##....##\n########\n"
    )
    text = text_of(map="a.txt", cell="500mm")
    assert (text.count("2 000 mm"), "500 mm from the top edge, 500 mm from the left" in text) == (
        2,
        True,
    )
    with pytest.raises(tileprint.InputError, match="wholly outside"):
        tileprint.make(map="a.txt", window="0,0,2x8")


def test_a_figure_that_outgrows_its_paper_says_so():
    with pytest.warns(tileprint.TileprintWarning, match="larger than A4"):
        tileprint.make(k=6, statue=(0, 0), layout="figure", paper="a4").render("svg")
