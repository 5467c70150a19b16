"""Find lines and marks on a written page: by their color, and by the page's rulers."""

import ctypes
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageChops
from pypdfium2 import raw

from support import readback as read

DPI = 300
PIXELS = DPI / 25.4
SLACK = 0.5
"""Millimeters by which the rulers' ink may misplace a line."""
INK, ACCENT, HATCH = "B", "R", "G"
"""The color channel that each kind of line has to itself in `THEME`, where all else is gray."""
THEME = """
page = { ink = "#0000e0", accent = "#e00000", muted = "#555555", rule = "#dddddd" }
tiles = { plain = "#ffffff", line = "#bbbbbb", label = "#555555" }
statue = { fill = "#555555" }
blocked = { fill = "#ffffff", hatch = "#00c000" }
"""


def marks(image, color):
    """Return a mask that is white wherever the channel `color` stands out in the image."""
    others = (image.getchannel(channel) for channel in "RGB" if channel != color)
    lead = ImageChops.subtract(image.getchannel(color), ImageChops.lighter(*others))
    return lead.point(lambda value: 255 * (value > 70))


def cropped(image, *box):
    return image.crop([round(mm * PIXELS) for mm in box])


@dataclass
class Seen:
    """One color of a page. Places are rows and columns of the grid's corners."""

    mask: Image.Image
    grid: read.Grid

    def along(self, start, end):
        """Return the share of a level or upright line that is drawn, short of its very ends."""
        (left, top), (right, bottom) = sorted(self.grid.point(*place) for place in (start, end))
        level = top == bottom
        dx, dy = (2 * SLACK, -SLACK) if level else (-SLACK, 2 * SLACK)
        strip = cropped(self.mask, left + dx, top + dy, right - dx, bottom - dy)
        drawn = strip.getprojection()[0 if level else 1]
        return sum(drawn) / len(drawn)

    def round(self, *corners):
        return [self.along(*side) for side in pairwise([*corners, corners[0]])]

    def inside(self, row, col):
        """Return the share of a square that is drawn on, clear of its sides."""
        box = (*self.grid.point(row + 0.15, col + 0.15), *self.grid.point(row + 0.85, col + 0.85))
        square = cropped(self.mask, *box)
        return square.histogram()[255] / (square.width * square.height)


def on_page(page, color):
    return Seen(marks(read.pdf_image(page, DPI), color), read.find_grid(read.pdf_words(page))[0])


def seen(plan, format, color):
    """Return one color of a plan in `format`, located by the rulers of the plan's PDF."""
    (page,) = read.open_pdf(plan.render("pdf"))
    if format == "pdf":
        return on_page(page, color)
    data = plan.render(format)
    image = read.svg_image(data, DPI) if format == "svg" else read.png_image(data)
    return Seen(marks(image, color), read.find_grid(read.pdf_words(page))[0])


def link_boxes(page, target):
    """Yield the left, top, right and bottom of each link to the page with the index `target`."""
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, ctypes.byref(position), ctypes.byref(link)):
        if raw.FPDFDest_GetDestPageIndex(page.pdf, raw.FPDFLink_GetDest(page.pdf, link)) == target:
            raw.FPDFLink_GetAnnotRect(link, box)
            top, bottom = sorted(page.get_height() - y for y in (box.top, box.bottom))
            yield [points * read.MM for points in (box.left, top, box.right, bottom)]


def upward_words(svg):
    """Yield the text and the middle of each word that an SVG turns to read from bottom to top."""
    for text, turn, x, y, width, size in read.svg_lines(svg):
        if turn == -90:
            yield text, (y - size * read.CAP_HEIGHT / 2, -x - width / 2)
