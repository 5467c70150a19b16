"""Read a user's fonts."""

import os
from collections.abc import Sequence
from pathlib import Path

from tileprint.drawing.font import Font, font_from
from tileprint.errors import InputError
from tileprint.limits import MAX_FILE_BYTES
from tileprint.readers.text import read_bytes


def read_fonts(paths: Sequence[Path]) -> Font:
    """Return the font that tries these files in order, and then the built-in one."""
    for path in paths:
        if not (os.path.isfile(path) and path.stat().st_size <= MAX_FILE_BYTES):
            read_bytes(path)  # Reading raises the usual error for a missing or oversized file.
            raise InputError(f"{path} is not a file on disk. Save the font, and name that file.")
    return font_from(*(path.absolute() for path in paths))
