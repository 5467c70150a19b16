"""A handout's blanks for the name and the date."""

from tileprint.drawing.panel import Panel, layered, side_by_side, stacked
from tileprint.drawing.shapes import line
from tileprint.sheets.handouts.pupil import least_width
from tileprint.sheets.picture.look import MEDIUM, Look

_WRITING_HEIGHT = 7.5
_NAME_SHARE = 0.64
_GAP = 2.5


def name_line(look: Look, name: str, *, width: float, roomy: bool) -> Panel:
    """The date goes under a name that would be cut in the middle of a word beside it."""
    split = width * _NAME_SHARE
    date = _blank(look, "handout.date", "", width - split, roomy)
    caption = _caption(look, "handout.name", split - _GAP)
    if caption.width + _GAP / 2 + least_width(look, name) > split - _GAP:
        return stacked([_blank(look, "handout.name", name, width, roomy), date])
    beside = _blank(look, "handout.name", name, split - _GAP, roomy)
    return side_by_side([beside, date], _GAP, align=1)


def _caption(look: Look, key: str, width: float) -> Panel:
    return look.body_pen.paragraph(look.say(key), width / 2)


def _blank(look: Look, key: str, filled: str, width: float, roomy: bool) -> Panel:
    """A caption, and a line to write on."""
    caption = _caption(look, key, width)
    x = caption.width + _GAP / 2
    pen = look.strong_pen.sized(look.heading_pen.size if roomy else 0).fitted(filled, width - x)
    words = pen.paragraph(filled, width - x)
    height = max(_WRITING_HEIGHT * (1.3 if roomy else 1), words.height, caption.height)
    rule = line((x, height), (width, height), look.theme.ink, MEDIUM)
    parts = caption.at(0, height - caption.height), words.at(x, height - words.height), [rule]
    return Panel(width, height, layered(*parts))
