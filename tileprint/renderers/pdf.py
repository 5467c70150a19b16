"""Vector PDF with embedded fonts, links and bookmarks.

ReportLab keeps the document. Shapes are written as literal operators, which is twenty times as
fast as a call for each.
"""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from math import cos, radians, sin
from threading import Lock
from typing import BinaryIO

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
"""Its settings, its fonts and their open files are shared by all documents."""
_PAINT_OPERATORS = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}
_SHOWN = re.compile(r"(/\S+) \S+ Tf \S+ TL \(((?:\\.|[^\\)])*)\) Tj")
"""A subset's name and the codes shown in it, in what ReportLab writes for a string."""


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
        self._encoded: dict[tuple[str, Font, bool], list[tuple[str, str]]] = {}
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
                operators.append(self._text(shape))
            elif isinstance(shape, SlantedText):
                operators.append(self._text(shape.text, shape.degrees))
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

    def finish(self) -> None:
        from reportlab import rl_config

        # By default streams are also put into ASCII85, in Python: a third of the whole time.
        with _REPORTLAB:
            was_ascii, rl_config.useA85 = rl_config.useA85, 0
            try:
                self._canvas.save()
            finally:
                rl_config.useA85 = was_ascii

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

    def _text(self, text: Text, degrees: float = 0) -> str:
        words, size = printable(text.text), f"{text.size * PT:.3f}"
        lead = self._page.font.width(words, text.size, text.bold) * ANCHOR_SHARE[text.anchor]
        angle = radians(degrees + 90 * text.turned)
        across, up = cos(angle), sin(angle)
        x, y = text.x - lead * across, text.y + lead * up
        place = f"{across:.5f} {up:.5f} {-up:.5f} {across:.5f} {x * PT:.3f} {(self._page.height - y) * PT:.3f} Tm"
        runs = self._encode(words, text.bold)
        shown = " ".join([f"{subset} {size} Tf ({codes}) Tj" for subset, codes in runs])
        return f"{_color(text.color)} rg BT {place} {shown} ET"

    def _labels(self, labels: Labels) -> Iterator[str]:
        """Equally wide ASCII letters and digits, which stand for themselves, take the fast way."""
        style, font = labels.style, self._page.font
        chars = "".join(sorted(set("".join(labels.texts))))
        runs = self._encode(chars, style.bold)
        widths = {font.width(char, style.size, style.bold) for char in chars}
        if len(widths) != 1 or not chars.isalnum() or runs[0][1] != chars:
            yield from map(self._text, labels.expand())
            return
        lead = widths.pop() * ANCHOR_SHARE[style.anchor]
        lead_x, lead_y = (0, lead) if style.turned else (lead, 0)
        lengths = range(max(map(len, labels.texts)) + 1)
        xs = [Axis((style.x - n * lead_x) * PT, PT) for n in lengths]
        ys = [Axis((self._page.height - style.y - n * lead_y) * PT, -PT) for n in lengths]
        turn = _rotation(style)
        yield f"{_color(style.color)} rg BT {runs[0][0]} {style.size * PT:.3f} Tf"
        yield from [
            f"{turn} {xs[len(text)][x]} {ys[len(text)][y]} Tm ({text}) Tj"
            for text, (x, y) in zip(labels.texts, labels.offsets, strict=True)
        ]
        yield "ET"

    def _encode(self, words: str, bold: bool) -> list[tuple[str, str]]:
        """Pass text through ReportLab once, so that its glyphs join the embedded subsets."""
        key = (words, self._page.font, bold)
        if key not in self._encoded:
            text = self._canvas.beginText()
            text.setFont(_font_name(self._page.font, bold), 1)
            text.textOut(words)
            self._encoded[key] = _SHOWN.findall(text.getCode())
        return self._encoded[key]


@lru_cache(maxsize=32)
def _font_name(font: Font, bold: bool) -> str:
    """Register a font with ReportLab, under a name that depends on its contents alone."""
    from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames, registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    name = f"tileprint-{zlib.crc32(font.data(bold)):x}"
    with _REPORTLAB:
        if name not in getRegisteredFontNames():
            try:
                registerFont(TTFont(name, BytesIO(font.data(bold))))
            except Exception as error:  # ReportLab's parser fails on a damaged font in many ways.
                raise InputError(
                    f"{font.path(bold)} cannot be embedded in a PDF ({error}). Use another font."
                ) from None
    return name


def _rotation(text: Text) -> str:
    return "0 1 -1 0" if text.turned else "1 0 0 1"


def _paint(polygon: Polygon) -> str:
    fill = f"{_color(polygon.fill)} rg" if polygon.fill else ""
    if not polygon.stroke:
        return fill
    dash = " ".join([short(length * PT) for length in polygon.dash])
    return f"{fill} {_color(polygon.stroke)} RG {polygon.stroke_width * PT:.3f} w [{dash}] 0 d"


@lru_cache(maxsize=256)
def _color(color: str) -> str:
    return " ".join(short(channel / 255) for channel in rgb(color))
