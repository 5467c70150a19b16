"""The sheets that list a site's obstacles, where they are too many to stand beside the plan."""

from collections.abc import Iterator
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, side_by_side, split_into_rows, stacked
from tileprint.sheets.parts.furniture import BlankSheet, Furniture, blank_on_paper, no_room
from tileprint.sheets.parts.legend import obstacle_entries
from tileprint.sheets.parts.section import Row, row_panels
from tileprint.sheets.parts.setting_out import obstacle_places
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.obstacle_names import named_obstacles
from tileprint.sheets.picture.styled_plan import StyledPlan

_COLUMN = 80.0
_GUTTER = 10.0
_PAD = 2.5


class PlaceSheets:
    def __init__(self, plan: StyledPlan):
        self._plan = plan
        room = self._blank(1, 1).room
        width = room.width - 2 * _PAD
        self._across = max(1, int((width + _GUTTER) / (_COLUMN + _GUTTER)))
        column = (width + _GUTTER) / self._across - _GUTTER
        rows = row_panels(plan.look, list(_rows(plan)), column, ruled=True)
        if max(row.height for row in rows) > room.height:
            raise no_room(plan.look)
        parts = split_into_rows([row.height for row in rows], room.height)
        self._columns = [stacked(rows[part]) for part in parts]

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
        furniture = Furniture(title, [self._subtitle(sheet, sheets)], [], plan.command, closing)
        return blank_on_paper(plan.look, furniture)

    def _subtitle(self, sheet: int, sheets: int) -> str:
        say = self._plan.look.say
        return say("set.sheet", sheet=sheet, sheets=sheets) + DOT + say("site.places")


def _rows(plan: StyledPlan) -> Iterator[Row]:
    """Each obstacle's line of the legend, and under it its place."""
    assert plan.paving
    names = named_obstacles(plan.look, plan.paving.site)
    for named, entry in zip(names, obstacle_entries(plan, 0), strict=True):
        yield Row(entry.words, "", entry.swatch, strong=True)
        indent = Panel(entry.swatch.width, 0)
        yield from (replace(row, swatch=indent) for row in obstacle_places(plan, named))
