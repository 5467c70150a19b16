"""The built-in font's file and the test for labels, which plain and shaped text both use.

Importing this module does not load HarfBuzz.
"""

from functools import cache
from pathlib import Path


@cache
def built_in_path(bold: bool) -> Path:
    """Return the file of the built-in font, in its regular weight or its bold one."""
    import font_source_sans_pro

    weight = "Semibold" if bold else "Regular"
    return Path(font_source_sans_pro.font_directory, f"SourceSansPro-{weight}.ttf")


def is_label(text: str) -> bool:
    """Return whether `text` is only capitals and digits, which every font sets letter by letter."""
    return text.isascii() and text.isalnum() and text == text.upper()
