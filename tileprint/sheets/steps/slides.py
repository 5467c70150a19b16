"""Steps as slides: the board fills the height, and the words stand beside it."""

import math
from collections.abc import Callable, Sequence

from tileprint.drawing.panel import Panel, layered, stacked
from tileprint.errors import InputError
from tileprint.sheets.parts.legend import compact_legend
from tileprint.sheets.parts.notes import remarks, sentences
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch
from tileprint.sheets.steps.picture import Board, StepLegend
from tileprint.sheets.steps.story import Step

_MARGIN = 7.0
_GUTTER = 11.0
_GAP = 3.0
_NARROWEST_WORDS = 54.0
_BOARD_ZOOMS = (2.2, 1.8, 1.4, 1.0)
"""A slide is read from across a room, so its lines and numbers are as much larger as will fit."""
_WORDS_ZOOMS = (2.0, 1.6, 1.3, 1.0)


def slides(plan: StyledPlan, steps: Sequence[Step]) -> Callable[[Step], Panel]:
    """A function that gives a step's slide. Any refusal comes before the first one."""
    look, legend = plan.look, StepLegend(plan, steps)
    width, height = look.paper.width, look.paper.height
    room = Panel(width - 2 * _MARGIN - _GUTTER - _NARROWEST_WORDS, height - 2 * _MARGIN)
    board, zoom = _largest_board(plan, steps[0], room)
    size = board.at(steps[0])
    left = _MARGIN + _GUTTER + size.width * zoom

    def words(step: Step, scale: float, is_fullest: bool = False) -> tuple[Panel, Panel]:
        across = (width - _MARGIN - left) / scale
        title = look.subtitle_pen.paragraph(look.title_or("steps.title"), across)
        heading = look.title_pen.paragraph(step.heading, across)
        caption = look.body_pen.sized(look.heading_pen.size).paragraph(step.caption, across)
        entries = legend.entries(None if is_fullest else step)
        foot = [compact_legend(look, [each], across, counts=False) for each in entries]
        foot.append(sentences(look, remarks(look), across))
        return stacked([title, heading, caption], _GAP), stacked(foot, _GAP / 3)

    def is_within(scale: float) -> bool:
        wordiest = max(steps, key=lambda step: len(step.heading + step.caption))
        top, foot = words(wordiest, scale, is_fullest=True)
        return (top.height + 3 * _GAP + foot.height) * scale <= room.height

    scale = next(filter(is_within, _WORDS_ZOOMS), None)
    if scale is None:
        raise InputError("The title and the notes are too long for a slide. Shorten them.")

    foot_y = height - _MARGIN - words(steps[0], scale, is_fullest=True)[1].height * scale

    def slide(step: Step) -> Panel:
        top, foot = words(step, scale)
        shapes = layered(
            board.at(step).at(_MARGIN, (height - size.height * zoom) / 2, zoom),
            top.at(left, _MARGIN, scale),
            foot.at(left, foot_y, scale),
        )
        return Panel(width, height, shapes)

    return slide


def _largest_board(plan: StyledPlan, step: Step, room: Panel) -> tuple[Board, float]:
    """A board, and the zoom at which it fills `room`."""
    for zoom in _BOARD_ZOOMS:
        least = plan.easy_pitch if zoom > 1 else plan.least_pitch
        shrunk = Panel(room.width / zoom, room.height / zoom)
        if pitch := largest_pitch(
            lambda at: Board(plan, at).at(step), plan.box, shrunk, least, math.inf
        ):
            return Board(plan, pitch), zoom
    raise InputError(
        f"These steps cannot be read on a {plan.look.paper.name} slide. "
        "Use --labels none, or draw a --window."
    )
