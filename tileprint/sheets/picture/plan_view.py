"""The picture of a plan, with rulers and dimensions round it."""

from dataclasses import replace
from functools import cache, partial

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point, Shape
from tileprint.model.yard import Box
from tileprint.sheets.picture.changes import change_layers, draw_changes
from tileprint.sheets.picture.dimensions import draw_dimensions
from tileprint.sheets.picture.ground import draw_grid, grid_color
from tileprint.sheets.picture.marks import (
    draw_chessboard,
    draw_outlines,
    draw_quadrants,
    draw_seams,
)
from tileprint.sheets.picture.match_lines import draw_match_lines
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Mark, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.tiles import TileStyle, faded
from tileprint.sheets.picture.view import View

_SHADES = {"chessboard": draw_chessboard, "quadrants": draw_quadrants}
_FADE_BY_GRID = 0.25
"""How far joints fade beside a grid.

If they faded as far as tiles, they would pass for the grid.
"""


def plan_view(plan: StyledPlan, pitch: float, with_guides: bool = False) -> Panel:
    """Draw the plan's window or whole yard, with squares of `pitch` millimeters."""
    view = plan.view(pitch)
    return plan.panel(plan_scene(plan, view), plan_notation(plan, view), with_guides)


def untiled_view(plan: StyledPlan, pitch: float) -> Panel:
    """Draw a plan's outline, guides and dimensions without its tiles, to learn its least size."""
    view = plan.view(pitch)
    return plan.panel(plan.scene(view, []), plan_notation(plan, view), with_guides=True)


def plan_notation(plan: StyledPlan, view: View, beyond: Point = (0, 0)) -> list[Shape]:
    """Draw the rulers and the overall sizes. `beyond` is room to leave at the right and below."""
    rulers = draw_rulers(plan.look, view) if plan.has_rulers else []
    return rulers + draw_dimensions(plan.look, view, beyond)


def plan_scene(plan: StyledPlan, view: View) -> Scene:
    options = plan.look.options
    under: list[Mark] = []
    over: list[Mark] = [draw_seams] if options.grid else []
    if plan.has_bare_squares:
        under += [_SHADES[options.shade]] if options.shade else []
        under.append(
            partial(draw_grid, color=grid_color(plan.look.theme), width=view.line_width / 2)
        )
    over += [partial(draw_changes, plan), draw_match_lines]
    if options.mark:
        over.append(partial(draw_outlines, boxes=options.mark))
    return plan.scene(view, _layers(plan, view.box), under, over)


def _layers(plan: StyledPlan, box: Box) -> list[Layer]:
    style, theme, chosen = plan.style, plan.look.theme, plan.look.options.highlight
    if chosen is None:
        # In gray, a tile could be the color of the shading round it.
        style = replace(style, heavy=bool(plan.look.options.shade and plan.has_bare_squares))
        return change_layers(plan, box) or [Layer(style, partial(plan.tiles_in, box))]
    fade = cache(partial(faded, theme))
    has_grid = plan.look.options.grid or plan.has_bare_squares
    joint = fade(style.line, _FADE_BY_GRID) if has_grid else fade(style.line)
    faint = TileStyle(lambda tile: fade(style.fill_of(tile)), joint, style.labels)
    return [
        Layer(faint, lambda: [tile for tile in plan.tiles_in(box) if tile.number not in chosen]),
        Layer(
            replace(style, heavy=True),
            lambda: [tile for tile in plan.tiles_in(box) if tile.number in chosen],
        ),
    ]
