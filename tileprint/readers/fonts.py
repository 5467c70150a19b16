"""Read a user's fonts."""

import os
from collections.abc import Sequence
from pathlib import Path

from tileprint.drawing.font import Font, default_font
from tileprint.errors import InputError
from tileprint.limits import MAX_FILE_BYTES
from tileprint.readers.text import read_bytes


def read_fonts(paths: Sequence[Path]) -> Font:
    """The font that tries these files in order, and then the built-in one."""
    if not paths:
        return default_font()
    from tileprint.drawing.text.given import given_font

    for path in paths:
        if not (os.path.isfile(path) and path.stat().st_size <= MAX_FILE_BYTES):
            read_bytes(path)  # It says what is wrong, as for any other input.
            raise InputError(f"{path} is not a file on disk. Save the font, and name that file.")
    return given_font([path.absolute() for path in paths])
