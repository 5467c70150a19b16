"""Lengths and colors as PDF writes them."""

from functools import lru_cache

from tileprint.drawing.color import rgb
from tileprint.renderers.numbers import short
from tileprint.renderers.protocol import MM_PER_INCH

PT = 72 / MM_PER_INCH
"""Points in a millimeter."""


@lru_cache(maxsize=256)
def channels(color: str) -> str:
    return " ".join(short(channel / 255) for channel in rgb(color))
