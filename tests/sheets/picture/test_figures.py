"""Any state of a board, read back from the files."""

import re
from io import BytesIO
from xml.etree import ElementTree

import font_source_sans_pro
import pytest
from PIL import Image
from support import readback as read

import tileprint
from tileprint import InputError, TileprintWarning

YARD = {"k": 3, "statue": (4, 6), "layout": "figure"}
WHITE = "#ffffff"


class Figure:
    def __init__(self, drawing):
        (page,) = read.open_pdf(drawing.render("pdf"))
        self.text, self.image = read.pdf_text(page), read.pdf_image(page, 300)
        self.grid, labels = read.find_grid(read.pdf_words(page))
        self.labels = {int(word.text) for word in labels}
        self.width = page.get_width() * read.MM

    def color(self, row, col):
        return read.color_at(self.image, *self.grid.point(row, col), 300)

    def square(self, row, col):
        return self.color(row + 0.2, col + 0.2)


def figure(**options):
    return Figure(tileprint.make(**YARD | options))


def lightness(color):
    return sum(bytes.fromhex(color[1:]))


@pytest.mark.parametrize("tiles", ["1-5,21", "21 1..5", [1, 2, 3, 4, 5, 21], {21, *range(1, 6)}])
def test_only_the_chosen_tiles_are_drawn(tiles):
    shown, tiling = figure(tiles=tiles), tileprint.make(**YARD).tiling
    assert shown.labels == {1, 2, 3, 4, 5, 21}
    for tile in tiling:
        assert {shown.square(*cell) != WHITE for cell in tile.cells} == {
            tile.number in shown.labels
        }


def test_the_legend_and_the_alt_text_tell_of_what_is_drawn_and_no_more():
    plan = tileprint.make(**YARD, tiles=21, shade="quadrants", mark="0,0,4x4")
    text = Figure(plan).text
    assert "Notch bottom right (1) Quadrants Marked Statue: row 4, column 6" in text
    assert text.count("Notch") == 1
    for words in ("1 of 21 L-tiles shown", "quadrant shaded", "rows 0 to 3, columns 0 to 3"):
        assert words in plan.alt_text


def test_an_impossible_yard_can_be_drawn_bare_and_shaded():
    shown = figure(statue="0,0; 7,7", piece="domino", tiles="none", shade="chessboard")
    dark = {(r, c) for r in range(8) for c in range(8) if shown.square(r, c) == shown.square(0, 1)}
    assert dark == {(r, c) for r in range(8) for c in range(8) if (r + c) % 2}
    assert shown.labels == set()
    assert "Horizontal" not in shown.text


def test_each_quadrant_has_its_own_shade():
    shown = figure(tiles="none", shade="quadrants")
    blocks = [
        {shown.square(top + r, left + c) for r in (1, 3) for c in (0, 3)}
        for top in (0, 4)
        for left in (0, 4)
    ]
    assert [len(colors) for colors in blocks] == [1, 1, 1, 1]
    assert len(set.union(*blocks) - {WHITE}) == 4


def test_highlighted_tiles_keep_their_color_and_the_others_fade():
    plain, shown = figure(), figure(highlight="1-5")
    for tile in tileprint.make(**YARD).tiling:
        before, after = (lightness(each.square(*tile.cells[0])) for each in (plain, shown))
        assert (after == before) if tile.number <= 5 else (after > before)


def test_a_mark_outlines_its_block():
    shown = figure(tiles="none", mark=["1,1,2x3", (6, 0)])
    sides = [(1, 2.5), (3, 2.5), (1.5, 1), (1.5, 4), (6, 0.5), (6.5, 1)]
    assert {shown.color(*at) for at in sides} == {"#0b5cad"}
    assert shown.color(2, 2.5) != "#0b5cad"


def test_the_grid_shows_the_squares_inside_a_tile():
    plain, shown = figure(), figure(grid=True)
    assert plain.color(1, 0.5) == plain.square(0, 0)
    assert lightness(shown.color(1, 0.5)) < lightness(plain.color(1, 0.5))


@pytest.mark.parametrize("k", [0, 1, 2, 3])
def test_the_legend_never_dwarfs_a_small_yard(k):
    (page,) = read.open_pdf(tileprint.make(k=k, statue=(0, 0), layout="figure").render("pdf"))
    legend = [word for word in read.pdf_words(page) if word.text.startswith(("Notch", "Statue"))]
    assert page.get_height() * read.MM - min(word.box[1] for word in legend) < 22


@pytest.mark.parametrize(("width", "mm"), [("8cm", 80), ("45mm", 45), ("6in", 152.4)])
def test_a_figure_has_the_real_width_that_was_asked_for(width, mm):
    assert figure(width=width, layout=None).width == pytest.approx(mm, abs=0.01)
    png = tileprint.make(**YARD, width=width, dpi=254).render("png")
    assert Image.open(BytesIO(png)).width == round(mm * 10)
    panel = tileprint.steps(k=2, statue=(0, 0), width="14cm").render("svg")
    assert b'width="140mm"' in panel


def test_the_auto_theme_follows_a_web_page_and_is_light_elsewhere():
    auto, light = (tileprint.make(**YARD, theme=name) for name in ("auto", "light"))
    assert (auto.render("svg"), auto.data_uri()) == (light.render("svg"), light.data_uri())
    page = auto.inline_svg().replace("<svg ", '<svg color="#00ff00" ', 1)
    assert "<rect" not in page
    fonts = list(font_source_sans_pro.font_files_ttf.values())  # The system may have none.
    image = read.svg_image(page.encode(), 300, font_files=fonts)
    colors = {color for _, color in image.getcolors(10**6)}
    assert {(0, 255, 0), (0x1B, 0x24, 0x30)} <= colors  # The outline, and the tiles' labels.


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tiles": "20-22"}, "run from 1 to 21"),
        ({"tiles": "5-1"}, "as in 21 or 1-5,21"),
        ({"highlight": 0}, "run from 1 to 21"),
        ({"tiles": 3, "highlight": 4}, "no tile that is drawn"),
        ({"mark": "6,6,3x1"}, "off the yard"),
        ({"mark": "0,0", "window": "4,4,2x2"}, "outside the window"),
        ({"mark": "center"}, "not a square or a block"),
        ({"width": "2cm"}, r"needs \d+ mm"),
        ({"width": "8cm", "layout": "sheet"}, "For a sheet"),
        ({"color_by": "cut"}, "paved to its edges"),
    ],
)
def test_what_cannot_be_shown_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        tileprint.make(**YARD | options).render("svg")


def test_shading_that_every_tile_hides_is_pointed_out():
    with pytest.warns(TileprintWarning, match="bare squares"):
        tileprint.make(**YARD, shade="chessboard")


def test_one_frame_of_the_steps_has_its_own_legend_and_alt_text(cli):
    steps = tileprint.steps(k=3, statue=(4, 6))
    frames = [Figure(frame) for frame in tileprint.steps(**YARD)]
    assert [len(frame.labels) for frame in frames] == [0, 1, 5, 21]
    assert [frame.text.count("Level") for frame in frames] == [0, 1, 2, 3]
    assert "5 L-tiles laid so far. Step 2: The same step in each 4 × 4 block." in steps[2].alt_text
    assert cli("steps --k 3 --statue 4,6 --frame 3 -o - --format svg").data == steps[-1].render()
    assert "from 0 to 3" in cli("steps --k 3 --statue 4,6 --frame 4 -o a.svg").err


def test_the_frames_of_an_animation_hold_still_while_the_legend_grows():
    pages = read.open_pdf(
        tileprint.steps(k=2, statue=(0, 0), by="tile", layout="figure").render("pdf")
    )
    assert len({(*page.get_size(), read.find_grid(read.pdf_words(page))[0]) for page in pages}) == 1
    assert [read.pdf_text(page).count("Notch") for page in pages] == [0, 1, 2, 3, 3, 3]


def test_text_and_schedules_hold_only_the_chosen_tiles(cli):
    assert cli("make --k 2 --statue 0,0 --tiles 5").out == "S . . .\n. . 5 .\n. 5 5 .\n. . . .\n"
    assert cli("make --size 2x3 --block 0,0,1x1 --tiles none").out == "# . .\n. . .\n"
    assert len(cli("make --k 2 --statue 0,0 --tiles 4-5 --format csv").out.splitlines()) == 3


def test_each_file_of_the_steps_describes_its_own_frame(folder):
    files = tileprint.steps(k=2, statue=(0, 0)).save("{page}.svg")
    alts = [ElementTree.parse(file).getroot().get("aria-label") for file in files]
    assert [re.search(r"(\d+) L-tiles? laid", alt)[1] for alt in alts] == ["0", "1", "5"]


def test_the_alt_text_uses_the_labels_and_tells_of_untiled_squares():
    lines = ["..###", "..###", ".....", ".#...", "....."]
    alt = tileprint.make(map=lines, fillers=True, labels="letters", highlight="1-2,4").alt_text
    assert alt.endswith("6 squares outside the outline, 1 square not tiled, highlighted: A-B,D.")


def test_a_chessboard_keeps_its_light_squares_on_a_dark_page():
    svg = tileprint.make(k=1, tiles="none", shade="chessboard", theme="auto").inline_svg()
    page = svg.replace("</desc>", '</desc><rect width="999" height="999" fill="#000000"/>')
    counts = {color: count for count, color in read.svg_image(page.encode()).getcolors(10**6)}
    assert counts[255, 255, 255] > 20_000


def test_a_slice_of_the_steps_has_those_frames():
    pages = read.pdf_texts(tileprint.steps(k=2, statue=(0, 0), by="tile")[1::2].render("pdf"))
    assert [re.search(r"Step (\d)", page)[1] for page in pages] == ["1", "3", "5"]


def test_the_swatch_of_a_light_square_stays_light_on_a_dark_page():
    proof = tileprint.check(k=3, piece="domino", statue=[(0, 0), (7, 7)], theme="auto").drawing
    svg = proof.inline_svg().encode()
    (words,) = [word for word in read.svg_words(svg) if word.text.startswith("Light square")]
    image = read.svg_image(svg)  # What is clear comes out black.
    assert read.color_at(image, words.box[0] - 3.9, words.y, 150) == "#ffffff"


@pytest.mark.parametrize("options", [{"grid": True}, {"tiles": "1-10"}])
def test_faded_joints_stay_darker_than_the_grid(options):
    shown = figure(highlight=7, **options)
    joint, grid_line = shown.color(0.5, 2), shown.color(7, 0.5)
    assert lightness(joint) < lightness(grid_line) - 100


def test_a_long_entry_that_fits_the_last_column_takes_no_line_of_its_own():
    plan = tileprint.make(size="5x7", block="1,1,2x2", fillers=True, layout="figure")
    words = [word for word in read.svg_words(plan.render("svg")) if word.text.endswith(")")]
    assert (len(words), len({round(word.y) for word in words})) == (6, 3)
