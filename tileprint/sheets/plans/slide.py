"""Slides: the board fills the height, and the words stand beside it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tileprint.drawing.panel import Panel, layered, stacked
from tileprint.errors import InputError
from tileprint.sheets.parts.legend import compact_legend
from tileprint.sheets.parts.notes import remarks, sentences
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch

_MARGIN = 7.0
_GUTTER = 11.0
_GAP = 3.0
_NARROWEST_WORDS = 54.0
_BOARD_ZOOMS = (2.2, 1.8, 1.4, 1.0)
"""A slide is read from across a room, so its lines and numbers are as much larger as will fit."""
_WORDS_ZOOMS = (2.0, 1.8, 1.6, 1.45, 1.3, 1.15, 1.0)
_DIAGRAM_ZOOM = 1.6
"""The board gives up width until a diagram has this zoom, but keeps half of the slide."""
_LEGEND_ZOOM = 1.4
"""Under a diagram, the legend is no larger than this, so as not to outweigh the diagram."""
_NOTHING = Panel(0, 0)


class SlideWords(NamedTuple):
    """What stands beside the board, from top to bottom."""

    title: str
    heading: str
    """The board leaves enough width for the heading's longest word, up to half of the slide."""
    caption: str
    diagram: Panel = _NOTHING
    entries: Sequence[Entry] = ()
    notes: Sequence[str] = ()


class SlideLayout:
    """One layout for a run of slides, so that nothing moves from one slide to the next.

    `draw` gives the board at a pitch, and `fullest` are the words that need the most room.
    Making a layout raises `InputError` if either could not be read on the slide.
    """

    def __init__(self, plan: StyledPlan, draw: Callable[[float], Panel], fullest: SlideWords):
        self._look, paper, diagram = plan.look, plan.look.paper, fullest.diagram
        shared, height = paper.width - 2 * _MARGIN - _GUTTER, paper.height - 2 * _MARGIN
        word = max(map(plan.look.title_pen.width, fullest.heading.split()), default=0)
        wanted = max(diagram.width * _DIAGRAM_ZOOM, word * _WORDS_ZOOMS[0] + _GAP)
        beside = max(_NARROWEST_WORDS, diagram.width, min(wanted, shared / 2))
        self.pitch, self._board_zoom = _largest_board(plan, draw, Panel(shared - beside, height))
        self._left = _MARGIN + _GUTTER + draw(self.pitch).width * self._board_zoom
        self._width = paper.width - _MARGIN - self._left
        widest = min(self._width / diagram.width, _BOARD_ZOOMS[0]) if diagram.width else 1
        for self._zoom in _WORDS_ZOOMS:
            self._foot_zoom = min(self._zoom, _LEGEND_ZOOM) if diagram.width else self._zoom
            top = self._top(fullest).height * self._zoom
            foot = self._foot(fullest).height * self._foot_zoom
            free = height - top - foot - 3 * _GAP * self._zoom
            if free >= diagram.height * min(widest, self._zoom):
                break
        else:
            if diagram.width:
                raise InputError(
                    "The tree and the words are too tall for a slide. "
                    "Leave out --paper, or shorten the title and the notes."
                )
            raise InputError("The title and the notes are too long for a slide. Shorten them.")
        self._diagram_zoom = min(widest, free / diagram.height) if diagram.height else 1
        spare = free - diagram.height * self._diagram_zoom
        self._diagram_y = _MARGIN + top + _GAP * self._zoom + spare / 2
        self._foot_y = paper.height - _MARGIN - foot

    def slide(self, board: Panel, words: SlideWords) -> Panel:
        """Return a slide of `board`, which was drawn at this layout's `pitch`, and `words`."""
        paper = self._look.paper
        board_y = (paper.height - board.height * self._board_zoom) / 2
        shapes = layered(
            board.at(_MARGIN, board_y, self._board_zoom),
            self._top(words).at(self._left, _MARGIN, self._zoom),
            words.diagram.at(self._left, self._diagram_y, self._diagram_zoom),
            self._foot(words).at(self._left, self._foot_y, self._foot_zoom),
        )
        return Panel(paper.width, paper.height, shapes)

    def _top(self, words: SlideWords) -> Panel:
        look, width = self._look, self._width / self._zoom
        top = [
            look.subtitle_pen.paragraph(words.title, width),
            look.title_pen.paragraph(words.heading, width),
            look.body_pen.sized(look.heading_pen.size).paragraph(words.caption, width),
        ]
        return stacked(top, _GAP / 3 if words.diagram.width else _GAP)

    def _foot(self, words: SlideWords) -> Panel:
        look, width = self._look, self._width / self._foot_zoom
        # A diagram needs the height, so under a diagram the legend's entries share lines.
        lines = [words.entries] if words.diagram.width else [[each] for each in words.entries]
        foot = [compact_legend(look, entries, width, counts=True) for entries in lines]
        foot.append(sentences(look, [*words.notes, *remarks(look)], width))
        return stacked(foot, _GAP / 3)


def _largest_board(
    plan: StyledPlan, draw: Callable[[float], Panel], room: Panel
) -> tuple[float, float]:
    """Return the pitch at which to draw the board, and the zoom at which it then fills `room`."""
    for zoom in _BOARD_ZOOMS:
        least = plan.easy_pitch if zoom > 1 else plan.least_pitch
        shrunk = Panel(room.width / zoom, room.height / zoom)
        if pitch := largest_pitch(draw, plan.box, shrunk, least, math.inf):
            return pitch, zoom
    raise InputError(
        f"This board cannot be read on a {plan.look.paper.name} slide. "
        "Use --labels none, or draw a --window."
    )
