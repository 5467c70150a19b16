"""Dashed lines where a picture stops and the yard goes on: match lines, and a window's edge."""

from collections.abc import Iterator

from tileprint.drawing.shapes import Shape, Stamps, line
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.tiles import label_spots

_WIDTH = 0.7
_DASH = (0.18, 0.82)
"""Where a dash starts and ends, as shares of a square's side."""


def draw_match_lines(scene: Scene) -> Iterator[Shape]:
    """Draw a dash beside each square where the yard goes on, unless a label sits on the line."""
    view = scene.view
    box, sides, outside = view.box, view.open, view.yard.outside
    if not any(sides):
        return
    rows, cols = (box.top - 1, box.bottom - 1), (box.left - 1, box.right - 1)
    on_edge = (tile for tile in scene.labeled_tiles() if tile.top in rows or tile.left in cols)
    labels = label_spots(on_edge)
    start, end = (share * view.pitch for share in _DASH)
    color, width = scene.look.theme.accent, min(_WIDTH, view.pitch / 4)

    down = [
        view.point((row, col))
        for col, is_open in ((box.left, sides.left), (box.right, sides.right))
        for row in range(box.top, box.bottom)
        if is_open
        and (row + 0.5, col) not in labels
        and outside.isdisjoint({(row, col - 1), (row, col)})
    ]
    across = [
        view.point((row, col))
        for row, is_open in ((box.top, sides.top), (box.bottom, sides.bottom))
        for col in range(box.left, box.right)
        if is_open
        and (row, col + 0.5) not in labels
        and outside.isdisjoint({(row - 1, col), (row, col)})
    ]
    yield Stamps(line((0, start), (0, end), color, width), down)
    yield Stamps(line((start, 0), (end, 0), color, width), across)
