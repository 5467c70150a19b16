"""The fonts that are installed on this machine, ranked in an order that depends only on them."""

import warnings
from functools import cache
from pathlib import Path

from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

from tileprint.drawing.text.typeface import Typeface, typefaces_in
from tileprint.errors import TileprintWarning, quoted


@cache
def installed() -> tuple[Typeface, ...]:
    try:
        paths = sorted(get_system_fonts_filename())
    except FindSystemFontsFilenameException:  # A bare container has no fontconfig.
        return ()
    except UnicodeDecodeError as error:
        # The library gives up its whole list if one font's path is not UTF-8.
        name = quoted(Path(error.object.decode(errors="backslashreplace")).name)
        message = (
            f"The installed fonts cannot be searched, because the font file {name} has a name or "
            "a folder that is not UTF-8. Rename it, or give the font that you need with --font."
        )
        warnings.warn(message, TileprintWarning, stacklevel=2)
        return ()
    faces = (face for path in paths for face in typefaces_in(Path(path)))
    # macOS starts the names of hidden fonts with a dot. LastResort has a box for every character.
    return tuple(face for face in faces if not face.family.startswith((".", "LastResort")))


@cache
def best_first(script: str, language: str) -> list[Typeface]:
    """Return the installed faces: upright sans ones first, led by those made for `script`."""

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
