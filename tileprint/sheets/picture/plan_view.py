"""The plan itself: tiles on the ground, with rulers and dimensions round them."""

from collections.abc import Iterator

from tileprint.drawing.panel import Deferred, Panel
from tileprint.drawing.shapes import Shape
from tileprint.sheets.picture.cut_lines import draw_cut_lines
from tileprint.sheets.picture.dimensions import draw_dimensions
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.tiles import draw_tiles
from tileprint.sheets.picture.view import View
from tileprint.sheets.picture.yard import draw_features


def plan_view(plan: StyledPlan, pitch: float) -> Panel:
    """The plan's window or whole yard, with squares of `pitch` millimeters."""
    look, view = plan.look, View(plan.yard, plan.box, pitch, plan.sizes)

    notation = draw_rulers(look, view) + draw_dimensions(look, view)
    return view.panel(tiled_ground(plan, view), notation, look.font)


def tiled_ground(plan: StyledPlan, view: View) -> Deferred:
    def shapes() -> Iterator[Shape]:
        tiles = plan.tiling.tiles_in(view.box)
        yield from draw_tiles(plan, view, tiles)
        yield from draw_features(view, plan.look.theme)
        yield from draw_cut_lines(plan.look, view, tiles)

    return Deferred(shapes)
