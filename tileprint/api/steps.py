"""`steps`: show the algorithm at work."""

from dataclasses import dataclass, replace
from typing import Unpack

from tileprint.api.drawing import Drawing, blank_document, holds_no_pages
from tileprint.api.make import subject_for, window_of
from tileprint.api.saving import Holds
from tileprint.api.solving import needs_recursion
from tileprint.api.survey import survey
from tileprint.model.tiling import Tiling
from tileprint.options import values
from tileprint.options.keywords import LookKeywords
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import LOOK_OPTIONS
from tileprint.renderers.protocol import Document
from tileprint.sheets.notes import summary
from tileprint.sheets.steps import StepPictures
from tileprint.sheets.story import check_frame_count, tell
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
    found = survey(parsed)
    yard, box = found.yard, window_of(parsed, found)
    if by == "tile" or not (by or by_recursion(yard, found.piece)):
        check_frame_count(
            (box.area - yard.hole_count) // found.piece.size, "tile"
        )  # Before solving.
    subject = subject_for(f"steps --by {by}" if by else "steps", parsed, found)
    recursive = subject.tiling.levels is not None
    by = by or ("level" if recursive else "tile")
    if by != "tile" and not recursive:
        raise needs_recursion(f"--by {by}", "--by tile")
    look = replace(subject.look, color_by=parsed.color_by or (None if by == "tile" else "level"))
    subject = replace(subject, look=look)
    story = tell(subject, by)
    title = look.title_or("steps.title")
    blank = blank_document(parsed, title, f"{title}: {', '.join(summary(subject))}.")

    def document(holds: Holds) -> Document:
        if holds is Holds.TILING:
            raise holds_no_pages()
        on_paper = holds is Holds.PAGES or look.paper_chosen or parsed.landscape
        framed = look.layout == "sheet" if look.layout else on_paper
        # GIF has no soft edges, so an animation keeps its background.
        shown = replace(look, transparent=False) if holds is Holds.FRAMES else look
        pictures = StepPictures(replace(subject, look=shown), story)
        if holds in (Holds.PAGE, Holds.INLINE):
            return replace(blank, pages=[pictures.panel(framed)])
        return replace(blank, pages=pictures.sheets() if framed else pictures.figures())

    return Steps(document, subject.tiling, found.seed)
