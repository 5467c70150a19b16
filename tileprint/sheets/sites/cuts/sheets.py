"""The sheets of cuts, which follow a site's plan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.drawing.shapes import line
from tileprint.limits import MAX_SHEETS
from tileprint.model.sites.finished import PieceGroup, piece_groups
from tileprint.model.sites.paving import Paving
from tileprint.model.sizes import Sizes
from tileprint.sheets.parts.changes import change_facts
from tileprint.sheets.parts.furniture import (
    BlankSheet,
    Furniture,
    Section,
    blank_on_paper,
    no_room,
    zoom_for,
)
from tileprint.sheets.parts.notes import box_range, sentences
from tileprint.sheets.parts.scales import bar_for
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT, FINE, Look
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.sites.cuts.cards import PAD, CardRow, card_rows
from tileprint.sheets.sites.cuts.piece import scales_for

_LEAST_TILE, _LARGEST_TILE = 24.0, 65.0
"""The least and the most millimeters across a tile on A4 paper."""
_ROW_GAP = 3.6


class CutSheets:
    """A site's cuts, on as few sheets as they can be read on. With no cuts, there are none."""

    def __init__(self, plan: StyledPlan, paving: Paving, tables: Panel | None = None):
        """Lay out the cuts. If `tables` are given, they stand above the cuts on the first sheet."""
        self._plan, self._look, self._tables = plan, plan.look, tables
        self.pointers = ("site.see-tables", "site.see-cuts") if tables else ("site.see-cuts",)
        self._sheets: list[list[CardRow]] = []
        if groups := piece_groups(paving, plan.box):
            self._groups, self._sizes = groups, paving.site.sizes
            self._scale, self._sheets = self._best_scale()

    @property
    def count(self) -> int:
        return len(self._sheets)

    def page(self, index: int, sheet: int, sheets: int) -> Page:
        """Lay out the sheet of cuts at `index`, from 0, as number `sheet` of a set of `sheets`."""
        look, rows = self._look, self._sheets[index]
        words = [look.say("set.sheet", sheet=sheet, sheets=sheets)]
        if self._tables and index == 0:
            words.append(look.say("site.tables"))
        if marks := [mark for row in rows for mark in row.marks]:
            key = "cuts.mark" if marks[0] == marks[-1] else "cuts.marks"
            words.append(look.say(key, first=marks[0], last=marks[-1]))
        place = DOT.join(words)
        blank = self._blank(self._scale, place, sheet, sheets)
        width = blank.room.width
        ends = (PAD, _ROW_GAP / 2), (width - PAD, _ROW_GAP / 2)
        rule = Panel(width, _ROW_GAP, [line(*ends, look.theme.rule, FINE)])
        parts = []
        for row in rows:
            if not row.runs_on:
                parts.append(rule)
            parts.append(row.panel)
        page = blank.page(Panel(width, blank.room.height, stacked(parts).shapes), (0, place))
        return replace(page, true_size=True)

    def _best_scale(self) -> tuple[Fraction, list[list[CardRow]]]:
        """Return the largest scale that takes no more sheets than the smallest, with its sheets."""
        paper = self._look.paper
        largest = _LARGEST_TILE * zoom_for(paper.width, paper.height) ** 2
        best, *larger = scales_for(self._sizes, _LEAST_TILE)
        sheets = self._filled(best, MAX_SHEETS)
        if not sheets:
            raise no_room(self._look)
        for scale in larger:
            is_huge = scale < 1 or 2 * self._sizes.cell / scale > largest
            if is_huge or not (as_few := self._filled(scale, len(sheets))):
                break
            best, sheets = scale, as_few
        return best, sheets

    def _filled(self, scale: Fraction, most: int) -> list[list[CardRow]]:
        """Return the rows of each sheet. There are none if they do not fit on `most` sheets."""
        say, last = self._look.say, self._groups[-1].mark(self._look.say)
        longest = say("set.sheet", sheet=MAX_SHEETS, sheets=MAX_SHEETS)
        longest += DOT + say("cuts.marks", first=last, last=last)
        if self._tables:
            longest += DOT + say("site.tables")
        room = self._blank(scale, longest, MAX_SHEETS, MAX_SHEETS).room
        sheets: list[list[CardRow]] = []
        left = 0.0
        rows = card_rows(self._plan, self._sizes, self._groups, scale, room.width)
        for row in chain([CardRow(self._tables)] if self._tables else [], rows):
            height = row.panel.height + (0 if row.runs_on else _ROW_GAP)
            if height > left:
                sheets.append([])
                left = room.height
            if height > left or row.panel.width > room.width + 1e-6 or len(sheets) > most:
                return []
            sheets[-1].append(row)
            left -= height
        return sheets

    def _blank(self, scale: Fraction, place: str, sheet: int, sheets: int) -> BlankSheet:
        plan, look = self._plan, self._look
        place = DOT.join([place, *change_facts(plan)])
        subtitles = [place, *([box_range(look, plan.box)] if plan.is_window else [])]
        notes = " ".join(cutting_notes(look, self._sizes, self._groups))
        furniture = Furniture(
            look.title_or("summary.title"),
            subtitles,
            [Section(1, partial(sentences, look, [notes]))],
            plan.command,
            closing_boxes(plan, scale, sheet, sheets),
            bar_for(plan, scale),
        )
        return blank_on_paper(look, furniture)


def cutting_notes(look: Look, sizes: Sizes, groups: Sequence[PieceGroup]) -> Iterator[str]:
    """Yield the unit and the instructions that hold for all of these cuts."""
    pieces = [group.piece for group in groups]
    yield look.say("cuts.note-inches" if sizes.imperial else "cuts.note-mm")
    yield look.say("cuts.note-face")
    if any(any(part.bulges) for piece in pieces for part in (*piece.parts, *piece.holes)):
        yield look.say("cuts.note-curves")
