"""The plan as a figure for a document: cropped to the yard and a compact legend, never split."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.errors import TileprintWarning
from tileprint.model.sizes import Supply
from tileprint.sheets.parts.furniture import MARGIN
from tileprint.sheets.parts.legend import Entry, compact_legend, legend_entries
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import remarks, sentences
from tileprint.sheets.parts.scales import bar_for, pitch_at, scale_name
from tileprint.sheets.picture.look import DOT, Look
from tileprint.sheets.picture.plan_view import plan_view
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch
from tileprint.sheets.plans.sheet import LARGEST_PITCH

PADDING = 3.0
_GAP = 3.0
_NARROWEST = 76.0
"""A thin yard still has a whole legend."""
_TEXT_WIDTH = 150.0
_USUAL_PITCH = 9.0


def figure_page(plan: StyledPlan) -> Page:
    """About as wide as a column of text, or as large as fits on a paper that the user named."""
    look, box = plan.look, plan.box
    draw = partial(_figure, plan)
    if plan.sizes and plan.scale:
        pitch = pitch_at(plan.sizes, plan.scale)
    elif look.paper_chosen:
        room = Panel(look.paper.width - 2 * MARGIN, look.paper.height - 2 * MARGIN)
        pitch = largest_pitch(draw, box, room, plan.least_pitch, LARGEST_PITCH) or plan.least_pitch
    else:
        pitch = usual_pitch(plan, _TEXT_WIDTH)
    figure = draw(pitch)
    if look.paper_chosen and (figure.width > look.paper.width or figure.height > look.paper.height):
        message = (
            f"A figure is never split, so this one is {figure.width:.0f} × {figure.height:.0f} mm, "
            f"larger than {look.paper.name}. Use --layout sheet or a --window to fit the paper."
        )
        warnings.warn(message, TileprintWarning, stacklevel=2)
    return replace(look.page(figure), true_size=plan.scale is not None)


def usual_pitch(plan: StyledPlan, width: float) -> float:
    """The square that makes the picture `width` across, within what reads well."""
    return max(min(width / max(plan.box.rows, plan.box.cols), _USUAL_PITCH), plan.easy_pitch)


def captioned(
    look: Look, picture: Panel, entries: Sequence[Entry], *more: Panel, counts: bool
) -> Panel:
    """A picture with the user's title above it, and the legend and notes below."""
    width = max(picture.width, _NARROWEST)
    parts = [
        look.heading_pen.paragraph(look.options.title or "", width),
        picture,
        compact_legend(look, entries, width, counts),
        *more,
        sentences(look, remarks(look), width),
    ]
    widest = max(part.width for part in parts)
    parts[1] = picture.centered(widest, picture.height)
    return stacked(parts, _GAP).padded(PADDING)


def _figure(plan: StyledPlan, pitch: float) -> Panel:
    look, notes = plan.look, []
    if plan.sizes and plan.scale:
        notes.append(f"{look.say('title-block.scale')} {scale_name(plan.sizes, plan.scale)}")
    if plan.supply != Supply():
        notes.append(DOT.join(f"{row.words}: {row.value}" for row in material_rows(plan)))
    if plan.is_window and look.legend:
        notes.append(look.say("notes.window"))
    picture = plan_view(plan, pitch)
    more = bar_for(plan, plan.scale), sentences(look, notes, max(picture.width, _NARROWEST))
    return captioned(look, picture, legend_entries(plan, pitch=pitch), *more, counts=True)
