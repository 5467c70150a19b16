"""The plan as a figure for a document: cropped to the yard and a compact legend, never split."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.errors import InputError, TileprintWarning
from tileprint.model.sizes import Supply
from tileprint.sheets.parts.changes import change_lists
from tileprint.sheets.parts.furniture import MARGIN
from tileprint.sheets.parts.legend import compact_legend, legend_entries
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import remarks, sentences
from tileprint.sheets.parts.scales import bar_for, pitch_at, scale_name
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.look import DOT, Look
from tileprint.sheets.picture.plan_view import plan_view
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch
from tileprint.sheets.plans.sheet import LARGEST_PITCH

PADDING = 3.0
_GAP = 3.0
_NARROWEST = 76.0
"""The least width for the words of a figure, so that a thin yard still has a whole legend."""
_TEXT_WIDTH = 150.0
_USUAL_PITCH = 9.0
_LEAST_SHARE = 0.4
"""A small yard grows to this share of the width on offer, or its legend would dwarf it."""


class TooNarrowError(InputError):
    """The ``--width`` is too small for a figure to be readable."""

    least: int
    """The width that the figure needs, in millimeters."""


def figure_page(plan: StyledPlan) -> Page:
    """Lay the plan out as a figure, at the user's scale or width if there is one.

    Otherwise the figure is as large as fits a paper that the user named, or else about as wide as a
    column of text.
    """
    look, box = plan.look, plan.box
    draw = partial(_figure, plan)
    if plan.sizes and plan.scale:
        pitch = pitch_at(plan.sizes, plan.scale)
    elif look.real_width:
        pitch = pitch_for_width(plan, draw)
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
    """Return the pitch that makes the picture `width` across, within the range that reads well."""
    filling = width / max(plan.box.rows, plan.box.cols)
    usual = min(max(_USUAL_PITCH, filling * _LEAST_SHARE), LARGEST_PITCH)
    return max(min(filling, usual), plan.easy_pitch)


def pitch_for_width(plan: StyledPlan, draw: Callable[[float], Panel]) -> float:
    """Return the largest pitch at which a figure keeps to the real width that the user gave."""
    assert plan.look.real_width
    room = Panel(plan.look.real_width + 1e-6, math.inf)
    if pitch := largest_pitch(draw, plan.box, room, plan.least_pitch, math.inf):
        return pitch
    least = math.ceil(draw(plan.least_pitch).width)
    error = TooNarrowError(
        f"--width is too small: this figure needs {least} mm to be readable. "
        "Use that or more, or --labels none, or a --window."
    )
    error.least = least
    raise error


def captioned(
    look: Look,
    picture: Panel,
    entries: Sequence[Entry],
    *more: Panel,
    counts: bool,
    is_steady: bool = False,
) -> Panel:
    """Return the picture with the user's title above it, and the legend and notes below.

    If `is_steady`, the picture's place does not depend on the widths of the title, legend and
    notes.
    """
    width = text_width(look, picture)
    parts = [
        look.heading_pen.paragraph(look.options.title or "", width),
        picture,
        compact_legend(look, entries, width, counts),
        *more,
        sentences(look, remarks(look), width),
    ]
    widest = max(width if is_steady else 0, *(part.width for part in parts))
    parts[1] = picture.centered(widest, picture.height)
    whole = stacked(parts, _GAP).padded(PADDING)
    return whole.centered(max(whole.width, look.real_width), whole.height)


def text_width(look: Look, picture: Panel) -> float:
    return look.real_width - 2 * PADDING if look.real_width else max(picture.width, _NARROWEST)


def _figure(plan: StyledPlan, pitch: float) -> Panel:
    look, notes = plan.look, change_lists(plan) if plan.look.legend else []
    if plan.sizes and plan.scale:
        notes.append(f"{look.say('title-block.scale')} {scale_name(plan.sizes, plan.scale)}")
    if plan.supply != Supply() and plan.tiling.is_finished:
        notes.append(DOT.join(f"{row.words}: {row.value}" for row in material_rows(plan)))
    notes += plan.axes_notes(on_figure=True)
    if plan.is_window and look.legend:
        notes.append(look.say("notes.window"))
    picture = plan_view(plan, pitch)
    more = bar_for(plan, plan.scale), sentences(look, notes, text_width(look, picture))
    return captioned(look, picture, legend_entries(plan, pitch=pitch), *more, counts=True)
