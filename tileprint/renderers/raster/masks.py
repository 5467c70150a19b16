"""Smooth gray masks for text and slanted shapes, drawn large and then reduced."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, floor, hypot, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from tileprint.drawing.font import Font, face_of
from tileprint.drawing.shapes import Point

_OVERSAMPLE = 4
_MOST_OVERSAMPLED_PIXELS = 4_000_000
_REACH = 1.2
"""How far a glyph may reach from its place on the baseline, in ems."""
_LARGE_TEXT = 100
"""Text of more pixels than this is smooth enough as FreeType draws it."""


class Mask(NamedTuple):
    """A gray image, and where its top left is from the point that it was drawn about."""

    image: Image.Image
    left: int
    top: int


def polygons_mask(polygons: Sequence[Sequence[Point]]) -> Mask:
    """The union of filled polygons, whose points are in pixels."""
    xs, ys = zip(*(point for polygon in polygons for point in polygon), strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    width, height = max(1, ceil(max(xs)) - left), max(1, ceil(max(ys)) - top)
    over = 2 * _OVERSAMPLE
    while over > 1 and width * height * over**2 > _MOST_OVERSAMPLED_PIXELS:
        over //= 2
    image = Image.new("L", (width * over, height * over))
    draw = ImageDraw.Draw(image)
    for polygon in polygons:
        draw.polygon([((x - left) * over - 0.5, (y - top) * over - 0.5) for x, y in polygon], 255)
    return Mask(image.reduce(over), left, top)


def stroke_polygons(points: Sequence[Point], width: float) -> Iterator[list[Point]]:
    """A line of some width as polygons: one for each segment, and one in each joint."""
    previous: list[Point] = []
    for (x0, y0), (x1, y1) in pairwise(points):
        if length := hypot(x1 - x0, y1 - y0):
            dx, dy = (y1 - y0) * width / length / 2, (x0 - x1) * width / length / 2
            start, end = ([(x + dx, y + dy), (x - dx, y - dy)] for x, y in ((x0, y0), (x1, y1)))
            if previous:
                yield [previous[0], start[0], previous[1], start[1]]
            yield start + end[::-1]
            previous = end


@lru_cache(maxsize=4096)
def text_mask(text: str, font: Font, size: float, bold: bool, turned: bool) -> Mask | None:
    """One line, `size` pixels to the em, about the start of its baseline. None if it is blank.

    Each glyph is placed by the font's own advances, so the line is as long as in other formats.
    """
    over = _OVERSAMPLE if size < _LARGE_TEXT else 1
    margin = ceil(size * _REACH)
    width = ceil(font.width(text, size, bold)) + 2 * margin
    image = Image.new("L", (width * over, 2 * margin * over))
    x = float(margin * over)
    for char in text:
        glyph = _glyph(char, font, size * over, bold)
        image.paste(255, (round(x) + glyph.left, margin * over + glyph.top), glyph.image)
        x += font.width(char, size * over, bold)
    image = image.reduce(over)
    box = image.getbbox()
    if box is None:
        return None
    if turned:
        turned_image = image.crop(box).transpose(Image.Transpose.ROTATE_90)
        return Mask(turned_image, box[1] - margin, margin - box[2])
    return Mask(image.crop(box), box[0] - margin, box[1] - margin)


def rotated(mask: Mask, degrees: float, pivot: float) -> Mask:
    """A line of text turned about the point that is `pivot` pixels along its baseline."""
    x, y = mask.left - pivot + mask.image.width / 2, mask.top + mask.image.height / 2
    across, up = cos(radians(degrees)), sin(radians(degrees))
    image = ImageOps.expand(mask.image, 2).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    x, y = x * across + y * up, y * across - x * up
    return Mask(image, round(x - image.width / 2), round(y - image.height / 2))


@lru_cache(maxsize=2048)
def _glyph(char: str, font: Font, size: float, bold: bool) -> Mask:
    face = face_of(font, bold, max(size, 1))
    left, top, right, bottom = map(round, face.getbbox(char, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), char, 255, face, anchor="ls")
    return Mask(image, left, top)
