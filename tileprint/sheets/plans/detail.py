"""The picture on a detail sheet: one part of the yard, with match lines to its neighbors."""

from collections.abc import Iterator, Sequence

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Link, Shape
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.plan_view import noted, plan_scene
from tileprint.sheets.picture.rulers import draw_rulers, ruler_depths
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import View

Neighbors = Sequence[int | None]
"""The sheets to the left, above, to the right and below."""


def detail_view(plan: StyledPlan, view: View, sheet: int, neighbors: Neighbors) -> Panel:
    rulers = draw_rulers(plan.look, view, captions=False)
    notation = [*rulers, *_names(plan.look, view, sheet, neighbors)]
    return noted(plan, plan_scene(plan, view), notation, setting_out=True)


def _names(look: Look, view: View, sheet: int, neighbors: Neighbors) -> Iterator[Shape]:
    """Beyond each match line, the neighbor's number, as a link."""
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
