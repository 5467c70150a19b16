"""Write a workbook a row at a time. Text stays text, and no clock gets into the bytes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from tileprint.drawing.pen import printable
from tileprint.errors import OutputError

ROW, SLOT = "\x01", "\x02"
"""In a formula, `ROW` stands for the number of its own row. In a phrase for `text_formula`, `SLOT`
stands for a value that is worked out. They are control characters, which no cell's text keeps."""

_NOT_IN_A_NAME = re.compile(r"[\\/*?:\[\]]")
_LONGEST_NAME = 30
"""Excel takes 31 characters in a sheet's name, and a repeated name gets a digit."""
_LONGEST_LITERAL = 120
"""Excel takes 255 UTF-16 units in one string of a formula, and a character may take two."""
_A4, _LETTER = 9, 1

_RULE = "#1B2430"
_HEADING = {"bold": True, "bg_color": "#E4EEF7", "bottom": 1, "bottom_color": _RULE}
_WORDS = {"align": "left", "valign": "top", "text_wrap": True, "indent": 1}
_TO_TYPE = {"valign": "top", "bg_color": "#FFF8DC", "border": 1, "border_color": "#C9CED6"}
_STYLES: dict[str, dict[str, object]] = {
    "plain": {"valign": "top"},
    "words": _WORDS,
    "text": {"align": "left", "indent": 1},
    "label": {**_WORDS, "bold": True},
    "line": {"align": "left", "valign": "top"},
    "title": {"bold": True, "font_size": 15},
    "note": {"font_color": "#5D6978", "align": "left", "valign": "top", "indent": 1},
    "heading": {**_HEADING, "align": "left", "indent": 1},
    "figure heading": {**_HEADING, "align": "right"},
    "input": _TO_TYPE,
    "input words": {**_WORDS, **_TO_TYPE},
    "sum": {"valign": "top", "bold": True, "top": 1, "top_color": _RULE},
    "sum words": {**_WORDS, "bold": True, "top": 1, "top_color": _RULE},
}


class Formula(NamedTuple):
    """A formula, and the result to store with it for viewers that do not calculate."""

    text: str
    """The formula with no leading equals sign."""
    result: int | float | str


Value = int | float | str | None


class Cell(NamedTuple):
    """A cell's value, and how to show it."""

    value: Value | Formula
    style: str = "plain"
    format: str = "General"
    name: str = ""
    """The name by which formulas refer to this cell."""
    validation: Mapping[str, object] | None = None
    """What may be typed in this cell, as XlsxWriter's ``data_validation`` takes it."""


def text_formula(phrase: str, expression: str = "") -> str:
    """Return an expression that gives `phrase`, with the value of `expression` at each `SLOT`."""
    parts = []
    for index, part in enumerate(map(printable, phrase.split(SLOT))):
        if index and expression:
            parts.append(expression)
        for start in range(0, len(part), _LONGEST_LITERAL):
            parts.append('"' + part[start : start + _LONGEST_LITERAL].replace('"', '""') + '"')
    return "&".join(parts) or '""'


@contextmanager
def new_workbook(out: BinaryIO, title: str, imperial: bool) -> Iterator["Workbook"]:
    """Yield an empty workbook, and write it to `out` when the block ends.

    Rows wait in temporary files, so that a large schedule takes little memory.
    """
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    try:
        with TemporaryDirectory(prefix="tileprint-", ignore_cleanup_errors=True) as folder:
            book = xlsxwriter.Workbook(out, {"constant_memory": True, "tmpdir": folder})
            about = {"title": printable(title), "author": "tileprint"}
            book.set_properties({**about, "created": datetime(1980, 1, 1)})
            yield Workbook(book, _LETTER if imperial else _A4)
            book.close()
    except (OSError, FileCreateError) as error:
        cause = error.args[0] if isinstance(error, FileCreateError) else error
        raise OutputError(
            f"Cannot write the workbook's temporary files: {cause.strerror or cause}. Nothing was "
            "written. Free some space on the disk, or set TMPDIR to a folder that has room."
        ) from None


class Workbook:
    """An XlsxWriter workbook that takes rows of `Cell` and of bare values."""

    def __init__(self, book: Any, paper: int):
        self._book, self._paper = book, paper
        self._formats: dict[tuple[str, str], Any] = {}

    def add_sheet(
        self,
        name: str,
        widths: Sequence[float],
        rows: Iterable[Sequence[Cell | Value]],
        has_header: bool = False,
    ) -> None:
        """Add a sheet of `rows`. If its first row is a header, that row stays in view."""
        sheet = self._book.add_worksheet(self._free_name(name))
        for col, width in enumerate(widths):
            sheet.set_column(col, col, width)
        if has_header:
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.set_landscape()
        sheet.set_paper(self._paper)
        sheet.fit_to_pages(1, 0)
        # XlsxWriter's general write() would take text that starts with "=" for a formula.
        write_string, write_number = sheet.write_string, sheet.write_number
        for row, values in enumerate(rows):
            for col, value in enumerate(values):
                if isinstance(value, str):
                    write_string(row, col, value)
                elif isinstance(value, Cell):
                    self._write_cell(sheet, row, col, value)
                    # A column with this style of heading holds text, and is aligned as text.
                    if has_header and value.style == "heading":
                        sheet.set_column(col, col, widths[col], self._format("text", "General"))
                elif value is not None:
                    write_number(row, col, value)

    def _write_cell(self, sheet: Any, row: int, col: int, cell: Cell) -> None:
        from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

        value, look = cell.value, self._format(cell.style, cell.format)
        if isinstance(value, Formula):
            text = "=" + value.text.replace(ROW, str(row + 1))
            result = printable(value.result) if isinstance(value.result, str) else value.result
            sheet.write_formula(row, col, text, look, result)
        elif isinstance(value, str):
            sheet.write_string(row, col, printable(value), look)
        else:
            sheet.write(row, col, value, look)
        if cell.name:
            address = xl_rowcol_to_cell(row, col, row_abs=True, col_abs=True)
            self._book.define_name(cell.name, f"={quote_sheetname(sheet.name)}!{address}")
        if cell.validation:
            sheet.data_validation(row, col, row, col, dict(cell.validation))

    def _format(self, style: str, number_format: str) -> Any:
        if (style, number_format) not in self._formats:
            settings = {**_STYLES[style], "num_format": number_format}
            self._formats[style, number_format] = self._book.add_format(settings)
        return self._formats[style, number_format]

    def _free_name(self, wanted: str) -> str:
        """Return the name nearest to `wanted` that Excel allows, and that no sheet has yet."""
        name = _NOT_IN_A_NAME.sub(" ", printable(wanted))[:_LONGEST_NAME].strip("' ") or "Sheet"
        taken = {sheet.name.lower() for sheet in self._book.worksheets()}
        names = (f"{name}{digit or ''}" for digit in count())
        return next(each for each in names if each.lower() not in taken)
