"""Write a workbook a row at a time. Text stays text, and no clock gets into the bytes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import IO, Any, BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tileprint.drawing.pen import printable

_NO_DATE = (1980, 1, 1, 0, 0, 0)
_NOT_IN_A_NAME = re.compile(r"[\\/*?:\[\]]")
_LONGEST_NAME = 30
"""Excel takes 31 characters, and a repeated name gets a digit."""
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
"""Spreadsheets read ``_x0041_`` as the letter A."""


@dataclass(frozen=True)
class Formula:
    text: str


Value = int | float | str | Formula | None


class Entry(NamedTuple):
    """A value, and how to show it."""

    value: Value
    style: str = "plain"
    format: str = "General"


class Workbook:
    def __init__(self, title: str):
        import openpyxl

        self._book: Any = openpyxl.Workbook(write_only=True)
        about = self._book.properties
        about.title, about.creator = printable(title), "tileprint"
        about.created = about.modified = datetime(*_NO_DATE)
        self._styles = _styles()

    def add_table(
        self,
        name: str,
        widths: Sequence[float],
        header: Sequence[Entry],
        rows: Iterable[Sequence[Entry | Value]],
    ) -> None:
        """A sheet whose first row is its header."""
        self.add_sheet(name, widths[: len(header)], chain([header], rows), 1)

    def add_sheet(
        self,
        name: str,
        widths: Sequence[float],
        rows: Iterable[Sequence[Entry | Value]],
        header_row: int | None = None,
    ) -> None:
        """A bare value is quicker to write than an `Entry`, but must never be a user's text."""
        from openpyxl.utils import get_column_letter

        name = _NOT_IN_A_NAME.sub(" ", printable(name))[:_LONGEST_NAME].strip("' ")
        sheet = self._book.create_sheet(name or None)
        for index, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(index)].width = width
        if header_row:
            sheet.freeze_panes = f"A{header_row + 1}"
            sheet.print_title_rows = f"{header_row}:{header_row}"
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.fitToHeight = 0
        for row in rows:
            sheet.append([self._cell(sheet, it) if isinstance(it, Entry) else it for it in row])

    def save(self, out: BinaryIO) -> None:
        from openpyxl.writer.excel import ExcelWriter

        # The workbook's own save() would stamp it with the time.
        ExcelWriter(self._book, _UndatedZip(out, "w", ZIP_DEFLATED)).save()

    def _cell(self, sheet: Any, entry: Entry) -> Any:
        from openpyxl.cell import WriteOnlyCell

        value = entry.value
        if isinstance(value, str):
            cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", printable(value)))
            cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error.
        else:
            cell = WriteOnlyCell(sheet, value.text if isinstance(value, Formula) else value)
        cell.number_format = entry.format
        for name, setting in self._styles[entry.style].items():
            setattr(cell, name, setting)
        return cell


class _UndatedZip(ZipFile):
    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        if isinstance(name, ZipInfo):
            name.date_time, name.create_system, name.external_attr = _NO_DATE, 0, 0
        return super().open(name, *args, **options)


def _styles() -> dict[str, dict[str, object]]:
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

    def font(size: int = 11, bold: bool = False, color: str = "000000") -> Font:
        return Font("Calibri", size, b=bold, color=color)

    rule, thin = Side("thin", "1B2430"), Side("thin", "C9CED6")
    heading = {
        "font": font(bold=True),
        "fill": PatternFill("solid", "E4EEF7"),
        "border": Border(bottom=rule),
    }
    return {
        "plain": {"alignment": Alignment(vertical="top")},
        "words": {"alignment": Alignment("left", "top", wrap_text=True, indent=1)},
        "label": {"font": font(bold=True), "alignment": Alignment("left", "top", wrap_text=True)},
        "line": {"alignment": Alignment("left", "top")},
        "title": {"font": font(15, bold=True)},
        "note": {"font": font(color="5D6978")},
        "heading": {**heading, "alignment": Alignment("left", indent=1)},
        "figure heading": {
            **heading,
            "alignment": Alignment("right"),
        },
        "input": {"fill": PatternFill("solid", "FFF8DC"), "border": Border(thin, thin, thin, thin)},
        "sum": {"font": font(bold=True), "border": Border(top=rule)},
    }
