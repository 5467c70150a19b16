"""Text as PDF operators. ReportLab sets plain text, and embeds no font but the built-in one."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import cos, radians, sin
from threading import Lock
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames, registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tileprint.drawing.font import Font
from tileprint.drawing.pen import printable
from tileprint.drawing.shapes import ANCHOR_SHARE, Labels, Text
from tileprint.drawing.text.built_in import built_in_path, is_label
from tileprint.renderers.numbers import Axis
from tileprint.renderers.pdf.units import PT, channels

if TYPE_CHECKING:
    from tileprint.renderers.pdf.glyphs import GlyphFonts

FONTS_LOCK = Lock()
"""This lock guards ReportLab's fonts, which all documents share."""
_TEXTS_KEPT = 2048


class Typesetter:
    """Turns texts into PDF operators. Its methods take the font and the height of the page."""

    def __init__(self, canvas: Any):
        self._canvas = canvas
        self._glyph_fonts: GlyphFonts | None = None
        self.text = lru_cache(_TEXTS_KEPT)(self._text)  # Pages repeat most of their words.

    def labels(self, labels: Labels, font: Font, height: float) -> Iterator[str]:
        """Yield the operators that draw `labels`.

        Tile labels are written directly as character codes, which halves the time for a large plan.
        """
        style, chars = labels.style, "".join(sorted(set("".join(labels.texts))))
        if not (is_label(chars) and all(labels.texts)):
            yield from (self.text(text, 0, font, height) for text in labels.expand())
            return
        pairs, codes = zip(labels.texts, labels.offsets, strict=True), None
        if font.is_plain(chars):
            # ReportLab sets the first label, and so selects the font. In that font, each ASCII
            # character is its own code.
            yield self.text(next(labels.expand()), 0, font, height) + " BT"
            next(pairs)
        else:
            lines = [font.shaped(char, style.bold) for char in chars]
            choose_font, codes = self._glyphs().codes(lines, style.size * PT)
            if not codes:
                yield from (self.text(text, 0, font, height) for text in labels.expand())
                return
            yield f"{channels(style.color)} rg BT {choose_font}"
        share = ANCHOR_SHARE[style.anchor]
        lead_of = {
            char: font.width(char, style.size, style.bold) * share for char in chars
        }.__getitem__
        across, up, turn = (0, 1, "0 1 -1 0") if style.turned else (1, 0, "1 0 0 1")
        xs, ys = Axis(style.x * PT, PT), Axis((height - style.y) * PT, -PT)
        for text, (x, y) in pairs:
            lead, shown = sum(map(lead_of, text)), text.translate(codes) if codes else text
            yield f"{turn} {xs[x - lead * across]} {ys[y + lead * up]} Tm ({shown}) Tj"
        yield "ET"

    def finish(self) -> None:
        if self._glyph_fonts:
            self._glyph_fonts.finish()

    def _text(self, text: Text, degrees: float, font: Font, height: float) -> str:
        words, angle = printable(text.text), radians(degrees + 90 * text.turned)
        lead = font.width(words, text.size, text.bold) * ANCHOR_SHARE[text.anchor]
        across, up = cos(angle), sin(angle)
        x, y = text.x - lead * across, height - text.y - lead * up
        matrix = across, up, -up, across, x * PT, y * PT
        if font.is_plain(words):
            line = self._canvas.beginText()
            line.setTextTransform(*matrix)
            line.setFont(built_in_name(text.bold), text.size * PT)
            line.textOut(words)
            shown = line.getCode()
        else:
            shown = self._glyphs().show(font.shaped(words, text.bold), text.size * PT, matrix)
        return f"{channels(text.color)} rg {shown}"

    def _glyphs(self) -> "GlyphFonts":
        from tileprint.renderers.pdf.glyphs import GlyphFonts

        self._glyph_fonts = self._glyph_fonts or GlyphFonts(self._canvas)
        return self._glyph_fonts


@cache
def built_in_name(bold: bool) -> str:
    """Register one weight of the built-in font with ReportLab, and return its name there."""
    name = "tileprint-bold" if bold else "tileprint"
    with FONTS_LOCK:
        if name not in getRegisteredFontNames():
            registerFont(TTFont(name, str(built_in_path(bold)), asciiReadable=True))
    return name
