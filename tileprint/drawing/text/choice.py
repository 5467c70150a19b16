"""Which typeface draws a cluster: a given one, else the built-in one, else an installed one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from tileprint.drawing.text.built_in import built_in_path
from tileprint.drawing.text.typeface import Typeface, typefaces_in

_WEIGHTS = (400, 640)
"""The weights of regular and of bold text. Bold is near a semibold, as in the built-in font."""
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)
_KANA = re.compile("[\u3041-\u30fa\uff66-\uff9f]")
_HANGUL = re.compile("[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]")
_HAN = re.compile("[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_CHARACTER_SETS = {"zh-Hans": "gb2312", "ja": "cp932", "zh-Hant": "big5"}


def language_of(text: str) -> str:
    """Return the language whose forms the Han characters of `text` take, or "" if it has none.

    Kana mean Japanese, and hangul Korean. Otherwise the language is the one whose everyday
    character set covers most of the text.
    """
    if _KANA.search(text):
        return "ja"
    if _HANGUL.search(text):
        return "ko"
    if not (han := "".join(_HAN.findall(text))):
        return ""
    return max(_CHARACTER_SETS, key=lambda name: len(han.encode(_CHARACTER_SETS[name], "ignore")))


@cache
def built_in(bold: bool) -> Typeface:
    return typefaces_in(built_in_path(bold))[0]


@lru_cache(maxsize=8192)
def typeface_for(
    cluster: str, given: tuple[Typeface, ...], bold: bool, language: str, last: Typeface | None
) -> Typeface | None:
    """Return the first typeface that can draw all of `cluster`, or None if there is none.

    `last` is the typeface of the letters before it, and is tried ahead of the installed ones.
    """
    # Every kind of space is looked up as a plain one, from which HarfBuzz can make any width.
    chars = [" " if char.isspace() else char for char in _INVISIBLE.sub("", cluster)]
    if last and not chars:
        return last
    files = [face.path for face in given]
    faces = sorted(given, key=lambda face: (files.index(face.path), -face.suits(language)))
    if found := _first_with(chars, [*faces, built_in(bold), *filter(None, [last])]):
        return in_weight(found, given, bold) if found in given else found
    from tileprint.drawing.text.installed import best_first

    faces = best_first(unicodedata.name(chars[0], "?").split()[0], language)
    found = _first_with(chars, faces)
    return found and in_weight(found, (face for face in faces if _first_with(chars, [face])), bold)


def in_weight(face: Typeface, others: Iterable[Typeface], bold: bool) -> Typeface:
    """Return the member of `face`'s family that is nearest to regular, or to bold."""
    weight = _WEIGHTS[bold]
    family = [other for other in others if (other.family, other.style) == (face.family, face.style)]
    weighted = (member.at_weight(weight) for member in (face, *family))
    return min(weighted, key=lambda member: abs(member.weight - weight))


def _first_with(chars: Sequence[str], faces: Iterable[Typeface]) -> Typeface | None:
    return next((face for face in faces if all(map(face.has, chars))), None)
