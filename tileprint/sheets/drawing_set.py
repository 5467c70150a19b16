"""A yard too large for one sheet: an overview, then detail sheets that divide it evenly."""

from dataclasses import replace
from functools import cache, cached_property, partial

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.panel import Panel, flowed
from tileprint.errors import InputError
from tileprint.limits import MAX_SHEETS
from tileprint.model.yard import Box
from tileprint.sheets.detail import detail_view
from tileprint.sheets.division import Division
from tileprint.sheets.frame import MARGIN, Frame, Furniture, Section, frame_on_paper, no_room
from tileprint.sheets.key_plan import key_plan
from tileprint.sheets.legend import compact_legend, legend_entries
from tileprint.sheets.look import DOT
from tileprint.sheets.notes import box_range
from tileprint.sheets.overview import overview
from tileprint.sheets.scales import cell_at, ratio, standard_scales
from tileprint.sheets.sheet import (
    LARGEST_CELL,
    bar_for,
    closing_boxes,
    plan_furniture,
    smallest_readable,
)
from tileprint.sheets.subject import Subject
from tileprint.sheets.view import View, fits

_LEAST_OVERVIEW = 25.0
"""Millimeters of room, below which an overview shows nothing useful."""
_ASIDE_GAP = 6.0
_TRIAL_PART, _TRIAL_PARTS = 8, 40
"""The first guess at a division: parts of 8 squares a side, but about 40 to a side at most."""


class DrawingSet:
    """The sheets of one subject. Making it settles their number; each is laid out on demand."""

    def __init__(self, subject: Subject):
        self._subject = subject
        self._scale, self._cell = smallest_readable(subject)
        # The furniture depends a little on the division, so start from a fine one.
        finest = (max(_TRIAL_PART, side // _TRIAL_PARTS) for side in subject.box[2:])
        self.division = Division(subject.yard, subject.box, *finest)
        self.division = self._divided()
        if self.division.sheets > MAX_SHEETS:
            raise InputError(
                f"The plan needs {self.division.sheets:,} sheets, past the limit of "
                f"{MAX_SHEETS:,}. Use a larger --paper, a smaller --scale or a --window."
            )
        if self._scale is None:
            shape = Box(0, 0, *self.division.largest)
            draw = partial(self._fullest_picture, shape.rows, shape.cols)
            fitting = self._last_frame().largest_cell(draw, shape, self._cell, LARGEST_CELL / 2)
            self._cell = fitting or self._cell

    def pages(self) -> LazyPages:
        first = self._overview()
        return LazyPages(self.division.sheets, lambda i: self._detail(i + 1) if i else first)

    def _divided(self) -> Division:
        room, box, cell = self._last_frame().room, self._subject.box, self._cell
        rows, cols = (
            max(1, min(n, int(mm / cell)))
            for n, mm in ((box.rows, room.height), (box.cols, room.width))
        )
        while not fits(picture := self._fullest_picture(rows, cols, cell), room):
            rows, cols = rows - (picture.height > room.height), cols - (picture.width > room.width)
            if not (rows and cols):
                raise self._too_small()
        return Division(self._subject.yard, box, rows, cols)

    def _too_small(self) -> InputError:
        look, scale = self._subject.look, self._subject.scale
        if scale is None or self._last_frame().room.height < _LEAST_OVERVIEW:
            return no_room(look)
        return InputError(
            f"At --scale {ratio(scale)}, too few squares fit on {look.paper.name} paper. "
            "Use a smaller scale or a larger --paper, or leave --scale out."
        )

    def _last_frame(self) -> Frame:
        """The last sheet has the longest numbers, and so the least room."""
        return frame_on_paper(self._subject.look, self._furniture(self.division.sheets))

    def _fullest_picture(self, rows: int, cols: int, cell: float) -> Panel:
        """A part with the longest numbers on its rulers, and a neighbor on every side."""
        whole, yard = self._subject.box, self._subject.yard
        box = Box(max(1, whole.bottom - rows), max(1, whole.right - cols), rows, cols)
        view = View(replace(yard, rows=box.bottom + 1, cols=box.right + 1), box, cell)
        return detail_view(self._subject, view, 1, [MAX_SHEETS] * 4)

    def _overview(self) -> Page:
        subject, look, sizes = self._subject, self._subject.look, self._subject.sizes
        draw = partial(overview, subject, self.division)
        bookmark = (0, self._place(1) + DOT + look.say("set.overview"))
        furniture = partial(plan_furniture, subject, sheets=self.division.sheets)
        if sizes is None:
            frame = frame_on_paper(look, furniture(None))
            least = _LEAST_OVERVIEW / 2 / max(subject.box.rows, subject.box.cols)
            if cell := frame.largest_cell(draw, subject.box, least, self._cell):
                return frame.page(draw(cell), bookmark)
            raise no_room(look)
        for scale in standard_scales(sizes):
            cell = cell_at(sizes, scale)
            width, height = cell * subject.box.cols, cell * subject.box.rows
            if max(width, height) < _LEAST_OVERVIEW / 2:
                break
            if width < look.paper.width and height < look.paper.height and cell <= self._cell:
                frame = frame_on_paper(look, furniture(scale))
                if fits(picture := draw(cell), frame.room):
                    return frame.page(picture, bookmark)
        raise no_room(look)

    def _detail(self, sheet: int) -> Page:
        subject, part = self._subject, self.division.part(sheet)
        view = View(subject.yard, part, self._cell, subject.sizes)
        picture = detail_view(subject, view, sheet, self.division.neighbors(sheet))
        bookmark = (0, self._place(sheet) + DOT + box_range(subject.look, part))
        return frame_on_paper(subject.look, self._furniture(sheet)).page(picture, bookmark)

    def _furniture(self, sheet: int) -> Furniture:
        subject, look, part = self._subject, self._subject.look, self.division.part(sheet)
        subtitles = [self._place(sheet) + DOT + box_range(look, part)]
        if sizes := subject.sizes:
            top, left = map(sizes.format, sizes.from_edges(part[:2]))
            subtitles.append(look.say("set.origin", top=top, left=left))
        guides = [self._bar, key_plan(subject, self.division, sheet)]
        aside = flowed(guides, look.paper.width - 3 * MARGIN, _ASIDE_GAP, row_gap=1)
        closing = closing_boxes(subject, self._scale, sheet, self.division.sheets)
        title = look.title_or("summary.title")
        return Furniture(title, subtitles, self._sections, subject.command, closing, aside)

    def _place(self, sheet: int) -> str:
        return self._subject.look.say("set.sheet", sheet=sheet, sheets=self.division.sheets)

    @cached_property
    def _bar(self) -> Panel:
        return bar_for(self._subject, self._scale)

    @cached_property
    def _sections(self) -> list[Section]:
        look = self._subject.look
        legend = partial(compact_legend, look, legend_entries(self._subject), counts=False)
        return [Section(1, cache(legend))] if look.legend else []
