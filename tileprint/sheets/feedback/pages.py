"""Lay out a page for each answer: whose it is, the verdict, its picture and its faults."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.panel import Panel, side_by_side, stacked
from tileprint.errors import InputError
from tileprint.sheets.feedback.picture import (
    BADGE,
    AnswerPicture,
    Squares,
    answer_entries,
    badge,
    draw_answer,
)
from tileprint.sheets.handouts.pupil import with_code
from tileprint.sheets.handouts.slots import Slots
from tileprint.sheets.parts.legend import compact_legend
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.view import largest_pitch

_GAP = 4.0
_LINE_GAP = 1.2
_TEXT_SIZE = 4.0
_LEAST_PITCH, _LARGEST_PITCH = 1.0, 18.0
_LONGEST_SIDE = 32
"""A yard with more rows or columns than this is shown only round its first fault."""
_CLOSE_UP = 16
_PICTURE_SHARE = 0.45
"""The words leave at least this much of the page's height to the picture."""
_MOST_LISTED = 40
_LONGEST_QUOTE = 400


@dataclass(frozen=True)
class Feedback:
    """What one pupil is told. Its sentences are in the look's wording already."""

    name: str
    """The pupil's name, or else the name of the answer's file."""
    code: str
    faults: Sequence[tuple[str, Squares]]
    """Each fault's sentence, and the squares to mark."""
    picture: AnswerPicture | None
    verdict: str
    """The key of the page's heading in the wording's table ``[feedback]``."""
    words: str = ""
    """What the pupil wrote in place of a tiling."""
    reason: str = ""
    """Why the puzzle has no tiling, if the pupil is to be told."""


def feedback_pages(look: Look, answers: Sequence[Feedback]) -> LazyPages:
    """Return a page for each answer, so that a pupil gets back nobody else's."""
    return LazyPages(len(answers), lambda index: _page(look, answers[index]))


def _page(look: Look, answer: Feedback) -> Page:
    slots, count = Slots(look, 1), len(answer.faults)
    width, pen = slots.room.width, look.body_pen.sized(_TEXT_SIZE)
    head = stacked(
        [
            with_code(look, look.title_pen, look.title_or("feedback.title"), answer.code, width),
            pen.paragraph(_shortened(answer.name), width),
            look.heading_pen.paragraph(look.say(f"feedback.{answer.verdict}", count=count), width),
        ],
        _LINE_GAP,
    )
    quotes = {"feedback.you-wrote": _shortened(answer.words), "feedback.reason": answer.reason}
    said = [pen.paragraph(look.say(key, text=text), width) for key, text in quotes.items() if text]
    foot = stacked(said, _LINE_GAP)
    room = slots.room.height - head.height - foot.height - 3 * _GAP
    kept = _PICTURE_SHARE * slots.room.height if answer.picture else 0
    listed, faults = _fault_list(look, answer, Panel(width, room - kept))
    picture = _picture(look, answer, listed, Panel(width, room - faults.height))
    bookmark = 0, f"{answer.code} {answer.name}".strip()
    return slots.page([stacked([head, picture, faults, foot], _GAP)], bookmark)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def _fault_list(look: Look, answer: Feedback, room: Panel) -> tuple[int, Panel]:
    """Return how many faults fit in `room`, at least one, and their numbered list."""
    pen, indent = look.body_pen.sized(_TEXT_SIZE), BADGE + 2 * _LINE_GAP
    rows = [
        side_by_side(
            [
                Panel(indent, BADGE, list(badge(look, number, (BADGE / 2, pen.line_height / 2)))),
                pen.paragraph(text, room.width - indent),
            ]
        )
        for number, (text, _) in enumerate(answer.faults[:_MOST_LISTED], 1)
    ]
    bottoms = accumulate(row.height + _LINE_GAP for row in rows)
    count = max(1, sum(bottom + pen.line_height <= room.height for bottom in bottoms))
    if (more := len(answer.faults) - count) > 0:
        rows[count:] = [pen.paragraph(look.say("feedback.not-listed", count=more), room.width)]
    return count, stacked(rows, _LINE_GAP)


def _picture(look: Look, answer: Feedback, listed: int, room: Panel) -> Panel:
    """Return the answer's picture over its legend, with the first `listed` faults marked."""
    if answer.picture is None:
        return Panel(0, 0)
    faults, whole = [squares for _, squares in answer.faults[:listed]], answer.picture.yard.box
    first = next((square for squares in faults for square in squares if whole.holds(square)), None)
    is_large = max(whole.rows, whole.cols) > _LONGEST_SIDE
    box = whole.close_up(first or (0, 0), _CLOSE_UP) if is_large else whole
    notes = [look.say("notes.coordinates")]
    if box != whole:
        edges = {"top": box.top, "bottom": box.bottom - 1, "left": box.left, "right": box.right - 1}
        notes.append(look.say("feedback.part", **edges))
    entries = answer_entries(look, answer.picture, has_faults=first is not None)
    legend = compact_legend(look, entries, room.width, counts=False)
    under = stacked([legend, look.caption_pen.paragraph(" ".join(notes), room.width)], _LINE_GAP)
    draw = partial(draw_answer, look, answer.picture, faults, box)
    rest = Panel(room.width, room.height - under.height - _LINE_GAP)
    pitch = largest_pitch(draw, box, rest, _LEAST_PITCH, _LARGEST_PITCH)
    if pitch is None:
        raise InputError(f"The feedback does not fit on {look.paper.name}. Use a larger --paper.")
    board = draw(pitch)
    return stacked([board.centered(room.width, board.height), under], _LINE_GAP)
