"""The sheets that list a revision's tiles, where they are too many to stand beside the plan."""

from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, split_into_rows, stacked
from tileprint.sheets.parts.changes import change_lists
from tileprint.sheets.parts.furniture import BlankSheet, Furniture, blank_on_paper, no_room
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.styled_plan import StyledPlan

_PAD = 2.5
_LEADING = 1.2


class ChangeSheets:
    def __init__(self, plan: StyledPlan):
        self._plan, pen = plan, plan.look.body_pen
        room = self._blank(1, 1).room
        if room.height < pen.line_height:
            raise no_room(plan.look)
        lines = []
        for sentence in change_lists(plan, most=None):
            lines.append(Panel(0, pen.line_height))
            lines += map(pen.paragraph, pen.wrap(sentence, room.width - 2 * _PAD))
        parts = split_into_rows([line.height for line in lines], room.height, _LEADING)
        self._sheets = [lines[part] for part in parts]

    @property
    def count(self) -> int:
        return len(self._sheets)

    def page(self, index: int, sheet: int, sheets: int) -> Page:
        blank = self._blank(sheet, sheets)
        filled = replace(blank.room, shapes=stacked(self._sheets[index], _LEADING).at(_PAD, 0))
        return blank.page(filled, (0, self._subtitle(sheet, sheets)))

    def _blank(self, sheet: int, sheets: int) -> BlankSheet:
        plan, title = self._plan, self._plan.look.title_or("summary.title")
        closing = closing_boxes(plan, None, sheet, sheets)
        furniture = Furniture(title, [self._subtitle(sheet, sheets)], [], plan.command, closing)
        return blank_on_paper(plan.look, furniture)

    def _subtitle(self, sheet: int, sheets: int) -> str:
        say = self._plan.look.say
        return say("set.sheet", sheet=sheet, sheets=sheets) + DOT + say("revision.lists")
