"""Find the header and the rows of a table, in CSV, TSV or XLSX, as people save it."""

import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tileprint.errors import InputError
from tileprint.limits import MAX_ROWS
from tileprint.readers.tables.delimited import (
    SEPARATORS,
    WHOLE_LINES,
    declared_separator,
    find_separator,
    split_rows,
)
from tileprint.readers.tables.rows import HEADER_DEPTH, Row, collect, too_many_rows
from tileprint.readers.text import decode, read_bytes

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_SAMPLE_LENGTH = 200_000
_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Table:
    """A table's rows, less its title and its empty rows."""

    path: Path
    separator: str | None
    """What divides the cells of a text file. None for a workbook."""
    header: Row | None
    """None if no row has a known heading. Then `rows` holds every row."""
    rows: Sequence[Row]

    def place(self, row: Row) -> str:
        """Where a row is, for a message: ``jobs.csv, line 4``."""
        return f"{self.path}, {'line' if self.separator else 'row'} {row.line}"


def heading_key(heading: str) -> str:
    """A heading less its case, accents and punctuation: ``--Color by`` gives ``colorby``."""
    letters = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].casefold())
    return "".join(filter(str.isalnum, letters))


def read_table(path: Path, headings: Collection[str]) -> Table:
    """The table in a file. `headings`, as keys, tell its header, its separator and its sheet."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL_MARK):
        raise InputError(
            f"{path} is an old Excel file, or has a password. Save it as plain XLSX or CSV."
        )
    separator = None
    if data.startswith(_ZIP_MARK):
        from tileprint.readers.tables.workbooks import read_sheet

        rows = read_sheet(data, path, lambda rows: _header(rows, headings) is not None)
    else:
        separator, text = declared_separator(decode(data, path))
        separator = separator or _separator(text[:_SAMPLE_LENGTH], headings, path)
        rows = collect(split_rows(text, separator, path), path)
    if header := _header(rows, headings):
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    if len(rows) > MAX_ROWS:
        raise too_many_rows(path)
    return Table(path, separator, header, rows)


def _separator(sample: str, headings: Collection[str], path: Path) -> str:
    """The separator that gives the best header. Counting would be misled by cells like ``10,3``."""
    scores = {}
    for separator in (WHOLE_LINES, *reversed(SEPARATORS)):
        top: list[Row] = []
        with suppress(InputError):  # Quotes need not pair up under the wrong separator.
            top.extend(islice(split_rows(sample, separator, path), HEADER_DEPTH))
        if header := _header(top, headings):
            scores[separator] = _header_score(header, headings)
    if scores:
        return max(scores, key=scores.__getitem__)
    return find_separator(sample.replace(", ", " ")) or WHOLE_LINES  # "Doe, Jane" is one cell.


def _header(rows: Sequence[Row], headings: Collection[str]) -> Row | None:
    best = max(rows[:HEADER_DEPTH], key=lambda row: _header_score(row, headings), default=None)
    return best if best and _header_score(best, headings)[0] else None


def _header_score(row: Row, headings: Collection[str]) -> tuple[int, bool, bool]:
    """Known headings count first. A title can be a known word too, but it stands alone."""
    known = {heading_key(cell.text) for cell in row.cells.values()}.intersection(headings)
    return len(known), len(row.cells) > 1, row.width > 1
