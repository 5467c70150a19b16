"""The picture of a plan, with rulers and dimensions round it."""

from functools import partial

from tileprint.drawing.panel import Panel
from tileprint.sheets.picture.dimensions import draw_dimensions
from tileprint.sheets.picture.match_lines import draw_match_lines
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import View


def plan_view(plan: StyledPlan, pitch: float) -> Panel:
    """The plan's window or whole yard, with squares of `pitch` millimeters."""
    look, view = plan.look, plan.view(pitch)
    return plan_scene(plan, view).panel(draw_rulers(look, view) + draw_dimensions(look, view))


def plan_scene(plan: StyledPlan, view: View) -> Scene:
    tiles = Layer(plan.style, partial(plan.tiling.tiles_in, view.box))
    return Scene(plan.look, view, [tiles], over=[draw_match_lines])
