"""One face of a font file, read by HarfBuzz."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

EM = 1000
"""Glyphs are measured in thousandths of the size, with y upward."""

Outline = list[tuple[float, ...]]
"""A glyph's closed contours, as a list of steps.

A step has 2 numbers for a line and 6 for a curve. An empty step closes a contour. The first step of
each contour gives its starting point.
"""

_NAMES = hb.OTNameIdPredefined
_SANS_NAME = re.compile(r"sans|gothic|arial|helvetica|hei\b|pingfang", re.IGNORECASE)
_SANS_STYLES = range(11, 16)
_REGIONS = {"ja": ("JP", 17), "zh-Hans": ("SC", 18), "ko": ("KR", 19), "zh-Hant": ("TC", 20)}
"""Each language's word in a family's name, and its bit among a font's code pages."""
_RESTRICTED, _NO_SUBSET_OR_OUTLINES = 0x2, 0x300
# These slices are the bytes of three fields in a font's OS/2 table.
_EMBEDDING, _SERIF_STYLE, _CODE_PAGES = slice(8, 10), slice(33, 34), slice(78, 82)


class Typeface:
    def __init__(self, path: Path, face: hb.Face, weight: float | None = None):
        self.path, self._face = path, face
        self.font = hb.Font(face)
        self.font.scale = EM, EM
        if weight:
            self.font.set_variations({"wght": weight})
        self._weights: dict[float, Typeface] = {}
        self._has: dict[str, bool] = {}

    def at_weight(self, weight: float) -> "Typeface":
        """Return a variable font set to `weight`, and any other font unchanged."""
        if self._face.has_var_data and weight not in self._weights:
            self._weights[weight] = Typeface(self.path, self._face, weight)
        return self._weights.get(weight, self)

    def has(self, char: str) -> bool:
        """Return whether this face can draw `char`. A color picture does not count as a glyph."""
        if not (glyph := self.font.get_nominal_glyph(ord(char))):
            return False
        if char not in self._has:
            # An emoji font's space is as wide as its pictures, which is too wide between words.
            if char == " ":
                self._has[char] = self.font.get_glyph_h_advance(glyph) < EM
            else:
                self._has[char] = char.isspace() or bool(self.outline(glyph))
        return self._has[char]

    def outline(self, glyph: int) -> Outline:
        steps: Outline = []
        self.font.draw_glyph(glyph, _PEN, steps)
        return steps

    def ink(self, glyph: int) -> tuple[int, int, int, int]:
        """Return a glyph's left, bottom, right and top."""
        x, y, width, height = self.font.get_glyph_extents(glyph) or (0, 0, 0, 0)
        return x, y + height, x + width, y

    def suits(self, language: str) -> int:
        """Return how surely this face's Han characters have the forms of `language`, from 0 up."""
        if not language:
            return 0
        ending, bit = _REGIONS[language]
        return 2 * (ending in self.family.split()) + (self._os2(_CODE_PAGES) >> bit & 1)

    @cached_property
    def family(self) -> str:
        names = map(self._face.get_name, (_NAMES.TYPOGRAPHIC_FAMILY, _NAMES.FONT_FAMILY))
        return next(filter(None, names), "sans-serif")

    @property
    def postscript_name(self) -> str:
        return self._face.get_name(_NAMES.POSTSCRIPT_NAME) or self.family

    @property
    def weight(self) -> float:
        return float(self.font.get_style_value(hb.StyleTag.WEIGHT))

    @cached_property
    def style(self) -> tuple[bool, float]:
        """Whether the face is italic, and how far its width is from the normal one."""
        value = self.font.get_style_value
        return bool(value(hb.StyleTag.ITALIC)), abs(value(hb.StyleTag.WIDTH) - 100)

    @property
    def cap_height(self) -> float:
        return self.ink(self.font.get_nominal_glyph(ord("H")) or 0)[3] / EM

    @cached_property
    def is_sans(self) -> bool:
        return bool(_SANS_NAME.search(self.family)) or self._os2(_SERIF_STYLE) in _SANS_STYLES

    @property
    def is_colored(self) -> bool:
        return not {"CBDT", "COLR", "sbix", "SVG "}.isdisjoint(self._face.table_tags)

    @cached_property
    def is_blank(self) -> bool:
        return not any(self.has(chr(code)) for code in self._face.unicodes if chr(code).strip())

    @cached_property
    def may_be_embedded(self) -> bool:
        flags = self._os2(_EMBEDDING)
        return flags & 0xE != _RESTRICTED and not flags & _NO_SUBSET_OR_OUTLINES

    def _os2(self, place: slice) -> int:
        return int.from_bytes(self._face.reference_table("OS/2").data[place])


def typefaces_in(path: Path, data: bytes | None = None) -> tuple[Typeface, ...]:
    """Return the faces of a file: several in a collection, and none if it is no font."""
    try:
        blob = hb.Blob.from_file_path(path) if data is None else hb.Blob(data)
    except hb.HarfBuzzError:
        return ()
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return tuple(Typeface(path, face) for face in faces if face.glyph_count)


def path_of(outline: Outline, verbs: str) -> Iterator[tuple[str, str]]:
    """Yield each step's verb and numbers. `verbs` has the letters for move, line, curve, close."""
    is_start = True
    for step in outline:
        verb = verbs[3 if not step else 0 if is_start else 1 if len(step) == 2 else 2]
        yield verb, " ".join([f"{round(value, 1):g}" for value in step])
        is_start = not step


def _add_step(*values: object) -> None:
    *numbers, steps = values
    assert isinstance(steps, list)
    steps.append(tuple(numbers))


_PEN = hb.DrawFuncs()  # Given no function for quadratic curves, HarfBuzz makes them cubic.
_PEN.set_move_to_func(_add_step)
_PEN.set_line_to_func(_add_step)
_PEN.set_cubic_to_func(_add_step)
_PEN.set_close_path_func(_add_step)
