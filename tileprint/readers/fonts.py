"""Read a user's font."""

from functools import lru_cache
from pathlib import Path
from string import digits

from tileprint.drawing.font import Font, damage_reported, missing_from
from tileprint.errors import InputError
from tileprint.readers.text import read_bytes

_TRUETYPE_MARKS = (b"\x00\x01\x00\x00", b"true", b"ttcf")
_LEAST_CAP_HEIGHT, _MOST_CAP_HEIGHT = 0.2, 2


def read_font(path: Path) -> Font:
    """A TrueType font, which serves for bold text too."""
    return _font_in(path.absolute(), read_bytes(path))


@lru_cache(maxsize=4)
def _font_in(path: Path, data: bytes) -> Font:
    """The rows of a batch share one font and its measures, for as long as the file is the same."""
    if data.startswith(b"OTTO"):
        raise InputError(
            f"{path} has PostScript outlines, which cannot be embedded in the PDF. "
            "Use the font's .ttf version."
        )
    if not data.startswith(_TRUETYPE_MARKS):
        raise InputError(f"{path} is not a TrueType font. Use a .ttf file.")
    font = Font(path, path)
    with damage_reported(font):
        is_legible = _LEAST_CAP_HEIGHT < font.cap_height < _MOST_CAP_HEIGHT
    if not is_legible or missing_from(font, digits) or not font.width(digits, 1) > 0:
        raise InputError(f"{path} has no usable digits and capitals. Use another font.")
    return font
