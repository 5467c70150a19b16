"""Read a user's font."""

from pathlib import Path

from tileprint.drawing.font import Font, missing_from
from tileprint.errors import InputError
from tileprint.readers.text import read_bytes

_TRUETYPE_MARKS = (b"\x00\x01\x00\x00", b"true", b"ttcf")


def read_font(path: Path) -> Font:
    """A TrueType font, which serves for bold text too."""
    data = read_bytes(path)
    if data.startswith(b"OTTO"):
        raise InputError(
            f"{path} has PostScript outlines, which cannot be embedded in the PDF. "
            "Use the font's .ttf version."
        )
    font = Font(path.resolve(), path.resolve())
    try:
        if not data.startswith(_TRUETYPE_MARKS) or not 0.2 < font.cap_height < 2:
            raise OSError
        lacks_digits = missing_from(font, "0123456789")
    except (OSError, ValueError):
        raise InputError(
            f"{path} is not a TrueType font, or is damaged. Use a .ttf file."
        ) from None
    if lacks_digits:
        raise InputError(f"{path} has no digits to number the tiles with. Use another font.")
    return font
