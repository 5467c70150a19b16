"""A font's files and measures. Layout and every renderer use these same widths."""

import unicodedata
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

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
        self._advances: tuple[dict[str, float], dict[str, float]] = ({}, {})

    def path(self, bold: bool = False) -> Path:
        """The file of one weight."""
        return self._paths[bold]

    @cached_property
    def family(self) -> str:
        return self._face(False, _EM).getname()[0] or "sans-serif"

    @cached_property
    def cap_height(self) -> float:
        """The height of a capital, as a share of the size."""
        face = self._face(False, _EM)
        return -face.getbbox("H", anchor="ls")[1] / _EM or 0.7

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """The width of one line, in the units of `size`."""
        advances = self._advances[bold]
        try:
            return size * sum(map(advances.__getitem__, text))
        except KeyError:
            for char in set(text).difference(advances):
                # A viewer may take a missing character from another font, up to an em wide.
                known = char.isascii() or self._has(char)
                advances[char] = self._face(bold, _EM).getlength(char) / _EM if known else 1.0
            return self.width(text, size, bold)

    def _has(self, char: str) -> bool:
        """Whether the font has a glyph for `char`, and so does not draw its stand-in box."""
        face = self._face(False, _PROBE_SIZE)
        drawn, box = (bytes(face.getmask(probe)) for probe in (char, _NEVER_A_CHARACTER))
        return char.isspace() or drawn != box

    def _face(self, bold: bool, pixels: float) -> "FreeTypeFont":
        return face_at(self.path(bold), pixels)


@cache
def default_font() -> Font:
    import font_source_sans_pro

    folder = Path(font_source_sans_pro.font_directory)
    return Font(folder / "SourceSansPro-Regular.ttf", folder / "SourceSansPro-Semibold.ttf")


def missing_from(font: Font, text: str) -> str:
    """The characters of `text` that `font` cannot draw, each once."""
    builtin = font is default_font()
    unsure = (char for char in dict.fromkeys(text) if not (builtin and char.isascii()))
    return "".join(char for char in unsure if not font._has(char))


def needs_shaping(text: str) -> bool:
    """Whether `text` is in a script that comes out wrong when set letter by letter."""
    return any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.combining(char) == 9
        for char in text  # Class 9 is the virama, which joins consonants in the Indic scripts.
    )


@lru_cache(maxsize=64)
def face_at(path: Path, pixels: float) -> "FreeTypeFont":
    """A font file, opened by Pillow at a size."""
    from PIL import ImageFont

    # From bytes, since FreeType cannot open every path that Windows allows.
    return ImageFont.FreeTypeFont(
        BytesIO(_data(path)), pixels, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=8)
def _data(path: Path) -> bytes:
    return path.read_bytes()
