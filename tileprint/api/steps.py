"""`steps`: show the algorithm at work."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Unpack

from tileprint.api.drawing import Drawing, blank_document, takes_no_pages
from tileprint.api.inline import in_page_colors
from tileprint.api.make import styled_plan_for
from tileprint.api.screen import with_controls
from tileprint.errors import InputError
from tileprint.limits import MAX_FRAMES
from tileprint.model.tiling import Tiling
from tileprint.options import values
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import LOOK_OPTIONS, LookKeywords, Options
from tileprint.pipeline.saved_plans import refuse_site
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
    """A tiling, frame by frame. ``steps[n]`` is the drawing of one frame."""

    tiling: Tiling
    seed: int | None
    """The seed that placed the random statues, if there are any."""
    _plan: StyledPlan
    _by: str
    _frames: range

    def __len__(self) -> int:
        return len(self._frames)

    def __getitem__(self, index: int | slice) -> "Steps":
        chosen = self._frames[index]
        frames = range(chosen, chosen + 1) if isinstance(chosen, int) else chosen
        if not frames or frames.step < 0:
            raise InputError("A slice of steps needs a frame at least, and must run forward.")
        return _steps(self._plan, self._by, frames, self.seed)


def steps(
    *,
    by: Literal["level", "call", "tile"] | None = None,
    frame: int | None = None,
    **options: Unpack[LookKeywords],
) -> Steps:
    """Draw a tiling step by step: `by` ``level``, ``call`` or ``tile``; or one `frame`, from 0.

    A GIF animates the frames, a PDF has a page for each, and SVG and PNG are a panel of them.
    """
    return steps_for(parse_options(options, LOOK_OPTIONS), by, frame)


def steps_for(options: Options, wanted_by: object, frame: object) -> Steps:
    choice = values.choice("level", "call", "tile")
    by = None if wanted_by is None else parse_one("by", choice, wanted_by)
    index = None if frame is None else parse_one("frame", values.whole(0, MAX_FRAMES), frame)
    given = given_yard(options)
    refuse_site(given.saved, "steps")
    yard, box = given.yard, window_of(options, given)
    if by == "tile" or not (by or by_recursion(yard, given.piece)):  # Before solving.
        check_frame_count((box.area - yard.hole_count) // given.piece.size, "tile")
    plan = styled_plan_for(f"steps --by {by}" if by else "steps", options, given)
    recursive = plan.tiling.levels is not None
    by = by or ("level" if recursive else "tile")
    if by != "tile" and not recursive:
        raise needs_recursion(f"--by {by}", "--by tile")
    color_by = options.color_by or (None if by == "tile" else "level")
    plan = replace(plan, look=plan.look.changed(color_by=color_by))
    every = _steps(plan, by, range(len(steps_by(plan, by))), given.seed)
    if index is not None and index >= len(every):
        raise InputError(
            f"--frame {index} is past the end: the frames run from 0 to {len(every) - 1}."
        )
    return every if index is None else every[index]


def _steps(plan: StyledPlan, by: str, frames: range, seed: int | None) -> Steps:
    source = partial(in_page_colors, partial(_document, by, frames), plan)
    return Steps(with_controls(source, plan.look, plays=True), plan.tiling, seed, plan, by, frames)


def _document(by: str, frames: range, plan: StyledPlan, purpose: Purpose) -> Document:
    if purpose is Purpose.TILING:
        raise takes_no_pages()
    look, options = plan.look, plan.look.options
    story = steps_by(plan, by)[frames.start : frames.stop : frames.step]
    title = look.title_or("steps.title")
    described = story[0].description(plan) if len(story) == 1 else f"{', '.join(summary(plan))}."
    blank = blank_document(options, title, f"{title}: {described}")
    on_paper = purpose is Purpose.PAGES or look.paper_chosen or options.landscape
    as_sheet = options.layout == "sheet" if options.layout else on_paper
    if purpose is Purpose.FRAMES:  # GIF has no soft edges, so an animation keeps its background.
        plan = replace(plan, look=look.changed(transparent=False))
    pictures = StepPictures(plan, story)
    if purpose.is_one_page and len(story) > 1:
        is_framed = as_sheet and not (purpose.is_for_web and look.paper.is_slide)
        return replace(blank, pages=[pictures.panel(is_framed)])
    return replace(blank, pages=pictures.sheets() if as_sheet else pictures.figures())
