"""Warn of text that no font can draw."""

import unicodedata
import warnings
from collections.abc import Iterable

from tileprint.drawing.font import Font
from tileprint.drawing.pen import printable
from tileprint.errors import TileprintWarning, quoted

_MOST_WARNINGS = 10


def warn_of_missing_glyphs(font: Font, texts: Iterable[str]) -> None:
    """Warn of each text that will show boxes, and of any font that has only color pictures."""
    messages = [
        f"{face.path} has only color pictures, which cannot be drawn. Use a black and white font."
        for face in font.given
        if face.is_colored and face.is_blank
    ]
    for text in dict.fromkeys(map(printable, texts)):
        if not font.is_plain(text) and (missing := font.shaped(text).missing):
            messages.append(
                f"No font has {quoted(''.join(dict.fromkeys(missing)))} "
                f"(U+{ord(missing[0][0]):04X}), so {quoted(text)} will show boxes. "
                f"Install {_font_for(missing[0])}, or name a font with --font FILE."
            )
    if len(messages) > _MOST_WARNINGS + 1:
        messages[_MOST_WARNINGS:] = [f"{len(messages) - _MOST_WARNINGS:,} more texts will too."]
    for message in messages:
        warnings.warn(message, TileprintWarning, stacklevel=4)


def _font_for(cluster: str) -> str:
    kind = unicodedata.category(cluster[0])
    if kind == "So":
        return "Noto Emoji or Symbola (on Debian, fonts-symbola), as color emoji cannot be drawn"
    if kind in ("Co", "Cn"):
        return "the font that the text was written in"
    if unicodedata.east_asian_width(cluster[0]) in "WFH":
        return "Noto Sans CJK (on Debian, fonts-noto-cjk)"
    return "the Noto Sans font of that script (on Debian, fonts-noto-core)"
