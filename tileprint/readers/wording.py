"""Read a wording: the phrases on the sheets, in a built-in language or from a user's file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tileprint import builtin
from tileprint.drawing.wording import PLACEHOLDER, Wording, both_forms, built_in_phrases
from tileprint.errors import InputError, listed, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.settings import changes
from tileprint.readers.text import STANDARD_INPUT, read_toml

_WORD = re.compile(r"[A-Za-z]{2}")


def read_wording(source: str | Path | None) -> Wording:
    """Return a built-in wording by its language's code, or a user's wording by its path.

    A user's file takes the phrases that it leaves out from the language named by its ``base``.
    With no ``base``, they stay English and count as untranslated.
    """
    if not isinstance(source, Path):
        return Wording(built_in_phrases(source or builtin.ENGLISH))
    if not (source.suffix or source == STANDARD_INPUT or os.path.lexists(source)):
        raise InputError(
            f"--wording {quoted(source.name)} is neither a file nor a built-in wording. "
            f"Use {', '.join(builtin.languages())} or a TOML file."
        )
    return wording_from(read_toml(source), str(source))


def wording_from(contents: Mapping[str, Any], source: str) -> Wording:
    """Return the wording in a wording file's `contents`. `source` names the file in messages."""
    tables = dict(contents)
    base = tables.pop("base", None)
    language = builtin.ENGLISH if base is None else str(base).lower()
    if language not in builtin.languages():
        known = listed(builtin.languages())
        raise InputError(f"{source}: the base {quoted(base)} is not a wording. Use {known}.")
    english = built_in_phrases(builtin.ENGLISH)
    own = {
        key: _checked_forms(value, english[key], f"{source}: {key}")
        for key, value in changes(tables, english, source)
    }
    if any(mark.lstrip().startswith(tuple("=+-@")) for mark in own.get("cuts.name", ())):
        raise InputError(
            f"{source}: cuts.name goes into CSV files, where a spreadsheet would take it for a "
            "formula. Do not start it with =, +, - or @."
        )
    left_out = english.keys() - own.keys() if base is None else ()
    untranslated = frozenset(
        key for key in left_out if _WORD.search(PLACEHOLDER.sub("", english[key][1]))
    )
    return Wording(built_in_phrases(language) | own, source, untranslated)


def _checked_forms(value: Any, english: list[str], place: str) -> list[str]:
    """Return a user's phrase as a singular and a plural, or refuse it with its `place`."""
    forms = both_forms(value)
    if len(forms) != 2 or not all(isinstance(form, str) for form in forms):
        raise InputError(f'{place} is {quoted(value)}. Write a phrase in "quotes".')
    if max(map(len, forms)) > MAX_TEXT:
        raise InputError(f"{place} is past the limit of {MAX_TEXT:,} characters.")
    known = dict.fromkeys(PLACEHOLDER.findall(" ".join(english)))
    for name in PLACEHOLDER.findall(" ".join(forms)):
        if name not in known:
            fix = f"Use {listed(f'{{{n}}}' for n in known)}." if known else "Remove it."
            raise InputError(f"{place} cannot fill in {quoted(f'{{{name}}}')}. {fix}")
    return forms
