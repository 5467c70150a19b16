"""`steps`: show the algorithm at work."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from tileprint.api.drawing import Drawing, blank_document, takes_no_pages
from tileprint.api.make import styled_plan_for
from tileprint.model.tiling import Tiling
from tileprint.options import values
from tileprint.options.keywords import LookKeywords
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import LOOK_OPTIONS
from tileprint.pipeline.saving import Purpose
from tileprint.pipeline.solving import needs_recursion
from tileprint.pipeline.yards import given_yard, window_of
from tileprint.renderers.protocol import Document
from tileprint.sheets.parts.notes import summary
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.steps.frames import StepPictures
from tileprint.sheets.steps.story import check_frame_count, steps_by
from tileprint.solvers.recursive import by_recursion


@dataclass(frozen=True, repr=False, eq=False)
class Steps(Drawing):
    """A tiling, frame by frame."""

    tiling: Tiling
    seed: int | None
    """The seed that placed the random statues, if there are any."""


def steps(*, by: str | None = None, **options: Unpack[LookKeywords]) -> Steps:
    """Draw a tiling step by step: `by` ``level``, ``call`` or ``tile``.

    A GIF animates the frames, a PDF has a page for each, and SVG and PNG are a panel of them.
    """
    parsed = parse_options(options, LOOK_OPTIONS)
    by = None if by is None else parse_one("by", values.choice("level", "call", "tile"), by)
    given = given_yard(parsed)
    yard, box = given.yard, window_of(parsed, given)
    if by == "tile" or not (by or by_recursion(yard, given.piece)):
        check_frame_count(
            (box.area - yard.hole_count) // given.piece.size, "tile"
        )  # Before solving.
    styled = styled_plan_for(f"steps --by {by}" if by else "steps", parsed, given)
    recursive = styled.tiling.levels is not None
    by = by or ("level" if recursive else "tile")
    if by != "tile" and not recursive:
        raise needs_recursion(f"--by {by}", "--by tile")
    look = styled.look.changed(color_by=parsed.color_by or (None if by == "tile" else "level"))
    styled = replace(styled, look=look)
    steps_by(styled, by)  # Too many frames are refused now, and not when they are saved.
    return Steps(partial(_document, styled, by), styled.tiling, given.seed)


def _document(plan: StyledPlan, by: str, purpose: Purpose) -> Document:
    if purpose is Purpose.TILING:
        raise takes_no_pages()
    look, options = plan.look, plan.look.options
    title = look.title_or("steps.title")
    blank = blank_document(options, title, f"{title}: {', '.join(summary(plan))}.")
    on_paper = purpose is Purpose.PAGES or look.paper_chosen or options.landscape
    as_sheet = options.layout == "sheet" if options.layout else on_paper
    if purpose is Purpose.FRAMES:  # GIF has no soft edges, so an animation keeps its background.
        plan = replace(plan, look=look.changed(transparent=False))
    pictures = StepPictures(plan, steps_by(plan, by))
    if purpose in (Purpose.PAGE, Purpose.INLINE):
        return replace(blank, pages=[pictures.panel(as_sheet)])
    return replace(blank, pages=pictures.sheets() if as_sheet else pictures.figures())
