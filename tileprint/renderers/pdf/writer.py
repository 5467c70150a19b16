"""Write pages to a PDF, whose structure ReportLab keeps.

Shapes are written as literal operators, which is twenty times as fast as a call for each.
"""

from itertools import chain
from typing import BinaryIO

from reportlab.pdfgen.canvas import Canvas

from tileprint.drawing.page import Page
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import (
    MITER_LIMIT,
    Labels,
    Link,
    Polygon,
    SlantedText,
    Stamps,
    Text,
    expanded,
    rectangle,
)
from tileprint.renderers.numbers import Axis, short
from tileprint.renderers.pdf.objects import compress_last_page
from tileprint.renderers.pdf.text import FONTS_LOCK, Typesetter, built_in_name
from tileprint.renderers.pdf.units import PT, channels
from tileprint.renderers.protocol import Document

_PAINT_OPERATORS = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}


class Writer:
    def __init__(self, document: Document, out: BinaryIO):
        self._page_count = len(document.pages)
        # Without an initial font of ours, the file would refer to a Helvetica that it lacks.
        self._canvas = Canvas(out, invariant=True, initialFontName=built_in_name(False))
        self._canvas.setTitle(printable(document.title))
        self._canvas.setSubject(printable(document.description))
        self._canvas.setAuthor("")
        self._canvas.setCreator("tileprint")
        self._typesetter = Typesetter(self._canvas)

    def add(self, page: Page, index: int) -> None:
        canvas, typesetter, height = self._canvas, self._typesetter, page.height
        canvas.setPageSize((page.width * PT, height * PT))
        canvas.setMiterLimit(MITER_LIMIT)
        shifts = Axis(0, PT), Axis(0, -PT)
        paper = [rectangle(0, 0, page.width, height, page.background)] if page.background else []
        operators = []
        for shape in expanded(chain(paper, page.shapes), (SlantedText, Stamps, Labels, Link)):
            if isinstance(shape, Text):
                operators.append(typesetter.text(shape, 0, page.font, height))
            elif isinstance(shape, Polygon):
                operators.append(f"{_paint(shape)} {_path(shape, height)}")
            elif isinstance(shape, Stamps):
                operators.append(_stamps(shape, height, *shifts))
            elif isinstance(shape, Labels):
                operators += typesetter.labels(shape, page.font, height)
            elif isinstance(shape, SlantedText):
                operators.append(typesetter.text(shape.text, shape.degrees, page.font, height))
            elif 0 <= index + shape.pages_on < self._page_count:
                self._link(shape, height, index + shape.pages_on)
        canvas.addLiteral("\n".join(operators))
        canvas.bookmarkPage(f"page{index}")
        for place, (depth, title) in enumerate(page.bookmarks):
            canvas.bookmarkPage(f"mark{index}.{place}")
            canvas.addOutlineEntry(printable(title), f"mark{index}.{place}", depth)
            canvas.showOutline()
        if page.true_size:
            canvas.setViewerPreference("PrintScaling", "None")
        canvas.showPage()
        compress_last_page(canvas)

    def finish(self) -> None:
        self._typesetter.finish()
        with FONTS_LOCK:
            self._canvas.save()

    def _link(self, link: Link, height: float, target: int) -> None:
        x, top = link.x * PT, (height - link.y) * PT
        area = (x, top - link.height * PT, x + link.width * PT, top)
        self._canvas.linkRect("", f"page{target}", area, thickness=0)


def _stamps(stamps: Stamps, height: float, xs: Axis, ys: Axis) -> str:
    path = _path(stamps.polygon, height)
    copies = [f"q 1 0 0 1 {xs[x]} {ys[y]} cm {path} Q" for x, y in stamps.offsets]
    return "\n".join([_paint(stamps.polygon), *copies])


def _path(polygon: Polygon, height: float) -> str:
    points = [f"{x * PT:.3f} {(height - y) * PT:.3f}" for x, y in polygon.points]
    if len(points) < 2:
        return ""
    paint = _PAINT_OPERATORS[bool(polygon.fill), bool(polygon.stroke)]
    close = "h " if polygon.closed else ""
    return f"{points[0]} m {' l '.join(points[1:])} l {close}{paint}"


def _paint(polygon: Polygon) -> str:
    fill = f"{channels(polygon.fill)} rg" if polygon.fill else ""
    if not polygon.stroke:
        return fill
    dash = " ".join([short(length * PT) for length in polygon.dash])
    return f"{fill} {channels(polygon.stroke)} RG {polygon.stroke_width * PT:.3f} w [{dash}] 0 d"
