"""What a step marks on the yard: its blocks, the tile or block in hand, and stand-in holes."""

from collections.abc import Iterator, Sequence

from tileprint.drawing.shapes import Polygon, Shape, Stamps, line
from tileprint.drawing.theme import Theme
from tileprint.model.outline import outline_of
from tileprint.model.yard import Box, Square
from tileprint.sheets.picture.look import MEDIUM
from tileprint.sheets.picture.marks import draw_outlines, outline_width
from tileprint.sheets.picture.scene import Scene

_DASH = (1.4, 0.9)
_DIAMOND = 0.2
"""Half the width of a stand-in's mark, in squares."""
_ASIDE = 0.2
"""On a laid tile, that mark moves this far out from the tile's middle, clear of the label."""


def draw_block_lines(scene: Scene, side: int) -> Iterator[Shape]:
    """Dashed lines between blocks."""
    view, box, theme = scene.view, scene.view.box, scene.look.theme
    rows = range(box.top + (-box.top % side or side), box.bottom, side)
    cols = range(box.left + (-box.left % side or side), box.right, side)
    across = line((0, 0), (view.width, 0), theme.ink, MEDIUM, _DASH)
    down = line((0, 0), (0, view.height), theme.ink, MEDIUM, _DASH)
    yield Stamps(across, [view.point((row, box.left)) for row in rows])
    yield Stamps(down, [view.point((box.top, col)) for col in cols])


def draw_focus(scene: Scene, focus: Sequence[Square] | Box) -> Iterator[Shape]:
    """A heavy line round the block or the tile in hand."""
    if isinstance(focus, Box):
        yield from draw_outlines(scene, [focus])
    else:
        corners = list(map(scene.view.point, outline_of(focus)[0][:-1]))
        yield Polygon(corners, None, scene.look.theme.accent, outline_width(scene))


def draw_stand_ins(scene: Scene, squares: Sequence[Square]) -> Iterator[Shape]:
    view = scene.view
    covered = {square: tile for tile in scene.tiles() for square in tile.cells}
    spots = []
    for row, col in view.box.select(squares):
        down = across = 0.5
        if tile := covered.get((row, col)):
            down += _ASIDE if row > tile.top else -_ASIDE
            across += _ASIDE if col > tile.left else -_ASIDE
        spots.append(view.point((row + down, col + across)))
    yield Stamps(stand_in_mark(view.pitch, scene.look.theme), spots)


def stand_in_mark(pitch: float, theme: Theme) -> Polygon:
    half = pitch * _DIAMOND
    corners = [(0, -half), (half, 0), (0, half), (-half, 0)]
    return Polygon(corners, theme.background, theme.accent, min(pitch / 16, 0.5))
