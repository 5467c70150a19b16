"""The whole plan on one sheet."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tileprint.drawing.page import Page
from tileprint.sheets.parts.furniture import (
    Furniture,
    Section,
    blank_around,
    blank_on_paper,
    zoom_for,
)
from tileprint.sheets.parts.legend import (
    baseline_entries,
    legend_entries,
    legend_table,
    tile_entries,
)
from tileprint.sheets.parts.materials import materials_table
from tileprint.sheets.parts.notes import notes_section, standard_notes, summary
from tileprint.sheets.parts.scales import bar_for, pitch_at, readable_scales
from tileprint.sheets.parts.setting_out import setting_out_table
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.plan_view import plan_view
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import fits

LARGEST_PITCH = 20.0
_LARGEST_SCALED_PITCH = 30.0
"""Standard scales come in steps, so they get more leeway."""
_NOTES_WEIGHT = 1.45


class Annex(NamedTuple):
    """How many sheets follow a site's plan: those that list its obstacles, and then the cuts."""

    places: int = 0
    cuts: int = 0


_NO_ANNEX = Annex()


def sheet_on_paper(plan: StyledPlan, annex: Annex = _NO_ANNEX) -> Page | None:
    """The plan on the look's paper, or None if it cannot be read at that size."""
    look, box = plan.look, plan.box
    zoom = zoom_for(look.paper.width, look.paper.height)
    if plan.sizes is None:
        blank = blank_on_paper(look, plan_furniture(plan, None))
        draw = partial(plan_view, plan)
        pitch = blank.largest_pitch(draw, box, plan.least_pitch, LARGEST_PITCH * zoom**2)
        return None if pitch is None else blank.page(draw(pitch))
    scales = partial(readable_scales, plan, plan.sizes, _LARGEST_SCALED_PITCH * zoom**2)
    for scale in dict.fromkeys([*scales(between=bool(plan.paving)), *scales(between=True)]):
        pitch = pitch_at(plan.sizes, scale)
        if pitch * box.cols < look.paper.width and pitch * box.rows < look.paper.height:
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
    subtitles, notes = [DOT.join(summary(plan))], list(standard_notes(plan))
    if sheets > 1:
        place = look.say("set.sheet", sheet=1, sheets=total)
        subtitles.append(place + DOT + look.say("set.overview"))
    if sheets > 2:
        notes.append(look.say("notes.overview"))
    if annex.places:
        notes.append(look.say("site.see-places", sheet=sheets + 1))
    if annex.cuts:
        notes.append(look.say("site.see-cuts", sheet=sheets + annex.places + 1))
    pitch = pitch_at(plan.sizes, scale) if plan.sizes and scale else None
    entries = tile_entries(plan) if annex.places else legend_entries(plan, pitch=pitch)
    entries += baseline_entries(plan)
    sections = []
    if look.legend and entries:
        sections.append(Section(1.1, partial(legend_table, look, entries)))
    if plan.tiling.is_finished:
        sections.append(Section(1, partial(materials_table, plan)))
    if plan.paving:
        sections.append(Section(1.3, partial(setting_out_table, plan, not annex.places)))
    notes += look.options.note
    sections.append(Section(_NOTES_WEIGHT, partial(notes_section, look, notes)))
    closing = closing_boxes(plan, scale, 1, total, on_paper)
    title = look.title_or("summary.title")
    return Furniture(title, subtitles, sections, plan.command, closing, bar_for(plan, scale))
