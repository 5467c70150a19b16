"""Split CSV, TSV and their kin into rows."""

import csv
import re
from collections.abc import Iterator

from tileprint.errors import InputError
from tileprint.readers.tables.rows import (
    SPREADSHEET_ROWS,
    InputRow,
    TableCell,
    too_many_rows,
    trimmed,
)

WHOLE_LINES = "\0"
"""The separator of a table with one column: no text holds it, so commas stay in the cell."""
SEPARATORS = "\t;|,"
"""The separators to try, in order. The comma is last, since cells hold it too: ``10,3``."""

_LONGEST_ROW = 100_000
_DECLARATION = re.compile(r'\s*+"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
"""Matches the formula by which exports keep a spreadsheet from converting a value: ``="10,3"``."""


def declared_separator(text: str) -> tuple[str | None, str]:
    """Return the separator that a leading ``sep=`` line declares, and the rest of the text.

    With no such line, the separator is None. The other lines keep their numbers.
    """
    found = _DECLARATION.match(text)
    if found is None:
        return None, text
    return found[1], "\n" * found[0].count("\n") + text[found.end() :]


def find_separator(text: str) -> str | None:
    """Return the first of `SEPARATORS` that stands on half of the lines or more.

    `csv.Sniffer` will not do: it gives up on rows of unequal length.
    """
    lines = [line for line in text.split("\n") if line.strip()]
    for mark in SEPARATORS:
        if lines and 2 * sum(mark in line for line in lines) >= len(lines):
            return mark
    return None


def split_rows(text: str, separator: str, name: str) -> Iterator[InputRow]:
    """Yield the rows that are not empty, each with the line that it starts on."""
    if text.count("\n") > 2 * SPREADSHEET_ROWS:
        raise too_many_rows(name)
    for line, fields in _records(text, separator, name):
        if any(fields):
            texts = ((column, _unwrapped(field)) for column, field in enumerate(fields) if field)
            if cells := {column: TableCell(text) for column, text in texts if text}:
                yield InputRow(line, cells, len(fields))


def _unwrapped(field: str) -> str:
    text = trimmed(field)
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1].strip() if formula else text


def _records(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    start, length = 1, 0
    record: list[str] = []

    def lines() -> Iterator[str]:
        nonlocal length
        # The extra line breaks make a quote left open on the last line span lines too, so that it
        # is caught below.
        for line in _LINE.finditer(text + "\n\n"):
            length += line.end() - line.start()
            if length > _LONGEST_ROW:
                raise InputError(
                    f"{name}, line {start}: the row is longer than {_LONGEST_ROW:,} characters. "
                    "Shorten it, or close the quotation mark that is open."
                )
            record.append(line[0])
            yield line[0]

    spaced = separator != " "
    try:
        for fields in csv.reader(lines(), delimiter=separator, skipinitialspace=spaced):
            # A row that spans lines may come from a stray quote, so it is parsed again strictly.
            if len(record) > 1:
                list(csv.reader(record, delimiter=separator, skipinitialspace=spaced, strict=True))
            yield start, fields
            start, length = start + len(record), 0
            record.clear()
    except csv.Error:
        raise InputError(
            f"{name}, line {start}: a quotation mark is not closed. Close it, or remove it."
        ) from None
