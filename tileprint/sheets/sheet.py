"""The whole plan on one sheet."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel
from tileprint.sheets.frame import Furniture, Section, frame_around, frame_on_paper, zoom_for
from tileprint.sheets.legend import legend_table
from tileprint.sheets.look import DOT
from tileprint.sheets.materials import materials_table
from tileprint.sheets.notes import notes_section, standard_notes, summary
from tileprint.sheets.plan_view import plan_view
from tileprint.sheets.scales import cell_at, readable_scales, scale_bar, scale_name
from tileprint.sheets.subject import Subject
from tileprint.sheets.title_block import Field
from tileprint.sheets.view import fits

LARGEST_CELL = 20.0
_LARGEST_SCALED_CELL = 30.0
"""Standard scales come in steps, so they get more leeway."""
_NOTES_WEIGHT = 1.45


def sheet_on_paper(subject: Subject) -> Page | None:
    """The plan on the look's paper, or None if it cannot be read at that size."""
    look, box = subject.look, subject.box
    zoom = zoom_for(look.paper.width, look.paper.height)
    if subject.sizes is None:
        frame = frame_on_paper(look, plan_furniture(subject, None))
        draw = partial(plan_view, subject)
        cell = frame.largest_cell(draw, box, subject.least_cell, LARGEST_CELL * zoom**2)
        return None if cell is None else frame.page(draw(cell))
    for scale in readable_scales(subject, subject.sizes, _LARGEST_SCALED_CELL * zoom**2):
        cell = cell_at(subject.sizes, scale)
        if cell * box.cols < look.paper.width and cell * box.rows < look.paper.height:
            frame = frame_on_paper(look, plan_furniture(subject, scale))
            if fits(picture := plan_view(subject, cell), frame.room):
                return frame.page(picture)
    return None


def large_sheet(subject: Subject) -> Page:
    """The plan at the smallest readable size, on a sheet as large as that needs."""
    scale, cell = smallest_readable(subject)
    picture = plan_view(subject, cell if scale else subject.easy_cell)
    furniture = plan_furniture(subject, scale, on_paper=False)
    return frame_around(subject.look, furniture, picture).page(picture)


def smallest_readable(subject: Subject) -> tuple[Fraction | None, float]:
    """The scale, if there are sizes, and the square on paper that take the least room."""
    if subject.sizes is None:
        return None, subject.least_cell
    scale = readable_scales(subject, subject.sizes, _LARGEST_SCALED_CELL)[-1]
    return scale, cell_at(subject.sizes, scale)


def plan_furniture(
    subject: Subject, scale: Fraction | None, sheets: int = 1, on_paper: bool = True
) -> Furniture:
    """The furniture of a single sheet, or of the overview of a set of `sheets`."""
    look = subject.look
    subtitles, notes = [DOT.join(summary(subject))], list(standard_notes(subject))
    if sheets > 1:
        place = look.say("set.sheet", sheet=1, sheets=sheets)
        subtitles.append(place + DOT + look.say("set.overview"))
    if sheets > 2:
        notes.append(look.say("notes.overview"))
    sections = [
        Section(1, partial(materials_table, subject)),
        Section(_NOTES_WEIGHT, partial(notes_section, look, [*notes, *look.notes])),
    ]
    if look.legend:
        sections.insert(0, Section(1.1, partial(legend_table, subject)))
    closing = closing_boxes(subject, scale, 1, sheets, on_paper)
    title = look.title_or("summary.title")
    return Furniture(title, subtitles, sections, subject.command, closing, bar_for(subject, scale))


def bar_for(subject: Subject, scale: Fraction | None) -> Panel:
    """The scale bar, or nothing where there is no scale."""
    return scale_bar(subject.look, subject.sizes, scale) if subject.sizes and scale else Panel(0, 0)


def closing_boxes(
    subject: Subject, scale: Fraction | None, sheet: int, sheets: int, on_paper: bool = True
) -> Sequence[Field]:
    """The title block's boxes for the scale and the sheet's number."""
    say = subject.look.say
    boxes = [(say("title-block.sheet"), say("title-block.sheet-of", sheet=sheet, sheets=sheets))]
    if subject.sizes and scale:
        name = scale_name(subject.sizes, scale)
        if on_paper:
            name = say("title-block.scale-on", scale=name, paper=subject.look.paper.name)
        boxes.insert(0, (say("title-block.scale"), name))
    return boxes
