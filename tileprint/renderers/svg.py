"""SVG that can be pasted into any page: presentation attributes only, and no ids or styles."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, BinaryIO
from xml.etree import ElementTree

from tileprint.drawing.font import Font, default_font, missing_from
from tileprint.drawing.page import Page
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import Labels, Polygon, SlantedText, Stamps, Text, expanded
from tileprint.progress import report
from tileprint.renderers.numbers import Axis, short
from tileprint.renderers.protocol import Document

_STAMPS_PER_PATH = 400
"""libxml2 refuses attributes of a few megabytes."""
_FALLBACK_FONTS = "Helvetica, Arial, Liberation Sans, sans-serif"
_SEMIBOLD = 600
_LABELS_MARK = "<labels />"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class SvgRenderer:
    description = "Vector picture for the web and for documents"
    suffixes = (".svg",)
    takes = "page"
    pixels = False
    media_type = "image/svg+xml"

    def render(self, document: Document, out: BinaryIO) -> None:
        for chunk in _Writer(document).chunks():
            out.write(chunk.encode())


class _Writer:
    def __init__(self, document: Document):
        import svgwrite

        self._page: Page = document.pages[0]
        self._labels: list[Labels] = []
        width, height = self._page.width, self._page.height
        size = f"{short(width)}mm", f"{short(height)}mm"
        if document.width:
            size = str(document.width), short(document.width * height / width)
        self._svg = svgwrite.Drawing(
            size=size,
            viewBox=f"0 0 {short(width)} {short(height)}",
            role="img",
            aria_label=printable(document.description or document.title),
            font_family=_families(self._page.font),
            debug=False,
        )
        self._svg.elements.clear()  # An empty <defs>.
        self._svg.set_desc(printable(document.title) or None, printable(document.description))

    def chunks(self) -> Iterator[str]:
        """svgwrite makes the document. Labels, which may be 350,000, are spliced in as text."""
        svg, page = self._svg, self._page
        if page.background:
            svg.add(svg.rect(size=(short(page.width), short(page.height)), fill=page.background))
        for shape in expanded(page.shapes, (SlantedText, Stamps, Labels)):
            if isinstance(shape, Labels):
                self._add_labels(shape)
            elif isinstance(shape, Stamps):
                self._add_stamps(shape)
            elif isinstance(shape, Polygon):
                self._add_stamps(Stamps(shape, [(0, 0)]))
            elif isinstance(shape, Text):
                self._add_text(shape)
            elif isinstance(shape, SlantedText):
                self._add_text(shape.text, shape.degrees)
        first, *rest = svg.tostring().split(_LABELS_MARK)
        yield first
        for done, (labels, following) in enumerate(zip(self._labels, rest, strict=True), 1):
            yield _label_elements(labels) + following
            report("Drawing", done, len(rest))
        yield "\n"

    def _add_stamps(self, stamps: Stamps) -> None:
        polygon, offsets = stamps.polygon, stamps.offsets
        if not polygon.points:
            return
        paint = {"fill": polygon.fill or "none"}
        if polygon.stroke:
            paint |= {"stroke": polygon.stroke, "stroke_width": short(polygon.stroke_width)}
            if polygon.dash:
                paint["stroke_dasharray"] = " ".join(map(short, polygon.dash))
        xs, ys = map(Axis, polygon.points[0])
        steps = _relative_steps(polygon)
        for start in range(0, len(offsets), _STAMPS_PER_PATH):
            some = offsets[start : start + _STAMPS_PER_PATH]
            path = "".join([f"M{xs[x]} {ys[y]}{steps}" for x, y in some])
            self._svg.add(self._svg.path(path, **paint))

    def _add_text(self, text: Text, degrees: float = 0) -> None:
        words, font = printable(text.text), self._page.font
        x, y = (-text.y, text.x) if text.turned else (text.x, text.y)
        element = self._svg.text(words, x=[short(x)], y=[short(y)], **_text_style(text))
        if "  " in words:
            element["xml:space"] = "preserve"
        if degrees:
            element["transform"] = f"rotate({short(-degrees)} {short(x)} {short(y)})"
        if len(words) > 1 and not missing_from(font, words):
            # Whatever font the viewer substitutes, the line takes the room that it was given.
            element["textLength"] = short(font.width(words, text.size, text.bold))
            element["lengthAdjust"] = "spacingAndGlyphs"
        self._svg.add(element)

    def _add_labels(self, labels: Labels) -> None:
        if labels.texts:
            self._svg.add(self._svg.g(**_text_style(labels.style))).add(_LabelsMark())
            self._labels.append(labels)


class _LabelsMark:
    """Holds the place of a group's labels in svgwrite's tree."""

    def get_xml(self) -> ElementTree.Element:
        return ElementTree.Element("labels")


def _label_elements(labels: Labels) -> str:
    style, texts = labels.style, labels.texts
    if not "".join(texts).isalnum():
        texts = [printable(text).translate(_ESCAPES) for text in texts]
    pairs = zip(texts, labels.offsets, strict=True)
    if style.turned:
        xs, ys = Axis(style.x), Axis(-style.y, -1)
        return "".join([f'<text x="{ys[y]}" y="{xs[x]}">{text}</text>' for text, (x, y) in pairs])
    xs, ys = Axis(style.x), Axis(style.y)
    return "".join([f'<text x="{xs[x]}" y="{ys[y]}">{text}</text>' for text, (x, y) in pairs])


def _text_style(text: Text) -> dict[str, Any]:
    style: dict[str, Any] = {"font_size": short(text.size), "fill": text.color}
    if text.anchor != "start":
        style["text_anchor"] = text.anchor
    if text.bold:
        style["font_weight"] = _SEMIBOLD
    if text.turned:
        style["transform"] = "rotate(-90)"
    return style


def _relative_steps(polygon: Polygon) -> str:
    """The path from the first point on. Points are rounded first, so no error builds up."""
    points = [(round(x, 3), round(y, 3)) for x, y in polygon.points]
    steps = []
    for (x0, y0), (x1, y1) in pairwise(points):
        dx, dy = short(x1 - x0), short(y1 - y0)
        steps.append(f"h{dx}" if dy == "0" else f"v{dy}" if dx == "0" else f"l{dx} {dy}")
    return "".join(steps) + ("z" if polygon.closed else "")


def _families(font: Font) -> str:
    name = "".join(char for char in font.family if char.isalnum() or char in " -")
    renamed = ", 'Source Sans 3'" if font is default_font() else ""
    return f"'{name}'{renamed}, {_FALLBACK_FONTS}"
