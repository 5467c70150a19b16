"""Notice values that a spreadsheet converted, or that a missing quote split in two.

The typed value cannot be recovered, since 10.3 may have been 10,3 or 10,30. So such values are
reported, and never mended.
"""

import re
from collections.abc import Mapping
from decimal import Decimal

from tileprint.errors import quoted
from tileprint.readers.tables.rows import CellKind, InputRow, TableCell

_FREE_TEXT = frozenset(("title", "note", "field", "output"))
_WITH_COMMAS = frozenset(("statue", "block", "window"))

_NUMBER = re.compile(r"\d+(\.\d+)?")
_SCIENTIFIC = re.compile(r"-?\d{1,20}(?:[.,]\d{1,20})?E[+-]\d\d", re.IGNORECASE | re.ASCII)
"""How a spreadsheet saves a number in its scientific format: ``7.5E+00``."""
_EXACT_DIGITS = frozenset(("seed", "start"))
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    rf"(\d+([-/]\d+){{1,2}}|\d+\.\d+\.\d*|\d+[-/. ]+{_MONTH}([-/ ]+\d+)?|{_MONTH}[-/ ]\d+(, \d+)?)"
    r"([ T]\d+:\d.*)?"
)
_TIME = re.compile(r"0\d:\d\d|\d+:\d\d(:\d\d|(:\d\d)? ?[AP]M)|0[.,]\d{5,}", re.IGNORECASE)
"""Matches a scale that became a time: 1:50 as 01:50 or 1:50:00 AM, and 1:100 as a part of a day."""
_FIRST_NUMBER = re.compile(r"[(\[]?\s*-?\d+")
_REPEATS = {
    "statue": re.compile(r"\(?\d+ *, *\d+\)?|center|centre|random", re.IGNORECASE),
    "block": re.compile(r"\d+ *, *\d+ *, *\d+ *[x×] *\d+", re.IGNORECASE),
}
_AS_TEXT = "Format the column as text, and type it again"
_MEASURE = re.compile(r"""1 ?: ?[\d.]+|[\d.]+ *(%|[mc]?m|in|inch(es)?|ft|f[oe]+t|["'′″])""", re.I)


def value_of(name: str, cell: TableCell) -> str:
    """Return a cell's value for the option `name`.

    A unit that the cell's number format adds is kept, but other words are not: ``12 tiles`` is 12.
    """
    if name in _FREE_TEXT:
        return cell.shown or cell.text
    if (number := _scientific(cell)) is not None:
        return f"{number.normalize():f}"
    if cell.number is None or _MEASURE.fullmatch(cell.text):
        return cell.text
    return cell.number


def _scientific(cell: TableCell) -> Decimal | None:
    """Return a cell's number if it is written in scientific form, and else None."""
    return Decimal(cell.text.replace(",", ".")) if _SCIENTIFIC.fullmatch(cell.text) else None


def conversion(name: str, cell: TableCell) -> str | None:
    """Return what a spreadsheet did to the value in column `name`, or None if it is intact."""
    value = f"{name} {quoted(cell.text)}"
    if cell.fault:
        return f"{value} {cell.fault}"
    if name == "statue":
        # A spreadsheet drops the last zeros of a decimal, so 1.2 may also have been 1,20.
        example = cell.text.replace(".", ",") if re.fullmatch(r"\d+\.\d+", cell.text) else "10,3"
        fix = f"{_AS_TEXT} as in {example}, or use 'row' and 'col' columns."
        if cell.kind is not CellKind.PLAIN or _DATE.fullmatch(cell.text):
            return f"{value} is a date, which a spreadsheet may have made of row,col. {fix}"
        if _NUMBER.fullmatch(value_of(name, cell)):
            kind = "a decimal" if "." in cell.text else "one number"
            return f"{value} is {kind}, which a spreadsheet may have made of row,col. {fix}"
    if name in _EXACT_DIGITS and int((_scientific(cell) or Decimal()).as_tuple().exponent) > 0:
        return f"{value} has lost its last digits to the spreadsheet. {_AS_TEXT}."
    if name == "scale" and (cell.kind is not CellKind.PLAIN or _TIME.fullmatch(cell.text)):
        return f"{value} is a time, which a spreadsheet makes of a scale like 1:50. {_AS_TEXT}."
    if cell.kind is not CellKind.PLAIN and name not in _FREE_TEXT:
        return f"{value} was turned into a {cell.kind.name.lower()} by the spreadsheet. {_AS_TEXT}."
    return None


def spill(
    row: InputRow, names: Mapping[int, str | None], separator: str, *, too_wide: bool
) -> str | None:
    """Return a message on a value that runs on into the next column for want of quotes, if any.

    A row that leaves out its last cells can spill without being `too_wide`, so the values
    themselves are examined too.
    """
    neighbors = [  # A column with no name is the user's own, and is as free as a note.
        (name or "note", row.cells[column].text, row.cells[column + 1].text, names.get(column + 1))
        for column, name in names.items()
        if column in row.cells and column + 1 in row.cells
    ]
    for name, text, after, next_name in neighbors:
        if separator == "," and name in _WITH_COMMAS and _is_cut_at_comma(text, after):
            return _spilled(name, f"{text},{after}")
        repeated = separator == ";" and name in _REPEATS and _REPEATS[name].fullmatch(after)
        if repeated and (too_wide or next_name is None or next_name in _FREE_TEXT):
            return _spilled(name, f"{text}; {after}")
    if too_wide and any(name in _FREE_TEXT for name, *_ in neighbors):
        return (
            "the row has more cells than the header. "
            f"Put a value that holds {quoted(separator)} in double quotes."
        )
    return None


def _is_cut_at_comma(text: str, after: str) -> bool:
    last = text.rpartition(";")[2].strip()
    return bool(_FIRST_NUMBER.fullmatch(last) and _FIRST_NUMBER.match(after))


def _spilled(name: str, typed: str) -> str:
    return (
        f"{name} {quoted(typed)} has no quotes, so it spills into the next column. "
        "Put the whole value in double quotes."
    )
