"""Read the sheets of an XLSX workbook as rows of text."""

import datetime
import warnings
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from tileprint.errors import InputError
from tileprint.limits import MAX_FILE_BYTES
from tileprint.readers.tables.rows import (
    SPREADSHEET_ROWS,
    CellKind,
    Row,
    TableCell,
    collect,
    too_many_cells,
    too_many_rows,
    trimmed,
)

_MAX_PARTS = 2_000
_MAX_ELEMENTS = 1_000_000
"""openpyxl makes an object of each XML element, so their number sets the time and the memory."""
_MAX_CELLS_SEEN = 20_000_000
_MAX_SHEETS_TRIED = 10
_ZIP_ENTRY = b"PK\x01\x02"


def read_sheet(data: bytes, path: Path, wanted: Callable[[list[Row]], bool]) -> list[Row]:
    """The rows of the first visible sheet that is `wanted`, else of the first that has any."""
    try:
        _refuse_swelling(data, path)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, not values.
            fallback: list[Row] = []
            for rows in _sheets(data, path):
                if wanted(rows):
                    return rows
                fallback = fallback or rows
            return fallback
    except InputError:
        raise
    except Exception:  # On a damaged file, zipfile and openpyxl raise errors of every kind.
        raise InputError(
            f"{path} is damaged, or is not an XLSX workbook. Save it again, as XLSX or CSV."
        ) from None


def _refuse_swelling(data: bytes, path: Path) -> None:
    """Refuse a workbook that is small as a file, but past the limits once openpyxl unpacks it."""
    if data.count(_ZIP_ENTRY) > _MAX_PARTS:
        raise too_many_cells(path)
    room, elements = MAX_FILE_BYTES + len(data), 0  # Pictures are about as large as they came.
    archive = zipfile.ZipFile(BytesIO(data))
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Other methods cannot be stopped at a size.")
        part.file_size = room + 2  # The size that a part claims may be wrong.
        xml = archive.open(part).read(room + 1)
        if b"<!ENTITY" in xml:
            raise zipfile.BadZipFile("Entities can swell, and no spreadsheet writes them.")
        room -= len(xml)
        elements += xml.count(b"<") - xml.count(b"</")
        if room < 0 or elements > _MAX_ELEMENTS:
            raise too_many_cells(path)


def _sheets(data: bytes, path: Path) -> Iterator[list[Row]]:
    """Each visible sheet. openpyxl gives formulas or their values, so formulas take two passes."""
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, keep_links=False)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible[:_MAX_SHEETS_TRIED]:
        rows = collect(_rows(sheet, path), path)
        if any(cell.kind is CellKind.FORMULA for row in rows for cell in row.cells.values()):
            stored = load_workbook(BytesIO(data), read_only=True, keep_links=False, data_only=True)
            rows = _with_values(rows, collect(_rows(stored[sheet.title], path), path))
        yield [row for row in map(_without_blanks, rows) if row.cells]


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # The size that a sheet claims is often wrong, either way.
    seen = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row)
        if line > SPREADSHEET_ROWS:
            raise too_many_rows(path)
        if seen > _MAX_CELLS_SEEN:
            raise too_many_cells(path)
        cells = {
            column: _cell(cell)
            for column, cell in enumerate(row)
            if cell.value is not None or cell.data_type == "str"  # A formula that gave "".
        }
        if cells:
            yield Row(line, cells, len(row))


def _with_values(rows: list[Row], stored: list[Row]) -> list[Row]:
    values = {row.line: row.cells for row in stored}
    return [Row(row.line, {**row.cells, **values.get(row.line, {})}, row.width) for row in rows]


def _without_blanks(row: Row) -> Row:
    cells = {column: cell for column, cell in row.cells.items() if cell.text}
    return Row(row.line, cells, row.width)


def _cell(cell: Any) -> TableCell:
    value = cell.value
    if cell.data_type == "f":
        return TableCell(value if isinstance(value, str) else "=...", CellKind.FORMULA)
    match value:
        case bool():
            return TableCell(str(value).lower())
        case int() | float() if "%" in cell.number_format:
            return TableCell(_number(value * 100) + "%")
        case int() | float():
            return TableCell(_number(value))
        case datetime.date():
            return TableCell(str(value).removesuffix(" 00:00:00"), CellKind.DATE)
        case datetime.time() | datetime.timedelta():
            return TableCell(str(value), CellKind.TIME)
    return TableCell(trimmed(value or ""))


def _number(value: float) -> str:
    """A number as a spreadsheet shows it: to 15 digits, and 3 for 3.0."""
    return str(value) if isinstance(value, int) else f"{value:.15g}"
