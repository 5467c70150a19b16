"""The rows and cells of a table, whichever kind of file they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tileprint.errors import InputError
from tileprint.limits import MAX_ROWS

HEADER_DEPTH = 20
"""The header is among this many rows that are not empty. Rows above the header are a title."""
SPREADSHEET_ROWS = 1 << 20
"""No spreadsheet saves more rows than this, even empty ones."""

_MAX_CELLS = 100 * MAX_ROWS
_ERROR_VALUES = frozenset(
    ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!")
)


class CellKind(Enum):
    """The type that a spreadsheet gave a cell, such as a date, which its text may not show."""

    PLAIN = auto()
    DATE = auto()
    TIME = auto()
    FORMULA = auto()
    """A formula that was saved without its value."""


class TableCell(NamedTuple):
    """A cell that is not empty."""

    text: str
    kind: CellKind = CellKind.PLAIN
    number: str | None = None
    """A workbook's number, without the words and zeros that its format adds to `text`."""
    shown: str | None = None
    """The number with its format's thousands and decimal places too, for use in free text."""
    span: int = 1
    """How many columns the cell is merged over."""
    is_continued: bool = False
    """Whether the cell is a lower part of a merged cell."""

    @property
    def fault(self) -> str | None:
        """A phrase on why the cell has no value and how to fix it, or None if it has a value."""
        if self.kind is CellKind.FORMULA:
            return (
                "is a formula that was never computed. "
                "Open the file in a spreadsheet, recalculate it, and save it."
            )
        if self.text in _ERROR_VALUES:
            return "is a formula's error. Mend the formula, or type the value."
        return None


@dataclass(frozen=True)
class InputRow:
    """A row that is not empty."""

    line: int
    cells: Mapping[int, TableCell]
    """The cells that are not empty, by their column from 0, in order."""
    width: int
    """How many cells were written, empty ones included."""

    @property
    def texts(self) -> dict[int, str]:
        """The text of each cell that is not empty, by its column."""
        return {column: cell.text for column, cell in self.cells.items()}


def trimmed(text: str) -> str:
    """Return a cell's text without the blanks around it, the invisible ones too."""
    return text.strip().strip("\u200b\ufeff").strip()


def collect(rows: Iterable[InputRow], name: str) -> list[InputRow]:
    """Return the rows as a list. Raise as soon as they are too many to be within the limit."""
    kept: list[InputRow] = []
    cells = 0
    for row in rows:
        kept.append(row)
        cells += len(row.cells)
        if len(kept) > MAX_ROWS + HEADER_DEPTH:
            raise too_many_rows(name)
        if cells > _MAX_CELLS:
            raise too_many_cells(name)
    return kept


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MAX_ROWS:,} rows. Split it into parts.")


def too_many_cells(name: str) -> InputError:
    return InputError(
        f"{name} has too many cells to read. Copy the rows and columns that you need to a new file."
    )
