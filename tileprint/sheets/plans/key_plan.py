"""The key plan: a thumbnail of the set, which shows where a detail sheet lies."""

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Link, Shape, Stamps, line, rectangle
from tileprint.sheets.picture.look import FINE, MEDIUM
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.plans.division import Division

_KEY_PLAN = (26.0, 15.0)
_LEAST_MARK = 1.0
_MOST_STATUES = 50


def key_plan(plan: StyledPlan, division: Division, sheet: int) -> Panel:
    """Draw the grid of sheets with `sheet` filled in. The drawing links to the overview."""
    theme, box = plan.look.theme, division.box
    least = _LEAST_MARK
    square = min(_KEY_PLAN[0] / box.cols, _KEY_PLAN[1] / box.rows)
    width, height = (max(square * count, 3 * least) for count in (box.cols, box.rows))
    step_x, step_y = width / division.across, height / division.down
    shapes: list[Shape] = []
    if min(step_x, step_y) >= least:
        xs = [(index * step_x, 0.0) for index in range(1, division.across)]
        ys = [(0.0, index * step_y) for index in range(1, division.down)]
        shapes.append(Stamps(line((0, 0), (0, height), theme.muted, FINE), xs))
        shapes.append(Stamps(line((0, 0), (width, 0), theme.muted, FINE), ys))
    down, across = division.place(sheet)
    mark_w, mark_h = max(step_x, least), max(step_y, least)
    x, y = min(across * step_x, width - mark_w), min(down * step_y, height - mark_h)
    shapes.append(rectangle(x, y, mark_w, mark_h, theme.accent))
    shapes.append(rectangle(0, 0, width, height, None, theme.ink, MEDIUM))
    statues = [
        ((col + 0.5 - box.left) / box.cols * width, (row + 0.5 - box.top) / box.rows * height)
        for row, col in box.select(plan.yard.statues[:_MOST_STATUES])
    ]
    dot = rectangle(-least / 2, -least / 2, least, least, theme.statue_fill, theme.background, FINE)
    return Panel(
        width, height, [*shapes, Stamps(dot, statues), Link(0, 0, width, height, 1 - sheet)]
    )
