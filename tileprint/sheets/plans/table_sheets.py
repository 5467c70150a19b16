"""Sheets for what has no room beside the plan, such as a site's materials and setting out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, side_by_side, split_into_rows, stacked
from tileprint.sheets.parts.furniture import BlankSheet, Furniture, blank_on_paper, no_room
from tileprint.sheets.parts.legend import obstacle_entries
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import sentences, standard_notes
from tileprint.sheets.parts.section import Row, row_panels, section
from tileprint.sheets.parts.setting_out import baseline_rows, obstacle_places
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.obstacle_names import named_obstacles
from tileprint.sheets.picture.styled_plan import StyledPlan

_COLUMN = 80.0
_GUTTER = 10.0
_PAD = 2.5
_ABOVE_HEADING = 4.0


class TableSheets:
    """`panels`, set in columns under the phrase with the key `name`."""

    def __init__(
        self, plan: StyledPlan, name: str, panels: Callable[[StyledPlan, float], Iterable[Panel]]
    ):
        self._plan, self._name = plan, name
        room = self._blank(1, 1).room
        width = room.width - 2 * _PAD
        self._across = max(1, int((width + _GUTTER) / (_COLUMN + _GUTTER)))
        column = (width + _GUTTER) / self._across - _GUTTER
        rows = list(panels(plan, column))
        if max(row.height for row in rows) > room.height:
            raise no_room(plan.look)
        parts = split_into_rows([row.height for row in rows], room.height)
        self._columns = [replace(stacked(rows[part]), width=column) for part in parts]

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
        return say("set.sheet", sheet=sheet, sheets=sheets) + DOT + say(self._name)


def site_tables(plan: StyledPlan, width: float) -> Iterator[Panel]:
    """From top to bottom. A column may end after any of them, so a heading goes with a row."""
    look = plan.look
    notes = [*standard_notes(plan), *look.options.note]
    tables = {
        "materials.heading": row_panels(look, material_rows(plan), width, ruled=True),
        "site.heading": row_panels(
            look, [*baseline_rows(plan), *_obstacle_rows(plan)], width, ruled=True
        ),
        "notes.heading": [sentences(look, [note], width) for note in notes],
    }
    for heading, (first, *rest) in tables.items():
        top = section(look, heading, first, width)
        yield Panel(width, top.height + _ABOVE_HEADING, top.at(0, _ABOVE_HEADING))
        yield from rest


def _obstacle_rows(plan: StyledPlan) -> Iterator[Row]:
    """Each obstacle's line of the legend, and under it its place."""
    assert plan.paving
    names = named_obstacles(plan.look, plan.paving.site)
    for named, entry in zip(names, obstacle_entries(plan, 0), strict=True):
        yield Row(entry.words, "", entry.swatch, strong=True)
        indent = Panel(entry.swatch.width, 0)
        yield from (replace(row, swatch=indent) for row in obstacle_places(plan, named))
