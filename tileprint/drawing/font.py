"""A font's files and measures. Layout and every renderer use these same widths."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from tileprint.errors import InputError

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

MIN_CAP_HEIGHT = 1.8
"""Millimeters: the least that can be read from a printout."""

_EM = 2000
"""Measuring at this many pixels makes hinting too small to matter."""
_PROBE_SIZE = 24
_NEVER_A_CHARACTER = "\uffff"


class Font:
    """A TrueType font in two weights. Text is set without kerning or ligatures."""

    def __init__(self, regular: Path, bold: Path):
        self._paths = (regular, bold)
        self._data = (regular.read_bytes(), bold.read_bytes())
        self._advances: tuple[dict[str, float], dict[str, float]] = ({}, {})

    def __reduce__(self) -> tuple[object, tuple[Path, ...]]:
        return (default_font, ()) if self is default_font() else (Font, self._paths)

    def path(self, bold: bool = False) -> Path:
        """The file of one weight."""
        return self._paths[bold]

    def data(self, bold: bool = False) -> bytes:
        """That file's contents, as they were when the font was made."""
        return self._data[bold]

    @cached_property
    def family(self) -> str:
        return face_of(self, False, _EM).getname()[0] or "sans-serif"

    @cached_property
    def cap_height(self) -> float:
        """The height of a capital, as a share of the size."""
        face = face_of(self, False, _EM)
        return -face.getbbox("H", anchor="ls")[1] / _EM or 0.7

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """The width of one line, in the units of `size`."""
        advances = self._advances[bold]
        try:
            return size * sum(map(advances.__getitem__, text))
        except KeyError:
            for char in set(text).difference(advances):
                # A viewer may take a missing character from another font, up to an em wide.
                known = char.isascii() or _has_glyph(self, char)
                with damage_reported(self):
                    advances[char] = face_of(self, bold, _EM).getlength(char) / _EM if known else 1
            return self.width(text, size, bold)


@cache
def default_font() -> Font:
    import font_source_sans_pro

    folder = Path(font_source_sans_pro.font_directory)
    return Font(folder / "SourceSansPro-Regular.ttf", folder / "SourceSansPro-Semibold.ttf")


def missing_from(font: Font, text: str) -> str:
    """The characters of `text` that `font` cannot draw, each once."""
    builtin = font is default_font()
    unsure = (char for char in dict.fromkeys(text) if not (builtin and char.isascii()))
    return "".join(char for char in unsure if not _has_glyph(font, char))


def needs_shaping(text: str) -> bool:
    """Whether `text` is in a script that comes out wrong when set letter by letter."""
    return any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.combining(char) == 9
        for char in text  # Class 9 is the virama, which joins consonants in the Indic scripts.
    )


@lru_cache(maxsize=64)
def face_of(font: Font, bold: bool, pixels: float) -> "FreeTypeFont":
    """A font, opened by Pillow at a size."""
    from PIL import ImageFont

    return ImageFont.FreeTypeFont(
        BytesIO(font.data(bold)), pixels, layout_engine=ImageFont.Layout.BASIC
    )


@contextmanager
def damage_reported(font: Font) -> Iterator[None]:
    """FreeType reads a glyph only when it is used, so damage can show at any time."""
    from PIL import Image

    try:
        yield
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"The font {font.path()} is damaged ({error}). Use another.") from None


def _has_glyph(font: Font, char: str) -> bool:
    """Whether the font draws anything for `char` but its stand-in box."""
    with damage_reported(font):
        face = face_of(font, False, _PROBE_SIZE)
        drawn, box = (bytes(face.getmask(probe)) for probe in (char, _NEVER_A_CHARACTER))
    return char.isspace() or drawn != box
