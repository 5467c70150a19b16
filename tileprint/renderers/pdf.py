"""Vector PDF with embedded fonts, links and bookmarks.

ReportLab keeps the document. Shapes are written as literal operators, which is twenty times as
fast as a call for each.
"""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import islice
from math import cos, radians, sin
from threading import Lock
from typing import Any, BinaryIO

from tileprint.drawing.color import rgb
from tileprint.drawing.font import Font
from tileprint.drawing.page import Page
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import (
    ANCHOR_SHARE,
    Labels,
    Link,
    Polygon,
    SlantedText,
    Stamps,
    Text,
    expanded,
    rectangle,
)
from tileprint.errors import InputError
from tileprint.limits import MAX_PAPER_MM
from tileprint.progress import track
from tileprint.renderers.numbers import Axis, short
from tileprint.renderers.protocol import MM_PER_INCH, Document

PT = 72 / MM_PER_INCH
"""Points in a millimeter."""

_REPORTLAB = Lock()
"""Its fonts and their open files are shared by all documents."""
_PAINT_OPERATORS = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}
_TEXTS_KEPT = 2048


class PdfRenderer:
    description = "Vector pages to print, searchable, with the font embedded"
    suffixes = (".pdf",)
    takes = "pages"
    binary = True
    pixels = False
    media_type = "application/pdf"

    def refuse_oversize(self, document: Document) -> None:
        check_page_size(document.pages[0])

    def render(self, document: Document, out: BinaryIO) -> None:
        writer = None
        for index, page in enumerate(track("Drawing", document.pages, len(document.pages))):
            check_page_size(page)
            writer = writer or _Writer(document, page, out)
            writer.add(page, index)
        if writer:
            writer.finish()


def check_page_size(page: Page) -> None:
    if max(page.width, page.height) > MAX_PAPER_MM:
        raise InputError(
            f"The page would be {page.width:,.0f} × {page.height:,.0f} mm, past the limit of "
            f"{MAX_PAPER_MM:,} mm for a PDF. Use --layout sheet or a --window, or write SVG."
        )


class _Writer:
    def __init__(self, document: Document, first: Page, out: BinaryIO):
        from reportlab.pdfgen.canvas import Canvas

        self._page, self._page_count = first, len(document.pages)
        self._shifts = Axis(0, PT), Axis(0, -PT)
        self._text = lru_cache(_TEXTS_KEPT)(self._set)  # Pages repeat most of their words.
        # Without an initial font of ours, the file would refer to a Helvetica that it lacks.
        self._canvas = Canvas(out, invariant=True, initialFontName=_font_name(first.font, False))
        self._canvas.setTitle(printable(document.title))
        self._canvas.setSubject(printable(document.description))
        self._canvas.setAuthor("")
        self._canvas.setCreator("tileprint")

    def add(self, page: Page, index: int) -> None:
        canvas, self._page = self._canvas, page
        canvas.setPageSize((page.width * PT, page.height * PT))
        operators = []
        if page.background:
            paper = rectangle(0, 0, page.width, page.height, page.background)
            operators.append(self._polygon(paper))
        for shape in expanded(page.shapes, (SlantedText, Stamps, Labels, Link)):
            if isinstance(shape, Text):
                operators.append(self._text(shape, 0, page.font, page.height))
            elif isinstance(shape, SlantedText):
                operators.append(self._text(shape.text, shape.degrees, page.font, page.height))
            elif isinstance(shape, Polygon):
                operators.append(self._polygon(shape))
            elif isinstance(shape, Stamps):
                operators.append(self._stamps(shape))
            elif isinstance(shape, Labels):
                operators += self._labels(shape)
            elif 0 <= index + shape.pages_on < self._page_count:
                self._link(shape, index + shape.pages_on)
        canvas.addLiteral("\n".join(operators))
        canvas.bookmarkPage(f"page{index}")
        for place, (depth, title) in enumerate(page.bookmarks):
            canvas.bookmarkPage(f"mark{index}.{place}")
            canvas.addOutlineEntry(printable(title), f"mark{index}.{place}", depth)
            canvas.showOutline()
        if page.true_size:
            canvas.setViewerPreference("PrintScaling", "None")
        canvas.showPage()
        _compress_last_page(canvas)

    def finish(self) -> None:
        with _REPORTLAB:
            self._canvas.save()

    def _link(self, link: Link, target: int) -> None:
        x, top = link.x * PT, (self._page.height - link.y) * PT
        area = (x, top - link.height * PT, x + link.width * PT, top)
        self._canvas.linkRect("", f"page{target}", area, thickness=0)

    def _polygon(self, polygon: Polygon) -> str:
        return f"{_paint(polygon)} {self._path(polygon)}"

    def _stamps(self, stamps: Stamps) -> str:
        xs, ys, path = *self._shifts, self._path(stamps.polygon)
        copies = [f"q 1 0 0 1 {xs[x]} {ys[y]} cm {path} Q" for x, y in stamps.offsets]
        return "\n".join([_paint(stamps.polygon), *copies])

    def _path(self, polygon: Polygon) -> str:
        height = self._page.height
        points = [f"{x * PT:.3f} {(height - y) * PT:.3f}" for x, y in polygon.points]
        if len(points) < 2:
            return ""
        paint = _PAINT_OPERATORS[bool(polygon.fill), bool(polygon.stroke)]
        return f"{points[0]} m {' l '.join(points[1:])} l {'h ' * polygon.closed}{paint}"

    def _set(self, text: Text, degrees: float, font: Font, height: float) -> str:
        words, angle = printable(text.text), radians(degrees + 90 * text.turned)
        lead = font.width(words, text.size, text.bold) * ANCHOR_SHARE[text.anchor]
        across, up = cos(angle), sin(angle)
        x, y = text.x - lead * across, height - text.y - lead * up
        line = self._canvas.beginText()
        line.setTextTransform(across, up, -up, across, x * PT, y * PT)
        line.setFont(_font_name(font, text.bold), text.size * PT)
        line.textOut(words)
        return f"{_color(text.color)} rg {line.getCode()}"

    def _labels(self, labels: Labels) -> Iterator[str]:
        """After the first, equally wide ASCII letters and digits are written as they are."""
        style, font, height = labels.style, self._page.font, self._page.height
        chars = "".join(set("".join(labels.texts)))
        widths = {font.width(char, style.size, style.bold) for char in chars}
        is_fast = len(widths) == 1 and chars.isascii() and chars.isalnum() and labels.texts[0]
        for text in islice(labels.expand(), 1 if is_fast else None):
            yield self._text(text, 0, font, height)
        if not is_fast:
            return
        lead = widths.pop() * ANCHOR_SHARE[style.anchor]
        lead_x, lead_y, turn = (0, lead, "0 1 -1 0") if style.turned else (lead, 0, "1 0 0 1")
        lengths = range(max(map(len, labels.texts)) + 1)
        xs = [Axis((style.x - n * lead_x) * PT, PT) for n in lengths]
        ys = [Axis((height - style.y - n * lead_y) * PT, -PT) for n in lengths]
        rest = zip(labels.texts[1:], labels.offsets[1:], strict=True)
        shown = [f"{turn} {xs[len(t)][x]} {ys[len(t)][y]} Tm ({t}) Tj" for t, (x, y) in rest]
        yield from ("BT", *shown, "ET")


def _compress_last_page(canvas: Any) -> None:
    """ReportLab would keep every page's operators whole until the end, and has no setting for it."""
    from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream

    page = canvas._doc.Pages[-1]
    packed = zlib.compress(page.stream.encode())
    page.Contents, page.stream = PDFStream(PDFDictionary({"Filter": "/FlateDecode"}), packed), None


@lru_cache(maxsize=32)
def _font_name(font: Font, bold: bool) -> str:
    """Register a font with ReportLab, under a name that depends on its contents alone."""
    from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames, registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    name = f"tileprint-{zlib.crc32(font.data(bold)):x}"
    with _REPORTLAB:
        if name not in getRegisteredFontNames():
            try:
                registerFont(TTFont(name, BytesIO(font.data(bold)), asciiReadable=True))
            except Exception as error:  # ReportLab's parser fails on a damaged font in many ways.
                raise InputError(
                    f"{font.path(bold)} cannot be embedded in a PDF ({error}). Use another font."
                ) from None
    return name


def _paint(polygon: Polygon) -> str:
    fill = f"{_color(polygon.fill)} rg" if polygon.fill else ""
    if not polygon.stroke:
        return fill
    dash = " ".join([short(length * PT) for length in polygon.dash])
    return f"{fill} {_color(polygon.stroke)} RG {polygon.stroke_width * PT:.3f} w [{dash}] 0 d"


@lru_cache(maxsize=256)
def _color(color: str) -> str:
    return " ".join(short(channel / 255) for channel in rgb(color))
