"""Marks on the bare ground, under any tiles."""

import re
from collections.abc import Iterator

from tileprint.drawing.color import mixed
from tileprint.drawing.shapes import Shape, Stamps, line, rectangle
from tileprint.drawing.theme import Theme
from tileprint.sheets.picture.look import FINE
from tileprint.sheets.picture.scene import Scene


def grid_color(theme: Theme) -> str:
    """Return a color for the grid's lines that is strong enough to show over shading."""
    return mixed(theme.rule, theme.muted, 0.5)


def draw_grid(scene: Scene, color: str | None = None, width: float = FINE) -> Iterator[Shape]:
    """Draw the lines between squares, which show where no tile lies yet."""
    view, color = scene.view, color or scene.look.theme.rule
    if view.outside:
        inside = (square for square in view.box.squares() if square not in view.outside)
        square = rectangle(0, 0, view.pitch, view.pitch, None, color, width)
        yield Stamps(square, list(map(view.point, inside)))
        return
    down = [(0.0, row * view.pitch) for row in range(view.box.rows + 1)]
    across = [(col * view.pitch, 0.0) for col in range(view.box.cols + 1)]
    yield Stamps(line((0, 0), (view.width, 0), color, width), down)
    yield Stamps(line((0, 0), (0, view.height), color, width), across)


def draw_tint(scene: Scene) -> Iterator[Shape]:
    """Draw the yard in one flat color, for a picture whose tiles would be too small to see."""
    view, color = scene.view, scene.look.theme.plain
    if not view.outside:
        yield rectangle(0, 0, view.width, view.height, color)
        return
    mask, cols, pitch = view.yard.open_mask(view.box), view.box.cols, view.pitch
    for row in range(view.box.rows):
        for run in re.finditer(b"\x01+", mask[row * cols : (row + 1) * cols]):
            # The stroke closes the hairlines that viewers leave between fills that only touch.
            x, width = run.start() * pitch, len(run[0]) * pitch
            yield rectangle(x, row * pitch, width, pitch, color, color, pitch / 2)
