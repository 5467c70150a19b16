"""The text of a workbook's cell, from its value and its number format."""

import datetime
import re
from typing import Any

from openpyxl.utils.escape import unescape

from tileprint.readers.tables.rows import CellKind, TableCell, trimmed

_FORMAT_PART = re.compile(
    r"""
    (?P<digits> General | [0#?] [0#?,./ ]* (?<![ ]) (?:E[+-]0+)? | \.[0#?]+ )
    | "(?P<quoted>[^"]*)" | \\(?P<escaped>.)
    | \[\$(?P<currency>[^\]-]*) [^\]]*\]
    | \[[^\]]*\] | [_*]. | @    # Colors and padding, which show no text.
    | (?P<bare>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_PLACES = re.compile(r"([0#?,]*+)(?<!,)(?:\.(0*+)[#?]*+)?")
_PLAIN_NUMBER = re.compile(r"(-?)(\d++)(?:\.(\d++))?")
_LONGEST_FORMAT = 255


def table_cell(cell: Any) -> TableCell:
    """Return an openpyxl cell as text."""
    value = cell.value
    if cell.data_type == "f":
        return TableCell(value if isinstance(value, str) else "=...", CellKind.FORMULA)
    match value:
        case bool():
            return TableCell(str(value).lower())
        case int() | float():
            return _number(value, cell.number_format[:_LONGEST_FORMAT])
        case datetime.date():
            return TableCell(str(value).removesuffix(" 00:00:00"), CellKind.DATE)
        case datetime.time() | datetime.timedelta():
            return TableCell(str(value), CellKind.TIME)
    # An escape such as _x000D_ stands for one UTF-16 unit, which may be half of a character.
    text = unescape(value or "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return TableCell(trimmed(text.replace("\r\n", "\n").replace("\r", "\n")))


def _number(value: float, number_format: str) -> TableCell:
    """Return a number with the words, unit and leading zeros of its format, never rounded."""
    places, sides, is_percent = [], ["", ""], False
    for part in _FORMAT_PART.finditer(number_format):
        # Only a format's first section is used. The others are for negative numbers and zero.
        if part["bare"] == ";":
            break
        if part["digits"]:
            places.append(part["digits"])
        # A % in quotes or after a backslash does not scale the value.
        is_percent |= part["bare"] == "%"
        words = part["quoted"] or part["escaped"] or part["currency"] or part["bare"]
        sides[1 if places else 0] += words or ""
    value = value * 100 if is_percent else value
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"
    number = f"{digits}%" if is_percent else digits
    if len(places) != 1:
        return TableCell(number)
    padded = digits.zfill(len(places[0])) if set(places[0]) == {"0"} else digits
    text = trimmed(padded.join(sides))
    return TableCell(text, number=number, shown=_shown(digits, places[0], sides))


def _shown(digits: str, places: str, sides: list[str]) -> str | None:
    """Return a number as a format like ``#,##0.00`` shows it, or None for other formats."""
    form, number = _PLAIN_PLACES.fullmatch(places), _PLAIN_NUMBER.fullmatch(digits)
    if not (form and number):
        return None
    sign, whole, decimals = number.groups("")
    whole = f"{int(whole):,}" if "," in form[1] else whole.zfill(form[1].count("0"))
    decimals = decimals.ljust(len(form[2] or ""), "0")
    return sign + trimmed(f"{whole}.{decimals}".rstrip(".").join(sides))
