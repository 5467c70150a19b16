"""A handout's blanks for the name and the date."""

from tileprint.drawing.panel import Panel, layered, side_by_side, stacked
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import line
from tileprint.sheets.handouts.pupil import least_width
from tileprint.sheets.picture.look import MEDIUM, Look

_WRITING_HEIGHT = 7.5
_NAME_SHARE = 0.64
_GAP = 2.5


def name_line(look: Look, name: str, *, width: float, roomy: bool) -> Panel:
    def blank(key: str, filled: str, length: float) -> Panel:
        """A caption, and a line to write on."""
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


def _reaching_over(pen: Pen, name: str, room: float, reach: float) -> Panel:
    """All lines but the last may run on above the date, rather than break in a word."""
    *upper, last = pen.wrap(name, reach)
    return stacked([*map(pen.paragraph, upper), pen.paragraph(last, room)])
