"""The picture of a plan, with rulers and dimensions round it."""

from collections.abc import Sequence
from functools import partial

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Shape
from tileprint.sheets.picture.dimensions import draw_dimensions
from tileprint.sheets.picture.match_lines import draw_match_lines
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import View


def plan_view(plan: StyledPlan, pitch: float, setting_out: bool = False) -> Panel:
    """The plan's window or whole yard, with squares of `pitch` millimeters."""
    look, view = plan.look, plan.view(pitch)
    # A whole site is measured with a tape, and not by counting squares.
    rulers = draw_rulers(look, view) if plan.is_window or not plan.paving else []
    return noted(plan, plan_scene(plan, view), rulers + draw_dimensions(look, view), setting_out)


def noted(plan: StyledPlan, scene: Scene, notation: Sequence[Shape], setting_out: bool) -> Panel:
    """A scene with its notation. A site fits its own round that: dimensions, and baselines."""
    if type(scene) is Scene:
        return scene.panel(notation)
    from tileprint.sheets.picture.sites.setting_out import site_panel

    return site_panel(scene, plan.baselines if setting_out else None, notation)


def plan_scene(plan: StyledPlan, view: View) -> Scene:
    tiles = Layer(plan.style, partial(plan.tiling.tiles_in, view.box))
    return plan.scene(view, [tiles], over=[draw_match_lines])
