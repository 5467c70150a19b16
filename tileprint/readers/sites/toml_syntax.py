"""Parse a site file's TOML. An error in its syntax comes with the likely fix."""

import re
from pathlib import Path
from typing import Any

from tileprint.errors import InputError
from tileprint.readers.text import parse_toml, read_text
from tileprint.units import NO_BREAK

_KEY = re.compile(rf"^[\w {NO_BREAK}]++=[ {NO_BREAK}]*", re.MULTILINE)
"""Matches a key and its ``=``, where text copied from a web page may have no-break spaces."""
_MARK_IN_QUOTES = re.compile(
    r"""^[^=]*+=\s*+(["'])(?:(?!\1).)*+(?<=[\d¼-¾⅐-⅞])\1.*\1|[\d¼-¾⅐-⅞]"{2}"""
)
"""Matches a line on which an inch or a foot mark ends the quotes round a length."""


def read_toml(path: Path) -> dict[str, Any]:
    """Return the keys and tables of a site file, as they are written."""
    text = _KEY.sub(lambda key: key[0].replace(NO_BREAK, " "), read_text(path))
    try:
        return parse_toml(text, path)
    except InputError as error:
        if "valid TOML" not in str(error):
            raise
        raise InputError(f"{error} {_fix(str(error), text)}") from None


def _fix(fault: str, text: str) -> str:
    if "Cannot" in fault:  # tomllib's word for a table or a key that comes again.
        return "Give each key once, and start each obstacle with [[statue]] or [[block]]."
    place = re.search(r"\(at line (\d+)", fault)
    if place and _MARK_IN_QUOTES.search(text.split("\n")[int(place[1]) - 1]):
        return (
            "An inch or a foot mark ends the quotes too soon. Write in and ft instead, as in "
            '"12ft 6in".'
        )
    return (
        'Put text and lengths in straight quotes, as in "6.2m" or "18ft 6in", and write '
        "a file's path with /."
    )
