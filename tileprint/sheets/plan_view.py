"""The plan itself: tiles on the ground, with rulers and dimensions round them."""

from collections.abc import Iterator

from tileprint.drawing.panel import Deferred, Panel
from tileprint.drawing.shapes import Shape
from tileprint.sheets.cut_lines import draw_cut_lines
from tileprint.sheets.dimensions import draw_dimensions
from tileprint.sheets.ground import draw_features
from tileprint.sheets.rulers import draw_rulers
from tileprint.sheets.subject import Subject
from tileprint.sheets.tiles import draw_tiles
from tileprint.sheets.view import View


def plan_view(subject: Subject, cell: float) -> Panel:
    """The subject's window or whole yard, with squares of `cell` millimeters."""
    look, view = subject.look, View(subject.yard, subject.box, cell, subject.sizes)

    notation = draw_rulers(look, view) + draw_dimensions(look, view)
    return view.panel(tiled_ground(subject, view), notation, look.font)


def tiled_ground(subject: Subject, view: View) -> Deferred:
    def shapes() -> Iterator[Shape]:
        tiles = subject.tiling.tiles_in(view.box)
        yield from draw_tiles(subject, view, tiles)
        yield from draw_features(view, subject.look.theme)
        yield from draw_cut_lines(subject.look, view, tiles)

    return Deferred(shapes)
