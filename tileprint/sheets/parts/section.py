"""A titled section of a sheet: a table of words and figures."""

from collections.abc import Sequence

from tileprint.drawing.panel import Panel, layered, stacked
from tileprint.drawing.shapes import line
from tileprint.sheets.picture.contents import TableRow
from tileprint.sheets.picture.look import FINE, Look

_ROW_HEIGHT = 5.8
_TIGHT_ROW_HEIGHT = 5.0
_ROOMY_ROWS = 6
_GAP = 2.4
_UNDER_HEADING = 1.2


def section(look: Look, heading: str, body: Panel, width: float) -> Panel:
    """Return `body` under a heading. `heading` is the key of a phrase in the wording."""
    return stacked([look.section_pen.paragraph(look.say(heading), width), body], _UNDER_HEADING)


def table(
    look: Look, heading: str, rows: Sequence[TableRow], width: float, ruled: bool = False
) -> Panel:
    """Return a table under a heading, with each row's words at the left and figure at the right."""
    return section(look, heading, stacked(row_panels(look, rows, width, ruled)), width)


def row_panels(look: Look, rows: Sequence[TableRow], width: float, ruled: bool) -> list[Panel]:
    least_height = _ROW_HEIGHT if len(rows) <= _ROOMY_ROWS else _TIGHT_ROW_HEIGHT
    panels = []
    for index, row in enumerate(rows):
        panel = _row(look, row, width, least_height)
        if ruled and index:
            rule = line((0, 0), (width, 0), look.theme.rule, FINE)
            panel = Panel(width, panel.height, layered([rule], panel.shapes))
        panels.append(panel)
    return panels


def _row(look: Look, row: TableRow, width: float, least_height: float) -> Panel:
    pen = look.strong_pen if row.strong else look.body_pen
    swatch = row.swatch or Panel(0, 0)
    x = swatch.width + _GAP if swatch.width else 0
    room = width - x - (pen.width(row.value) + _GAP / 2 if row.value else 0)
    crowded = bool(row.value) and room < min(pen.width(row.words), (width - x) / 2)
    room = width - x if crowded else room
    words = pen.fitted(row.words, room).paragraph(row.words, room)
    # A figure that leaves its words no room goes on a line of its own, under them.
    below = pen.line_height if crowded else 0
    height = max(least_height, words.height + below + 1)
    top = (height - words.height - below) / 2
    value_y = height - top - below / 2 if crowded else height / 2
    value = [pen.fitted(row.value, width).text(width, value_y, row.value, "end")]
    parts = swatch.at(0, (height - swatch.height) / 2), words.at(x, top), value if row.value else ()
    return Panel(width, height, layered(*parts))
