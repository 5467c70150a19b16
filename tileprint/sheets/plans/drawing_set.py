"""A yard too large for one sheet: an overview, then detail sheets that divide it evenly."""

from dataclasses import replace
from functools import cache, cached_property, partial

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.panel import Panel, flowed
from tileprint.errors import InputError
from tileprint.limits import MAX_SHEETS
from tileprint.model.yard import Box
from tileprint.sheets.parts.changes import change_facts
from tileprint.sheets.parts.furniture import (
    MARGIN,
    BlankSheet,
    Furniture,
    Section,
    blank_on_paper,
    no_room,
)
from tileprint.sheets.parts.legend import compact_legend, detail_entries
from tileprint.sheets.parts.notes import box_range
from tileprint.sheets.parts.scales import bar_for, pitch_at, ratio, standard_scales
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.contents import Annex, Entry
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.plan_view import plan_scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import View, fits
from tileprint.sheets.plans.detail import detail_notation, key_plan
from tileprint.sheets.plans.division import Division
from tileprint.sheets.plans.overview import overview
from tileprint.sheets.plans.sheet import (
    LARGEST_PITCH,
    plan_furniture,
    sheet_entries,
    smallest_readable,
)

_LEAST_OVERVIEW = 25.0
"""The least room, in millimeters, in which an overview shows anything useful."""
_ASIDE_GAP = 6.0
_TRIAL_PART, _TRIAL_PARTS = 8, 40
"""The first guess at a division: parts of 8 squares a side, but about 40 to a side at most."""


class DrawingSet:
    """The sheets of one plan. Their number is settled at once, and each is laid out on demand."""

    def __init__(self, plan: StyledPlan, annex: Annex):
        self._plan, self._annex, self._yard = plan, annex, plan.yard_on_sheets
        self._scale, self._pitch = smallest_readable(plan)
        # The furniture depends a little on the division, so start from a fine one.
        finest = (max(_TRIAL_PART, side // _TRIAL_PARTS) for side in plan.box[2:])
        self.division = Division(self._yard, plan.box, *finest)
        self.division = self._divided()
        if self.division.sheets > MAX_SHEETS:
            raise InputError(
                f"The plan needs {self.division.sheets:,} sheets, past the limit of "
                f"{MAX_SHEETS:,}. Use a larger --paper, a smaller --scale or a --window."
            )
        if self._scale is None:
            shape = Box(0, 0, *self.division.largest)
            draw = partial(self._fullest_picture, shape.rows, shape.cols)
            fitting = self._last_blank().largest_pitch(draw, shape, self._pitch, LARGEST_PITCH / 2)
            self._pitch = fitting or self._pitch

    def pages(self) -> LazyPages:
        first = self.overview
        return LazyPages(self.division.sheets, lambda i: self._detail(i + 1) if i else first)

    def _divided(self) -> Division:
        room, box, pitch = self._last_blank().room, self._plan.box, self._pitch
        rows, cols = (
            max(1, min(n, int(mm / pitch)))
            for n, mm in ((box.rows, room.height), (box.cols, room.width))
        )
        while not fits(picture := self._fullest_picture(rows, cols, pitch), room):
            rows, cols = rows - (picture.height > room.height), cols - (picture.width > room.width)
            if not (rows and cols):
                raise self._too_small()
        return Division(self._yard, box, rows, cols)

    def _too_small(self) -> InputError:
        look, scale = self._plan.look, self._plan.scale
        if scale is None or self._last_blank().room.height < _LEAST_OVERVIEW:
            return no_room(look)
        return InputError(
            f"At --scale {ratio(scale)}, too few squares fit on {look.paper.name} paper. "
            "Use a smaller scale or a larger --paper, or leave --scale out."
        )

    def _last_blank(self) -> BlankSheet:
        """Return the last sheet's furniture, which has the longest numbers and the least room."""
        return blank_on_paper(
            self._plan.look, self._furniture(self.division.sheets, self._fullest_legend)
        )

    def _fullest_picture(self, rows: int, cols: int, pitch: float) -> Panel:
        """Return a part's largest notation: the longest ruler numbers, and four neighbors."""
        whole, yard = self._plan.box, self._plan.yard
        box = Box(max(1, whole.bottom - rows), max(1, whole.right - cols), rows, cols)
        view = View(replace(yard, rows=box.bottom + 1, cols=box.right + 1), box, pitch)
        look = self._plan.look
        return view.panel((), detail_notation(look, view, 1, [MAX_SHEETS] * 4), look.font)

    @cached_property
    def overview(self) -> Page:
        plan, look, sizes = self._plan, self._plan.look, self._plan.sizes
        draw = partial(overview, plan, self.division)
        bookmark = (0, self._place(1) + DOT + look.say("set.overview"))
        furniture = partial(plan_furniture, plan, sheets=self.division.sheets, annex=self._annex)
        if sizes is None:
            blank = blank_on_paper(look, furniture(None))
            least = _LEAST_OVERVIEW / 2 / max(plan.box.rows, plan.box.cols)
            if pitch := blank.largest_pitch(draw, plan.box, least, self._pitch):
                return blank.page(draw(pitch), bookmark)
            raise no_room(look)
        for scale in standard_scales(sizes, between=not plan.prefers_usual_scales):
            pitch = pitch_at(sizes, scale)
            width, height = pitch * plan.box.cols, pitch * plan.box.rows
            if max(width, height) < _LEAST_OVERVIEW / 2:
                break
            if width < look.paper.width and height < look.paper.height and pitch <= self._pitch:
                blank = blank_on_paper(look, furniture(scale))
                if fits(picture := draw(pitch), blank.room):
                    return blank.page(picture, bookmark)
        raise no_room(look)

    def _detail(self, sheet: int) -> Page:
        plan, part = self._plan, self.division.part(sheet)
        window = plan.part(part)
        view = window.view(self._pitch)
        notation = detail_notation(plan.look, view, sheet, self.division.neighbors(sheet))
        picture = window.panel(plan_scene(window, view), notation, with_guides=True)
        bookmark = (0, self._place(sheet) + DOT + box_range(plan.look, part))
        entries = detail_entries(window, self._pitch, in_full=not self._annex.has_obstacles)
        blank = blank_on_paper(plan.look, self._furniture(sheet, self._legend(entries)))
        return blank.page(picture, bookmark)

    def _furniture(self, sheet: int, legend: list[Section]) -> Furniture:
        plan, look, part = self._plan, self._plan.look, self.division.part(sheet)
        facts = [self._place(sheet), box_range(look, part), *change_facts(plan)]
        subtitles = [DOT.join(facts), *plan.start_of(part)]
        guides = [self._bar, key_plan(plan, self.division, sheet)]
        aside = flowed(guides, look.paper.width - 3 * MARGIN, _ASIDE_GAP, row_gap=1)
        closing = closing_boxes(plan, self._scale, sheet, self._total)
        title = look.title_or("summary.title")
        return Furniture(title, subtitles, legend, plan.command, closing, aside)

    def _place(self, sheet: int) -> str:
        return self._plan.look.say("set.sheet", sheet=sheet, sheets=self._total)

    @property
    def _total(self) -> int:
        return self.division.sheets + self._annex.count

    @cached_property
    def _bar(self) -> Panel:
        return bar_for(self._plan, self._scale)

    @cached_property
    def _fullest_legend(self) -> list[Section]:
        """The longest legend that a detail sheet can have.

        Any obstacle may need its letter, where a match line leaves little of the obstacle.
        """
        return self._legend(sheet_entries(self._plan, 0, self._annex))

    def _legend(self, entries: list[Entry]) -> list[Section]:
        legend = partial(compact_legend, self._plan.look, entries, counts=False)
        return [Section(1, cache(legend))] if self._plan.look.legend and entries else []
