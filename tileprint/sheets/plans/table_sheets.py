"""Sheets for what has no room beside the plan, such as a site's materials and setting out."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, side_by_side, split_into_rows, stacked
from tileprint.sheets.parts.changes import change_facts
from tileprint.sheets.parts.furniture import BlankSheet, Furniture, blank_on_paper, no_room
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.styled_plan import StyledPlan

_COLUMN = 80.0
_GUTTER = 10.0
_PAD = 2.5
_BAND_STEP = 5
_TALLEST_BAND = 0.65
"""Tables that take more than this share of a sheet's height get the sheet to themselves."""


class TableSheets:
    """Sheets on which `panels` are set in columns, under the phrase with the key `name`."""

    def __init__(
        self,
        plan: StyledPlan,
        name: str,
        pointer: str,
        panels: Callable[[StyledPlan, float], Iterable[Panel]],
    ):
        self._plan, self._name, self.pointers = plan, name, [pointer]
        room = self._blank(1, 1).room
        width = room.width - 2 * _PAD
        self._across = max(1, int((width + _GUTTER) / (_COLUMN + _GUTTER)))
        column = (width + _GUTTER) / self._across - _GUTTER
        self._rows = [replace(row, width=column) for row in panels(plan, column)]
        self._room = room
        if max(row.height for row in self._rows) > room.height:
            raise no_room(plan.look)
        self._columns = self._in_columns(room.height)

    def as_band(self) -> Panel | None:
        """Return the same columns, evenly filled, if they leave much of a sheet free."""
        for height in range(_BAND_STEP, int(_TALLEST_BAND * self._room.height), _BAND_STEP):
            if len(columns := self._in_columns(height)) <= self._across:
                band = side_by_side(columns, _GUTTER)
                return Panel(self._room.width, band.height + _PAD, band.at(_PAD, 0))
        return None

    def _in_columns(self, height: float) -> list[Panel]:
        parts = split_into_rows([row.height for row in self._rows], height)
        return [stacked(self._rows[part]) for part in parts]

    @property
    def count(self) -> int:
        return -(-len(self._columns) // self._across)

    def page(self, index: int, sheet: int, sheets: int) -> Page:
        blank = self._blank(sheet, sheets)
        columns = side_by_side(self._columns[index * self._across :][: self._across], _GUTTER)
        filled = replace(blank.room, shapes=columns.at(_PAD, 0))
        return blank.page(filled, (0, self._subtitle(sheet, sheets)))

    def _blank(self, sheet: int, sheets: int) -> BlankSheet:
        plan, title = self._plan, self._plan.look.title_or("summary.title")
        closing = closing_boxes(plan, None, sheet, sheets)
        furniture = Furniture(
            title,
            [DOT.join([self._subtitle(sheet, sheets), *change_facts(plan)])],
            [],
            plan.command,
            closing,
        )
        return blank_on_paper(plan.look, furniture)

    def _subtitle(self, sheet: int, sheets: int) -> str:
        say = self._plan.look.say
        return say("set.sheet", sheet=sheet, sheets=sheets) + DOT + say(self._name)
