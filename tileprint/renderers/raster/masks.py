"""Lines of text as smooth gray masks."""

from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from tileprint.drawing.font import Font, built_in_face

_OVERSAMPLE = 4
_REACH = 1.2
"""How far a plain letter may reach from its place on the baseline, in ems."""
_DEPTH = 0.45
"""How far a plain letter may reach below the baseline, in ems."""
_LARGE_TEXT = 100
"""Text of more pixels than this is smooth enough as FreeType draws it."""


class Mask(NamedTuple):
    """A gray image, and where its top left is from the point that it was drawn about."""

    image: Image.Image
    left: int
    top: int


@lru_cache(maxsize=4096)
def text_mask(text: str, font: Font, size: float, bold: bool, degrees: float) -> Mask | None:
    """Return a line at `size` pixels to the em, about its baseline's start, or None if blank."""
    if degrees in (0, 90) and font.is_plain(text):
        return _plain(text, font, size, bold, degrees == 90)
    return _shaped(text, font, size, bold, degrees)


def _plain(text: str, font: Font, size: float, bold: bool, turned: bool) -> Mask | None:
    """Set a line glyph by glyph, by the font's own advances, as the other formats do."""
    over = _OVERSAMPLE if size < _LARGE_TEXT else 1
    margin = ceil(size * _REACH)
    width = ceil(font.width(text, size, bold)) + 2 * margin
    image = Image.new("L", (width, margin + ceil(size * _DEPTH)))
    x, draw = float(margin * over), ImageDraw.Draw(image)
    for char in text:
        pixel, phase = divmod(round(x), over)
        glyph = _glyph(char, size, bold, over, phase)
        draw.bitmap((pixel + glyph.left, margin + glyph.top), glyph.image, 255)
        x += font.width(char, size * over, bold)
    box = image.getbbox()
    if box is None:
        return None
    if turned:
        turned_image = image.crop(box).transpose(Image.Transpose.ROTATE_90)
        return Mask(turned_image, box[1] - margin, margin - box[2])
    return Mask(image.crop(box), box[0] - margin, box[1] - margin)


@lru_cache(maxsize=4096)
def _glyph(char: str, size: float, bold: bool, over: int, phase: int) -> Mask:
    """Return a glyph that is drawn `over` times too large, moved right by `phase`, and reduced."""
    large = _large_glyph(char, size * over, bold)
    (left, x), (top, y) = divmod(large.left + phase, over), divmod(large.top, over)
    width, height = (
        ceil(side / over) * over for side in (x + large.image.width, y + large.image.height)
    )
    image = Image.new("L", (width, height))
    image.paste(large.image, (x, y))
    return Mask(image.reduce(over), left, top)


@lru_cache(maxsize=2048)
def _large_glyph(char: str, size: float, bold: bool) -> Mask:
    face = built_in_face(bold, max(size, 1))
    left, top, right, bottom = map(round, face.getbbox(char, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), char, 255, face, anchor="ls")
    return Mask(image, left, top)


def _shaped(text: str, font: Font, size: float, bold: bool, degrees: float) -> Mask | None:
    from uharfbuzz import RasterDraw

    from tileprint.drawing.text.typeface import EM

    across, up = (part(radians(degrees)) * size / EM for part in (cos, sin))
    raster = RasterDraw()
    for start, cluster in font.shaped(text, bold).placed():
        for glyph, x, y in cluster.glyphs:
            shift = (start + x) * across - y * up, -(start + x) * up - y * across
            raster.transform = across, -up, -up, -across, *shift
            raster.draw_glyph(cluster.face.font, glyph)
    drawn = raster.render()
    if drawn is None or not (drawn.extents.width and drawn.extents.height):
        return None
    left, top, width, height, stride = drawn.extents
    return Mask(Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride), left, top)
