"""A handout's blanks to write in: for the name and the date, and for a reason."""

from tileprint.drawing.panel import Panel, layered, side_by_side, stacked
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Stamps, line
from tileprint.sheets.handouts.pupil import least_width
from tileprint.sheets.picture.look import FINE, MEDIUM, Look

_WRITING_HEIGHT = 7.5
_NAME_SHARE = 0.64
_GAP = 2.5


def name_line(look: Look, name: str, *, width: float, roomy: bool) -> Panel:
    def blank(key: str, filled: str, length: float) -> Panel:
        """Return a caption, and after it a line to write on, which may be `filled` in."""
        caption = look.body_pen.paragraph(look.say(key), length / 2)
        x = caption.width + _GAP / 2
        pen = look.strong_pen.sized(look.heading_pen.size if roomy else 0)
        pen = pen.fitted(filled, length - x)
        if least_width(look, filled) > length - x:
            words = _reaching_over(pen, filled, length - x, width - x)
        else:
            words = pen.paragraph(filled, length - x)
        height = max(_WRITING_HEIGHT * (1.3 if roomy else 1), words.height, caption.height)
        rule = line((x, height), (length, height), look.theme.ink, MEDIUM)
        parts = caption.at(0, height - caption.height), words.at(x, height - words.height), [rule]
        return Panel(length, height, layered(*parts))

    split = width * _NAME_SHARE
    blanks = blank("handout.name", name, split - _GAP), blank("handout.date", "", width - split)
    return side_by_side(blanks, _GAP, align=1)


def reason_lines(look: Look, question: str, room: Panel) -> Panel:
    """Return the `question`, and under it as many lines to write on as `room` holds."""
    words = look.body_pen.paragraph(question, room.width)
    count = int((room.height - words.height) / _WRITING_HEIGHT)
    rule = line((0, 0), (room.width, 0), look.theme.muted, FINE)
    ys = (words.height + number * _WRITING_HEIGHT for number in range(1, count + 1))
    rules = Stamps(rule, [(0, y) for y in ys])
    return Panel(room.width, room.height, layered(words.shapes, [rules]))


def _reaching_over(pen: Pen, name: str, room: float, reach: float) -> Panel:
    """Return a long name whose upper lines run on above the date, rather than break a word."""
    *upper, last = pen.wrap(name, reach)
    return stacked([*map(pen.paragraph, upper), pen.paragraph(last, room)])
