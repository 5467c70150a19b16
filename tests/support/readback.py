"""Read our files with other people's readers. Positions are millimeters from the top left."""

import cmath
import ctypes
import math
import re
from collections import defaultdict
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

import pypdfium2
import resvg_py
from PIL import Image

MM = 25.4 / 72
SVG = "{http://www.w3.org/2000/svg}"
CAP_HEIGHT = 0.66


class Word(NamedTuple):
    """A run of text: the middle of its ink, the ink's box, and the font's size."""

    text: str
    x: float
    y: float
    box: tuple
    size: float


class Grid(NamedTuple):
    """Where the squares are, as told by the rulers: the corner of square 0,0, and the pitch."""

    x: float
    y: float
    cell: float

    def point(self, row, col):
        return self.x + col * self.cell, self.y + row * self.cell

    def square(self, x, y):
        return int((y - self.y) // self.cell), int((x - self.x) // self.cell)

    def squares_under(self, word):
        left, top, right, bottom = word.box
        return {self.square(x, y) for x in (left, right) for y in (top, bottom)}


def open_pdf(data):
    return pypdfium2.PdfDocument(data)


def pdf_words(page):
    text_page, height, words = page.get_textpage(), page.get_height(), []
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=text_page):
        left, bottom, right, top = item.get_bounds()
        box = (left * MM, (height - top) * MM, right * MM, (height - bottom) * MM)
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        words.append(Word(item.extract().strip(), x, y, box, item.get_font_size() * MM))
    return words


def pdf_paths(page):
    """Return the points of each line that a page draws, from where the pen goes down."""
    raw, paths, x, y = pypdfium2.raw, [], ctypes.c_float(), ctypes.c_float()
    for item in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        matrix = item.get_matrix()
        for index in range(raw.FPDFPath_CountSegments(item)):
            segment = raw.FPDFPath_GetPathSegment(item, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                paths.append([])
            across, up = matrix.on_point(x.value, y.value)
            paths[-1].append((across * MM, (page.get_height() - up) * MM))
    return [path for path in paths if len(path) > 1]


def pdf_text(page):
    return " ".join(word.text for word in pdf_words(page))


def pdf_texts(data):
    return [pdf_text(page) for page in open_pdf(data)]


def pdf_bookmarks(data):
    """List the depth, the title and the page of each bookmark in a PDF."""
    entries = open_pdf(data).get_toc()
    return [(each.level, each.get_title(), each.get_dest().get_index()) for each in entries]


def link_targets(pdf, page):
    raw, position, link = pypdfium2.raw, ctypes.c_int(0), pypdfium2.raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, ctypes.byref(position), ctypes.byref(link)):
        yield raw.FPDFDest_GetDestPageIndex(pdf, raw.FPDFLink_GetDest(pdf, link))


def pdf_image(page, dpi=150):
    return page.render(scale=dpi / 72).to_pil().convert("RGB")


def svg_lines(data):
    """Yield each text of an SVG with its turn, its baseline's start, its width and its size.

    The start is in the text's own, turned axes.

    Widths allow for DejaVu Sans, in case the viewer falls back to that.
    """
    for parent in ElementTree.fromstring(data).iter():
        for node in parent.findall(SVG + "text"):
            style = parent.attrib | node.attrib
            steps = re.findall(r"(\w+)\((.*?)\)", style.get("transform", ""))
            steps = {name: [*map(float, numbers.split())] for name, numbers in steps}
            (turn,), (across, down) = steps.get("rotate", [0]), steps.get("scale", [1, 1])
            start = complex(*steps.get("translate", [])) * cmath.rect(1, math.radians(-turn))
            size, x, y = (float(style.get(key, 0)) for key in ("font-size", "x", "y"))
            width = float(style.get("textLength", (0.636 * len(node.text) - 0.13) * size))
            x -= width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor"), 0)
            left, base = start.real + x * across, start.imag + y * down
            yield node.text, turn, left, base, width * across, size * down


def svg_words(data):
    """List the words of an SVG that are not turned."""
    return [
        Word(text, x + width / 2, y - size * 0.33, (x, y - size * 0.73, x + width, y), size)
        for text, turn, x, y, width, size in svg_lines(data)
        if not turn
    ]


def svg_image(data, dpi=150, **options):
    return png_image(bytes(resvg_py.svg_to_bytes(svg_string=data.decode(), dpi=dpi, **options)))


def png_image(data):
    return Image.open(BytesIO(data)).convert("RGB")


def color_at(image, x, y, dpi=150):
    return "#" + bytes(image.getpixel((int(x * dpi / 25.4), int(y * dpi / 25.4)))).hex()


def find_grid(words):
    """Return the grid that the rulers show, and the numbers that are not on a ruler.

    The column ruler is the topmost line of three numbers or more, and the row ruler the leftmost.
    """
    numbers = [word for word in words if word.text.isdigit()]
    columns = _first_line(numbers, lambda word: word.y)
    # Numbers above the column ruler belong to the scale bar.
    numbers = [word for word in numbers if word.y >= columns[0].y]
    rows = _first_line([word for word in numbers if word not in columns], lambda word: word.box[2])
    first, last = (pick(columns, key=lambda word: word.x) for pick in (min, max))
    cell = (last.x - first.x) / (int(last.text) - int(first.text))
    x = sum(word.x - (int(word.text) + 0.5) * cell for word in columns) / len(columns)
    y = sum(word.y - (int(word.text) + 0.5) * cell for word in rows) / len(rows)
    return Grid(x, y, cell), [word for word in numbers if word not in columns + rows]


def _first_line(words, position):
    lines, start = defaultdict(list), None
    for word in sorted(words, key=position):
        start = position(word) if start is None or position(word) - start > 0.5 else start
        lines[start].append(word)
    return next(line for line in lines.values() if len(line) >= 3)
