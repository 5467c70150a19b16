"""The fonts of this machine, in an order that depends on nothing but the fonts."""

from functools import cache
from pathlib import Path

from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

from tileprint.drawing.text.typeface import Typeface, typefaces_in


@cache
def installed() -> tuple[Typeface, ...]:
    try:
        paths = sorted(get_system_fonts_filename())
    except FindSystemFontsFilenameException:  # A bare container has no fontconfig.
        return ()
    faces = (face for path in paths for face in typefaces_in(Path(path)))
    # macOS hides fonts behind a dot, and one of them has a box for every character.
    return tuple(face for face in faces if not face.family.startswith((".", "LastResort")))


@cache
def best_first(script: str, language: str) -> list[Typeface]:
    """Upright sans faces first, and among them those made for `script`, as in ``Thai``."""

    def rank(face: Typeface) -> tuple[object, ...]:
        words = face.family.lower().split()
        return (
            not face.may_be_embedded,
            face.style,
            not face.is_sans,
            "mono" in words,
            script.lower() not in words,
            -face.suits(language),
            "noto" not in words,
            "sans" not in words,
            len(face.family),
            face.family,
        )

    return sorted(installed(), key=rank)
