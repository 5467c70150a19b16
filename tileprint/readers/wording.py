"""Read a wording file: the phrases on the sheets."""

import re
from pathlib import Path
from typing import Any

from tileprint import builtin
from tileprint.errors import InputError, listed, quoted
from tileprint.limits import MAX_TEXT
from tileprint.readers.settings import changes, dotted
from tileprint.readers.text import read_toml

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def read_wording(path: Path | None) -> dict[str, list[str]]:
    """Each phrase by its dotted key, as ``[for one, for any other count]``."""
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
    return phrases


def _forms(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value, value]
