"""Read the font files that a user gave, and refuse those that are of no use."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from tileprint.drawing.text.typeface import Typeface, typefaces_in
from tileprint.errors import InputError

_LEAST_CAP_HEIGHT, _MOST_CAP_HEIGHT = 0.2, 2


def given_typefaces(paths: Sequence[Path]) -> tuple[Typeface, ...]:
    """Return the typefaces in these files: the very same objects, until a file changes."""
    return tuple(face for path in paths for face in _read(path))


def _read(path: Path) -> tuple[Typeface, ...]:
    try:
        status = path.stat()
        return _vetted(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@lru_cache(maxsize=8)
def _vetted(path: Path, *version: int) -> tuple[Typeface, ...]:
    """Return a file's typefaces. `version` only keeps the cache from answering for an old file."""
    faces = typefaces_in(path, path.read_bytes())
    if all(face.is_blank and not face.is_colored for face in faces):
        raise InputError(f"{path} is not a font, or is damaged. Use a .ttf, .otf or .ttc file.")
    for face in faces:
        if face.has("H") and not _LEAST_CAP_HEIGHT < face.cap_height < _MOST_CAP_HEIGHT:
            raise InputError(f"{path} has capitals of no usable size. Use another font.")
    return faces
