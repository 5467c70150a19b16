"""What a plan hands to the sheet that shows it: legend entries, tables and further sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel


@dataclass(frozen=True)
class Entry:
    """One line of a legend."""

    swatch: Panel
    words: str
    count: int | None = None

    @property
    def counted(self) -> str:
        """The entry's words, with its count in brackets if it has one."""
        return self.words if self.count is None else f"{self.words} ({count_text(self.count)})"


@dataclass(frozen=True)
class TableRow:
    words: str
    value: str
    swatch: Panel | None = None
    strong: bool = False


class Table(NamedTuple):
    heading: str
    """The wording's key for the table's heading."""
    rows: Sequence[TableRow]


class FurtherSheets(Protocol):
    """Sheets that follow a plan. Each is laid out when its place in the set is known."""

    @property
    def pointers(self) -> Sequence[str]:
        """The wording's keys for the notes that send a reader to the first of these sheets."""

    @property
    def count(self) -> int: ...

    def page(self, index: int, sheet: int, sheets: int, /) -> Page:
        """Lay out the sheet at `index`, from 0, as number `sheet` of a set of `sheets`."""


@dataclass(frozen=True)
class Annex:
    """All the sheets that follow a plan, and what they take off the plan's own sheet."""

    parts: Sequence[FurtherSheets] = ()
    has_tables: bool = False
    """Whether the tables and notes are in the annex, and not beside the plan."""
    has_obstacles: bool = False
    """Whether the legend's entries for statues and blocks are in the annex too."""

    @property
    def count(self) -> int:
        return sum(part.count for part in self.parts)


def count_text(count: int | None) -> str:
    """Write a count for a table. Digits are grouped only from a million up."""
    if count is None:
        return ""
    return f"{count:,}".replace(",", " ") if count >= 10**6 else str(count)


def count_value(count: int) -> int | str:
    """Write a count for a phrase. One stays a number, so that the phrase takes its singular."""
    return count if count == 1 else count_text(count)
