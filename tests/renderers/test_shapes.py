"""Shapes of every kind in PNG and GIF, compared with other people's rendering of PDF and SVG."""

import tracemalloc
from io import BytesIO
from math import cos, sin, tau

import pytest
from PIL import Image, ImageChops, ImageSequence
from support import readback as read

import tileprint
from tileprint.api.drawing import source_of
from tileprint.drawing.page import LazyPages
from tileprint.drawing.shapes import SlantedText
from tileprint.pipeline.saving import Purpose
from tileprint.plugin import Document, Labels, Page, Polygon, Stamps, Text, draw, rectangle
from tileprint.renderers.registry import renderer_named

CIRCLE = [(30 + 25 * cos(tau * n / 200), 30 + 25 * sin(tau * n / 200)) for n in range(200)]
SHAPES = {
    "a large slanted polygon": Polygon(
        [(-9, 5), (55, 12), (30, 28), (48, 70)], "#4080c0", "#000000", 1
    ),
    "a dashed circle": Polygon(CIRCLE, "#ffe0a0", "#000000", 0.8, dash=(3, 2)),
    "a dashed box": Polygon(rectangle(5, 5, 47, 41).points, None, "#000000", 0.8, dash=(4, 3)),
    "slanted text": SlantedText(Text(30, 30, "12.5 m", 8, anchor="end"), -35),
}


def off(first, second):
    """How many pixels are far apart, at half the resolution."""
    first, second = (
        image.convert("L").crop((0, 0, 600, 600)).reduce(2) for image in (first, second)
    )
    return sum(ImageChops.difference(first, second).histogram()[150:])


@pytest.mark.parametrize("name", ["png", "gif"])
@pytest.mark.parametrize("shape", SHAPES)
def test_pixels_agree_with_the_pdf(shape, name):
    drawing = draw([Page(60, 60, [SHAPES[shape]])], dpi=254)
    expected = read.pdf_image(read.open_pdf(drawing.render("pdf"))[0], 254)
    assert off(expected, Image.new("L", (600, 600), 255)) > 500
    assert off(expected, read.png_image(drawing.render(name))) < 10


def test_slanted_text_is_text_everywhere():
    page = Page(60, 60, [SHAPES["slanted text"]])
    assert read.pdf_texts(draw([page]).render("pdf")) == ["12.5 m"]
    assert b"translate(30 30) rotate(35)" in draw([page]).render("svg")
    assert list(page.plain_shapes()) == [SHAPES["slanted text"].text]


@pytest.mark.parametrize("name", ["svg", "pdf", "png", "gif"])
def test_an_unknown_shape_is_expanded(name):
    stamps = Stamps(rectangle(1, 1, 3, 3, "#000000"), [(0, 0), (5, 5)])
    novel = type("Novel", (), {"expand": lambda self: [stamps]})()
    assert draw([Page(9, 9, [novel])]).render(name) == draw([Page(9, 9, [stamps])]).render(name)


def test_labels_written_in_bulk_are_read_as_text():
    """This fails if ReportLab stops keeping ASCII in place, or svgwrite changes its tree."""
    labels = Labels(Text(5, 5, "", 3), ["10", "98", "A7"], [(0, 0), (0, 5), (0, 10)])
    drawing = draw([Page(20, 20, [Text(1, 19, "é", 3, bold=True), labels])])
    assert read.pdf_texts(drawing.render("pdf")) == ["é 10 98 A7"]
    assert [word.text for word in read.svg_words(drawing.render("svg"))] == ["é", *labels.texts]


@pytest.mark.parametrize("true_size", [False, True])
def test_a_page_at_true_size_asks_not_to_be_shrunk(true_size):
    data = draw([Page(9, 9, []), Page(9, 9, [], true_size=true_size)]).render("pdf")
    assert (b"/PrintScaling /None" in data) == true_size


def test_a_pdf_does_not_keep_its_pages_operators():
    page = Page(9, 9, [Stamps(rectangle(0, 0, 1, 1, "#000000"), [(0, 0)] * 1000)])
    draw([page]).render("pdf")
    tracemalloc.start()
    renderer_named("pdf").render(Document(LazyPages(50, lambda _: page)), BytesIO())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000  # The operators are over 4 MB.


@pytest.mark.parametrize("by", ["tile", "level"])
def test_each_frame_of_a_gif_is_its_page_drawn_afresh(by):
    steps = tileprint.steps(k=3, statue=(1, 1), by=by, dpi=70)
    pages = source_of(steps)(Purpose.of("gif")).pages
    frames = ImageSequence.Iterator(Image.open(BytesIO(steps.render("gif"))))
    for page, frame in zip(pages, frames, strict=True):
        afresh = read.png_image(draw([page], dpi=70).render("gif"))
        assert ImageChops.difference(frame.convert("RGB"), afresh).convert("L").getextrema()[1] < 30
