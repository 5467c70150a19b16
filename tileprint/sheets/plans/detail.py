"""A detail sheet's rulers, its neighbors' numbers, and the key plan that shows where it lies."""

from collections.abc import Iterator, Sequence

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Link, Shape, Stamps, line, rectangle
from tileprint.sheets.picture.look import FINE, MEDIUM, Look
from tileprint.sheets.picture.rulers import draw_rulers, ruler_depths
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import View
from tileprint.sheets.plans.division import Division

Neighbors = Sequence[int | None]
"""The numbers of the sheets to the left, above, to the right and below, or None for no sheet."""
_KEY_PLAN = (26.0, 15.0)
_LEAST_MARK = 1.0
_MOST_STATUES = 50


def detail_notation(look: Look, view: View, sheet: int, neighbors: Neighbors) -> list[Shape]:
    """Draw a detail sheet's rulers, and the numbers of the sheets next to it."""
    return [*draw_rulers(look, view, captions=False), *_names(look, view, sheet, neighbors)]


def _names(look: Look, view: View, sheet: int, neighbors: Neighbors) -> Iterator[Shape]:
    """Yield each neighboring sheet's number beyond its match line, with a link to that sheet."""
    pen = look.section_pen.colored(look.theme.accent)
    depth, reach = pen.line_height, view.reach
    left, top = ruler_depths(look, view)
    spots = (
        (-left - depth / 2, view.height / 2),
        (view.width / 2, -top - depth / 2),
        (view.width + reach.right + depth * 0.7, view.height / 2),
        (view.width / 2, view.height + reach.bottom + depth * 0.7),
    )
    for side, (neighbor, (x, y)) in enumerate(zip(neighbors, spots, strict=True)):
        if neighbor:
            words, turned = look.say("set.match-line", sheet=neighbor), side % 2 == 0
            yield pen.text(x, y, words, "middle", turned)
            width, height = (depth, pen.width(words)) if turned else (pen.width(words), depth)
            yield Link(x - width / 2, y - height / 2, width, height, neighbor - sheet)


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
