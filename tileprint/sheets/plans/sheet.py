"""The whole plan on one sheet."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.sheets.parts.changes import change_lists
from tileprint.sheets.parts.furniture import (
    Furniture,
    Section,
    blank_around,
    blank_on_paper,
    zoom_for,
)
from tileprint.sheets.parts.legend import (
    Entry,
    baseline_entries,
    compact_legend,
    legend_entries,
    legend_table,
    tile_entries,
)
from tileprint.sheets.parts.materials import materials_table
from tileprint.sheets.parts.notes import notes_section, sentences, standard_notes, summary
from tileprint.sheets.parts.scales import bar_for, pitch_at, readable_scales
from tileprint.sheets.parts.setting_out import has_many_places, setting_out_table
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.plan_view import plan_view
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import fits

LARGEST_PITCH = 20.0
_LARGEST_SCALED_PITCH = 30.0
"""Standard scales come in steps, so they get more leeway."""
_NOTES_WEIGHT = 1.45
_WIDE_NOTES = 120.0
"""Across this width or more, a site's many short notes make one paragraph."""


class Annex(NamedTuple):
    """How many sheets follow a plan: a site's tables and cuts, then a revision's lists."""

    tables: int = 0
    cuts: int = 0
    changes: int = 0


_NO_ANNEX = Annex()


def sheet_on_paper(plan: StyledPlan, annex: Annex = _NO_ANNEX, ease: float = 1) -> Page | None:
    """The plan on the look's paper, or None if it cannot be read at that size.

    To scale, its squares must be `ease` times the least readable ones.
    """
    look, box = plan.look, plan.box
    zoom = zoom_for(look.paper.width, look.paper.height)
    if plan.sizes is None:
        blank = blank_on_paper(look, plan_furniture(plan, None, annex=annex))
        draw = partial(plan_view, plan)
        pitch = blank.largest_pitch(draw, box, plan.least_pitch, LARGEST_PITCH * zoom**2)
        return None if pitch is None else blank.page(draw(pitch))
    scales = partial(readable_scales, plan, plan.sizes, _LARGEST_SCALED_PITCH * zoom**2)
    for scale in dict.fromkeys([*scales(between=bool(plan.paving)), *scales(between=True)]):
        pitch = pitch_at(plan.sizes, scale)
        is_easy = pitch >= plan.least_pitch * ease
        if is_easy and pitch * box.cols < look.paper.width and pitch * box.rows < look.paper.height:
            blank = blank_on_paper(look, plan_furniture(plan, scale, annex=annex))
            if fits(picture := plan_view(plan, pitch, setting_out=True), blank.room):
                return blank.page(picture)
    return None


def large_sheet(plan: StyledPlan) -> Page:
    """The plan at the smallest readable size, on a sheet as large as that needs."""
    scale, pitch = smallest_readable(plan)
    picture = plan_view(plan, pitch if scale else plan.easy_pitch, setting_out=True)
    furniture = plan_furniture(plan, scale, on_paper=False)
    return blank_around(plan.look, furniture, picture).page(picture)


def smallest_readable(plan: StyledPlan) -> tuple[Fraction | None, float]:
    """The scale, if there are sizes, and the square on paper that take the least room."""
    if plan.sizes is None:
        return None, plan.least_pitch
    scale = readable_scales(plan, plan.sizes, _LARGEST_SCALED_PITCH)[-1]
    return scale, pitch_at(plan.sizes, scale)


def plan_furniture(
    plan: StyledPlan,
    scale: Fraction | None,
    sheets: int = 1,
    annex: Annex = _NO_ANNEX,
    on_paper: bool = True,
) -> Furniture:
    """The furniture of a single sheet, or of the overview of a plan that takes several `sheets`."""
    look, total = plan.look, sheets + sum(annex)
    subtitles = [DOT.join(summary(plan)), *change_lists(plan)]
    notes = [] if annex.tables else list(standard_notes(plan))
    if sheets > 1:
        place = look.say("set.sheet", sheet=1, sheets=total)
        subtitles.append(place + DOT + look.say("set.overview"))
    if sheets > 2:
        notes.append(look.say("notes.overview"))
    if annex.tables:
        notes.append(look.say("site.see-tables", sheet=sheets + 1))
    if annex.cuts:
        notes.append(look.say("site.see-cuts", sheet=sheets + annex.tables + 1))
    if annex.changes:
        notes.append(look.say("revision.see-lists", sheet=total - annex.changes + 1))
    entries = sheet_entries(
        plan, pitch_at(plan.sizes, scale) if plan.sizes and scale else None, annex
    )
    sections = []
    if annex.tables:  # The plan gets all the room that there is.
        legend = partial(compact_legend, look, entries, counts=False)
        sections.append(
            Section(
                1,
                lambda width: stacked(
                    [legend(width), sentences(look, [" ".join(notes)], width)], 1
                ),
            )
        )
    else:
        if look.legend and entries:
            sections.append(Section(1.1, partial(legend_table, look, entries)))
        sections += _tables(plan, notes)
    closing = closing_boxes(plan, scale, 1, total, on_paper)
    title = look.title_or("summary.title")
    return Furniture(title, subtitles, sections, plan.command, closing, bar_for(plan, scale))


def sheet_entries(plan: StyledPlan, pitch: float | None, annex: Annex) -> list[Entry]:
    """A site's many obstacles are listed with its tables."""
    is_listed = annex.tables and has_many_places(plan)
    entries = tile_entries(plan) if is_listed else legend_entries(plan, pitch=pitch)
    return entries + baseline_entries(plan)


def _tables(plan: StyledPlan, notes: Sequence[str]) -> Iterator[Section]:
    if plan.tiling.is_finished:
        yield Section(1.4 if plan.paving else 1, partial(materials_table, plan))
    if plan.paving:
        yield Section(1.3, partial(setting_out_table, plan))

    def lay_out(width: float) -> Panel:
        runs_on = plan.paving and width > _WIDE_NOTES
        lines = [" ".join(notes)] if runs_on else notes
        return notes_section(plan.look, [*lines, *plan.look.options.note], width)

    yield Section(_NOTES_WEIGHT, lay_out)
