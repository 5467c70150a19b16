"""Read a wording file: the phrases on the sheets."""

from pathlib import Path
from typing import Any

from tileprint import builtin
from tileprint.drawing.wording import PLACEHOLDER, Wording
from tileprint.errors import InputError, listed, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.settings import changes, dotted
from tileprint.readers.text import read_toml


def read_wording(path: Path | None) -> Wording:
    """The built-in wording, with the changes of a user's file."""
    phrases = {key: _forms(value) for key, value in dotted(builtin.load("wording"))}
    for key, value in changes(read_toml(path), phrases, path) if path else ():
        forms = _forms(value)
        if len(forms) != 2 or not all(isinstance(form, str) for form in forms):
            raise InputError(f'{path}: {key} is {quoted(value)}. Write a phrase in "quotes".')
        if max(map(len, forms)) > MAX_TEXT:
            raise InputError(f"{path}: {key} is past the limit of {MAX_TEXT:,} characters.")
        known = dict.fromkeys(PLACEHOLDER.findall(" ".join(phrases[key])))
        for name in PLACEHOLDER.findall(" ".join(forms)):
            if name not in known:
                fix = f"Use {listed(f'{{{n}}}' for n in known)}." if known else "Remove it."
                raise InputError(f"{path}: {key} cannot fill in {quoted(f'{{{name}}}')}. {fix}")
        phrases[key] = forms
    return Wording(phrases)


def _forms(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value, value]
