"""The plan as a figure for a document: cropped to the yard and a compact legend, never split."""

import warnings
from collections.abc import Sequence
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.errors import TileprintWarning
from tileprint.model.site import Supply
from tileprint.sheets.frame import MARGIN
from tileprint.sheets.legend import Entry, compact_legend, legend_entries
from tileprint.sheets.look import DOT, Look
from tileprint.sheets.materials import material_rows
from tileprint.sheets.notes import remarks, sentences
from tileprint.sheets.plan_view import plan_view
from tileprint.sheets.scales import cell_at, scale_name
from tileprint.sheets.sheet import LARGEST_CELL, bar_for
from tileprint.sheets.subject import Subject
from tileprint.sheets.view import largest_cell

PADDING = 3.0
_GAP = 3.0
_NARROWEST = 76.0
"""A thin yard still has a whole legend."""
_TEXT_WIDTH = 150.0
_USUAL_CELL = 9.0


def figure_page(subject: Subject) -> Page:
    """About as wide as a column of text, or as large as fits on a paper that the user named."""
    look, box = subject.look, subject.box
    draw = partial(_figure, subject)
    if subject.sizes and subject.scale:
        cell = cell_at(subject.sizes, subject.scale)
    elif look.paper_chosen:
        room = Panel(look.paper.width - 2 * MARGIN, look.paper.height - 2 * MARGIN)
        cell = largest_cell(draw, box, room, subject.least_cell, LARGEST_CELL) or subject.least_cell
    else:
        cell = usual_cell(subject, _TEXT_WIDTH)
    figure = draw(cell)
    if look.paper_chosen and (figure.width > look.paper.width or figure.height > look.paper.height):
        message = (
            f"A figure is never split, so this one is {figure.width:.0f} × {figure.height:.0f} mm, "
            f"larger than {look.paper.name}. Use --layout sheet or a --window to fit the paper."
        )
        warnings.warn(message, TileprintWarning, stacklevel=2)
    return look.page(figure)


def usual_cell(subject: Subject, width: float) -> float:
    """The square that makes the picture `width` across, within what reads well."""
    return max(min(width / max(subject.box.rows, subject.box.cols), _USUAL_CELL), subject.easy_cell)


def captioned(
    look: Look, picture: Panel, entries: Sequence[Entry], *more: Panel, counts: bool
) -> Panel:
    """A picture with the user's title above it, and the legend and notes below."""
    width = max(picture.width, _NARROWEST)
    parts = [
        look.heading_pen.paragraph(look.title or "", width),
        picture,
        compact_legend(look, entries, width, counts),
        *more,
        sentences(look, remarks(look), width),
    ]
    widest = max(part.width for part in parts)
    parts[1] = picture.centered(widest, picture.height)
    return stacked(parts, _GAP).padded(PADDING)


def _figure(subject: Subject, cell: float) -> Panel:
    look, notes = subject.look, []
    if subject.sizes and subject.scale:
        notes.append(f"{look.say('title-block.scale')} {scale_name(subject.sizes, subject.scale)}")
    if subject.supply != Supply():
        notes.append(DOT.join(f"{row.words}: {row.value}" for row in material_rows(subject)))
    if subject.is_window and look.legend:
        notes.append(look.say("notes.window"))
    picture = plan_view(subject, cell)
    more = bar_for(subject, subject.scale), sentences(look, notes, max(picture.width, _NARROWEST))
    return captioned(look, picture, legend_entries(subject), *more, counts=True)
