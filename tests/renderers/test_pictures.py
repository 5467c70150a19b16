"""SVG, PNG and PDF, read back by other people's readers and compared with the tiling."""

import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFont, ImageStat
from support import readback as read
from support.processes import needs_cairo

import tileprint
from tileprint import builtin

COLORS = builtin.load("light")
YARDS = {
    "usual": {"k": 5, "statue": (10, 3)},
    "figure": {"k": 3, "statue": (4, 6), "layout": "figure", "start": 995},
    "ragged": {"map": builtin.templates()["pond"], "statue": (12, 12), "fillers": True},
    "dominoes": {"size": "7x8", "piece": "domino", "statue": (2, 3), "fillers": True},
}


def images(plan):
    yield read.svg_image(plan.render("svg"))
    yield read.png_image(plan.render("png"))
    yield read.pdf_image(read.open_pdf(plan.render("pdf"))[0])


def assert_colors(plan, grid, image, dpi=150):
    fills = dict(zip(plan.tiling.piece.shapes, COLORS["tiles"]["palette"], strict=False))
    yard = plan.tiling.yard
    expected = dict.fromkeys(yard.outside, COLORS["page"]["background"])
    expected |= dict.fromkeys(yard.statues, COLORS["statue"]["fill"])
    for tile in plan.tiling:
        expected |= dict.fromkeys(tile.cells, fills.get(tile.shape, COLORS["tiles"]["filler"]))
    seen = {(r, c): read.color_at(image, *grid.point(r + 0.16, c + 0.3), dpi) for r, c in expected}
    assert seen == expected
    for row, col in yard.statues:
        assert read.color_at(image, *grid.point(row + 0.55, col + 0.5), dpi) == "#ffffff"


@pytest.mark.parametrize("yard", YARDS)
def test_each_square_has_its_tiles_color(yard):
    plan = tileprint.make(**YARDS[yard])
    grid, _ = read.find_grid(read.svg_words(plan.render("svg")))
    for image in images(plan):
        assert_colors(plan, grid, image)


def test_a_huge_png_uses_a_palette_and_is_the_same_picture():
    plan = tileprint.make(k=5, statue=(10, 3), dpi=360)
    data = plan.render("png")
    assert Image.open(BytesIO(data)).mode == "P"
    grid, _ = read.find_grid(read.svg_words(plan.render("svg")))
    assert_colors(plan, grid, read.png_image(data), dpi=360)
    assert (
        difference(read.png_image(data), read.pdf_image(read.open_pdf(plan.render("pdf"))[0], 360))
        < 1
    )


def difference(first, second):
    """The mean difference of two pictures' thumbnails, out of 255."""
    first, second = (image.convert("L").resize((100, 140), Image.BOX) for image in (first, second))
    return ImageStat.Stat(ImageChops.difference(first, second)).mean[0]


@needs_cairo
@pytest.mark.parametrize("name", ["cairo-png", "cairo-pdf"])
def test_cairo_draws_the_same_picture(name):
    plan = tileprint.make(**YARDS["usual"])
    data = plan.render(name)
    image = read.png_image(data) if name == "cairo-png" else read.pdf_image(read.open_pdf(data)[0])
    assert_colors(plan, read.find_grid(read.svg_words(plan.render("svg")))[0], image)


@needs_cairo
def test_eps_has_the_sheets_size():
    eps = tileprint.make(k=2, statue=(0, 0)).render("eps")
    assert eps.startswith(b"%!PS-Adobe-3.0 EPSF-3.0")
    assert re.search(rb"%%BoundingBox: 0 0 59[56] 842", eps)


@pytest.mark.parametrize("yard", YARDS)
@pytest.mark.parametrize("name", ["svg", "pdf"])
def test_each_number_lies_inside_its_own_tile(yard, name):
    plan = tileprint.make(**YARDS[yard])
    data = plan.render(name)
    words = read.svg_words(data) if name == "svg" else read.pdf_words(read.open_pdf(data)[0])
    grid, numbers = read.find_grid(words)
    on_yard = [word for word in numbers if plan.tiling.yard.box.holds(grid.square(word.x, word.y))]
    tiles = {
        tile.number: tile for tile in plan.tiling if name == "pdf" or tile.shape.slug != "vertical"
    }
    assert sorted(int(word.text) for word in on_yard) == sorted(tiles)
    for word in on_yard:
        assert grid.squares_under(word) <= set(tiles[int(word.text)].cells)


def test_png_has_each_number_where_the_pdf_has_it():
    plan = tileprint.make(k=4, statue=(3, 9))
    image = read.png_image(plan.render("png")).convert("L")
    for word in read.find_grid(read.pdf_words(read.open_pdf(plan.render("pdf"))[0]))[1][:85]:
        box = [
            round(mm * 150 / 25.4) + pad for mm, pad in zip(word.box, (-4, -4, 4, 4), strict=True)
        ]
        ink = image.crop(box).point(lambda gray: 255 * (gray < 150)).getbbox()
        expected = (4, 4, box[2] - box[0] - 4, box[3] - box[1] - 4)
        assert ink == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    ("options", "size", "dpi"),
    [({}, (1240, 1754), 150), ({"dpi": 72}, (595, 842), 72), ({"width": 420}, (420, 594), 50.8)],
)
def test_png_records_its_size_and_dpi(options, size, dpi):
    image = Image.open(BytesIO(tileprint.make(k=1, statue=(0, 0), **options).render("png")))
    assert image.size == size
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)


@pytest.mark.parametrize("dpi", [100, 360])
def test_a_transparent_png_has_clear_ground_and_no_pale_fringe(dpi):
    plan = tileprint.make(k=1, statue=(0, 0), transparent=True, dpi=dpi)
    image = Image.open(BytesIO(plan.render("png"))).convert("RGBA")
    title = image.crop([round(mm * dpi / 25.4) for mm in (12, 12, 80, 20)])
    colors = [color for _, color in title.getcolors()]
    assert {0, 255} < {alpha for *_, alpha in colors}
    assert all(red < 60 for red, _, _, alpha in colors if alpha > 30)


def test_pdf_is_vector_with_only_embedded_fonts():
    data = tileprint.make(k=3, statue=(1, 1)).render("pdf")
    assert data.count(b"/FontFile2") == data.count(b"/BaseFont") == 2
    assert b"Helvetica" not in data
    assert b"/Subtype /Image" not in data


def test_svg_is_safe_to_inline_and_describes_itself():
    root = ElementTree.fromstring(tileprint.make(k=7, statue=(4, 6)).render("svg"))
    assert root.get("role") == "img"
    assert "128 × 128 squares, 5461 L-tiles, statue at row 4" in root.find(read.SVG + "desc").text
    tags = {node.tag.removeprefix(read.SVG) for node in root.iter()}
    assert tags == {"svg", "title", "desc", "rect", "path", "g", "text"}
    assert not any(
        node.keys() & {"id", "class", "style"}
        for node in map(dict, (n.attrib for n in root.iter()))
    )
    assert max(len(node.get("d", "")) for node in root.iter()) < 100_000


@pytest.mark.parametrize(
    "title",
    ["<b>R&D</b>", "Zoë Łukasz Иван", "(a\\b) 100% {x} ]]> <labels />", "Wide " * 60, "W" * 300],
)
def test_a_title_comes_out_as_text_inside_the_frame(title):
    plan = tileprint.make(k=2, statue=(0, 0), title=title)
    for words in (
        read.svg_words(plan.render("svg")),
        read.pdf_words(read.open_pdf(plan.render("pdf"))[0]),
    ):
        assert title.replace(" ", "") in "".join(word.text for word in words).replace(" ", "")
        assert all(word.box[0] > 10 and word.box[2] < 200 for word in words)


def test_control_characters_and_loose_accents_are_tidied():
    plan = tileprint.make(k=1, statue=(0, 0), title="a\x00b\x1b\nZoe\u0308 \udcff")
    assert "a b Zoë ?" in [word.text for word in read.svg_words(plan.render("svg"))]
    assert "a b Zoë ?" in read.pdf_texts(plan.render("pdf"))[0]


def test_a_viewer_that_cannot_narrow_letters_need_not_run_them_together():
    """LibreOffice fits a line by its spacing alone, and on Linux it substitutes Noto Sans."""
    try:
        noto = ImageFont.truetype("NotoSans-Regular.ttf", 1000)
    except OSError:
        pytest.skip("It needs Noto Sans, as in Debian's fonts-noto-core.")
    svg = tileprint.make(k=3, statue=(4, 6), layout="figure").render("svg")
    lines = [node for node in ElementTree.fromstring(svg) if node.get("textLength")]
    assert len(lines) > 5
    for node in lines:
        size, room = float(node.get("font-size")), float(node.get("textLength"))
        assert size > 100  # It also rounds widths to whole units.
        assert noto.getlength(node.text) * size / 1000 == pytest.approx(room, 0.04), node.text
