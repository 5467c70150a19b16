"""A verdict's picture with its caption, as a figure, a sheet or a slide."""

from collections.abc import Sequence
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.errors import InputError
from tileprint.sheets.parts.furniture import (
    MARGIN,
    Furniture,
    Section,
    blank_around,
    blank_on_paper,
)
from tileprint.sheets.parts.legend import compact_legend
from tileprint.sheets.parts.notes import box_range, sentences
from tileprint.sheets.parts.title_block import closing_boxes
from tileprint.sheets.picture.look import DOT, Look
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch
from tileprint.sheets.plans.figure import captioned, pitch_for_width, text_width
from tileprint.sheets.plans.sheet import LARGEST_PITCH
from tileprint.sheets.plans.slide import SlideLayout, SlideWords
from tileprint.sheets.proofs.diagram import Diagram
from tileprint.sheets.proofs.picture import caption, diagram_entries, diagram_view, outcome

_WIDEST, _NARROWEST = 150.0, 70.0
"""The usual limits on the width of a figure's picture, in millimeters."""
_USUAL_PITCH = 9.0
_LEAST_EASY_PITCH = 1.8
_GAP = 1.5


def title_of(look: Look, diagram: Diagram) -> str:
    return look.title_or("proof.title" if diagram.outcome else "proof.map-title")


def description(plan: StyledPlan, diagram: Diagram) -> str:
    """Return the caption and the legend as alt text, for a reader who cannot see the picture."""
    entries = [entry.counted for entry in diagram_entries(plan, diagram)]
    lead = [f"{words}." for words in (_size(plan), outcome(plan.look, diagram)) if words]
    legend = [plan.look.say("proof.drawn", legend="; ".join(entries))] if entries else []
    return " ".join([*lead, diagram.caption, *legend, *_part_shown(plan)])


def diagram_figure(plan: StyledPlan, diagram: Diagram) -> Page:
    look, box, entries = plan.look, plan.box, diagram_entries(plan, diagram)

    def draw(pitch: float) -> Panel:
        picture = diagram_view(plan, diagram, pitch)
        width = text_width(look, picture)
        parts = (
            caption(look, diagram, look.body_pen, width),
            sentences(look, _part_shown(plan), width),
        )
        return captioned(look, picture, entries, *parts, counts=True)

    if look.real_width:
        return look.page(draw(pitch_for_width(plan, draw)))
    if look.paper_chosen:
        room = Panel(look.paper.width - 2 * MARGIN, look.paper.height - 2 * MARGIN)
        if pitch := largest_pitch(draw, box, room, plan.least_pitch, LARGEST_PITCH):
            return look.page(draw(pitch))
        raise _unreadable(look)
    side = max(box.rows, box.cols)
    usual = min(max(_USUAL_PITCH, _NARROWEST / side), _WIDEST / side, LARGEST_PITCH)
    return look.page(draw(max(usual, plan.least_pitch, _LEAST_EASY_PITCH)))


def diagram_sheet(plan: StyledPlan, diagram: Diagram) -> Page:
    look, entries = plan.look, diagram_entries(plan, diagram)

    def foot(width: float) -> Panel:
        notes = [*_part_shown(plan), look.say("notes.coordinates"), *look.options.note]
        legend = compact_legend(look, entries, width, counts=True)
        return stacked(
            [caption(look, diagram, look.body_pen, width), legend, sentences(look, notes, width)],
            _GAP,
        )

    closing = closing_boxes(plan, None, 1, 1)
    subtitle = DOT.join([_size(plan), look.say(f"legend.{plan.tiling.piece}")])
    furniture = Furniture(
        title_of(look, diagram), [subtitle], [Section(1, foot)], plan.command, closing
    )
    blank, draw = blank_on_paper(look, furniture), partial(diagram_view, plan, diagram)
    if pitch := blank.largest_pitch(draw, plan.box, plan.least_pitch, LARGEST_PITCH):
        return blank.page(draw(pitch))
    if look.paper_chosen:
        raise _unreadable(look)
    picture = draw(max(plan.least_pitch, _LEAST_EASY_PITCH))
    return blank_around(look, furniture, picture).page(picture)


def diagram_slide(plan: StyledPlan, diagram: Diagram) -> Page:
    """Return a slide like those of the steps. Its heading is the outcome, if there is one."""
    look, draw = plan.look, partial(diagram_view, plan, diagram)
    title, verdict = title_of(look, diagram), outcome(look, diagram)
    lead, heading = (title, verdict) if verdict else (_size(plan), title)
    entries = diagram_entries(plan, diagram)
    words = SlideWords(lead, heading, diagram.caption, entries=entries, notes=_part_shown(plan))
    layout = SlideLayout(plan, draw, words)
    return look.page(layout.slide(draw(layout.pitch), words))


def _size(plan: StyledPlan) -> str:
    return plan.look.say("summary.size", rows=plan.yard.rows, cols=plan.yard.cols)


def _part_shown(plan: StyledPlan) -> Sequence[str]:
    if not plan.is_window:
        return []
    return [plan.look.say("proof.part", size=_size(plan), place=box_range(plan.look, plan.box))]


def _unreadable(look: Look) -> InputError:
    return InputError(
        f"This picture cannot be read on {look.paper.name} paper. Use a larger --paper or leave "
        "it out, or draw a --window."
    )
