"""Steps on a screen, where each frame's words are set as text beside its picture."""

from collections.abc import Sequence
from dataclasses import replace

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.screen import Screen
from tileprint.sheets.parts.notes import remarks
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.screen.basics import legend_section, notes_section, screen_for
from tileprint.sheets.steps.call_tree import CallTree
from tileprint.sheets.steps.picture import Board, StepLegend
from tileprint.sheets.steps.story import Step

_SIDE = 56.0
"""The yard's longer side. A small yard makes large lettering, as a phone on its side needs."""
_LARGEST_PITCH = 12.0


def steps_screen(plan: StyledPlan, steps: Sequence[Step], tree: CallTree | None) -> Screen:
    look, box = plan.look, plan.box
    pitch = max(plan.easy_pitch, min(_SIDE / max(box.rows, box.cols), _LARGEST_PITCH))
    # The room for the picture on a screen is nearly square, so a wide tree goes under the yard.
    board = Board(
        plan, pitch, tree, is_tree_under=tree is not None and tree.width > 2 * tree.height
    )

    def frame(index: int) -> Page:
        step = steps[index]
        return replace(look.page(board.at(step), (0, step.heading)), description=step.caption)

    entries = [replace(entry, count=None) for entry in StepLegend(plan, steps, tree).entries()]
    sections = [legend_section(look, entries), notes_section(look, remarks(look))]
    return replace(screen_for(look), frames=LazyPages(len(steps), frame), sections=sections)
